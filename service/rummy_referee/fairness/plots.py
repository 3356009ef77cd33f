"""The fairness report's plots, as SVG. No user's text is drawn, so none is misread as markup."""

import base64
import io
from collections.abc import Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from rummy_referee.fairness.pack import CardCounts
from rummy_referee.fairness.verdict import Test
from rummy_referee.hands.cards import CARDS

_GREEN, _RED, _GREY = "#17694a", "#b3261e", "#8b948f"
_STYLE: Any = {
    "svg.hashsalt": "rummy-referee",
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def cards_plot(counts: CardCounts) -> str:
    names = [name for name, there in zip(CARDS, counts.in_pack, strict=True) if there]
    band = 200 * np.sqrt(counts.variance[counts.in_pack]) / counts.expected[counts.in_pack]
    with matplotlib.rc_context(_STYLE):
        axes = _axes("% over its fair share")
        axes.bar(names, 2 * band, 1, -band, color=_GREY, alpha=0.2, label="95% of fair counts")
        axes.bar(names, 100 * counts.excess, 0.6, color=_GREEN)
        axes.tick_params("x", labelrotation=90, labelsize=8)
        axes.margins(x=0.01)
        return _as_data_url(axes)


def favour_plot(tests: Sequence[Test], label: str, scale: int = 1) -> str:
    kinds = (
        ("Players", "o", _GREEN, [t for t in tests if t.name.endswith("player") and not t.flagged]),
        ("Seats", "s", _GREY, [t for t in tests if t.name.endswith("seat") and not t.flagged]),
        ("Flagged", "^", _RED, [t for t in tests if t.flagged]),
    )
    with matplotlib.rc_context(_STYLE):
        axes = _axes(label)
        for name, marker, colour, some in kinds:
            if some:
                x, y = [t.hands for t in some], [t.effect * scale for t in some]
                axes.scatter(x, y, 36, colour, marker=marker, label=name, rasterized=len(x) > 500)
        axes.set(xlabel="Hands dealt", xscale="log")
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.minorticks_off()
        return _as_data_url(axes)


def _axes(label: str) -> Axes:
    axes = Figure((9, 3.2), layout="constrained").subplots()
    axes.axhline(0, color="black", linewidth=0.6)
    axes.set_ylabel(label)
    return axes


def _as_data_url(axes: Axes) -> str:
    axes.legend(frameon=False, ncols=3, loc="lower left", bbox_to_anchor=(0, 1))
    svg = io.BytesIO()
    axes.figure.savefig(svg, format="svg", metadata={"Date": None})  # type: ignore[union-attr]
    return "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode()
