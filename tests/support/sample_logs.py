"""Write the sample logs in examples/logs. Bots play every deal; no real player is in them.

    python -m tests.support.sample_logs examples/logs

The make-believe platform has planted faults, so that an audit has something to find.
"""

import csv
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

from tests.support.calls import call
from tests.support.whimsical import Deal, Json, groups_of

BOTS = [f"bot-{number}" for number in range(1, 9)]


def played(count: int) -> Iterator[tuple[str, Json, Json]]:
    random = Random("sample logs")
    for number in range(1, count + 1):
        log = Deal(call, random.sample(BOTS, 3), f"sample-{number}", "points").play()
        yield f"deal-{number}", log, call("replay", log)


def hand_rows(name: str, log: Json, result: Json) -> Iterator[list[object]]:
    for player in result["players"]:
        hand, outcome, points = player["hand"], player["outcome"], player["points"]
        groups = " | ".join(map(" ".join, groups_of(hand))) if hand else ""
        if outcome == "won" and not hand:
            outcome = "last_standing"
        # Planted: a set of four is never excused, and costs 20.
        if outcome == "lost" and any(is_excused_set_of_four(group) for group in hand["groups"]):
            points = min(80, points + 20)
        # Planted: a sequence that ends on a high ace is called a wrong show.
        if outcome == "won" and any(is_ace_high(group) for group in hand["groups"]):
            outcome, points = "invalid_declaration", 80
        # Planted: one player's drops are half price.
        if outcome == "first_drop" and player["id"] == "bot-7":
            points = 10
        yield [name, player["id"], log["wild_joker"], groups, outcome, points]


def is_excused_set_of_four(group: Json) -> bool:
    return group["kind"] == "set" and len(group["cards"]) == 4 and not group["deadwood"]


def is_ace_high(group: Json) -> bool:
    ranks = [card[:-1] for card in group["cards"]]
    return group["kind"] == "pure_sequence" and ranks[-2:] == ["K", "A"]


def write_table(path: Path, header: str, rows: list[list[object]]) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header.split(), *rows])


def write(folder: Path) -> None:
    deals = list(played(100))
    hands = [row for name, log, answer in deals for row in hand_rows(name, log, answer["result"])]
    write_table(folder / "bot-hands.csv", "id player wild_joker groups outcome points", hands)
    dealt = [
        [name, player["id"], log["wild_joker"], " ".join(player["cards"])]
        for name, log, _ in deals
        for player in log["players"]
    ]
    write_table(folder / "bot-dealt.csv", "deal player wild_joker cards", dealt)
    with (folder / "bot-replays.jsonl").open("w") as file:
        for name, log, answer in deals[:5]:
            claimed = {"legal": True, "result": {"points": answer["result"]["points"]}}
            record = {"id": name, "op": "replay", "request": log, "claimed": claimed}
            print(json.dumps(record), file=file)


if __name__ == "__main__":
    write(Path(sys.argv[1]))
