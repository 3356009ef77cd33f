"""Points in long work at which a server may let other callers through. By default, nothing does."""

from collections.abc import Callable
from contextvars import ContextVar

on_pause: ContextVar[Callable[[], None] | None] = ContextVar("on_pause", default=None)


def pause() -> None:
    if let_others_through := on_pause.get():
        let_others_through()
