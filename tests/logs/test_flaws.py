"""Each flaw that a log can show, and each way in which real rows differ, on scripted deals."""

import json
import random

import pytest

from rummy_referee import BadFile, audit_logs, check_conduct, check_fairness
from tests.support import storing
from tests.support.calls import cli, cli_json
from tests.support.playing import honest_deals
from tests.support.samples import ROOT, WINNING
from tests.support.scripting import (
    B_GROUPED,
    HANDS,
    MAP,
    POINTS,
    a_wins,
    about,
    move,
    numbered,
    seat,
    turn,
    write,
)

SHARED = ROOT.parent / "shared/inputs/flaws"
DEALS = honest_deals("flaws", 8)
TABLE = about(open="2C"), seat("a", points=0), seat("b", points=POINTS["b"])
MOVES = *turn("a", "JH"), *turn("b", "JD"), *a_wins("stock")


@pytest.fixture
def audit(tmp_path):
    def run(rows, toml=MAP, **options):
        log, map = write(tmp_path, rows, toml)
        return audit_logs(log, map=map, **options)

    return run


@pytest.fixture
def stored(tmp_path):
    def store(tables, toml=storing.TABLES_MAP, name="log"):
        (tmp_path / "map.toml").write_text(toml)
        return storing.write_folder(tmp_path / name, tables)

    return store


def tally(result):
    return result.agreed, result.unchecked, result.kinds


def why_moves(result):
    return next(entry.why for entry in result.not_checked if entry.what == "moves")


def without(rows, *numbers):
    return [row for row in numbered(rows) if row["n"] not in numbers]


def test_a_gap_is_named_and_no_fault(audit):
    result = audit(without([*TABLE, *MOVES], 6))
    assert (tally(result), "order goes from 5 to 7" in why_moves(result)) == ((0, 1, {}), True)


def test_a_gap_that_explains_nothing_hides_nothing(audit):
    ping = {"kind": "ping"}
    assert tally(audit(without([*TABLE, *MOVES[:2], ping, *MOVES[2:]], 6))) == (1, 0, {})
    early_foul = [*TABLE, move("a", "discard", "8S"), *MOVES]
    assert audit(without(early_foul, 8)).kinds == {"illegal_move": 1}
    dear_drop = [about(), seat("a"), seat("b", points=25), ping, move("b", "drop")]
    assert audit(without(dear_drop, 4)).points_overcharged == 5


def test_lost_turns_may_have_changed_a_losers_hand_or_their_drop(audit):
    swap = *turn("a", "JH"), move("b", "draw_stock", "2C"), move("b", "discard", "KC")
    table = about(open="3C"), seat("a"), seat("b", points=POINTS["b"] - 10 + 2)
    rows = [*table, *turn("a", "JD"), *turn("b", "JC"), *swap, *a_wins("stock")]
    assert (audit(numbered(rows)).agreed, tally(audit(without(rows, 8, 9, 10, 11)))) == (
        1,
        (0, 1, {}),
    )
    rows = [
        about(),
        seat("a"),
        seat("b", points=40),
        *MOVES[:4],
        *turn("a", "3C"),
        move("b", "drop"),
    ]
    assert tally(audit(without(rows, 4, 5, 6, 7))) == (0, 1, {})


def test_lost_turns_cannot_explain_more_than_a_hand_can_cost(audit):
    def charged(points):
        rows = [about(open="2C"), seat("a"), seat("b", points=points), {"kind": "ping"}, *MOVES]
        return tally(audit(without(rows, 4)))

    assert (charged(80), charged(81)) == ((0, 1, {}), (0, 0, {"overcharged": 1}))


def test_lost_turns_may_explain_a_payment_where_the_log_has_no_points(audit):
    table = about(open="2C", point_value=1), seat("a", net=50), seat("b", net=-50), {"kind": "ping"}
    assert audit([*table, *MOVES]).kinds == {"wrong_amount": 1}
    assert tally(audit(without([*table, *MOVES], 4))) == (0, 1, {})


def test_a_lost_round_may_hide_that_a_loser_had_a_turn(audit):
    table = about(open="2C"), seat("a"), seat("b", points=POINTS["b"], cards=HANDS["b"])
    rules = {"deal_show_half": True}
    assert audit([*table, *MOVES[4:]], rules=rules).kinds == {"overcharged": 1}
    assert tally(audit(without([*table, *MOVES], 4, 5, 6, 7), rules=rules)) == (0, 1, {})


def test_a_foul_before_moves_of_one_time_is_still_found(audit):
    times = [f"2026-04-14 00:0{minute}" for minute in (0, 1, 2, 3, 3, 3, 3)]
    rows = [TABLE[0], *turn("a", "JH"), *turn("b", "JD"), *a_wins("stock")]
    rows[2] = move("a", "discard", "9S")
    timed = [{"deal": 1, "n": time, **row} for time, row in zip(times, rows, strict=True)]
    assert audit([*timed, *at_one_time([])[1:]]).kinds == {"illegal_move": 1}


def test_an_illegal_move_is_told_of_the_reading_that_gets_furthest(audit):
    moves = [MOVES[0], *MOVES[:3], move("b", "discard", "9S"), *MOVES[4:]]
    (finding,) = audit([*TABLE, *moves]).worst["illegal_move"]
    assert (finding.player, "9S" in finding.detail) == ("b", True)


def test_a_skipped_row_fills_its_place_in_the_order(audit):
    rows = [*TABLE, *MOVES[:2], {"kind": "ping"}, *MOVES[3:]]
    assert audit(numbered(rows)).kinds == {"illegal_move": 1}


def test_a_common_cause_is_told_at_the_top(stored, tmp_path):
    tables = storing.as_tables(DEALS)
    tables["moves"] = [row for row in tables["moves"] if row["seq"] != 3]
    flags = "--map", tmp_path / "map.toml", "--report", tmp_path / "r.html"
    lines = cli("audit", stored(tables), *flags).stdout.replace("\n", " ")
    top = (tmp_path / "r.html").read_text().partition("</header>")[0]
    assert all("all for one cause: they are deals with a gap" in text for text in (lines, top))


def test_fairness_keeps_the_hands_of_a_deal_with_a_gap(stored, tmp_path):
    tables = storing.as_tables(DEALS)
    tables["moves"] = [row for row in tables["moves"] if row["seq"] != 3]
    result = check_fairness(stored(tables), map=tmp_path / "map.toml")
    assert (result.deals, result.complete, "gap in order" in why_moves(result)) == (8, False, True)


def timed(tables, time_of):
    for number, row in enumerate(tables["moves"]):
        row["seq"] = 1_776_124_800 + time_of(number)
    return tables


@pytest.mark.slow
def test_a_deal_that_starts_long_after_the_log_is_judged_and_reviewed(stored, tmp_path):
    tables = timed(storing.as_tables(DEALS), lambda number: 5 * number)
    first, last = DEALS[0].id, max(DEALS[4:], key=lambda deal: len(deal.moves)).id
    for deal in (first, last):
        tables["moves"].remove(next(row for row in tables["moves"] if row["game_id"] == deal))
    log, flags = stored(tables), ("--map", tmp_path / "map.toml")
    answer = cli_json("audit", log, *flags)
    assert (answer["unchecked"], answer["kinds"]) == (1, {"illegal_move": 1})
    assert "under way when the log began" in cli("review", log, *flags, "--deal", first).stderr
    assert cli("review", log, *flags, "--deal", last).exit_code == 1


@pytest.mark.parametrize("order", ['seq = "order"', ""])
def test_many_deals_may_be_cut_off_at_once(stored, tmp_path, order):
    tables = storing.as_tables([deal for deal in DEALS if len(deal.moves) > 9])
    cuts = {game["id"]: 3 + number % 2 for number, game in enumerate(tables["games"])}
    tables["moves"] = [row for row in tables["moves"] if row["seq"] > cuts[row["game_id"]]]
    log = stored(tables, storing.TABLES_MAP.replace('seq = "order"', order))
    assert tally(audit_logs(log, map=tmp_path / "map.toml")) == (0, len(cuts), {})


def test_the_first_deal_of_a_log_can_still_show_an_overcharge(stored, tmp_path):
    tables = storing.as_tables([DEALS[0]])
    next(row for row in tables["players"] if row["user"] == DEALS[0].playing[-1].name)["score"] += 1
    log = stored(tables, storing.TABLES_MAP.replace('seq = "order"', ""))
    assert audit_logs(log, map=tmp_path / "map.toml").points_overcharged == 1


NO_ORDER = MAP.replace('n = "order"', "")
B_SWAPS = move("b", "draw_stock", "2C"), move("b", "discard", "KC")


def test_a_deal_that_is_seen_to_be_set_up_was_not_under_way(audit):
    moves = move("a", "draw_stock", "JH"), move("a", "discard", "9S")
    assert audit([*TABLE, *moves], NO_ORDER).kinds == {"illegal_move": 1}
    assert tally(audit([*moves, *TABLE], NO_ORDER)) == (0, 1, {})


@pytest.mark.parametrize(("error", "kinds"), [(1, {"overcharged": 1}), (-1, {})])
def test_only_an_overcharge_stands_in_a_first_deal_that_follows(audit, error, kinds):
    table = about(open="2C"), seat("a", points=0), seat("b", points=POINTS["b"] + error)
    assert audit([*MOVES, *table], NO_ORDER).kinds == kinds


def test_even_that_does_not_where_several_deals_are_cut_off(audit):
    table = about(open="2C"), seat("a", points=0), seat("b", points=POINTS["b"] + 1)
    cut = [numbered([*MOVES[1:], *TABLE], deal) for deal in "23"]
    rows = [*numbered([*MOVES, *table]), *cut[0], *cut[1]]
    assert tally(audit(rows, NO_ORDER)) == (0, 3, {})


def test_a_gap_may_explain_a_last_hand_but_not_the_points_of_a_show(audit):
    lost_round = *turn("a", "JC"), *B_SWAPS
    table = about(open="3C"), seat("a"), seat("b", cards=HANDS["b"].replace("KC", "2C"))
    assert tally(audit(without([*table, *lost_round, *MOVES], 4, 5, 6, 7))) == (0, 1, {})
    table = about(open="3C"), seat("a"), seat("b", points=POINTS["b"] + 1), {"kind": "ping"}
    rows = [*table, *MOVES, move("b", "show", groups=B_GROUPED)]
    assert audit(without(rows, 4)).kinds == {"overcharged": 1}


def test_a_move_that_names_no_deal_may_belong_to_any(audit):
    rows = numbered([*TABLE, *MOVES])
    rows[5]["deal"] = ""
    assert tally(audit(rows, NO_ORDER)) == (0, 1, {"unreadable": 1})


@pytest.mark.parametrize("names", ["ab", "ba"])
def test_two_files_with_no_order_may_overlap_in_mid_deal(tmp_path, stored, names):
    rows = numbered([*TABLE, *MOVES])
    log = stored(dict(zip(names, [rows[:7], rows[5:]], strict=True)), NO_ORDER)
    result = audit_logs(log, map=tmp_path / "map.toml")
    assert (tally(result), result.coverage.rows.set_aside) == ((1, 0, {}), 2)


@pytest.mark.parametrize(("second_starts", "repeats"), [(5, 2), (6, 1), (7, 0), (3, 4)])
def test_overlapping_exports_may_number_their_own_rows(tmp_path, stored, second_starts, repeats):
    rows = [*TABLE, *MOVES]
    log = stored({"a": numbered(rows[:7]), "b": numbered(rows[second_starts:])}, MAP)
    result = audit_logs(log, map=tmp_path / "map.toml")
    assert (tally(result), result.coverage.rows.set_aside) == ((1, 0, {}), repeats)


def test_files_that_share_out_a_deals_own_numbers_are_not_joined_end_to_end(tmp_path, stored):
    """End to end they would be a legal deal. By their numbers, a has two turns running."""
    rows = numbered([*TABLE, *MOVES[:2], *turn("a", "3C"), *MOVES[2:4]])
    others = [row for deal in "2345" for row in numbered([*TABLE, *MOVES], deal)]
    log = stored({"a": others + rows[:5] + rows[7:], "b": rows[5:7]}, MAP)
    assert audit_logs(log, map=tmp_path / "map.toml").kinds == {"illegal_move": 1}


def test_an_earlier_export_shows_that_a_later_ones_first_deal_was_not_cut(tmp_path, stored):
    def export(deals):
        return [row | {"n": number} for number, row in enumerate(deals, start=1)]

    earlier = [row for deal in "123456" for row in numbered([*MOVES, *TABLE], deal)]
    last = numbered([*MOVES, *TABLE[:2], seat("b", points=POINTS["b"] - 1)], "7")
    log = stored({"a": export(earlier + last[:4]), "b": export(last)}, MAP)
    assert audit_logs(log, map=tmp_path / "map.toml").kinds == {"undercharged": 1}


def as_whole_turns(deals):
    """The tables, and their map. Each row of moves is a turn, and has no order."""
    tables = storing.as_tables(deals)
    tables["moves"] = [
        {"game_id": deal.id, "user": row["who"], "kind": row["kind"], "card": row["card"]}
        | {"pile": row.get("from"), "got": row.get("got")}
        | {"melds": json.dumps(row["melds"]) if row["melds"] else ""}
        for deal in deals
        for row in storing.as_turns(deal)["turns"]
    ]
    start = storing.TABLES_MAP.partition('[tables."moves*"')[0]
    columns = 'kind = "move"\ncard = "card"\npile = "from"\ngot = "drawn"\nmelds = "groups"'
    return tables, f"{start}[tables.moves.columns]\n{columns}"


@pytest.mark.slow
def test_a_run_of_whole_turns_that_do_not_follow_shows_where_the_log_began(tmp_path, stored):
    deals = [deal for deal in honest_deals("turns", 40) if len(deal.moves) > 16]
    tables, toml = as_whole_turns(deals)
    for deal in deals[:6]:
        for row in [row for row in tables["moves"] if row["game_id"] == deal.id][:5]:
            tables["moves"].remove(row)
    last_draw = [row for row in tables["moves"] if row["pile"] == "open"][-1]
    last_draw["got"] = "2C" if last_draw["got"] != "2C" else "3C"
    result = audit_logs(stored(tables, toml), map=tmp_path / "map.toml")
    assert (result.kinds, result.agreed >= len(deals) - 7) == ({"illegal_move": 1}, True)
    assert result.worst["illegal_move"][0].id == last_draw["game_id"]


@pytest.mark.slow
def test_a_few_illegal_moves_among_whole_turns_are_no_such_run(tmp_path, stored):
    tables, toml = as_whole_turns(deals := honest_deals("turns", 40))
    ids = {deal.id for deal in deals[6::3]}
    draws = {row["game_id"]: row for row in tables["moves"] if row["pile"] == "stock"}
    for id in (faulty := ids & draws.keys()):
        draws[id] |= {"pile": "open", "got": "JK", "card": "JK"}
    result = audit_logs(stored(tables, toml), map=tmp_path / "map.toml")
    assert (result.kinds, result.unchecked) == ({"illegal_move": len(faulty)}, 0)


@pytest.mark.slow
def test_nor_are_a_few_deals_that_open_with_the_wrong_open_card(tmp_path, stored):
    tables, toml = as_whole_turns(deals := honest_deals("turns", 40))
    firsts = {row["game_id"]: row for row in reversed(tables["moves"])}
    faulty = [deal.id for deal in deals[6::3] if firsts[deal.id]["pile"] == "open"]
    for id in faulty:
        firsts[id]["got"] = "2C" if firsts[id]["got"] != "2C" else "3C"
    result = audit_logs(stored(tables, toml), map=tmp_path / "map.toml")
    assert (result.kinds, result.unchecked) == ({"illegal_move": len(faulty)}, 0)


def test_a_row_with_an_id_is_a_repeat_only_of_one_in_another_file(stored):
    row = {"id": 1, "wild_joker": "", "cards": "", "outcome": "first_drop", "points": 25}
    assert audit_logs(stored({"a": [row, row], "b": [row]})).points_overcharged == 10


def at_one_time(moves):
    return [{"deal": 1, "n": "", **row} for row in TABLE] + [
        {"deal": 1, "n": "2026-04-14 00:00", **row} for row in moves
    ]


def test_moves_of_one_time_keep_the_files_order_or_its_reverse(audit):
    twice = *turn("a", "JH"), *turn("b", "JD"), *turn("a", "JH"), *turn("b", "JD"), *a_wins("stock")
    for moves in (twice, twice[::-1]):
        result = audit(at_one_time(moves))
        assert (tally(result), result.coverage.rows.set_aside) == ((1, 0, {}), 0)
    result = audit(at_one_time([*MOVES[:2], MOVES[3], MOVES[2], *MOVES[4:]]))
    assert (tally(result), "moves of one time" in why_moves(result)) == ((0, 1, {}), True)


@pytest.mark.slow
def test_thousands_of_moves_of_one_time_are_not_tried_in_other_orders(audit):
    one_round = [*turn("a", "JH"), *turn("b", "JD")]
    moves = one_round * (19_900 // len(one_round))
    random.Random(1).shuffle(moves)
    assert tally(audit(at_one_time(moves))) == (0, 1, {})


@pytest.mark.parametrize("at", [3, 5])
def test_a_move_with_a_blank_order_is_unreadable(audit, at):
    rows = numbered([*TABLE, *turn("a", "JH"), *turn("a", "JH")])
    rows[at]["n"] = ""
    (finding,) = audit(rows).worst["unreadable"]
    assert (finding.place.line, finding.detail) == (at + 2, "In order: It is blank.")


def test_a_move_that_is_sent_again_at_once_counts_once(audit):
    result = audit(numbered([*TABLE, *MOVES[:3], *MOVES[2:]]))
    assert (tally(result), result.coverage.rows.set_aside) == ((1, 0, {}), 1)
    assert result.notes[-1].endswith("counted once: 1 move sent again at once.")
    another = [*TABLE, *MOVES[:3], move("b", "draw_stock", "3C"), *MOVES[3:]]
    assert audit(numbered(another)).kinds == {"illegal_move": 1}


def overcharged():
    tables = storing.as_tables(DEALS)
    for row in tables["players"]:
        if row["game_id"] == DEALS[3].id and row["score"] > 0:
            row["score"] += 2
    losers = [player for player, points in DEALS[3].points.items() if points > 0]
    return tables, 2 * len(losers)


@pytest.mark.parametrize("order", ['seq = "order"', ""])
@pytest.mark.parametrize("check", [audit_logs, check_fairness, check_conduct])
@pytest.mark.slow
def test_logs_that_overlap_count_each_deal_once(stored, tmp_path, check, order):
    (tables, due), toml = overcharged(), storing.TABLES_MAP.replace('seq = "order"', order)
    head = tables | {"moves": tables["moves"][:-3]}
    logs = [stored(head, toml, "head"), stored(tables, toml, "whole")]
    result = check(logs, map=tmp_path / "map.toml")
    rows = result.coverage.rows
    assert (result.deals, result.complete, rows.checked - rows.set_aside) == (8, True, 3)
    assert getattr(result, "points_overcharged", due) == due


def test_deals_that_only_share_an_id_stay_two(stored, tmp_path):
    others = storing.as_tables(honest_deals("others", 8))
    logs = [stored(storing.as_tables(DEALS), name="one"), stored(others, name="other")]
    assert tally(audit_logs(logs, map=tmp_path / "map.toml")) == (16, 0, {})


def test_a_record_in_two_files_counts_once_and_so_does_its_start(tmp_path):
    records = [storing.as_record(deal) for deal in DEALS[:3]]
    left = {"id": "x", "op": "penalty", "request": {"event": "left"}, "claimed": {"penalty": 90}}
    start = records[0] | {"claimed": {"legal": True}}
    start["request"] = start["request"] | {"moves": DEALS[0].moves[:2]}
    same_id = left | {"claimed": {"penalty": 85}}
    (tmp_path / "a").write_text(storing.lines([start, records[1], left]))
    (tmp_path / "b").write_text(storing.lines([*records, left, same_id]))
    result = audit_logs([tmp_path / "a", tmp_path / "b"])
    assert (result.records, result.points_overcharged, result.coverage.rows.set_aside) == (5, 15, 3)


def test_overlapping_exports_of_shows_are_no_prepared_shows(tmp_path):
    header = "id,player,wild_joker,groups,outcome,valid,day\n"
    for day in range(8):
        (tmp_path / f"{day}.csv").write_text(f"{header}1,a,QH,{WINNING},declared,true,{day}\n")
    result = check_conduct(tmp_path)
    assert (result.suspicions, result.repeats) == ([], 7)


@pytest.mark.parametrize("check", [audit_logs, check_fairness, check_conduct])
@pytest.mark.parametrize(
    ("column", "spell"), [("game_id", "00{}".format), ("user", str.upper), ("user", "0 {}".format)]
)
def test_ids_that_only_nearly_meet_are_refused(stored, tmp_path, check, column, spell):
    tables = storing.as_tables(DEALS)
    for row in tables["players"]:
        row[column] = spell(row[column])
    with pytest.raises(BadFile, match=r"\.csv has the .*players\.csv has '.*a query in the map"):
        check(stored(tables), map=tmp_path / "map.toml")


def test_ids_that_only_look_alike_are_different(stored, tmp_path):
    tables, names = storing.as_tables(DEALS[:2]), {DEALS[0].id: "aB", DEALS[1].id: "Ab"}
    for row in (row for rows in tables.values() for row in rows):
        column = "id" if "id" in row else "game_id"
        row[column] = names[row[column]]
    assert audit_logs(stored(tables), map=tmp_path / "map.toml").agreed == 2


def test_the_tables_of_one_log_are_refused_as_separate_logs(stored, tmp_path):
    files = sorted(stored(storing.as_tables(DEALS)).iterdir())
    result = cli("audit", *files, "--map", tmp_path / "map.toml")
    assert (result.exit_code, "separate logs" in result.stderr) == (2, True)
    assert "put them in one folder" in result.stderr


@pytest.mark.parametrize(("scale", "cause"), [(100, "100 times"), (-1, "the other sign")])
def test_amounts_in_another_unit_are_not_checked_and_one_such_is_a_fault(
    stored, tmp_path, scale, cause
):
    tables, due = overcharged()
    loser = next(row for row in tables["players"] if row["net"] < 0)
    loser["net"] *= scale
    assert "wrong_amount" in audit_logs(stored(tables), map=tmp_path / "map.toml").kinds
    for row in tables["players"]:
        row["net"] *= 1 if row is loser else scale
    result = audit_logs(stored(tables), map=tmp_path / "map.toml", fee_percent=10)
    assert (list(result.kinds), result.points_overcharged) == (["overcharged"], due)
    assert (result.coverage.money.checked, cause in result.not_checked[0].why) == (0, True)
    assert result.coverage.money.total == sum(abs(row["net"]) for row in tables["players"])


@pytest.mark.parametrize(("scale", "cause"), [(100, "100 times"), (-1, "the other sign")])
def test_so_it_is_where_the_log_has_no_points(stored, tmp_path, scale, cause):
    tables, how = storing.as_tables(DEALS), {"map": tmp_path / "map.toml", "fee_percent": 10}
    toml = storing.TABLES_MAP.replace('score = "points"', "")
    as_due = audit_logs(stored(tables, toml), **how)
    assert (as_due.kinds, as_due.coverage.money.checked) == ({}, as_due.coverage.money.total)
    for row in tables["players"]:
        row["net"] *= scale
    result = audit_logs(stored(tables, toml), **how)
    assert (result.kinds, result.coverage.money.checked, cause in result.notes[-1]) == ({}, 0, True)


@pytest.mark.parametrize(("gains", "checked"), [("2 2 2 2 2", 0), ("2 -2 -2 -2 -2", 5)])
def test_an_outcome_shows_the_sign_of_a_row_with_no_points(tmp_path, gains, checked):
    rows = [f",,first_drop,0.10,{gain}\n" for gain in gains.split()]
    (tmp_path / "rows.csv").write_text("wild_joker,cards,outcome,point_value,net\n" + "".join(rows))
    (tmp_path / "map.toml").write_text('[columns]\nnet = "amount"')
    result = audit_logs(tmp_path / "rows.csv", map=tmp_path / "map.toml")
    assert (result.amounts_checked, result.disagreed) == (checked, 1 if checked else 0)


@pytest.mark.parametrize("money", ["0.10,-200", "10,-2", ",2"])
def test_so_it_is_for_rows_that_stand_alone(tmp_path, money):
    header = "wild_joker,cards,outcome,points,point_value,net\n"
    (tmp_path / "rows.csv").write_text(header + f",,first_drop,20,{money}\n" * 3)
    (tmp_path / "map.toml").write_text('[columns]\nnet = "amount"')
    result = audit_logs(tmp_path / "rows.csv", map=tmp_path / "map.toml")
    assert (result.agreed, result.amounts_checked) == (3, 0)
    assert "nearly every amount is" in result.notes[0]


def test_two_players_in_one_seat_are_an_impossible_deal_and_no_illegal_move(audit):
    table = about(open="2C"), seat("c", seat=1), seat("a", seat=1), seat("b", seat=2)
    result = audit([*table, *turn("b", "JH"), *a_wins("stock")])
    assert result.kinds == {"impossible_deal": 1}
    assert "'c' and 'a' are both in seat 1" in result.worst["impossible_deal"][0].detail


def row(player, kind, groups="", points=0):
    about_the_deal = {"wild_joker": "QD", "winner": "a"}
    return {"kind": kind, "player": player, "groups": groups, "points": points, **about_the_deal}


SITTING = row("a", "sit"), row("b", "sit")
TURNS = row("a", "turn", HANDS["a"]), row("b", "turn", B_GROUPED)
SHOWS = row("a", "show", WINNING), row("b", "show", B_GROUPED, POINTS["b"])


@pytest.mark.parametrize(
    ("rows", "kinds"),
    [
        ([row("b", "drop", points=20)], {}),
        ([row("b", "drop", points=40)], {"overcharged": 1}),
        ([row("b", "drop", points=20), row("a", "show", HANDS["a"])], {}),
        ([*TURNS, TURNS[0], row("b", "drop", points=40)], {}),
        ([*TURNS, *SHOWS], {}),
        ([*TURNS, *SHOWS[::-1]], {}),
        ([*TURNS, row("a", "turn", WINNING), *SHOWS], {}),
        ([*TURNS, SHOWS[0], row("b", "facts", points=POINTS["b"] + 1)], {"overcharged": 1}),
        ([*TURNS, row("a", "show", HANDS["a"], 80), SHOWS[1]], {"wrongly_accepted": 1}),
        ([*TURNS, row("a", "turn", HANDS["a"].replace("2D 3D", "2S 3S"))], {"illegal_move": 1}),
        (
            [*TURNS, SHOWS[0], row("b", "show", B_GROUPED.replace("KC", "KD"), 31)],
            {"illegal_move": 1},
        ),
    ],
)
def test_a_log_of_whole_turns_with_one_word_for_every_show(audit, rows, kinds):
    result = audit([*SITTING, *rows])
    assert (result.kinds, result.unchecked) == (kinds, 0)


def test_the_named_winners_lost_row_is_their_declaration(stored, tmp_path):
    rows = [{"deal": 1, "player": "a", "outcome": "lost", "groups": B_GROUPED, "points": 80}]
    log = stored({"games": [{"deal": 1, "wild_joker": "QD", "winner": "a"}], "rows": rows}, "")
    assert audit_logs(log).kinds == {"wrongly_accepted": 1}


@pytest.mark.parametrize(("player", "kinds"), [("a", {}), ("b", {"impossible_deal": 1})])
def test_only_a_winners_gain_may_have_a_row_of_its_own(audit, player, kinds):
    rows = [*TABLE, *MOVES, {"kind": "facts", "player": player, "points": 62, "winner": "a"}]
    assert audit(rows, f"{MAP}[rows]\nwinner_points = false").kinds == kinds
    assert audit(rows).kinds == {"impossible_deal": 1}


def test_a_move_that_the_server_made_is_no_choice(tmp_path):
    def mistakes(auto):
        passed_up = [{**move, "auto": auto} for move in turn("a", "4D")]
        log, map = write(tmp_path, [*TABLE, *passed_up])
        shown = json.loads(cli("review", log, "--map", map, "--deal", 1, "--json").stdout)
        return shown["review"]["players"][0]["mistakes"]

    assert (mistakes("no"), mistakes("yes")) == ({"missed_win": 1}, {})


def test_no_message_shows_an_unknown_card_as_question_marks(tmp_path):
    shown = WINNING.replace("4C 5C 6C 7C", "4C 5C 6C")
    rows = [about(), seat("a", dealt=""), seat("b"), move("a", "draw_stock")]
    log, map = write(tmp_path, [*rows, move("a", "declare", "8S", groups=shown)])
    text = (
        cli("audit", log, "--map", map).stdout
        + cli("review", log, "--map", map, "--deal", 1).stdout
    )
    assert ("??" in text, "unknown card" in text) == (False, True)


@pytest.mark.skipif(not SHARED.exists(), reason="needs the shared inputs")
@pytest.mark.parametrize(
    ("name", "due"),
    [
        ("lost-rows", (0, 1, {})),
        ("midnight", (1, 1, {})),
        ("tied-times", (1, 0, {})),
        ("blank-order", (0, 0, {"unreadable": 1})),
        ("exported-twice", (1, 0, {})),
        ("paise", (1, 0, {})),
        ("same-seat", (0, 0, {"impossible_deal": 1})),
        ("seated.csv", (1, 0, {"overcharged": 1})),
        ("turns-only.csv", (1, 0, {})),
        ("winner-elsewhere", (1, 0, {"wrongly_accepted": 1})),
        ("winner-gains", (2, 0, {})),
    ],
)
def test_the_shared_flaws(name, due):
    own_map, rules = (SHARED / name).with_suffix(".toml"), "deals" if "gains" in name else None
    map = own_map if own_map.exists() else SHARED / "map.toml"
    assert tally(audit_logs(SHARED / name, map=map, fee_percent=10, rules=rules)) == due
