"""Replays and settlements through the Python API, and how they grow."""

from benchmarks.common import report, seconds
from rummy_referee import replay, settle_pool, shuffle


def long_log(moves):
    """Players pass the open card round. Then all but one leave."""
    others = ["b", "c", "d"]
    deal = shuffle(["a", *others], seed="bench", toss=False)
    log = []
    for turn in range(moves // 2 - 2):
        who = {"player": "abcd"[turn % 4], "card": str(deal.open_card)}
        log += [{"move": "draw", "from": "open", **who}, {"move": "discard", **who}]
    log += [{"move": "leave", "player": player} for player in [*others, "a"]]
    start = {"wild_joker": deal.wild_joker, "open_card": deal.open_card, "stock": deal.stock}
    return {"players": deal.players, "moves": log, **start}


def long_pool(deals):
    results = [{"winner": "a", "points": dict.fromkeys("bcdef", 2)} for _ in range(deals)]
    stakes = {"buy_in": "10", "fee_percent": "10", "rules": {"pool_limit": 10_000}}
    return {"players": list("abcdef"), "deals": results, **stakes}


def best_times(function, *asked):
    rounds = [[seconds(function, **request) for request in asked] for _ in range(40)]
    return [min(times) for times in zip(*rounds, strict=True)]


def measure():
    assert replay(**long_log(100)).result
    short, long = best_times(replay, long_log(100), long_log(1000))
    report("replay of 100 moves", short * 1000, "ms", 4)
    report("replay, ten times the moves", long / short, "×", 12)
    short, long = best_times(settle_pool, long_pool(100), long_pool(1000))
    report("pool of 100 deals", short * 1000, "ms")
    report("pool, ten times the deals", long / short, "×", 12)
