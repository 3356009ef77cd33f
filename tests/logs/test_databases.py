"""SQLite and Parquet files, as sqlite3 and pyarrow write them."""

import json
import sqlite3
import uuid
from contextlib import closing
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from rummy_referee import BadFile, audit_logs
from rummy_referee.logs.formats.values import read_id
from tests.support.calls import cli
from tests.support.exporting import drop, insert_into, map_of, write, zip_of
from tests.support.samples import WINNING


@pytest.fixture
def path(tmp_path):
    return write(tmp_path / "log/base.sqlite", [drop(25)] * 100)


def changing(path, *statements):
    base = sqlite3.connect(path, isolation_level=None)
    for statement in statements:
        base.execute(statement)
    return closing(base)


def test_a_live_database_is_refused_through_a_link_and_in_a_zip(path, tmp_path):
    (link := tmp_path / "link").symlink_to(path)
    with changing(path, "PRAGMA journal_mode = WAL") as base:
        insert_into(base, [drop(25)] * 200)
        for named in (link, path.parent, zip_of(path.parent)):
            with pytest.raises(BadFile, match="in use"):
                audit_logs(named)
    assert audit_logs(link).records == 300


@pytest.mark.slow
def test_a_database_that_is_written_in_mid_run_is_refused(path):
    def write_more(*_):
        with changing(path, "UPDATE drops SET points = 20"):
            pass

    with changing(path, "PRAGMA journal_mode = WAL", "BEGIN") as base:
        insert_into(base, [drop(25)] * 45_000)
        base.execute("COMMIT")
    with pytest.raises(BadFile, match="changed while it was read"):
        audit_logs(path, progress=write_more)


def test_a_copy_with_an_unfinished_change_in_its_journal_is_refused(path):
    with changing(path, "PRAGMA cache_size = 1", "BEGIN") as base:
        insert_into(base, [drop(25)] * 20_000)
        copy = zip_of(path.parent)
    with pytest.raises(BadFile, match="in use"):
        audit_logs(copy)


@pytest.mark.parametrize(
    "statements",
    [
        ["CREATE INDEX by_card ON drops (json_extract(json_quote(cards), '$.a'))"],
        ["PRAGMA journal_mode = PERSIST", "UPDATE drops SET cards = NULL"],
        ["PRAGMA journal_mode = TRUNCATE", "UPDATE drops SET cards = NULL"],
    ],
)
def test_a_sound_database_is_read_whole(path, statements):
    with changing(path, *statements):
        pass
    for named in (path, path.parent, zip_of(path.parent)):
        result = audit_logs(named)
        assert (result.points_overcharged, result.complete, result.notes) == (500, True, [])


def test_a_virtual_table_whose_module_is_absent_is_named_and_the_rest_is_read(path, tmp_path):
    virtual = "'table', 'near', 'near', 0, 'CREATE VIRTUAL TABLE near USING vec0(a)'"
    view = "CREATE VIEW recent AS SELECT * FROM drops LIMIT 1"
    insert = f"INSERT INTO sqlite_master VALUES ({virtual})"
    with changing(path, view, "PRAGMA writable_schema = ON", insert):
        pass
    result = audit_logs(path)
    assert (result.points_overcharged, result.complete) == (500, False)
    assert "[near] needs an extension" in result.not_checked[-1].why
    assert "[near] needs an extension" in cli("map", path).stderr
    toml = "[tables.near.rows]\nskip = true\n[tables.recent.rows]\nskip = false"
    result = audit_logs(path, map=map_of(toml, tmp_path))
    assert (result.records, result.complete) == (101, True)


LIKE_JSON, ALL_ASCII = b'{"\xe9bcdefghijklm}', bytes(range(16))


@pytest.mark.parametrize("ending", [".sqlite", ".parquet"])
@pytest.mark.parametrize(
    ("blob", "name"),
    [
        ("Zoë आशा".encode(), "Zoë आशा"),
        (b'a\\x41"', 'a\\x41"'),
        *((each, uuid.UUID(bytes=each).hex) for each in (LIKE_JSON, ALL_ASCII, b"\xff" * 16)),
    ],
)
def test_a_binary_cell_is_its_text_or_else_in_hex(tmp_path, ending, blob, name):
    log = write(tmp_path / f"log{ending}", [drop(25, player=blob)])
    assert [each.player for each in audit_logs(log).players] == [name]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_json_may_be_stored_as_a_blob(tmp_path, encoding):
    groups = json.dumps([group.split() for group in WINNING.split("|")], ensure_ascii=False)
    row = {"wild_joker": "Q♥".encode(), "groups": groups.encode(encoding), "valid": 1}
    assert audit_logs(write(tmp_path / "a.sqlite", [row | {"outcome": "declared"}])).agreed == 1


@pytest.mark.parametrize(
    ("value", "kind", "path"),
    [
        ({"name": "Zoë\\".encode()}, pa.struct({"name": pa.binary()}), "name"),
        (["Zoë\\".encode(), None], pa.list_(pa.binary()), "0"),
        ([("é".encode(), "Zoë\\".encode())], pa.map_(pa.binary(), pa.binary()), "é"),
    ],
)
def test_so_is_one_within_a_parquet_struct_list_or_map(tmp_path, value, kind, path):
    table = pa.Table.from_pylist([drop(25)]).append_column("who", pa.array([value], kind))
    pq.write_table(table, log := tmp_path / "log.parquet")
    result = audit_logs(log, map=map_of(f'[columns]\n"who.{path}" = "player"', tmp_path))
    assert [each.player for each in result.players] == ["Zoë\\"]


@pytest.mark.parametrize("ending", [".parquet", ".csv"])
@pytest.mark.parametrize("id", [100, 0, 10**27 + 1])
def test_a_decimal_id_meets_the_whole_number(tmp_path, ending, id):
    decimal = Decimal(f"{id}.0000000000")
    deal = decimal if ending == ".parquet" else f"{decimal:f}"
    write(tmp_path / f"games{ending}", [{"deal": deal, "rules": "pool-201"}])
    write(tmp_path / "seats.csv", [drop(25, deal=id, player="a")])
    result = audit_logs(tmp_path)
    assert (result.agreed, result.records) == (1, 1)


WIDE_DECIMAL = pa.decimal256(76, 38)


def test_decimals_of_over_38_digits_keep_their_ids_and_amounts(tmp_path):
    ids = [0, 5, 10, 11, 10**14 + 2]
    games = {"deal": ids, "point_value": [Decimal("0.07")] * len(ids)}
    schema = pa.schema(dict.fromkeys(games, WIDE_DECIMAL))
    log = tmp_path / "log"
    write(log / "seats.csv", [drop(20, deal=id, player="a", amount="-1.40") for id in ids])
    pq.write_table(pa.table(games, schema), log / "games.parquet")
    result = audit_logs(log, map=map_of('[columns]\namount = "amount"', tmp_path))
    assert (result.agreed, result.records) == (5, 5)
    assert result.coverage.money.checked == Decimal("7.00")


@pytest.mark.parametrize(
    ("value", "kind"), [(10**15, WIDE_DECIMAL), ({"id": 5}, pa.struct({"id": WIDE_DECIMAL}))]
)
def test_one_that_cannot_be_read_exactly_is_refused(tmp_path, value, kind):
    table = pa.Table.from_pylist([drop(20)]).append_column("player", pa.array([value], kind))
    pq.write_table(table, log := tmp_path / "log.parquet")
    with pytest.raises(BadFile, match="Export it as text"):
        audit_logs(log)


def test_three_zeros_may_be_a_thousand_unless_the_column_is_a_decimal(tmp_path):
    ids = ["1.000", "1000.000", "-7.00", "7.50", "a.0", Decimal("0E-10")]
    assert list(map(read_id, ids)) == ["1.000", "1000", "-7", "7.50", "a.0", "0"]
    log = write(tmp_path / "log.parquet", [drop(25, player=Decimal("1.000"))])
    assert [each.player for each in audit_logs(log).players] == ["1"]


@pytest.mark.parametrize("query", ["", '[tables.log]\nquery = "SELECT * FROM log"'])
def test_a_null_in_a_struct_is_a_blank_and_not_the_lack_of_a_wild_joker(tmp_path, query):
    show = {"groups": WINNING, "outcome": "declared", "valid": True}
    rows = [show | {"table": {"cut": cut, "note": '{"a":null}'}} for cut in ("QH", None)]
    toml = f'[columns]\n"table.cut" = "wild_joker"\n{query}'
    result = audit_logs(write(tmp_path / "log.parquet", rows), map=map_of(toml, tmp_path))
    assert (result.agreed, result.disagreed, result.unreadable) == (1, 0, 1)


def test_a_struct_of_rules_has_nulls_for_the_options_that_are_not_changed(tmp_path):
    rows = [drop(25, rules={"preset": "pool-201", "first_drop": None})]
    rows += [drop(10, rules={"preset": None, "first_drop": 10})]
    rows += [drop(20, rules={"preset": None, "first_drop": None})]
    assert audit_logs(write(tmp_path / "log.parquet", rows)).agreed == 3


def repeated(value, times):
    return pa.DictionaryArray.from_arrays(pa.repeat(0, times), pa.array([value]))


@pytest.mark.parametrize(
    "make",
    [
        lambda: repeated("x" * 10**6, 3000),
        lambda: repeated(b"x" * 10**6, 3000),
        lambda: pa.StructArray.from_arrays([repeated("x" * 10**6, 3000)], ["a"]),
        lambda: pa.ListArray.from_arrays([0, 3000], repeated("x" * 10**6, 3000)),
        lambda: pa.array(["x" * 70_000_000]),
    ],
    ids=["text", "bytes", "struct", "list", "one cell"],
)
@pytest.mark.slow
def test_a_small_parquet_file_that_swells_hugely_is_refused(tmp_path, make):
    log = tmp_path / "log.parquet"
    pq.write_table(pa.table({"cards": make()}), log, compression="zstd", store_schema=False)
    with pytest.raises(BadFile, match=r"too large to read safely|takes too much memory"):
        audit_logs(log)
