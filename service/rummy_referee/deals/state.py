"""Where a deal stands, and what one player can know of it."""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from typing import Annotated, Literal, NamedTuple, NotRequired, TypedDict, cast

from rummy_referee.deals.moves import Move, MoveName
from rummy_referee.deals.scoring import Outcome
from rummy_referee.deals.table import Seat, Table
from rummy_referee.hands.cards import FACE_DOWN, Card, Cards, WildJoker, in_deck_order
from rummy_referee.hands.choices import Pile
from rummy_referee.hands.declarations import judge
from rummy_referee.hands.melding import melding_of
from rummy_referee.hands.pack import copies_in_pack
from rummy_referee.hands.penalties import Forfeit, cost_of
from rummy_referee.hands.prospects import Unseen
from rummy_referee.hands.reasons import Reason
from rummy_referee.hands.rules import FEWEST_PLAYERS, OptionValue, Rules
from rummy_referee.hands.terms import Situation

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
    missed_turns: Annotated[int, "Missed turns that count towards the limit."]
    reasons: Annotated[tuple[Reason, ...], "Why the player's show was wrong, if it was."] = field(
        default=(), kw_only=True
    )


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
    players: NotRequired[Annotated[int, "How many are still in, and at least 2."]]
    turns_played: NotRequired[Annotated[int, "The player's finished turns, missed ones too."]]
    forfeited: NotRequired[Annotated[int, "The points of the players who are out."]]
    taken: NotRequired[
        Annotated[Card, "The card just taken from the open pile, where it may not be thrown back."]
    ]


class Sight(NamedTuple):
    """What everyone has seen. A player's view is made of this and their own seat, and no more."""

    wild_joker: WildJoker
    rules: Rules
    options: dict[str, OptionValue]
    open_pile: Cards
    taken: dict[str, list[Card]]
    """What each player took from the open pile, and has not thrown since."""
    open_draw: Move | None
    """The draw of this turn, if it was from the open pile."""
    seated: int
    forfeits: dict[str, int]
    """The points of each player who is out."""

    def seen_by(self, seat: Seat) -> list[Card]:
        """The cards that the player knows not to be in the stock, besides the open one."""
        others = (cards for player, cards in self.taken.items() if player != seat.id)
        seen = [*self.open_pile[:-1], *chain.from_iterable(others)]
        if len(self.wild_joker.cut_cards) == 1:
            (cut,) = self.wild_joker.cut_cards
            # Where the cut card stays in play, every copy of it may be in sight already.
            in_play = [*seat.cards, *seen, *self.open_pile[-1:]].count(cut)
            if in_play < copies_in_pack(cut, self.rules):
                seen.append(cut)
        return seen

    def players_with(self, seat: Seat) -> int:
        """How many are in, counting the player. The last one's view must still be a request."""
        others_out = self.forfeits.keys() - {seat.id}
        return max(self.seated - len(others_out), FEWEST_PLAYERS)

    def forfeited_to(self, seat: Seat) -> int:
        return sum(self.forfeits.values()) - self.forfeits.get(seat.id, 0)

    def situation_of(self, seat: Seat) -> Situation:
        """The player's hand must be known."""
        known = [*seat.cards, *self.seen_by(seat), *self.open_pile[-1:]]
        unseen = Unseen([card for card in known if card is not FACE_DOWN], self.rules)
        melding = melding_of(self.rules, self.wild_joker)
        return Situation(
            melding, unseen, self.players_with(seat), seat.turns, self.forfeited_to(seat)
        )

    def taken_by(self, seat: Seat) -> Card | None:
        """The card that the player has just taken, if the rules forbid throwing it back."""
        if self.open_draw and self.open_draw.player == seat.id and not self.rules.throw_back:
            return self.open_draw.card
        return None


def in_sight(table: Table) -> Sight:
    rules, options = _at_table(table.rules, len(table.seats))
    return Sight(
        wild_joker=table.wild_joker,
        rules=rules,
        options=options,
        open_pile=tuple(table.open_pile),
        taken={seat.id: seat.taken for seat in table.seats.values()},
        open_draw=table.drawn if table.drawn and table.drawn.pile == "open" else None,
        seated=len(table.seats),
        forfeits=_forfeits(table),
    )


def _forfeits(table: Table) -> dict[str, int]:
    points = {}
    for seat in table.seats.values():
        if forfeit := how_out(seat, table):
            points[seat.id] = cost_of(cast(Forfeit, forfeit), table.rules)
    return points


@lru_cache(maxsize=64)
def _at_table(rules: Rules, players: int) -> tuple[Rules, dict[str, OptionValue]]:
    rules = rules.at_table(players)
    return rules, {"preset": rules.preset, **rules.options()}


def view_of(sight: Sight, seat: Seat) -> View:
    view = View(
        wild_joker=sight.wild_joker.name,
        cards=tuple(seat.cards),
        seen=in_deck_order(sight.seen_by(seat)),
        open_card=sight.open_pile[-1] if sight.open_pile else None,
        rules=sight.options.copy(),
        players=sight.players_with(seat),
        turns_played=seat.turns,
        forfeited=sight.forfeited_to(seat),
    )
    if taken := sight.taken_by(seat):
        view["taken"] = taken
    return view


def state_of(table: Table) -> DealState:
    return DealState(
        phase=phase_of(table),
        turn=None if table.finished else table.playing[0].id,
        open_card=table.open_pile[-1] if table.open_pile else None,
        stock_left=table.stock.left,
        players=tuple(_state_of_a_player(seat, table) for seat in table.seats.values()),
        allowed=() if table.finished else allowed_moves(table),
    )


def _state_of_a_player(seat: Seat, table: Table) -> PlayerState:
    return PlayerState(
        id=seat.id,
        cards=tuple(seat.cards),
        out=how_out(seat, table),
        turns_played=seat.turns,
        missed_turns=seat.misses,
        reasons=reasons_of(seat, table),
    )


def phase_of(table: Table) -> Phase:
    if table.finished:
        return "over"
    return "discard" if table.drawn else "draw"


def how_out(seat: Seat, table: Table) -> Outcome | None:
    if seat is table.winner or seat.ending is None or seat.ending == "last_standing":
        return None
    return "invalid_declaration" if seat.ending == "declared" else seat.ending


def reasons_of(seat: Seat, table: Table) -> tuple[Reason, ...]:
    """Why the player's own declaration was wrong, if it was."""
    return judge(seat.groups, table.melding).reasons if seat.ending and seat.groups else ()


def allowed_moves(table: Table) -> tuple[AllowedMove, ...]:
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
