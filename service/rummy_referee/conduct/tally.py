"""The tally of `conduct`: sums for each player and each pair that met, and their clearest deals."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial
from hashlib import blake2b
from operator import add
from typing import Any, Self

from rummy_referee.conduct.watching import UNIT, FirstChoice, Trials, Watcher
from rummy_referee.contract import wire
from rummy_referee.contract.records import decide
from rummy_referee.deals.scoring import DealScore, score_deal
from rummy_referee.deals.table import Table
from rummy_referee.fairness.dealt import Dealing, DealtTally, groups_of
from rummy_referee.hands.advice import why_no_advice
from rummy_referee.hands.cards import FACE_DOWN, Card, cards_of
from rummy_referee.hands.declarations import Validation
from rummy_referee.logs.deal import OF_A_DEAL, LoggedDeal, LoggedRecord, request_of
from rummy_referee.logs.facts import Facts, Reading, read_id
from rummy_referee.logs.spill import Spill
from rummy_referee.refusals import RefereeError

CLEAREST = 10
_REPLAYS_COMPARED = 100
_MONEY_PLACES = 8
Member = tuple[str, tuple[str, ...]]
"""A player, and their values in the columns of `--by`."""


@dataclass
class ConductTally(DealtTally):
    sums: dict[str, dict[tuple[Any, ...], list[int]]] = field(default_factory=dict)
    """By what is counted, and then by whose it is."""
    clues: dict[tuple[Any, ...], list[tuple[int, int, str]]] = field(default_factory=dict)
    """By test, subject and partner: each deal's rank, position and id, the clearest first."""
    shows: Spill = field(
        default_factory=partial(Spill, ("player", "own", "cards", "id", "position"))
    )

    def key_of(self, record: dict[str, Any]) -> str | None:
        """Live calls and retries log a deal many times, so replays are gathered by their hands."""
        request = record.get("request")
        if record["op"] not in OF_A_DEAL or not isinstance(request, dict):
            return None
        dealt = wire.encode([request.get("players"), request.get("seed")])
        return f"replay {blake2b(dealt, digest_size=16).hexdigest()}"

    def add_records(self, records: list[LoggedRecord], reading: Reading) -> None:
        """Of those whose moves begin another's, only that other."""
        kept: list[list[Any]] = []
        logged = [(record.value["request"].get("moves"), record) for record in records]
        lists = [(moves if isinstance(moves, list) else [], record) for moves, record in logged]
        for moves, record in sorted(lists, key=lambda each: -len(each[0])):
            start = moves[:-1]  # The last may be an illegal move that was then taken back.
            if any(other[: len(start)] == start for other in kept[:_REPLAYS_COMPARED]):
                self.counts["repeats"] += 1
            else:
                kept.append(moves)
                self.add_record(record, reading)

    def add_record(self, record: LoggedRecord, reading: Reading) -> None:
        op, row = record.value["op"], record.facts
        if op not in ("validate", "score_deal"):
            super().add_record(record, reading)
            return
        answer = decide(op, request_of(record, reading), reading.presets).answer
        if isinstance(answer, Validation) and answer.valid:
            hands = [(row.player, answer.groups)]
        else:
            players = answer.players if isinstance(answer, DealScore) else ()
            hands = [(p.id, p.hand.groups) for p in players if p.hand and p.outcome == "won"]
        self.rows += 1
        for player, groups in hands:
            self.counts["hands"] += 1
            self._add_show(
                row.changed(player=player), row, cards_of(g.cards for g in groups), reading
            )

    def add_deal(self, deal: LoggedDeal, reading: Reading) -> None:
        winner = self._add_winning_show(deal, reading)
        if deal.has_moves:
            super().add_deal(deal, reading)
            return
        self.rows += len(deal.seats) + len(deal.unreadable)
        self.counts["hands"] += len(deal.seats)
        self.counts["deals"] += deal.facts.stated_in is not None or bool(winner)
        for bad in deal.unreadable:
            self.leave_out(*bad)
        for seat in deal.seats:
            self._add("players", (seat.player,), [1])
            if why := next((w for c, w in (seat.faults or {}).items() if c != "wild_joker"), None):
                self.leave_out(seat, why)
        if winner:
            self._add_losses(winner, {seat.player: seat.points for seat in deal.seats}, deal)

    def add_dealing(self, dealing: Dealing, reading: Reading) -> None:
        deal, follower, table = dealing.deal, dealing.follower, dealing.table()
        if not (follower and table):
            self.leave_out(deal.facts, "Its hands do not fit in one pack.")
            return
        self.counts["deals"] += 1
        self.counts["hands"] += len(dealing.seats)
        members = {s.player: (s.player, groups_of(s, deal.facts, reading)) for s in dealing.seats}
        for player in members:
            self._add("players", (player,), [1])
        if why_no_advice(table.rules) or not deal.names_piles:
            return
        watcher = Watcher(table, dealing.rules.at_table(len(members)).decks)
        for step in follower.walk(table, checks_stock=False):
            if step.move.card is FACE_DOWN:
                self.leave_out(deal.facts, "It lacks a card that was drawn or thrown.")
                break
            watcher.see(step)
        self._add_watched(watcher, members, deal.facts)
        if table.winner and not table.violation:
            self._add_losses(table.winner.id, _points(deal, table), deal)

    def merge(self, other: Self) -> None:
        super().merge(other)
        for kind, sums in other.sums.items():
            for key, more in sums.items():
                self._add(kind, key, more)
        for key, clues in other.clues.items():
            self.clues[key] = sorted(self.clues.get(key, []) + clues)[:CLEAREST]
        self.shows.merge(other.shows)

    def _add(self, kind: str, key: tuple[Any, ...], more: list[int]) -> None:
        sums = self.sums.setdefault(kind, {})
        sums[key] = list(map(add, sums[key], more)) if key in sums else more

    def _add_clue(self, key: tuple[Any, ...], strength: int, deal: Facts) -> None:
        (clues := self.clues.setdefault(key, [])).append((-strength, deal.position, name_of(deal)))
        if len(clues) > 2 * CLEAREST:
            clues[:] = sorted(clues)[:CLEAREST]

    def _add_watched(self, watcher: Watcher, members: dict[str, Member], deal: Facts) -> None:
        for pair, trials in watcher.discards.items():
            self._add("discards", pair, _sums_of(trials))
            if (excess := UNIT * trials.hits - trials.expected) > 0:
                self._add_clue(("feeding", *pair), excess, deal)
        for player, trials in watcher.passes.items():
            self._add("passes", members[player], _sums_of(trials))
            if (lack := trials.expected - UNIT * trials.hits) > 0:
                self._add_clue(("sees_stock", player, None), lack, deal)
        for pair, trials in watcher.near_wins.items():
            self._add("near_wins", pair, [trials.count, trials.hits])
            if trials.hits:
                self._add_clue(("dumping", *pair), -trials.count, deal)
        for choice in watcher.first_choices:
            if choice.others:
                self._add_first_choice(choice, members[choice.player], deal)

    def _add_first_choice(self, choice: FirstChoice, member: Member, deal: Facts) -> None:
        """Each is kept by the player's own distance, and by what else they could see."""
        player, dropped, own, jokers, others = choice
        nearest = min(distance for distance, _ in others.values())
        in_sight = jokers, len(others), sum(has_played for _, has_played in others.values())
        seen: list[Any] = [("sees_hands", None, (*member, own, in_sight), nearest)]
        seen += [
            ("shared_cards", other, (player, other, own, (jokers, has_played)), distance)
            for other, (distance, has_played) in others.items()
        ]
        for name, partner, key, distance in seen:
            self._add(name, key, [1, dropped, distance, dropped * distance, distance * distance])
            for side in (1, -1) if dropped else ():
                self._add_clue((name, player, partner, side), -own - side * distance, deal)

    def _add_losses(self, winner: str, points: dict[str, int | None], deal: LoggedDeal) -> None:
        for seat in deal.seats:
            lost, value = points.get(seat.player), seat.point_value or deal.facts.point_value
            paid = (
                -seat.amount
                if seat.amount is not None
                else lost * value
                if lost and value
                else None
            )
            if seat.player != winner:
                units = int((paid or Decimal(0)).scaleb(_MONEY_PLACES))
                self._add("losses", (seat.player, winner), [lost or 0, units, paid is not None])

    def _add_winning_show(self, deal: LoggedDeal, reading: Reading) -> str | None:
        """Returns the winner, where a deal with no moves names one."""
        last = next((move for move in reversed(deal.moves) if move.move != "show"), None)
        for seat in deal.seats:
            if deal.has_moves:
                has_won = bool(last and last.move == "declare" and last.player == seat.player)
                groups = (last and last.groups) or seat.groups
            else:
                has_won, groups = _has_won(seat, deal.facts), seat.groups
            if has_won:
                self._add_show(
                    seat, deal.facts, cards_of(groups) if groups else seat.cards, reading
                )
                return seat.player
        return None

    def _add_show(
        self, seat: Facts, deal: Facts, cards: Sequence[Card] | None, reading: Reading
    ) -> None:
        if cards and seat.player:
            own, places = json.dumps(groups_of(seat, deal, reading)), sorted(c.place for c in cards)
            self.shows.append(seat.player, own, bytes(places), name_of(deal, seat), deal.position)


def name_of(deal: Facts, seat: Facts | None = None) -> str:
    """A deal's id, or else where it is."""
    return (deal.deal or (seat or deal).id or str(deal.place))[:200]


def money_of(units: int) -> Decimal:
    amount = Decimal(units).scaleb(-_MONEY_PLACES)
    return round(amount, 2) if amount == round(amount, 2) else amount.normalize()


def _has_won(seat: Facts, deal: Facts) -> bool:
    if seat.outcome in (None, "declared") and seat.valid is not None:
        return seat.valid
    if seat.outcome == "declared":
        return not seat.points
    return seat.outcome == "won" or (not seat.outcome and deal.winner == read_id(seat.player) != "")


def _sums_of(trials: Trials) -> list[int]:
    """With the squares and products that give a variance among deals."""
    count, excess = trials.count, UNIT * trials.hits - trials.expected
    return [
        1,
        count,
        trials.hits,
        trials.expected,
        trials.variance,
        excess**2,
        excess * count,
        count**2,
    ]


def _points(deal: LoggedDeal, table: Table) -> dict[str, int | None]:
    """As they were charged or, where the log does not say, as the rules give them."""
    points: dict[str, Any] = {seat.player: seat.points for seat in deal.seats}
    if None in points.values():
        with suppress(RefereeError):
            due = score_deal(table.finishers(), table.wild_joker, table.rules).points
            points = {player: due[player] if n is None else n for player, n in points.items()}
    return points
