"""A referee for Indian rummy. Only what this module exports is public."""

from rummy_referee.api import *  # noqa: F403
from rummy_referee.api import __all__ as __all__
