"""Folders and zips as warehouses, Spark and Windows leave them."""

import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from rummy_referee import BadFile, audit_logs
from tests.support import storing
from tests.support.calls import cli
from tests.support.exporting import ENDINGS, drop, map_of, write, zip_of
from tests.support.playing import honest_deals
from tests.support.samples import ROOT

OLD_OFFICE_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)


@pytest.fixture(params=["folder", "zip", "zip with backslashes"])
def packed(request):
    separator = "\\" if "backslashes" in request.param else "/"
    return lambda folder: folder if request.param == "folder" else zip_of(folder, separator)


@pytest.fixture
def log(tmp_path):
    (folder := tmp_path / "log").mkdir()
    return folder


def put(path, content=b"x"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def test_a_dataset_that_pyarrow_partitioned_keeps_its_columns(log, packed):
    rows = [
        drop(25, rules="pool-201", player="a"),
        drop(25, rules="points", player="b/c=d é"),
        drop(20, rules=None, player="e"),
    ]
    pq.write_to_dataset(pa.Table.from_pylist(rows), log, partition_cols=["rules", "player"])
    result = audit_logs(packed(log))
    assert (result.agreed, result.points_overcharged, result.complete) == (2, 5, True)
    assert [each.player for each in result.players] == ["b/c=d é"]


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.slow
def test_a_folder_is_a_column_in_any_format_and_tells_equal_files_apart(log, ending):
    first = write(log / f"rules=pool-201/day=1/a{ending}", [drop(25)] * 50)
    put(log / f"rules=points/day=1/a{ending}", first.read_bytes())
    put(log / f"rules=points/day=1/copy{ending}", first.read_bytes())
    result = audit_logs(log)
    assert (result.agreed, result.points_overcharged) == (50, 250)
    assert audit_logs(first).agreed == audit_logs(first.parent).agreed == 50


@pytest.mark.parametrize("ending", [".csv", ".jsonl", ".parquet"])
@pytest.mark.parametrize("heading", ["rules", "Rules"])
def test_a_files_own_column_comes_before_its_folders(log, ending, heading):
    write(log / f"rules=points/a{ending}", [drop(25) | {heading: "pool-201"}])
    assert audit_logs(log).agreed == 1


@pytest.mark.parametrize("ending", [".csv", ".jsonl"])
def test_a_folders_column_serves_a_map_and_a_query(log, tmp_path, ending):
    write(log / f"drops/kind=pool-201/part-0{ending}", [drop(25)])
    write(log / f"drops/kind=test/part-0{ending}", [drop(99)])
    query = """[tables.drops]\nquery = "SELECT * FROM drops WHERE kind != 'test'\""""
    for toml in (query, '[rows]\nonly = { kind = ["pool-201"] }'):
        result = audit_logs(log, map=map_of(f'[columns]\nkind = "rules"\n{toml}', tmp_path))
        assert (result.agreed, result.records, result.complete) == (1, 1, True)


def test_a_needed_column_may_be_a_folder_of_an_untidy_file(log):
    header = "wild_joker,cards,points,note\n"
    untidy = f"March\n{header},,25\n\n,,,\n{header},,20,x\nTotal,,45,\n"
    put(log / "outcome=first_drop/a.csv", untidy.encode())
    result = audit_logs(log)
    assert (result.agreed, result.points_overcharged, result.unreadable) == (1, 5, 1)
    assert "totals" in result.worst["unreadable"][0].detail


def test_totals_in_json_are_known_under_a_folders_column(log):
    write(log / "rules=points/a.jsonl", [drop(20), {"outcome": "Total", "points": 20}])
    assert "totals" in audit_logs(log).worst["unreadable"][0].detail


def test_a_broken_row_spoils_only_its_deal_under_a_folders_column(log):
    shutil.copytree(ROOT / "examples/moves", log / "day=1")
    moves = log / "day=1/moves.csv"
    lines = moves.read_text().splitlines()
    lines[2] = '100,2,p1,THROW,"3S'  # Its quote is never closed.
    moves.write_text("\n".join(lines) + "\n")
    result = audit_logs(log, map=ROOT / "examples/moves.toml")
    (gap,) = [gap for gap in result.not_checked if gap.what == "moves"]
    assert gap.ids == ["100"]
    assert "a row that cannot be read" in gap.why


@pytest.mark.parametrize(
    "name",
    [
        *("_metadata", "_common_metadata", "_SUCCESS", ".part-0.csv.crc", "b.csv._COPYING_"),
        *("Thumbs.db", "day/thumbs.db", "desktop.ini", "~$log.xlsx", "a.csv-shm"),
    ],
)
def test_what_tools_leave_beside_the_data_is_passed_over(log, packed, name):
    write(log / "a.csv", [drop(25)])
    put(log / name, OLD_OFFICE_FILE)
    result = audit_logs(packed(log))
    assert (result.points_overcharged, result.complete, result.notes) == (5, True, [])


def test_sparks_unfinished_work_is_passed_over_with_a_note(log, packed):
    write(log / "_temporary/0/part-1.csv", [drop(90)])
    write(log / "_day=1/_drops.csv", [drop(25)])
    result = audit_logs(packed(log))
    assert (result.points_overcharged, result.complete) == (5, True)
    assert ["log/_temporary." in note for note in result.notes] == [True]
    assert audit_logs(log / "_temporary").points_overcharged == 70


@pytest.mark.parametrize(
    ("kind", "mark", "file"),
    [
        ("Delta", "_delta_log/00000000000000000000.json", "day=1/part-0.parquet"),
        ("Iceberg", "metadata/00001-a.metadata.json", "data/day=1/00000-0.parquet"),
        ("Hudi", ".hoodie/hoodie.properties", "day=1/a.parquet"),
    ],
)
def test_a_table_that_keeps_old_files_is_refused_whatever_part_is_named(
    log, packed, kind, mark, file
):
    put(log / "drops" / mark, b"{}")
    path = write(log / "drops" / file, [drop(25)])
    for named in (packed(log), log / "drops", path.parent, path):
        with pytest.raises(BadFile, match=rf"drops is an? {kind} table.* Export"):
            audit_logs(named)
    assert audit_logs(write(log / "drops/export/a.parquet", [drop(20)])).agreed == 1


def test_a_folder_may_be_called_metadata(log, packed):
    write(log / "metadata/a.csv", [drop(20)])
    assert audit_logs(packed(log)).agreed == 1


@pytest.mark.parametrize("file", ["part-00000.parquet", "day=1/000000_0.csv", "march.jsonl"])
@pytest.mark.slow
def test_each_table_may_have_a_folder(log, packed, tmp_path, file):
    tables = storing.as_tables(honest_deals("folders", 4))
    tables["players"][0]["score"] += 3
    for name, rows in tables.items():
        write(log / name / file, rows)
    result = audit_logs(packed(log), map=map_of(storing.TABLES_MAP, tmp_path))
    assert (result.agreed, result.points_overcharged, result.complete) == (3, 3, True)


def test_a_draft_names_a_tools_files_by_their_folder(log):
    write(log / "games/part-0.csv", [{"a": 1}])
    write(log / "moves/part-0.csv", [{"b": 1}])
    draft = cli("map", log).stdout
    assert ('[tables."games".columns]' in draft, "part" in draft) == (True, False)


@pytest.mark.parametrize(
    ("files", "pattern", "skipped"),
    [
        (["a.csv", "b.csv"], "log", 0),
        (["old/old.csv", "old/a.csv", "new/b.csv"], "old", 1),
        (["old/a.csv", "old/part-0.csv", "new/part-0.csv"], "old", 2),
        (["old/part-0.csv", "new/part-0.csv", "a.csv"], "part*", 2),
        (["old/part-0.csv", "new/part-0.csv"], "old/*", 1),
    ],
)
def test_which_files_a_pattern_fits(log, tmp_path, files, pattern, skipped):
    for file in files:
        write(log / file, [drop(20, player=file)])
    result = audit_logs(log, map=map_of(f'[tables."{pattern}".rows]\nskip = true', tmp_path))
    assert result.coverage.rows.set_aside == skipped


def test_a_query_knows_a_file_by_its_name_and_by_its_folder(log, tmp_path):
    write(log / "drops/a.csv", [drop(21)])
    write(log / "drops/b.csv", [drop(22)])
    write(log / "other/c.csv", [drop(20)])
    toml = '[tables.drops]\nquery = "SELECT a.* FROM drops a"'
    assert audit_logs(log, map=map_of(toml, tmp_path)).points_overcharged == 3


@pytest.mark.parametrize("points", [20, 25])
@pytest.mark.parametrize("findings", ["f.csv", "f.tsv", "f.jsonl"])
@pytest.mark.slow
def test_results_may_be_kept_in_the_logs_folder(log, points, findings):
    write(log / "a.csv", [drop(points)])
    outputs = {"report": log / "report.html", "findings": log / findings}
    first = audit_logs(log, **outputs)
    assert (first.records, first.complete) == (1, True)
    assert audit_logs(log, **outputs) == audit_logs(log) == first
    with pytest.raises(BadFile, match="also an input"):
        audit_logs(log, findings=log / "a.csv")


def test_a_file_of_another_format_is_never_cleared_and_may_be_skipped(log, tmp_path):
    write(log / "a.csv", [drop(20)])
    put(log / "old.xls", OLD_OFFICE_FILE)
    result = audit_logs(log)
    assert (result.agreed, result.complete) == (1, False)
    assert "old.xls is an old or locked Excel file" in result.not_checked[-1].why
    assert audit_logs(log, map=map_of("[tables.old.rows]\nskip = true", tmp_path)).complete
    with pytest.raises(BadFile, match="Save it as xlsx"):
        audit_logs(log, map=map_of('[tables.b]\nquery = "SELECT * FROM old"', tmp_path))
