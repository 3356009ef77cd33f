"""Following a logged deal's moves at a table, with face down whatever the log does not give."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from rummy_referee.deals.moves import Foul, Move, Violation
from rummy_referee.deals.shuffling import DealtHand
from rummy_referee.deals.stock import difference
from rummy_referee.deals.table import Seat, Step, Table
from rummy_referee.hands.cards import (
    BY_PLACE,
    FACE_DOWN,
    NO_WILD_JOKER,
    Card,
    Cards,
    WildJoker,
    cards_of,
)
from rummy_referee.hands.declarations import weigh
from rummy_referee.hands.melding import melding_of
from rummy_referee.hands.rules import Rules
from rummy_referee.logs.deal import BadRow, LoggedDeal
from rummy_referee.logs.facts import Facts
from rummy_referee.refusals import RefereeError, quote

WINS = ("won", "last_standing")
_DROPS = ("dropped", "first_drop", "middle_drop")
_ANY_CUT_CARD = WildJoker(None, frozenset(BY_PLACE))
_TURNS = ("draw", "discard", "declare", "miss", "timeout")
_OF_CARDS = ("wrong_card", "card_not_held", "cards_differ", "already_drew", "must_draw_first")
"""After one of these, the log cannot be trusted on what that player holds."""


class Course(NamedTuple):
    """How a deal went."""

    seats: list[Facts]
    """In turn order, each with what the moves add: its outcome, turns and last cards."""
    finished: bool
    violation: Violation | None
    conflicts: list[BadRow]
    steps: list[Step]
    """Up to the violation."""
    reshuffles: int


def wild_joker_of(deal: LoggedDeal, rules: Rules) -> WildJoker | None:
    return deal.facts.wild_joker or (None if rules.cut_wild_joker else NO_WILD_JOKER)


def turn_order(deal: LoggedDeal, rules: Rules) -> list[Facts]:
    """By seat from whoever moves first; with no seats, in the order of first moves."""
    on_turn = _TURNS if rules.drop_out_of_turn else (*_TURNS, "drop")
    movers = list(dict.fromkeys(move.player for move in deal.moves if move.move in on_turn))
    if any(seat.seat is None for seat in deal.seats):
        ranks = {player: rank for rank, player in enumerate(movers)}
        return sorted(deal.seats, key=lambda seat: ranks.get(seat.player, len(ranks)))
    seats = sorted(deal.seats, key=lambda seat: seat.seat or 0)
    if deal.facts.is_a_replay or not movers:
        return seats
    first = [seat.player for seat in seats].index(movers[0])
    return seats[first:] + seats[:first]


class Follower:
    def __init__(self, deal: LoggedDeal, rules: Rules) -> None:
        self._deal, self._rules = deal, rules
        self.seats = {seat.player: seat for seat in turn_order(deal, rules)}
        self._wild_joker = wild_joker_of(deal, rules)
        self.moves = [self._as_taken(index, move) for index, move in enumerate(deal.moves)]
        self._index = 0

    def table(self, hands: dict[str, Cards | None], stock: Cards | None = None) -> Table:
        """Raises a RefereeError if the pack cannot have given these cards."""
        unknown = (FACE_DOWN,) * self._rules.hand_size
        dealt = [DealtHand(player, hands.get(player) or unknown) for player in self.seats]
        open_card = (hands and self._deal.facts.open_card) or FACE_DOWN
        table = Table(dealt, self._wild_joker or _ANY_CUT_CARD, open_card, self._rules, stock)
        table.reshuffles_unasked = not self._deal.facts.is_a_replay
        return table

    def walk(self, table: Table, checks_stock: bool = True) -> Iterator[Step]:
        moves = [m if checks_stock or not m.stock else m._replace(stock=None) for m in self.moves]
        yield from table.walk(self._logged(table, moves))
        if table.violation:
            table.violation = Violation(self._index, table.violation.code, table.violation.message)

    def course(self) -> Course:
        facts, conflicts = self._deal.facts, []
        try:
            table = self.table({p: seat.dealt for p, seat in self.seats.items()}, facts.stock)
        except RefereeError as error:
            conflicts.append(BadRow(facts, f"Its cards as dealt cannot be. {error.detail}"))
            table = self.table({})
        steps = list(self.walk(table))
        violation, reshuffles = table.violation, table.unverified_reshuffles
        if violation:
            table = self._followed_anyway(violation)
        elif table.finished:
            conflicts += self._last_hands_that_differ(table)
        seats = [self._as_ended(table.seats[player], table) for player in self.seats]
        return Course(seats, table.finished, violation, conflicts, steps, reshuffles)

    def _logged(self, table: Table, moves: Sequence[Move]) -> Iterator[Move]:
        """The moves, with each exit that only a player's `outcome` records."""
        last_moves = {move.player: index for index, move in enumerate(moves)}
        is_a_record = self._deal.facts.is_a_replay
        for self._index, move in enumerate([*moves, None]):
            while not (table.finished or table.drawn or (move and move.move not in _TURNS)):
                seat = table.playing[0]
                outcome = self.seats[seat.id].outcome
                if last_moves.get(seat.id, -1) >= self._index:
                    break
                if outcome in _DROPS:
                    yield Move("drop", seat.id)
                elif outcome in ("left", "missed_turns"):
                    table.put_out(seat, outcome)  # type: ignore[arg-type]
                else:
                    break
            if move and table.finished and not is_a_record:
                move = _after_the_win(move, table)
            if move:
                yield move

    def _as_taken(self, index: int, move: Move) -> Move:
        """A declaration is followed as the platform took it, so that one fault is one finding."""
        if move.move != "declare" or self._deal.facts.is_a_replay:
            return move
        seat, size = self.seats[move.player], self._rules.hand_size
        groups = move.groups or seat.groups or ()
        alone = [group for group in groups if len(group) == 1 and move.card in (None, group[0])]
        if alone and len(cards_of(groups)) == size + 1:  # The discard, as a group of its own.
            at = len(groups) - 1 - groups[::-1].index(alone[-1])
            move, groups = move._replace(card=alone[-1][0]), groups[:at] + groups[at + 1 :]
        if seat.valid is not None:
            stands = seat.valid
        elif winner := self._stated_winner():
            stands = winner == move.player
        elif groups and self._wild_joker:
            stands = weigh(groups, melding_of(self._rules, self._wild_joker))[0]
        else:
            stands = not any(later.move == "draw" for later in self._deal.moves[index:])
        return move._replace(groups=groups, stands=stands)

    def _stated_winner(self) -> str | None:
        seats = self._deal.seats
        has_points = all(seat.points is not None and not seat.keeps_points for seat in seats)
        for winners in (
            [seat.player for seat in seats if seat.player == self._deal.facts.winner],
            [seat.player for seat in seats if seat.outcome in WINS],
            [seat.player for seat in seats if (seat.amount or 0) > 0],
            [seat.player for seat in seats if has_points and (seat.points or 0) <= 0],
        ):
            if len(winners) == 1:
                return winners[0]
        return None

    def _followed_anyway(self, violation: Violation) -> Table:
        """The turns alone, pressing on past illegal ones, and then each hand by adding up."""
        table, played = self.table({}), []
        table.reshuffles_unasked = True
        for move in self._logged(table, self.moves):
            if move.move == "declare" and move.stands is None:
                move = move._replace(stands=weigh(move.groups, table.melding)[0])
            if move.move == "show" or (move.move != "reshuffle" and _press_on(table, move)):
                played.append(move)
        doubtful = self._deal.moves[violation.move : violation.move + 1]
        is_of_cards = violation.code in _OF_CARDS
        for player, seat in table.seats.items():
            own = [move for move in played if move.player == player]
            seat.groups = next((move.groups for move in own if move.groups), None)
            dealt = self.seats[player].dealt
            if dealt and not (is_of_cards and doubtful and doubtful[0].player == player):
                seat.cards = list(_after(dealt, own, 1) or seat.cards)
        return table

    def _last_hands_that_differ(self, table: Table) -> Iterator[BadRow]:
        for player, seat in table.seats.items():
            stated = self.seats[player]
            if not (last := self._last_cards(stated)):
                continue
            shown, known = Counter(last), Counter(seat.cards)
            if hidden := known.pop(FACE_DOWN, 0):
                known.update(list((shown - known).elements())[:hidden])
            if wrong := difference(shown, known):
                row = (stated.stated_in or {}).get("groups" if stated.groups else "cards", stated)
                yield BadRow(row, f"By the moves, the last hand of {quote(player)} {wrong}.")

    def _last_cards(self, seat: Facts) -> Cards | None:
        """A winner's may still have the card that they finished with."""
        cards = cards_of(seat.groups) if seat.groups else list(seat.cards or ())
        if len(cards) == self._rules.hand_size + 1:
            for move in self.moves:
                if move.move == "declare" and move.player == seat.player and move.card in cards:
                    cards.remove(move.card)
        return tuple(cards) or None

    def _as_ended(self, seat: Seat, table: Table) -> Facts:
        stated = self.seats[seat.id]
        if not (seat.ending or table.finished):
            return stated
        held = None if FACE_DOWN in seat.cards else tuple(seat.cards)
        return stated.changed(
            outcome=seat.ending or "lost",
            valid=seat is table.winner if seat.ending == "declared" else None,
            turns_played=seat.turns,
            had_turn=seat.turns > 0,
            groups=seat.groups or stated.groups,
            cards=self._last_cards(stated) or held,
        )

    def undone(self, course: Course) -> dict[str, Cards | None]:
        """Each hand as dealt, from the last hand and every card that was drawn and thrown."""
        moves: dict[str, list[Move]] = {player: [] for player in ("", *self.seats)}
        for step in course.steps:
            moves[step.move.player].append(step.move)
        last = {s.player: cards_of(s.groups) if s.groups else s.cards for s in course.seats}
        return {p: _after(cards, moves[p], -1) if cards else None for p, cards in last.items()}


def _after_the_win(move: Move, table: Table) -> Move | None:
    """Losers' shows are often logged as declarations, and one who made none as a timeout."""
    is_a_loser = bool(move.player) and not table.seats[move.player].ending
    if is_a_loser and move.move == "declare" and move.groups and not move.card:
        return Move("show", move.player, groups=move.groups)
    is_no_show = move.move in ("timeout", "miss") or (move.move == "show" and not move.groups)
    is_the_winners = move.move == "show" and table.seats[move.player] is table.winner
    return None if (is_a_loser and is_no_show) or is_the_winners else move


def _press_on(table: Table, move: Move) -> bool:
    """Whether the move could be made, if need be by giving its player the turn."""
    blind, seat = move._replace(pile="stock", card=None, groups=()), table.seats[move.player]
    with suppress(Foul):
        return bool(table.play(blind))
    if table.finished or seat.ending:
        return False
    at = table.playing.index(seat)
    table.playing = table.playing[at:] + table.playing[:at]
    table.drawn = blind if move.move in ("discard", "declare") else None
    with suppress(Foul):
        return bool(table.play(blind))
    return False


def _after(cards: Sequence[Card], moves: list[Move], direction: int) -> Cards | None:
    """A hand after a player's moves or, with a direction of -1, before them. None if unknown."""
    hand = Counter(cards)
    for move in moves:
        if move.move in ("draw", "discard", "declare") or (move.move == "timeout" and move.card):
            if not move.card or move.card is FACE_DOWN:
                return None
            hand[move.card] += direction if move.move == "draw" else -direction
    return None if min(hand.values()) < 0 else tuple(hand.elements())
