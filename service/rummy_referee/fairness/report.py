"""The HTML report of `fairness`, and its plots."""

import numpy as np

from rummy_referee.evidence.plots import GREEN, GREY, RED, Plot, SubjectsPlot, as_data_url, new_axes
from rummy_referee.fairness.checks.frequencies import CardCounts, Frequencies
from rummy_referee.fairness.evidence import FEWEST_HANDS_TO_TEST, Evidence
from rummy_referee.fairness.pack import pack_of
from rummy_referee.fairness.results import Fairness
from rummy_referee.hands.cards import DECK, PRINTED_JOKER, RANKS, SUIT_SYMBOLS
from rummy_referee.reports.page import render

_HANDS, _OVER_CHANCE = "Hands dealt", "More in 100 than chance"
_PLOTS_BY_MEASURE = {
    "distance": SubjectsPlot("How near a win hands start", "Cards further than the rest", _HANDS),
    "deadwood": SubjectsPlot(
        "How much deadwood hands start with", "Points more than the rest", _HANDS
    ),
    "jokers": SubjectsPlot("Jokers dealt", "More a hand than the rest", _HANDS),
    "pure_sequences": SubjectsPlot("Pure sequences dealt ready", "More in 100 hands", _HANDS, 100),
    "draws": SubjectsPlot("Helpful cards from the stock", _OVER_CHANCE, "Draws", 100),
    "winning_draws": SubjectsPlot("Winning cards from the stock", _OVER_CHANCE, "Draws", 100),
}


def report_of(fairness: Fairness, evidence: Evidence) -> str:
    sample = evidence.logged
    packs = [str(pack_of(sample, changes)) for changes in evidence.changes]
    return render(
        "fairness",
        evidence.scan,
        result=fairness,
        tally=sample.tally,
        players=len(evidence.possible.players.names),
        tables=dict.fromkeys((table.rules, table.are_stated) for table in sample.tables.names),
        packs=[pack for pack in dict.fromkeys(packs) if pack],
        plots=_plots_by_title(fairness, evidence),
    )


def _plots_by_title(fairness: Fairness, evidence: Evidence) -> dict[str, Plot]:
    plots = {}
    if fairness.hands >= FEWEST_HANDS_TO_TEST:
        counts = evidence.once(Frequencies).card_counts()
        plots["How often each card was dealt"] = Plot(_cards_plot(counts))
    of_subjects = [test for test in fairness.tests if "_by_" in test.name]
    for measure, plot in _PLOTS_BY_MEASURE.items():
        if tests := [test for test in of_subjects if test.measure == measure]:
            plots[plot.title] = plot.of(tests)
    return plots


def _cards_plot(counts: CardCounts) -> str:
    band = 200 * np.sqrt(counts.variance[0]) / counts.expected[0]
    suits = 100 * counts.excess[: len(DECK)].reshape(len(SUIT_SYMBOLS), -1)
    with new_axes("% over its fair share") as axes:
        axes.axhspan(-band, band, color=GREY, alpha=0.2, linewidth=0, label="19 in 20 fair counts")
        for (suit, symbol), excess in zip(SUIT_SYMBOLS.items(), suits, strict=True):
            colour = RED if suit in "HD" else "black"
            axes.scatter(RANKS, excess, 40, colour, marker=f"${symbol}$", linewidths=0)
        if counts.expected[PRINTED_JOKER.place]:
            axes.scatter(["JK"], [100 * counts.excess[PRINTED_JOKER.place]], 50, GREEN, marker="*")
        return as_data_url(axes)
