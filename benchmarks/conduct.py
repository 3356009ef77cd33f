"""`conduct` on a simulated population: its power, its false alarms and its memory."""

import os
import re
import tempfile
import tracemalloc
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations, product
from pathlib import Path
from random import Random

from benchmarks.common import report, run_command
from benchmarks.other_cheats import OTHER_PLOTS
from rummy_referee import check_conduct
from rummy_referee.conduct.tally import ConductTally
from rummy_referee.conduct.verdict import assess
from rummy_referee.contract import wire
from rummy_referee.evidence.inquiry import open_inquiry
from tests.support import plots, storing
from tests.support.playing import Deal
from tests.support.population import Population

HONEST_LOGS = int(os.environ.get("HONEST_LOGS", "200"))
CHEATED_LOGS = int(os.environ.get("CHEATED_LOGS", "10"))
DEALS, DEALS_WITH_OTHER_CHEATS, FEWER_DEALS = 6000, 4000, 800
PAIRS, ACCOUNTS = 1_000_000, 100_000
EVERY_PLOT = plots.PLOTS | OTHER_PLOTS
IN_THE_FLOWS = "both throwaways are among the first ten flows"


class DeniesTheWin(Deal):
    """7 times in 10, the card that would let a player win goes back into the stock."""

    def tamper(self, player):
        distance, helpful, _ = self.outlooks[player.name]
        if distance == 1 and self.stock[0] in helpful and self.random.random() < 0.7:
            self.random.shuffle(self.stock)


def conduct_of(deals):
    with tempfile.TemporaryDirectory() as folder:
        (log := Path(folder, "log")).write_text(storing.lines(map(storing.as_record, deals)))
        return check_conduct(log)


def false_alarms(number):
    """One log in twenty is of full size, and one in ten has a rigged stock."""
    random = Random(number)
    population = Population(
        f"honest {number}",
        closest=random.choice((20, 150)),
        weakest=random.choice((0.1, 0.4)),
        marks_auto=random.random() < 0.75,
    )
    kind = DeniesTheWin if number % 10 == 1 else Deal
    deals = population.play(DEALS if number % 20 == 0 else FEWER_DEALS, kind=kind)
    return plots.accused(conduct_of(deals))


def named_in(job):
    """The plots that were caught in one log, and the innocents who were accused."""
    kind, number = job
    planted, deals = EVERY_PLOT[kind], DEALS if kind in plots.PLOTS else DEALS_WITH_OTHER_CHEATS
    conduct = conduct_of(plots.deals_with(planted, f"{kind} {number}", deals))
    caught = plots.caught(planted, conduct)
    if set(plots.THROWAWAYS) <= {flow["from"] for flow in conduct.flows[:10]}:
        caught.add(IN_THE_FLOWS)
    return caught, plots.innocents(planted, conduct)


def power(pool, kind):
    """A log in which anyone innocent is named counts for none of its cheats."""
    results = list(pool.map(named_in, product([kind], range(CHEATED_LOGS))))
    counts = Counter(name for caught, innocents in results if not innocents for name in caught)
    names = list(EVERY_PLOT[kind])
    if set(plots.THROWAWAYS) <= set(names):
        names.append(IN_THE_FLOWS)
    for name in names:
        has_a_target = kind in plots.PLOTS and name != "drops in the middle"
        at_least = CHEATED_LOGS * 9 // 10 if has_a_target else None
        report(f"{name}, of {CHEATED_LOGS}", counts[name], at_least=at_least)
    wronged = [innocents for _, innocents in results if innocents]
    report("logs that name someone innocent", len(wronged), note=str(wronged or ""))


def write_many(path, deals, copies, accounts):
    """The same deals again, each time among other accounts. It returns how many pairs met."""
    random, pairs = Random(0), set()
    texts = [storing.lines([storing.as_record(deal)]) for deal in deals]
    with path.open("w") as file:
        for copy, (deal, text) in product(range(copies), zip(deals, texts, strict=True)):
            numbers = random.sample(range(accounts), len(deal.names))
            pairs.update(combinations(sorted(numbers), 2))
            file.write(renamed(text, deal.names, numbers).replace('"id": "d', f'"id": "c{copy}-'))
    return len(pairs)


def renamed(text, names, numbers):
    new = dict(zip(names, numbers, strict=True))
    return re.sub(r'"(u\d+|friend\d+)"', lambda found: f'"a{new[found[1]]}"', text)


def memory():
    """At a full table 15 pairs meet. No move stays in memory, so short deals will do."""
    population = Population("memory")
    deals = population.play(2000, population.sittings((), 2000, seats=6))
    full = [deal for deal in deals if len(deal.names) == 6]
    deals = sorted(full, key=lambda deal: len(deal.moves))[:500]
    with tempfile.TemporaryDirectory() as folder:
        log, copies = Path(folder, "log"), PAIRS // 15 // len(deals) + 2
        pairs = write_many(log, deals, copies, ACCOUNTS)
        answer, seconds, peaks = run_command("conduct", log)
    assert (answer["deals"], pairs >= PAIRS) == (copies * len(deals), True)
    note = f"{pairs:,} pairs, {answer['players']:,} accounts, {seconds:.0f} s"
    report("a million pairs, in all its processes", sum(peaks), "MB", 1000, note=note)


def kept_of(accounts):
    """The bytes that the verdict takes at its peak, with its JSON, and how many pairs it keeps.

    They are traced, since a small log's growth is lost among buffers of a fixed size.
    """
    with tempfile.TemporaryDirectory() as folder:
        write_many(log := Path(folder, "log"), Population("growth").play(1200), 1, accounts)
        with open_inquiry(log, None, (), None, {}) as inquiry:
            inquiry.read_into(tally := ConductTally())
            assess(tally, inquiry)  # The first run loads modules, and moves the notes to disk.
            tracemalloc.start()
            conduct = assess(tally, inquiry)
            _, peak = tracemalloc.get_traced_memory()
            tracemalloc.stop()
    pairs = {frozenset((t.subject, t.partner)) for t in conduct.tests if t.name == "dumping"}
    return peak + len(wire.encode(conduct.tests, indent=True)), len(pairs)


def growth():
    """Among 150 accounts each has 30 hands. Among 40, nearly all pairs meet five times."""
    (sparse, _), (dense, pairs) = kept_of(150), kept_of(40)
    report("kept of an account with 30 hands", sparse / 150, "bytes")
    report("kept of a pair that met five times", (dense - sparse * 40 / 150) / pairs, "bytes")


def measure():
    with ProcessPoolExecutor() as pool:
        for kind in EVERY_PLOT:
            power(pool, kind)
        alarms = [found for found in pool.map(false_alarms, range(HONEST_LOGS)) if found]
        what = f"honest logs called suspect, of {HONEST_LOGS}"
        report(what, len(alarms), "", HONEST_LOGS // 100, note=str(alarms or ""))
    memory()
    growth()
