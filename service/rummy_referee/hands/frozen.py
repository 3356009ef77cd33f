"""Making the answers that every verdict has, quickly."""

from typing import Any, TypeVar

_T = TypeVar("_T")
_new, _set = object.__new__, object.__setattr__


def frozen(kind: type[_T], fields: dict[str, Any]) -> _T:
    """Give every field. A frozen dataclass's own `__init__` takes a third of a verdict's time."""
    made = _new(kind)
    _set(made, "__dict__", fields)
    return made
