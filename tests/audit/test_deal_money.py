"""The money of one deal: its kind of game, its fee, a void deal, and a show that was rejected."""

from decimal import Decimal

import pytest

from rummy_referee import audit_logs, load_presets
from rummy_referee.contract.requests.rules import rules_of
from rummy_referee.hands.rules import BUILT_IN_PRESETS, Rules
from tests.support import scripting
from tests.support.samples import WINNING
from tests.support.scripting import B_GROUPED, POINTS, a_wins, about, move, seat, turn
from tests.support.storing import lines

MAP = scripting.MAP.replace("[moves]", 'rate = "fee_percent"\nstate = "status"\n[moves]') + (
    '[statuses]\nOFF = "void"\n'
)
HANDS_MAP = """
[columns]
net = "amount"
rate = "fee_percent"
state = "status"
so_far = "total"
"""


@pytest.fixture
def audit(tmp_path):
    def run(rows, toml=MAP, **options):
        log, map = scripting.write(tmp_path, rows, toml)
        return audit_logs(log, map=map, **options)

    return run


def found(result):
    return sorted((f.kind, f.player) for some in result.worst.values() for f in some)


def gaps(result):
    return {gap.what: gap.count for gap in result.not_checked}


def b_drops(prize, **facts):
    """b pays 20 points at 5."""
    deal = {"deal": "1", "point_value": 5, **facts}
    return [
        deal | {"player": "a", "outcome": "last_standing", "points": 0, "net": prize},
        deal | {"player": "b", "outcome": "first_drop", "points": 20, "net": -100},
    ]


@pytest.mark.parametrize(
    ("rules", "game"),
    [
        ("points", "points"),
        ("twenty-one-card", "points"),
        ("pool-61", "pool"),
        ("deals", "deals"),
        ({"preset": "pool-201", "first_drop": 20}, "pool"),
        ({"pool_limit": 101}, "pool"),
        (Rules().options(), "points"),
        (Rules(pool_limit=151).options(), "pool"),
    ],
)
def test_the_rules_say_which_kind_of_game_it_is(rules, game):
    assert rules_of(rules, BUILT_IN_PRESETS).game == game


def test_a_preset_of_ones_own_is_of_the_kind_that_it_starts_from(tmp_path):
    (path := tmp_path / "rules.toml").write_text('[two]\npreset = "deals"\n[three]\npreset = "two"')
    assert load_presets(path)["three"].game == "deals"


@pytest.mark.parametrize(("rules", "totals"), [("pool-101", {"totals": 2}), ("deals", {})])
def test_pool_and_deals_rows_with_no_game_have_only_their_points_checked(audit, rules, totals):
    rows = b_drops(80, rules=rules, point_value=0, so_far=20)
    result = audit(rows, HANDS_MAP, fee_percent=10)
    assert (result.agreed, result.amount_overcharged) == (2, None)
    assert gaps(result) == {"amounts": 2, "moves": 1, **totals}
    assert vars(result.coverage.money) == {"total": 180, "checked": 0}


@pytest.mark.parametrize(
    ("promised", "stated", "prize", "short"),
    [
        (None, 8, 92, 0),
        (None, "8%", 85, 7),
        (10, 8, 92, 0),
        (10, 8, 90, 2),
        (10, 30, 70, 20),
        (10, "", 90, 0),
    ],
)
def test_the_house_is_held_to_the_lower_of_what_it_promised_and_what_it_states(
    audit, promised, stated, prize, short
):
    result = audit(b_drops(prize, rate=stated), HANDS_MAP, fee_percent=promised)
    assert (result.amount_overcharged, result.amount_undercharged) == (short, 0)
    assert "prizes" not in gaps(result)


def test_a_rate_that_is_stored_as_a_fraction_accuses_nobody(audit):
    result = audit(b_drops(85, rate="0.15"), HANDS_MAP)
    assert (found(result), gaps(result)["prizes"]) == ([], 1)


@pytest.mark.parametrize(
    ("op", "game", "owed"),
    [
        ("settle_points", {"point_value": 5, "deal": {"winner": "a", "points": {"b": 20}}}, ["a"]),
        ("settle_pool", {"buy_in": 50, "rules": "pool-101", "deals": []}, []),
        ("settle_pool", {"buy_in": 50, "rules": "pool-101", "deals": [], "split": "equal"}, "ab"),
    ],
)
@pytest.mark.parametrize("promised", [10, 30, None])
def test_a_record_may_take_no_more_than_was_promised(tmp_path, op, game, owed, promised):
    request = {"players": ["a", "b"], "fee_percent": 30, **game}
    (log := tmp_path / "log").write_text(
        lines([{"op": op, "request": request, "claimed": {"prize": "70.00"}}])
    )
    result = audit_logs(log, fee_percent=promised)
    if promised != 10:
        assert result.agreed == 1
        return
    assert result.kinds == {"wrong_amount": 1}
    assert {p.player: p.amount_overcharged for p in result.players} == {
        player: 20 / Decimal(len(owed)) for player in owed
    }


def called_off(*moves, net=0):
    return [about(state="OFF"), seat("a", net=0), seat("b", net=net, points=80), *moves]


@pytest.mark.parametrize("moves", [[], turn("a", "9S"), [move("a", "draw_stock", "9S")]])
def test_a_void_deal_is_no_flaw_and_has_no_score(audit, moves):
    result = audit(called_off(*moves))
    assert (result.agreed, result.complete, result.not_checked) == (1, True, [])


def test_a_void_deals_moves_are_checked_as_far_as_they_go(audit):
    rows = called_off(move("a", "draw_stock", "9S"), move("a", "discard", "AD"))
    assert found(audit(rows)) == [("illegal_move", "a")]


@pytest.mark.parametrize("moves", [[], turn("a", "9S")])
def test_money_that_is_taken_in_a_void_deal_is_a_finding(audit, moves):
    result = audit(called_off(*moves, net="-40"))
    assert (found(result), result.amount_overcharged) == ([("wrong_amount", "b")], 40)


def test_a_void_deal_of_finished_hands_needs_no_outcome(audit):
    rows = [row | {"outcome": ""} for row in b_drops(90, state="void", wild_joker="", cards="")]
    result = audit(rows, HANDS_MAP)
    assert (result.amount_overcharged, result.amount_undercharged) == (100, 90)
    assert result.kinds == {"wrong_amount": 2}


def a_is_robbed():
    """c takes a turn and then drops, after a's valid show is fined. A point is worth 1."""
    draw, show = a_wins()
    return [
        about(point_value=1),
        seat("a", points=80, net=-80),
        seat("b", points=0, net="108.00"),
        seat("c", points=40, net=-40),
        draw,
        show | {"valid": "false"},
        *turn("b", "KH"),
        move("c", "draw_stock", "5H"),
        move("c", "discard", "KD"),
        *turn("b", "KH"),
        move("c", "drop"),
    ]


def test_a_rejected_show_costs_the_fine_and_the_prize_of_that_moment(audit):
    result = audit(a_is_robbed(), fee_percent=10)
    prize = (POINTS["b"] + POINTS["c"]) * Decimal("0.9")
    assert found(result) == [("wrongly_rejected", "a")]
    assert (result.points_overcharged, result.amount_overcharged) == (80, 80 + prize)


def test_the_lost_prize_is_said_not_to_be_counted_where_a_hand_is_not_known(audit):
    rows = [row | {"dealt": ""} if row.get("player") == "c" else row for row in a_is_robbed()]
    result = audit(rows, fee_percent=10)
    assert (result.amount_overcharged, gaps(result)["prizes"]) == (80, 1)


def test_with_no_moves_the_lost_prize_goes_by_the_last_hands(audit):
    deal = {"deal": "1", "point_value": 1, "wild_joker": "QD"}
    rows = [
        {"player": "a", "outcome": "invalid_declaration", "groups": WINNING, "points": 80},
        {"player": "b", "outcome": "last_standing", "groups": B_GROUPED, "points": 0},
        {"player": "c", "outcome": "first_drop", "points": 20},
    ]
    result = audit([deal | row for row in rows], HANDS_MAP, fee_percent=10)
    assert result.amount_overcharged == 80 + (POINTS["b"] + 20) * Decimal("0.9")


def test_one_who_had_dropped_adds_only_their_drop_to_the_lost_prize(audit):
    draw, show = a_wins("stock")
    rows = [about(point_value=1), seat("c", points=20), seat("a", points=80), seat("b", points=0)]
    rows += [move("c", "drop"), draw | {"card": "9C"}, move("a", "discard", "9C"), *turn("b", "KH")]
    result = audit([*rows, draw, show | {"valid": "false"}], fee_percent=10)
    assert result.amount_overcharged == 80 + (POINTS["b"] + 20) * Decimal("0.9")


@pytest.mark.parametrize(
    "other",
    [
        {"outcome": "won", "groups": "AS 2S 3S | 8H 9H JK | 5S 6S 7S | KD KH KC QC"},
        {"outcome": "last_standing"},
    ],
)
def test_with_no_moves_a_later_show_or_no_hand_leaves_the_lost_prize_unknown(audit, other):
    deal = {"deal": "1", "point_value": 1, "wild_joker": "QD"}
    rows = [
        {"player": "a", "outcome": "invalid_declaration", "groups": WINNING, "points": 80},
        {"player": "b", "points": 0, **other},
        {"player": "c", "points": POINTS["b"], "outcome": "lost", "groups": B_GROUPED},
    ]
    result = audit([deal | row for row in rows], HANDS_MAP, fee_percent=10)
    assert result.amount_overcharged == 80
    assert "lost by a rejected show" in " ".join(gap.why for gap in result.not_checked)
