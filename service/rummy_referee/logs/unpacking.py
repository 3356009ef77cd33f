"""Checking what a zip file is, and what it would unpack to, before a workbook reader sees it."""

import re
import zipfile
from typing import IO

from rummy_referee.files.text import BadFile

_MIB = 1024 * 1024
_MOST_IN_ALL = 2048 * _MIB
_MOST_HELD_AT_ONCE = 128 * _MIB
_LARGEST_ROW = 8 * _MIB
_MOST_SWELLING = 100
_NEVER_READ = re.compile(r"calcChain|pivotCache|media/|embeddings/|drawings/|externalLinks/|model/")
_STRICT = b"purl.oclc.org/ooxml"


def require_modest_workbook(file: IO[bytes], name: str) -> None:
    """zipfile gives no more of a part than its stated size, so those sizes can be trusted."""
    with zipfile.ZipFile(file) as archive:
        if "[Content_Types].xml" not in archive.namelist():
            raise BadFile(f"{name} is a zip file, but no workbook. Unzip it first.")
        if why := _why_too_large(archive):
            raise BadFile(f"{name} is too large to read safely: {why}. Save its sheets as CSV.")
        if _STRICT in _start(archive, "_rels/.rels") + _start(archive, "xl/workbook.xml"):
            raise BadFile(
                f"{name} is Strict Open XML. Save it as 'Excel Workbook (*.xlsx)', or as CSV."
            )


def _start(archive: zipfile.ZipFile, part: str) -> bytes:
    if part not in archive.namelist():
        return b""
    with archive.open(part) as xml:
        return xml.read(4096)


def _why_too_large(archive: zipfile.ZipFile) -> str | None:
    parts = archive.infolist()
    size, packed = sum(p.file_size for p in parts), sum(p.compress_size for p in parts)
    if size > _MOST_IN_ALL or size > max(4 * _LARGEST_ROW, _MOST_SWELLING * packed):
        return f"it unpacks to {size // _MIB:,} MiB"
    for part in parts:
        if "sharedStrings" in part.filename and part.file_size > _MOST_HELD_AT_ONCE:
            return f"its texts unpack to {part.file_size // _MIB:,} MiB"
        if (
            part.file_size > _LARGEST_ROW
            and not _NEVER_READ.search(part.filename)
            and _has_a_huge_row(archive, part)
        ):
            return "it has a row or a cell of over 8 MiB"
    return None


def _has_a_huge_row(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bool:
    unbroken = 0
    with archive.open(part) as xml:
        while unbroken < _LARGEST_ROW and (piece := xml.read(_MIB)):
            unbroken = (
                0
                if b"row>" in piece or b"row " in piece or b"si>" in piece
                else unbroken + len(piece)
            )
    return unbroken >= _LARGEST_ROW
