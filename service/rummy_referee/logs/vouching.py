"""Vouching for a deal's rows before its play is judged.

A flaw in the log is no fault in the play. So this stage looks for what the log itself shows to be
amiss, and asks whether that could explain what is wrong with the deal. A deal with no such sign
goes on untouched, whatever is wrong with it.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rummy_referee.hands.rules import FEWEST_PLAYERS, MOST_PLAYERS
from rummy_referee.logs import flaws
from rummy_referee.logs.assembling import assemble
from rummy_referee.logs.beginnings import FIRST_TIME, clock_of
from rummy_referee.logs.deal import Form, LoggedDeal
from rummy_referee.logs.flaws import Flaw
from rummy_referee.logs.games.game import LoggedGame
from rummy_referee.logs.games.vouching import pass_down
from rummy_referee.logs.mismatches import require_players_meet
from rummy_referee.logs.ordering import RowSequence, has_ties, sequences_of
from rummy_referee.logs.overview import LogShape
from rummy_referee.logs.played import Play, PlayedDeal
from rummy_referee.logs.repeated_rows import drop_repeated_rows
from rummy_referee.logs.rows import THROWS, DealRow, MoveRow, Order, Origin, Rows, SeatRow
from rummy_referee.logs.settings import LogSettings
from rummy_referee.logs.turns import set_moves
from rummy_referee.refusals import RefereeError

_FOULS_OF_UNSEEN_TURNS = (
    *("card_not_held", "cards_differ", "thrown_back"),
    *("early_reshuffle", "pile_empty", "early_show"),
)
"""Whatever the log has of a deal, turns before its start can make a legal move look like these."""


def vouched_for(
    rows: Rows, log: int, shape: LogShape, settings: LogSettings, game: LoggedGame | None = None
) -> LoggedDeal | None:
    """The rows have one deal id, and are in the log's order. None if all are to be skipped."""
    repeated = drop_repeated_rows(rows)
    deal = assemble(rows, Form.MOVES if settings.map.has_moves else Form.HANDS, log)
    if not deal:
        return None
    deal.repeated_rows = repeated
    if game:
        pass_down(game, deal, settings)
    require_players_meet(deal, rows)
    take_out_money_out_of_scale(deal, shape)
    if deal.has_moves:
        _MovesVoucher(deal, rows, shape, settings).vouch()
    return deal


def take_out_money_out_of_scale(deal: LoggedDeal, shape: LogShape) -> None:
    if shape.why_no_money:
        deal.take_out_money(f"a log where {shape.why_no_money}")


def opening_clock(deal: LoggedDeal) -> float:
    first = deal.move_rows[0]
    return clock_of(first.order, first.position)


class _Attempt(NamedTuple):
    sequence: RowSequence
    play: Play
    moves_left: int
    """How many come after its illegal move, that one included."""


class _MovesVoucher:
    def __init__(
        self, deal: LoggedDeal, rows: Rows, shape: LogShape, settings: LogSettings
    ) -> None:
        self._deal, self._rows, self._shape, self._settings = deal, rows, shape, settings
        self._orders = sorted(rows.orders())

    def vouch(self) -> None:
        """Gives the deal its moves, and its flaw or doubt."""
        deal = self._deal
        sequences = sequences_of(self._rows.moves, self._shape.usual_start is not None)
        set_moves(deal, sequences[0].rows)
        if deal.unreadable or len(deal.seats) > MOST_PLAYERS:
            return
        if deal.is_void and not deal.moves:  # It may have been called off before it was dealt.
            return
        if len(deal.seats) < FEWEST_PLAYERS or self._lacks_its_start():
            deal.flaw = Flaw(flaws.CUT_OFF)
            return
        if len(sequences) == 1 and not any(self._signs(sequences[0].rows)):
            return
        try:
            best = self._furthest_of(sequences)
        except RefereeError:  # The pack cannot seat its players, whatever they did.
            return
        self._take(best.sequence)
        signs = sorted(self._signs(best.sequence.rows), key=lambda sign: sign.sure_moves)
        deal.flaw = next((sign for sign in signs if self._explains(sign, best.play)), None)
        if not deal.flaw:
            deal.doubt = self._doubt_left_by(signs, best.play)

    def _furthest_of(self, sequences: list[RowSequence]) -> _Attempt:
        """The first that follows or, if none does, the one that gets furthest."""
        deal, attempts = self._deal, []
        rules = self._settings.rules_for(deal.facts.rules)
        for sequence in sequences:
            set_moves(deal, sequence.rows)
            play = PlayedDeal(deal, rules).play
            if not (play.violation or play.last_hands_differ):
                return _Attempt(sequence, play, 0)
            moves_left = len(deal.moves) - play.violation.move if play.violation else 0
            attempts.append(_Attempt(sequence, play, moves_left))
        return min(attempts, key=lambda attempt: attempt.moves_left)

    def _take(self, sequence: RowSequence) -> None:
        deal = self._deal
        set_moves(deal, sequence.rows)
        deal.row_count -= sequence.repeated + sequence.resent
        deal.repeated_rows += sequence.repeated
        deal.resent_moves = sequence.resent
        if sequence.is_renumbered:
            self._orders = sorted(Rows(sequence.rows).orders())

    # What the log shows.

    def _lacks_its_start(self) -> bool:
        """Whether it is certain that the log began after the deal did."""
        if self._orders and self._shape.usual_start is not None:
            return self._orders[0] > self._shape.usual_start
        return not self._counts_from_the_start() and self._lacks_its_opening()

    def _counts_from_the_start(self) -> bool:
        return bool(self._orders) and self._orders[0] <= 1

    def _lacks_its_opening(self) -> bool:
        """It goes by the first of these that the map has: opening cards, hands, moves."""
        deal, mapped = self._deal, self._settings.map.mapped
        opening = [column for column in ("wild_joker", "open_card") if column in mapped]
        if opening:
            return all(getattr(deal.facts, column) is None for column in opening)
        if "dealt" in mapped:
            return all(seat.dealt is None for seat in deal.seats)
        return bool(deal.moves) and deal.moves[0].move in (*THROWS, "show")

    def _signs(self, moves: list[MoveRow]) -> Iterator[Flaw]:
        """The flaws that the deal may have."""
        if self._may_have_begun_earlier(moves):
            yield Flaw(flaws.UNDER_WAY)
        if gap := self._first_gap():
            yield gap
        if has_ties(moves):
            tied = next(a.order for a, b in pairwise(moves) if a.order == b.order)
            yield Flaw(flaws.TIED, self._moves_before(tied or 0))

    def _may_have_begun_earlier(self, moves: list[MoveRow]) -> bool:
        if not moves:
            return True
        if self._counts_from_the_start():
            return False
        if self._shape.restarts_order:
            is_early = self._shape.counts_own_moves
        else:
            is_early = opening_clock(self._deal) <= self._shape.beginning.doubtful_until
        return is_early and not self._has_a_row_before(moves[0])

    def _has_a_row_before(self, first: MoveRow) -> bool:
        """Whether the table of its moves shows the deal being set up, or holds it as one whole."""
        origins = [origin for origin in self._rows.origins() if origin.table == first.table]
        if any(at.line == first.line and at.position != first.position for at in origins):
            return True
        moves = {row.position for row in self._rows.moves}
        return any(
            row.origin.table == first.table and _comes_before(row.origin, first)
            for row in self._rows.others
            if isinstance(row, SeatRow | DealRow) and row.origin.position not in moves
        )

    def _first_gap(self) -> Flaw | None:
        orders, shape = self._orders, self._shape
        if not (shape.counts_own_moves or shape.has_lost_rows):
            return None
        jumps = [(earlier, later) for earlier, later in pairwise(orders) if later - earlier > 1]
        is_a_count = bool(orders) and orders[0] < FIRST_TIME and 2 * len(jumps) <= len(orders)
        if shape.has_lost_rows and not (shape.counts_own_moves or is_a_count):
            return Flaw(flaws.ROWS_LOST)
        if not jumps:
            return None
        earlier, later = jumps[0]
        gap = flaws.GAP_IN_ORDER if shape.counts_own_moves else flaws.ROWS_LOST
        return Flaw(gap, self._moves_before(later), f"order goes from {earlier} to {later}")

    def _moves_before(self, order: Order) -> int:
        rows = self._deal.move_rows
        return len([row for row in rows if row.order is not None and row.order < order])

    # What that could explain.

    def _explains(self, sign: Flaw, play: Play) -> bool:
        """Whether the moves do not follow, and that sign could be why."""
        if not play.violation:
            return play.last_hands_differ
        if sign.gap is flaws.UNDER_WAY:
            return self._unseen_turns_explain(play.violation.code, play.violation.move)
        return play.violation.move >= sign.sure_moves

    def _unseen_turns_explain(self, code: str, index: int) -> bool:
        """Earlier turns change the hands, the piles and who is in, but not how a turn goes."""
        moves = self._deal.moves
        if code in _FOULS_OF_UNSEEN_TURNS or not any(m.move in THROWS for m in moves[:index]):
            return code != "already_drew"
        if code == "out_of_turn":
            return len({move.player for move in moves} - {""}) < len(self._deal.seats)
        return code == "wrong_card" and moves[index].pile != "open"

    def _doubt_left_by(self, signs: list[Flaw], play: Play) -> Flaw | None:
        """Moves may be missing even where no illegal move shows it. Ties alone lose none."""
        doubts = [sign for sign in signs if sign.gap is not flaws.TIED or play.violation]
        if len(doubts) == 1 and doubts[0].gap is flaws.UNDER_WAY:
            return doubts[0]._replace(is_unlikely=self._confirms_its_start(play))
        return doubts[-1] if doubts else None

    def _confirms_its_start(self, play: Play) -> bool:
        """Whether it goes from the first seat's first turn to a show of just the cards due.

        A deal that has lost some turns seldom does, so that counts unless the log has cut off
        several others at the same moment.
        """
        seats = self._deal.seats
        if not (self._deal.moves and all(seat.dealt for seat in seats)):
            return False
        if opening_clock(self._deal) <= self._shape.beginning.in_mid_play_until:
            return False
        starts_from_the_first_seat = (play.seats[0].seat or 0) == min(s.seat or 0 for s in seats)
        return starts_from_the_first_seat and any(seat.valid and seat.groups for seat in play.seats)


def _comes_before(origin: Origin, move: MoveRow) -> bool:
    if move.order is None:
        return origin.position < move.position
    return origin.order is not None and origin.order < move.order
