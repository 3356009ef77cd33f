"""A Parquet file, as rows of text. This is all that DuckDB is needed for."""

import codecs
import glob
import json
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from rummy_referee.contract import wire
from rummy_referee.files.text import BadFile, text_or_hex
from rummy_referee.logs.formats.packing import ALWAYS_UNPACKED
from rummy_referee.logs.formats.raw import RawTable, SplitRow
from rummy_referee.logs.formats.sources import Source
from rummy_referee.refusals import quote

PARQUET = b"PAR1"
_ROWS_AT_ONCE = 500
_LISTS = ("list", "array")
_NESTED = (*_LISTS, "struct", "map")
_ROW_NUMBER = "file_row_number"
_MEMORY = "300MB"
_MOST_SWELLING = 1000
"""It is more than for a zip, since a value that every row repeats is stored only once."""
_WIDE_DECIMALS = "SELECT name FROM parquet_schema(?) WHERE precision > 38"
"""DuckDB reads these as doubles, in which 5 may come out as 5.000000000000001."""
_DIGITS_OF_A_DOUBLE = 15
_WITH_NUMBERS_AS_WRITTEN = json.JSONDecoder(
    parse_float=wire.JsonNumber, parse_int=wire.JsonNumber, parse_constant=str
)


def read_parquet(source: Source, scratch: Path, parts: Sequence[range] = ()) -> Iterator[RawTable]:
    """Its one table, with lists and objects as JSON. `parts` count rows from 0."""
    with _opened(source, scratch) as file:
        yield RawTable(source.name, "row", source.table_names, file.rows(parts), file.headings)


def parquet_length(source: Source, scratch: Path) -> int:
    """Its rows, or 0 if it cannot be read in parts, since a column hides DuckDB's numbering."""
    with _opened(source, scratch) as file:
        if _ROW_NUMBER in map(str.lower, file.headings):
            return 0
        (length,) = file.select("count(*)").fetchone()
        return int(length)


class _ParquetFile:
    def __init__(self, base: Any, source: Source) -> None:
        self._base, self._source = base, source
        self._path = [glob.escape(str(source.path))]
        stated = "SELECT sum(total_uncompressed_size + num_values) FROM parquet_metadata(?)"
        self._require_modest(base.execute(stated, self._path))
        described = self.select("*", "LIMIT 0").description
        self.headings: list[str] = [heading for heading, *_ in described]
        self._kinds = [kind for _, kind, *_ in described]
        self._wide_decimals = self._find_wide_decimals()

    def select(self, columns: str, clause: str = "") -> Any:
        query = f"SELECT {columns} FROM read_parquet(?, hive_partitioning = false) {clause}"
        return self._base.execute(query, self._path)

    def rows(self, parts: Sequence[range]) -> Iterator[SplitRow]:
        if not any(parts):
            yield from self._rows_after(0, "")
        for part in filter(None, parts):
            clause = f"WHERE {_ROW_NUMBER} >= {part.start} AND {_ROW_NUMBER} < {part.stop}"
            yield from self._rows_after(part.start, clause)

    def _rows_after(self, number: int, clause: str) -> Iterator[SplitRow]:
        columns = [(f"#{at}", kind) for at, kind in enumerate(self._kinds, start=1)]
        sizes = " + ".join(f"coalesce(sum({_size_of(*column)}), 0)" for column in columns)
        with _or_unreadable(self._source):
            self._require_modest(self.select(sizes, clause))
            found = self.select(", ".join(self._columns_as_text()), clause)
            while rows := list(map(list, found.fetchmany(_ROWS_AT_ONCE))):
                for at, kind in enumerate(self._kinds):
                    _mend_column(rows, at, kind)
                yield from enumerate(rows, start=number + 1)
                number += len(rows)

    def _columns_as_text(self) -> Iterator[str]:
        for at, (heading, kind) in enumerate(zip(self.headings, self._kinds, strict=True), start=1):
            if heading in self._wide_decimals:
                yield _rounded(f"#{at}")
            else:
                yield _as_text(f"#{at}", kind)

    def _find_wide_decimals(self) -> set[str]:
        names = {name for (name,) in self._base.execute(_WIDE_DECIMALS, self._path).fetchall()}
        columns = zip(self.headings, self._kinds, strict=True)
        doubles = {heading for heading, kind in columns if kind.id == "double"}
        if nested := names - doubles:
            raise BadFile(
                f"{self._source.name} has {quote(min(nested))} inside a column, as a decimal of "
                "over 38 digits, which cannot be read exactly. Export it as text."
            )
        return names

    def _require_modest(self, measured: Any) -> None:
        (size,) = measured.fetchone()
        if (size or 0) > max(ALWAYS_UNPACKED, _MOST_SWELLING * self._source.packed_size):
            raise BadFile(
                f"{self._source.name} is too large to read safely: it unpacks to over 64 MiB and "
                f"over {_MOST_SWELLING:,} times its size. If you trust it, export it as CSV."
            )


def _size_of(value: str, kind: Any, depth: int = 0) -> str:
    """The SQL for the bytes of text in a value. It copies none, as making its JSON would."""
    if kind.id == "varchar":
        return f"coalesce(strlen({value}), 0)"
    if kind.id == "blob":
        return f"coalesce(octet_length({value}), 0)"
    if kind.id == "struct":
        fields = enumerate(kind.children, start=1)
        return " + ".join(
            _size_of(f"struct_extract_at({value}, {at})", inner, depth) for at, (_, inner) in fields
        )
    if kind.id == "map":
        (_, key), (_, item) = kind.children
        keys = _size_of_items(f"map_keys({value})", key, depth)
        return f"{keys} + {_size_of_items(f'map_values({value})', item, depth)}"
    return _size_of_items(value, _item_of(kind), depth) if kind.id in _LISTS else "1"


def _size_of_items(items: str, kind: Any, depth: int) -> str:
    size = _size_of(f"item{depth}", kind, depth + 1)
    return f"coalesce(list_sum(list_transform({items}, lambda item{depth}: {size})), 0)"


def _item_of(kind: Any) -> Any:
    return dict(kind.children)["child"]


def _as_text(column: str, kind: Any) -> str:
    """The SQL that gives a column as text, or a binary one as bytes."""
    if kind.id == "blob":
        return f"coalesce({column}, ''::BLOB)"
    text = f"to_json({column})::VARCHAR" if kind.id in _NESTED else f"{column}::VARCHAR"
    if kind.id == "decimal":  # As text, 100.000 could be a hundred thousand.
        text = rf"if({column} = 0, '0', regexp_replace({text}, '\.0{{3,}}$', ''))"
    return f"coalesce({text}, '')"


def _rounded(column: str) -> str:
    """The SQL that gives a double's sure digits as text, and fails if a whole one is lost."""
    digits = _DIGITS_OF_A_DOUBLE
    why = f"a decimal of over 38 digits has over {digits} before its point. Export it as text."
    text = f"coalesce(format('{{:.{digits}g}}', {column}), '')"
    return f"if(abs({column}) >= 1e{digits}, error('{why}'), {text})"


def _mend_column(rows: list[list[Any]], at: int, kind: Any) -> None:
    if kind.id == "blob":
        for row in rows:
            row[at] = text_or_hex(row[at])
    elif kind.id in _NESTED:
        for row in rows:
            if ":null" in row[at] or "\\x" in row[at]:
                mended = _mended(_WITH_NUMBERS_AS_WRITTEN.decode(row[at]), kind)
                row[at] = wire.encode(mended).decode()


def _mended(value: Any, kind: Any) -> Any:
    """DuckDB's JSON escapes bytes, and writes a NULL as null, which may mean none."""
    if value is None:
        return None
    if kind.id == "blob":
        return text_or_hex(codecs.decode(value, "unicode_escape").encode("latin-1"))
    if kind.id == "struct":
        return {name: _or_blank(value[name], inner) for name, inner in kind.children}
    if kind.id == "map":
        (_, key), (_, item) = kind.children
        key_of = (lambda name: _mended(name, key)) if key.id == "blob" else str
        return {key_of(name): _or_blank(each, item) for name, each in value.items()}
    if kind.id in _LISTS:
        item = _item_of(kind)
        return [_mended(each, item) for each in value]
    return value


def _or_blank(value: Any, kind: Any) -> Any:
    return "" if value is None else _mended(value, kind)


@contextmanager
def _opened(source: Source, scratch: Path) -> Iterator[_ParquetFile]:
    """DuckDB keeps to a fixed memory, spills to `scratch`, and never fetches an extension."""
    import duckdb

    settings: dict[str, Any] = {
        "memory_limit": _MEMORY,
        "threads": 2,
        "temp_directory": str(scratch / "duckdb"),
        "autoinstall_known_extensions": False,
    }
    with _or_unreadable(source), closing(duckdb.connect(config=settings)) as base:
        base.execute("SET enable_progress_bar = false")
        base.execute("SET disable_parquet_prefetching = true")  # It would pass the memory limit.
        yield _ParquetFile(base, source)


@contextmanager
def _or_unreadable(source: Source) -> Iterator[None]:
    import duckdb

    try:
        yield
    except duckdb.Error as error:
        why = str(error).splitlines()[0].replace(str(source.path), source.name)
        if "Out of Memory" in str(error):
            cure = "Write it with smaller row groups and pages, or as CSV"
            raise BadFile(f"{source.name} takes too much memory to read. {cure}.") from None
        raise BadFile(
            f"{source.name} is a Parquet file that is damaged or unreadable: {why}"
        ) from None
