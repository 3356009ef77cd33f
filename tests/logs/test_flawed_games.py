"""The two laws for whole games: each flaw by hand, and then any mix on a simulated platform."""

import os
from functools import cache
from random import Random

import pytest

from rummy_referee import BadFile, audit_logs, check_conduct, check_fairness
from rummy_referee.logs.games import overview
from tests.logs.test_laws import assert_rows_add_up
from tests.support import game_logs, hosting, storing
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

DEPTH = int(os.environ.get("TEST_DEPTH", "1"))
hosted = cache(hosting.hosted)


@pytest.fixture
def audit(tmp_path):
    """It gives the result, and the findings that blame the play."""

    def run(tables, toml=hosting.MAP):
        result, found = game_logs.audit_of(tmp_path, *game_logs.write(tmp_path, tables, toml))
        assert_rows_add_up(result, sum(map(len, tables.values())))
        return result, {
            (f["game"], f["kind"], f["player"]) for f in found if f["kind"] != "unreadable"
        }

    return run


def a_pool():
    """b drops for 25, which is right only under these rules, and goes out on 205."""
    points = [{"score": 25, "outcome": "first_drop"}, {"score": 80}, {"score": 20}, {"score": 80}]
    for row, total in zip(points, (25, 105, 125, 205), strict=True):
        row["so_far"] = total
    entrants, wallet = {"a": entrant(180), "b": entrant(out=4)}, {"a": [-100, 180], "b": [-100]}
    deals = [{"a": 0, "b": row} for row in points]
    return pool(*deals, variant="pool-201", entrants=entrants, wallet=wallet)


def without_deal(tables, deal):
    return {name: [r for r in rows if r.get("game_id") != deal] for name, rows in tables.items()}


@pytest.mark.parametrize(
    ("deal", "left_out", "why"),
    [
        ("g1", [], "the first deal is number 2"),
        ("g2", [], "number goes from 1 to 3"),
        ("g4", [], "'b' went out after number 4"),
        ("g1", ["number", "out_after"], "the totals in deal 'g2' show an earlier deal"),
        ("g4", ["out_after"], "2 players are still in after deal 'g3'"),
    ],
)
def test_a_game_that_the_log_cuts_off_is_unchecked(audit, deal, left_out, why):
    result, found = audit(without_deal(a_pool(), deal), map_without(hosting.MAP, *left_out))
    assert (found, result.complete) == (set(), False)
    assert not_checked(result, "games").ids == ["g"]
    assert why in not_checked(result, "games").why


def change(table, index, **cells):
    return lambda tables: tables[table][index].update(cells)


def lose(table, index):
    return lambda tables: tables[table].pop(index)


def add(table, **row):
    return lambda tables: tables[table].append(row)


@pytest.mark.parametrize(
    ("flaw", "why"),
    [
        (change("rounds", 1, no=""), "a deal has no number"),
        (change("rounds", 3, no=3), "two deals are number 3"),
        (change("rounds", 1, winner="x"), "that is deal 'g2'"),
        (change("players", 3, score=""), "that is deal 'g2'"),
        (change("players", 3, score="many"), "that is deal 'g2'"),
        (change("players", 3, outcome="last_standing", score=0), "that is deal 'g2'"),
        (add("players", game_id="g2", user="b", score=79), "that is deal 'g2'"),
        (lose("players", 3), "that is deal 'g2'"),
        (add("players", game_id="g3", user="c", score=5), "'c' is not in deal 'g2'"),
        (add("entrants", match="g", user="c", entries=1), "'c' is in no deal"),
        (add("wallet", txn=1, match="g", user="c", sum=-100), "'c' is in no deal"),
        (add("entrants", match="g", user="a", prize=170), "prize of 'a' is"),
        (change("entrants", 1, entries="two"), "a row that cannot be read"),
        (change("entrants", 1, user=""), "a row that cannot be read"),
    ],
)
def test_a_flaw_leaves_a_game_unchecked_and_is_named(audit, flaw, why):
    """Its prize is short, so that it shows whether the game was judged."""
    tables = a_pool()
    tables["entrants"][0]["prize"] = tables["wallet"][1]["sum"] = 179
    flaw(tables)
    result, found = audit(tables)
    assert {kind for _, kind, _ in found} <= {"impossible_deal"}
    assert why in not_checked(result, "games").why
    assert not_checked(result, "rules") is None


@pytest.mark.parametrize(("lost", "is_judged"), [(1, True), (0, False)])
def test_a_lost_move_leaves_its_game_to_be_judged_but_a_deal_cut_off_does_not(
    audit, lost, is_judged
):
    tables = together(*[points_game(id=id, wallet={"a": [36], "b": [-40, -40]}) for id in "gh"])
    turns = [("b", "PICK_CLOSED"), ("b", "THROW"), ("a", "PICK_CLOSED"), ("a", "THROW")]
    for row in tables["rounds"]:
        row |= {"cut": "QD", "first_open": "4D"}
    moves = [
        {"game_id": deal, "seq": seq, "user": user, "action": action}
        for deal in ("g1", "h1")
        for seq, (user, action) in enumerate([*turns, ("b", "PACK")], start=1)
    ]
    del moves[lost]
    result, found = audit(tables | {"moves": moves}, hosting.MOVES_MAP)
    assert not_checked(result, "moves").ids == ["g1"]
    assert (("g", "wrong_amount", "b") in found) == is_judged


@pytest.mark.parametrize("make", [pool, deals_game])
def test_a_winner_who_is_missing_from_the_last_deal_has_lost_a_row(audit, make):
    deals = {"a": 0, "b": 80, "c": 80}, {"b": 0, "c": 80}
    entrants = {"a": entrant(270), "b": entrant(), "c": entrant()}
    result, found = audit(make(*deals, entrants=entrants))
    assert found == set()
    assert "'a' is not in deal 'g2'" in not_checked(result, "games").why


@pytest.mark.parametrize(("prize", "found"), [(360, 0), (260, 1)])
def test_with_no_entries_a_larger_prize_may_show_a_rejoin_that_was_not_played(audit, prize, found):
    deals = {"a": 0, "b": 80, "c": 10}, {"a": 0, "b": 80, "c": 20}, {"a": 0, "c": 80}
    result, findings = audit(pool(*deals, entrants={"a": {"prize": prize}}))
    assert (len(findings), bool(not_checked(result, "games"))) == (found, not found)


def test_a_points_game_whose_fee_is_of_more_deals_than_the_log_has_is_cut_off(audit):
    deal = {"a": {"score": 0, "net": 36}, "b": {"score": 40, "net": -40}}
    tables = game(deal, deal, deal, stake=1, rate=10, rake=12, wallet={"a": [108], "b": [-120]})
    result, found = audit(without_deal(tables, "g3"))
    assert (found, not_checked(result, "games").ids) == (set(), ["g"])


def test_a_game_with_no_row_or_no_deal_is_not_called_clean(audit):
    tables = together(*[points_game(id=id, variant="") for id in ("rowless", "empty", "whole")])
    del tables["matches"][0]
    tables["wallet"] = [{"txn": 1, "game_id": "unknown", "user": "a", "sum": 5}]
    result, _ = audit(without_deal(tables, "empty1"))
    assert set(not_checked(result, "games").ids) == {"rowless", "empty", "unknown"}


def test_a_games_facts_may_stand_in_two_tables_and_a_row_may_be_repeated(audit):
    tables = a_pool()
    tables["matches-2"] = [{"match": "g", "entry": tables["matches"][0].pop("entry")}]
    tables["entrants"].append(tables["entrants"][0])
    result, found = audit(tables, hosting.MAP.replace("tables.matches", 'tables."matches*"'))
    assert (found, result.coverage.rows.set_aside) == (set(), 1)
    assert result.coverage.money.checked == 380


@pytest.mark.parametrize("ending", ["", ",1,more\n"])
def test_a_last_row_that_is_cut_or_broken_spoils_only_its_games_wallet(tmp_path, ending):
    tables = points_game(wallet={"a": [36], "b": [-40]})
    for row in tables["wallet"]:
        row["note"] = "x"
    log, map = game_logs.write(tmp_path, tables)
    (log / "wallet.csv").write_text((log / "wallet.csv").read_text().removesuffix("0,x\n") + ending)
    result = audit_logs(log, map=map)
    assert (result.kinds, not_checked(result, "wallets").ids) == ({"unreadable": 1}, ["g"])


def test_a_stake_that_the_game_gives_shows_amounts_in_paise(audit):
    tables = points_game()
    for row in tables["players"]:
        row["net"] *= 100
    result, found = audit(tables)
    assert found == set()
    assert "amount is 100 times" in " ".join(result.notes)


def test_a_short_wallet_that_lacks_a_game_is_known_to_be_cut(audit):
    unpaid = points_game(wallet={"a": [-80], "b": [-80]})
    assert len(audit(unpaid)[1]) == 2
    assert audit(together(unpaid, points_game(id="later")))[1] == set()


def test_the_wallets_time_says_where_it_ends(audit):
    wallets = [{"a": [-80], "b": [-80]}] + [{"a": [-80, 116], "b": [-80, 40]}] * 11
    tables = together(*[points_game(id=f"g{n}-", wallet=w) for n, w in enumerate(wallets)])
    assert len(audit(tables)[1]) == 2
    for number, row in enumerate(tables["wallet"]):
        row["time"] = 1_800_000_000 - number
    assert audit(tables)[1] == set()


def test_cards_that_cannot_be_do_not_hide_a_fault_in_their_game(audit):
    tables = points_game(wallet={"a": [36], "b": [-40, -40]})
    tables["rounds"][0] |= {"cut": "QD", "first_open": "4D"}
    tables["players"][1]["opening"] = " ".join(["AS"] * 13)
    turns = [
        ("b", "PICK_CLOSED"),
        ("b", "THROW"),
        ("a", "PICK_CLOSED"),
        ("a", "THROW"),
        ("b", "PACK"),
    ]
    tables["moves"] = [
        {"game_id": "g1", "seq": seq, "user": user, "action": action}
        for seq, (user, action) in enumerate(turns, start=1)
    ]
    result, found = audit(tables, hosting.MOVES_MAP)
    assert (found, result.complete) == (
        {("g", "impossible_deal", ""), ("g", "wrong_amount", "b")},
        True,
    )


@pytest.mark.parametrize("prize", ["", "?!"])
def test_a_lost_players_row_is_no_wrong_prize_whatever_else_is_amiss(audit, prize):
    tables = points_game(entrants={"a": entrant(prize), "c": entrant("")})
    tables["players"][0]["net"] = 54  # It has c's 20 in it as well.
    assert audit(tables)[1] == set()


def test_deals_may_be_counted_from_nought(audit):
    tables = a_pool()
    for row in tables["rounds"]:
        row["no"] -= 1
    tables["entrants"][1]["out"] = 3
    result, found = audit(tables)
    assert (found, not_checked(result, "games")) == (set(), None)


def test_a_deals_game_with_fewer_deals_than_its_like_may_be_cut_off(audit):
    deals = {"a": 0, "b": 10}, {"a": 30, "b": 0}
    whole = [deals_game(*deals, id=id, entrants={"b": entrant(180)}) for id in "ghi"]
    result, found = audit(without_deal(together(*whole), "g2"))
    assert (found, not_checked(result, "games").ids) == (set(), ["g"])


@pytest.mark.parametrize("flaw", ["lost", "unreadable", "stated twice", "untied"])
def test_a_deal_is_not_judged_without_its_games_rules(audit, flaw):
    tables = together(a_pool(), points_game(id="p"))
    if flaw == "lost":
        del tables["matches"][0]
    elif flaw == "unreadable":
        tables["matches"][0]["variant"] = "POOL?"
    elif flaw == "stated twice":
        tables["matches"].insert(0, tables["matches"][0] | {"variant": "pool-101"})
    else:
        del tables["rounds"][0]
    result, found = audit(tables)
    assert found == set()
    assert "g1" in not_checked(result, "rules").ids


def test_a_deal_that_says_it_is_of_no_game_is_judged_on_its_own(audit):
    tables = together(a_pool(), pool({"a": 0, "b": {"score": 25, "outcome": "first_drop"}}, id="p"))
    del tables["matches"][1]
    tables["rounds"][-1]["match"] = ""
    assert audit(tables)[1] == {("", "overcharged", "b")}


def test_deal_ids_that_each_game_counts_afresh_are_named_with_the_cure(audit):
    tables = together(a_pool(), points_game(id="p"))
    for row in tables["rounds"] + tables["players"]:
        row["game_id"] = row["game_id"][1:]
    result, found = audit(tables)
    assert (found, not_checked(result, "games").ids) == (set(), ["g", "p"])
    assert "join the two ids with a query" in result.worst["unreadable"][0].detail


@pytest.mark.parametrize("cells", [{"sum": "1,000"}, {"txn": ""}, {"user": ""}, {"txn": "g/a/0"}])
def test_a_flawed_wallet_row_spoils_only_its_games_wallet(audit, cells):
    tables = together(a_pool(), points_game(id="p", wallet={"a": [36], "b": [-40, -40]}))
    tables["wallet"][1] |= cells
    tables["entrants"][0]["prize"] = 179
    result, found = audit(tables)
    assert found == {("g", "wrong_amount", "a"), ("p", "wrong_amount", "b")}
    assert (result.amount_overcharged, not_checked(result, "wallets").ids) == (41, ["g"])


def test_a_wallet_row_that_may_be_of_any_game_explains_only_a_lost_one(tmp_path):
    lost = points_game(id="lost", wallet={"a": [-80], "b": [-80, 40]})
    doubled = points_game(id="doubled", wallet={"a": [-80, 116], "b": [-80, -80, 40]})
    log, map = game_logs.write(tmp_path, together(lost, doubled))
    with (log / "wallet.csv").open("a") as wallet:
        wallet.write("77,a,,x,116,more\n")
    result, found = game_logs.audit_of(tmp_path, log, map)
    assert {(f["game"], f["kind"]) for f in found} == {
        ("doubled", "wrong_amount"),
        ("", "unreadable"),
    }
    assert not_checked(result, "wallets").ids == ["lost"]


@pytest.mark.parametrize(("unpaid", "due"), [(0, 1), (5, 1), (11, 0)])
def test_only_at_the_wallets_end_may_an_unpaid_game_be_cut_off(audit, unpaid, due):
    wallets = [{"a": [-80, 116], "b": [-80, 40]} for _ in range(12)]
    wallets[unpaid]["a"] = [-80]
    tables = together(*[points_game(id=f"g{n}-", wallet=w) for n, w in enumerate(wallets)])
    for number, row in enumerate(tables["wallet"]):
        row["txn"] = f"T{number}"
    result, found = audit(tables)
    assert (len(found), result.complete or bool(due)) == (due, bool(due))


@pytest.mark.parametrize(
    ("wallet", "due"),
    [
        ({"account 1": [-80, 116], "account 2": [-80, 40]}, set()),
        ({"a": [-80, 116], "b": [-80, 40], "c": [-80]}, {("g", "wrong_amount", "c")}),
    ],
)
def test_a_wallet_may_name_players_otherwise_or_charge_one_who_never_sat(audit, wallet, due):
    tables = points_game(wallet=wallet)
    tables["rounds"][0] |= {"cut": "QD", "first_open": "4D"}
    tables["players"][1] |= {"score": 20, "net": -40}
    tables["matches"][0]["stake"] = 2
    tables["moves"] = [{"game_id": "g1", "seq": 1, "user": "b", "action": "PACK"}]
    result, found = audit(tables, hosting.MOVES_MAP)
    assert (found, result.complete) == (due, bool(due))


def test_a_game_with_no_wallet_row_is_not_called_clean(audit):
    tables = together(a_pool(), points_game(id="p"))
    result, found = audit(tables)
    assert (found, not_checked(result, "wallets").ids) == (set(), ["p"])


@pytest.mark.parametrize(
    ("table", "column", "scale", "cause"),
    [
        ("wallet", "sum", lambda n: 100 * n, "loss in the wallet is 100 times"),
        ("wallet", "sum", abs, "loss in the wallet is of the other sign"),
        ("entrants", "prize", lambda n: 100 * n, "prize is 100 times"),
    ],
)
def test_money_that_is_out_of_scale_is_not_checked(audit, table, column, scale, cause):
    tables = a_pool()
    for row in tables[table]:
        row[column] = scale(row[column])
    result, found = audit(tables)
    assert (found, result.complete) == (set(), False)
    assert cause in " ".join(result.notes)


@pytest.mark.parametrize(
    ("table", "column"), [("wallet", "match"), ("matches", "match"), ("wallet", "user")]
)
def test_ids_that_only_nearly_meet_are_refused(audit, table, column):
    tables = a_pool()
    for row in tables[table]:
        row[column] = f"00{row[column]}"
    with pytest.raises(BadFile, match="leading zeros"):
        audit(tables)


def test_a_wallet_that_is_given_as_a_log_of_its_own_is_refused(tmp_path):
    log, map = game_logs.write(tmp_path, a_pool())
    wallet = (log / "wallet.csv").rename(tmp_path / "wallet.csv")
    with pytest.raises(BadFile, match="separate logs"):
        audit_logs([log, wallet], map=map)


def test_a_game_in_two_logs_counts_once_if_they_share_a_deal(tmp_path):
    tables = a_pool()
    tables["wallet"].append(tables["wallet"][2] | {"txn": "again"})
    log, map = game_logs.write(tmp_path, tables)
    start = storing.write_folder(tmp_path / "start", without_deal(a_pool(), "g4"))
    (start / "wallet.csv").write_text(storing.as_csv(tables["wallet"][:1]))
    (start / "matches.csv").write_text((start / "matches.csv").read_text() + "\n")
    (start / "entrants.csv").write_text((start / "entrants.csv").read_text() + "\n")
    result = audit_logs([start, log], map=map)
    assert (result.games, result.amount_overcharged) == (1, 100)
    other = storing.write_folder(tmp_path / "other", points_game(wallet={"a": [36], "b": [-40]}))
    result = audit_logs([other, log], map=map)
    assert (result.games, result.amount_overcharged) == (2, 100)


def test_a_game_of_too_many_rows_is_refused(audit, monkeypatch):
    monkeypatch.setattr(overview, "MOST_ROWS_OF_A_GAME", 10)
    with pytest.raises(BadFile, match="Game 'g' has over 10 rows"):
        audit(a_pool())


def test_hands_with_a_game_and_no_deal_are_told_what_to_map(audit):
    row = {"match": "g", "user": "a", "outcome": "lost", "points": 3, "wild_joker": "2S"}
    result, _ = audit({"hands": [row | {"cards": "AS 2S 3S"}]})
    assert "map the game's id to deal" in result.worst["unreadable"][0].detail


# A simulated platform


def seeds(quick, slow):
    more = range(quick, slow * DEPTH)
    return [*range(quick), *(pytest.param(seed, marks=pytest.mark.slow) for seed in more)]


@pytest.mark.parametrize("seed", seeds(1, 3))
def test_each_planted_fault_is_found_and_nothing_else(audit, seed):
    platform = hosted(seed, 400, faulty=0.5)
    result, found = audit(platform.tables(), platform.map)
    at_the_end = not_checked(result, "wallets")
    assert found <= platform.planted
    assert {game for game, _, _ in platform.planted - found} == set(
        at_the_end.ids if at_the_end else []
    )
    assert len(platform.planted - found) <= 3 < len(found) / 30


@pytest.mark.parametrize(
    "left_out",
    ["number", "total", "entries", "out_after", "prize", "deal_count", "fee_percent", "buy_in"],
)
@pytest.mark.slow
def test_an_honest_platform_is_not_accused_whichever_column_it_lacks(audit, left_out):
    platform = hosted(0, 150)
    assert audit(platform.tables(), map_without(platform.map, left_out))[1] == set()


@pytest.mark.parametrize("has_moves", [False, pytest.param(True, marks=pytest.mark.slow)])
@pytest.mark.parametrize("seed", seeds(6, 20))
def test_an_honest_platform_is_never_accused(audit, seed, has_moves):
    platform = hosted(seed % 2, 50, has_moves)
    result, found = audit(hosting.damaged_tables(platform, Random(seed)), platform.map)
    assert found == set()
    assert result.coverage.rows.checked > result.coverage.rows.total / 3


@pytest.mark.parametrize("seed", seeds(6, 20))
def test_a_fault_is_found_or_its_game_is_said_not_to_be_checked(audit, seed, monkeypatch):
    monkeypatch.setattr("rummy_referee.logs.coverage.IDS_LISTED", 1000)
    platform, random = hosted(seed % 2, 50, faulty=0.6), Random(seed)
    tables = hosting.damaged_tables(platform, random)
    result, found = audit(tables, platform.map)
    in_the_log = {row.get("match") for rows in tables.values() for row in rows}
    listed = {id for entry in result.not_checked for id in entry.ids if entry.what != "moves"}
    assert found <= platform.planted
    assert {game for game, _, _ in platform.planted - found} & in_the_log <= listed


@pytest.mark.slow
def test_jobs_and_partitions_that_are_split_again_change_nothing(tmp_path, monkeypatch):
    platform = hosted(0, 400, faulty=0.5)
    log, map = game_logs.write(tmp_path, hosting.damaged_tables(platform, Random(0)), platform.map)
    alone = game_logs.audit_of(tmp_path, log, map)
    assert game_logs.audit_of(tmp_path, log, map, jobs=3) == alone
    monkeypatch.setattr("rummy_referee.logs.running.partitions._MOST_BYTES_HELD", 20_000)
    assert game_logs.audit_of(tmp_path, log, map) == alone


@pytest.mark.slow
def test_moves_may_name_their_game_and_give_the_order_of_its_deals(audit):
    platform = hosted(0, 50, True)
    tables = platform.tables()
    for second, row in enumerate(tables["moves"]):
        row |= {"match": row["game_id"].partition("-")[0], "time": 1_800_000_000 + second}
    for row in tables["rounds"]:
        del row["match"]
    hosting.shuffle_the_rows(tables, Random(0))
    result, found = audit(tables, map_without(platform.map, "number", "out_after"))
    whole = [row["match"] for row in tables["matches"] if row["variant"] == "pool-101"]
    assert found == set()
    assert len(not_checked(result, "games").ids) < len(whole) / 2


@pytest.mark.slow
@pytest.mark.parametrize("check", [check_fairness, check_conduct])
def test_the_tests_of_dealing_and_play_keep_the_same_laws(tmp_path, check):
    platform = hosted(0, 50, True)
    tables = hosting.damaged_tables(platform, Random("evidence"))
    log, map = game_logs.write(tmp_path, tables, platform.map)
    result = check(log, map=map)
    assert [test for test in result.tests if test.flagged] == []
    assert_rows_add_up(result, sum(len(rows) for rows in tables.values()))
