"""Replays, live tables, reviews and settlements through the Python API, and how they grow."""

from statistics import median

from benchmarks.common import report, seconds
from rummy_referee import play, replay, review, settle_pool, shuffle
from tests.support.playing import honest_deals
from tests.support.storing import as_record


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


def live_calls(seed):
    """The last two calls of a table at which each player throws the card just drawn."""
    table = {"players": [f"a{seed}", f"b{seed}", f"c{seed}"], "seed": str(seed)}
    deal, moves = shuffle(**table), []
    for turn, card in enumerate(deal.stock[:30]):
        who = {"player": deal.players[turn % 3].id}
        moves += [{"move": "draw", "from": "stock", **who}]
        moves += [{"move": "discard", "card": str(card), **who}]
    return table | {"moves": moves[:-1]}, table | {"moves": moves}


def time_play_and_review():
    calls = [[seconds(play, **call) for call in live_calls(seed)] for seed in range(300)]
    first, next_ = (median(times) * 1000 for times in zip(*calls, strict=True))
    report("play, the call with the 60th move", next_, "ms", 1)
    report("play, of moves that this worker has not seen", first, "ms", 1)
    deals = [deal for deal in honest_deals("review", 300) if len(deal.moves) >= 60]
    asked = [as_record(deal)["request"] | {"moves": deal.moves[:60]} for deal in deals]
    report("review of 60 moves", median(seconds(review, **each) for each in asked) * 1000, "ms", 40)


def best_times(function, *asked):
    rounds = [[seconds(function, **request) for request in asked] for _ in range(40)]
    return [min(times) for times in zip(*rounds, strict=True)]


def measure():
    time_play_and_review()
    assert replay(**long_log(100)).result
    short, long = best_times(replay, long_log(100), long_log(1000))
    report("replay of 100 moves", short * 1000, "ms", 4)
    report("replay, ten times the moves", long / short, "×", 12)
    short, long = best_times(settle_pool, long_pool(100), long_pool(1000))
    report("pool of 100 deals", short * 1000, "ms")
    report("pool, ten times the deals", long / short, "×", 12)
