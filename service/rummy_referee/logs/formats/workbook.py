"""The sheets of an xlsx workbook, as rows of text."""

import hashlib
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import IO, Any

from defusedxml.ElementTree import iterparse
from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import SHARED_STRINGS

from rummy_referee.files.text import MIB, BadFile, Broken
from rummy_referee.logs.formats.raw import HEADER_WITHIN, UNCALCULATED, SplitRow

_LAST_ROW = 1_048_576
_MOST_IN_ALL, _MOST_TEXT, _LARGEST_ROW = 2048 * MIB, 128 * MIB, 8 * MIB
_MOST_SWELLING = 100
_NEVER_READ = re.compile(r"calcChain|pivotCache|media/|embeddings/|drawings/|externalLinks/|model/")
_STRICT = b"purl.oclc.org/ooxml"
_NEVER_CALCULATED = re.compile(rb"""fullCalcOnLoad=["'](1|true)""")


class _Reader(ExcelReader):
    def read_strings(self) -> None:
        """openpyxl's own undoes half of an escape, after which `_x0041_` could mean two things."""
        if part := self.package.find(SHARED_STRINGS):  # type: ignore[no-untyped-call]
            with self.archive.open(part.PartName[1:]) as xml:
                for _, node in iterparse(xml):
                    if node.tag.endswith("}si"):
                        self.shared_strings.append(Text.from_tree(node).content)  # type: ignore[union-attr]
                        node.clear()


def read_sheets(
    path: Path, name: str, notes: list[str]
) -> Iterator[tuple[str, Iterator[SplitRow]]]:
    with ExitStack() as stack:
        stack.enter_context(warnings.catch_warnings())
        warnings.filterwarnings("ignore", module="openpyxl")  # It warns of styles that it drops.
        try:
            book = _Book(stack.enter_context(path.open("rb")), name)
        except BadFile:
            raise
        except Exception:  # openpyxl lets each layer's own errors through.
            raise BadFile(f"{name} is no readable xlsx workbook. Save it again.") from None
        repeats = book.hidden_repeats()
        for sheet in book.sheets:
            place = f"{name}[{sheet.title}]"
            if original := repeats.get(sheet.title):
                notes.append(f"{place} was not read: it is a hidden copy of {original}.")
                continue
            if sheet.sheet_state != "visible":
                notes.append(f"{place} is hidden. It repeats no other sheet, so it was read.")
            yield sheet.title, book.rows(sheet)


class _Book:
    def __init__(self, file: IO[bytes], name: str) -> None:
        with zipfile.ZipFile(file) as archive:
            if why := _why_too_large(archive):
                raise BadFile(f"{name} is too large to read safely: {why}. Save its sheets as CSV.")
            about = b"".join(archive.read(n) for n in archive.namelist() if "workbook.xml" in n)
        if _STRICT in about:
            raise BadFile(
                f"{name} is Strict Open XML. Save it as 'Excel Workbook (*.xlsx)', or as CSV."
            )
        # A program that cannot calculate stores 0 for every formula, and asks Excel to.
        self._no_values = (None, 0) if _NEVER_CALCULATED.search(about) else (None,)
        self._file = file
        self.sheets = _load(file, values=False).worksheets

    @cached_property
    def _with_stored_values(self) -> Any:
        return _load(self._file, values=True)

    def hidden_repeats(self) -> dict[str, str]:
        """For each hidden sheet that repeats another, the title of that other."""
        hidden = [sheet for sheet in self.sheets if sheet.sheet_state != "visible"]
        if not hidden:
            return {}
        seen = {self._digest(sheet): sheet.title for sheet in self.sheets if sheet not in hidden}
        firsts = {
            sheet.title: seen.setdefault(self._digest(sheet), sheet.title) for sheet in hidden
        }
        return {title: first for title, first in firsts.items() if title != first}

    def _digest(self, sheet: Any) -> bytes:
        digest = hashlib.sha256()
        for _, cells in self.rows(sheet):
            digest.update(repr(cells).encode())
        return digest.digest()

    def rows(self, sheet: Any) -> Iterator[SplitRow]:
        """The rows that are not blank, in the columns that some row near the top fills."""
        number, stored = 0, self._stored_rows(sheet.title)
        try:
            columns = _columns_in_use(sheet)
            values = sheet.iter_rows(max_col=max(columns, default=0) + 1, values_only=True)
            for number, row in enumerate(values, start=1):
                if number > _LAST_ROW:
                    raise ValueError(number)
                cells = [row[column] for column in columns]
                if any(map(_may_be_a_formula, cells)):
                    results = next(results for at, results in stored if at == number)
                    cells = [self._value(row[column], results, column) for column in columns]
                if any(cell is not None and str(cell).strip() for cell in cells):
                    yield number, list(map(_text, cells))
        except Exception:
            yield number + 1, Broken("The sheet is damaged from here on.", is_final=True)

    def _stored_rows(self, title: str) -> Iterator[tuple[int, Any]]:
        """The sheet again, with each formula's stored value. Most sheets never need it."""
        yield from enumerate(self._with_stored_values[title].iter_rows(), start=1)

    def _value(self, written: Any, results: Any, column: int) -> Any:
        if not _may_be_a_formula(written):
            return written
        cell = results[column]
        is_missing = cell.value in self._no_values and cell.data_type not in ("str", "b")
        return UNCALCULATED if is_missing else cell.value


def _load(file: IO[bytes], values: bool) -> Any:
    reader = _Reader(file, read_only=True, data_only=values, keep_links=False)
    reader.read()
    for sheet in reader.wb.worksheets:
        sheet.reset_dimensions()  # Programs often state them wrongly.
    return reader.wb


def _columns_in_use(sheet: Any) -> list[int]:
    """A column with nothing in the rows where a header may be has no heading, so is never read."""
    rows = islice(sheet.iter_rows(values_only=True), _LAST_ROW)
    filled = (
        [n for n, cell in enumerate(row) if cell is not None] for row in rows if _has_text(row)
    )
    return sorted({column for row in islice(filled, HEADER_WITHIN) for column in row})


def _has_text(row: Any) -> bool:
    return row.count(None) < len(row) and any(str(cell).strip() for cell in filter(None, row))


def _may_be_a_formula(value: Any) -> bool:
    return value.startswith("=") if type(value) is str else hasattr(value, "ref")


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if "_x" in (text := "" if value is None else str(value)):  # Escapes are of UTF-16 units.
        return unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text


def _why_too_large(archive: zipfile.ZipFile) -> str | None:
    parts = archive.infolist()
    size, packed = sum(p.file_size for p in parts), sum(p.compress_size for p in parts)
    if size > _MOST_IN_ALL or size > max(4 * _LARGEST_ROW, _MOST_SWELLING * packed):
        return f"it unpacks to {size // MIB:,} MiB"
    for part in parts:
        if "sharedStrings" in part.filename and part.file_size > _MOST_TEXT:
            return f"its texts unpack to {part.file_size // MIB:,} MiB"
        is_read = part.file_size > _LARGEST_ROW and not _NEVER_READ.search(part.filename)
        if is_read and _has_a_huge_row(archive, part):
            return "it has a row or a cell of over 8 MiB"
    return None


def _has_a_huge_row(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bool:
    unbroken = 0
    with archive.open(part) as xml:
        while unbroken < _LARGEST_ROW and (piece := xml.read(MIB)):
            unbroken = 0 if re.search(rb"row[> ]|si>", piece) else unbroken + len(piece)
    return unbroken >= _LARGEST_ROW
