"""Which files of a folder or a zip belong to its log, and what their folders say of them."""

import os
import re
from collections.abc import Collection, Iterable, Sequence
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import unquote

from rummy_referee.files.outputs import is_an_earlier_result
from rummy_referee.files.text import BadFile

_NO_DATA = re.compile(r"(?i)\.[^.].*|__MACOSX|thumbs\.db|desktop\.ini|~\$.*|.*\._COPYING_")
_KEPT_BY_SPARK = re.compile(r"_[^=.]*")
"""Spark passes over `_games.csv` as well, but a person may have named that."""
_BESIDE_A_DATABASE = re.compile(r"-(wal|shm|journal)$")
_PARTITION = re.compile(r"([^=]+)=(.*)")
_NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"
_NAMED_BY_A_TOOL = re.compile(r"(?i)((part|data|chunk|run)[-_.]?([rm]-)?)?\d|[0-9a-f]{8}")
_TABLE_FORMATS = {
    "a Delta": "_delta_log",
    "a Hudi": ".hoodie",
    "an Iceberg": "metadata/*.metadata.json*",
}
"""Each is known by a path in the table's folder."""


class Listing(NamedTuple):
    files: list[str]
    passed_over: list[str]
    """The folders that Spark would not read. A person might, so a note names them."""


def files_in(path: str) -> Listing:
    """The file itself, or those of a folder and its folders."""
    if path != "-":
        _refuse_a_part_of_a_table(Path(path))
    if path == "-" or not Path(path).is_dir():
        return Listing([path], [])
    listing = files_among(_names_under(path), path)
    files = [str(Path(path, name)) for name in listing.files]
    return listing._replace(files=[file for file in files if not is_an_earlier_result(file)])


def files_among(names: Collection[str], within: str) -> Listing:
    """The names are paths in the folder or zip `within`, with slashes. A folder's ends with one."""
    files, passed_over = [], set()
    for name in names:
        parts = name.split("/")
        _refuse_a_table(parts, within)
        if any(map(_NO_DATA.fullmatch, parts)):
            continue
        if kept_by_spark := next(filter(_KEPT_BY_SPARK.fullmatch, parts[:-1]), None):
            passed_over.add(
                "/".join([within.rstrip("/"), *parts[: parts.index(kept_by_spark) + 1]])
            )
        elif parts[-1] and not (_KEPT_BY_SPARK.fullmatch(parts[-1]) or _is_beside(name, names)):
            files.append(name)
    return Listing(sorted(files, key=_by_name), sorted(passed_over))


def _names_under(path: str) -> set[str]:
    """It names the folders that hold no data, but does not go into them."""
    found, seen = set(), set()
    for folder, folders, names in os.walk(path, onerror=_cannot_list, followlinks=True):
        real = os.path.realpath(folder)
        if real in seen:  # Links may run in a circle.
            folders.clear()
            continue
        seen.add(real)
        inner = Path(folder).relative_to(path)
        found |= {(inner / name).as_posix() for name in names}
        found |= {f"{(inner / name).as_posix()}/" for name in folders}
        folders[:] = sorted(filter(_may_hold_data, folders))
    return found


def _may_hold_data(folder: str) -> bool:
    return not (_NO_DATA.fullmatch(folder) or _KEPT_BY_SPARK.fullmatch(folder))


def _cannot_list(error: OSError) -> None:
    raise BadFile(f"{error.filename}: {error.strerror}.")


def _is_beside(name: str, names: Collection[str]) -> bool:
    database = _BESIDE_A_DATABASE.sub("", name)
    return database != name and database in names


def _by_name(name: str) -> list[Any]:
    """`day-2` comes before `day-10`."""
    pieces = re.split(r"(\d{1,30})", name)
    return [[int(piece) if n % 2 else piece for n, piece in enumerate(pieces)], name]


def _refuse_a_table(parts: list[str], within: str) -> None:
    for kind, mark in _TABLE_FORMATS.items():
        first, *rest = mark.split("/")
        if first not in parts:
            continue
        at = parts.index(first)
        if not rest or PurePosixPath(*parts[at:]).match(mark):
            raise _keeps_old_files(str(Path(within, *parts[:at])), kind)


def _refuse_a_part_of_a_table(path: Path) -> None:
    """Such as one of its partitions, or the files that a shell's star gave."""
    if not (path.is_dir() or path.suffix == ".parquet"):
        return
    whole = Path(os.path.abspath(path))  # noqa: PTH100 (a link goes by its own name)
    for part in (whole, *whole.parents):
        if not (part.is_file() or part.name == "data" or _PARTITION.fullmatch(part.name)):
            return
        for kind, mark in _TABLE_FORMATS.items():
            if any(part.parent.glob(mark)):
                raise _keeps_old_files(str(part.parent), kind)


def _keeps_old_files(folder: str, kind: str) -> BadFile:
    return BadFile(
        f"{folder} is {kind} table, which keeps replaced and deleted rows in its old files. "
        "Export its current rows to another folder, and name that. In Spark: "
        'spark.table("name").write.parquet("folder").'
    )


def partition_columns(folders: Iterable[str]) -> dict[str, str]:
    """Hive and Spark write a column as folders, such as `rules=pool-201`, and not in the files."""
    columns = {}
    for found in filter(None, map(_PARTITION.fullmatch, folders)):
        key, value = map(unquote, found.groups())
        columns[key] = "" if value == _NULL_PARTITION else value
    return columns


def table_names(paths: Sequence[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """For each file of a log, the names that its table goes by, with the likeliest first.

    A folder that holds the whole log names no table, nor does one that shares a file's name:
    `games/players.csv` may stand beside `games/games.csv`. But `games/part-0.csv` is `games`.
    """
    levels = zip(*(path[:-1] for path in paths), strict=False)
    shared = len(list(takewhile(lambda level: len(set(level)) == 1, levels)))
    of_files = {short_name(path[-1]) for path in paths}
    names = []
    for *folders, file in paths:
        own = [name for name in _not_partitions(folders[shared:]) if name not in of_files]
        if _NAMED_BY_A_TOOL.match(file):
            file = "/".join([*_not_partitions(folders)[-1:], file])
        names.append((file, *reversed(own)))
    return names


def _not_partitions(folders: Iterable[str]) -> list[str]:
    return [name for name in folders if not _PARTITION.fullmatch(name)]


def short_name(name: str) -> str:
    return name.partition(".")[0]
