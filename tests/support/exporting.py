"""Small tables, written by the tools that platforms write them with."""

import sqlite3
import zipfile
from contextlib import closing

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq

from tests.support.storing import as_csv, lines


def drop(points, **more):
    """A first drop costs 20 in points rummy, and 25 in a pool of 201."""
    return {"wild_joker": "", "cards": "", "outcome": "first_drop", "points": points} | more


def write(path, rows):
    """The format goes by the path's ending."""
    path.parent.mkdir(parents=True, exist_ok=True)
    _WRITERS[path.suffix](path, rows)
    return path


def _write_sqlite(path, rows):
    with closing(sqlite3.connect(path)) as base, base:
        base.execute(f"CREATE TABLE drops ({', '.join(rows[0])})")
        insert_into(base, rows)


def insert_into(base, rows):
    marks = ", ".join("?" * len(rows[0]))
    base.executemany(f"INSERT INTO drops VALUES ({marks})", [list(row.values()) for row in rows])


def _write_workbook(path, rows):
    book = openpyxl.Workbook()
    for cells in [rows[0].keys(), *(row.values() for row in rows)]:
        book.active.append(list(cells))
    book.save(path)


_WRITERS = {
    ".csv": lambda path, rows: path.write_text(as_csv(rows), "utf-8"),
    ".jsonl": lambda path, rows: path.write_text(lines(rows), "utf-8"),
    ".parquet": lambda path, rows: pq.write_table(pa.Table.from_pylist(rows), path),
    ".sqlite": _write_sqlite,
    ".xlsx": _write_workbook,
}
ENDINGS = list(_WRITERS)


def zip_of(folder, separator="/", method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path := folder.with_suffix(".zip"), "w", method) as archive:
        for file in sorted(folder.rglob("*")):
            name = separator.join(file.relative_to(folder.parent).parts)
            if file.is_dir():
                archive.writestr(name + separator, b"")
            else:
                archive.writestr(name, file.read_bytes())
    return path


def map_of(toml, folder):
    (folder / "map.toml").write_text(toml)
    return folder / "map.toml"
