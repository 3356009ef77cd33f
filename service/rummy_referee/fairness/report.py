"""The fairness tests' HTML report."""

from collections.abc import Sequence

from rummy_referee.fairness import plots, wording
from rummy_referee.fairness.verdict import Fairness
from rummy_referee.logs.reading import Reading
from rummy_referee.logs.sources import Source
from rummy_referee.reports.page import render

_PLOTS = {
    "distance": ("How near a win hands start", "Cards further than the rest", 1),
    "deadwood": ("How much deadwood hands start with", "Points more than the rest", 1),
    "jokers": ("Jokers dealt", "More a hand than the rest", 1),
    "pure_sequences": ("Pure sequences dealt ready", "More in 100 hands", 100),
    "draws": ("Helpful cards from the stock", "More in 100 than chance", 100),
}


def fairness_report(sources: Sequence[Source], reading: Reading, fairness: Fairness) -> str:
    drawn = {}
    if fairness.card_counts:
        drawn["How often each card was dealt"] = plots.cards_plot(fairness.card_counts)
    for measure, (title, label, scale) in _PLOTS.items():
        if tests := [t for t in fairness.tests if t.measure == measure and "_by_" in t.name]:
            drawn[title] = plots.favour_plot(tests, label, scale)
    return render(
        "fairness",
        sources,
        reading,
        wording=wording,
        fairness=fairness,
        log=fairness.log,
        plots=drawn,
    )
