"""The `--findings` file: every disagreement and unreadable row."""

import csv
import json
from collections.abc import Callable

from rummy_referee.audit.findings import Finding
from rummy_referee.contract.wire import encode
from rummy_referee.files.outputs import Output
from rummy_referee.logs.rows import Row
from rummy_referee.printing import printable

COLUMNS = ("file", "line", "id", "player", "kind", "overcharged", "undercharged", "detail")

Write = Callable[[Row, Finding], object]

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


def findings_writer(output: Output) -> Write:
    """JSON Lines or CSV, by the file's extension."""
    suffix = output.path.suffix.lower()
    if suffix in (".jsonl", ".ndjson", ".json"):
        return lambda *found: output.write(_json_line(_values(*found)))
    # Quoting every text keeps a ';' inside one from starting a new cell in some locales.
    dialect = "excel-tab" if suffix == ".tsv" else "excel"
    csv.writer(output, dialect).writerow(COLUMNS)
    table = csv.writer(output, dialect, quoting=csv.QUOTE_NONNUMERIC)
    return lambda *found: table.writerow(map(_inert, _values(*found)))


def _values(row: Row, found: Finding) -> tuple[str | int, ...]:
    player = found.player or ", ".join(charge.player for charge in found.charges)
    charges = found.overcharged, found.undercharged
    return row.source, row.line, found.id, player, found.kind, *charges, found.detail


def _json_line(values: tuple[str | int, ...]) -> str:
    line = encode(dict(zip(COLUMNS, values, strict=True))).decode()
    return printable(line, lambda char: json.dumps(char)[1:-1]) + "\n"


def _inert(value: str | int) -> str | int:
    if isinstance(value, int):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(_STARTS_A_FORMULA) else text
