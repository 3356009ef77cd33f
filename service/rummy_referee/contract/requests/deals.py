"""Requests about one deal."""

from functools import cache
from types import MappingProxyType
from typing import Any

from marshmallow import ValidationError

from rummy_referee.contract import limits
from rummy_referee.contract.requests.cards import (
    CardField,
    CardsField,
    GroupsField,
    StockField,
    WildJokerField,
    is_in_a_dialect,
)
from rummy_referee.contract.requests.fields import (
    Boolean,
    Choice,
    Echoed,
    Field,
    ListOf,
    MapOf,
    Nested,
    PlayerId,
    Schema,
    SmallSchema,
    Text,
    Time,
    Variants,
    read_each,
)
from rummy_referee.contract.requests.hands import had_turn_field
from rummy_referee.contract.requests.rules import RulesField
from rummy_referee.contract.requests.samples import (
    DEALT,
    LOSING,
    SEEDED,
    SPECIAL,
    TABLE,
    TUNNELAS,
    WINNING,
    Ask,
    Examples,
)
from rummy_referee.deals.moves import LiveMoveName, Move, MoveName
from rummy_referee.deals.scoring import Ending, Finisher
from rummy_referee.deals.shuffling import DealtHand
from rummy_referee.hands.cards import CARDS, Card
from rummy_referee.hands.choices import Pile
from rummy_referee.hands.rules import FEWEST_PLAYERS, MOST_PLAYERS
from rummy_referee.refusals import quote

_OF_A_PLAIN_MOVE = frozenset({"move", "player", "from", "card", "time"})


class Players(ListOf):
    """The players at a table: their ids, or objects that each have one."""

    def __init__(self, about: str, schema: Schema | None = None) -> None:
        item: Field = PlayerId() if schema is None else Nested("", schema)
        super().__init__(about, item, MOST_PLAYERS, FEWEST_PLAYERS)

    def read(self, value: Any) -> list[Any]:
        players = super().read(value)
        ids = [getattr(player, "id", player) for player in players]
        for seat, name in enumerate(ids):
            if name in ids[:seat]:
                fault = [f"{quote(name)} is listed twice. Give each player their own id."]
                raise ValidationError({seat: fault if name is players[seat] else {"id": fault}})
        return players


_ENDINGS = Variants("outcome", {"declared": "groups", "lost": "groups? cards? had_turn?"})


class DealPlayer(Schema):
    """How one player's deal ended."""

    id = PlayerId()
    outcome = Choice(f"How the deal ended for the player. {_ENDINGS}", "Ending", Ending)
    groups = GroupsField("The hand, to be judged as grouped.", optional=True)
    cards = CardsField("A loser's hand, to be scored on its best arrangement.", optional=True)
    had_turn = had_turn_field()

    def build(self, loaded: dict[str, Any]) -> Finisher:
        _ENDINGS.check(loaded)
        if loaded["outcome"] == "lost" and ("groups" in loaded) == ("cards" in loaded):
            raise ValidationError("Send exactly one of groups and cards with 'lost'.")
        return Finisher(**loaded)


class ScoreDealRequest(Schema):
    """A finished deal to score."""

    wild_joker = WildJokerField()
    players = Players("Everyone who was dealt in.", DealPlayer())
    rules = RulesField()

    def examples(self, ask: Ask) -> Examples:
        players = [
            {"id": 1, "outcome": "declared", "groups": TUNNELAS},
            {"id": 2, "outcome": "first_drop"},
        ]
        return {"three_players": TABLE, "special_win": {**SPECIAL, "players": players}}


class ShuffleRequest(Schema):
    """A deal to make from a seed."""

    players = Players("The players' ids, in seating order.")
    seed = Text("Any text; by default, 64 random hex digits.", limits.SEED, optional=True)
    toss = Boolean("Whether a toss sets the turn order; by default, true.", optional=True)
    rules = RulesField()

    def examples(self, ask: Ask) -> Examples:
        return {"seeded": SEEDED, "house_rules": {**SEEDED, "rules": {"first_drop": 25}}}


class StartingHand(SmallSchema):
    """A player and the cards they were dealt."""

    id = PlayerId()
    cards = CardsField("The cards as dealt.")

    def build(self, loaded: dict[str, Any]) -> DealtHand:
        return DealtHand(**loaded)


_MOVE_FIELDS = {
    "draw": "player from card",
    "discard": "player card",
    "declare": "player card groups",
    "drop": "player",
    "miss": "player",
    "timeout": "player card?",
    "leave": "player",
    "show": "player groups",
}
_MOVES = Variants("move", {**_MOVE_FIELDS, "reshuffle": "stock?"})


class LoggedMove(Schema):
    """One move of a deal."""

    move = Choice(f"What was done. {_MOVES}", "MoveName", MoveName)
    player = PlayerId("Who did it.", optional=True)
    card = CardField("The card drawn or discarded.", optional=True)
    groups = GroupsField("The cards laid down.", optional=True)
    stock = StockField("The new stock, top first.", optional=True)
    time = Time()
    auto = Boolean(
        "Whether the server made it for an absent player. It is no choice.", optional=True
    )
    variants = _MOVES

    class Meta(Schema.Meta):
        include = MappingProxyType(
            {"from": Choice("The pile drawn from.", "Pile", Pile, optional=True)}
        )

    def build(self, loaded: dict[str, Any]) -> Move:
        self.variants.check(loaded)
        if "from" in loaded:
            loaded["pile"] = loaded.pop("from")
        return Move(**loaded)


_LIVE_MOVES = Variants("move", {**_MOVE_FIELDS, "draw": "player from"})


class LiveMove(LoggedMove):
    """One player's move. The referee supplies the card that is drawn, and each reshuffle."""

    move = Choice(f"What was done. {_LIVE_MOVES}", "LiveMoveName", LiveMoveName)
    card = CardField("The card discarded.", optional=True)
    variants = _LIVE_MOVES

    class Meta(LoggedMove.Meta):
        exclude = ("stock",)


class _Move(Nested):
    """Most moves differ only in their player and time, so the rest is read once."""

    def __init__(self, schema: Schema) -> None:
        super().__init__("", schema)
        self._player, self._time = schema.by_key["player"], schema.by_key["time"]
        self._by_anyone = cache(self._read_by_anyone)

    def read(self, value: Any) -> Any:
        is_plain = type(value) is dict and _OF_A_PLAIN_MOVE.issuperset(value)
        if is_plain and not is_in_a_dialect():
            card, time = value.get("card"), value.get("time")
            try:
                card = None if card is None else CARDS[card]
                move = self._by_anyone(value["move"], value.get("from"), card)
                time = None if time is None else self._time.read(time)
                return Move(
                    move.move, self._player.read(value["player"]), move.pile, card, time=time
                )
            except (ValidationError, KeyError, TypeError):
                pass  # The schema says what is wrong, and where.
        return super().read(value)

    def _read_by_anyone(self, move: Any, pile: Any, card: Card | None) -> Any:
        return super().read({"move": move, "player": "anyone", "from": pile, "card": card})


def _moves(schema: Schema, most: int, optional: bool = False) -> ListOf:
    return ListOf("The moves, in order.", _Move(schema), most, optional=optional)


_TOSSED = MapOf("", "Toss", PlayerId(), CardField(), MOST_PLAYERS)


class _Toss(Echoed):
    """With no seed it is a platform's own, in any form, and is passed over."""

    def spell(self, value: Any) -> Any:
        try:
            return _TOSSED.read(value)
        except ValidationError:
            return value


class ReplayRequest(Schema):
    """A deal's log to check."""

    wild_joker = WildJokerField()
    players = Players("The hands as dealt, in turn order.", StartingHand())
    open_card = CardField("The first card of the open pile.")
    stock = StockField("The stock, top first. With it, every draw is checked.", optional=True)
    moves = _moves(LoggedMove(), limits.MOVES)
    view = PlayerId("A player whose request to `advise` is wanted.", optional=True)
    seed = Text("The deal must then be the one that this seed gives.", limits.SEED, optional=True)
    toss = _Toss("With `seed`, it must be that seed's, and give the turn order.", dict[str, Card])
    wild_rank = Echoed("Part of `shuffle`'s answer, and passed over.", str)
    rules = RulesField()

    def build(self, loaded: dict[str, Any]) -> dict[str, Any]:
        loaded.pop("wild_rank", None)
        toss = loaded.pop("toss", None)
        if toss and "seed" in loaded:
            (loaded["toss"],) = read_each([("toss", toss)], _TOSSED.read)
        return loaded

    def examples(self, ask: Ask) -> Examples:
        deal = ask("shuffle", SEEDED)
        dealt = {key: deal[key] for key in ("wild_joker", "players", "open_card", "stock")}
        reshuffle = {"move": "reshuffle", "stock": " ".join(reversed(deal["stock"]))}
        first, second = (player["id"] for player in deal["players"])
        dozed = [{"move": "timeout", "player": first, "time": "2026-03-01T18:30:00Z", "auto": True}]
        declared = [
            {"move": "draw", "player": "asha", "from": "open", "card": "4D"},
            {"move": "declare", "player": "asha", "card": "8S", "groups": WINNING},
            {"move": "show", "player": "bala", "groups": LOSING},
        ]
        house = ask("shuffle", {**SEEDED, "rules": {"first_drop": 25}})
        dropped = [{"move": "drop", "player": "asha"}]
        return {
            "dropped": {**DEALT, "moves": dropped},
            "won": {**DEALT, "moves": declared, "rules": "points"},
            "under_way": {**deal, "moves": dozed, "view": second},
            "under_house_rules": {**house, "moves": []},
            "early_reshuffle": {**dealt, "moves": [reshuffle]},
        }


class ReviewRequest(ReplayRequest):
    """A deal's log to review."""

    def examples(self, ask: Ask) -> Examples:
        moves = [
            {"move": "draw", "player": "asha", "from": "open", "card": "4D"},
            {"move": "discard", "player": "asha", "card": "8S"},
        ]
        too_late = {"move": "drop", "player": "asha"}
        return {
            "missed_win": {**DEALT, "moves": moves},
            "illegal_drop": {**DEALT, "moves": [moves[0], too_late]},
            **super().examples(ask),
        }


class PlayRequest(ShuffleRequest):
    """A deal from a seed, and the players' moves so far."""

    seed = Text("Any text. Keep it secret until the deal is over.", limits.SEED)
    moves = _moves(LiveMove(), limits.LIVE_MOVES, optional=True)
    again = Boolean(
        "Marks a call that is repeated, as for a reconnect. It gives the same answer, "
        "and the service neither counts it as play nor logs it.",
        optional=True,
    )

    def build(self, loaded: dict[str, Any]) -> dict[str, Any]:
        loaded.pop("again", None)
        return loaded

    def examples(self, ask: Ask) -> Examples:
        first = ask("play", SEEDED)["waiting_for"][0]
        drawn = [
            {"move": "draw", "player": first, "from": "stock", "time": "18:30:04", "auto": False}
        ]
        *held, last = ask("play", {**SEEDED, "moves": drawn})["seats"][first]["cards"]
        shown = {"move": "declare", "player": first, "card": last, "groups": [held]}
        taken = [{"move": "draw", "player": first, "from": "open"}]
        return {
            "under_way": {**SEEDED, "moves": drawn},
            "for_a_reconnect": {**SEEDED, "again": True},
            "no_throwing_back": {**SEEDED, "rules": {"throw_back": False}, "moves": taken},
            "wrong_show": {**SEEDED, "moves": [*drawn, shown]},
        }
