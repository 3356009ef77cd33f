"""Filling in a report's template, inside the frame that names its inputs and rules."""

from datetime import UTC, datetime
from decimal import Decimal
from importlib.resources import files
from typing import Any

from rummy_referee.hands.cards import SUIT_SYMBOLS
from rummy_referee.hands.rules import BUILT_IN_PRESETS, OptionValue, Rules
from rummy_referee.logs.running.driver import Scan
from rummy_referee.printing import counted, printable
from rummy_referee.version import __version__


def changes_in_words(preset: str, changes: dict[str, OptionValue]) -> str:
    listed = ", ".join(f"{name} = {str(value).lower()}" for name, value in changes.items())
    return f"{preset} with {listed}" if listed else preset


def rules_in_words(rules: Rules) -> str:
    """As a built-in preset and its changes, so that it needs no rules file to be understood."""
    base = BUILT_IN_PRESETS.get(rules.preset, BUILT_IN_PRESETS["points"])
    words = changes_in_words(base.preset, rules.changes_from(base))
    return words if base.preset == rules.preset else f"{rules.preset}, which is {words}"


def asset(name: str) -> str:
    return (files("rummy_referee") / "assets" / name).read_text("utf-8")


def render(package: str, scan: Scan, template: str = "", **values: Any) -> str:
    """By default, with the template of that package's name."""
    from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

    loaders = [PackageLoader(f"rummy_referee.{name}") for name in (package, "reports")]
    jinja = Environment(loader=ChoiceLoader(loaders), autoescape=True, undefined=StrictUndefined)
    jinja.filters |= {
        "number": "{:,}".format,
        "amount": lambda amount, places: f"{Decimal(amount):,.{places}f}",
        "text": lambda value: printable(str(value)),
        "counted": counted,
        "zip": zip,
        "in_words": rules_in_words,
    }
    jinja.globals |= {"symbols": SUIT_SYMBOLS}
    return jinja.get_template(template or f"{package}.html").render(
        scan=scan,
        rules=scan.settings.usual_rules,
        own_presets=[
            r for name, r in scan.settings.presets.items() if name not in BUILT_IN_PRESETS
        ],
        map=scan.settings.map,
        version=__version__,
        made=datetime.now(UTC).strftime("%Y-%m-%d %H:%M UTC"),
        cards_css=asset("cards.css"),
        **values,
    )
