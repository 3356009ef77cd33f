"""Where a deal stands, and what one player can know of it."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypedDict

from rummy_referee.deals.moves import MoveName
from rummy_referee.deals.scoring import Outcome
from rummy_referee.deals.table import Seat, Table
from rummy_referee.hands.advice import Pile
from rummy_referee.hands.cards import Card, Cards, in_deck_order
from rummy_referee.hands.pack import copies_in_pack
from rummy_referee.hands.rules import OptionValue

Phase = Literal["draw", "discard", "over"]
_OpenCard = Annotated[Card | None, "The top card of the open pile, if it has one."]

AllowedMove = TypedDict(
    "AllowedMove",
    {
        "move": Annotated[MoveName, "The kind of move."],
        "from": Annotated[Pile | None, "The pile, for a draw; else null."],
    },
)
AllowedMove.__doc__ = "A kind of move that may be made now."


@dataclass(frozen=True)
class PlayerState:
    """How one player stands in a deal."""

    id: Annotated[str, "The player's id."]
    cards: Annotated[Cards, "The cards held."]
    out: Annotated[Outcome | None, "How the player went out; null for all the others."]
    turns_played: Annotated[int, "Turns finished, missed ones too."]
    missed_turns: Annotated[int, "Turns missed in a row, up to now."]


@dataclass(frozen=True)
class DealState:
    """A deal after its last legal move. It shows every hand, so keep it from the players."""

    phase: Annotated[Phase, "What the player on turn is to do."]
    turn: Annotated[str | None, "The player to move; null once the deal is over."]
    open_card: _OpenCard
    stock_left: Annotated[int, "Cards in the stock, not counting the cut card."]
    players: Annotated[tuple[PlayerState, ...], "The players, in turn order."]
    allowed: Annotated[
        tuple[AllowedMove, ...], "What the player on turn may do, and `reshuffle` when due."
    ]


class View(TypedDict):
    """One player's request to `advise`. It holds nothing that they could not know."""

    wild_joker: Annotated[str | None, "The cut card, or its rank."]
    cards: Annotated[Cards, "The player's hand."]
    seen: Annotated[
        Cards, "The covered open pile, what others took from it and hold, and the cut card."
    ]
    open_card: _OpenCard
    rules: Annotated[
        dict[str, OptionValue], "The preset and every option, with this table's `decks`."
    ]


def state_of(table: Table) -> DealState:
    return DealState(
        phase="over" if table.finished else "discard" if table.drawn else "draw",
        turn=None if table.finished else table.playing[0].id,
        open_card=table.open_pile[-1] if table.open_pile else None,
        stock_left=table.stock.left,
        players=tuple(
            PlayerState(
                seat.id, tuple(seat.cards), _out(seat, table), seat.turns, seat.missed_in_a_row
            )
            for seat in table.seats.values()
        ),
        allowed=() if table.finished else _allowed(table),
    )


def _out(seat: Seat, table: Table) -> Outcome | None:
    if seat is table.winner or seat.ending is None or seat.ending == "last_standing":
        return None
    return "invalid_declaration" if seat.ending == "declared" else seat.ending


def _allowed(table: Table) -> tuple[AllowedMove, ...]:
    to_draw = table.drawn is None
    moves: dict[tuple[MoveName, Pile | None], bool] = {
        ("draw", "stock"): to_draw and table.stock.size > 0,
        ("draw", "open"): to_draw and table.may_take_open_card,
        ("discard", None): not to_draw,
        ("declare", None): not to_draw,
        ("drop", None): to_draw and table.rules.drops_allowed,
        ("miss", None): to_draw,
        ("timeout", None): True,
        ("leave", None): True,
        ("reshuffle", None): table.stock.may_be_reshuffled,
    }
    return tuple({"move": move, "from": pile} for (move, pile), allowed in moves.items() if allowed)


def view_of(table: Table, player: str) -> View:
    wild_joker = table.wild_joker
    seat, rules = table.seats[player], table.rules.at_table(len(table.seats))
    seen = table.open_pile[:-1] + [
        c for s in table.seats.values() if s is not seat for c in s.taken
    ]
    if len(wild_joker.cut_cards) == 1:
        (cut,) = wild_joker.cut_cards
        # Where the cut card stays in play, every copy of it may be in sight already.
        if [*seat.cards, *seen, *table.open_pile[-1:]].count(cut) < copies_in_pack(cut, rules):
            seen.append(cut)
    return View(
        wild_joker=wild_joker.name,
        cards=tuple(seat.cards),
        seen=in_deck_order(seen),
        open_card=table.open_pile[-1] if table.open_pile else None,
        rules={"preset": rules.preset, **rules.options()},
    )
