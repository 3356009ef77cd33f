"""The fairness verdict: every test, held together at one false alarm in a hundred logs."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from rummy_referee.fairness import cutting, impossible, shuffling, subjects
from rummy_referee.fairness.baseline import Baseline
from rummy_referee.fairness.dealt import DealtLog, Skipped
from rummy_referee.fairness.draws import Draws
from rummy_referee.fairness.favour import favour, quality_measures
from rummy_referee.fairness.frequencies import CardCounts, Frequencies
from rummy_referee.fairness.kinds import KINDS
from rummy_referee.fairness.pack import RULED_OUT, Pack, pack_of, packs_by_likelihood
from rummy_referee.fairness.results import FEWEST_HANDS_TO_TEST, NotRun, Test
from rummy_referee.fairness.sample import Sample
from rummy_referee.fairness.subjects import Subjects
from rummy_referee.logs.jobs import Jobs

FALSE_ALARMS = 0.01
LEVEL = FALSE_ALARMS / len(KINDS)
"""Each kind's share, which its subjects share in turn."""
FEWEST_HANDS_TO_CLEAR = 100
MOST_LEFT_OUT = 0.01

Verdict = Literal["biased", "incomplete", "no_evidence", "too_little_data"]
Progress = Callable[[int], None]


@dataclass
class Fairness:
    log: DealtLog
    deals: int = 0
    hands: int = 0
    repeats: int = 0
    impossible_rows: int = 0
    impossible: list[Skipped] = field(default_factory=list)
    packs: list[str] = field(default_factory=list)
    other_pack: dict[str, int] = field(default_factory=dict)
    tests: list[Test] = field(default_factory=list)
    not_run: dict[str, str] = field(default_factory=dict)
    card_counts: CardCounts | None = None

    @property
    def rows(self) -> int:
        """Those that should have given evidence."""
        return self.log.rows - self.log.other_records - self.repeats

    @property
    def left_out(self) -> int:
        return self.log.unreadable + self.impossible_rows

    @property
    def verdict(self) -> Verdict:
        if any(test.flagged for test in self.tests):
            return "biased"
        if self.log.cut_short or self.left_out > MOST_LEFT_OUT * self.rows:
            return "incomplete"
        return "no_evidence" if self.hands >= FEWEST_HANDS_TO_CLEAR else "too_little_data"


def assess(log: DealtLog, groups: list[Subjects], jobs: Jobs, on_progress: Progress) -> Fairness:
    result = Fairness(log, repeats=log.repeats)
    if log.names:
        sample, changes = _sound_deals(result)
        result.deals, result.hands = len(sample.deals), len(sample.hands)
    if result.hands >= FEWEST_HANDS_TO_TEST:
        packs = [pack_of(sample, each) for each in changes]
        frequencies = Frequencies(sample, packs)
        result.card_counts = frequencies.card_counts()
        for name, test in _tests(
            sample, packs, frequencies, Baseline(sample, packs, jobs, on_progress), groups
        ).items():
            try:
                result.tests += test()
            except NotRun as why:
                result.not_run[name] = str(why)
    run = {test.name for test in result.tests}
    too_few = f"It needs {FEWEST_HANDS_TO_TEST} hands."
    result.not_run = {name: result.not_run.get(name, too_few) for name in KINDS if name not in run}
    result.tests.sort(key=lambda test: list(KINDS).index(test.name))
    return result


def _sound_deals(result: Fairness) -> tuple[Sample, list[dict[str, int]]]:
    """Each possible deal once, and the changes that give each pack which is not ruled out."""
    sample = Sample.of(result.log)
    repeated = sample.repeated_deals()
    result.repeats += int(sample.sizes[repeated].sum())
    sample = sample.keeping(~repeated)
    likelihoods = packs_by_likelihood(sample, of_stated=False)
    packs = [
        pack for pack, below in sorted(likelihoods, key=lambda each: each[1]) if below <= RULED_OUT
    ]
    result.other_pack = packs[0].changes if likelihoods[0][1] > RULED_OUT else {}
    result.tests.append(impossible.impossible_deals(sample, packs[0]))
    try:
        stated, changes = impossible.stated_pack(sample, LEVEL)
        result.tests.append(stated)
        result.other_pack = changes or result.other_pack
    except NotRun as why:
        result.not_run["stated_pack"] = str(why)
    possible = packs[0].possible(sample)
    result.impossible = impossible.describe_impossible(sample, packs[0])
    for deal, hands in zip(sample.deals[~possible], sample.sizes[~possible], strict=True):
        result.impossible_rows += 1 if deal in result.log.plays else int(hands)
    packs = [pack for pack in packs if pack.possible(sample)[possible].all()]
    result.packs = list(dict.fromkeys(map(_in_words, packs)))
    return sample.keeping(possible), [pack.changes for pack in packs]


def _in_words(pack: Pack) -> str:
    sizes = sorted(set(zip(pack.decks, pack.jokers, strict=True)))
    return " and ".join(
        f"{d} deck{'s' * (d > 1)} with {j} printed joker{'s' * (j != 1)}" for d, j in sizes
    )


def _tests(
    sample: Sample,
    packs: list[Pack],
    frequencies: Frequencies,
    baseline: Baseline,
    groups: list[Subjects],
) -> dict[str, Callable[[], list[Test]]]:
    ways = {
        "player": subjects.by_player(sample.log),
        "seat": subjects.by_seat(sample.log),
        "group": groups,
    }
    measures = {
        "jokers": ("jokers",),
        "pure_sequences": ("pure_sequences",),
        "hand_quality": quality_measures(sample),
    }
    draws = Draws(sample, packs)

    def by_subject(name: str) -> list[Test]:
        what, _, who = name.partition("_by_")
        if not ways[who]:
            raise NotRun("No column was named with --by.")
        if what == "draws":
            return draws.favour(name, ways[who], LEVEL)
        return favour(name, sample, ways[who], measures[what], LEVEL)

    return {
        "cards_uniform": lambda: [frequencies.cards_uniform(LEVEL)],
        "jokers_overall": lambda: [frequencies.jokers_overall(LEVEL)],
        "repeated_deals": lambda: [shuffling.repeated_deals(sample, packs, LEVEL)],
        "card_positions": lambda: [shuffling.card_positions(sample, LEVEL)],
        "cut_card": lambda: [cutting.cut_card(sample, packs, LEVEL)],
        "hand_quality_overall": lambda: [baseline.overall(LEVEL)],
        "hand_spread": lambda: [baseline.spread(LEVEL)],
        **{name: partial(by_subject, name) for name in KINDS if "_by_" in name},
    }
