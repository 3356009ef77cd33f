"""Whole games from rows: who goes out of a pool, who wins, the prize and the wallet."""

import csv
import re
from decimal import Decimal

import pytest

from rummy_referee import audit_logs
from tests.support import game_logs, hosting, storing
from tests.support.calls import cli, cli_json
from tests.support.game_logs import (
    deals_game,
    entrant,
    game,
    not_checked,
    points_game,
    pool,
    together,
)
from tests.support.hosting import map_without
from tests.support.samples import ROOT

SHARED = ROOT.parent / "shared/inputs/games"


@pytest.fixture
def audit(tmp_path):
    """It gives the deal, the kind, the player and the amount lost of each finding."""

    def run(tables, toml=hosting.MAP, **options):
        log, map = game_logs.write(tmp_path, tables, toml)
        run.result, run.findings = game_logs.audit_of(tmp_path, log, map, **options)
        return [
            (f["id"], f["kind"], f["player"], Decimal(f["amount_overcharged"] or 0))
            for f in run.findings
        ]

    return run


def is_clean(audit, tables, *toml, **options):
    found = audit(tables, *toml, **options)
    gaps = {entry.what for entry in audit.result.not_checked}
    return found == [] and gaps.isdisjoint({"games", "prizes", "fees"})


# Pools

B_GOES_OUT = ({"a": 0, "b": 80}, {"a": 0, "b": 21})
A_WINS = {"a": entrant(180), "b": entrant()}
B_COMES_BACK = (
    {"a": 0, "b": 80, "c": 30},
    {"a": 0, "b": 40, "c": 30},  # b is out on 120, and comes back on 61.
    {"a": 0, "b": 40, "c": 41},
)


def test_a_pool_is_won_by_the_last_one_in(audit):
    tables = pool(*B_GOES_OUT, entrants={"a": entrant(180), "b": entrant(out=2)}, rake=20)
    assert is_clean(audit, tables)
    assert (audit.result.games, audit.result.deals) == (1, 2)


@pytest.mark.parametrize(
    ("prizes", "facts", "due"),
    [
        ((179, 0), {}, [("g2", "wrong_amount", "a", 1)]),
        ((0, 180), {}, [("g2", "wrong_amount", "a", 180)]),
        ((0, 0), {}, [("g2", "wrong_amount", "a", 180)]),
        ((180, 0), {"rake": 30}, [("g2", "wrong_amount", "", 0)]),
        ((170, 0), {"rate": "", "rake": 20}, [("g2", "wrong_amount", "a", 10)]),
        ((201, 0), {"rate": ""}, [("g2", "wrong_amount", "a", 0)]),
        ((180, 0), {"winner": "b"}, [("g2", "other", "a", 0)]),
    ],
)
def test_a_wrong_prize_fee_or_winner_is_one_finding(audit, prizes, facts, due):
    entrants = {"a": entrant(prizes[0]), "b": entrant(prizes[1], out=2)}
    assert audit(pool(*B_GOES_OUT, entrants=entrants, **facts)) == due
    assert audit.result.disagreed == 1


def test_a_pool_is_held_to_the_fee_that_was_promised(audit):
    tables = pool(*B_GOES_OUT, entrants={"a": entrant(140), "b": entrant(out=2)}, rate=30)
    assert audit(tables) == []
    assert audit(tables, fee_percent=10) == [("g2", "wrong_amount", "a", 40)]


@pytest.mark.parametrize(
    ("facts", "what"),
    [({"rate": ""}, "prizes"), ({"entry": ""}, "prizes"), ({"rate": "", "rake": 30}, "fees")],
)
def test_a_prize_whose_size_cannot_be_known_is_listed(audit, facts, what):
    assert (
        audit(pool(*B_GOES_OUT, entrants={"a": entrant(170), "b": entrant(out=2)}, **facts)) == []
    )
    assert not_checked(audit.result, what).ids == ["g"]


def test_a_rejoin_costs_the_buy_in_and_raises_the_prize(audit):
    entrants = {"a": entrant(360), "b": entrant(entries=2, out=3), "c": entrant(out=3)}
    wallet = {"a": [-100, 360], "b": [-100, -100], "c": [-100]}
    assert is_clean(audit, pool(*B_COMES_BACK, entrants=entrants, wallet=wallet))
    assert is_clean(audit, pool(*B_COMES_BACK, wallet=wallet))


def test_one_who_is_put_out_early_is_named_and_nobody_else(audit):
    """c's rejoin would be refused if b were still in on 100."""
    deals = (
        {"a": 0, "b": 80, "c": 80, "d": 10},
        {"a": 0, "b": 20, "c": 30, "d": 10},
        {"a": 0, "c": 80, "d": 80},
        {"a": 0, "d": 10},
    )
    entrants = {"a": entrant(450), "b": entrant(out=2), "c": entrant(0, 2, 3), "d": entrant(out=4)}
    assert audit(pool(*deals, entrants=entrants)) == [("g2", "not_allowed", "b", 0)]
    assert "was put out on 100 after deal 'g2'" in audit.findings[0]["detail"]


def test_an_early_exit_that_was_paid_for_with_a_rejoin_shows_in_the_totals(audit):
    deals = (
        {"a": 0, "b": 80, "c": 10},
        {"a": 0, "b": {"score": 20, "so_far": 100}, "c": 10},
        {"a": 0, "b": {"score": 80, "so_far": 101}, "c": 80},
        {"a": 0, "c": 10},
    )
    entrants = {"a": entrant(360), "b": entrant(0, 2, 3), "c": entrant(out=4)}
    assert audit(pool(*deals, entrants=entrants)) == [("g2", "not_allowed", "b", 0)]


def test_one_who_plays_on_at_the_limit_is_named_once(audit):
    deals = (*B_GOES_OUT, {"a": 50, "b": 0}, {"a": 60, "b": 0})
    entrants = {"a": entrant(out=4), "b": entrant(180)}
    assert audit(pool(*deals, entrants=entrants)) == [("g2", "not_allowed", "b", 0)]


@pytest.mark.parametrize(("highest", "due"), [(79, []), (80, [("g2", "not_allowed", "b", 0)])])
def test_a_rejoin_must_be_allowed(audit, highest, due):
    deals = {"a": 0, "b": 80, "c": 70}, {"a": 0, "b": 40, "c": highest - 70}, B_COMES_BACK[2]
    entrants = {"a": entrant(360), "b": entrant(entries=2, out=3), "c": entrant(out=3)}
    assert audit(pool(*deals, entrants=entrants)) == due


@pytest.mark.parametrize("comes_back_on", [11, 61])
def test_a_leaver_may_go_before_or_after_a_rejoin(audit, comes_back_on):
    deals = (
        {"a": 0, "b": 80, "c": 30, "d": 5},
        {"a": 0, "b": 40, "c": 30, "d": 5},
        {"a": 0, "b": {"score": 30, "so_far": comes_back_on + 30}, "d": 80},
        {"a": 0, "b": 80, "d": 80},
    )
    entrants = {"a": entrant(450), "b": entrant(0, 2, 4), "c": entrant(), "d": entrant(out=4)}
    assert is_clean(audit, pool(*deals, entrants=entrants))


def test_an_entry_that_no_exit_explains_is_a_finding(audit):
    entrants = {"a": entrant(270, entries=2), "b": entrant(out=2)}
    assert audit(pool(*B_GOES_OUT, entrants=entrants)) == [("g2", "not_allowed", "a", 0)]


@pytest.mark.parametrize(
    ("last", "loser"), [(30, entrant()), ({"score": 80, "outcome": "left"}, entrant(out=1))]
)
def test_one_who_leaves_a_pool_was_not_put_out(audit, last, loser):
    assert is_clean(audit, pool({"a": 0, "b": last}, entrants={"a": entrant(180), "b": loser}))


@pytest.mark.parametrize(
    ("prizes", "rules", "due"),
    [
        ((130, 50), "pool-101", []),
        ((120, 40), "pool-101", [("g1", "wrong_amount", "a", 20)]),
        ((130, 50), '{"pool_limit": 101, "split_min_players": 3}', [("g1", "not_allowed", "a", 0)]),
    ],
)
def test_a_pool_that_ends_with_prizes_for_those_still_in_was_split(audit, prizes, rules, due):
    entrants = {"a": entrant(prizes[0], out=1), "b": entrant(prizes[1], out=1)}
    assert audit(pool({"a": 0, "b": 30}, entrants=entrants, variant=rules)) == due


@pytest.mark.parametrize("totals", [(47, 67, 147), (47, 60, 140)], ids=["kept", "put right"])
def test_a_wrong_total_is_one_finding(audit, totals):
    deals = [
        {"a": 0, "b": {"score": points, "so_far": total}}
        for points, total in zip((40, 20, 80), totals, strict=True)
    ]
    tables = pool(*deals, entrants={"a": entrant(180), "b": entrant(out=3)})
    assert audit(tables) == [("g1", "overcharged", "b", 0)]
    assert audit.result.points_overcharged == 7


def test_a_game_is_settled_on_the_points_as_charged(audit):
    """By the rules b would be on 100, and still in."""
    deals = {"a": 0, "b": 80}, {"a": 0, "b": {"score": 90, "outcome": "first_drop"}}
    tables = pool(*deals, entrants={"a": entrant(180), "b": entrant(out=2)})
    assert audit(tables) == [("g2", "overcharged", "b", 0)]


def test_a_void_deal_has_a_number_and_no_score(audit):
    deals = B_GOES_OUT[0], {"a": 80, "b": 80}, B_GOES_OUT[1]
    assert is_clean(audit, pool(*deals, entrants={"a": entrant(180), "b": entrant(out=3)}))


def test_with_no_number_deals_go_by_time_and_then_by_row(audit):
    tables = pool(
        {"a": 0, "b": 21},
        {"a": 0, "b": 10},
        {"a": 0, "b": 80},
        entrants={"a": entrant(180), "b": entrant()},
    )
    toml = map_without(hosting.MAP, "number")
    assert audit(tables, toml) == []
    for row, minute in zip(tables["rounds"], (1, 3, 2), strict=True):
        row["time"] = f"2026-05-01 10:0{minute}"
    assert audit(tables, toml) == [("g3", "not_allowed", "b", 0)]


def test_one_who_plays_on_and_rejoins_later_is_named_for_the_first_only(audit):
    totals = (80, 110, 120, 11 + 80, 171)
    of_b = [{"score": n, "so_far": t} for n, t in zip((80, 30, 10, 80, 80), totals, strict=True)]
    deals = [{"a": 0, "b": b, "c": c} for b, c in zip(of_b, (2, 3, 5, 80, 80), strict=True)]
    entrants = {"a": entrant(360), "b": entrant(0, 2, 5), "c": entrant(out=5)}
    assert audit(pool(*deals, entrants=entrants)) == [("g2", "not_allowed", "b", 0)]
    assert "played on" in audit.findings[0]["detail"]


def test_a_total_that_falls_with_no_rejoin_is_an_undercharge(audit):
    deals = [{"a": 0, "b": {"score": n, "so_far": t}} for n, t in ((80, 80), (20, 90), (20, 110))]
    tables = pool(*deals, entrants={"a": entrant(180), "b": entrant(out=3)})
    assert audit(tables) == [("g2", "undercharged", "b", 0)]


def test_with_no_number_one_total_that_jumps_is_still_a_finding(audit):
    deals = {"a": 0, "b": {"score": 80, "so_far": 80}}, {"a": 0, "b": {"score": 20, "so_far": 101}}
    tables = pool(*deals, entrants={"a": entrant(180), "b": entrant()})
    assert audit(tables, map_without(hosting.MAP, "number")) == [("g2", "overcharged", "b", 0)]


def test_the_last_one_in_was_not_put_out_whatever_their_row_says(audit):
    entrants = {"a": entrant("", out=2), "b": entrant("", out=2)}
    assert audit(pool(*B_GOES_OUT, entrants=entrants)) == []
    assert "no prize and no wallet" in not_checked(audit.result, "prizes").why


def test_deals_go_by_their_number_whatever_the_order_of_their_rows(audit):
    tables = pool({"a": 0, "b": 21}, {"a": 0, "b": 10}, {"a": 0, "b": 80}, entrants=A_WINS)
    assert is_clean(audit, {name: rows[::-1] for name, rows in tables.items()})


def test_a_deal_that_is_dealt_again_may_keep_its_number(audit):
    tables = pool(B_GOES_OUT[0], B_GOES_OUT[1], {"a": "", "b": ""}, entrants=A_WINS)
    tables["rounds"][2]["no"] = 2
    assert is_clean(audit, tables)


@pytest.mark.parametrize(("named", "prize", "kinds"), [("a", 180, []), ("b", 0, ["wrong_amount"])])
def test_the_named_winner_is_no_second_finding(audit, named, prize, kinds):
    entrants = {"a": entrant(prize), "b": entrant(180 - prize)}
    assert [f[1] for f in audit(pool(*B_GOES_OUT, entrants=entrants, winner=named))] == kinds


@pytest.mark.parametrize(
    ("facts", "kind"),
    [
        ({"variant": "pool-101", "entry": 100, "length": 2}, "pool"),
        ({"stake": 1, "length": 2}, "points"),
        ({"stake": 1, "entry": 100, "length": 2}, "deals"),
        ({"length": 2}, "deals"),
    ],
)
def test_a_count_of_deals_makes_a_deals_game_only_of_what_is_nothing_else(audit, facts, kind):
    audit(game(*B_GOES_OUT, wallet={"a": [5]}, **facts))
    assert list(audit.result.money_by_game) == [kind]


# Deals games

A_LEADS = ({"a": 0, "b": 30}, {"a": 20, "b": 0})
TIED = ({"a": 0, "b": 20}, {"a": 20, "b": 0})
SHARED_TIES = '{"preset": "deals", "share_ties": true}'


@pytest.mark.parametrize("facts", [{}, {"length": 2}, {"length": 2, "variant": "points"}])
def test_the_most_chips_take_the_prize(audit, facts):
    assert is_clean(audit, deals_game(*A_LEADS, entrants={"a": entrant(180)}, **facts))
    found = audit(deals_game(*A_LEADS, entrants={"b": entrant(180)}, **facts))
    assert found == [("g2", "wrong_amount", "a", 180)]
    assert audit.result.amount_undercharged == 180


@pytest.mark.parametrize("facts", [{}, {"length": 2}])
def test_a_tie_is_broken_by_one_more_deal(audit, facts):
    tables = deals_game(*TIED, {"a": 5, "b": 0}, entrants={"b": entrant(180)}, **facts)
    assert is_clean(audit, tables)


def test_either_player_may_get_the_odd_paisa_of_a_shared_tie(audit):
    entrants = {"a": entrant("0.09"), "b": entrant("0.10")}
    tables = deals_game(*TIED, entrants=entrants, variant=SHARED_TIES, entry="0.10", rate=5)
    assert is_clean(audit, tables)


def test_a_deal_after_the_end_wrongs_the_one_who_had_won(audit):
    tables = deals_game(*A_LEADS, {"a": 5, "b": 0}, entrants={"a": entrant(180)}, length=2)
    assert audit(tables) == [("g3", "not_allowed", "a", 0)]


def test_a_leader_who_leaves_a_deals_game_loses_it(audit):
    deals = {"a": 0, "b": 80}, {"a": {"score": 40, "outcome": "left"}, "b": 0}
    rules = '{"preset": "deals", "leave_costs": "drop"}'
    tables = deals_game(*deals, entrants={"b": entrant(180)}, length=3, variant=rules)
    tables["players"][2]["turns_played"] = 2
    assert is_clean(audit, tables)


def test_a_tie_break_is_for_those_who_are_tied(audit):
    deals = {"a": 0, "b": 10, "c": 10}, {"a": 10, "b": 0, "c": 10}, {"a": 0, "b": 5, "c": 5}
    assert audit(deals_game(*deals, entrants={"a": entrant(270)}, length=2)) == []
    assert not_checked(audit.result, "games").ids == ["g"]


# The wallet


@pytest.mark.parametrize(
    ("of_a", "of_b", "due"),
    [
        ([36], [-40], []),
        ([-80, 116], [-80, 40], []),
        ([-80, 80, 36], [-80, 80, -40], []),
        ([36], [-40, -40], [("g1", "wrong_amount", "b", 40)]),
        ([-80, 80], [-80, 40], [("g1", "wrong_amount", "a", 36)]),
        ([], [-40], [("g1", "wrong_amount", "a", 36)]),
    ],
)
@pytest.mark.parametrize("left_out", ["", 'net = "amount"'])
def test_wallet_rows_must_add_up_to_the_result(audit, of_a, of_b, due, left_out):
    tables = points_game(wallet={"a": of_a, "b": of_b})
    assert audit(tables, hosting.MAP.replace(left_out, "")) == due
    assert not_checked(audit.result, "amounts") is None
    assert audit.result.coverage.money.checked == audit.result.coverage.money.total


def test_a_wallet_that_follows_a_wrong_prize_is_no_second_finding(audit):
    entrants, wallet = {"a": entrant(170), "b": entrant(out=2)}, {"a": [-100, 170], "b": [-100]}
    found = audit(pool(*B_GOES_OUT, entrants=entrants, wallet=wallet))
    assert found == [("g2", "wrong_amount", "a", 10)]


def test_with_no_prize_column_the_wallet_is_held_to_the_rules(audit):
    found = audit(pool(*B_GOES_OUT, wallet={"a": [-100, 170], "b": [-100]}))
    assert found == [("g2", "wrong_amount", "a", 10)]


def test_one_id_counts_once_and_a_deposit_is_set_aside(audit):
    tables = points_game(wallet={"a": [36], "b": [-40]})
    tables["wallet"] += [tables["wallet"][1], {"txn": 9, "user": "a", "match": "NULL", "sum": 500}]
    assert audit(tables) == []
    assert audit.result.coverage.rows.set_aside == 2


def test_one_id_may_cover_each_side_of_a_settlement(audit):
    tables = points_game(wallet={"a": [36], "b": [-40], "house": [4]})
    for row in tables["wallet"]:
        row["txn"] = 1
    assert audit(tables) == []
    assert not_checked(audit.result, "wallets") is None


def test_a_gain_of_one_who_did_not_play_is_listed(audit):
    assert audit(points_game(wallet={"a": [36], "b": [-40], "agent": [1]})) == []
    assert not_checked(audit.result, "wallets").count == 1


@pytest.mark.parametrize("deals", [[], [{"a": "", "b": ""}], [{"a": 0, "b": 30}]])
def test_in_a_void_game_each_players_money_must_come_to_nothing(audit, deals):
    assert audit(pool(*deals, state="OFF", wallet={"a": [-100, 100], "b": [-100, 100]})) == []
    found = audit(pool(*deals, state="OFF", wallet={"a": [-100, 100], "b": [-100]}))
    assert found == [("g1" if deals else "", "wrong_amount", "b", 100)]
    assert audit.result.disagreed == 1


def test_money_in_a_void_deal_is_judged_by_the_wallet_if_there_is_one(audit):
    deal = {"a": {"net": 0}, "b": {"net": -40}}
    assert audit(game(deal, wallet={"b": [-40, 40]})) == []
    assert audit(game(deal, wallet={"b": [-40]})) == [("g1", "wrong_amount", "b", 40)]
    assert audit(game(deal) | {"wallet": [{"txn": 1, "match": "", "sum": 5}]}) == [
        ("g1", "wrong_amount", "b", 40)
    ]


@pytest.mark.parametrize("has_games", [True, False])
def test_a_wallet_row_may_name_only_its_deal(audit, has_games):
    tables = points_game(wallet={"a": [36], "b": [-40, -40]})
    for row in tables["wallet"]:
        row["game_id"] = row.pop("match") + "1"
    if not has_games:
        del tables["matches"]
    found = audit(tables, hosting.MAP if has_games else map_without(hosting.MAP, "game"))
    assert found == [("g1", "wrong_amount", "b", 40)]
    assert audit.result.games == has_games


def test_a_players_amount_in_the_whole_game_serves_as_their_wallet(audit):
    tables = pool(*B_GOES_OUT, entrants={"a": {"gain": 75}, "b": {"gain": -100}})
    toml = hosting.MAP.replace('prize = "prize"', 'gain = "amount"')
    assert audit(tables, toml) == [("g2", "wrong_amount", "a", 5)]


@pytest.mark.parametrize(("fee", "due"), [(8, []), (7, [("g2", "wrong_amount", "", 0)])])
def test_a_points_game_may_have_several_deals(audit, fee, due):
    deals = [{w: {"score": 0, "net": 36}, x: {"score": 40, "net": -40}} for w, x in ("ab", "ba")]
    tables = game(*deals, stake=1, rate=10, rake=fee, wallet={"a": [-80, 76], "b": [-4]})
    assert audit(tables) == due


def test_a_points_games_winner_is_that_of_its_one_deal(audit):
    assert audit(points_game(winner="a")) == []
    assert audit(points_game(winner="b")) == [("g1", "other", "a", 0)]


def test_a_points_games_fee_serves_where_no_rate_is_known(audit):
    assert audit(points_game(rate="", rake=3)) == [("g1", "wrong_amount", "a", 1)]
    tables = points_game(rate="", rake=4, wallet={"a": [35], "b": [-40]})
    assert audit(tables, hosting.MAP.replace('net = "amount"', "")) == [
        ("g1", "wrong_amount", "a", 1)
    ]
    assert not_checked(audit.result, "fees").ids == ["g"]


@pytest.mark.parametrize(("prize", "is_listed"), [(36, False), (0, False), (116, True)])
def test_a_prize_in_a_points_game_is_never_a_finding(audit, prize, is_listed):
    assert audit(points_game(entrants={"a": entrant(prize)})) == []
    assert bool(not_checked(audit.result, "prizes")) == is_listed


def test_a_total_that_is_no_count_of_points_is_passed_over_with_a_note(audit):
    tables = points_game()
    tables["players"][0]["so_far"] = "36.50"
    assert is_clean(audit, tables)
    assert "a column headed total was passed over" in " ".join(audit.result.notes)


def test_a_free_game_needs_no_wallet_row(audit):
    free = pool(*B_GOES_OUT, entry=0, id="f", entrants={"a": entrant()})
    assert is_clean(audit, together(free, points_game(wallet={"a": [36], "b": [-40]})))
    assert not_checked(audit.result, "wallets") is None


def test_a_void_games_deal_with_no_status_has_no_score(audit):
    tables = pool({"a": 0, "b": {"score": 99, "outcome": "first_drop"}}, state="OFF")
    assert audit(tables) == [("g1", "overcharged", "b", 0)]
    tables["rounds"][0]["state"] = ""
    assert audit(tables) == []
    assert "no wallet to show it" in not_checked(audit.result, "wallets").why


@pytest.mark.parametrize(("net", "found"), [("", 0), (-40, 2)])
def test_a_void_deal_that_was_settled_is_told_from_a_lost_one(audit, net, found):
    tables = game({"a": {}, "b": {"net": net}}, wallet={"a": [36], "b": [-40]})
    assert len(audit(tables)) == found
    assert bool(not_checked(audit.result, "games")) == (not found)


def test_the_finding_of_a_game_is_of_its_players_own_row(audit):
    tables = points_game(wallet={"a": [36], "b": [-40] * 8})
    tables["players"][0] |= {"net": 35}
    tables["wallet"][0]["sum"] = 35
    assert len(audit(tables)) == audit.result.disagreed == 2
    assert "-40.00; 2 more)" in audit.findings[1]["detail"]


# Other shapes


def test_the_rows_of_deals_may_carry_their_transactions(audit):
    tables = points_game()
    for number, row in enumerate(tables["players"]):
        row["txn"] = number
    tables["wallet"] = [{"txn": 9, "game_id": "g1", "user": "b", "sum": -40}]
    toml = hosting.MAP.replace('net = "amount"', 'net = "amount"\ntxn = "transaction"')
    assert audit(tables, toml) == [("g1", "wrong_amount", "b", 40)]
    assert audit.result.coverage.rows.unchecked == 0


def test_one_table_of_events_may_hold_every_level(audit):
    tables = pool(*B_GOES_OUT, entrants=A_WINS, wallet={"a": [-100, 175], "b": [-100]})
    events = [{"game_id": "NULL"} | row for rows in tables.values() for row in rows]
    toml = re.sub(r"\[tables.*|state = .*", "", hosting.MAP)
    assert audit({"events": events}, toml) == [("g2", "wrong_amount", "a", 5)]
    assert not_checked(audit.result, "games") is None


def test_one_wide_table_will_do(audit):
    about = {"match": "g", "rules": "pool-101", "entry": 100, "rate": 10}
    rows = [
        about | {"game_id": n, "user": player, "points": points, "winner": "a"} | own
        for n, deal in enumerate(B_GOES_OUT)
        for (player, points), own in zip(deal.items(), ({"won": 175}, {"won": 0}), strict=True)
    ]
    of_points = {"match": "p", "game_id": "p", "winner": "a"}
    rows += [of_points | {"user": "a", "points": 0}, of_points | {"user": "b", "points": 9}]
    toml = hosting.MAP.partition("[tables")[0] + 'entry="buy_in"\nrate="fee_percent"\nwon="prize"'
    assert audit({"all": rows}, toml) == [("1", "wrong_amount", "a", 5)]
    rows = audit.result.coverage.rows
    assert rows.total == rows.checked + rows.unchecked == 6
    assert not_checked(audit.result, "games") is None


def test_a_game_may_be_one_document(tmp_path):
    document = {"id": "g", "rules": "pool-101", "entry": 100, "rate": 10}
    document["seats"] = [{"player": "a", "won": 175}, {"player": "b", "won": 0}]
    document["scores"] = [
        {"deal": n, "player": player, "points": points, "winner": "a"}
        for n, deal in enumerate(B_GOES_OUT)
        for player, points in deal.items()
    ]
    (tmp_path / "log.jsonl").write_text(storing.lines([document]))
    (tmp_path / "map.toml").write_text(
        '[rows]\neach = ["seats", "scores"]\n'
        '[columns]\nid = "game"\nentry = "buy_in"\nrate = "fee_percent"\nwon = "prize"'
    )
    result = audit_logs(tmp_path / "log.jsonl", map=tmp_path / "map.toml")
    assert (result.kinds, result.amount_overcharged) == ({"wrong_amount": 1}, 5)


def test_a_deal_takes_its_rules_from_its_game_unless_it_states_its_own(audit):
    drop = {"a": 0, "b": {"score": 25, "outcome": "first_drop"}}
    tables = together(pool(drop, variant="pool-201"), pool(drop, id="h"))
    assert audit(tables) == [("h1", "overcharged", "b", 0)]
    tables["rounds"][1]["rules"] = "pool-201"
    assert audit(tables) == []


def test_a_fault_in_a_game_is_never_taken_for_a_house_rule(audit):
    wallets = [{"a": [36], "b": [-40, -40]} for _ in range(12)]
    tables = together(*[points_game(id=f"g{n}-", wallet=w) for n, w in enumerate(wallets)])
    tables["wallet"].append({"txn": "last", "user": "a", "match": "g0-", "sum": 0})
    assert len(audit(tables)) >= 10
    assert audit.result.house_rule is None


# What is written


def test_the_report_gives_the_money_by_kind_and_what_each_player_was_owed(tmp_path):
    wronged = pool(*B_GOES_OUT, entrants={"a": entrant(170), "b": entrant(out=2)})
    cut_off = deals_game(A_LEADS[0], id="d", length=2, entrants={"a": entrant(180)})
    log, map = game_logs.write(tmp_path, together(wronged, cut_off, points_game(id="p")))
    files = "--report", tmp_path / "r.html", "--findings", tmp_path / "f.csv"
    answer = cli_json("audit", log, "--map", map, *files)
    assert answer["games"] == 3
    shares = {
        kind: Decimal(m["checked"]) / Decimal(m["total"])
        for kind, m in answer["money_by_game"].items()
    }
    assert shares == {"points": 1, "pool": 1, "deals": 0}
    text = " ".join(re.sub("<[^>]*>", " ", (tmp_path / "r.html").read_text()).split())
    assert "Points 76.00 76.00 100% Pool 370.00 370.00 100% Deals 380.00 0.00 0%" in text
    assert "Owed 180.00, and got 170.00." in text
    assert "--deal g2" in text
    header, row = csv.reader((tmp_path / "f.csv").read_text().splitlines())
    assert (header[-1], row[-1]) == ("game", "g")


def test_the_report_gives_the_points_that_were_due_where_they_have_no_price(tmp_path):
    drop = {"score": 25, "outcome": "first_drop", "so_far": 25}
    deals = {"a": 0, "b": drop}, {"a": 0, "b": {"score": 80, "so_far": 112}}
    log, map = game_logs.write(tmp_path, pool(*deals, entrants=A_WINS))
    audit_logs(log, map=map, report=tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text()
    assert "5 points too many (25 in the log, and 20 due)" in page
    assert "7 points too many (112 in the log, and 105 due)" in page


@pytest.mark.slow
def test_a_review_of_a_deal_in_a_pool_shows_the_whole_pool(tmp_path):
    deals = {"a": 0, "<b>": 80}, {"a": 0, "<b>": 20}
    tables = pool(*deals, entrants={"a": entrant(180), "<b>": entrant(out=2)})
    log, map = game_logs.write(tmp_path, together(tables, pool(*B_GOES_OUT, id="h")))
    arguments = "review", log, "--map", map, "--deal", "g1"
    shown = cli_json(*arguments, "--report", tmp_path / "deal.html")["game"]
    assert [(each["totals"], each["out"]) for each in shown["standings"]] == [
        ({"a": 0, "<b>": 80}, []),
        ({"a": 0, "<b>": 100}, ["<b>"]),
    ]
    assert shown["findings"] == ["'<b>' was put out on 100 after deal 'g2'. The limit is 101."]
    assert (
        "Totals after deal g2: a on 0, <b> on 100. '<b>' was put out on 100."
        in cli(*arguments).stdout
    )
    assert (
        r"\u0027\u003cb\u003e\u0027 was put out on 100 after"
        in (tmp_path / "deal.html").read_text()
    )


def test_a_deal_with_one_player_cannot_be_reviewed(tmp_path):
    log, map = game_logs.write(tmp_path, pool({"a": {"outcome": "dropped"}}))
    shown = cli("review", log, "--map", map, "--deal", "g1")
    assert (shown.exit_code, "it has 1 player." in shown.stderr) == (2, True)


# The shared platform

PLANTED = {
    ("1", "wrong_amount", "100852", "8.00"),
    ("2", "wrong_amount", "101457", "0.85"),
    ("6", "overcharged", "100895", "10.00"),
    ("35", "overcharged", "103767", None),
    ("66", "overcharged", "100397", None),
    ("7", "wrongly_rejected", "103730", "113.44"),
    ("12", "wrong_amount", "100021", "14.00"),
    ("21", "wrong_amount", "100739", "6.80"),
    ("24", "wrong_amount", "103736", "176.00"),
    ("25", "wrong_amount", "900007", "2.00"),
    ("66", "not_allowed", "100397", None),
    ("71", "not_allowed", "103492", None),
    ("72", "overcharged", "102648", None),
    ("73", "wrong_amount", "102648", "400.00"),
}


@pytest.mark.skipif(not SHARED.exists(), reason="needs the shared inputs")
@pytest.mark.parametrize("form", ["folder", "sqlite"])
@pytest.mark.slow
def test_the_shared_platform_has_just_its_planted_faults(tmp_path, form):
    log = SHARED / "log"
    if form == "sqlite":
        tables = {f.stem: list(csv.DictReader(f.read_text().splitlines())) for f in log.iterdir()}
        log = storing.write_sqlite(tmp_path / "log.db", tables)
    result, found = game_logs.audit_of(
        tmp_path, log, SHARED / "map.toml", rules_file=SHARED / "rules.toml"
    )
    assert len(found) == len(PLANTED)
    assert {(f["game"], f["kind"], f["player"], f["amount_overcharged"]) for f in found} == PLANTED
    assert (result.games, result.complete, result.not_checked) == (97, True, [])
