"""Which files of a folder or a zip belong to its log."""

import os
import re
from pathlib import Path
from typing import Any

from rummy_referee.files.text import BadFile


def files_in(path: str) -> list[str]:
    """The file itself, or those of a folder and its folders, less hidden ones."""
    if path == "-" or not Path(path).is_dir():
        return [path]
    found, seen = [], set()
    for folder, folders, names in os.walk(path, onerror=_cannot_list, followlinks=True):
        real = os.path.realpath(folder)
        if real in seen:  # Links may run in a circle.
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not is_hidden(name))
        found += [str(Path(folder, name)) for name in names if not is_hidden(name)]
    return sorted(found, key=by_name)


def _cannot_list(error: OSError) -> None:
    raise BadFile(f"{error.filename}: {error.strerror}.")


def is_hidden(name: str) -> bool:
    return any(re.match(r"\.[^.]|__MACOSX", part) for part in name.split("/"))


def by_name(name: str) -> list[Any]:
    """`day-2` comes before `day-10`."""
    return [int(part) if n % 2 else part for n, part in enumerate(re.split(r"(\d{1,30})", name))]
