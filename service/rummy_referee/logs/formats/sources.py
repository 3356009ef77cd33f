"""The files of a log: one file, or those of a folder or a zip, each counted once."""

import hashlib
import lzma
import os
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, Any, NamedTuple, TypeVar, cast

from rummy_referee.files.scratch import copy_to_disk, temporary_folder
from rummy_referee.files.text import BadFile, open_input, start_of
from rummy_referee.logs.formats.folders import files_among, files_in, partition_columns, table_names
from rummy_referee.logs.formats.packing import require_modest, require_safe_to_unpack, unpacked
from rummy_referee.logs.formats.sqlite import SQLITE, require_not_in_use

ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_MOST_ZIPS_DEEP = 3
_ENCRYPTED = 1
_FOLDERS_NAMED = 5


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
    parts: tuple[str, ...] = ()
    """Its whole path as it was named, with any zips as folders."""
    table_names: tuple[str, ...] = ()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"archive": None}

    @property
    def digests(self) -> tuple[str, ...]:
        """An empty file has none, since it repeats nothing. Its folders may add to its rows."""
        return (f"{self.sha256} {sorted(self.folder_columns.items())}",) if self.size else ()

    @property
    def folder_columns(self) -> dict[str, str]:
        return partition_columns(self.parts[:-1])

    def stand_for(self, copy: "Source") -> None:
        self.copies += 1 + copy.copies

    def open(self) -> IO[bytes]:
        if self.member is None:
            return self.path.open("rb")
        self.archive = self.archive or zipfile.ZipFile(self.path)
        return self.archive.open(self.member)

    def start_of_neighbour(self, ending: str) -> bytes:
        """The first bytes of the file whose name is this one's and that ending, if there is one."""
        if self.member:
            neighbour = replace(self, member=self.member + ending)
        else:
            neighbour = replace(self, path=Path(f"{self.path}{ending}"))
        with suppress(FileNotFoundError, KeyError), neighbour.open() as stored:
            return start_of(stored)
        return b""

    def has_changed(self) -> bool:
        with self.open() as stored:
            return _sha256_of(stored) != self.sha256

    def copied_again(self, scratch: Path) -> "Source":
        """Makes the temporary copy at `path` again, for a process that cannot see it."""
        if not self.unpacked_from:
            return self
        with (outer := self.unpacked_from.copied_again(scratch)).open() as stored:
            return replace(self, path=copy_to_disk(unpacked(stored), scratch, outer.name))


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
        ours = {source.digests: source for source in self.sources}
        for source in copy.sources:
            if source.digests:
                ours[source.digests].stand_for(source)


_Input = TypeVar("_Input", Source, Log)


class Contents(NamedTuple):
    """What one file comes to."""

    sources: list[Source]
    passed_over: list[str]
    """As in a Listing."""


Lister = Callable[[list[Source]], Iterable[Contents]]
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
    listing = files_in(path)
    for file in listing.files:
        with _or_unreadable(_name_of(file)):
            if is_a_folder and not Path(file).is_file():
                unopened.append(_name_of(file))
            else:
                files.append(_on_disk(file, scratch))
    sources, passed_over = _together(lister(files))
    notes += _notes_on_folders([*map(_name_of, listing.passed_over), *passed_over])
    for source, names in zip(sources, table_names([s.parts for s in sources]), strict=True):
        source.table_names = names
    is_one_file = not is_a_folder and [source.name for source in sources] == [files[0].name]
    looks_like_a_flag = path.startswith("-") and path != "-"
    as_named = f"./{path}" if looks_like_a_flag else path
    return Log(_name_of(path), as_named, _each_once(sources, notes), is_one_file, unopened)


def _together(contents: Iterable[Contents]) -> Contents:
    whole = Contents([], [])
    for each in contents:
        whole.sources.extend(each.sources)
        whole.passed_over.extend(each.passed_over)
    return whole


def _notes_on_folders(folders: list[str]) -> list[str]:
    if not folders:
        return []
    more = len(folders[_FOLDERS_NAMED:])
    named = ", ".join(folders[:_FOLDERS_NAMED]) + (f" and {more:,} more" if more else "")
    return [f"Folders that start with an underscore were passed over, as Spark does: {named}."]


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
    size = path.stat().st_size
    parts = (name,) if file == "-" else PurePath(_name_of(os.path.abspath(file))).parts[1:]  # noqa: PTH100
    return Source(name, path.resolve(), size=size, packed_size=size, parts=parts)


def is_a_stream(path: str) -> bool:
    return path == "-" or not (Path(path).is_file() or Path(path).is_dir())


def sources_in(file: Source, scratch: Path, depth: int = 0) -> Contents:
    """The file itself or, of a zip, its members. Each is given its digest."""
    with _or_unreadable(file.name), file.open() as stored:
        file.sha256 = _sha256_of(stored)
        stored.seek(0)
        require_safe_to_unpack(stored, file.name, file.packed_size)
        start = start_of(stream := unpacked(stored))
        if start.startswith(SQLITE):  # After the digest, so that a later change shows in that.
            require_not_in_use(file.name, file.start_of_neighbour)
        if not start.startswith(ZIP):
            return Contents([file], [])
        if file.member or stream is not stored:
            copy = copy_to_disk(stream, scratch, file.name)
            file = replace(file, path=copy, member=None, unpacked_from=file)
        archive = zipfile.ZipFile(file.path)
    if "[Content_Types].xml" in archive.namelist():  # A workbook is a zip file too.
        archive.close()
        return Contents([file], [])
    members, passed_over = _members(archive, file, depth)
    inner = _together(sources_in(member, scratch, depth + 1) for member in members)
    return Contents(inner.sources, passed_over + inner.passed_over)


def _members(archive: zipfile.ZipFile, zipped: Source, depth: int) -> Contents:
    if depth == _MOST_ZIPS_DEEP:
        raise BadFile(
            f"{zipped.name}: zips are nested over {_MOST_ZIPS_DEEP} deep. Unzip it first."
        )
    by_name: defaultdict[str, list[zipfile.ZipInfo]] = defaultdict(list)
    for member in archive.infolist():  # Some Windows programs write backslashes.
        by_name[member.filename.replace("\\", "/")].append(member)
    names, passed_over = files_among(by_name, zipped.name)
    if any(len(by_name[name]) > 1 for name in names):
        raise BadFile(f"{zipped.name} has two files of one name. Zip them again.")
    members = [_member(archive, zipped, name, by_name[name][0]) for name in names]
    # zipfile gives no more of a member than its stated size, so those sizes can be trusted.
    require_modest(zipped.name, sum(member.size for member in members), zipped.packed_size)
    return Contents(members, passed_over)


def _member(archive: zipfile.ZipFile, zipped: Source, path: str, member: zipfile.ZipInfo) -> Source:
    name = f"{zipped.name}/{path}"
    if member.flag_bits & _ENCRYPTED:
        raise BadFile(f"{name} is encrypted. Unzip it with its password, and name the folder.")
    return Source(
        name,
        zipped.path,
        member.filename,
        size=member.file_size,
        packed_size=member.compress_size * zipped.packed_size // max(zipped.path.stat().st_size, 1),
        archive=archive,
        unpacked_from=zipped.unpacked_from,
        parts=(*zipped.parts, *PurePosixPath(path).parts),
    )


@contextmanager
def _or_unreadable(name: str) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError, OSError) as error:
        if isinstance(error, OSError) and error.errno:  # bz2 raises one with none.
            raise BadFile(f"{name}: {error.strerror}.") from None
        raise BadFile(f"{name} is damaged, and no readable xlsx or zip file: {error}.") from None
    except NotImplementedError:
        raise BadFile(f"{name} is packed by a method that is not read. Unzip it first.") from None


def _sha256_of(stored: IO[bytes]) -> str:
    return hashlib.file_digest(cast(Any, stored), "sha256").hexdigest()


def _name_of(path: str) -> str:
    return "standard input" if path == "-" else path.encode(errors="replace").decode()
