"""The HTTP service."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app"]


def create_app() -> "Flask":
    """The WSGI app, set up from the RUMMY_REFEREE_* environment variables."""
    # Imported late, since every command loads this package for its settings.
    from rummy_referee.web.app import build_app
    from rummy_referee.web.settings import Settings

    return build_app(Settings.from_environment())
