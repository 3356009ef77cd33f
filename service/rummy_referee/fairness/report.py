"""The fairness tests' HTML report."""

from collections.abc import Sequence

from rummy_referee.fairness import plots, wording
from rummy_referee.fairness.dealt import DealtLog
from rummy_referee.fairness.verdict import FEWEST_HANDS_OF_A_SUBJECT, Fairness
from rummy_referee.logs.reading import Reading
from rummy_referee.logs.sources import Source
from rummy_referee.reports.page import render

_MEASURES = (
    ("jokers_by", "Jokers", "Jokers a hand, over the rest", 1),
    ("pure_sequences_by", "Ready-made pure sequences", "In 100 hands, over the rest", 100),
)


def fairness_report(
    sources: Sequence[Source], reading: Reading, log: DealtLog, fairness: Fairness
) -> str:
    drawn = {}
    if fairness.card_counts:
        drawn["How often each card was dealt"] = plots.cards_plot(fairness.card_counts)
    for prefix, title, label, scale in _MEASURES:
        if tests := [test for test in fairness.tests if test.name.startswith(prefix)]:
            drawn[f"{title}, by player and seat"] = plots.favour_plot(tests, label, scale)
    families = {name: [t for t in fairness.tests if t.name == name] for name in wording.TESTS}
    return render(
        "fairness",
        sources,
        reading,
        wording=wording,
        fairness=fairness,
        log=log,
        skipped=log.unreadable + fairness.impossible,
        families={name: tests for name, tests in families.items() if tests},
        fewest_hands=FEWEST_HANDS_OF_A_SUBJECT,
        plots=drawn,
    )
