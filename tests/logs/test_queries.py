"""A table of a log as a query, and the parts of a map that do nothing."""

import hashlib
import json
import sqlite3
import tomllib
from contextlib import closing

import pytest

from rummy_referee import BadFile, audit_logs, load_map, validate
from tests.support import storing
from tests.support.calls import cli
from tests.support.playing import honest_deals
from tests.support.samples import WINNING
from tests.support.server import serving

DEALS = honest_deals("queries", 4)
IN_RUPEES = "SELECT game_id, user, chair, opening, score, net / 100.0 AS net FROM players"


def in_paise():
    tables = storing.as_tables(DEALS)
    for row in tables["players"]:
        row["net"] = int(row["net"] * 100)
    return tables


def map_with(tmp_path, table, sql, toml=storing.TABLES_MAP):
    (tmp_path / "map.toml").write_text(f"[tables.{table}]\nquery = {json.dumps(sql)}\n{toml}")
    return tmp_path / "map.toml"


def as_json_lines(folder, tables):
    folder.mkdir()
    for name, rows in tables.items():
        (folder / f"{name}.jsonl").write_text(storing.lines(rows))
    return folder


@pytest.mark.parametrize("store", [storing.write_folder, storing.write_sqlite, as_json_lines])
def test_a_query_replaces_its_table_in_any_format(tmp_path, store):
    tables, map = in_paise(), map_with(tmp_path, "players", IN_RUPEES)
    report, players = tmp_path / "r.html", len(tables["players"])
    result = audit_logs(store(tmp_path / "log", tables), map=map, fee_percent=10, report=report)
    assert (result.agreed, result.amounts_checked, result.complete) == (4, players, True)
    assert (
        result.coverage.rows.checked
        == result.coverage.rows.total
        == sum(len(t) for t in tables.values())
    )
    page = report.read_text()
    assert hashlib.sha256(map.read_bytes()).hexdigest() in page
    assert (IN_RUPEES in page, f"read {players} rows, and gave {players}." in page) == (True, True)


def test_a_query_may_add_a_table_from_one_that_is_out_of_reach(tmp_path):
    tables = storing.as_tables(DEALS) | {"stakes": [{"table": "007", "value": "0.50"}]}
    for game in tables["games"]:
        game |= {"stake": "", "table": "007"}
    sql = 'SELECT id AS deal, value AS point_value FROM games JOIN stakes USING ("table")'
    log = storing.write_folder(tmp_path / "log", tables)
    result = audit_logs(log, map=map_with(tmp_path, "priced", sql), fee_percent=10)
    assert (result.amounts_checked, result.complete) == (len(tables["players"]), True)
    draft = cli("map", log, "--map", tmp_path / "map.toml").stdout
    assert (tomllib.loads(draft)["tables"]["priced"]["query"], "reached" in draft) == (sql, False)


def test_a_table_that_a_query_only_mentions_is_still_passed_over(tmp_path):
    log = storing.write_folder(tmp_path / "log", in_paise() | {"score": [{"who": "a"}]})
    result = audit_logs(log, map=map_with(tmp_path, "players", IN_RUPEES))
    assert (result.complete, result.coverage.rows.unchecked) == (False, 1)


DROPS = "player,wild_joker,cards,outcome,points\n007,,,first_drop,9\n008,,,first_drop,100\n"


def of_drops(tmp_path, sql, text=DROPS):
    (tmp_path / "drops.csv").write_text(text)
    return audit_logs(tmp_path / "drops.csv", map=map_with(tmp_path, "drops", sql, ""))


@pytest.mark.parametrize("where", ["points > 20", "points = '100'", "player = '008'"])
def test_numbers_compare_as_numbers_and_ids_keep_their_zeros(tmp_path, where):
    result = of_drops(tmp_path, f"SELECT * FROM drops WHERE {where}")
    assert [(total.player, total.overcharged) for total in result.players] == [("008", 80)]
    assert (result.coverage.rows.total, result.coverage.rows.set_aside) == (2, 1)


def test_a_bad_row_is_not_lost_in_a_query(tmp_path):
    result = of_drops(tmp_path, "SELECT * FROM drops", DROPS + "1,2,3,4,5,6\n")
    assert (result.complete, result.coverage.rows.unreadable) == (False, 1)
    assert "drops.csv, line 4: The row has 6 cells" in result.worst["unreadable"][0].detail


def test_a_query_may_open_json(tmp_path):
    sql = "SELECT drops.* FROM drops, json_each('[1, 2]') WHERE player = '008'"
    assert of_drops(tmp_path, sql).disagreed == 2


FOR_EVER = "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) SELECT {} FROM n"


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        ("SELECT score FROM drops", "no such column: score"),
        ("SELECT * FROM other", "no such table: other"),
        ("SELEC 1", "syntax error"),
        ("-- nothing", "selects nothing"),
        ("SELECT 1; SELECT 2", "one statement"),
        ("DELETE FROM drops RETURNING *", "not authorized"),
        ("CREATE TABLE made AS SELECT * FROM drops", "not authorized"),
        ("ATTACH '{folder}/made' AS other", "not authorized"),
        ("VACUUM INTO '{folder}/made'", "authoriz"),
        ("PRAGMA writable_schema = ON", "not authorized"),
        ("SELECT * FROM pragma_database_list", "authoriz"),
        ("SELECT load_extension('{folder}/made')", "not authorized"),
        ("SELECT zeroblob(1e9)", "too big"),
        (FOR_EVER.format("max(x)"), "too many steps"),
        (FOR_EVER.format("x"), "over 100,000 rows"),
    ],
)
def test_a_query_can_only_read_and_a_bad_one_is_named(tmp_path, sql, cause):
    with pytest.raises(BadFile, match=rf"drops\.csv\[drops\]: .*{cause}"):
        of_drops(tmp_path, sql.format(folder=tmp_path))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["drops.csv", "map.toml"]


def test_a_view_is_read_only_if_the_map_names_it(tmp_path):
    tables = in_paise()
    tables["raw"] = tables.pop("players")
    log = storing.write_sqlite(tmp_path / "log.db", tables)
    with closing(sqlite3.connect(log)) as base:
        base.execute(f"CREATE VIEW players AS {IN_RUPEES.replace('players', 'raw')}")
        base.execute(f"CREATE VIEW endless AS {FOR_EVER.format('x')}")
    (tmp_path / "map.toml").write_text(f"{storing.TABLES_MAP}[tables.raw.rows]\nskip = true")
    result = audit_logs(log, map=tmp_path / "map.toml", fee_percent=10)
    assert (result.agreed, result.amounts_checked, result.complete) == (4, len(tables["raw"]), True)


@pytest.mark.slow
def test_a_query_is_never_run_for_a_request(tmp_path):
    map = map_with(tmp_path, "any", "NOT SQL", "")
    assert validate(WINNING, wild_joker="QH", map=load_map(map)).valid
    with serving(tmp_path, "--map", map) as server:
        groups = [group.split() for group in WINNING.split("|")]
        assert server.call("validate", {"wild_joker": "QH", "groups": groups})["valid"]


@pytest.mark.parametrize(
    ("toml", "note"),
    [
        ('[ranks]\n14 = "A"', "[ranks] does nothing for cards that are texts"),
        ('[moves]\nPACK = "drop"', "[moves] does nothing, since no column is move"),
        ('[columns]\nscor = "points"', "No table that was read has 'scor'"),
        ('[tables.drops.columns]\nnet = "amount"', "drops.csv has no 'net'"),
        ('[rows]\nonly = { mode = "cash" }', "only does nothing"),
        ("[tables.other.rows]\nskip = true", "[tables.other] fits no table"),
    ],
)
def test_a_part_of_a_map_that_does_nothing_is_noted(tmp_path, toml, note):
    (tmp_path / "drops.csv").write_text(DROPS)
    (tmp_path / "map.toml").write_text(toml)
    for command in ("audit", "map"):
        assert note in cli(command, tmp_path / "drops.csv", "--map", tmp_path / "map.toml").stderr


def test_case_does_not_matter_in_a_map_and_a_sound_one_gets_no_note(tmp_path):
    toml = storing.TABLES_MAP.replace('"deal"', '"DEAL"').replace('"drop"', '"Drop"')
    (tmp_path / "map.toml").write_text(toml)
    log = storing.write_folder(tmp_path / "log", storing.as_tables(DEALS))
    result = audit_logs(log, map=tmp_path / "map.toml")
    assert (result.agreed, result.notes) == (4, [])


def test_a_draft_suggests_the_obvious_only_in_comments():
    draft = cli("map", "-", stdin="user_id,game_id,colour\n1,2,red\n").stdout
    assert not any(tomllib.loads(draft).values())
    for entry in ('"user_id" = "player"', '"game_id" = "deal"', '"colour" = ""'):
        assert f"# {entry}" in draft
