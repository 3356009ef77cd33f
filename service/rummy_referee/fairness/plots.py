"""The reports' plots, as SVG. No user's text is drawn, so none is misread as markup.

Each is as wide as a phone, so that its lettering is shown at its own size.
"""

import base64
import io
from collections.abc import Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from rummy_referee.evidence.results import Fairness, Test
from rummy_referee.fairness.checks import FEWEST_HANDS_TO_TEST, Evidence
from rummy_referee.fairness.frequencies import CardCounts
from rummy_referee.hands.cards import DECK, RANKS, SUIT_SYMBOLS

_GREEN, _RED, _GREY = "#17694a", "#b3261e", "#6b746f"
_STYLE: Any = {
    "svg.hashsalt": "rummy-referee",
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
}
_OF_SUBJECTS = {
    "distance": ("How near a win hands start", "Cards further than the rest", 1),
    "deadwood": ("How much deadwood hands start with", "Points more than the rest", 1),
    "jokers": ("Jokers dealt", "More a hand than the rest", 1),
    "pure_sequences": ("Pure sequences dealt ready", "More in 100 hands", 100),
    "draws": ("Helpful cards from the stock", "More in 100 than chance", 100),
    "winning_draws": ("Winning cards from the stock", "More in 100 than chance", 100),
}


def of_fairness(fairness: Fairness, evidence: Evidence) -> dict[str, str]:
    """By title."""
    plots = {}
    if fairness.hands >= FEWEST_HANDS_TO_TEST:
        plots["How often each card was dealt"] = cards_plot(evidence.frequencies.card_counts())
    for measure, (title, label, scale) in _OF_SUBJECTS.items():
        if tests := [t for t in fairness.tests if t.measure == measure and "_by_" in t.name]:
            unit = "Draws" if "draws" in measure else "Hands dealt"
            plots[title] = subjects_plot(tests, label, unit, scale)
    return plots


def cards_plot(counts: CardCounts) -> str:
    band = 200 * np.sqrt(counts.variance[0]) / counts.expected[0]
    suits = 100 * counts.excess[: len(DECK)].reshape(len(SUIT_SYMBOLS), -1)
    with matplotlib.rc_context(_STYLE):
        axes = _axes("% over its fair share")
        axes.axhspan(-band, band, color=_GREY, alpha=0.2, linewidth=0, label="19 in 20 fair counts")
        for (suit, symbol), excess in zip(SUIT_SYMBOLS.items(), suits, strict=True):
            axes.scatter(
                RANKS,
                excess,
                40,
                _RED if suit in "HD" else "black",
                marker=f"${symbol}$",
                linewidths=0,
            )
        if counts.expected[-1]:
            axes.scatter(["JK"], [100 * counts.excess[-1]], 50, _GREEN, marker="*")
        return _as_data_url(axes)


def subjects_plot(tests: Sequence[Test], label: str, unit: str, scale: int) -> str:
    plain = [test for test in tests if not test.flagged]
    kinds = (
        ("Pairs", "o", _GREEN, [test for test in plain if test.partner]),
        ("Players", "o", _GREEN, [test for test in plain if test.name.endswith("player")]),
        ("Seats, groups", "s", _GREY, [t for t in plain if t.name.endswith(("seat", "group"))]),
        ("Found", "^", _RED, [test for test in tests if test.flagged]),
    )
    with matplotlib.rc_context(_STYLE):
        axes = _axes(label)
        for name, marker, colour, some in kinds:
            if some:
                x, y = [t.hands for t in some], [t.effect * scale for t in some]
                axes.scatter(x, y, 24, colour, marker=marker, label=name, rasterized=len(x) > 500)
        axes.set(xlabel=unit, xlim=0)
        axes.xaxis.set_major_locator(MaxNLocator(4))
        axes.xaxis.set_major_formatter("{x:,.0f}")
        return _as_data_url(axes)


def _axes(label: str) -> Axes:
    axes = Figure((3.5, 2.6), layout="constrained").subplots()
    axes.axhline(0, color="black", linewidth=0.6)
    axes.set_ylabel(label)
    return axes


def _as_data_url(axes: Axes) -> str:
    tight: Any = {"columnspacing": 0.6, "handletextpad": 0.2, "borderaxespad": 0}
    axes.legend(frameon=False, ncols=3, loc="lower right", bbox_to_anchor=(1, 1), **tight)
    svg = io.BytesIO()
    axes.figure.savefig(svg, format="svg", metadata={"Date": None})  # type: ignore[union-attr]
    return "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode()
