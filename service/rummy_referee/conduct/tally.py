"""The tally of `conduct`: sums for each player and each pair that met, and their clearest deals."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Self

from rummy_referee.conduct.clues import Clue, Clues, Habit
from rummy_referee.conduct.shows import Shows
from rummy_referee.conduct.sums import Choices, FirstTurns, Losses, NearWins, Situation, add_into
from rummy_referee.conduct.watching import FirstChoice, Pair, Watcher
from rummy_referee.conduct.winners import WinningShow, winning_show_in, winning_shows_of
from rummy_referee.contract.records import decide
from rummy_referee.deals.scoring import score_deal
from rummy_referee.deals.table import Table
from rummy_referee.evidence.dealings import Dealing
from rummy_referee.evidence.roster import Member, member_of
from rummy_referee.evidence.tally import NO_DEAL, NO_HANDS, UNUSABLE, EvidenceTally
from rummy_referee.hands.advice import why_no_advice
from rummy_referee.hands.cards import FACE_DOWN
from rummy_referee.logs.columns import CONDUCT_NEEDS
from rummy_referee.logs.coverage import Gap
from rummy_referee.logs.deal import Form, LoggedDeal
from rummy_referee.logs.outcomes import winner_among
from rummy_referee.logs.played import PlayedDeal
from rummy_referee.logs.records import LoggedRecord
from rummy_referee.logs.rows import Origin, SeatRow
from rummy_referee.logs.settings import LogSettings
from rummy_referee.refusals import RefereeError

WHEN_NEAR, WHEN_FAR = "drops when the other hand is near a win", "drops when it is far from one"
_LONGEST_NAME = 200
_NO_CHOICES = Gap("moves", "deal", "whose draws name no pile, or whose rules allow no advice")


@dataclass
class ConductTally(EvidenceTally):
    needs = CONDUCT_NEEDS

    deals: int = 0
    hands: int = 0
    players: set[str] = field(default_factory=set)
    discards: dict[Pair, Choices] = field(default_factory=lambda: defaultdict(Choices))
    passes: dict[Member, Choices] = field(default_factory=lambda: defaultdict(Choices))
    near_wins: dict[Pair, NearWins] = field(default_factory=dict)
    against_the_nearest: dict[tuple[Member, Situation], FirstTurns] = field(
        default_factory=lambda: defaultdict(FirstTurns)
    )
    """Each player's first turns, beside the hand of the opponent who was nearest to a win."""
    against_each: dict[tuple[Pair, Situation], FirstTurns] = field(
        default_factory=lambda: defaultdict(FirstTurns)
    )
    """Each player's first turns, beside the hand of each opponent."""
    losses: dict[Pair, Losses] = field(default_factory=lambda: defaultdict(Losses))
    """By loser and winner."""
    clues: Clues = field(default_factory=Clues)
    shows: Shows = field(default_factory=Shows)

    def merge(self, other: Self) -> None:
        super().merge(other)
        self.deals += other.deals
        self.hands += other.hands
        self.players |= other.players
        add_into(self.discards, other.discards.items())
        add_into(self.passes, other.passes.items())
        add_into(self.near_wins, other.near_wins.items())
        add_into(self.against_the_nearest, other.against_the_nearest.items())
        add_into(self.against_each, other.against_each.items())
        add_into(self.losses, other.losses.items())
        self.clues.merge(other.clues)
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
        members = {seat.member.player: seat.member for seat in dealing.seats}
        self.deals += 1
        self.hands += len(members)
        self.players.update(members)
        if why_no_advice(table.rules) or not deal.names_piles:
            return _NO_CHOICES
        watcher, gap = Watcher(table, dealing.rules.at_table(len(members)).decks), None
        for step in played.walk(table):
            if step.move.card is FACE_DOWN:
                self.leave_out(deal.origin, "It lacks a card that was drawn or thrown.")
                gap = UNUSABLE
                break
            watcher.see(step)
        self._add_watched(watcher, members, deal.origin)
        if not table.violation:
            self._add_ending(played, table)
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
        unreadable = len(deal.unreadable)
        for seat in deal.seats:
            self.players.add(seat.player)
            if faults := [why for column, why in seat.faults.items() if column != "wild_joker"]:
                self.leave_out(seat.origin, faults[0])
                unreadable += 1
            if winner and seat.player != winner:
                self._add_loss(deal, seat, seat.points or 0, winner)
        self.coverage.unreadable += unreadable
        if deal.seats:
            self.coverage.checked += deal.row_count - unreadable
        elif not unreadable:
            self.coverage.add_unchecked_deal(NO_HANDS, deal.origin)

    def _add_watched(self, watcher: Watcher, members: dict[str, Member], deal: Origin) -> None:
        name = _name_of(deal)

        def add_clue(habit: Habit, strength: int) -> None:
            self.clues.add(habit, Clue(-strength, deal.position, name))

        for pair, trials in watcher.discards.items():
            self.discards[pair].add(trials)
            if trials.excess > 0:
                add_clue(Habit("feeding", *pair), trials.excess)
        for player, trials in watcher.passes.items():
            self.passes[members[player]].add(trials)
            if trials.excess < 0:
                add_clue(Habit("sees_stock", player), -trials.excess)
        add_into(self.near_wins, watcher.near_wins.items())
        for pair, near_wins in watcher.near_wins.items():
            if near_wins.given_up:
                add_clue(Habit("dumping", *pair), -near_wins.turns)
        for choice in watcher.first_choices:
            if choice.opponents:
                self._add_first_choice(choice, members[choice.player], deal)

    def _add_first_choice(self, choice: FirstChoice, member: Member, deal: Origin) -> None:
        player, own, jokers = choice.player, choice.distance, choice.jokers
        have_played = [opponent for opponent in choice.opponents if opponent.has_played]
        nearest = min([opponent.distance for opponent in choice.opponents])
        situation = Situation(own, jokers, len(choice.opponents), len(have_played))
        self.against_the_nearest[member, situation].add(choice.dropped, nearest)
        if choice.dropped:
            self._add_drop(Habit("sees_hands", player), own, nearest, deal)
        for other, distance, has_played in choice.opponents:
            situation = Situation(own, jokers, 1, 1 if has_played else 0)
            self.against_each[(player, other), situation].add(choice.dropped, distance)
            if choice.dropped:
                self._add_drop(Habit("shared_cards", player, other), own, distance, deal)

    def _add_drop(self, habit: Habit, own: int, other: int, deal: Origin) -> None:
        """A drop is the more telling, the nearer to a win the player's own hand was."""
        for way, rank in ((WHEN_NEAR, own + other), (WHEN_FAR, own - other)):
            self.clues.add(habit._replace(way=way), Clue(rank, deal.position, _name_of(deal)))

    def _add_ending(self, played: PlayedDeal, table: Table) -> None:
        """Points are as charged or, where the log does not say, as the rules give them."""
        seats = played.seats_at(table)
        if not (table.finished and (winner := winner_among(seats))):
            return
        losers = [seat for seat in seats if seat is not winner]
        due = _points_due(table) if any(seat.charged is None for seat in losers) else {}
        for seat in losers:
            points = due.get(seat.player, 0) if seat.charged is None else seat.charged
            self._add_loss(played.logged, seat.row, points, winner.player)

    def _add_loss(self, deal: LoggedDeal, loser: SeatRow, points: int, winner: str) -> None:
        if not deal.is_void:
            self.losses[loser.player, winner].add(points, _paid(deal, loser, points))


def _name_of(deal: Origin) -> str:
    """A deal's id, or else where it is."""
    return (deal.deal or deal.id or str(deal.place))[:_LONGEST_NAME]


def _points_due(table: Table) -> dict[str, int]:
    with suppress(RefereeError):
        return score_deal(table.finishers(), table.wild_joker, table.rules).points
    return {}


def _paid(deal: LoggedDeal, loser: SeatRow, points: int) -> Decimal | None:
    """A pool or deals game has no stake on one deal, and a void game has none at all."""
    if deal.has_void_money or (deal.game and deal.game.kind != "points"):
        return None
    if loser.amount is not None:
        return -loser.amount
    value = deal.point_value_for(loser)
    return points * value if points and value else None
