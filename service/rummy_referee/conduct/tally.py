"""The tally of `conduct`: a note of every hand, and what is usual in the log as a whole."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Self

from rummy_referee.conduct.losses import loss_of, losses_after_walking, losses_at
from rummy_referee.conduct.notes import (
    Given,
    Loss,
    NotedHand,
    NotedHands,
    Situation,
    Stakes,
    Watched,
)
from rummy_referee.conduct.pricing import given_away
from rummy_referee.conduct.shows import Shows
from rummy_referee.conduct.sums import AllGiving, Distances
from rummy_referee.conduct.watching import Watcher
from rummy_referee.conduct.winners import WinningShow, winning_show_in, winning_shows_of
from rummy_referee.contract.records import decide
from rummy_referee.evidence.dealings import Dealing
from rummy_referee.evidence.roster import Member, member_of
from rummy_referee.evidence.tally import NO_DEAL, NO_HANDS, UNUSABLE, EvidenceTally
from rummy_referee.hands.advice import why_no_advice
from rummy_referee.hands.cards import FACE_DOWN
from rummy_referee.hands.terms import full_count
from rummy_referee.logs.columns import CONDUCT_NEEDS
from rummy_referee.logs.coverage import Gap
from rummy_referee.logs.deal import Form, LoggedDeal
from rummy_referee.logs.played import PlayedDeal
from rummy_referee.logs.records import LoggedRecord
from rummy_referee.logs.rows import Origin
from rummy_referee.logs.settings import LogSettings

_LONGEST_NAME = 200
_NO_CHOICES = Gap("moves", "deal", "whose draws name no pile, or whose rules allow no advice")


@dataclass
class ConductTally(EvidenceTally):
    needs = CONDUCT_NEEDS

    deals: int = 0
    hands: int = 0
    deals_watched: int = 0
    noted: NotedHands = field(default_factory=NotedHands)
    distances: dict[Situation, Distances] = field(default_factory=lambda: defaultdict(Distances))
    giving: dict[Stakes, AllGiving] = field(default_factory=lambda: defaultdict(AllGiving))
    shows: Shows = field(default_factory=Shows)

    def merge(self, other: Self) -> None:
        super().merge(other)
        self.deals += other.deals
        self.hands += other.hands
        self.deals_watched += other.deals_watched
        self.noted.merge(other.noted)
        for situation, distances in other.distances.items():
            self.distances[situation] += distances
        for stakes, giving in other.giving.items():
            self.giving[stakes] += giving
        self.shows.merge(other.shows)

    def add_record(self, record: LoggedRecord, settings: LogSettings) -> None:
        if record.op not in ("validate", "score_deal"):
            super().add_record(record, settings)
            return
        self.counts.rows += 1
        decision = decide(record.op, record.request(settings), settings.presets)
        if decision.refused:
            self.coverage.add_gap(NO_DEAL, record.origin)
            return
        self.coverage.checked += 1
        for show in winning_shows_of(record, decision.answer):
            self.hands += 1
            self._add_show(show, settings)
            self._note_unwatched([Member(show.seat.player, ())], record.origin, [])

    def add_deal(self, deal: LoggedDeal, settings: LogSettings) -> None:
        if show := winning_show_in(deal, settings):
            self._add_show(show, settings)
        if deal.has_moves:
            super().add_deal(deal, settings)
        else:
            self._add_finished_hands(deal, show.seat.player if show else "")

    def add_dealing(self, dealing: Dealing) -> Gap | None:
        deal, played, table = dealing.deal, dealing.played, dealing.table()
        if not (played and table):
            self.leave_out(deal.origin, "Its hands do not fit in one pack.")
            return UNUSABLE
        members = [seat.member for seat in dealing.seats]
        self.deals += 1
        self.hands += len(members)
        if why_no_advice(table.rules) or not deal.names_piles:
            self._note_unwatched(members, deal.origin, losses_after_walking(played, table))
            return _NO_CHOICES
        watcher, gap = Watcher(table, dealing.rules.at_table(len(members)).decks), None
        for number, step in enumerate(played.walk(table), start=1):
            if step.move.card is FACE_DOWN:
                self.leave_out(deal.origin, "It lacks a card that was drawn or thrown.")
                gap = UNUSABLE
                break
            watcher.see(number, step)
        losses = losses_at(played, table)
        given = _given_in(dealing, played, losses) if losses and not gap else None
        self._note_watched(dealing, watcher.watched, losses, given)
        return gap

    def _add_show(self, show: WinningShow, settings: LogSettings) -> None:
        if show.cards and show.seat.player:
            member, origin = member_of(show.seat, show.deal, settings.map.extras), show.deal.origin
            self.shows.add(member, show.cards, _name_of(origin), origin.position)

    def _add_finished_hands(self, deal: LoggedDeal, winner: str) -> None:
        self.counts.rows += len(deal.seats) + len(deal.unreadable)
        self.counts.repeats += deal.repeated_rows
        self.hands += len(deal.seats)
        if deal.form is Form.HANDS or winner:
            self.deals += 1
        self.leave_out_all(deal.unreadable)
        unreadable, losses = len(deal.unreadable), []
        for seat in deal.seats:
            if faults := [why for column, why in seat.faults.items() if column != "wild_joker"]:
                self.leave_out(seat.origin, faults[0])
                unreadable += 1
            if winner and seat.player != winner and not deal.is_void:
                losses.append(loss_of(deal, seat, seat.points or 0, winner))
        self._note_unwatched([Member(seat.player, ()) for seat in deal.seats], deal.origin, losses)
        self.coverage.unreadable += unreadable
        if deal.seats:
            self.coverage.checked += deal.row_count - unreadable
        elif not unreadable:
            self.coverage.add_unchecked_deal(NO_HANDS, deal.origin)

    def _note_unwatched(self, members: list[Member], deal: Origin, losses: list[Loss]) -> None:
        for member in members:
            if member.player:
                self.noted.add(_new_note(member, deal, losses))

    def _note_watched(
        self,
        dealing: Dealing,
        watched: dict[str, Watched],
        losses: list[Loss],
        given: dict[str, Given] | None,
    ) -> None:
        """`given` is None for a deal that was not seen to its end."""
        self.deals_watched += 1
        for seat in dealing.seats:
            hand = _new_note(seat.member, dealing.deal.origin, losses)
            hand.opponents = [player for player in watched if player != hand.player]
            hand.watched = watched[hand.player]
            for choice in hand.watched.drop_choices:
                self.distances[choice.situation].add(choice)
            if given is not None:
                hand.stakes = Stakes(len(dealing.seats), full_count(dealing.rules))
                hand.given = given.get(hand.player, Given())
                self.giving[hand.stakes].add(hand.given, hand.stakes)
            self.noted.add(hand)


def _new_note(member: Member, deal: Origin, losses: list[Loss]) -> NotedHand:
    own = [loss for loss in losses if member.player in (loss.loser, loss.winner)]
    return NotedHand(member, _name_of(deal), deal.position, losses=own)


def _given_in(dealing: Dealing, played: PlayedDeal, losses: list[Loss]) -> dict[str, Given]:
    """Pricing is slow, so it is left for a second walk, when the losers are known."""
    table = played.table({seat.member.player: seat.cards for seat in dealing.seats})
    return given_away(table, played.walk(table), {loss.loser: loss.points for loss in losses})


def _name_of(deal: Origin) -> str:
    """A deal's id, or else where it is."""
    return (deal.deal or deal.id or str(deal.place))[:_LONGEST_NAME]
