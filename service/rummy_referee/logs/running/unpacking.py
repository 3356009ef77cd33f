"""From the parcels of a partition to whole deals and games, each of which is given once."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from rummy_referee.logs.assembling import lone_deals
from rummy_referee.logs.deal import LoggedDeal
from rummy_referee.logs.flaws import Flaw
from rummy_referee.logs.games.assembling import assemble_game
from rummy_referee.logs.games.flaws import NO_TERMS
from rummy_referee.logs.games.game import LoggedGame
from rummy_referee.logs.games.rows import AnyGameRow, GameRows
from rummy_referee.logs.games.vouching import lacks_its_terms, vouch_for_game
from rummy_referee.logs.mismatches import (
    RowsOfAnId,
    TablesOfAnId,
    loosely,
    require_deals_meet,
    require_entrants_meet,
    require_ids_meet,
)
from rummy_referee.logs.overview import LogShape
from rummy_referee.logs.repeats import Copies, Logged, Repeats
from rummy_referee.logs.running.partitions import DealsRows, parcels_in
from rummy_referee.logs.settings import LogSettings
from rummy_referee.logs.vouching import take_out_money_out_of_scale, vouched_for


class WholeGame(NamedTuple):
    game: LoggedGame
    copies: list[Copies]
    """Those of each of its deals."""


class _GameKey(NamedTuple):
    """One of the two is blank."""

    game: str
    deal_of_no_game: str

    @property
    def id(self) -> str:
        return self.game or self.deal_of_no_game


@dataclass(slots=True)
class _RowsOfAGame:
    """Those in one log."""

    own: list[AnyGameRow] = field(default_factory=list)
    deals: list[RowsOfAnId] = field(default_factory=list)


class Unpacked:
    def __init__(self, partition: Path, shapes: list[LogShape], settings: LogSettings) -> None:
        self._partition, self._shapes, self._settings = partition, shapes, settings
        self._deals = [DealsRows(log) for log in range(len(shapes))]
        self._games = [GameRows() for _ in shapes]

    def each_once(self, goes_by_cards: bool) -> Iterator[Copies | WholeGame]:
        repeats = Repeats(self._settings, len(self._shapes) > 1, goes_by_cards)
        if not self._settings.map.has_games:
            yield from repeats.each_once(chain(self._read(), self._deals_alone()))
            return
        yield from repeats.each_once(self._read())
        for key, by_log in self._by_game().items():
            if self._is_sought(by_log):
                yield from self._whole_games(key, by_log, repeats)

    def every_deal(self) -> Iterator[LoggedDeal]:
        """Repeats are given too."""
        for whole in self.each_once(goes_by_cards=False):
            of_each_deal = whole.copies if isinstance(whole, WholeGame) else [whole]
            for copies in of_each_deal:
                if isinstance(copies.fullest, LoggedDeal):
                    yield from (copies.fullest, *copies.repeats)

    def _read(self) -> Iterator[Logged]:
        """It gives at once whatever needs no other row."""
        for parcel in parcels_in(self._partition):
            yield from parcel.whole
            shape, alone = self._shapes[parcel.log], parcel.rows.others
            if shape.has_deal_ids:
                self._deals[parcel.log].add(parcel.rows)
                alone = [row for row in alone if not row.origin.deal]
            self._games[parcel.log].merge(parcel.games)
            for lone in lone_deals(alone, parcel.log):
                take_out_money_out_of_scale(lone, shape)
                yield lone

    def _deals_alone(self) -> Iterator[LoggedDeal]:
        deals, settings = list(chain.from_iterable(self._deals)), self._settings
        require_deals_meet(deals, [shape.is_only_a_part for shape in self._shapes])
        for log, id, rows in deals:
            if settings.only_deal in (None, id) and (
                deal := vouched_for(rows, log, self._shapes[log], settings)
            ):
                yield deal

    def _by_game(self) -> dict[_GameKey, dict[int, _RowsOfAGame]]:
        by_game: dict[_GameKey, dict[int, _RowsOfAGame]] = defaultdict(
            lambda: defaultdict(_RowsOfAGame)
        )
        for log, games in enumerate(self._games):
            for deal in self._deals[log]:
                by_game[_key(games.ties.game_of(deal.id), deal.id)][log].deals.append(deal)
            for row in sorted(games.rows, key=attrgetter("origin.position")):
                by_game[_key(row.game, row.origin.deal)][log].own.append(row)
        require_ids_meet("game", _ids_alike(by_game), [s.is_only_a_part for s in self._shapes])
        return by_game

    def _is_sought(self, by_log: dict[int, _RowsOfAGame]) -> bool:
        sought = self._settings.only_deal
        return not sought or any(d.id == sought for rows in by_log.values() for d in rows.deals)

    def _whole_games(
        self, key: _GameKey, by_log: dict[int, _RowsOfAGame], repeats: Repeats
    ) -> Iterator[WholeGame]:
        """Games in two logs are one if they share a deal, and not if they only share an id."""
        games = {log: self._assembled(key.game, [rows]) for log, rows in by_log.items()}
        deals = [
            deal
            for log, game in games.items()
            for rows in by_log[log].deals
            if (deal := self._deal_in(game, rows))
        ]
        copies = list(repeats.each_once(deals))
        if any(each.repeats for each in copies):
            yield self._whole(self._assembled(key.game, list(by_log.values())), copies, min(by_log))
            return
        for log, game in games.items():
            own = [each for each in copies if _deal_of(each).log == log]
            if own or by_log[log].own:
                yield self._whole(game, own, log)

    def _assembled(self, id: str, parts: list[_RowsOfAGame]) -> LoggedGame:
        own = [row for part in parts for row in part.own]
        deals = [deal.rows for part in parts for deal in part.deals]
        of_its_deals: set[int] = set()
        if any(row.origin.deal for row in own):
            of_its_deals = {origin.position for rows in deals for origin in rows.origins()}
        first = own[0].origin if own else deals[0].first_origin()
        return assemble_game(id, own, first, of_its_deals)

    def _deal_in(self, game: LoggedGame, rows: RowsOfAnId) -> LoggedDeal | None:
        shape, settings, ties = self._shapes[rows.log], self._settings, self._games[rows.log].ties
        deal = vouched_for(rows.rows, rows.log, shape, settings, game)
        if deal and lacks_its_terms(game, deal, ties, shape.games):
            deal.flaw = Flaw(NO_TERMS)
        return deal

    def _whole(self, game: LoggedGame, copies: list[Copies], log: int) -> WholeGame:
        shape = self._shapes[log]
        game.deals, game.why_no_money = [_deal_of(each) for each in copies], shape.why_no_money
        require_entrants_meet(game)
        vouch_for_game(game, self._games[log].ties.times, shape.games)
        return WholeGame(game, copies)


def _key(game: str, deal: str) -> _GameKey:
    return _GameKey(game, "" if game else deal)


def _deal_of(copies: Copies) -> LoggedDeal:
    assert isinstance(copies.fullest, LoggedDeal)
    return copies.fullest


def _ids_alike(by_game: dict[_GameKey, dict[int, _RowsOfAGame]]) -> Iterator[TablesOfAnId]:
    """It gives only the games whose id looks like another's, or stands in several logs."""
    times = Counter(loosely(key.id) for key, by_log in by_game.items() for _ in by_log)
    for key, by_log in by_game.items():
        if times[loosely(key.id)] == 1:
            continue
        for log, rows in by_log.items():
            tables = [row.origin.table for row in rows.own]
            tables += [deal.rows.first_origin().table for deal in rows.deals]
            yield TablesOfAnId(log, key.id, tables)
