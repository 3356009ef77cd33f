"""The `--findings` file: every disagreement and unreadable row."""

import csv
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rummy_referee.audit.findings import Finding
from rummy_referee.contract.wire import encode
from rummy_referee.logs.sources import Row

COLUMNS = ("file", "line", "id", "player", "kind", "overcharged", "undercharged", "detail")

Write = Callable[[Row, Finding], object]

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


@contextmanager
def findings_writer(path: Path) -> Iterator[Write]:
    """JSON Lines or CSV, by the file's extension."""
    if path.suffix.lower() in (".jsonl", ".ndjson", ".json"):
        with path.open("wb") as lines:
            yield lambda *found: lines.write(
                encode(dict(zip(COLUMNS, _values(*found), strict=True))) + b"\n"
            )
        return
    with path.open("w", encoding="utf-8", newline="") as text:
        # Quoting every text keeps a ';' inside one from starting a new cell in some locales.
        dialect = "excel-tab" if path.suffix.lower() == ".tsv" else "excel"
        csv.writer(text, dialect).writerow(COLUMNS)
        table = csv.writer(text, dialect, quoting=csv.QUOTE_NONNUMERIC)
        yield lambda *found: table.writerow(map(_inert, _values(*found)))


def _values(row: Row, found: Finding) -> tuple[str | int, ...]:
    player = found.player or ", ".join(charge.player for charge in found.charges)
    charges = found.overcharged, found.undercharged
    return row.source, row.line, found.id, player, found.kind, *charges, found.detail


def _inert(value: str | int) -> str | int:
    if isinstance(value, int):
        return value
    acts = value.lstrip().startswith(_STARTS_A_FORMULA) or value.startswith(("\t", "\r"))
    return f"'{value}" if acts else value
