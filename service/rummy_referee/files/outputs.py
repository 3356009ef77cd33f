"""Writing results without ever destroying an input, or the last good result."""

import os
import re
import secrets
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import IO, Any, TypeVar

from rummy_referee.files.text import BadFile

_T = TypeVar("_T")
_STANDARD_OUTPUTS = (1, 2)
_TELLING_BYTES = 8192
_STARTS_A_RESULT = re.compile(
    rb"""(?sx) <!doctype[ ]html> .{,400} content="default-src[ ]'none';[ ]style-src
    | file[,\t]line[,\t]id[,\t]player[,\t]kind[,\t]overcharged[,\t]
    | \{"file":[^\n]*?,"line":\d+,"id":[^\n]*,"kind":"\w+","overcharged":"""
)


class Output:
    """Written beside its target, and renamed over it by `keep`. A pipe or device is written to.

    A failed write is remembered in `failure`, not raised, so that the verdict is still given.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.failure: str | None = None
        self._target = Path(os.path.realpath(path))
        self._draft: Path | None = None
        try:
            self._file = self._open()
        except OSError as error:
            raise BadFile(f"{path} cannot be written: {error.strerror}.") from None

    def write(self, text: str) -> None:
        if not self.failure:
            try:
                self._file.write(text.encode(errors="backslashreplace"))
            except OSError as error:
                self._fail(error)

    def keep(self, rest: str = "") -> None:
        self.write(rest)
        try:
            self._file.close()
            if self._draft and not self.failure:
                self._draft.replace(self._target)
        except OSError as error:
            self._fail(error)

    def close(self) -> None:
        with suppress(OSError):
            self._file.close()
        if self._draft:
            self._draft.unlink(missing_ok=True)

    def _open(self) -> IO[bytes]:
        identity = _identity(self.path)
        for descriptor in _STANDARD_OUTPUTS:
            if identity and identity == _identity(descriptor):
                return os.fdopen(os.dup(descriptor), "wb")
        if self.path.exists() and not self.path.is_file():
            return self.path.open("wb")
        self._draft = self._target.with_name(f".rummy-referee-{secrets.token_hex(6)}.part")
        file = self._draft.open("xb")
        with suppress(OSError):
            self._draft.chmod(stat.S_IMODE(self._target.stat().st_mode))
        return file

    def _fail(self, error: OSError) -> None:
        self.failure = self.failure or f"{self.path} could not be written: {error.strerror}."


class NotWritten(BadFile):
    """An output could not be written. The work was done, and `result` has it."""

    result: object = None


@contextmanager
def opened_outputs(inputs: Iterable[str], paths: Sequence[Any]) -> Iterator[list[Output | None]]:
    """One for each path that is given. Any that is not kept leaves its target as it was."""
    _require_apart(inputs, filter(None, paths))
    with ExitStack() as stack:
        yield [stack.enter_context(closing(Output(path))) if path else None for path in paths]


def require_written(result: _T, *outputs: Output | None) -> _T:
    if failures := [output.failure for output in outputs if output and output.failure]:
        error = NotWritten(" ".join(failures))
        error.result = result
        raise error
    return result


def _require_apart(inputs: Iterable[str], outputs: Iterable[Path]) -> None:
    """Files are compared by identity, since one file can have many names. `-` is standard input."""
    taken: set[object] = {_identity(0 if name == "-" else name) for name in inputs}
    for path in outputs:
        if path.is_char_device():
            continue
        if (identity := _identity(path) or os.path.realpath(path)) in taken:
            raise BadFile(f"{path} is also an input or another output, and would be overwritten.")
        taken.add(identity)


def _identity(file: Path | str | int) -> tuple[int, int] | None:
    try:
        found = os.stat(file)  # noqa: PTH116 (it may be a descriptor)
    except OSError:
        return None
    return found.st_dev, found.st_ino


def is_an_earlier_result(path: str) -> bool:
    """Whether it is a report or a findings file, which may well be kept in a log's folder."""
    with suppress(OSError):
        if Path(path).is_file():
            with Path(path).open("rb") as file:
                return bool(_STARTS_A_RESULT.match(file.read(_TELLING_BYTES)))
    return False
