"""The sheets of an xlsx workbook, as rows of text."""

import shutil
import tempfile
import warnings
from collections.abc import Iterator
from typing import IO, Any

import openpyxl

from rummy_referee.files.lines import Broken
from rummy_referee.files.text import BadFile
from rummy_referee.logs.delimited import SplitRow


def read_sheets(stream: IO[bytes], name: str) -> Iterator[tuple[str, Iterator[SplitRow]]]:
    # A workbook is a zip file, which must be seekable; and openpyxl warns of styles it drops.
    with tempfile.TemporaryFile() as copy, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")
        shutil.copyfileobj(stream, copy)
        try:
            book = openpyxl.load_workbook(copy, read_only=True, data_only=True)
        except Exception:  # openpyxl lets each layer's own errors through.
            raise BadFile(
                f"{name} is no readable xlsx workbook. Unzip it, or save it again."
            ) from None
        for sheet in book.worksheets:
            yield sheet.title, _rows(sheet)
        book.close()


def _rows(sheet: Any) -> Iterator[SplitRow]:
    sheet.reset_dimensions()  # Some programs record too small a size, which would hide rows.
    number = 0
    try:
        for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
            yield number, [_text(value) for value in values]
    except Exception:
        yield number + 1, Broken("The sheet is damaged from here on.")


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
