"""Each tail against simulation or permutation, so that no correction can go unnoticed."""

from functools import reduce

import numpy as np
import pytest
from scipy import stats

from rummy_referee import check_fairness
from rummy_referee.evidence.checks import Check, SharedWork, judged, run_checks
from rummy_referee.fairness.checks.draws import DrawTotals
from rummy_referee.fairness.saddlepoint import standing_of
from tests.support import storing
from tests.support.dealing import Platform, dealt_log, with_seats
from tests.support.playing import honest_deals

ROUNDS = 400_000


def rare(size, share):
    """Skewed, as jokers and ready sequences are."""
    counts = [round(size * share**power * (1 - share)) for power in range(1, 5)]
    return np.repeat([0, 1, 2, 3, 4], [size - sum(counts), *counts])


def by_permutation(strata, own, side):
    """Hands so far out that about 1 random pick in 1,000 matches them; and that share."""
    random = np.random.default_rng(0)
    picks = [
        random.multivariate_hypergeometric(np.bincount(v), n, ROUNDS)
        for v, n in zip(strata, own, strict=True)
    ]
    totals = side * sum(pick @ np.arange(pick.shape[1]) for pick in picks)
    at = np.argsort(totals)[-ROUNDS // 1000]
    is_own = [
        np.concatenate(
            [
                np.arange(count) < taken
                for count, taken in zip(np.bincount(v), pick[at], strict=True)
            ]
        )
        for v, pick in zip(strata, picks, strict=True)
    ]
    return np.concatenate(is_own), (totals >= totals[at]).mean()


@pytest.mark.parametrize(
    ("strata", "own", "side"),
    [
        pytest.param([rare(4000, 0.15)], [25], 1, id="a skewed measure"),
        pytest.param([rare(4000, 0.15)], [150], -1, id="its short side"),
        pytest.param([rare(4000, 0.15)], [3975], -1, id="a group with nearly all hands"),
        pytest.param([rare(4000, 0.15)], [2000], 1, id="a group with half"),
        pytest.param(
            [rare(1000, 0.15), np.repeat(np.arange(9), 900)], [25, 0], 1, id="other rules"
        ),
        pytest.param([rare(1000, 0.15), rare(3000, 0.4)], [30, 10], 1, id="two kinds of table"),
    ],
)
def test_a_subjects_tail_is_that_of_permutation(strata, own, side):
    is_own, due = by_permutation(strata, own, side)
    stratum = np.repeat(np.arange(len(strata)), list(map(len, strata)))
    values = np.concatenate(strata).astype(float)
    standing = standing_of(values, stratum, np.arange(len(values)), 1 - is_own, 2)
    assert (standing.above if side > 0 else standing.below)[0] == pytest.approx(due, rel=0.25)


@pytest.mark.parametrize(("seats", "own_seats"), [(2, 2), (4, 4), (6, 3)])
def test_hands_that_share_a_pack_vary_as_in_simulation(seats, own_seats):
    """A group sits together in half of the deals, so its hands compete for 12 jokers."""
    random, deals, rounds = np.random.default_rng(0), 600, 3000
    pack = [12, 96]
    in_deal = random.hypergeometric(*pack, 13 * seats, (rounds, deals))
    own = random.hypergeometric(in_deal, 13 * seats - in_deal, 13 * own_seats)[:, ::2].sum(axis=1)
    hands = deals // 2 * own_seats
    due = (own / hands - (in_deal.sum(axis=1) - own) / (deals * seats - hands)).std()
    cards = random.permuted(np.tile(np.repeat([1.0, 0], pack), (deals, 1)), axis=1)
    values, deal = (
        cards[:, : 13 * seats].reshape(-1, 13).sum(axis=1),
        np.repeat(range(deals), seats),
    )
    is_own = (deal % 2 == 0) & (np.arange(len(deal)) % seats < own_seats)
    assert standing_of(values, deal * 0, deal, 1 - is_own, 2).error[0] == pytest.approx(
        due, rel=0.08
    )


def test_the_tests_share_one_false_alarm_in_a_hundred_logs():
    def run(_, level):
        return [judged(random.random(), level, hands=1, effect=0, detectable=1, measure="")]

    checks = [
        Check(name=str(n), question="", run=run, finding=str, size=lambda *_: "x", weight=n + 1)
        for n in range(5)
    ]
    random = np.random.default_rng(0)
    alarms = sum(bool(run_checks(checks, SharedWork()).flagged) for _ in range(3000))
    assert 15 <= alarms <= 45


@pytest.mark.slow
def test_subjects_share_their_tests_part(tmp_path):
    """A favourite is flagged just if their p-value is under 1% over 20 tests and 10 players."""
    flags = set()
    for extra in range(4, 11):
        rows = dealt_log(1, 250, players=10).splitlines()
        own = [n for n, row in enumerate(rows) if ",p3," in row][: 5 * extra]
        rows = [row[: row.rindex(" ")] + " JK,0" if n in own else row for n, row in enumerate(rows)]
        (tmp_path / "log").write_text("\n".join(rows))
        tests = check_fairness(tmp_path / "log").tests
        (test,) = (t for t in tests if (t.name, t.subject) == ("jokers_by_player", "p3"))
        assert test.flagged == (test.p_value < 0.01 / 20 / 10)
        flags.add((test.flagged, test.p_value < 0.01 / 20))
    assert flags == {(False, False), (False, True), (True, True)}


def assert_never_too_small(p_values, at_most_idle=()):
    """Honest logs give uniform p-values, or larger ones where a test allows several readings."""
    for name, values in p_values.items():
        assert stats.kstest(values, "uniform", alternative="greater").pvalue > 0.001, name
        assert name in at_most_idle or min(values) < 0.25, name


@pytest.mark.slow
def test_fair_hands_give_honest_p_values_in_every_test(tmp_path):
    p_values = {}
    for seed in range(40):
        log = Platform(seed, players=8, seats=2, cut="kept").log(260)
        has_seats = seed % 4 != 0
        (tmp_path / "log").write_text(with_seats(log) if has_seats else log)
        for test in check_fairness(tmp_path / "log", by="is_bot", rules="points").tests:
            if test.subject in ("all", "p1", "seat 1", "is_bot=1"):
                p_values.setdefault(test.name, []).append(test.p_value)
    assert len(p_values) == 17
    assert_never_too_small(p_values, ("impossible_deals", "repeated_deals", "stated_pack"))


@pytest.mark.parametrize("draws", [30, 100, 400])
@pytest.mark.parametrize("certain", [0, 3])
def test_the_tails_of_draws_are_never_thinner_than_the_exact_ones(draws, certain):
    chances = np.r_[np.random.default_rng(draws).beta(2, 8, draws - certain), np.ones(certain)]
    exact = reduce(np.convolve, ([1 - chance, chance] for chance in chances))
    for helped in range(draws + 1):
        totals = DrawTotals(draws, helped, chances.sum(), (chances**2).sum(), chances.sum())
        so_few, so_many = exact[: helped + 1].sum(), exact[helped:].sum()
        assert totals.chance_of_so_few() >= min(so_few, 0.05)
        assert totals.chance_of_so_many() >= min(so_many, 0.05)
        if not certain and 1e-6 < so_few < 0.05:
            assert totals.chance_of_so_few() < 1.5 * so_few


@pytest.mark.slow
def test_fair_draws_give_honest_p_values(tmp_path):
    p_values = {}
    for seed in range(8):
        deals = honest_deals(seed, 45, players=5)
        (tmp_path / "log").write_text(storing.lines(map(storing.as_record, deals)))
        for test in check_fairness(tmp_path / "log").tests:
            if "draws" in test.name:
                p_values.setdefault(test.name, []).append(test.p_value)
    assert len(p_values) == 2
    assert_never_too_small(p_values)
