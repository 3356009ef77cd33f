"""The sheets of an xlsx workbook, as rows of text."""

import hashlib
import shutil
import tempfile
import warnings
from collections.abc import Iterator
from typing import IO, Any

import openpyxl
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser

from rummy_referee.files.lines import Broken
from rummy_referee.files.text import BadFile
from rummy_referee.logs.delimited import SplitRow
from rummy_referee.logs.tables import UNCALCULATED
from rummy_referee.logs.unpacking import require_modest_workbook

_LAST_ROW, _LAST_COLUMN = 1_048_576, 16_384


def read_sheets(
    stream: IO[bytes], name: str, notes: list[str]
) -> Iterator[tuple[str, Iterator[SplitRow]]]:
    # A workbook is a zip file, which must be seekable; and openpyxl warns of styles it drops.
    with tempfile.TemporaryFile() as copy, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")
        shutil.copyfileobj(stream, copy)
        try:
            require_modest_workbook(copy, name)
            book = openpyxl.load_workbook(copy, read_only=True, data_only=True, keep_links=False)
        except BadFile:
            raise
        except Exception:  # openpyxl lets each layer's own errors through.
            raise BadFile(
                f"{name} is no readable xlsx workbook. Unzip it, or save it again."
            ) from None
        repeats = _hidden_repeats(book.worksheets)
        for sheet in book.worksheets:
            place = f"{name}[{sheet.title}]"
            if sheet.title in repeats:
                notes.append(
                    f"{place} was not read: it is a hidden copy of {repeats[sheet.title]}."
                )
                continue
            if sheet.sheet_state != "visible":
                notes.append(
                    f"{place} is hidden. It repeats no other sheet, so it was not skipped."
                )
            yield place, _rows(sheet)
        book.close()


def _hidden_repeats(sheets: list[Any]) -> dict[str, str]:
    hidden = [sheet for sheet in sheets if sheet.sheet_state != "visible"]
    if not hidden:
        return {}
    seen = {_digest(sheet): sheet.title for sheet in sheets if sheet not in hidden}
    firsts = {sheet.title: seen.setdefault(_digest(sheet), sheet.title) for sheet in hidden}
    return {title: first for title, first in firsts.items() if title != first}


def _digest(sheet: Any) -> bytes:
    digest = hashlib.sha256()
    for _, cells in _rows(sheet):
        digest.update(repr(cells).encode())
    return digest.digest()


class _Parser(WorkSheetParser):
    """openpyxl's own rows are padded to every empty row and column, and hide missing values."""

    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        if cell["value"] is None and element.find(FORMULA_TAG) is not None:
            is_empty_text = element.get("t") == "str" and element.find(VALUE_TAG) is not None
            cell["value"] = None if is_empty_text else UNCALCULATED
        return cell


def _rows(sheet: Any) -> Iterator[SplitRow]:
    """Those that are not blank."""
    book, last = sheet.parent, 0
    try:
        with sheet._get_source() as xml:
            parser = _Parser(xml, sheet._shared_strings, True, book.epoch, book._date_formats)
            for number, cells in parser.parse():
                parser.row_dimensions.clear()
                texts = {c["column"]: _text(c["value"]) for c in cells if c["value"] is not None}
                if not last < number <= _LAST_ROW or max(texts, default=0) > _LAST_COLUMN:
                    raise ValueError(number)
                last = number
                if any(map(str.strip, texts.values())):
                    yield number, _spread(texts)
    except Exception:
        yield last + 1, Broken("The sheet is damaged from here on.", is_final=True)


def _spread(texts: dict[int, str]) -> list[str]:
    cells = [""] * max(texts)
    for column, text in texts.items():
        cells[column - 1] = text
    return cells


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if "_x" in (text := str(value)):  # Excel's escapes are of UTF-16 units.
        return unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text
