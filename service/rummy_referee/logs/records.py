"""Records in a log: requests to the referee, some of which hold a whole deal."""

from contextlib import suppress
from decimal import Decimal
from typing import Any, NamedTuple

from rummy_referee.contract import OPERATIONS, limits, run
from rummy_referee.contract.claims import number_in
from rummy_referee.contract.problems import in_words
from rummy_referee.contract.records import RECORD, with_rules
from rummy_referee.contract.requests.deals import LoggedMove
from rummy_referee.contract.requests.fields import PlayerId
from rummy_referee.deals.moves import Move
from rummy_referee.deals.replaying import require_movers_seated
from rummy_referee.deals.shuffling import stock_of_seed
from rummy_referee.hands.cards import Cards
from rummy_referee.logs.deal import Form, LoggedDeal
from rummy_referee.logs.rows import BadRow, DealRow, Origin, SeatRow
from rummy_referee.logs.settings import LogSettings
from rummy_referee.refusals import RefereeError

_MOVE_KEYS = frozenset(LoggedMove().by_key) - {"time"}


class LoggedRecord(NamedTuple):
    """A request to an operation, with what was claimed of its answer."""

    origin: Origin
    player: str
    document: dict[str, Any]
    size: int

    @property
    def op(self) -> Any:
        return self.document["op"]

    @property
    def holds_a_deal(self) -> bool:
        return self.op in ("replay", "play", "review")

    def read(self, *keys: str) -> dict[str, Any]:
        """Those of its fields, as a batch would read them. A platform's own fields are let be."""
        fields: dict[str, Any] = RECORD.read_request({key: self.document.get(key) for key in keys})
        return fields

    def request(self, settings: LogSettings) -> Any:
        """A platform's own fields in a move are taken out, as extra columns are passed over."""
        request = with_rules(self.document.get("request"), settings.rules)
        if isinstance(request, dict) and isinstance(request.get("moves"), list):
            return request | {"moves": list(map(_only_our_fields, request["moves"]))}
        return request


def _only_our_fields(move: Any) -> Any:
    if not isinstance(move, dict) or _MOVE_KEYS.issuperset(move):
        return move
    return {key: value for key, value in move.items() if key in _MOVE_KEYS}


class PlayerClaim(NamedTuple):
    player: str
    fields: dict[str, Any]


def claims_by_player(claimed: Any, players: list[str]) -> list[PlayerClaim]:
    """What a claim says of each player. A deal may state their points twice: by id, and listed."""
    if not isinstance(claimed, dict):
        return []
    by_id, listed, claims = claimed.get("points"), claimed.get("players"), []
    if isinstance(by_id, dict):
        claims += [PlayerClaim(player, {"points": points}) for player, points in by_id.items()]
    if isinstance(listed, list):
        for player, entry in zip(players, listed, strict=False):
            if isinstance(entry, dict):
                claims.append(PlayerClaim(str(PlayerId.as_text(entry.get("id", player))), entry))
    return [claim for claim in claims if claim.player in players]


def can_be_points(value: Decimal) -> bool:
    return abs(value) <= limits.COUNT and value == int(value)


def deal_of_record(record: LoggedRecord, settings: LogSettings) -> LoggedDeal:
    """The record must hold a deal. If its request cannot be read, the deal is unreadable."""
    table = record.origin.table._replace(is_whole_record=False)  # Its moves say the rest.
    origin = record.origin._replace(table=table, deal=record.origin.id)
    try:
        return _deal_of(record, origin, settings)
    except RefereeError as error:
        bad = BadRow(origin, in_words(error), record.player)
        return LoggedDeal(Form.REPLAY, DealRow(origin), unreadable=[bad])


def refused_move_of(record: LoggedRecord, deal: LoggedDeal, settings: LogSettings) -> Move | None:
    """The deal of a `play` has only its legal moves, so this gives the one that was not."""
    if record.op != "play" or deal.unreadable:
        return None
    sent = OPERATIONS["play"].read(record.request(settings), settings.presets).get("moves", [])
    legal = [move for move in deal.moves if move.move != "reshuffle"]
    return sent[len(legal)] if len(sent) > len(legal) else None


def _deal_of(record: LoggedRecord, origin: Origin, settings: LogSettings) -> LoggedDeal:
    record.read("op", "request")
    request = record.request(settings)
    if record.op == "play":
        request = run("play", request, settings.presets).replay
    with_moves = request | {"moves": request.get("moves") or []}
    asked = OPERATIONS["replay"].read(with_moves, settings.presets)
    players, moves = [hand.id for hand in asked["players"]], asked["moves"]
    require_movers_seated(moves, players)
    facts = DealRow(
        origin,
        wild_joker=asked["wild_joker"],
        rules=None if request.get("rules") is None else asked["rules"],
        open_card=asked["open_card"],
        stock=_stock_of(asked),
    )
    charged = _points_charged(record.document.get("claimed"), players)
    seats = [
        SeatRow(
            origin, hand.id, facts, seat=seat, points=charged.get(hand.id), dealt=tuple(hand.cards)
        )
        for seat, hand in enumerate(asked["players"], start=1)
    ]
    return LoggedDeal(Form.REPLAY, facts, seats, moves)


def _stock_of(asked: dict[str, Any]) -> Cards | None:
    """The stock as it is listed, or else as the seed gives it."""
    if "seed" in asked and "stock" not in asked:
        with suppress(RefereeError):
            return stock_of_seed(
                seed=asked["seed"],
                players=asked["players"],
                wild_joker=asked["wild_joker"],
                open_card=asked["open_card"],
                stock=None,
                rules=asked["rules"],
            )
    return asked.get("stock")


def _points_charged(claimed: Any, players: list[str]) -> dict[str, int | None]:
    """Where a claim speaks of a player twice, the first stands."""
    result = claimed.get("result") if isinstance(claimed, dict) else None
    charged: dict[str, int | None] = {}
    for claim in claims_by_player(result, players):
        points = number_in(claim.fields.get("points"))
        is_usable = points is not None and can_be_points(points)
        charged.setdefault(claim.player, int(points or 0) if is_usable else None)
    return charged
