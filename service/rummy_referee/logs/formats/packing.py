"""Files that are packed by gzip, bzip2 or xz, and how far anything packed may swell."""

import bz2
import gzip
import lzma
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import IO, Any, cast

from rummy_referee.files.text import DAMAGED, GZIP, MIB, BadFile, start_of

ALWAYS_UNPACKED = 64 * MIB
_MOST_UNPACKED = 256 * 1024 * MIB
_MOST_SWELLING = 200
_BZIP2 = re.compile(rb"BZh[1-9](1AY&SY|\x17rE8P\x90)")
_XZ = b"\xfd7zXZ\0"
_MOST_MEMORY_FOR_XZ = 512 * MIB


def unpacked(stored: IO[bytes]) -> IO[bytes]:
    """The stream itself, if it is not packed."""
    start = start_of(stored)
    if start.startswith(GZIP):
        return cast(IO[bytes], gzip.open(stored))
    if _BZIP2.match(start):
        return bz2.open(stored)
    if start.startswith(_XZ):
        return lzma.open(stored)
    return stored


def require_safe_to_unpack(stored: IO[bytes], name: str, packed_size: int) -> None:
    """Unpacking is far quicker than reading rows, so a file is measured before any is read."""
    size = 0
    try:
        for piece in _unpacked_pieces(stored):
            size += len(piece)
            require_modest(name, size, packed_size)
    except (OSError, EOFError, lzma.LZMAError):
        raise BadFile(f"{name} is cut short or damaged. Unpack what you can of it.") from None
    stored.seek(0)


def require_modest(name: str, size: int, packed_size: int) -> None:
    if size > _MOST_UNPACKED:
        raise BadFile(f"{name} unpacks to over 256 GiB. Unpack it yourself, and name the folder.")
    if size > max(ALWAYS_UNPACKED, _MOST_SWELLING * packed_size):
        raise BadFile(
            f"{name} is too large to read safely: it unpacks to over 64 MiB and over "
            f"{_MOST_SWELLING} times its size. If you trust it, unpack it yourself."
        )


def _unpacked_pieces(stored: IO[bytes]) -> Iterator[bytes]:
    stream = unpacked(stored)
    if isinstance(stream, gzip.GzipFile):
        with suppress(*DAMAGED):  # The rows before the damage are read, and the loss is reported.
            yield from iter(partial(stream.read1, MIB), b"")
    elif isinstance(stream, bz2.BZ2File):
        yield from _of_every_stream(stored, bz2.BZ2Decompressor)
    elif isinstance(stream, lzma.LZMAFile):
        unpacker = partial(lzma.LZMADecompressor, lzma.FORMAT_XZ, _MOST_MEMORY_FOR_XZ)
        yield from _of_every_stream(stored, unpacker)


def _of_every_stream(stored: IO[bytes], new_unpacker: Callable[[], Any]) -> Iterator[bytes]:
    """bz2.open and lzma.open take a damaged stream after the first for the file's end."""
    packed = stored.read(MIB)
    while packed:
        unpacker = new_unpacker()
        yield unpacker.decompress(packed, MIB)
        while not unpacker.eof:
            packed = stored.read(MIB) if unpacker.needs_input else b""
            if unpacker.needs_input and not packed:
                raise EOFError
            yield unpacker.decompress(packed, MIB)
        packed = unpacker.unused_data or stored.read(MIB)
