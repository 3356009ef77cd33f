"""Requests about a whole game."""

from typing import Any

from marshmallow import ValidationError

from rummy_referee.contract import limits
from rummy_referee.contract.requests.deals import Players
from rummy_referee.contract.requests.fields import (
    Amount,
    Boolean,
    Choice,
    Echoed,
    Integer,
    ListOf,
    MapOf,
    Nested,
    PlayerId,
    Schema,
    field_of,
)
from rummy_referee.contract.requests.rules import RulesField
from rummy_referee.contract.requests.samples import (
    FIRST_DEAL,
    TABLE,
    TRIO,
    Ask,
    Examples,
)
from rummy_referee.deals.scoring import PlayerScore
from rummy_referee.games import results
from rummy_referee.games.money import Stakes
from rummy_referee.games.pool import Split
from rummy_referee.games.pool_table import Start
from rummy_referee.hands.rules import MOST_PLAYERS, RulesUsed

_PLAYERS = "The players' ids. Answers keep this order."
_OF_A_RESULT = ("winner", "points", "left", "rejoin", "rejoin_paid")
_BY_MULTIPLIER = {"players": TRIO, "multiplier": "2.55", "decimals": 2}
_BY_FEE = {"players": TRIO, "fee_percent": "15"}


class DealResult(Schema):
    """Who won a deal, and the losers' points. The whole answer of `score_deal` serves as one."""

    winner = PlayerId("Who won the deal.")
    points = MapOf(
        "Each loser's points, by id. The winner may be left out.",
        "PointsByPlayer",
        PlayerId(),
        Integer("Points."),
        MOST_PLAYERS,
    )
    left = ListOf(
        "Who left the game after it. Not in a points game.", PlayerId(), MOST_PLAYERS, optional=True
    )
    players = Echoed(
        "Part of `score_deal`'s answer. It is read only to warn.", tuple[PlayerScore, ...]
    )
    leavers = ListOf(
        "Part of `score_deal`'s answer. It is read only to warn, of any who are not in `left`.",
        PlayerId(),
        MOST_PLAYERS,
        optional=True,
    )
    wild_rank = Echoed("Part of `score_deal`'s answer, and passed over.", str)
    rules = Echoed("Part of `score_deal`'s answer. It is read only to warn.", RulesUsed)

    def build(self, loaded: dict[str, Any]) -> results.PlayedDeal:
        players = loaded.get("players")
        scored = players[:MOST_PLAYERS] if isinstance(players, list | tuple) else ()
        leavers = loaded.get("leavers", []) + [
            str(field_of(each, "id")) for each in scored if field_of(each, "outcome") == "left"
        ]
        return results.PlayedDeal(
            **{key: loaded[key] for key in _OF_A_RESULT if key in loaded},
            leavers=list(dict.fromkeys(leavers)),
            fingerprint=field_of(loaded.get("rules"), "fingerprint"),
        )


class PoolDealResult(DealResult):
    """A deal's result in a pool, and who left or rejoined after it."""

    rejoin = ListOf(
        "Who paid to come back, one point above the highest total still in. Only "
        "those whom this deal put out on points may, and only if two others are still in with none "
        "above `rejoin_limit`. The answer's `can_rejoin` says who.",
        PlayerId(),
        MOST_PLAYERS,
        optional=True,
    )
    rejoin_paid = MapOf(
        "What each of those paid, by id; by default, the buy-in.",
        "PaidByPlayer",
        PlayerId(),
        Amount(),
        MOST_PLAYERS,
        optional=True,
    )


class PoolStart(Schema):
    """How a player stood before the first deal listed."""

    total = Integer("The player's points so far.")
    entries = Integer("Buy-ins paid so far; by default, 1.", 1, optional=True)

    def build(self, loaded: dict[str, Any]) -> Start:
        return Start(**loaded)


def _deals(schema: Schema) -> ListOf:
    return ListOf("The results so far, in order.", Nested("", schema), limits.DEALS)


class _GameWithStakes(Schema):
    players = Players(_PLAYERS)
    multiplier = Amount(
        "The house's cut, as what is left. In a points game the prize is the losers' payments "
        "times this, so 0.85 keeps 15%. In a pool or deals game it is the buy-in times this, "
        "from 1 to the number of players: six at 10 with 5.1 play for 51. Rejoins raise that in "
        "proportion. Send this or `fee_percent`.",
        optional=True,
    )
    fee_percent = Amount("The house's cut, 0 to 100. Send this or `multiplier`.", optional=True)
    decimals = Integer(
        "Places in the smallest unit; by default, 2.", 0, limits.AMOUNT_PLACES, optional=True
    )

    def build(self, loaded: dict[str, Any]) -> dict[str, Any]:
        cuts = [name for name in ("multiplier", "fee_percent") if name in loaded]
        if len(cuts) > 1 or not (cuts or self._is_free(loaded)):
            raise ValidationError({"multiplier": ["Send one of multiplier and fee_percent."]})
        names = [name for name in ("multiplier", "fee_percent", "decimals") if name in loaded]
        loaded["stakes"] = Stakes(**{name: loaded.pop(name) for name in names})
        return loaded

    def _is_free(self, loaded: dict[str, Any]) -> bool:
        if "point_value" in loaded:
            return not loaded["point_value"]
        if loaded.get("buy_in"):
            return False
        return not any(price for deal in loaded["deals"] for price in deal.rejoin_paid.values())


class SettlePointsRequest(_GameWithStakes):
    """A points game to settle."""

    deal = Nested("The deal's result.", DealResult())
    point_value = Amount("What each point costs a loser. A free game, at 0, needs no cut.")
    rules = RulesField()

    def build(self, loaded: dict[str, Any]) -> dict[str, Any]:
        if loaded["deal"].left:
            raise ValidationError({"deal": {"left": ["A points game has no later deal to leave."]}})
        return super().build(loaded)

    def examples(self, ask: Ask) -> Examples:
        game = {"deal": FIRST_DEAL, "point_value": "0.05", "rules": "points"}
        return {
            "multiplier": {**_BY_MULTIPLIER, **game, "multiplier": "0.85"},
            "from_score_deal": {**_BY_FEE, **game, "deal": ask("score_deal", TABLE)},
        }


class SettlePoolRequest(_GameWithStakes):
    """A pool game, finished or not."""

    deals = _deals(PoolDealResult())
    buy_in = Amount("The price of one entry. A free game needs none, and no cut.", optional=True)
    split = Choice(
        "Ends a pool of two or three players by sharing the prize. `equal`: the same each. "
        "`points`: in proportion to how far each is below `pool_limit`. `drops`: one `drop_value` "
        "for each drop left above the fewest, and the rest equally. `agreed`: as in `shares`. "
        "`points` and `drops` need someone to be out.",
        "Split",
        Split,
        optional=True,
    )
    drop_value = Amount("What a spare drop is worth; by default, the buy-in.", optional=True)
    shares = MapOf(
        "With the split `agreed`: what each player still in takes.",
        "SharesByPlayer",
        PlayerId(),
        Amount(),
        MOST_PLAYERS,
        optional=True,
    )
    start = MapOf(
        "Known totals to go on from, by id. A player left out starts on 0, with one entry.",
        "StartByPlayer",
        PlayerId(),
        Nested("", PoolStart()),
        MOST_PLAYERS,
        optional=True,
    )
    rules = RulesField(default=None)

    def build(self, loaded: dict[str, Any]) -> dict[str, Any]:
        if ("shares" in loaded) != (loaded.get("split") == "agreed"):
            raise ValidationError(
                {"shares": ["Send shares with the split 'agreed', and only then."]}
            )
        return super().build(loaded)

    def examples(self, ask: Ask) -> Examples:
        pool = {"buy_in": "25", "rules": "pool-101"}
        rejoined = {
            "start": {"bala": {"total": 70, "entries": 1}},
            "deals": [{**FIRST_DEAL, "rejoin": ["bala"]}],
        }
        left = {**_BY_FEE, **pool, "deals": [{**ask("score_deal", TABLE), "left": ["chitra"]}]}
        return {
            "rejoin": {**_BY_MULTIPLIER, **pool, **rejoined},
            "dearer_rejoin": {
                **_BY_FEE,
                **pool,
                **rejoined,
                "deals": [{**FIRST_DEAL, "rejoin": ["bala"], "rejoin_paid": {"bala": "50"}}],
            },
            "agreed": {**left, "split": "agreed", "shares": {"asha": "40", "bala": "23.75"}},
            "played_to_its_winner": {
                **_BY_FEE,
                **pool,
                "deals": [FIRST_DEAL, {"winner": "asha", "points": {"bala": 80, "chitra": 80}}],
            },
            "split": {**left, "split": "drops", "drop_value": "10"},
        }


class SettleDealsRequest(_GameWithStakes):
    """A deals game, finished or not."""

    deals = _deals(DealResult())
    deal_count = Integer("The deals to be played, a tie-break aside.", 1, limits.DEALS)
    buy_in = Amount("What each player paid. A free game needs none, and no cut.", optional=True)
    starting_chips = Integer("By default, `max_points` times `deal_count`.", optional=True)
    rules = RulesField(default="deals")

    def examples(self, ask: Ask) -> Examples:
        match = {"deal_count": 1, "buy_in": "5", "rules": "deals"}
        return_deal = {"winner": "bala", "points": {"asha": 40, "chitra": 25}}
        return {
            "won": {**_BY_MULTIPLIER, **match, "deals": [FIRST_DEAL], "starting_chips": 80},
            "tied": {**_BY_FEE, **match, "deal_count": 2, "deals": [FIRST_DEAL, return_deal]},
        }


class SettleClassicRequest(Schema):
    """A classic game, finished or not."""

    players = Players(_PLAYERS)
    deals = _deals(DealResult())
    target = Integer("The total that ends the game.", 1, optional=True)
    deal_count = Integer("The number of deals that ends the game.", 1, limits.DEALS, optional=True)
    time_up = Boolean("Whether the table has called time; by default, false.", optional=True)
    rules = RulesField(default="classic")

    def examples(self, ask: Ask) -> Examples:
        ends = {"target": 500, "deal_count": 10, "time_up": False}
        game = {"players": TRIO, **ends, "rules": "classic"}
        return {
            "under_way": {**game, "deals": [{**FIRST_DEAL, "left": ["bala"]}]},
            "scored_under_other_rules": {**game, "deals": [ask("score_deal", TABLE)]},
        }
