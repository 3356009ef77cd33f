"""The `--findings` file."""

import csv
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from rummy_referee.audit.findings import Finding
from rummy_referee.contract.wire import as_line
from rummy_referee.files.outputs import Output
from rummy_referee.printing import printable

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


class ListedFinding(NamedTuple):
    """The fields are the file's columns."""

    file: str
    line: int
    id: str
    player: str
    kind: str
    overcharged: int
    undercharged: int
    detail: str
    amount_overcharged: Decimal | None
    amount_undercharged: Decimal | None
    game: str


def as_listed(finding: Finding) -> ListedFinding:
    wrongs = finding.wrongs
    return ListedFinding(
        file=finding.place.file,
        line=finding.place.line,
        id=finding.id,
        player=finding.player or ", ".join(charge.player for charge in finding.charges),
        kind=finding.kind,
        overcharged=wrongs.points_overcharged,
        undercharged=wrongs.points_undercharged,
        detail=finding.detail,
        amount_overcharged=wrongs.amount_overcharged if wrongs.priced else None,
        amount_undercharged=wrongs.amount_undercharged if wrongs.priced else None,
        game=finding.game,
    )


def write_findings(findings: Iterable[ListedFinding], output: Output) -> None:
    """Writes JSON Lines or CSV, by the file's extension."""
    suffix = output.path.suffix.lower()
    if suffix in (".jsonl", ".ndjson", ".json"):
        for finding in findings:
            output.write(as_line(finding._asdict()))
        return
    # Quoting every text keeps a ';' inside one from starting a new cell in some locales.
    dialect = "excel-tab" if suffix == ".tsv" else "excel"
    csv.writer(output, dialect).writerow(ListedFinding._fields)
    table = csv.writer(output, dialect, quoting=csv.QUOTE_NONNUMERIC)
    table.writerows(map(_never_a_formula, finding) for finding in findings)


def _never_a_formula(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(_STARTS_A_FORMULA) else text
