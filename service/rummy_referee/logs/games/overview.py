"""What only a whole log can tell of its games and its wallet, from an outline of every row."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from rummy_referee.files.text import BadFile
from rummy_referee.logs.beginnings import least_that_covers
from rummy_referee.logs.games.rows import EntrantRow, GameRow, GameRows, WalletRow
from rummy_referee.logs.money_scale import MoneyOutline, scale_of_a_loss, why_out_of_scale
from rummy_referee.logs.rows import DealRow, Rows
from rummy_referee.refusals import quote

MOST_ROWS_OF_A_GAME = 200_000
_NO_COUNTS: Mapping[str, int] = {}
_USUAL_SHARE = 0.99
_GAMES_IN_A_LONG_WALLET = 8
_SPANS_OF_THE_LONGEST_GAME = 4
_LEAST_LOSS = 0.001
"""Floats that should add up to nothing may leave a speck."""
_LEAST_SHARE_PAID_OUT = 0.5


class WalletEdges(NamedTuple):
    """Readings of the wallet's clock. A game that lies beyond one may be cut off."""

    opens_until: float = -inf
    closes_from: float = inf
    last: float = inf


class GamesShape(NamedTuple):
    """What the stage that vouches for a game is told of its log."""

    have_rows: bool = False
    """Whether any game has a row of its own."""
    state_rules: bool = False
    first_number: int = 1
    usual_deals: Mapping[str, int] = _NO_COUNTS
    """By the name of their rules."""
    edges: WalletEdges = WalletEdges()
    has_lost_payments: bool = False
    why_no_wallet: str = ""
    why_no_prizes: str = ""


class _Terms(NamedTuple):
    preset: str = ""
    point_value: float = 0
    buy_in: float = 0
    is_void: bool = False


_NO_TERMS = _Terms()


@dataclass(slots=True)
class GamesOutline:
    """Plain tuples are far the quickest to unpickle."""

    game_of: dict[str, str] = field(default_factory=dict)
    """By deal."""
    sizes: Counter[str] = field(default_factory=Counter)
    """The rows of each game, with those of its deals."""
    numbers: dict[str, int] = field(default_factory=dict)
    presets_of_deals: dict[str, str] = field(default_factory=dict)
    void_deals: set[str] = field(default_factory=set)
    terms: list[tuple[str, str, float, float, bool]] = field(default_factory=list)
    """The game and the _Terms of each row of a game."""
    has_own_rows: bool = False
    """Whether any of those is no row of a deal."""
    entrants: list[tuple[str, str, int, float]] = field(default_factory=list)
    """The game, the player, the entries and the prize."""
    payments: list[tuple[str, str, str, str, float, float]] = field(default_factory=list)
    """The game, the deal, the player, the transaction, the amount and the clock."""

    @classmethod
    def of(cls, rows: Rows, games: GameRows) -> "GamesOutline":
        outline = cls({deal: games.ties.game_of(deal) for deal in games.ties.games})
        for deal, count in Counter([move.deal for move in rows.moves]).items():
            outline.sizes[outline.game_of.get(deal, "")] += count
        for other in rows.others:
            outline.sizes[outline.game_of.get(other.origin.deal, "")] += 1
            if isinstance(other, DealRow):
                outline._add_deal(other)
        for row in games.rows:
            outline.sizes[row.game] += 1
            if isinstance(row, WalletRow):
                payment = row.player, row.transaction, float(row.amount), row.clock or 0
                outline.payments.append((row.game, row.origin.deal, *payment))
            elif isinstance(row, EntrantRow):
                entrant = row.game, row.player, row.entries or 1, float(row.prize or 0)
                outline.entrants.append(entrant)
            elif isinstance(row, GameRow):
                outline.terms.append((row.game, *_terms_in(row)))
                outline.has_own_rows |= not row.origin.deal
        del outline.sizes[""]
        return outline

    def merge(self, other: "GamesOutline") -> None:
        self.game_of |= other.game_of
        self.numbers |= other.numbers
        self.presets_of_deals |= other.presets_of_deals
        self.void_deals |= other.void_deals
        self.terms += other.terms
        self.has_own_rows |= other.has_own_rows
        self.entrants += other.entrants
        self.payments += other.payments
        for game, size in other.sizes.items():
            self.sizes[game] += size
            if self.sizes[game] > MOST_ROWS_OF_A_GAME:
                rows = f"{MOST_ROWS_OF_A_GAME:,} rows"
                raise BadFile(f"Game {quote(game)} has over {rows}. Has each game its own id?")

    def terms_by_game(self) -> dict[str, _Terms]:
        """A game's facts may stand in several rows."""
        by_game: dict[str, _Terms] = {}
        for game, *stated in self.terms:
            known = by_game.get(game, _NO_TERMS)
            pairs = zip(known, stated, strict=True)
            by_game[game] = _Terms._make(earlier or later for earlier, later in pairs)
        return by_game

    def _add_deal(self, row: DealRow) -> None:
        if row.number is not None:
            self.numbers[row.origin.deal] = row.number
        if row.rules:
            self.presets_of_deals[row.origin.deal] = row.rules.preset
        if row.status == "void":
            self.void_deals.add(row.origin.deal)


def _terms_in(row: GameRow) -> _Terms:
    preset = row.rules.preset if row.rules else ""
    return _Terms(preset, float(row.point_value or 0), float(row.buy_in or 0), row.status == "void")


@dataclass
class GamesOverview:
    """Those of different games merge."""

    have_rows: bool = False
    state_rules: bool = False
    first_numbers: Counter[int] = field(default_factory=Counter)
    """The games by their first deal's number, where 1 stands for any but 0."""
    deal_counts: Counter[tuple[str, int]] = field(default_factory=Counter)
    """The games by the name of their rules, and their deals."""
    prize_scales: Counter[float] = field(default_factory=Counter)
    wallet_scales: Counter[float] = field(default_factory=Counter)
    spans: Counter[int] = field(default_factory=Counter)
    """The games by how far apart their wallet rows are, rounded up to a power of two."""
    first_clock: float = inf
    last_clock: float = -inf
    lacks_payments: bool = False
    """Whether some game was played for money, and has no wallet row."""

    @classmethod
    def of(cls, outline: GamesOutline, money: MoneyOutline) -> "GamesOverview":
        """The outlines have every row of their games. It passes each game's facts to `money`."""
        terms = outline.terms_by_game()
        overview = cls(outline.has_own_rows, any(each.preset for each in terms.values()))
        for deal, game in outline.game_of.items():
            if terms.get(game, _NO_TERMS).point_value:
                money.point_values.setdefault(deal, terms[game].point_value)
            if terms.get(game, _NO_TERMS).is_void:
                money.void_deals.add(deal)
        overview._add_deals(outline, terms)
        overview._add_prizes(outline, terms)
        overview._add_wallet(outline, _losses(outline, terms, money))
        return overview

    def merge(self, other: "GamesOverview") -> None:
        self.have_rows |= other.have_rows
        self.state_rules |= other.state_rules
        self.first_numbers += other.first_numbers
        self.deal_counts += other.deal_counts
        self.prize_scales += other.prize_scales
        self.wallet_scales += other.wallet_scales
        self.spans += other.spans
        self.first_clock = min(self.first_clock, other.first_clock)
        self.last_clock = max(self.last_clock, other.last_clock)
        self.lacks_payments |= other.lacks_payments

    def shape(self, has_lost_payments: bool) -> GamesShape:
        return GamesShape(
            have_rows=self.have_rows,
            state_rules=self.state_rules,
            first_number=0 if self.first_numbers[0] > self.first_numbers[1] else 1,
            usual_deals=self._usual_deals(),
            edges=self._edges(),
            has_lost_payments=has_lost_payments,
            why_no_wallet=why_out_of_scale(self.wallet_scales, "loss in the wallet"),
            why_no_prizes=why_out_of_scale(self.prize_scales, "prize"),
        )

    def _usual_deals(self) -> dict[str, int]:
        """Where two counts of deals are equally common, the greater is taken."""
        usual: dict[str, int] = {}
        for (preset, deals), games in sorted(self.deal_counts.items()):
            if preset not in usual or games >= self.deal_counts[preset, usual[preset]]:
                usual[preset] = deals
        return usual

    def _edges(self) -> WalletEdges:
        """A short wallet may well be whole, unless some game is missing from it altogether."""
        if self.spans.total() < _GAMES_IN_A_LONG_WALLET and not self.lacks_payments:
            return WalletEdges()
        span = least_that_covers(self.spans, _USUAL_SHARE * self.spans.total())
        if self.lacks_payments:  # It is then known to be cut, perhaps in the longest game of all.
            span *= _SPANS_OF_THE_LONGEST_GAME
        return WalletEdges(self.first_clock + span, self.last_clock - span, self.last_clock)

    def _add_deals(self, outline: GamesOutline, terms: dict[str, _Terms]) -> None:
        by_game: defaultdict[str, list[str]] = defaultdict(list)
        for deal, game in outline.game_of.items():
            by_game[game].append(deal)
        by_game.pop("", None)
        for game, deals in by_game.items():
            if numbers := [outline.numbers[deal] for deal in deals if deal in outline.numbers]:
                self.first_numbers[0 if 0 in numbers else 1] += 1
            preset = terms.get(game, _NO_TERMS).preset or outline.presets_of_deals.get(deals[0], "")
            self.deal_counts[preset, len(set(deals) - outline.void_deals)] += 1

    def _add_prizes(self, outline: GamesOutline, terms: dict[str, _Terms]) -> None:
        entries: Counter[str] = Counter()
        prizes: defaultdict[str, float] = defaultdict(float)
        for game, _, own_entries, prize in set(outline.entrants):
            entries[game] += own_entries
            prizes[game] += prize
        for game, prize in prizes.items():
            if prize and (paid := entries[game] * terms.get(game, _NO_TERMS).buy_in):
                self.prize_scales[_scale_of_a_prize(prize / paid)] += 1

    def _add_wallet(self, outline: GamesOutline, losses: dict[tuple[str, str], float]) -> None:
        sums: defaultdict[tuple[str, str], float] = defaultdict(float)
        clocks: defaultdict[str, list[float]] = defaultdict(list)
        each_once = {
            (game or deal, player, transaction): (amount, clock)
            for game, deal, player, transaction, amount, clock in outline.payments
        }
        for (game, player, _), (amount, clock) in each_once.items():
            sums[game, player] += amount
            clocks[game].append(clock)
        for own in clocks.values():
            first, last = min(own), max(own)
            self.spans[2 ** int(last - first).bit_length()] += 1
            self.first_clock = min(self.first_clock, first)
            self.last_clock = max(self.last_clock, last)
        for (game, player), loss in losses.items():
            self.lacks_payments |= game not in clocks
            if gain := sums.get((game, player)):
                self.wallet_scales[scale_of_a_loss(-gain / loss)] += 1


def _scale_of_a_prize(share_paid_out: float) -> float:
    for scale in (100.0, 0.01):
        if _LEAST_SHARE_PAID_OUT <= share_paid_out / scale <= 1:
            return scale
    return 1.0


def _losses(
    outline: GamesOutline, terms: dict[str, _Terms], money: MoneyOutline
) -> dict[tuple[str, str], float]:
    """What each loser should have lost in each game. A deal of no game goes by its own id."""
    losses: defaultdict[tuple[str, str], float] = defaultdict(float)
    for (deal, player), payment in money.by_deal_and_player().items():
        game = outline.game_of.get(deal) or deal
        if deal in money.void_deals or terms.get(game, _NO_TERMS).buy_in:
            continue
        if payment.amount is None:
            losses[game, player] += (payment.points or 0) * money.point_values.get(deal, 0)
        else:
            losses[game, player] -= payment.amount
    for game, player, entries, prize in outline.entrants:
        if (own := terms.get(game, _NO_TERMS)).buy_in and not own.is_void:
            losses[game, player] = entries * own.buy_in - prize
    return {key: loss for key, loss in losses.items() if loss >= _LEAST_LOSS}
