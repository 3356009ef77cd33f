"""Filling in a report's template, inside the frame that names its inputs and rules."""

from collections.abc import Sequence
from datetime import UTC, datetime
from importlib.resources import files
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from rummy_referee.contract.requests.rules import rules_of
from rummy_referee.hands.cards import SUIT_SYMBOLS
from rummy_referee.hands.rules import BUILT_IN_PRESETS
from rummy_referee.logs.reading import Reading
from rummy_referee.logs.sources import Source
from rummy_referee.printing import printable
from rummy_referee.version import __version__


def render(room: str, sources: Sequence[Source], reading: Reading, **values: Any) -> str:
    loader = ChoiceLoader([PackageLoader(f"rummy_referee.{name}") for name in (room, "reports")])
    jinja = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    jinja.filters |= {"number": "{:,}".format, "amount": "{:,f}".format, "text": printable}
    jinja.globals |= {"symbols": SUIT_SYMBOLS}
    return jinja.get_template(f"{room}.html").render(
        sources=sources,
        rules=rules_of(reading.rules, reading.presets),
        usual=BUILT_IN_PRESETS["points"],
        own_presets=[r for name, r in reading.presets.items() if name not in BUILT_IN_PRESETS],
        map=reading.map,
        version=__version__,
        made=datetime.now(UTC).strftime("%Y-%m-%d %H:%M UTC"),
        cards_css=(files("rummy_referee") / "assets" / "cards.css").read_text("utf-8"),
        **values,
    )
