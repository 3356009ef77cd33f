"""One hand through the Python API, on one core."""

from statistics import mean, median

from benchmarks.common import report, requests, seconds
from rummy_referee import arrange, validate

HANDS = 10_000
ROUNDS = 5
UNUSUAL = {"decks": 3, "tunnela": True, "deadwood": "unmatched", "full_count": "missing_life"}


def timed(function, asked):
    """Each hand's best time, sorted; and the mean of the median round, noise included."""
    rounds = [[seconds(function, **request) * 1e6 for request in asked] for _ in range(ROUNDS)]
    return sorted(map(min, *rounds)), median(map(mean, rounds))


def arranging(styles, size=13, count=HANDS, options=None):
    asked = [
        {
            "wild_joker": r["wild_joker"],
            "cards": [c for g in r["groups"] for c in g],
            "rules": options,
        }
        for r in requests(count, styles, size, options)
    ]
    return timed(arrange, asked)


def p99(times):
    return times[len(times) * 99 // 100]


def measure():
    times, typical = timed(validate, list(requests(HANDS)))
    report("validate, mean", typical, "µs", 60, note=f"best {mean(times):.0f}")
    plain, typical = arranging(("random",))
    report("arrange 13 random cards, mean", typical, "µs", 200, note=f"best {mean(plain):.0f}")
    report("arrange 13 random cards, p99", p99(plain), "µs", 1000)
    heavy, _ = arranging(("joker_heavy",))
    report("arrange with 3 to 8 jokers, p99", p99(heavy), "µs", 4000)
    styles = ("random", "nearly_winning", "joker_heavy", "edgy")
    fourteen = [arranging(styles, 14, 4000, options)[0] for options in (None, UNUSUAL)]
    report("arrange 14 cards, mean", mean(fourteen[0]), "µs")
    report("arrange, slowest hand", max(t[-1] for t in (plain, heavy, *fourteen)) / 1000, "ms", 25)
