"""The fairness verdict: which deals are evidence, and what the checks make of them."""

import numpy as np

from rummy_referee.evidence.checks import Check, run_checks
from rummy_referee.evidence.dealings import HandsFrom
from rummy_referee.evidence.inquiry import Inquiry
from rummy_referee.evidence.results import Test
from rummy_referee.evidence.tally import MOST_LEFT_OUT, MOST_LISTED
from rummy_referee.fairness.checks import (
    baseline,
    cutting,
    draws,
    favour,
    frequencies,
    proofs,
    weak_shuffles,
)
from rummy_referee.fairness.evidence import Evidence, groups_of
from rummy_referee.fairness.pack import candidates, changes_in_words, likeliest_first
from rummy_referee.fairness.results import Fairness
from rummy_referee.fairness.sample import Array, Sample
from rummy_referee.fairness.tally import FairnessTally
from rummy_referee.logs.coverage import Gap, with_the_share
from rummy_referee.logs.running.driver import Scan
from rummy_referee.printing import counted

CHECKS: list[Check[Evidence]] = [
    frequencies.CARDS_UNIFORM,
    frequencies.JOKERS_OVERALL,
    proofs.IMPOSSIBLE_DEALS,
    proofs.LISTED_STOCK,
    frequencies.STATED_PACK,
    weak_shuffles.REPEATED_DEALS,
    cutting.CUT_CARD,
    weak_shuffles.CARD_POSITIONS,
    baseline.HAND_QUALITY_OVERALL,
    baseline.HAND_SPREAD,
    *favour.HAND_QUALITY,
    *favour.JOKERS,
    *favour.PURE_SEQUENCES,
    *draws.DRAWS,
    *draws.WINNING_DRAWS,
]
_CHECK_NAMED = {check.name: check for check in CHECKS}
_FEWEST_HANDS_TO_CLEAR = 100
_NO_FAIR_SAMPLE = Gap("hands", "deal", "whose hands could be rebuilt, but are no fair sample")


def assess(tally: FairnessTally, inquiry: Inquiry) -> tuple[Fairness, Evidence]:
    scan, logged = inquiry.scan, _fair_sample(Sample.of(tally), inquiry.scan)
    groups_of(logged, inquiry.roster)  # A column that is not there is refused, even with no data.
    usual, *_ = every_pack = candidates(logged)
    likeliest, *_ = packs = likeliest_first(every_pack)
    is_possible = likeliest.can_give(logged)
    changes = [pack.changes for pack in packs if pack.can_give(logged)[is_possible].all()]
    evidence = Evidence(logged, logged.keeping(is_possible), changes, inquiry.roster, scan)
    checked = run_checks(CHECKS, evidence)
    swapped = proofs.departures_from_stock(evidence.possible)
    unusable = tally.counts.unreadable + _rows_in(logged, ~is_possible) + len(swapped)
    verdict, summary = _verdict(checked.flagged, tally.why_incomplete(unusable), evidence.possible)
    other_pack = _pack_against_the_stated_one(checked.flagged, logged)
    if usual.is_ruled_out and not other_pack:
        other_pack = likeliest.changes
        scan.notes.append(_note_of_a_pack(other_pack))
    impossible = proofs.impossible_deals(logged, likeliest) + swapped
    if not any(test.name.endswith("_by_player") for test in checked.tests):
        summary += ". No player was tested singly"
    covered = scan.covered(tally.coverage)
    fairness = Fairness(
        deals=len(evidence.possible.deals),
        hands=len(evidence.possible.hands),
        verdict=verdict,
        summary=with_the_share(summary, covered),
        period=scan.counts.period,
        other_pack=other_pack,
        unreadable=unusable,
        repeats=tally.counts.repeats,
        left_out=tally.left_out + impossible[:MOST_LISTED],
        notes=scan.notes,
        **checked._asdict(),
        **vars(covered),
    )
    return fairness, evidence


def _fair_sample(sample: Sample, scan: Scan) -> Sample:
    """Where a log has only the hands of those who stayed, its whole deals are the good ones."""
    tally = sample.tally
    logs, is_rebuilt = sample.of_deals(tally.deals.log), sample.has_hands_from(HandsFrom.UNDOING)
    is_unfair = np.zeros(len(logs), bool)
    for log, lacking in sorted(tally.cannot_be_rebuilt.items()):
        is_rebuilt_here = is_rebuilt & (logs == log)
        if lacking > MOST_LEFT_OUT * is_rebuilt_here.sum():
            is_unfair |= is_rebuilt_here
            tally.coverage.checked -= tally.rows_of_rebuilt[log]
            scan.notes.append(
                f"{scan.logs[log].name} lacks some moves, or the last cards of players who went "
                "out. The other deals are no fair sample, so its rebuilt hands were not tested."
            )
    tally.counts.unreadable += int(is_unfair.sum())
    for origin in sample.keeping(is_unfair).origins():
        tally.coverage.add_unchecked_deal(_NO_FAIR_SAMPLE, origin)
    return sample.keeping(~is_unfair)


def _rows_in(sample: Sample, is_counted: Array) -> int:
    """A deal of moves is one row, and any other has one for each hand."""
    rows = np.where(sample.has_hands_from(HandsFrom.ROWS), sample.sizes, 1)
    return int(rows[is_counted].sum())


def _pack_against_the_stated_one(flagged: list[Test], logged: Sample) -> dict[str, int] | None:
    if not any(test.name == frequencies.STATED_PACK.name for test in flagged):
        return None
    return likeliest_first(candidates(logged, of_stated=True))[0].changes


def _note_of_a_pack(changes: dict[str, int]) -> str:
    return (
        f"No rules were stated, and the cards fit a pack with {changes_in_words(changes)}, so the "
        "tests use that. If players were promised another pack, state it with --rules."
    )


def _verdict(flagged: list[Test], why_incomplete: str | None, tested: Sample) -> tuple[str, str]:
    """The verdict, and the sentence that sums it up."""
    size = f"{counted(len(tested.hands), 'hand')} in {counted(len(tested.deals), 'deal')}"
    if flagged:
        test = min(flagged, key=_most_prominent_first)
        # Someone who only sees the stock has the same draws as someone for whom it is rigged.
        start = "Draws are not as chance gives" if "draws" in test.name else "The dealing is biased"
        return "biased", f"{start}: {_CHECK_NAMED[test.name].finding(test)}"
    if why_incomplete:
        summary = f"The log is incomplete, so the dealing cannot be cleared: {why_incomplete}"
        return "incomplete", summary
    if len(tested.hands) < _FEWEST_HANDS_TO_CLEAR:
        return "too_little_data", f"Too little data to judge the dealing: {size}"
    return "no_evidence", f"No evidence of biased dealing: {size}"


def _most_prominent_first(test: Test) -> tuple[bool, bool, bool, float, int]:
    """A wrong pack explains all else, and someone named says more than a general fault."""
    is_general = test.subject == "all" and test.name != "repeated_deals"
    is_proof = _CHECK_NAMED[test.name].is_proof
    return test.name != "stated_pack", not is_proof, is_general, test.p_value, test.hands
