"""The files of a log: one file, or those of a folder or a zip, each counted once."""

import gzip
import hashlib
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import IO, Any, TypeVar, cast

from rummy_referee.files.scratch import copy_to_disk, temporary_folder
from rummy_referee.files.text import GZIP, MIB, BadFile, open_input, start_of
from rummy_referee.logs.formats.folders import by_name, files_in, is_hidden

ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_MOST_UNPACKED = 256 * 1024 * MIB
_ALWAYS_UNPACKED = 64 * MIB
_MOST_SWELLING = 200
_MOST_ZIPS_DEEP = 3
_ENCRYPTED = 1
_JOURNALS = ("-wal", "-journal")


@dataclass
class Source:
    """One file, on disk or in a zip."""

    name: str
    path: Path
    member: str | None = None
    size: int = 0
    packed_size: int = 0
    sha256: str = ""
    number: int = 0
    """Its place among all the files of a run."""
    archive: zipfile.ZipFile | None = None
    unpacked_from: "Source | None" = None
    """If `path` is a temporary copy of a zip that was itself packed, this is that zip."""
    copies: int = 0
    """How many more files of the run have the same bytes."""

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"archive": None}

    @property
    def digests(self) -> tuple[str, ...]:
        """An empty file has none, since it repeats nothing."""
        return (self.sha256,) if self.size else ()

    def stand_for(self, copy: "Source") -> None:
        self.copies += 1 + copy.copies

    def open(self) -> IO[bytes]:
        if self.member is None:
            return self.path.open("rb")
        self.archive = self.archive or zipfile.ZipFile(self.path)
        return self.archive.open(self.member)

    def copied_again(self, scratch: Path) -> "Source":
        """Makes the temporary copy at `path` again, for a process that cannot see it."""
        if not self.unpacked_from:
            return self
        with (outer := self.unpacked_from.copied_again(scratch)).open() as stored:
            return replace(self, path=copy_to_disk(outer.unpacked(stored), scratch, outer.name))

    def unpacked(self, stored: IO[bytes]) -> IO[bytes]:
        if not start_of(stored).startswith(GZIP):
            return stored
        return cast(IO[bytes], _BoundedGzip(stored, self))


@dataclass
class Query(Source):
    """A table that SQL makes from the files of its log."""

    table: str = ""
    sql: str = ""
    inputs: list[Source] = field(default_factory=list)

    def copied_again(self, scratch: Path) -> "Query":
        return replace(self, inputs=[source.copied_again(scratch) for source in self.inputs])


@dataclass
class Log:
    """Files whose rows share deal ids."""

    name: str
    path: str
    """The path as a command would name it."""
    sources: list[Source] = field(default_factory=list)
    is_one_file: bool = True
    unopened: list[str] = field(default_factory=list)
    """What its folder holds besides plain files, such as links that lead nowhere."""
    queries: list[Query] = field(default_factory=list)

    @property
    def sources_and_queries(self) -> list[Source]:
        return [*self.sources, *self.queries]

    @property
    def digests(self) -> tuple[str, ...]:
        return tuple(sorted(digest for source in self.sources for digest in source.digests))

    def stand_for(self, copy: "Log") -> None:
        ours = {source.sha256: source for source in self.sources}
        for source in copy.sources:
            if source.digests:
                ours[source.sha256].stand_for(source)


_Input = TypeVar("_Input", Source, Log)


class _BoundedGzip(gzip.GzipFile):
    def __init__(self, stored: IO[bytes], source: Source) -> None:
        super().__init__(fileobj=stored, mode="rb")
        self._source = source

    def read1(self, size: int = -1) -> bytes:
        _require_modest(self._source.name, self.tell(), self._source.packed_size)
        return super().read1(size)


def _require_modest(name: str, size: int, packed_size: int) -> None:
    if size > _MOST_UNPACKED:
        raise BadFile(f"{name} unpacks to over 256 GiB. Unpack it yourself, and name the folder.")
    if size > max(_ALWAYS_UNPACKED, _MOST_SWELLING * packed_size):
        raise BadFile(
            f"{name} is too large to read safely: it unpacks to over 64 MiB and over "
            f"{_MOST_SWELLING} times its size. If you trust it, unpack it yourself."
        )


Lister = Callable[[list[Source]], Iterable[list[Source]]]
"""Gives `sources_in` of each file."""


@contextmanager
def open_logs(
    paths: Iterable[str], notes: list[str], queries: Mapping[str, str], lister: Lister | None = None
) -> Iterator[tuple[list[Log], Path]]:
    """The logs, and a folder for temporary files that goes when the work ends."""
    with temporary_folder() as scratch:
        lister = lister or partial(map, partial(sources_in, scratch=scratch))
        logs = _each_once([_log(path, scratch, notes, lister) for path in paths], notes)
        for log in logs:
            log.queries = [
                Query(f"{log.name}[{table}]", scratch, table=table, sql=sql, inputs=log.sources)
                for table, sql in queries.items()
            ]
        sources = [source for log in logs for source in log.sources_and_queries]
        for number, source in enumerate(sources):
            source.number = number
        try:
            yield logs, scratch
        finally:
            for archive in filter(None, (source.archive for source in sources)):
                archive.close()


def _log(path: str, scratch: Path, notes: list[str], lister: Lister) -> Log:
    is_a_folder = path != "-" and Path(path).is_dir()
    files, unopened = [], []
    for file in files_in(path):
        with _or_unreadable(_name_of(file)):
            if is_a_folder and not Path(file).is_file():
                unopened.append(_name_of(file))
            else:
                files.append(_on_disk(file, scratch))
    sources = [source for some in lister(files) for source in some]
    is_one_file = not is_a_folder and [source.name for source in sources] == [files[0].name]
    looks_like_a_flag = path.startswith("-") and path != "-"
    as_named = f"./{path}" if looks_like_a_flag else path
    return Log(_name_of(path), as_named, _each_once(sources, notes), is_one_file, unopened)


def _each_once(inputs: list[_Input], notes: list[str]) -> list[_Input]:
    """Keeps the first of the logs, or of one log's files, that have the same bytes."""
    firsts: dict[tuple[str, ...], _Input] = {}
    kept = []
    for each in inputs:
        if each.digests and each.digests in firsts:
            first = firsts[each.digests]
            notes.append(f"{each.name} has the same bytes as {first.name}: counted once.")
            first.stand_for(each)
        else:
            firsts[each.digests] = each
            kept.append(each)
    return kept


def _on_disk(file: str, scratch: Path) -> Source:
    name, path = _name_of(file), Path(file)
    if is_a_stream(file):  # It can be read only once.
        with open_input(file) as stream:
            path = copy_to_disk(stream, scratch, name)
    journals = [Path(f"{path}{ending}") for ending in _JOURNALS]
    if any(journal.is_file() and journal.stat().st_size for journal in journals):
        raise in_use(name)
    size = path.stat().st_size
    return Source(name, path.resolve(), size=size, packed_size=size)


def is_a_stream(path: str) -> bool:
    return path == "-" or not (Path(path).is_file() or Path(path).is_dir())


def sources_in(file: Source, scratch: Path, depth: int = 0) -> list[Source]:
    """The file itself or, of a zip, its members. Each is given its digest."""
    with _or_unreadable(file.name), file.open() as stored:
        file.sha256 = hashlib.file_digest(cast(Any, stored), "sha256").hexdigest()
        stored.seek(0)
        if not start_of(stream := file.unpacked(stored)).startswith(ZIP):
            return [file]
        if file.member or stream is not stored:
            copy = copy_to_disk(stream, scratch, file.name)
            file = replace(file, path=copy, member=None, unpacked_from=file)
        archive = zipfile.ZipFile(file.path)
    if "[Content_Types].xml" in archive.namelist():  # A workbook is a zip file too.
        archive.close()
        return [file]
    members = _members(archive, file, depth)
    return [source for member in members for source in sources_in(member, scratch, depth + 1)]


def _members(archive: zipfile.ZipFile, zipped: Source, depth: int) -> Iterator[Source]:
    if depth == _MOST_ZIPS_DEEP:
        raise BadFile(
            f"{zipped.name}: zips are nested over {_MOST_ZIPS_DEEP} deep. Unzip it first."
        )
    members = [m for m in archive.infolist() if not (m.is_dir() or is_hidden(m.filename))]
    sizes = {member.filename: member.file_size for member in members}
    if len(sizes) < len(members):
        raise BadFile(f"{zipped.name} has two files of one name. Zip them again.")
    # zipfile gives no more of a member than its stated size, so those sizes can be trusted.
    _require_modest(zipped.name, sum(sizes.values()), zipped.packed_size)
    for member in sorted(members, key=lambda member: by_name(member.filename)):
        name, packed = f"{zipped.name}/{member.filename}", member.compress_size
        if member.flag_bits & _ENCRYPTED:
            raise BadFile(f"{name} is encrypted. Unzip it with its password, and name the folder.")
        if any(sizes.get(member.filename + ending) for ending in _JOURNALS):
            raise in_use(name)
        packed = packed * zipped.packed_size // max(zipped.path.stat().st_size, 1)
        yield Source(
            name,
            zipped.path,
            member.filename,
            member.file_size,
            packed,
            archive=archive,
            unpacked_from=zipped.unpacked_from,
        )


@contextmanager
def _or_unreadable(name: str) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError) as error:
        raise BadFile(f"{name} is damaged, and no readable xlsx or zip file: {error}.") from None
    except OSError as error:
        raise BadFile(f"{name}: {error.strerror or error}.") from None
    except NotImplementedError:
        raise BadFile(f"{name} is packed by a method that is not read. Unzip it first.") from None


def in_use(name: str) -> BadFile:
    return BadFile(
        f"{name} is a database in use: it is locked, or has changes in its journal. "
        "Close it, or make a copy with sqlite3's .backup."
    )


def _name_of(path: str) -> str:
    return "standard input" if path == "-" else path.encode(errors="replace").decode()
