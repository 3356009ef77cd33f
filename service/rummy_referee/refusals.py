"""The one family of exceptions: what the referee raises when it will not give an answer."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache

from rummy_referee.printing import printable

Path = tuple[str | int, ...]

LONGEST_QUOTE = 64


@dataclass(frozen=True)
class Fault:
    """One thing wrong with a request, and where it is."""

    path: Path
    detail: str

    @property
    def pointer(self) -> str:
        """The place as a JSON Pointer (RFC 6901)."""
        return pointer_to(self.path)


class RefereeError(Exception):
    """A refusal. `code` is stable; `errors` names each place at fault."""

    code = "refused"

    def __init__(self, detail: str, path: Path = (), errors: Iterable[Fault] = ()) -> None:
        super().__init__(detail)
        self.detail = detail
        self.errors = tuple(errors) or (Fault(path, detail),)


class InvalidRequest(RefereeError):
    """The request has a wrong type, an unknown card, field or option, or too long a list."""

    code = "invalid_request"


class ImpossibleHand(RefereeError):
    """The cards cannot exist."""

    code = "impossible_hand"


class NotAllowed(RefereeError):
    """The rules forbid what was asked."""

    code = "not_allowed"


def require_seated(player: str, players: Container[str], path: Path) -> None:
    if player not in players:
        raise InvalidRequest(f"{quote(player)} is not one of the players.", path)


def pointer_to(path: Path) -> str:
    steps = (_shorten(str(step)).replace("~", "~0").replace("/", "~1") for step in path)
    return "".join(f"/{step}" for step in steps)


def quote(text: str) -> str:
    """A caller's text, made short and printable so that a message can carry it."""
    short = _shorten(text)
    if short.isprintable():
        return repr(short)
    return f"'{printable(short)}'"


def suggest(word: str, known: Iterable[str]) -> str:
    """What to write in place of an unknown name."""
    return _suggestion(_shorten(word).lower(), tuple(known))


@lru_cache(maxsize=1024)
def _suggestion(word: str, names: tuple[str, ...]) -> str:
    for cutoff in (0.8, 0.5):  # The same answer either way, but a high cutoff is far quicker.
        if nearest := get_close_matches(word, names, n=1, cutoff=cutoff):
            return f"Did you mean {nearest[0]!r}?"
    return f"Use one of: {', '.join(names)}."


def _shorten(text: str) -> str:
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "..."
