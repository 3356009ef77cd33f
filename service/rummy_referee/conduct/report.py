"""The HTML report of `conduct`."""

from rummy_referee.conduct.results import Conduct
from rummy_referee.conduct.tally import ConductTally
from rummy_referee.evidence.plots import SubjectsPlot
from rummy_referee.logs.running.driver import Scan
from rummy_referee.reports.page import render

_PLOTS_BY_CHECK = {
    "feeding": SubjectsPlot(
        "Each pair: helpful discards", "More in 100 than expected", "Discards", 100
    ),
    "dumping": SubjectsPlot(
        "Each pair: wins given up", "More in 100 than apart", "Turns near a win", 100
    ),
    "shared_cards": SubjectsPlot(
        "Each pair: the partner's hand at a drop", "Cards further", "Hands"
    ),
}


def report_of(conduct: Conduct, tally: ConductTally, scan: Scan) -> str:
    plots = {}
    for name, plot in _PLOTS_BY_CHECK.items():
        if tests := [test for test in conduct.tests if test.name == name]:
            plots[plot.title] = plot.of(tests)
    players = conduct.players
    return render("conduct", scan, result=conduct, tally=tally, players=players, plots=plots)
