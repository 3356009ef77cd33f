"""Advice that aims at points: what it gains, whether its values come true, and its speed.

The fit's seeds all begin with "fit", so it has seen none of these deals.
"""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean, median, stdev
from typing import NamedTuple

import numpy as np

from benchmarks.common import report, seconds
from fitting.dealing import declare, play_deal
from rummy_referee import advise as advise_from_text
from rummy_referee.contract import wire
from rummy_referee.deals.moves import Move
from rummy_referee.deals.state import in_sight, view_of
from rummy_referee.hands.advice import advise
from rummy_referee.hands.rules import BUILT_IN_PRESETS

POINTS = BUILT_IN_PRESETS["points"]
PAIRS_AT_TWO, PAIRS_AT_SIX, PAIRS_BY_PRESET = 10_000, 6_000, 1_500
SELF_PLAY_DEALS = {2: 20_000, 6: 24_000}
TIMED_DEALS = 100


class Advised:
    """It does just what `advise` says of its seat's own request, and keeps the values given."""

    def __init__(self, aim):
        self.aim, self.values, self.requests = aim, [], []

    def __call__(self, table, seat):
        advice = self._ask(table, seat)
        if self.aim == "points" and advice.drop:
            table.play(Move("drop", seat.id))
            return
        table.play(Move("draw", seat.id, advice.draw))
        after = self._ask(table, seat)
        if self.aim == "points":
            self.values += advice.value, after.value
        if after.distance:
            table.play(Move("discard", seat.id, card=after.discard))
        else:
            declare(table, seat, after.discard)

    def _ask(self, table, seat):
        sight = in_sight(table)
        view = view_of(sight, seat) | {"aim": self.aim}
        self.requests.append(view)
        return advise(**view | {"wild_joker": table.wild_joker, "rules": sight.rules})


def gain_at_two(rules, number):
    """The deal is played twice, with the seats swapped."""
    seed = f"two {number}"
    first, _ = play_deal(seed, [Advised("points"), Advised("win")], rules)
    _, second = play_deal(seed, [Advised("win"), Advised("points")], rules)
    return (first + second) / 2


def gain_at_six(number):
    """The deal is played by six who aim at a win, and again with one of them aiming at points."""
    seed, seat = f"six {number}", number % 6
    aims = ["win"] * 6
    before = play_deal(seed, [Advised(aim) for aim in aims], POINTS)[seat]
    aims[seat] = "points"
    return play_deal(seed, [Advised(aim) for aim in aims], POINTS)[seat] - before


def report_gain(what, gains, at_least=None):
    margin = 1.96 * stdev(gains) / len(gains) ** 0.5
    note = f"± {margin:.1f} at 95%, in {len(gains):,} pairs"
    report(what, mean(gains), "points", at_least=at_least, note=note)


class Prediction(NamedTuple):
    deal: int
    value: float
    gain: int


def self_play(seats, number):
    players = [Advised("points") for _ in range(seats)]
    gains = play_deal(f"self-play {seats} {number}", players, POINTS)
    return [
        Prediction(number, value, gain)
        for player, gain in zip(players, gains, strict=True)
        for value in player.values
    ]


def report_tenths(seats, predictions):
    by_value = np.array(sorted(predictions, key=lambda each: each.value))
    gaps, margins = [], []
    for tenth in np.array_split(by_value, 10):
        deals, values, gains = tenth.T
        errors = gains - values
        # The positions of one deal share its luck, so the margin goes by whole deals.
        by_deal = np.bincount(deals.astype(int), weights=errors - errors.mean())
        gaps.append(errors.mean())
        margins.append(1.96 * np.sqrt(by_deal @ by_deal) / len(errors))
    listed = " ".join(f"{gap:+.1f}" for gap in gaps)
    note = f"{listed}; margins of {min(margins):.1f} to {max(margins):.1f}"
    report(
        f"the furthest tenth of values, at {seats} seats",
        max(map(abs, gaps)),
        "points",
        2,
        note=note,
    )


def time_calls():
    players = [Advised("points") for _ in range(3)]
    for number in range(TIMED_DEALS):
        play_deal(f"timed {number}", players, POINTS)
    requests = [wire.plain(request) for player in players for request in player.requests]
    for size, moment in ((13, "before drawing"), (14, "after drawing")):
        times = [
            seconds(advise_from_text, **each) for each in requests if len(each["cards"]) == size
        ]
        note = f"the median is {median(times) * 1000:.2f}, and the slowest {max(times) * 1000:.2f}"
        report(f"advise for points, {moment}", mean(times) * 1000, "ms", 1.5, note=note)


def measure():
    time_calls()
    with ProcessPoolExecutor() as pool:

        def for_each(function, count):
            return list(pool.map(function, range(count), chunksize=100))

        report_gain("gain at two seats", for_each(partial(gain_at_two, POINTS), PAIRS_AT_TWO), 4)
        report_gain("gain at six seats", for_each(gain_at_six, PAIRS_AT_SIX), 5)
        for preset in ("pool-61", "classic", "ten-card"):
            gains = for_each(partial(gain_at_two, BUILT_IN_PRESETS[preset]), PAIRS_BY_PRESET)
            report_gain(f"gain at two seats, under {preset}", gains)
        for seats, deals in SELF_PLAY_DEALS.items():
            played = for_each(partial(self_play, seats), deals)
            report_tenths(seats, [each for deal in played for each in deal])
