"""A whole table from a seed: the referee deals, supplies each card drawn, and reshuffles."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from rummy_referee.deals.moves import Foul, Move, MoveName, Violation
from rummy_referee.deals.replaying import require_movers_seated
from rummy_referee.deals.scoring import DealScore, Outcome, score_deal
from rummy_referee.deals.shuffling import Shuffle, shuffle
from rummy_referee.deals.state import (
    AllowedMove,
    Phase,
    View,
    allowed_moves,
    how_out,
    in_sight,
    phase_of,
    reasons_of,
    view_of,
)
from rummy_referee.deals.table import Seat, Table
from rummy_referee.hands.advice import why_no_advice
from rummy_referee.hands.cards import NO_WILD_JOKER, Card, Cards, wild_joker_of
from rummy_referee.hands.penalties import Applied
from rummy_referee.hands.reasons import Reason, ReasonCode
from rummy_referee.hands.rules import Rules, RulesUsed


@dataclass(frozen=True)
class PlayerStatus:
    """What everyone at the table knows of a player."""

    id: Annotated[str, "The player's id."]
    out: Annotated[Outcome | None, "How the player went out; null for all the others."]
    turns_played: Annotated[int, "Turns finished, missed ones too."]
    missed_turns: Annotated[int, "Missed turns that count towards the limit."]


@dataclass(frozen=True)
class TableInSight:
    """What everyone at the table can see."""

    wild_joker: Annotated[Card | None, "The cut card, or null where the rules cut none."]
    phase: Annotated[Phase, "What the player on turn is to do."]
    turn: Annotated[str | None, "The player on turn; null once someone has won."]
    winner: Annotated[str | None, "Who has won, or null."]
    open_pile: Annotated[Cards, "In the order thrown, so the last card is the top."]
    stock_left: Annotated[int, "Cards in the stock, not counting the cut card."]
    players: Annotated[tuple[PlayerStatus, ...], "Everyone, in turn order."]


@dataclass(frozen=True)
class SeatView(TableInSight):
    """All that one player may know. It is safe to send to their device as it is."""

    cards: Annotated[Cards, "The player's hand."]
    allowed: Annotated[tuple[AllowedMove, ...], "What the player may do now."]
    reasons: Annotated[tuple[Reason, ...], "Why the player's own show was wrong, if it was."]
    advise: Annotated[View | None, "A request for `advise`; null under rules with no advice."]


@dataclass(frozen=True)
class LastMove:
    """What the last move brought about. Metrics count this, so that they count each thing once."""

    valid: Annotated[bool | None, "Whether it was a valid declaration; null if it was none."]
    reasons: Annotated[tuple[ReasonCode, ...], "The codes of a wrong show's reasons."]
    applied: Annotated[Applied, "The penalty that it brought."]


@dataclass(frozen=True)
class Play:
    """The answer of `play`. Only `seats` is for the players, and each only their own."""

    legal: Annotated[bool, "Whether every move was legal."]
    violation: Annotated[Violation | None, "The first illegal move, or null."]
    waiting_for: Annotated[
        tuple[str, ...], "The player on turn or, after a win, the losers who have not shown."
    ]
    finished: Annotated[bool, "Whether nobody is waited for."]
    result: Annotated[DealScore | None, "The score of a legal, finished deal; else null."]
    last_move: Annotated[LastMove | None, "Null with no moves, or with an illegal one."]
    seats: Annotated[dict[str, SeatView], "By player id."]
    replay: Annotated[object, "The legal moves so far, as a `replay` request. It shows every card."]
    wild_rank: Annotated[str | None, "The rank that is wild, or null."]
    rules: RulesUsed


class _LiveTable(Table):
    def __init__(self, deal: Shuffle, rules: Rules) -> None:
        wild_joker = wild_joker_of(deal.wild_joker) if deal.wild_joker else NO_WILD_JOKER
        super().__init__(deal.players, wild_joker, deal.open_card, rules, deal.stock, deal.seed)
        self.log: list[Move] = []
        self._excused: set[str] = set()

    @property
    def waiting_for(self) -> list[Seat]:
        if not self.winner:
            return self.playing[:1]
        losers = (seat for seat in self.seats.values() if not (seat.ending or seat.groups))
        return [seat for seat in losers if seat.id not in self._excused]

    def play(self, move: Move) -> Move:
        seat = self.seats[move.player]
        if self.winner and move.move in ("timeout", "leave") and seat in self.waiting_for:
            self._excuse(seat, move)
            return move
        self._require_allowed_live(seat, move)
        try:
            played = super().play(move)
        except Foul as foul:
            raise _naming_no_held_card(foul, seat) from None
        self.log.append(played)
        if self._is_due_a_reshuffle:
            self.log.append(super().play(Move("reshuffle", stock=self.next_reshuffle())))
        return played

    def _excuse(self, seat: Seat, move: Move) -> None:
        """A loser makes no show. In a replay, a show that is not there stands for a timeout."""
        self._excused.add(seat.id)
        if move.move == "leave":
            self.log.append(move)

    def _require_allowed_live(self, seat: Seat, move: Move) -> None:
        """These are fouls only here, since a replay cannot know of them."""
        if move.move == "show" and seat.id in self._excused:
            raise Foul("out_of_turn", f"{seat} has no show to make.")
        is_to_draw = self._is_between_turns and seat is self.playing[0]
        if is_to_draw and move.pile == "stock" and not self.stock.left:
            raise Foul("pile_empty", "The stock is empty.")

    @property
    def _is_between_turns(self) -> bool:
        return not (self.winner or self.drawn)

    @property
    def _is_due_a_reshuffle(self) -> bool:
        return self.stock.may_be_reshuffled and len(self.open_pile) > 1 and self._is_between_turns


def _naming_no_held_card(foul: Foul, seat: Seat) -> Foul:
    """The message of a foul may be shown to the whole table."""
    if foul.code == "card_not_held":
        return Foul(foul.code, f"{seat} does not hold that card.")
    if foul.code == "cards_differ":
        return Foul(foul.code, f"What {seat} laid down is not the hand that they hold.")
    return foul


def play(
    players: Sequence[str], seed: str, rules: Rules, moves: Sequence[Move] = (), toss: bool = True
) -> Play:
    require_movers_seated(moves, players)
    deal = shuffle(players, rules, seed, toss)
    table = _LiveTable(deal, rules)
    violation, mover_was_in = None, False
    for index, move in enumerate(moves):
        mover_was_in = not (table.winner or table.seats[move.player].ending)
        try:
            table.play(move)
        except Foul as foul:
            violation = Violation(index, foul.code, str(foul))
            break
    waiting = table.waiting_for
    is_scored = not (waiting or violation)
    return Play(
        legal=not violation,
        violation=violation,
        waiting_for=tuple(seat.id for seat in waiting),
        finished=not waiting,
        result=score_deal(table.finishers(), table.wild_joker, rules) if is_scored else None,
        last_move=_last_move(moves[-1], mover_was_in, table) if moves and not violation else None,
        seats=_seats(table, deal.wild_joker),
        replay=_as_replay(deal, table.log),
        wild_rank=deal.wild_rank,
        rules=rules.used,
    )


def _last_move(move: Move, mover_was_in: bool, table: Table) -> LastMove:
    seat = table.seats[move.player]
    applied: Any = how_out(seat, table) if mover_was_in else None
    if move.move != "declare":
        return LastMove(None, (), applied or "none")
    codes = tuple(reason.code for reason in reasons_of(seat, table))
    return LastMove(seat is table.winner, codes, applied or "none")


def _seats(table: _LiveTable, cut_card: Card | None) -> dict[str, SeatView]:
    """Each is made of what everyone can see and of that one seat, so it can hold nothing else."""
    shared = TableInSight(
        wild_joker=cut_card,
        phase=phase_of(table),
        turn=None if table.winner else table.playing[0].id,
        winner=table.winner.id if table.winner else None,
        open_pile=tuple(table.open_pile),
        stock_left=table.stock.left,
        players=tuple(
            PlayerStatus(seat.id, how_out(seat, table), seat.turns, seat.misses)
            for seat in table.seats.values()
        ),
    )
    has_advice, sight, waiting = not why_no_advice(table.rules), in_sight(table), table.waiting_for
    return {
        seat.id: SeatView(
            **vars(shared),
            cards=tuple(seat.cards),
            allowed=_allowed(table, seat, seat in waiting),
            reasons=reasons_of(seat, table),
            advise=view_of(sight, seat) if has_advice else None,
        )
        for seat in table.seats.values()
    }


def _allowed(table: Table, seat: Seat, is_waited_for: bool) -> tuple[AllowedMove, ...]:
    if is_waited_for and not table.winner:
        return tuple(move for move in allowed_moves(table) if _is_for_a_player(move, table))
    return tuple({"move": name, "from": None} for name in _out_of_turn(table, seat, is_waited_for))


def _is_for_a_player(move: AllowedMove, table: Table) -> bool:
    """The referee reshuffles, and never deals the cut card."""
    if move["from"] == "stock":
        return table.stock.left > 0
    return move["move"] != "reshuffle"


def _out_of_turn(table: Table, seat: Seat, is_waited_for: bool) -> list[MoveName]:
    if is_waited_for:
        return ["show", "timeout", "leave"]
    if table.winner or seat.ending:
        return []
    if table.rules.drop_out_of_turn and table.rules.drops_allowed:
        return ["drop", "leave"]
    return ["leave"]


def _as_replay(deal: Shuffle, moves: list[Move]) -> dict[str, Any]:
    return {
        "seed": deal.seed,
        "players": [vars(hand) for hand in deal.players],
        "wild_joker": deal.wild_joker,
        "open_card": deal.open_card,
        "stock": deal.stock,
        "rules": vars(deal.rules),
        "moves": [move.as_sent() for move in moves],
    }
