"""The example's bot, aiming at a win, against one that only lowers its `arrange` points."""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean, stdev

from benchmarks.common import report
from tests.support.calls import call
from tests.support.samples import ROOT

sys.path.append(str(ROOT / "examples"))

DEALS = 2000


def lowering_points(call, seat):
    allowed, view = seat["allowed"], seat["advise"]
    if seat["winner"]:
        return {"move": "timeout"}

    def arrange(*drawn):
        return call(
            "arrange", {"wild_joker": view["wild_joker"], "cards": [*view["cards"], *drawn]}
        )

    best = arrange()
    if {"move": "discard", "from": None} not in allowed:
        better = arrange(view["open_card"])
        gains = better["points"] < best["points"] or better["valid"]
        return {"move": "draw", "from": "open" if gains else "stock"}
    if not best["valid"]:
        return {"move": "discard", "card": best["discard"]}
    groups = [group["cards"] for group in best["groups"]]
    return {"move": "declare", "card": best["discard"], "groups": groups}


def advice_wins(number):
    """Each deal is played twice, with the seats swapped."""
    from bot import choose_move
    from play_a_pool import play_deal

    seats = ["advice", "points"][:: 1 if number % 2 else -1]
    deal = {"players": seats, "seed": f"bots {number // 2}", "toss": False}
    bots = {"advice": partial(choose_move, aim="win"), "points": lowering_points}
    return play_deal(call, deal, bots)["result"]["winner"] == "advice"


def measure():
    with ProcessPoolExecutor() as pool:
        wins = list(pool.map(advice_wins, range(DEALS), chunksize=50))
    pairs = [(first + second) / 2 for first, second in zip(wins[::2], wins[1::2], strict=True)]
    margin = 196 * stdev(pairs) / len(pairs) ** 0.5
    report(
        f"wins by advice for a win, of {DEALS:,} deals",
        100 * mean(pairs),
        "%",
        note=f"± {margin:.1f} at 95%",
    )
