"""`conduct` on a simulated platform: its false alarms and its power."""

import os
import re
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path
from random import Random

from benchmarks.common import report
from rummy_referee import check_conduct
from tests.support import cheating, rigging, storing

HONEST_LOGS = int(os.environ.get("HONEST_LOGS", "200"))
CHEATED_LOGS = int(os.environ.get("CHEATED_LOGS", "10"))
DEALS = 4000


def named_in(deals):
    with tempfile.TemporaryDirectory() as folder:
        (log := Path(folder, "log")).write_text(storing.lines(map(storing.as_record, deals)))
        return cheating.named(check_conduct(log))


def false_alarms(seed):
    """One log in twenty is of full size, and one in ten has a rigged stock."""
    deals, accounts = (DEALS, 40) if seed % 20 == 0 else (500, Random(seed).choice((8, 12, 20)))
    how = {"kind": rigging.DeniesTheWin} if seed % 10 == 1 else {}
    return named_in(cheating.platform(f"honest {seed}", deals, accounts, **how))


def is_named_alone(job):
    cheat, seed = job
    return named_in(cheating.platform(f"{cheat} {seed}", DEALS, cheat=cheat)) == cheating.culprit(
        cheat
    )


def write_many(path, deals, copies, are_strangers=False):
    """The same deals again, each time with the players under one another's names, or new ones."""
    text = storing.lines(map(storing.as_record, deals))
    with path.open("w") as file:
        for copy in range(copies):
            names = text.replace('"id": "d', f'"id": "c{copy}-')
            new = [f'"p{n + 40 * copy if are_strangers else (n + copy) % 40}"' for n in range(40)]
            file.write(re.sub(r'"p(\d+)"', lambda found, new=new: new[int(found[1])], names))


def measure():
    with ProcessPoolExecutor() as pool:
        for cheat in cheating.CHEATS:
            named = sum(pool.map(is_named_alone, product([cheat], range(CHEATED_LOGS))))
            report(f"{cheat}, of {CHEATED_LOGS}", named, at_least=CHEATED_LOGS * 9 // 10)
        alarms = [found for found in pool.map(false_alarms, range(HONEST_LOGS)) if found]
        what = f"honest logs called suspect, of {HONEST_LOGS}"
        report(what, len(alarms), "", HONEST_LOGS // 100, note=str(alarms or ""))
