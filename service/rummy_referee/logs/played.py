"""The followed deal, which `audit`, `fairness`, `conduct` and `review` all read.

It is played again at a table, with face down whatever the log does not give.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from rummy_referee.deals.moves import Foul, Move, NumberedMove, Violation
from rummy_referee.deals.shuffling import DealtHand
from rummy_referee.deals.stock import difference
from rummy_referee.deals.table import Seat, Step, Table
from rummy_referee.hands.cards import BY_PLACE, FACE_DOWN, NO_WILD_JOKER, Card, Cards, WildJoker
from rummy_referee.hands.declarations import weigh
from rummy_referee.hands.rules import Rules
from rummy_referee.logs.deal import Form, LoggedDeal
from rummy_referee.logs.following import ReplayFollower, RowFollower
from rummy_referee.logs.outcomes import PlayedSeat, outcome_by_rows, played_seat, winner_among
from rummy_referee.logs.rows import THROWS, BadRow, SeatRow, origin_of
from rummy_referee.logs.turn_hands import TurnHands
from rummy_referee.refusals import RefereeError, quote

Hands = Mapping[str, Cards | None]
"""Each player's cards, where they are known."""

_ANY_CUT_CARD = WildJoker(None, frozenset(BY_PLACE))
_FOULS_OF_CARDS = ("wrong_card", "card_not_held", "cards_differ", "already_drew", "must_draw_first")
"""After one of these, the log cannot be trusted on what that player holds."""


class Play(NamedTuple):
    """What came of a deal's moves."""

    seats: list[SeatRow]
    """They stand in turn order, each with what the moves add: its outcome, turns and last cards."""
    steps: list[Step]
    """The legal moves, up to the violation."""
    violation: Violation | None
    illegal_move: Move | None
    conflicts: list[BadRow]
    """The rows whose cards do not fit the moves or the pack."""
    last_hands_differ: bool
    """Whether some of those are last hands, which other moves might have given."""
    finished: bool
    unverified_reshuffles: int

    @property
    def is_faultless(self) -> bool:
        return not (self.violation or self.conflicts)


class PlayedDeal:
    """The moves are followed when something that depends on them is first asked for."""

    def __init__(self, logged: LoggedDeal, rules: Rules) -> None:
        self.logged, self.rules = logged, rules
        self.wild_joker = wild_joker_under(rules, logged.facts.wild_joker)

    @property
    def seats(self) -> list[PlayedSeat]:
        """Each player, with how their deal ended and what they were charged."""
        if self.logged.has_moves:
            return _as_played(self.play.seats)
        winner = self.logged.facts.winner
        return [played_seat(row, outcome_by_rows(row, winner)) for row in self.logged.seats]

    @property
    def winner(self) -> PlayedSeat | None:
        """The player whom the platform took for the winner, rightly or not."""
        return winner_among(self.seats)

    @property
    def violation(self) -> Violation | None:
        return self.play.violation

    @property
    def in_turn_order(self) -> list[SeatRow]:
        """The players' rows as the log has them."""
        return list(self._follower.seats.values())

    @cached_property
    def play(self) -> Play:
        """Raises a RefereeError if the pack cannot seat so many players."""
        conflicts, last_hands = [], []
        try:
            table = self.table()
        except RefereeError as error:
            why = f"Its cards as dealt cannot be. {error.detail}"
            conflicts.append(BadRow(self.logged.origin, why))
            table = self.blind_table()
        steps = list(self.walk(table))
        violation, reshuffles = table.violation, table.unverified_reshuffles
        illegal_move = table.illegal_move
        if violation:
            table = self._followed_past(violation)
        elif table.finished:
            last_hands = list(self._last_hands_that_differ(table))
        seats = [self._as_ended(seat, table) for seat in table.seats.values()]
        return Play(
            seats=seats,
            steps=steps,
            violation=violation,
            illegal_move=illegal_move,
            conflicts=conflicts + last_hands,
            last_hands_differ=bool(last_hands),
            finished=table.finished,
            unverified_reshuffles=reshuffles,
        )

    def table(self, hands: Hands | None = None) -> Table:
        """A table to walk the moves at, with the hands as dealt unless others are given.

        Raises a RefereeError if the pack cannot have given those cards.
        """
        facts = self.logged.facts
        if hands is None:
            hands = {seat.player: seat.dealt for seat in self.logged.seats}
        # A draw with neither its pile nor its card leaves the top of a listed stock unknown.
        draws = (move for move in self.logged.moves if move.move == "draw")
        stock = facts.stock if facts.stock and all(m.pile or m.card for m in draws) else None
        return self._table(hands, facts.open_card or FACE_DOWN, stock)

    def blind_table(self) -> Table:
        """A table with every card face down."""
        return self._table({}, FACE_DOWN, None)

    def walk(self, table: Table) -> Iterator[Step]:
        """Plays each move at a new table and then yields it, up to an illegal one."""
        moves = self._follower.moves_at(table)
        if jump := self._turn_hands.violation:
            return _walk_up_to(jump, self._follower.moves[jump.move], moves, table)
        return table.walk(moves)

    def seats_at(self, table: Table) -> list[PlayedSeat]:
        """`seats`, for a caller that has walked a table already."""
        return _as_played([self._as_ended(seat, table) for seat in table.seats.values()])

    def hands_undone(self) -> dict[str, Cards | None]:
        """Each hand as dealt, from the last hand and every card that was drawn and thrown."""
        hands: dict[str, Cards | None] = {}
        for seat in self.play.seats:
            own = [step.move for step in self.play.steps if step.move.player == seat.player]
            hands[seat.player] = hand_before(seat.last_hand, own) if seat.last_hand else None
        return hands

    @cached_property
    def _follower(self) -> ReplayFollower | RowFollower:
        if self.logged.form is Form.REPLAY:
            return ReplayFollower(self.logged)
        return RowFollower(self.logged, self.rules, self.wild_joker)

    @cached_property
    def _turn_hands(self) -> TurnHands:
        return TurnHands(self.logged, self.rules.hand_size)

    def _table(self, hands: Hands, open_card: Card, stock: Cards | None) -> Table:
        unknown = (FACE_DOWN,) * self.rules.hand_size
        dealt = [DealtHand(player, hands.get(player) or unknown) for player in self._follower.seats]
        table = Table(dealt, self.wild_joker or _ANY_CUT_CARD, open_card, self.rules, stock)
        table.reshuffles_unasked = self._follower.reshuffles_unasked
        return table

    def _followed_past(self, violation: Violation) -> Table:
        """Follows the turns alone, past illegal ones, and then finds each hand by adding up."""
        table = self.blind_table()
        table.reshuffles_unasked = True
        made = [move for _, move in self._follower.moves_at(table) if _made_anyhow(move, table)]
        doubted = self._player_in_doubt(violation)
        for player, seat in table.seats.items():
            own = [move for move in made if move.player == player]
            seat.groups = next((move.groups for move in own if move.groups), None)
            dealt = self._follower.seats[player].dealt
            hand = hand_after(dealt, own) if dealt and player != doubted else None
            if hand and len(hand) == self.rules.hand_size:
                seat.cards = list(hand)
        return table

    def _player_in_doubt(self, violation: Violation) -> str | None:
        moves = self.logged.moves
        if violation.code in _FOULS_OF_CARDS and violation.move < len(moves):
            return moves[violation.move].player
        return None

    def _last_hands_that_differ(self, table: Table) -> Iterator[BadRow]:
        for player, seat in table.seats.items():
            row = self._follower.seats[player]
            if (last := self._last_cards(row)) and (wrong := _how_it_differs(last, seat.cards)):
                origin = origin_of(row, "groups" if row.groups else "cards")
                yield BadRow(origin, f"By the moves, the last hand of {quote(player)} {wrong}.")

    def _last_cards(self, row: SeatRow) -> Cards | None:
        """A winner's row may still have the card that they finished with."""
        cards = list(row.last_hand or ())
        if len(cards) == self.rules.hand_size + 1:
            for move in self._follower.moves:
                if move.move == "declare" and move.player == row.player and move.card in cards:
                    cards.remove(move.card)
        return tuple(cards) or None

    def _as_ended(self, seat: Seat, table: Table) -> SeatRow:
        row = self._follower.seats[seat.id]
        if not (seat.ending or table.finished):
            return row
        is_hidden = FACE_DOWN in seat.cards
        held = self._turn_hands.last_hand_of(seat.id) if is_hidden else tuple(seat.cards)
        return row._replace(
            outcome=seat.ending or "lost",
            valid=seat is table.winner if seat.ending == "declared" else None,
            turns_played=seat.turns,
            had_turn=seat.turns > 0,
            groups=seat.groups or row.groups,
            cards=self._last_cards(row) or held,
        )


def _walk_up_to(
    illegal: Violation, move: Move, moves: Iterator[NumberedMove], table: Table
) -> Iterator[Step]:
    """It is for an illegal move that the table cannot see, with its cards face down."""
    yield from table.walk(_moves_before(illegal.move, moves))
    if not table.violation:
        table.violation, table.illegal_move = illegal, move


def _moves_before(end: int, moves: Iterator[NumberedMove]) -> Iterator[NumberedMove]:
    for index, move in moves:
        if index >= end:
            return
        yield index, move


def _as_played(ended: list[SeatRow]) -> list[PlayedSeat]:
    """The column `winner` has no say, since only the moves tell who lost and who dropped."""
    return [played_seat(row, row.outcome) for row in ended]


def wild_joker_under(rules: Rules, stated: WildJoker | None) -> WildJoker | None:
    """Where the rules cut no wild joker, a log need not say that there is none."""
    if stated is None and not rules.cut_wild_joker:
        return NO_WILD_JOKER
    return stated


def _how_it_differs(last_hand: Cards, held: list[Card]) -> str | None:
    """A card that is held face down may be any."""
    shown, known = Counter(last_hand), Counter(held)
    if hidden := known.pop(FACE_DOWN, 0):
        known.update(list((shown - known).elements())[:hidden])
    return difference(shown, known)


def _made_anyhow(move: Move, table: Table) -> bool:
    """Makes a move with its cards face down, if need be by giving its player the turn."""
    if move.move in ("show", "reshuffle"):
        return move.move == "show"
    if move.move == "declare" and move.stands is None:
        move = move._replace(stands=weigh(move.groups, table.melding).valid)
    blind, seat = move._replace(pile="stock", card=None, groups=()), table.seats[move.player]
    if _is_made(blind, table):
        return True
    if table.finished or seat.ending:
        return False
    table.force_turn(seat, drawn=blind if move.move in THROWS else None)
    return _is_made(blind, table)


def _is_made(move: Move, table: Table) -> bool:
    with suppress(Foul):
        table.play(move)
        return True
    return False


def hand_after(cards: Cards, moves: Sequence[Move]) -> Cards | None:
    """A hand after its player's moves. None if a card is not known, or was not there to throw."""
    hand = Counter(cards)
    hand.update(_gains_in(moves))
    return _if_known(hand)


def hand_before(cards: Cards, moves: Sequence[Move]) -> Cards | None:
    hand = Counter(cards)
    hand.subtract(_gains_in(moves))
    return _if_known(hand)


def _gains_in(moves: Sequence[Move]) -> Counter[Card]:
    """How many more of each card were drawn than thrown."""
    gains: Counter[Card] = Counter()
    for move in moves:
        if move.move == "draw":
            gains[move.card or FACE_DOWN] += 1
        elif move.move in THROWS or (move.move == "timeout" and move.card):
            gains[move.card or FACE_DOWN] -= 1
    return gains


def _if_known(hand: Counter[Card]) -> Cards | None:
    if FACE_DOWN in hand or min(hand.values()) < 0:
        return None
    return tuple(hand.elements())
