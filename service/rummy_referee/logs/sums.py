"""Named sums, which tallies add up."""

from operator import add, sub
from typing import Any, ClassVar, Self


class Sums:
    """The base of a dataclass whose fields are all sums. Two of a kind add up field by field."""

    __slots__ = ()
    __match_args__: ClassVar[tuple[str, ...]]

    def __add__(self, other: Self) -> Self:
        return type(self)(*map(add, self._values(), other._values()))

    def __sub__(self, other: Self) -> Self:
        return type(self)(*map(sub, self._values(), other._values()))

    def __reduce__(self) -> tuple[type[Self], tuple[Any, ...]]:
        return type(self), self._values()

    def _values(self) -> tuple[Any, ...]:
        return tuple([getattr(self, name) for name in self.__match_args__])
