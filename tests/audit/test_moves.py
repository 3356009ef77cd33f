"""Logs of moves and money, in the shapes that platforms keep."""

import copy
import gzip
import json
import pickle
import re
import shutil
import sqlite3
import sys
import tomllib
import zipfile
from contextlib import closing
from decimal import Decimal
from functools import cache
from random import Random

import duckdb
import pytest

from rummy_referee import BadFile, audit_logs, check_conduct, check_fairness
from rummy_referee.audit.tally import AuditTally
from rummy_referee.logs.running import partitions
from rummy_referee.logs.running.options import open_scan, settings_of
from tests.support import storing
from tests.support.calls import cli, cli_json
from tests.support.playing import Deal, Player, honest_deals
from tests.support.samples import ROOT, WINNING
from tests.support.storing import EVENTS_MAP, TABLES_MAP, TURNS_MAP, as_csv, lines

SHARED = ROOT.parent / "shared" / "inputs"
played = cache(lambda: honest_deals("moves", 12))


@pytest.fixture
def deals():
    return copy.deepcopy(played())


@pytest.fixture
def audit(tmp_path):
    def run(log, toml, **options):
        if isinstance(log, str):
            (tmp_path / "log").write_text(log)
            log = tmp_path / "log"
        (tmp_path / "map.toml").write_text(toml)
        return audit_logs(log, map=tmp_path / "map.toml", **{"fee_percent": 10} | options)

    return run


def found(result):
    return sorted((f.id, f.kind, f.player) for some in result.worst.values() for f in some)


def gaps(result):
    return {gap.what: gap.count for gap in result.not_checked}


def events_of(deals):
    return [event for deal in deals for event in storing.as_events(deal)]


def in_a_folder(deals, path):
    tables = storing.as_tables(deals)
    Random(0).shuffle(moves := tables.pop("moves"))
    tables |= {"moves-2": moves[::2], "moves-10": moves[1::2], "users": [{"user": "a", "age": 30}]}
    return storing.write_folder(path / "export", tables), TABLES_MAP


def in_a_zip(deals, path):
    folder, toml = in_a_folder(deals, path)
    with zipfile.ZipFile(path / "log.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for file in folder.iterdir():
            archive.writestr(f"../March/{file.name}.gz", gzip.compress(file.read_bytes()))
        archive.writestr("__MACOSX/._games.csv", b"\0\5\26\7")
        archive.writestr("README.txt", "Made on Monday.")
    return path / "log.zip", toml


def in_sqlite(deals, path):
    tables = storing.as_tables(deals)
    tables['moves"; DROP TABLE games; --'] = tables.pop("moves")
    return storing.write_sqlite(path / "a log?.db", tables), TABLES_MAP


def in_parquet(deals, path):
    folder, toml = in_a_folder(deals, path)
    with closing(duckdb.connect()) as base:
        for file in list(folder.iterdir()):
            base.read_csv(str(file)).write_parquet(str(file.with_suffix(".parquet")))
            file.unlink()
    return folder.rename(path / "it's [x]*"), toml


def as_shuffled_events(deals, _):
    return lines(Random(0).sample(events := events_of(deals), len(events))), EVENTS_MAP


def as_events_in_file_order(deals, _):
    return as_csv(events_of(deals)), EVENTS_MAP.replace('n = "order"', "")


def as_documents(deals, _):
    return lines(map(storing.as_turns, deals)), TURNS_MAP


STORES = [in_a_folder, in_a_zip, in_sqlite, in_parquet]
STORES += [as_shuffled_events, as_events_in_file_order, as_documents]


def with_faults(deals):
    """A loser charged 6 too many, a first drop charged 40, and a wrong open card."""
    first_drops = [(d, n) for d in deals for n in d.names if (d.points[n], d.turns[n]) == (20, 0)]
    dropped, dropper = first_drops[0]
    lost, loser = next(
        (d, p.name) for d in deals for p in d.playing if 0 < d.points[p.name] < 70 and d != dropped
    )
    fouled = next(d for d in deals if d not in (dropped, lost) and len(d.moves) > 10)
    draw = next(move for move in fouled.moves[2:] if move.get("from") == "open")
    dropped.points[dropper], draw["card"] = 40, "2C" if draw["card"] != "2C" else "3C"
    lost.points[loser] += 6
    due = [(dropped.id, "overcharged", dropper), (lost.id, "overcharged", loser)]
    return sorted([*due, (fouled.id, "illegal_move", draw["player"])])


@pytest.mark.parametrize("store", STORES)
@pytest.mark.slow
def test_just_the_planted_faults_are_found_however_deals_are_stored(audit, deals, tmp_path, store):
    due = with_faults(deals)
    result = audit(*store(deals, tmp_path))
    assert (found(result), result.deals, result.records, result.agreed) == (due, 12, 12, 9)
    assert (result.points_overcharged, result.amount_overcharged) == (26, Decimal(13))


@pytest.mark.parametrize("store", STORES[2:])
@pytest.mark.slow
def test_fairness_tests_the_same_hands_and_draws_as_from_replays(deals, tmp_path, store):
    (tmp_path / "replays").write_text(lines(map(storing.as_record, deals)))
    log, toml = store(deals, tmp_path)
    if isinstance(log, str):
        (tmp_path / "log").write_text(log)
    (tmp_path / "map.toml").write_text(toml)
    (tmp_path / "players.csv").write_text("player,all\n" + "".join(f"p{n},1\n" for n in range(12)))
    how = {"rules": "points", "players": tmp_path / "players.csv"}
    ours = check_fairness(
        tmp_path / "log" if isinstance(log, str) else log, map=tmp_path / "map.toml", **how
    )
    due = check_fairness(tmp_path / "replays", **how)
    names = ("cards_uniform", "jokers_by_seat", "draws_by_group")
    compared = [
        [(t.name, t.hands, round(t.p_value, 9)) for t in r.tests if t.name in names]
        for r in (ours, due)
    ]
    assert (ours.hands, compared[0]) == (due.hands, compared[1])
    assert compared[0][-1][0] == "draws_by_group"


def test_hands_of_only_those_who_stayed_are_no_sample(deals, tmp_path):
    documents = list(map(storing.as_turns, deals))
    for deal, document in zip(deals, documents, strict=True):
        for seat in document["seats"]:
            seat["last"] = seat["last"] if seat["who"] in [p.name for p in deal.playing] else None
    (tmp_path / "log").write_text(lines(documents))
    (tmp_path / "map.toml").write_text(TURNS_MAP)
    result = check_fairness(tmp_path / "log", map=tmp_path / "map.toml")
    assert (result.hands, result.verdict) == (0, "incomplete")
    assert "no fair sample" in " ".join(result.notes)


@pytest.mark.parametrize("hidden", [["hand"], ["hand", "cut", "open"], ["hand", "card", "melds"]])
def test_a_partial_log_still_shows_a_wrong_drop_and_nothing_false(audit, deals, hidden):
    due = with_faults(deals)
    toml = re.sub(rf'"data.({"|".join(hidden)})".*', "", EVENTS_MAP)
    result = audit(lines(events_of(deals)), toml)
    assert (set(found(result)) < set(due), result.points_overcharged) == (True, 20)
    assert result.kinds.get("illegal_move", 0) == ("card" not in hidden)
    assert ("drawn_cards" in gaps(result), gaps(result)["points"] > 0) == ("card" in hidden, True)


class Endless(Player):
    def drops(self, deal):
        return False

    def takes_the_open_card(self, deal):
        return False

    def declares(self, deal, distance):
        return False

    def discard(self, deal, costless):
        return deal.hands[self.name][-1]


@pytest.mark.parametrize("store", [in_a_folder, as_shuffled_events, as_documents])
def test_a_reshuffle_happens_when_it_is_due_logged_or_not(audit, tmp_path, store):
    deal = Deal("1", [Endless(name) for name in "abcdef"], Random(1)).play(longest=70)
    result = audit(*store([deal], tmp_path))
    expected = {"reshuffles": 2}
    if store is in_a_folder:
        expected["tables"] = 1
    assert (result.agreed, gaps(result)) == (1, expected)


def test_a_deal_that_the_log_cuts_off_is_not_checked_and_no_fault(audit, deals):
    events = events_of(deals)
    for start, end in [(1, -6), (7, -9), (8, -10)]:
        result = audit(lines(events[start:end]), EVENTS_MAP)
        assert (found(result), result.agreed, result.unchecked) == ([], 10, 2)
        assert gaps(result)["moves"] == 2


def test_a_table_of_moves_that_starts_in_mid_deal_is_no_fault(audit, deals, tmp_path):
    tables = storing.as_tables(deals)
    tables["moves"] = tables["moves"][2:-3]
    result = audit(storing.write_folder(tmp_path / "export", tables), TABLES_MAP)
    assert (found(result), result.unchecked) == ([], 2)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda line: line.replace("discard", "fling"), "'fling' is not known"),
        (lambda line: line[:60] + "\n", "not JSON"),
        (lambda line: line.replace("}", "", 1), "In data: This is not JSON"),
        (lambda line: "?\n", "not JSON"),
    ],
)
def test_a_bad_row_spoils_its_own_deal_at_most_and_is_named(audit, deals, spoil, cause):
    rows = lines(events_of(deals)).splitlines(keepends=True)
    at = next(n for n, row in enumerate(rows) if '"discard"' in row and '"103"' in row)
    result = audit("".join([*rows[:at], spoil(rows[at]), *rows[at + 1 :]]), EVENTS_MAP)
    (finding,) = result.worst["unreadable"]
    assert (result.agreed, result.disagreed, finding.place.line) == (11, 0, at + 1)
    assert cause in finding.detail


def test_rows_that_overlap_count_once_and_rows_that_differ_are_a_finding(audit, deals):
    events = events_of(deals)
    assert audit(lines(events + events[20:90]), EVENTS_MAP).agreed == 12
    other = {**events[0], "n": 999, "data": json.dumps({"stake": "7"})}
    (finding,) = audit(lines([*events, other]), EVENTS_MAP).worst["impossible_deal"]
    assert (finding.id, finding.place.line) == ("100", len(events) + 1)
    assert 'The point_value is "7" here, and "0.50" in' in finding.detail


MONEY_MAP = '[columns]\nnet = "amount"\nrake = "fee"'


def money_log(paid="-20.00", prize="18.00", fee="2.00", points=40):
    both = {"deal": 1, "point_value": "0.5", "rake": fee}
    loser = {"player": "b", "outcome": "middle_drop", "points": points, "net": paid}
    return as_csv(
        [both | loser, both | {"player": "a", "outcome": "won", "points": 0, "net": prize}]
    )


@pytest.mark.parametrize(
    ("log", "fee_percent", "due", "over", "under"),
    [
        (money_log(), 10, [], 0, 0),
        (money_log(), None, [], 0, 0),
        (money_log("(₹20.00)", "₹18"), 10, [], 0, 0),
        (money_log(prize="17.00", fee="3.00"), 10, [("wrong_amount", "a")], 1, 0),
        (money_log(prize="17.00", fee="3.00"), None, [], 0, 0),
        (money_log(prize="17.00"), None, [("wrong_amount", "a")], 1, 0),
        (money_log(prize="19.00", fee="1.00"), 10, [("wrong_amount", "a")], 0, 1),
        (money_log(fee="5.00"), 10, [("wrong_amount", "a")], 0, 0),
        (money_log("-30.00", "27.00", "3.00"), 10, [("wrong_amount", "b")], 10, 0),
        (money_log("-25.00", "22.50", "2.50", points=50), 10, [("overcharged", "b")], 5, 0),
        (money_log(points=50), 10, [("overcharged", "b")], 0, 0),
        (money_log(prize="21.00", fee=""), None, [("wrong_amount", "a")], 0, 1),
    ],
)
def test_money_has_one_finding_for_one_fault(audit, log, fee_percent, due, over, under):
    result = audit(log, MONEY_MAP, fee_percent=fee_percent)
    assert [finding[1:] for finding in found(result)] == due
    assert (result.amount_overcharged, result.amount_undercharged) == (over, under)


@pytest.mark.parametrize(("prize", "lost"), [("18.00", 0), ("15.50", Decimal("2.50"))])
def test_an_overcharged_winner_loses_only_what_their_prize_lacks(audit, prize, lost):
    log = money_log(prize=prize, fee="").replace("won,0", "won,5")
    result = audit(log, MONEY_MAP)
    assert (result.points_overcharged, result.amount_overcharged) == (5, lost)


def test_a_fee_is_checked_as_far_as_the_log_allows(audit):
    result = audit(money_log(), MONEY_MAP, fee_percent=None)
    assert (result.amounts_checked, gaps(result)["fees"]) == (2, 1)
    (finding,) = audit(money_log(fee="5.00"), MONEY_MAP).worst["wrong_amount"]
    assert finding.detail == "The fee is logged as 5.00, and the house kept 2.00."


@pytest.mark.parametrize(
    ("log", "detail"),
    [
        (
            money_log("-30.00", "27.00", "3.00"),
            "'b' paid 30.00 for 40 points at 0.5, which come to 20.00.",
        ),
        (
            money_log("-25.00", "22.50", "2.50", points=50),
            "'b' was charged 50 points for a middle drop, and the rules give 40. "
            "They paid 25.00, and owed 20.00.",
        ),
        (
            money_log(prize="17.00", fee="3.00"),
            "'a' got a prize of 17.00. The losers paid 20.00, which less the fee of 10% is 18.00.",
        ),
    ],
)
def test_a_finding_about_money_shows_its_sum(audit, log, detail):
    (finding,) = (finding for some in audit(log, MONEY_MAP).worst.values() for finding in some)
    assert finding.detail == detail


@pytest.mark.parametrize("log", [money_log(paid=""), money_log(prize="")])
def test_a_prize_is_not_checked_without_every_amount(audit, log):
    result = audit(log, MONEY_MAP)
    assert (found(result), gaps(result)["prizes"]) == ([], 1)


def test_a_platform_may_keep_finer_amounts_than_hundredths(audit):
    log = money_log("-0.125", "0.1125", "0.0125").replace(",0.5,", ",0.003125,")
    assert found(audit(log, MONEY_MAP)) == []
    assert audit(log.replace("0.1125", "0.1124"), MONEY_MAP).amount_overcharged == Decimal("0.0001")


def test_money_that_was_not_checked_is_never_0(audit, tmp_path):
    assert gaps(audit(money_log(fee=""), MONEY_MAP, fee_percent=None))["prizes"] == 1
    log = "player,wild_joker,cards,outcome,points,point_value,amount\nb,,,dropped,40,1,-900\n"
    result = audit(log, "", report=tmp_path / "r.html")
    assert (result.amount_overcharged, gaps(result)) == (
        None,
        {"amounts": 1, "drop_kind": 1, "moves": 1},
    )
    for text in (cli("audit", "-", stdin=log).stdout, (tmp_path / "r.html").read_text("utf-8")):
        assert ("Amount overcharged" in text, "Drop kind: 1 drop with no" in text) == (False, True)


BLIND_MAP = '[columns]\nkind = "move"\nn = "order"\ncard = "card"\n[moves]\nsat = "facts"'


def blind_log(*moves):
    rows = [
        "1,a,sat,0,,7H,",
        *(f"1,{m[0]},{m[1]},{n},{m[2]},,{m[3]}" for n, m in enumerate(moves, 1)),
    ]
    return "deal,player,kind,n,card,wild_joker,points,groups\n" + "\n".join(rows) + "\n"


A_TURN = ("a", "draw_stock", "", ""), ("a", "discard", "KS", "0")
WINS = ("b", "draw_open", "KS", ""), ("b", "declare", "KS", f"0,{WINNING.replace('QH', '7D')}")
WRONG = ("b", "draw_open", "KS", ""), ("b", "declare", "KS", f"0,{WINNING}")


@pytest.mark.parametrize(
    ("moves", "kinds", "over"),
    [
        ([*A_TURN, ("b", "drop", "", 40)], {"overcharged": 1}, 20),
        (
            [
                *A_TURN,
                ("b", "draw_open", "", ""),
                ("b", "discard", "2S", ""),
                ("a", "drop", "", 40),
            ],
            {},
            0,
        ),
        (
            [*A_TURN, ("b", "draw_open", "QS", ""), ("b", "discard", "2S", "")],
            {"illegal_move": 1},
            0,
        ),
        (
            [*A_TURN, ("b", "discard", "2S", ""), ("a", "drop", "", 45)],
            {"overcharged": 1, "illegal_move": 1},
            5,
        ),
        ([*A_TURN, *A_TURN, ("b", "drop", "", 20)], {"illegal_move": 1}, 0),
        ([*A_TURN, *WINS], {}, 0),
        ([*A_TURN, WINS[0], ("b", "discard", "KS", ""), (*WINS[1][:2], "", WINS[1][3])], {}, 0),
        ([*A_TURN, *WINS, ("a", "facts", "", 90)], {"unreadable": 1}, 0),
        ([*A_TURN, *WINS, ("a", "sat", "", 90)], {"overcharged": 1}, 10),
        ([*A_TURN, *WRONG, ("a", "sat", "", 30)], {"wrongly_accepted": 1}, 0),
    ],
)
def test_moves_with_no_hands(audit, moves, kinds, over):
    result = audit(blind_log(*moves), BLIND_MAP)
    assert (result.kinds, result.points_overcharged) == (kinds, over)


def test_an_illegal_move_in_a_record_hides_no_overcharge(deals):
    deal = next(d for d in deals if len(d.playing) > 1 and d.points[d.playing[1].name] < 25)
    loser = deal.playing[1].name
    deal.moves.append({"move": "drop", "player": loser})
    deal.points[loser] += 53
    answer = cli_json("audit", "-", stdin=lines([storing.as_record(deal)]))
    assert (answer["kinds"], answer["disagreed"]) == ({"overcharged": 1, "illegal_move": 1}, 1)
    assert [(p["player"], p["overcharged"]) for p in answer["players"]] == [(loser, 53)]


def test_only_keeps_some_rows_and_a_winner_may_keep_their_points(audit):
    rows = ["1,a,0,,,5", "1,a,3,last_standing,,42", "1,b,3.0,first_drop,,20"]
    log = "deal,player,action,outcome,cards,points,wild_joker\n" + "\n".join(rows)
    result = audit(log, "[rows]\nonly = { action = [1, 3] }\nwinner_points = false")
    assert (result.records, result.agreed, "left out 1 row" in result.notes[0]) == (2, 2, True)


def test_inputs_with_the_same_bytes_count_once(deals, tmp_path):
    with_faults(deals)
    folder, toml = in_a_folder(deals, tmp_path)
    (tmp_path / "map.toml").write_text(toml)
    again = shutil.copytree(folder, tmp_path / "again")
    result = audit_logs([folder, again], map=tmp_path / "map.toml")
    assert (result.points_overcharged, "counted once" in result.notes[0]) == (26, True)
    assert "users.csv was passed over: it has no deal column" in " ".join(result.notes)


def test_gathering_needs_no_duckdb(audit, deals, tmp_path, monkeypatch):
    with_faults(deals)
    monkeypatch.setitem(sys.modules, "duckdb", None)
    assert audit(*in_a_folder(deals, tmp_path)).points_overcharged == 26


def test_a_partition_that_is_too_large_is_split_again(audit, deals, tmp_path, monkeypatch):
    with_faults(deals)
    log = in_a_folder(deals, tmp_path)
    due = audit(*log)
    monkeypatch.setattr(partitions, "_MOST_BYTES_HELD", 2000)
    assert audit(*log) == due


@pytest.mark.slow
@pytest.mark.parametrize("check", [audit_logs, check_fairness, check_conduct])
def test_several_jobs_give_what_one_does(deals, tmp_path, check):
    with_faults(deals)
    log, toml = in_a_folder(deals, tmp_path)
    (map := tmp_path / "map.toml").write_text(toml)
    alone = check(log, map=map, jobs=1)
    assert (check(log, map=map, jobs=2), alone.deals) == (alone, 12)


def test_tallies_merge_in_any_order_and_can_be_pickled(deals, tmp_path):
    with_faults(deals)
    for deal in deals:
        (tmp_path / deal.id).write_text(lines([storing.as_record(deal)]))

    def tally_of(path):
        with open_scan(path, settings_of({}), {}) as (scan, _):
            scan.sources[0].number = sorted(tmp_path.iterdir()).index(path) if path.is_file() else 0
            scan.read_into(tally := AuditTally())
        return tally

    whole = tally_of(tmp_path)
    parts = [pickle.dumps(tally_of(file)) for file in tmp_path.iterdir()]
    backwards = AuditTally()
    for part in reversed(parts):
        backwards.merge(pickle.loads(part))
    assert whole.ledger.worst_off(9) == pickle.loads(pickle.dumps(backwards)).ledger.worst_off(9)
    assert (backwards.counts, backwards.worst, whole.wrongs.points_overcharged) == (
        whole.counts,
        whole.worst,
        26,
    )


def zipped(path, content, name="log.csv"):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return path.read_bytes()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (
            lambda z: z(b"deal\n" * 99).replace(b"\x14\x00\x00\x00\x08", b"\x14\x00\x01\x00\x08"),
            "is encrypted",
        ),
        (
            lambda z: (whole := z(Random(0).randbytes(999)))[:99] + b"?" + whole[100:],
            "log.csv is damaged",
        ),
        (lambda z: z(z(z(z(b"deal\n")))), "nested over 3 deep"),
        (lambda z: z(b"\n" * 2**27), "too large to read safely"),
        (lambda z: gzip.compress(b"x" * 2**27, 6), "too large to read safely"),
    ],
)
@pytest.mark.slow
def test_a_zip_that_cannot_be_read_names_the_cause(tmp_path, make, cause):
    (tmp_path / "log").write_bytes(make(lambda content: zipped(tmp_path / "z", content)))
    with pytest.raises(BadFile, match=cause):
        audit_logs(tmp_path / "log")


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_a_database_is_left_as_it_was_and_refused_while_in_use(audit, deals, tmp_path, journal):
    (folder := tmp_path / "base").mkdir()
    path, toml = in_sqlite(deals, folder)
    with closing(sqlite3.connect(path, isolation_level=None)) as base:
        base.execute(f"PRAGMA journal_mode = {journal}")
        base.execute("CREATE TABLE notes (a)")
        base.execute("BEGIN EXCLUSIVE")
        with pytest.raises(BadFile, match="in use"):
            audit(path, toml)
    before = path.read_bytes()
    assert (audit(path, toml).agreed, path.read_bytes(), list(folder.iterdir())) == (
        12,
        before,
        [path],
    )


def test_a_deal_with_too_many_rows_is_unreadable_alone(audit):
    rows = "".join(f"2,a,miss,{n},,,\n" for n in range(20_001))
    result = audit(blind_log(*A_TURN, ("b", "drop", "", 20)) + rows, BLIND_MAP)
    assert (result.agreed, "over 20,000 rows" in result.worst["unreadable"][0].detail) == (1, True)


def test_map_surveys_every_table_and_then_says_what_is_not_understood(deals, tmp_path):
    folder, toml = in_a_folder(deals, tmp_path)
    draft = cli("map", folder).stdout
    assert set(tomllib.loads(draft)["tables"]) == {"games", "moves-*", "players", "users"}
    assert [text in draft for text in ('# "detail.card" = ""', '# "THROW" = ""')] == [True, True]
    (tmp_path / "map.toml").write_text(toml.replace('PACK = "drop"', ""))
    draft = cli("map", folder, "--map", tmp_path / "map.toml").stdout
    assert ('# "PACK" = ""' in draft, '# "THROW" = ""' in draft) == (True, False)
    assert "Still needed for audit: a way to reach the tables below." in draft
    assert 'The table "users" cannot be reached: no column of it is deal' in draft
    (tmp_path / "map.toml").write_text(f"{toml}[tables.users.rows]\nskip = true")
    draft = cli("map", folder, "--map", tmp_path / "map.toml").stdout
    assert "Still needed for audit: no column." in draft


def test_an_outcome_is_never_offered_as_the_meaning_of_a_move():
    shown = cli("audit", "-", stdin="wild_joker,cards,outcome,points\n7,,DISCARD,0").stdout
    assert ("Did you mean" in shown, "[moves]" in shown) == (False, True)


@pytest.mark.skipif(not SHARED.exists(), reason="needs the shared inputs")
@pytest.mark.parametrize("log", ["events", "tables", "turns.jsonl"])
def test_the_shared_deals(log):
    path = SHARED / "deals" / log
    result = audit_logs(path, map=path.with_suffix(".toml"), fee_percent=10)
    due = {
        "overcharged": "5001 5009 5011 5017",
        "illegal_move": "5013 5021",
        "wrong_amount": "5007 5015 5023",
    }
    assert [f[:2] for f in found(result)] == sorted((i, k) for k in due for i in due[k].split())
    assert (result.deals, result.points_overcharged, str(result.amount_overcharged)) == (
        24,
        38,
        "58.60",
    )
