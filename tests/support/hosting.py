"""A simulated platform with points, pool and deals games and a wallet, and its tables.

Its standings and its money share no code with the product.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import timedelta
from decimal import ROUND_HALF_UP, Decimal
from random import Random

from tests.support import storing
from tests.support.damaging import MIDNIGHT
from tests.support.playing import Deal, Player

LIMIT, REJOIN_LIMIT = 101, 79
CENT = Decimal("0.01")
MAP = """
[columns]
match = "game"
game_id = "deal"
user = "player"

[tables.matches.columns]
variant = "rules"
entry = "buy_in"
length = "deal_count"
stake = "point_value"
rate = "fee_percent"
rake = "fee"
state = "status"

[tables.entrants.columns]
entries = "entries"
out = "out_after"
prize = "prize"

[tables.rounds.columns]
no = "number"
cut = "wild_joker"
first_open = "open_card"
state = "status"

[tables.players.columns]
chair = "seat"
opening = "dealt"
score = "points"
so_far = "total"
net = "amount"

[tables."wallet*".columns]
txn = "transaction"
sum = "amount"

[statuses]
OK = "played"
OFF = "void"
"""
MOVES_MAP = MAP + storing.TABLES_MAP[storing.TABLES_MAP.index('[tables."moves*"') :]
FAULTS = {
    "points": ("double_debit", "never_credited", "skimmed_prize", "higher_fee"),
    "pool": (
        "double_debit",
        "skimmed_prize",
        "early_exit",
        "plays_on",
        "bad_rejoin",
        "wrong_total",
    ),
    "deals": ("never_credited", "higher_fee", "prize_to_loser"),
    "void": ("no_refund",),
}
KIND_OF_FINDING = defaultdict(
    lambda: "wrong_amount",
    early_exit="not_allowed",
    plays_on="not_allowed",
    bad_rejoin="not_allowed",
    wrong_total="overcharged",
)


def less(paid, rate):
    return (paid * (100 - rate) / Decimal(100)).quantize(CENT, ROUND_HALF_UP)


@dataclass
class Game:
    """It plays itself, and adds its rows to the platform's tables. Each row has its clock."""

    platform: "Platform"
    id: str
    kind: str
    clock: int
    fault: str | None = None
    """It is cleared when the fault has been made."""
    names: list | None = None

    def play(self):
        random = self.random = self.platform.random
        self.names = self.names or random.sample(
            self.platform.names, random.choice([2, 2, 3, 4, 6])
        )
        self.rate, self.number, self.began = random.choice([8, 10, 15]), 0, self.clock
        self.entries, self.out_after = dict.fromkeys(self.names, 1), {}
        self.row = {"match": self.id, "rate": self.rate, "state": "OK"}
        self.row |= dict.fromkeys(("variant", "entry", "length", "stake", "rake"), "")
        prizes = getattr(self, f"_play_{self.kind}")()
        self._add("matches", self.row, self.began)
        for name in self.names:
            row = {"match": self.id, "user": name, "entries": self.entries[name]}
            row |= {"out": self.out_after.get(name, ""), "prize": prizes.get(name, "")}
            self._add("entrants", row, self.began)

    def _makes(self, fault, player):
        if self.fault != fault:
            return False
        self.fault = None
        self.platform.planted.add((self.id, KIND_OF_FINDING[fault], player))
        return True

    def _add(self, table, row, clock=None):
        self.platform.rows[table].append((self.clock if clock is None else clock, row))

    def _pay(self, name, amount):
        self._add("wallet", {"user": name, "match": self.id, "sum": amount})

    def _take_from_all(self, amount):
        for name in self.names:
            self._pay(name, -amount)
            if self._makes("double_debit", name):
                self._pay(name, -amount)

    def _less_the_fee(self, paid, winner):
        prize = less(paid, self.rate + 5 * self._makes("higher_fee", winner))
        self.row["rake"] = paid - prize
        return prize - CENT * self._makes("skimmed_prize", winner)

    def _deal(self, names, is_void=False):
        """Gives the winner, and each player's row. Now and then a void deal comes first."""
        if not is_void and self.random.random() < 0.05:
            self._deal(names, is_void=True)
        self.number, self.clock = self.number + 1, self.clock + 5
        id = f"{self.id}-{self.number}"
        about = {"game_id": id, "match": self.id, "no": self.number}
        self._add("rounds", about := about | {"state": "OFF" if is_void else "OK"})
        blank = {"game_id": id, **dict.fromkeys(("score", "so_far", "net"), "")}
        rows = {name: blank | {"user": name, "chair": n} for n, name in enumerate(names, start=1)}
        for row in rows.values():
            self._add("players", row)
        play = self._play_the_cards if self.platform.has_moves else self._throw_dice
        return play(about, rows, is_void), rows

    def _throw_dice(self, about, rows, is_void):
        self.clock += self.random.randint(40, 200)
        winner = self.random.choice(list(rows))
        about["winner"] = "" if is_void else winner
        for name, row in {} if is_void else rows.items():
            row["score"] = 0 if name == winner else self.random.randint(2, 80)
        return winner

    def _play_the_cards(self, about, rows, is_void):
        players = [self.platform.cheats.get(name) or Player(name, 0.8) for name in rows]
        deal = Deal(about["game_id"], players, self.random).play(24)
        about |= {"cut": deal.cut_card, "first_open": deal.open_card}
        moves = storing.as_tables([deal])["moves"]
        for row in moves[: len(moves) // 2] if is_void else moves:
            self.clock += self.random.randint(3, 7)
            self._add("moves", row)
        for name, row in rows.items():
            row["opening"] = " ".join(deal.dealt[name])
            row["score"] = "" if is_void else deal.points[name]
        return deal.winner

    def _play_points(self):
        stake = self.random.choice([Decimal("0.05"), Decimal(1), Decimal(5)])
        self.row |= {"variant": "points", "stake": stake}
        self._take_from_all(hold := 80 * stake)
        winner, rows = self._deal(self.names)
        nets = {name: -row["score"] * stake for name, row in rows.items()}
        nets[winner] = self._less_the_fee(-sum(nets.values()), winner)
        for name, net in nets.items():
            rows[name]["net"] = net
            is_withheld = net > 0 and self._makes("never_credited", name)
            self._pay(name, hold if is_withheld else hold + net)
        return {}

    def _play_void(self):
        self.row |= {"variant": "pool-101", "entry": 25, "rake": 0, "state": "OFF"}
        self._take_from_all(Decimal(25))
        if self.random.random() < 0.7:
            self._deal(self.names, is_void=True)
        for name in self.names:
            if not self._makes("no_refund", name):
                self._pay(name, Decimal(25))
        return {}

    def _play_deals(self):
        count, chips = self.random.choice([2, 3]), dict.fromkeys(self.names, 0)
        self.row |= {"variant": "deals", "entry": 10, "length": count}
        self._take_from_all(Decimal(10))
        for _ in range(count):
            winner, rows = self._deal(self.names)
            for name, row in rows.items():
                chips[name] -= row["score"]
                chips[winner] += row["score"]
        winner, *tied = [name for name in chips if chips[name] == max(chips.values())]
        if tied:
            winner, _ = self._deal([winner, *tied])
        prize = self._less_the_fee(10 * len(self.names), winner)
        if self._makes("prize_to_loser", winner):
            winner = next(name for name in self.names if name != winner)
        return self._award({winner: prize})

    def _play_pool(self):
        self.row |= {"variant": "pool-101", "entry": 25}
        self._take_from_all(Decimal(25))
        totals = dict.fromkeys(self.names, 0)
        while len(totals) > 1:
            self._play_a_deal_of_the_pool(totals)
            if (
                len(totals) in (2, 3)
                and max(totals.values()) < LIMIT
                and self.random.random() < 0.1
            ):
                break
        first, *others = totals
        prize = self._less_the_fee(25 * sum(self.entries.values()), first) if not others else None
        if others:
            whole = less(25 * sum(self.entries.values()), self.rate)
            self.row["rake"] = 25 * sum(self.entries.values()) - whole
            prize = whole - 5 * len(others)
        return self._award({first: prize} | dict.fromkeys(others, Decimal(5)))

    def _play_a_deal_of_the_pool(self, totals):
        winner, rows = self._deal(list(totals))
        for name, row in rows.items():
            totals[name] += row["score"]
            if name != winner and self.number > 1 and self._makes("wrong_total", name):
                totals[name] += 7
            row["so_far"] = totals[name]
        out = [name for name in totals if name != winner and self._is_out(name, totals)]
        for name in out:
            del totals[name]
            self.out_after[name] = self.number
        if len(totals) > 1 and self.random.random() < 0.05:
            del totals[self.random.choice(list(totals))]
        self._let_rejoin([name for name in out if rows[name]["so_far"] >= LIMIT], totals)

    def _is_out(self, name, totals):
        if totals[name] < LIMIT:
            return totals[name] > 60 and self._makes("early_exit", name)
        others_in = [other for other in totals if totals[other] < LIMIT]
        self.plays_on = len(others_in) > 3 and self._makes("plays_on", name)
        return not self.plays_on

    def _let_rejoin(self, names, totals):
        highest, others_in = max(totals.values()), len(totals)
        for name in names:
            if others_in < 2 or highest >= LIMIT - 1:
                continue
            may = highest <= REJOIN_LIMIT
            if (may and self.random.random() < 0.5) or (
                not may and self._makes("bad_rejoin", name)
            ):
                totals[name] = highest + 1
                self.entries[name] += 1
                del self.out_after[name]
                self._pay(name, Decimal(-25))

    def _award(self, prizes):
        self.clock += 1
        for name, prize in prizes.items():
            if not self._makes("never_credited", name):
                self._pay(name, prize)
        return dict.fromkeys(self.names, 0) | prizes


@dataclass
class Platform:
    random: Random
    has_moves: bool
    rows: dict = field(default_factory=lambda: defaultdict(list))
    """By table, each row with its clock."""
    planted: set = field(default_factory=set)
    """The game, the kind and the player of each finding that is due."""
    cheats: dict = field(default_factory=dict)
    names = tuple(f"u{number}" for number in range(40))

    def tables(self, start=0, end=float("inf")):
        """Each table as an export between those moments has it, in the order of time."""
        tables = {}
        for name, timed in self.rows.items():
            in_order = sorted(timed, key=lambda pair: pair[0])
            if name == "wallet":
                in_order = [(at, _paid_at(at, n, row)) for n, (at, row) in enumerate(in_order)]
            tables[name] = [dict(row) for at, row in in_order if start <= at < end]
        return tables

    @property
    def map(self):
        return MOVES_MAP if self.has_moves else MAP

    @property
    def end(self):
        return max(clock for clock, _ in self.rows["wallet"])


def _paid_at(clock, number, row):
    return {"txn": 7000 + number, **row, "at": (MIDNIGHT + timedelta(seconds=clock)).isoformat()}


def hosted(seed, games, has_moves=False, faulty=0.0, weights=(10, 6, 3, 1)):
    """Several games are in play at once. A share of them try to make one fault each."""
    platform = Platform(random := Random(seed), has_moves)
    for number in range(games):
        (kind,) = random.choices(list(FAULTS), weights)
        fault = random.choice(FAULTS[kind]) if random.random() < faulty else None
        Game(platform, f"g{number}", kind, 100 * number, fault).play()
        deposit = {"user": random.choice(platform.names), "match": "", "sum": 500}
        platform.rows["wallet"].append((100 * number, deposit))
    return platform


# The flaws that an export of it may have. Each changes the tables, or gives new ones.


def window(platform, random):
    """Every table is cut at the same two moments."""
    start, end = random.randint(50, 600), platform.end - random.randint(50, 900)
    return platform.tables(start, end)


def cut_the_wallet(tables, random):
    rows = tables["wallet"]
    tables["wallet"] = rows[random.randint(0, 60) : len(rows) - random.randint(0, 60)]


def lose_a_games_row(tables, random):
    rows = tables[random.choice(["matches", "entrants", "rounds"])]
    rows.remove(random.choice(rows))


def lose_a_players_row(tables, random):
    tables["players"].remove(random.choice(tables["players"]))


def lose_a_whole_deal(tables, random):
    deal = random.choice(tables["rounds"])["game_id"]
    for name in tables.keys() & {"rounds", "players", "moves"}:
        tables[name] = [row for row in tables[name] if row["game_id"] != deal]


def spoil_a_cell(tables, random):
    name, column = random.choice(
        [
            *[("matches", column) for column in ("variant", "rate", "state")],
            *[("entrants", "entries"), ("entrants", "prize"), ("wallet", "sum"), ("rounds", "no")],
        ]
    )
    random.choice(tables[name])[column] = "?!"


def repeat_some_rows(tables, random):
    rows = tables[random.choice(["matches", "entrants", "wallet"])]
    start = random.randrange(len(rows))
    rows += [dict(row) for row in rows[start : start + 30]]


def scale_the_wallet(tables, random):
    scale = random.choice([lambda n: 100 * n, lambda n: -n, abs])
    for row in tables["wallet"]:
        row["sum"] = row["sum"] if row["sum"] == "?!" else scale(row["sum"])


def shuffle_the_rows(tables, random):
    for rows in tables.values():
        random.shuffle(rows)


FLAWS = (lose_a_games_row, lose_a_players_row, lose_a_whole_deal, spoil_a_cell, repeat_some_rows)


def damaged_tables(platform, random):
    """They have any mix of flaws."""
    tables = window(platform, random) if random.random() < 0.5 else platform.tables()
    for flaw, chance in ((cut_the_wallet, 0.4), (scale_the_wallet, 0.15)):
        if random.random() < chance:
            flaw(tables, random)
    for flaw in random.choices(FLAWS, k=random.randint(0, 10)):
        flaw(tables, random)
    if random.random() < 0.3:
        shuffle_the_rows(tables, random)
    return tables


def map_without(toml, *columns):
    return "\n".join(
        line for line in toml.splitlines() if line.partition(" = ")[2].strip('"') not in columns
    )
