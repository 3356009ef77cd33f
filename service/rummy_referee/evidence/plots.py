"""Plots for the reports, as SVG. No user's text is drawn, so none is misread as markup.

Each is as wide as a phone, so that its lettering is shown at its own size.
"""

import base64
import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from rummy_referee.evidence.results import Test

GREEN, RED, GREY = "#17694a", "#b3261e", "#6b746f"
_MOST_POINTS_AS_SHAPES = 500
_MOST_NUMBERED = 20
_STYLE: Any = {
    "svg.hashsalt": "rummy-referee",
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
}


class Plot(NamedTuple):
    image: str
    numbered: Sequence[Test] = ()
    """The flagged tests whose points carry the numbers from 1. The page names them."""
    unnumbered: int = 0


class SubjectsPlot(NamedTuple):
    """A plot with a point for each subject: how much data it has, and its effect."""

    title: str
    effect_label: str
    data_label: str
    scale: int = 1

    def of(self, tests: Sequence[Test]) -> Plot:
        flagged = sorted((test for test in tests if test.flagged), key=lambda test: test.p_value)
        numbered = flagged[:_MOST_NUMBERED]
        plain = [test for test in tests if not test.flagged]
        players = [test for test in plain if test.name.endswith("player")]
        others = [test for test in plain if test.name.endswith(("seat", "group"))]
        with new_axes(self.effect_label) as axes:
            self._scatter(axes, [test for test in plain if test.partner], "Pairs", "o", GREEN)
            self._scatter(axes, players, "Players", "o", GREEN)
            self._scatter(axes, others, "Seats, groups", "s", GREY)
            self._scatter(axes, flagged, "Found", "^", RED)
            for number, test in enumerate(numbered, start=1):
                point = test.hands, test.effect * self.scale
                axes.annotate(str(number), point, (4, 1), textcoords="offset points", color=RED)
            axes.set(xlabel=self.data_label, xlim=0)
            axes.xaxis.set_major_locator(MaxNLocator(4))
            axes.xaxis.set_major_formatter("{x:,.0f}")
            return Plot(as_data_url(axes), numbered, len(flagged) - len(numbered))

    def _scatter(self, axes: Axes, tests: list[Test], label: str, marker: str, colour: str) -> None:
        if tests:
            x, y = [test.hands for test in tests], [test.effect * self.scale for test in tests]
            as_pixels = len(tests) > _MOST_POINTS_AS_SHAPES
            axes.scatter(x, y, 24, colour, marker=marker, label=label, rasterized=as_pixels)


@contextmanager
def new_axes(label: str) -> Iterator[Axes]:
    with matplotlib.rc_context(_STYLE):
        axes = Figure((3.5, 2.6), layout="constrained").subplots()
        axes.axhline(0, color="black", linewidth=0.6)
        axes.set_ylabel(label)
        yield axes


def as_data_url(axes: Axes) -> str:
    tight: Any = {"columnspacing": 0.6, "handletextpad": 0.2, "borderaxespad": 0}
    axes.legend(frameon=False, ncols=3, loc="lower right", bbox_to_anchor=(1, 1), **tight)
    svg = io.BytesIO()
    axes.figure.savefig(svg, format="svg", metadata={"Date": None})  # type: ignore[union-attr]
    return "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode()
