"""The best arrangement of a hand.

Purity is the only thing that makes one joker differ from another. So each pure sequence is tried
in turn as the *opening*, and the search arranges the rest with jokers as a mere count. An extra
life never costs points, so a plan need only promise the lives that it is sure of.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Annotated, NamedTuple

from rummy_referee.hands.cards import (
    CARDS,
    HAND_SIZE,
    Card,
    Cards,
    Giver,
    Groups,
    SentCard,
    WildJoker,
    in_deck_order,
)
from rummy_referee.hands.declarations import Score, judge
from rummy_referee.hands.layout import lay_out
from rummy_referee.hands.melds import PURE_RUNS, is_tunnela
from rummy_referee.hands.pack import require_in_pack
from rummy_referee.hands.points import BOTH_LIVES, excused_kinds, loser_points
from rummy_referee.hands.rules import Rules
from rummy_referee.hands.search import LONGEST_RUN, NO_WAY, Search, pile_of
from rummy_referee.refusals import ImpossibleHand

_RUNS_FROM = {
    card: [run for run in PURE_RUNS.values() if run[0] is card and len(run) <= LONGEST_RUN]
    for card in CARDS.values()
}


@dataclass(frozen=True)
class Arrangement(Score):
    """The answer of `arrange`."""

    discard: Annotated[Card | None, "The card to discard from 14; null for 13."]
    given_discard: Annotated[
        SentCard | None, "`discard` as it was sent, where groups have `given`."
    ] = field(default=None, kw_only=True)


class _Plan(NamedTuple):
    discard: Card | None
    opening: Groups
    rest: list[Card]
    pile: int
    jokers: int
    needs_sequence: bool

    @property
    def lives(self) -> int:
        return min(len(self.opening) + self.needs_sequence, BOTH_LIVES)


class _Cost(NamedTuple):
    """Arrangements compare field by field; less is better."""

    points: int
    invalid: bool
    deadwood: int
    outside_melds: int


def arrange(cards: Cards, wild_joker: WildJoker, rules: Rules) -> Arrangement:
    if len(cards) not in (HAND_SIZE, HAND_SIZE + 1):
        raise ImpossibleHand(
            f"Arranging takes {HAND_SIZE} or {HAND_SIZE + 1} cards, not {len(cards)}.", ("cards",)
        )
    require_in_pack(cards, rules, ("cards",))
    groups, discard = best_groups(cards, wild_joker, rules)
    hand = judge(groups, wild_joker, rules)
    points = loser_points(hand.deadwood, hand.lives, True, rules)
    giver = Giver(cards)
    hand = hand._replace(groups=tuple(replace(g, given=giver.each(g.cards)) for g in hand.groups))
    return hand.answer(
        Arrangement,
        wild_joker,
        rules,
        points=points,
        discard=discard,
        given_discard=giver.one(discard),
    )


def best_groups(cards: Cards, wild_joker: WildJoker, rules: Rules) -> tuple[Groups, Card | None]:
    """The best grouping of a possible hand, and the discard if it has a fourteenth card."""
    return _Arranger(wild_joker, rules).best(in_deck_order(cards))


class _Arranger:
    def __init__(self, wild_joker: WildJoker, rules: Rules) -> None:
        self.wild_joker = wild_joker
        self.rules = rules
        self.search = Search(rules.joker_only_group == "sequence")

    def best(self, cards: Cards) -> tuple[Groups, Card | None]:
        plans = sorted(self._plans(cards), key=lambda plan: -plan.lives)
        best, least = plans[0], _Cost(NO_WAY, True, NO_WAY, NO_WAY)
        for plan in plans:
            if plan.lives < BOTH_LIVES and self._cost(plan, 0) >= least:
                continue
            left = self.search.least_left(plan.pile, plan.jokers, plan.needs_sequence)
            if left < NO_WAY and (cost := self._cost(plan, left)) < least:
                best, least = plan, cost
                if not cost.invalid:
                    break
        return self._groups(best), best.discard

    def _plans(self, cards: Cards) -> Iterator[_Plan]:
        for discard, hand in self._discards(cards):
            for opening in _openings(hand, self.rules):
                rest = _without(hand, *opening)
                naturals = [card for card in rest if card not in self.wild_joker.jokers]
                position = pile_of(naturals), len(rest) - len(naturals)
                if opening:
                    yield _Plan(discard, opening, rest, *position, True)
                yield _Plan(discard, opening, rest, *position, False)

    def _discards(self, cards: Cards) -> list[tuple[Card | None, list[Card]]]:
        if len(cards) == HAND_SIZE:
            return [(None, list(cards))]
        dearest_first = sorted(dict.fromkeys(cards), key=lambda c: -self.wild_joker.value_of([c]))
        return [(card, _without(list(cards), (card,))) for card in dearest_first]

    def _cost(self, plan: _Plan, left: int) -> _Cost:
        lives = plan.lives
        excused = excused_kinds(lives, self.rules)
        deadwood = left if "set" in excused else self.wild_joker.value_of(plan.rest)
        if "pure_sequence" not in excused:
            deadwood += sum(map(self.wild_joker.value_of, plan.opening))
        # With nothing left over, validity still hangs on a home for each spare joker.
        valid = (
            lives == BOTH_LIVES
            and not left
            and judge(self._groups(plan), self.wild_joker, self.rules).valid
        )
        return _Cost(loser_points(deadwood, lives, True, self.rules), not valid, deadwood, left)

    def _groups(self, plan: _Plan) -> Groups:
        melds = self.search.melds(plan.pile, plan.jokers, plan.needs_sequence)
        return lay_out(plan.opening, melds, plan.rest, self.wild_joker, self.rules)


def _openings(hand: list[Card], rules: Rules) -> Iterator[Groups]:
    """Each pure run; each choice of tunnelas, which the search does not know; and nothing."""
    held = dict.fromkeys(hand)
    for card in held:
        for run in _RUNS_FROM[card]:
            if run[-1] not in held or run[1] not in held:
                break
            yield (run,)
    if rules.tunnela:
        triples = [(card,) * hand.count(card) for card in held]
        tunnelas = [cards for cards in triples if is_tunnela(cards, rules)]
        for count in range(1, len(tunnelas) + 1):
            yield from combinations(tunnelas, count)
    yield ()


def _without(hand: list[Card], *groups: Cards) -> list[Card]:
    rest = hand.copy()
    for cards in groups:
        for card in cards:
            rest.remove(card)
    return rest
