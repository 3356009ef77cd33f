"""The temporary disk."""

import errno
import io
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from rummy_referee.files.text import DAMAGED, MIB, BadFile

_NO_SPACE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_NO_SPACE_FOR_SQLITE = ("SQLITE_FULL", "SQLITE_IOERR_WRITE")


def _no_space(folder: str | None) -> BadFile:
    disk = f"The temporary disk, at {folder}," if folder else "The temporary disk"
    return BadFile(
        f"{disk} is full or cannot be written. Free some space, or name another folder in TMPDIR."
    )


@contextmanager
def or_no_space() -> Iterator[None]:
    """Goes round any writing to the temporary disk."""
    try:
        yield
    except OSError as error:
        if error.errno in _NO_SPACE:
            raise _no_space(tempfile.tempdir) from None
        raise
    except sqlite3.OperationalError as error:
        if getattr(error, "sqlite_errorname", "") in _NO_SPACE_FOR_SQLITE:
            raise _no_space(None) from None  # SQLite chooses its own folder.
        raise


def copy_to_disk(stream: IO[bytes], scratch: Path, name: str) -> Path:
    """Some formats can only be read from a real file. The copy's name is never the log's."""
    try:
        with or_no_space(), tempfile.NamedTemporaryFile(dir=scratch, delete=False) as copy:
            while piece := cast(io.BufferedIOBase, stream).read1(MIB):
                copy.write(piece)
    except DAMAGED:
        raise BadFile(f"{name} is cut short or damaged.") from None
    return Path(copy.name)


@contextmanager
def temporary_folder(within: str | None = None) -> Iterator[Path]:
    try:
        folder = Path(tempfile.mkdtemp(prefix="rummy-referee-", dir=within))
    except OSError:
        raise _no_space(tempfile.tempdir) from None
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
