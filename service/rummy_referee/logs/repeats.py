"""Telling a deal that was logged again, by overlapping exports or live calls, from another deal."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rummy_referee.deals.moves import Move
from rummy_referee.logs.deal import Form, LoggedDeal
from rummy_referee.logs.played import PlayedDeal
from rummy_referee.logs.settings import LogSettings
from rummy_referee.refusals import RefereeError

_REPLAYS_COMPARED = 100


class Identity(NamedTuple):
    """What the copies of a deal have in common, however their cards are written."""

    id: str
    """It is blank for a replay, since each call may give one deal another id."""
    hands: tuple[str, ...]
    """Each player with their cards."""


class Copies(NamedTuple):
    """One deal, as it is logged most fully, and every other time that it is logged."""

    fullest: LoggedDeal
    repeats: list[LoggedDeal]


def identity_of(deal: LoggedDeal) -> Identity | None:
    """None for a deal with no cards, since an id alone may belong to two deals."""
    hands = sorted(
        f"{seat.player}: {' '.join(sorted(cards))}"
        for seat in deal.seats
        if (cards := seat.dealt or seat.last_hand)
    )
    if not hands or deal.form is Form.LONE_ROW:
        return None
    return Identity("" if deal.form is Form.REPLAY else deal.id, tuple(hands))


def each_deal_once(deals: Iterable[LoggedDeal], settings: LogSettings) -> Iterator[Copies]:
    alike: dict[Identity, list[LoggedDeal]] = {}
    for deal in deals:
        if identity := identity_of(deal):
            alike.setdefault(identity, []).append(deal)
        else:
            yield Copies(deal, [])
    for some in alike.values():
        fullest, *others = sorted(some, key=_fullest_first)
        if others and fullest.form is Form.REPLAY:
            yield from _different_replays([fullest, *others], settings)
        else:
            yield Copies(fullest, others)


def _fullest_first(deal: LoggedDeal) -> tuple[bool, int, int]:
    is_spoilt = not deal.is_sound or deal.flaws.lacks_start
    return is_spoilt, -len(deal.moves), deal.origin.position


def _different_replays(replays: list[LoggedDeal], settings: LogSettings) -> list[Copies]:
    """The same hands may have been dealt twice. They are one deal if one's play begins another's.

    An illegal move may have been taken back, so only the legal moves are compared.
    """
    plays = [(_legal_moves(replay, settings), replay) for replay in replays]
    plays.sort(key=lambda play: -len(play[0]))
    kept: list[tuple[list[Move], Copies]] = []
    for moves, replay in plays:
        for longer, copies in kept[:_REPLAYS_COMPARED]:
            if longer[: len(moves)] == moves:
                copies.repeats.append(replay)
                break
        else:
            kept.append((moves, Copies(replay, [])))
    return [copies for _, copies in kept]


def _legal_moves(replay: LoggedDeal, settings: LogSettings) -> list[Move]:
    """Each is cut down to who did what with which card."""
    try:
        steps = PlayedDeal(replay, settings.rules_for(replay.facts.rules)).play.steps
    except RefereeError:
        return []
    moves = [step.move for step in steps]
    return [Move(move.move, move.player, move.pile, move.card) for move in moves]
