"""Making the answers that every verdict has, quickly."""

from typing import Any, TypeVar

_T = TypeVar("_T")


def frozen(kind: type[_T], fields: dict[str, Any]) -> _T:
    """Give every field. A frozen dataclass's own `__init__` takes a third of a verdict's time."""
    made = object.__new__(kind)
    object.__setattr__(made, "__dict__", fields)
    return made
