"""Finding a map's dotted paths, such as `payload.card`, in a document."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from rummy_referee.files.text import Broken
from rummy_referee.logs.formats.documents import items_of, opened
from rummy_referee.logs.formats.values import normalised


@dataclass(slots=True)
class Found:
    """Values by their path. Those spelt just as the map has them count first."""

    exact: dict[str, Any] = field(default_factory=dict)
    alike: dict[str, Any] = field(default_factory=dict)

    def __or__(self, other: "Found") -> "Found":
        return Found(self.exact | other.exact, self.alike | other.alike)

    def values(self) -> dict[str, Any]:
        return self.alike | self.exact if self.alike else self.exact


class _Way(NamedTuple):
    """A key of an object at which one path ends, or through which several go on."""

    key: str
    is_exact: bool
    path: str = ""
    onward: "Paths | None" = None


class Paths:
    """Finds many paths in one pass."""

    def __init__(self, paths: dict[str, str]) -> None:
        """Each path is given with the part of it that is still to be followed."""
        self._paths = paths
        self._ways_among = lru_cache(maxsize=256)(self._find_ways)

    def found_in(self, document: Any) -> Found:
        found = Found()
        self._follow(document, found.exact, found.alike)
        return found

    def _follow(self, value: Any, exact: dict[str, Any], alike: dict[str, Any]) -> None:
        if type(value) is not dict:
            value = opened(value)
            if type(value) is Broken:  # Whatever was sought inside is lost with it.
                exact |= dict.fromkeys(self._paths, value)
                return
            if not isinstance(value, dict | list):
                return
            if isinstance(value, list):
                value = dict(items_of(value))
        for way in self._ways_among(tuple(value)):
            into = exact if way.is_exact else alike
            if way.onward:
                way.onward._follow(value[way.key], into, alike)
            else:
                into[way.path] = value[way.key]

    def _find_ways(self, keys: tuple[str, ...]) -> list[_Way]:
        """A key may have dots of its own, so the whole of a path is tried before its first step."""
        by_word = {normalised(key): key for key in reversed(keys)}

        def key_for(name: str) -> str | None:
            return name if name in keys else by_word.get(normalised(name))

        ways = []
        onward: dict[_Way, dict[str, str]] = {}
        for path, rest in self._paths.items():
            step, _, deeper = rest.partition(".")
            if (key := key_for(rest)) is not None:
                ways.append(_Way(key, key == rest, path))
            elif deeper and (key := key_for(step)):
                onward.setdefault(_Way(key, key == step), {})[path] = deeper
        return ways + [way._replace(onward=Paths(paths)) for way, paths in onward.items()]


def value_at(document: Any, path: str) -> Any:
    """None where there is nothing."""
    return _one_path(path).found_in(document).values().get(path)


@lru_cache(maxsize=64)
def _one_path(path: str) -> Paths:
    return Paths({path: path})
