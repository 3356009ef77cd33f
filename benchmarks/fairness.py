"""`fairness` on simulated platforms: its power and its false alarms."""

import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path
from random import Random

from benchmarks.common import report
from tests.support import cheating, rigging, storing
from tests.support.calls import cli_json
from tests.support.dealing import Platform, with_seats

FAIR_LOGS = int(os.environ.get("FAIR_LOGS", "500"))
RIGGED_LOGS = int(os.environ.get("RIGGED_LOGS", "10"))
DEALS, REPLAYS = 10_000, 1500
RIGGINGS = {
    "seeds of 20 bits": (rigging.ShortSeeds, "repeated_deals", "all"),
    "prepared deals": (rigging.PreparedDeals, "repeated_deals", "all"),
    "never cuts a printed joker": (rigging.NeverCutsAJoker, "cut_card", "all"),
    "the most even of five, in 500 deals": (
        partial(rigging.EvenFaceValues, share=1),
        "hand_spread",
        "all",
    ),
    "an off-by-one shuffle": (rigging.OffByOne, "card_positions", "all"),
    "better hands for all": (rigging.EveryoneFavoured, "hand_quality_overall", "all"),
    "the more even deal": (rigging.MostEven, "hand_spread", "all"),
    "a favourite": (rigging.BetterOfTwo, "hand_quality_by_player", "p7"),
    "a victim": (rigging.Victim, "hand_quality_by_player", "p7"),
    "a favoured seat": (rigging.FavouredSeat, "hand_quality_by_seat", "seat 2"),
    "favoured bots": (rigging.FavouredBots, "hand_quality_by_group", "is_bot=1"),
    "jokers for 1,000 bots": (rigging.JokersForBots, "jokers_by_group", "is_bot=1"),
    "a kind stock for one": (rigging.KindStock, "draws_by_player", "p7"),
    "a kind stock for bots": (rigging.KindStockForBots, "draws_by_group", "is_bot=1"),
    "bots that see the stock": (rigging.BotsSeeTheStock, "draws_by_group", "is_bot=1"),
}


def tested(platform, log, *flags):
    with tempfile.TemporaryDirectory() as folder:
        (roster := Path(folder, "players.csv")).write_text(platform.roster())
        return cli_json(
            "fairness", "-", "--jobs", 1, "--by", "is_bot", "--players", roster, *flags, stdin=log
        )


def flagged(answer):
    return {(test["name"], test["subject"]) for test in answer["tests"] if test["flagged"]}


def is_caught(job):
    name, seed = job
    kind, test, subject = RIGGINGS[name]
    platform = kind(f"{name} {seed}")
    deals = 500 if "500" in name else DEALS
    log = platform.replays(REPLAYS) if test.startswith("draws") else platform.log(deals)
    if test.endswith("_by_seat"):
        log = with_seats(log)
    stated = ("--rules", "points") * (test == "cut_card")
    return (test, subject) in flagged(tested(platform, log, *stated))


def a_regular_denied(seed, deals):
    return cheating.platform(seed, deals, kind=rigging.DeniesTheWin)


# A novice who plays less is one card from a win half as often: in about 100 draws, and not 200.
VICTIMS = {"a regular": a_regular_denied, "a novice": rigging.denied_the_win}


def is_victim_named(job):
    victim, seed = job
    log = storing.lines(map(storing.as_record, VICTIMS[victim](seed, 1600)))
    return ("winning_draws_by_player", "p1") in flagged(
        cli_json("fairness", "-", "--jobs", 1, stdin=log)
    )


def false_alarms(seed):
    """One log in five is of replays, in which half of the players follow advice."""
    random = Random(seed)
    jokers, order = random.choice((1, 2)), random.choice((None, None, str))
    how = {"seats": random.randint(2, 6), "cut": random.choice(("aside", "kept")), "order": order}
    platform = Platform(f"fair {seed}", random.choice((6, 20, 200)), pack=(2, jokers), **how)
    deals = random.choice((30, 100, 100, 300, 300, 1000, 1000, 4000))
    log = platform.log(deals) if seed % 5 else platform.replays(min(deals, 500))
    stated = ("--rules", f'{{"printed_jokers_per_deck": {jokers}}}') * (random.random() < 0.5)
    return flagged(tested(platform, log, *stated))


def reaches_detectable(seed):
    """Whether a player who gets just the extra jokers that a fair log calls detectable is named."""
    fair = Platform(f"fair {seed}", players=20)
    tests = tested(fair, fair.log(1000))["tests"]
    (size,) = (
        t["detectable"] for t in tests if (t["name"], t["subject"]) == ("jokers_by_player", "p7")
    )
    rigged = rigging.SwapIn(seed, size, 7)
    return ("jokers_by_player", "p7") in flagged(tested(rigged, rigged.log(1000)))


def part_of_a_million(part):
    rows = Platform(part, players=10_000).log(50_000).splitlines()[1:]
    return "".join(f"{part}-{row}\n" for row in rows)


def measure():
    with ProcessPoolExecutor() as pool:
        for name in RIGGINGS:
            caught = sum(pool.map(is_caught, product([name], range(RIGGED_LOGS))))
            report(f"{name}: caught, of {RIGGED_LOGS}", caught, at_least=RIGGED_LOGS * 9 // 10)
        for victim in VICTIMS:
            named = sum(pool.map(is_victim_named, product([victim], range(RIGGED_LOGS))))
            report(f"{victim} denied the win: caught, of {RIGGED_LOGS}", named)
        alarms = [found for found in pool.map(false_alarms, range(FAIR_LOGS)) if found]
        report(
            f"fair logs called biased, of {FAIR_LOGS}", len(alarms), "", 11, note=str(alarms or "")
        )
        reached = sum(pool.map(reaches_detectable, range(10 * RIGGED_LOGS)))
        report(
            f"a bias of the detectable size caught, of {10 * RIGGED_LOGS}",
            reached,
            at_least=8 * RIGGED_LOGS,
        )
