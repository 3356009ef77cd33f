"""One hand through the Python API: compiled, interpreted and in the last release, taking turns."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from random import Random
from statistics import mean, median

from benchmarks.common import LAST_VERSION, environment, last_release, report, requests
from rummy_referee.conformance.hands import STYLES
from rummy_referee.hands.rules import BUILT_IN_PRESETS
from rummy_referee.hands.search import KIND
from tests.support.samples import ROOT, crowded_hand, hand_under_any_options

HANDS = int(os.environ.get("HANDS", "10000"))
TURN = 250


class Timer:
    def __init__(self, stack, source):
        command = [sys.executable, Path(__file__).with_name("timer.py")]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self.process = stack.enter_context(
            subprocess.Popen(command, env=environment(source), **pipes)
        )

    def __call__(self, op, asked):
        print(json.dumps([op, asked]), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())


def side_by_side(*jobs):
    """For each (timer, op, requests): its mean, and its median ratio to the first, over turns."""
    for timer, op, asked in jobs:
        timer(op, asked[:TURN])
    starts = range(0, len(jobs[0][2]), TURN)
    turns = [[mean(timer(op, asked[at : at + TURN])) for timer, op, asked in jobs] for at in starts]
    return [
        (mean(t[n] for t in turns), median(t[n] / t[0] for t in turns)) for n in range(len(jobs))
    ]


def slowest(timer, op, asked):
    """In ms. The slowest few are timed again, so that a hiccup of the machine is not counted."""
    times = timer(op, asked)
    worst = [
        request for _, request in sorted(zip(times, asked, strict=True), key=lambda p: -p[0])[:20]
    ]
    return mean(times) / 1000, max(map(min, timer(op, worst), timer(op, worst))) / 1000


def ungrouped(count, styles=("random",), extra=0, preset="points"):
    options = BUILT_IN_PRESETS[preset].options()
    return [
        {
            "wild_joker": r["wild_joker"],
            "cards": list(chain(*r["groups"])),
            **({"rules": preset} if preset != "points" else {}),
        }
        for r in requests(count, styles, extra, options)
    ]


def under_any_options(count, **fixed):
    random, asked = Random("any options"), []
    for number in range(count):
        if number % 5 == 4:
            cards, wild, options = crowded_hand(random, number % 2, **fixed)
        else:
            hand, options = hand_under_any_options(random, STYLES[number % 5], number % 2, **fixed)
            cards, wild = hand.cards, hand.wild_joker
        asked.append({"wild_joker": wild, "cards": cards, "rules": options})
    return asked


def compare(what, timers, op, asked, target=None):
    (then, _), (now, ratio), (slow, _) = side_by_side(*((timer, op, asked) for timer in timers))
    note = f"{now:.0f} µs against {then:.0f}; interpreted, {slow:.0f}"
    report(f"{what}, against {LAST_VERSION}", ratio, "×", target, note=note)


def measure():
    assert KIND == "compiled", "Run `make bench`, with a C compiler installed."
    with ExitStack() as stack:
        old = Timer(stack, last_release())
        sources = {"compiled": os.environ["PYTHONPATH"], "interpreted": ROOT / "service"}
        timers = {kind: Timer(stack, source) for kind, source in sources.items()}
        grouped, thirteen, fourteen = (
            list(requests(HANDS)),
            ungrouped(HANDS),
            ungrouped(HANDS, extra=1),
        )
        all_three = [old, *timers.values()]
        compare("validate", all_three, "validate", grouped, 1)
        compare("arrange 13", all_three, "arrange", thirteen, 1)
        compare("arrange 14", all_three, "arrange", fourteen, 1)
        compare("advise 13", all_three, "advise", thirteen)
        compare("advise 14", all_three, "advise", fourteen)
        large = [
            r for extra in (0, 1) for r in ungrouped(HANDS // 2, STYLES, extra, "twenty-one-card")
        ]
        average, worst = slowest(timers["compiled"], "arrange", large)
        report("arrange 21 or 22, compiled, mean", average, "ms", 1)
        report("the slowest of those", worst, "ms", 50)
        report(
            "the slowest, interpreted",
            slowest(timers["interpreted"], "arrange", large)[1],
            "ms",
            2000,
        )
        odd = under_any_options(HANDS, hand_size=21)
        report(
            "the slowest under any options, compiled",
            slowest(timers["compiled"], "arrange", odd)[1],
            "ms",
            250,
        )
        odd = under_any_options(HANDS, hand_size=13, special_wins=False)
        report(
            "advise, the slowest under any options, compiled",
            slowest(timers["compiled"], "advise", odd)[1],
            "ms",
            50,
        )
