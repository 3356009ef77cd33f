"""Telling a deal or record that was logged again, by another export or call, from another one."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar, cast

from rummy_referee.deals.moves import Move
from rummy_referee.logs.assembling import is_same
from rummy_referee.logs.columns import facts_of_a_player, facts_of_the_deal
from rummy_referee.logs.deal import Form, LoggedDeal
from rummy_referee.logs.played import PlayedDeal
from rummy_referee.logs.records import LoggedRecord, deal_of_record
from rummy_referee.logs.rows import SeatRow
from rummy_referee.logs.settings import LogSettings
from rummy_referee.refusals import RefereeError

Logged = LoggedDeal | LoggedRecord
_Logged = TypeVar("_Logged", LoggedDeal, LoggedRecord)
_MOST_COMPARED = 100


class Copies(NamedTuple):
    """A deal or a record as it is logged most fully, and every other time that it is logged."""

    fullest: Logged
    repeats: list[Any]


class Repeats(NamedTuple):
    """How the repeats of one run are told."""

    settings: LogSettings
    has_several_logs: bool
    goes_by_cards: bool
    """Whether the same hands are enough to make two deals one, whatever else differs."""

    def each_once(self, everything: Iterable[Logged]) -> Iterator[Copies]:
        alike: dict[tuple[object, str], list[Any]] = {}
        for logged in everything:
            form = logged.form if isinstance(logged, LoggedDeal) else None
            is_alone = form in (Form.HANDS, Form.MOVES) and not self.has_several_logs
            if not is_alone and (key := key_of(logged)):
                alike.setdefault((form, key), []).append(logged)
            else:
                yield Copies(logged, [])
        for some in alike.values():
            yield from self._different(some)

    def _different(self, some: list[Any]) -> list[Copies]:
        if len(some) == 1:
            return [Copies(some[0], [])]
        if isinstance(some[0], LoggedRecord):
            return _with_their_repeats(sorted(some, key=_longest_first), self._is_a_repeated_record)
        deals = sorted(some, key=_fullest_first)
        if deals[0].form is Form.REPLAY:
            return self._different_replays(deals)
        return _with_their_repeats(deals, self._is_a_repeated_deal)

    def _is_a_repeated_deal(self, deal: LoggedDeal, fuller: LoggedDeal) -> bool:
        if deal.form is Form.LONE_ROW:
            return _are_in_two_files(deal, fuller) and _is_part_of(deal, fuller)
        if self.goes_by_cards and (hands := _hands_in(deal)) and hands == _hands_in(fuller):
            return True
        return _is_part_of(deal, fuller)

    def _is_a_repeated_record(self, record: LoggedRecord, longer: LoggedRecord) -> bool:
        if not _are_in_two_files(record, longer) or record.player != longer.player:
            return False
        ours, theirs = record.document, longer.document
        has_the_same_claim = record.op == longer.op and ours.get("claimed") == theirs.get("claimed")
        if has_the_same_claim and ours.get("request") == theirs.get("request"):
            return True
        if not (record.holds_a_deal and longer.holds_a_deal):
            return False
        deal, fuller = (deal_of_record(each, self.settings) for each in (record, longer))
        is_shorter = len(deal.moves) < len(fuller.moves)
        is_its_start = deal.moves == fuller.moves[: len(deal.moves)] and _is_part_of(deal, fuller)
        return is_its_start and (is_shorter or has_the_same_claim)

    def _different_replays(self, replays: list[LoggedDeal]) -> list[Copies]:
        """The same hands may be dealt twice. They are one deal if one's play begins another's.

        An illegal move may have been taken back, so only the legal moves are compared.
        """
        legal = {replay.origin: _legal_moves(replay, self.settings) for replay in replays}

        def begins(replay: LoggedDeal, longer: LoggedDeal) -> bool:
            moves = legal[replay.origin]
            return legal[longer.origin][: len(moves)] == moves

        longest_first = sorted(replays, key=lambda replay: -len(legal[replay.origin]))
        return _with_their_repeats(longest_first, begins)


def key_of(logged: Logged) -> str:
    """What its copies have in common. It is blank for one that cannot be told from another."""
    if isinstance(logged, LoggedRecord):
        return logged.origin.id
    if logged.form is Form.LONE_ROW:  # Rows under different deal ids never meet in one partition.
        return f"{logged.id} {logged.origin.id}" if logged.origin.id else ""
    if logged.form is Form.REPLAY:  # Each live call may give one deal another id.
        return _hands_in(logged)
    return logged.id


def _with_their_repeats(
    fullest_first: list[_Logged], repeats: Callable[[_Logged, _Logged], bool]
) -> list[Copies]:
    kept: list[Copies] = []
    for logged in fullest_first:
        for copies in kept[:_MOST_COMPARED]:
            if repeats(logged, cast(_Logged, copies.fullest)):
                copies.repeats.append(logged)
                break
        else:
            kept.append(Copies(logged, []))
    return kept


def _fullest_first(deal: LoggedDeal) -> tuple[bool, int, int, int]:
    is_spoilt = not deal.is_sound or deal.flaw is not None
    return is_spoilt, -len(deal.moves), -deal.row_count, deal.origin.position


def _longest_first(record: LoggedRecord) -> tuple[int, int]:
    request = record.document.get("request")
    moves = request.get("moves") if isinstance(request, dict) else None
    return -len(moves) if isinstance(moves, list) else 0, record.origin.position


def _are_in_two_files(one: Logged, other: Logged) -> bool:
    return one.origin.table.file != other.origin.table.file


def _hands_in(deal: LoggedDeal) -> str:
    """Each player with their cards, however those were written."""
    hands = [
        f"{seat.player}: {' '.join(sorted(cards))}"
        for seat in deal.seats
        if (cards := seat.dealt or seat.last_hand)
    ]
    return "\n".join(sorted(hands))


def _is_part_of(deal: LoggedDeal, fuller: LoggedDeal) -> bool:
    """Whether the fuller one states all that it does."""
    if not deal.is_sound or len(deal.seats) > len(fuller.seats):
        return False
    if not _states_no_more(facts_of_the_deal(deal.facts), facts_of_the_deal(fuller.facts)):
        return False
    if not _come_in_order_among(deal.moves, fuller.moves):
        return False
    return all(_is_among(seat, fuller.seats) for seat in deal.seats)


def _come_in_order_among(moves: list[Move], more: list[Move]) -> bool:
    found = 0
    for move in more:
        if found < len(moves) and move == moves[found]:
            found += 1
    return found == len(moves)


def _is_among(seat: SeatRow, others: list[SeatRow]) -> bool:
    facts = facts_of_a_player(seat)
    namesakes = [
        other for other in others if (other.player, other.faults) == (seat.player, seat.faults)
    ]
    return any(_states_no_more(facts, facts_of_a_player(other)) for other in namesakes)


def _states_no_more(facts: tuple[Any, ...], fuller: tuple[Any, ...]) -> bool:
    stated = [(fact, known) for fact, known in zip(facts, fuller, strict=True) if fact is not None]
    return all(known is not None and is_same(known, fact) for fact, known in stated)


def _legal_moves(replay: LoggedDeal, settings: LogSettings) -> list[Move]:
    """Each is cut down to who did what with which card."""
    try:
        steps = PlayedDeal(replay, settings.rules_for(replay.facts.rules)).play.steps
    except RefereeError:
        return []
    moves = [step.move for step in steps]
    return [Move(move.move, move.player, move.pile, move.card) for move in moves]
