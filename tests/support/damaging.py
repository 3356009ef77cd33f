"""A simulated platform's log, and the flaws that real exports have."""

import copy
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from tests.support import storing

MIDNIGHT = datetime(2026, 4, 14, tzinfo=UTC)
ORDERS = ("count", "seconds", "minutes", "minutes, newest first", "row number", "line", "none")
"""A row keeps its `row number` in every export, but each export counts its own `line`."""


@dataclass
class Export:
    """Three tables. Several deals are in play at once, and the moves stand in the order made."""

    deals: list
    random: object
    order: str = "count"
    damaged: set = field(default_factory=set)
    """The ids of the deals that a flaw has touched."""
    impossible: set = field(default_factory=set)
    """Those of them that cannot have happened as logged."""

    def __post_init__(self):
        self.tables = copy.deepcopy(storing.as_tables(self.deals))
        clocks = {deal.id: 40 * number for number, deal in enumerate(self.deals)}
        for row in self.moves:
            clocks[row["game_id"]] += self.random.randint(3, 7)
            row["clock"] = clocks[row["game_id"]]
        self.moves.sort(key=lambda row: row["clock"])
        self.second_file = []

    @property
    def moves(self):
        return self.tables["moves"]

    def of_deal(self, deal):
        return [row for row in self.moves if row["game_id"] == deal]

    def deals_opening_within(self, seconds):
        """So near the log's start, nothing shows that a deal was not under way."""
        return {
            row["game_id"] for row in self.moves if row["clock"] <= self.moves[0]["clock"] + seconds
        }

    def _any_move(self):
        row = self.random.choice(self.moves)
        self.damaged.add(row["game_id"])
        return row

    def lose_a_row(self):
        """Only a count shows that a row is missing."""
        if self.order == "count":
            self.moves.remove(self._any_move())

    def blank_an_order(self):
        if self.order != "none":
            self._any_move()["blank"] = True

    def send_a_move_again(self):
        row = self._any_move()
        for later in self.of_deal(row["game_id"]):
            later["seq"] += later["seq"] > row["seq"]
        self.moves.insert(self.moves.index(row) + 1, row | {"seq": row["seq"] + 1})

    def seat_two_in_one_chair(self):
        deal = self.random.choice(self.deals).id
        first, second, *_ = (row for row in self.tables["players"] if row["game_id"] == deal)
        second["chair"] = first["chair"]
        self.damaged.add(deal)
        self.impossible.add(deal)

    def scale_the_money(self):
        """As if in paise, or as if a loss were above zero. No deal's play is touched."""
        scale = self.random.choice([100, -1, -100])
        for row in self.tables["players"]:
            row["net"] *= scale

    def pad_the_ids(self):
        column = self.random.choice(["game_id", "user"])
        for row in self.tables["players"]:
            row[column] = f"00{row[column]}"

    def begin_at_midnight(self):
        midnight = self.random.randint(20, 200)
        self.damaged |= {row["game_id"] for row in self.moves if row["clock"] < midnight}
        self.moves[:] = [row for row in self.moves if row["clock"] >= midnight]

    def overlap_two_exports(self):
        """It must come last, since both files have the same flaws."""
        start, end = sorted(self.random.sample(range(len(self.moves)), 2))
        self.second_file = [start, end]

    def write(self, folder):
        """Returns the log, its map and its number of rows."""
        rows = [self._as_stored(number, row) for number, row in enumerate(self.moves, start=5000)]
        files = {"moves-1": rows}
        if self.second_file:
            start, end = self.second_file
            files = {"moves-1": rows[:end], "moves-2": rows[start:]}
        if self.order == "line":
            files = {name: _numbered_anew(some) for name, some in files.items()}
        if "newest" in self.order:
            files = {name: some[::-1] for name, some in files.items()}
        tables = {"games": self.tables["games"], "players": self.tables["players"], **files}
        log = storing.write_folder(folder / "log", tables)
        toml = storing.TABLES_MAP
        (folder / "map.toml").write_text(
            toml.replace('seq = "order"', "") if self.order == "none" else toml
        )
        return log, folder / "map.toml", sum(len(some) for some in tables.values())

    def _as_stored(self, number, row):
        time = MIDNIGHT + timedelta(seconds=row["clock"])
        orders = {"count": row["seq"], "seconds": time.isoformat(), "row number": number}
        order = "" if row.get("blank") else orders.get(self.order, f"{time:%Y-%m-%d %H:%M}")
        return {key: row[key] for key in ("game_id", "user", "action", "detail")} | {"seq": order}


def _numbered_anew(rows):
    return [row | {"seq": line} if row["seq"] else row for line, row in enumerate(rows, start=2)]


FLAWS = (
    Export.lose_a_row,
    Export.blank_an_order,
    Export.send_a_move_again,
    Export.seat_two_in_one_chair,
)


def damaged_export(deals, random, order):
    """It has any mix of flaws."""
    export = Export(deals, random, order)
    if random.random() < 0.5:
        export.begin_at_midnight()
    for flaw in random.choices(FLAWS, k=random.randint(0, 8)):
        flaw(export)
    if random.random() < 0.3:
        export.scale_the_money()
    if random.random() < 0.5:
        export.overlap_two_exports()
    return export
