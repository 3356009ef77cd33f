"""The fairness verdict: which deals are evidence, and what the tests make of them."""

from functools import partial

import numpy as np

from rummy_referee.evidence.results import MOST_LEFT_OUT, Fairness, Test, run_checks
from rummy_referee.evidence.roster import Roster
from rummy_referee.fairness.checking import why_incomplete
from rummy_referee.fairness.checks import CHECK_NAMED, CHECKS, Evidence
from rummy_referee.fairness.dealt import MOST_LISTED, OF_ROWS, REBUILT, FairnessTally
from rummy_referee.fairness.pack import describe_impossible, likely_packs, pack_of
from rummy_referee.fairness.sample import Array, Coded, Sample, coded
from rummy_referee.fairness.weak_shuffles import departures_from_stock
from rummy_referee.logs.running.driver import Scan
from rummy_referee.printing import counted
from rummy_referee.reports.page import render

_FEWEST_HANDS_TO_CLEAR = 100


def assess(tally: FairnessTally, scan: Scan, roster: Roster) -> tuple[Fairness, Evidence]:
    sample = _fair_sample(Sample.of(tally), scan)
    repeated = sample.repeated_deals()
    repeated_rows, sample = _rows(sample, repeated), sample.keeping(~repeated)
    packs, other_pack = likely_packs(sample)
    possible = packs[0].possible(sample)
    changes = [pack.changes for pack in packs if pack.possible(sample)[possible].all()]
    groups = partial(_groups, scan.reading.map.extras, roster)
    groups(sample)  # A column that is not there is refused, even where there is too little data.
    evidence = Evidence(sample, sample.keeping(possible), changes, groups, scan)
    checked = run_checks(CHECKS, evidence)
    swapped = departures_from_stock(evidence.possible)
    left_out = tally.counts["unreadable"] + _rows(sample, ~possible) + len(swapped)
    flagged = [test for test in checked["tests"] if test.flagged]
    verdict, summary = _verdict(
        flagged, why_incomplete(tally, tally.rows - repeated_rows, left_out), evidence
    )
    stated = next((t.detail for t in flagged if t.name == "stated_pack"), "")
    _note_the_pack(scan, {} if stated else other_pack)
    impossible = (describe_impossible(sample, packs[0]) + swapped)[:MOST_LISTED]
    fairness = Fairness(
        deals=len(evidence.possible.deals),
        hands=len(evidence.possible.hands),
        verdict=verdict,
        summary=summary,
        period=tally.period,
        other_pack={n: int(v) for n, v in (c.split(" = ") for c in stated.split(" and ") if c)}
        or other_pack
        or None,
        unreadable=left_out,
        repeats=tally.counts["repeats"] + repeated_rows,
        left_out=[row for _, row in tally.left_out[:MOST_LISTED]] + impossible,
        notes=scan.notes,
        **checked,
    )
    return fairness, evidence


def _rows(sample: Sample, deals: Array) -> int:
    """A deal of moves is one row, and any other has one for each hand."""
    has_moves = sample.of_deals(sample.tally.kind) != OF_ROWS
    return int(np.where(has_moves, 1, sample.sizes)[deals].sum())


def _fair_sample(sample: Sample, scan: Scan) -> Sample:
    """Where a log has only the hands of those who stayed, its whole deals are the good ones."""
    tally = sample.tally
    logs, is_rebuilt = sample.of_deals(tally.log), sample.of_deals(tally.kind) == REBUILT
    unfair = np.zeros(len(logs), bool)
    for log, lacking in sorted(tally.only_stayers.items()):
        if lacking > MOST_LEFT_OUT * (own := is_rebuilt & (logs == log)).sum():
            unfair |= own
            scan.notes.append(
                f"{scan.logs[log].name} lacks the last cards of players who went out. Those who "
                "stayed to show are no fair sample, so its rebuilt hands were not tested."
            )
    tally.counts["unreadable"] += int(unfair.sum())
    return sample.keeping(~unfair)


def _groups(columns: tuple[str, ...], roster: Roster, sample: Sample) -> list[Coded]:
    (players, names), (own, values) = sample.players, sample.labels(sample.tally.groups)
    pairs, codes = np.unique(players.astype(np.int64) * len(values) + own, return_inverse=True)
    members = [(names[pair // len(values)], values[pair % len(values)]) for pair in pairs.tolist()]
    groups = []
    for labels in roster.groups(columns, members):
        different, of_pair = np.unique(np.array(labels, object), return_inverse=True)
        groups.append(coded(of_pair[codes], different.tolist()))
    return groups


def _verdict(flagged: list[Test], incomplete: str | None, evidence: Evidence) -> tuple[str, str]:
    hands = len(evidence.possible.hands)
    size = f"{counted(hands, 'hand')} in {counted(len(evidence.possible.deals), 'deal')}"
    if flagged:
        test = min(flagged, key=_prominence)
        # Someone who only sees the stock has the same draws as someone for whom it is rigged.
        start = "Draws are not as chance gives" if "draws" in test.name else "The dealing is biased"
        return "biased", f"{start}: {CHECK_NAMED[test.name].finding(test)}"
    if incomplete:
        return (
            "incomplete",
            f"The log is incomplete, so the dealing cannot be cleared: {incomplete}",
        )
    if hands < _FEWEST_HANDS_TO_CLEAR:
        return "too_little_data", f"Too little data to judge the dealing: {size}"
    return "no_evidence", f"No evidence of biased dealing: {size}"


def _prominence(test: Test) -> tuple[bool, bool, bool, float, int]:
    """A wrong pack explains all else, and someone named says more than a general fault."""
    is_general = test.subject == "all" and test.name != "repeated_deals"
    is_proof = CHECK_NAMED[test.name].is_proof
    return test.name != "stated_pack", not is_proof, is_general, test.p_value, test.hands


def _note_the_pack(scan: Scan, other_pack: dict[str, int]) -> None:
    if changes := " and ".join(f"{name} = {value}" for name, value in other_pack.items()):
        scan.notes.append(
            f"No rules were stated, and the cards fit a pack with {changes}, so the tests use "
            "that. If players were promised another pack, state it with --rules."
        )


def report(fairness: Fairness, evidence: Evidence) -> str:
    from rummy_referee.fairness import plots  # matplotlib is slow to load.

    sample = evidence.logged
    packs = [pack_of(sample, changes) for changes in evidence.changes]
    return render(
        "fairness",
        evidence.scan,
        result=fairness,
        tally=sample.tally,
        players=len(evidence.possible.players.names),
        tables=dict.fromkeys(table[:2] for table in sample.tables[0]),
        packs=list(filter(None, dict.fromkeys(map(str, packs)))),
        plots=plots.of_fairness(fairness, evidence),
    )
