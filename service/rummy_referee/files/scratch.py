"""The temporary disk."""

import errno
import io
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from rummy_referee.files.text import DAMAGED, MIB, BadFile


def _no_space() -> BadFile:
    return BadFile(
        f"The temporary disk, at {tempfile.gettempdir()}, is full or cannot be written. "
        "Free some space, or name another folder in TMPDIR."
    )


@contextmanager
def or_no_space() -> Iterator[None]:
    """Goes round any writing to the temporary disk."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise _no_space() from None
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
        raise _no_space() from None
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
