"""The HTML report of `conduct`."""

from dataclasses import replace

from rummy_referee.conduct.results import Conduct
from rummy_referee.conduct.tally import ConductTally
from rummy_referee.evidence.plots import SubjectsPlot
from rummy_referee.evidence.results import Test
from rummy_referee.logs.running.driver import Scan
from rummy_referee.reports.page import render

_PLOTS_BY_CHECK = {
    "feeding": SubjectsPlot(
        "Each pair: helpful discards", "More in 100 than expected", "Discards", 100
    ),
    "dumping": SubjectsPlot("Each pair: points given away", "More a deal than expected", "Deals"),
    "shared_cards": SubjectsPlot(
        "Each pair: the partner's hand at a drop", "Cards further", "Hands"
    ),
}


def report_of(conduct: Conduct, tally: ConductTally, scan: Scan) -> str:
    plots = {}
    for name, plot in _PLOTS_BY_CHECK.items():
        if tests := _to_plot(name, conduct.tests):
            plots[plot.title] = plot.of(tests)
    return render(
        "conduct", scan, result=conduct, tally=tally, players=conduct.players, plots=plots
    )


def _to_plot(name: str, tests: list[Test]) -> list[Test]:
    """Of a pair's two tests of dumping, it draws the points, and marks either one's flag."""
    own = [test for test in tests if test.name == name]
    flagged = {(test.subject, test.partner) for test in own if test.flagged}
    return [
        replace(test, flagged=(test.subject, test.partner) in flagged)
        for test in own
        if test.measure != "deals_given_up"
    ]
