"""One game as a log states it, with its deals and its part of the wallet."""

from dataclasses import dataclass, field
from decimal import Decimal

from rummy_referee.hands.rules import GameKind, Rules
from rummy_referee.logs.deal import LoggedDeal
from rummy_referee.logs.flaws import Flaw
from rummy_referee.logs.games.rows import BadGameRow, EntrantRow, GameRow, WalletRow
from rummy_referee.logs.rows import Origin


@dataclass(slots=True)
class Wallet:
    rows: list[WalletRow] = field(default_factory=list)
    """Each movement stands once."""
    row_count: int = 0
    """It leaves out the rows that belong to a deal or an entrant as well."""
    flaw: Flaw | None = None
    may_lack_its_start: bool = False
    may_lack_its_end: bool = False

    @property
    def is_surely_whole(self) -> bool:
        return not (self.flaw or self.may_lack_its_start or self.may_lack_its_end)

    def sums(self) -> dict[str, Decimal]:
        sums: dict[str, Decimal] = {}
        for row in self.rows:
            sums[row.player] = sums.get(row.player, 0) + row.amount
        return sums


@dataclass(slots=True)
class LoggedGame:
    """A deal of no game stands as a game with a blank id, since it may have wallet rows."""

    facts: GameRow
    entrants: dict[str, EntrantRow] = field(default_factory=dict)
    wallet: Wallet = field(default_factory=Wallet)
    deals: list[LoggedDeal] = field(default_factory=list)
    """They stand in the order of play."""
    unreadable: list[BadGameRow] = field(default_factory=list)
    has_a_row: bool = False
    """Whether any row speaks of the game itself."""
    flaw: Flaw | None = None
    """It is set where a flaw in the log keeps the game from being judged as a whole."""
    has_sure_terms: bool = True
    """False if a flaw may have changed the facts that pass down to its deals."""
    usual_deals: int = 1
    """How many deals the log's games have under the same rules, void ones aside."""
    why_no_money: str = ""
    row_count: int = 0
    """Those of the game and its entrants, apart from the unreadable and the repeated."""
    repeated_rows: int = 0

    @property
    def id(self) -> str:
        return self.facts.game

    @property
    def origin(self) -> Origin:
        """It goes by the game's id or, if it has none, by its deal's."""
        origin = self.facts.origin
        return origin._replace(deal="", id=self.id or origin.deal)

    @property
    def is_void(self) -> bool:
        return self.facts.status == "void"

    @property
    def played_deals(self) -> list[LoggedDeal]:
        return [deal for deal in self.deals if not deal.is_void]

    @property
    def unreadable_rows(self) -> list[BadGameRow]:
        """Those that no deal counts."""
        return [bad for bad in self.unreadable if bad.level != "tie"]

    @property
    def stated_rules(self) -> Rules | None:
        own = (deal.facts.rules for deal in self.deals if deal.facts.rules)
        return self.facts.rules or next(own, None)

    @property
    def fee_percent(self) -> Decimal | None:
        stated = [self.facts.fee_percent, *(deal.facts.fee_percent for deal in self.deals)]
        return next((percent for percent in stated if percent is not None), None)

    @property
    def players(self) -> list[str]:
        """Those who were dealt in, in the order of their first rows."""
        return list(dict.fromkeys(seat.player for deal in self.deals for seat in deal.seats))

    def numbered(self) -> list[tuple[int, LoggedDeal]]:
        """Each deal with its `number` or, where the log gives none, its place."""
        return [
            (place if deal.facts.number is None else deal.facts.number, deal)
            for place, deal in enumerate(self.deals, start=1)
        ]

    def entries_and_prizes(self) -> list[Decimal]:
        """What each player paid to enter, and each prize, as far as the log states them."""
        amounts = [row.prize for row in self.entrants.values() if row.prize]
        if buy_in := self.facts.buy_in:
            amounts += [buy_in * (self.entries_of(player) or 1) for player in self.players]
        return amounts

    def entries_of(self, player: str) -> int | None:
        entrant = self.entrants.get(player)
        return entrant.entries if entrant else None

    def kind_under(self, rules: Rules) -> GameKind:
        """A table of all games may count the deals of a pool, or of a game that is by the point."""
        facts = self.facts
        is_by_the_point = bool(facts.point_value) and not facts.buy_in
        if rules.game == "points" and facts.deal_count and not is_by_the_point:
            return "deals"
        return rules.game
