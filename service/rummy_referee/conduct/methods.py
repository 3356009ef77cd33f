"""How the sums of `conduct` become tests. Winning, skill and sitting together play no part."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from math import comb, sqrt
from statistics import median, quantiles
from typing import Any, NamedTuple

from scipy import stats

from rummy_referee.conduct.tally import ConductTally, Member
from rummy_referee.conduct.watching import UNIT
from rummy_referee.evidence.results import (
    CannotTest,
    Test,
    deviations_to_detect,
    if_possible,
    judged,
)
from rummy_referee.evidence.roster import Roster

_FEWEST_DEALS, _FEWEST_DROPS, _FEWEST_NEAR_WINS, _FEWEST_SHOWS = 20, 8, 10, 3
_FEWEST_TO_COMPARE = 30
_STYLE = 0.006
"""How much honest shares differ by style of play, which no amount of data averages away."""
_SKILL = 0.1
"""What a lack of skill may add to a share, where a player can only be set against others."""
_OTHER_PACK = 0.02
_SAME_SHOW = 1e-6
"""More than the chance that two honest wins have the same cards."""
_NO_MOVES = "It needs moves with every hand known, under rules that allow advice."


class Excess(NamedTuple):
    """Of hits over chance, for each choice."""

    deals: int
    count: int  # type: ignore[assignment]
    hits: int
    mean: float
    variance: float


def _excess(sums: list[int]) -> Excess:
    """Choices in one deal are alike, so the variance is that among deals, if it is larger."""
    deals, count, hits, expected, variance, squares, products, counts = sums
    mean = (UNIT * hits - expected) / max(count, 1)
    among_deals = (squares - 2 * mean * products + mean**2 * counts) / UNIT**2
    spread = max(among_deals * deals / max(deals - 1, 1), variance / UNIT, 1e-9)
    return Excess(deals, count, hits, mean / UNIT, spread / max(count, 1) ** 2)


def _total(some: Iterable[list[int]], width: int) -> list[int]:
    return [sum(column) for column in zip(*some, strict=True)] or [0] * width


def _less(whole: list[int], part: list[int]) -> list[int]:
    return [all_of - some for all_of, some in zip(whole, part, strict=True)]


def _totals(sums: dict[Any, list[int]], key_of: Callable[[Any], Any]) -> dict[Any, list[int]]:
    grouped = defaultdict(list)
    for key, each in sums.items():
        grouped[key_of(key)].append(each)
    return {key: _total(grouped[key], 0) for key in sorted(grouped)}


class Dependence(NamedTuple):
    """Of first drops on another's distance, among hands of the player's own distance."""

    hands: int
    drops: int
    distance: float
    """The other's, on average, when the player dropped."""
    effect: float
    error: float

    @property
    def deviations(self) -> float:
        return abs(self.effect) / self.error


def _dependence(cells: list[tuple[int, float, list[int]]]) -> Dependence | None:
    """Each cell has the player's own distance, and the other's usual one given what is in sight."""
    strata = defaultdict(list)
    for own, usual, (count, drops, total, when_dropped, squares) in cells:
        spread = squares - 2 * usual * total + count * usual**2
        strata[own].append(
            (count, drops, total - count * usual, when_dropped - drops * usual, spread)
        )
    covariance = variance = weight = 0.0
    for own in sorted(strata):
        count, drops, total, when_dropped, spread = map(sum, zip(*sorted(strata[own]), strict=True))
        covariance += when_dropped - drops * total / count
        weight += (own_weight := drops * (count - drops) / count)
        variance += own_weight * (spread - total**2 / count) / max(count - 1, 1)
    hands, drops, _, when_dropped, _ = _total((sums for _, _, sums in cells), 5)
    if weight < _FEWEST_DROPS or variance <= 0:
        return None
    return Dependence(
        hands, drops, when_dropped / drops, covariance / weight, sqrt(variance) / weight
    )


@dataclass
class Behaviour:
    """What the tests read."""

    tally: ConductTally
    roster: Roster
    columns: tuple[str, ...]

    def sums(self, kind: str) -> dict[Any, list[int]]:
        if not (sums := self.tally.sums.get(kind)):
            raise CannotTest(_NO_MOVES)
        return sums

    def groups(self, members: Iterable[Member]) -> dict[str, list[Member]]:
        """Each group that has several players."""
        listed, groups = sorted(set(members)), defaultdict(list)
        for labels in self.roster.groups(self.columns, listed):
            for member, label in zip(listed, labels, strict=True):
                groups[label].append(member)
        return {g: some for g, some in sorted(groups.items()) if g and some[0][0] != some[-1][0]}

    def players_and_groups(
        self,
        members: Iterable[Member],
        test: Callable[[list[Member], float], Test | None],
        level: float,
    ) -> list[Test]:
        """A group is flagged only if it still stands out without its most suspect player."""
        players, members = defaultdict(list), sorted(set(members))
        for member in members:
            players[member[0]].append(member)
        groups = self.groups(members)
        count = sum(bool(test(some, 1e-9)) for some in (*players.values(), *groups.values()))
        level /= max(count, 1)
        tests = {
            p: replace(t, subject=p) for p, some in players.items() if (t := test(some, level))
        }
        of_groups = []
        for group, some in groups.items():
            if whole := test(some, level):
                worst = min(some, key=lambda m: tests[m[0]].p_value if m[0] in tests else 1)[0]
                rest = test([member for member in some if member[0] != worst], level)
                whole = replace(whole, p_value=max(whole.p_value, rest.p_value if rest else 1))
                of_groups.append(
                    replace(whole, subject=group, flagged=whole.p_value < level, detail="group")
                )
        return [*tests.values(), *of_groups]

    @cached_property
    def on_partners(self) -> dict[tuple[str, str], Dependence]:
        cells = self._cells("shared_cards")
        return {pair: found for pair in sorted(cells) if (found := _dependence(cells[pair]))}

    @cached_property
    def on_the_nearest(self) -> dict[Member, list[tuple[int, float, list[int]]]]:
        return self._cells("sees_hands")

    def on_the_nearest_of(self, player: str) -> float:
        own = [
            c for member, cells in self.on_the_nearest.items() if member[0] == player for c in cells
        ]
        return found.deviations if (found := _dependence(own)) else 0

    def _cells(self, kind: str) -> dict[Any, list[tuple[int, float, list[int]]]]:
        sums, cells = self.sums(kind), defaultdict(list)
        usual = {
            key: total[2] / total[0] for key, total in _totals(sums, lambda key: key[3]).items()
        }
        for (first, second, own, in_sight), each in sums.items():
            cells[first, second].append((own, usual[in_sight], each))
        return cells


def _require_some(tests: list[Any], why: str) -> None:
    if not tests:
        raise CannotTest(why)


def feeding(behaviour: Behaviour, level: float) -> list[Test]:
    sums = behaviour.sums("discards")
    thrown, taken = (_totals(sums, lambda pair, at=at: pair[at]) for at in (0, 1))  # type: ignore[misc]
    everyone = _total(thrown.values(), 0)
    pairs = [pair for pair in sorted(sums) if sums[pair][0] >= _FEWEST_DEALS]
    pairs = [pair for pair in pairs if everyone[0] - sums[pair][0] >= _FEWEST_DEALS]
    _require_some(pairs, f"No player threw to one other in {_FEWEST_DEALS} deals.")
    per_deal, tests = level / sum(sums[pair][0] for pair in pairs), []
    for thrower, taker in pairs:
        level = per_deal * sums[thrower, taker][0]  # Each pair's share goes by its data.
        own, against = _excess(both := sums[thrower, taker]), []
        for others in (thrown[thrower], taken[taker]):
            is_enough = others[0] - own.deals >= _FEWEST_DEALS
            rest = _excess(_less(others if is_enough else everyone, both))
            margin = 0 if is_enough else _SKILL
            error = sqrt(own.variance + rest.variance + _STYLE**2)
            freedom = min(own.deals, rest.deals) - 1
            p_value = stats.t.sf((own.mean - rest.mean - margin) / error, freedom)
            against.append(
                (p_value, own.mean - rest.mean, margin + deviations_to_detect(level) * error)
            )
        p_value, effect, _ = max(against)  # It must stand out from both.
        tests.append(
            judged(
                p_value,
                level,
                subject=thrower,
                partner=taker,
                hands=own.count,
                effect=effect,
                detectable=if_possible(max(least for *_, least in against), 0.6),
                measure="discards",
                observed=own.hits,
                expected=own.hits - effect * own.count,
            )
        )
    return tests


def dumping(behaviour: Behaviour, level: float) -> list[Test]:
    sums = behaviour.sums("near_wins")
    alone = {player: each for (player, other), each in sums.items() if not other}
    pairs = [pair for pair in sorted(sums) if pair[1] and sums[pair][0] >= _FEWEST_NEAR_WINS]
    _require_some(
        pairs, f"No player was {_FEWEST_NEAR_WINS} times within a card of a win with one other."
    )
    level, tests = level / len(pairs), []
    rates = {p: hits / count for p, (count, hits) in alone.items() if count >= _FEWEST_TO_COMPARE}
    for player, partner in pairs:
        (count, hits), (apart, hits_apart) = (
            sums[player, partner],
            _less(alone[player], sums[player, partner]),
        )
        if apart >= _FEWEST_TO_COMPARE:
            usual = hits_apart / apart
            p_value = stats.hypergeom.sf(hits - 1, count + apart, hits + hits_apart, count)
        elif len(others := [rate for p, rate in rates.items() if p not in (player, partner)]) > 1:
            # The account may be a novice's, so it is set against the weakest, and then some.
            usual = quantiles(others, n=10, method="inclusive")[-1]
            p_value = stats.binom.sf(hits - 1, count, min(usual + _SKILL, 1))
        else:
            continue
        error = sqrt((1 / count + (apart >= _FEWEST_TO_COMPARE) / max(apart, 1)) * 0.25)
        tests.append(
            judged(
                p_value,
                level,
                subject=player,
                partner=partner,
                hands=count,
                effect=hits / count - usual,
                detectable=if_possible(deviations_to_detect(level) * error, 1 - usual),
                measure="near_wins",
                observed=hits,
                expected=usual * count,
            )
        )
    _require_some(tests, "No pair has other play to be set against.")
    return _strongest_partner_only(tests)


def _strongest_partner_only(tests: list[Test]) -> list[Test]:
    """Whoever else sits at a pair's tables shares in its figures, and is no suspect for that."""
    first: dict[str, Test] = {}
    for test in sorted(tests, key=lambda test: (test.p_value, -test.effect)):
        first.setdefault(test.subject, test)
    return [t if not t.flagged or first[t.subject] is t else _explained(t) for t in tests]


def _explained(test: Test) -> Test:
    return replace(test, flagged=False, detail="explained by a stronger finding")


def _of_dependence(found: Dependence, level: float, **whose: str) -> Test:
    return judged(
        2 * stats.norm.sf(found.deviations),
        level,
        hands=found.hands,
        effect=found.effect,
        detectable=if_possible(deviations_to_detect(level / 2) * found.error, 2),
        measure="cards",
        observed=found.distance,
        expected=found.distance - found.effect,
        **whose,
    )


def shared_cards(behaviour: Behaviour, level: float) -> list[Test]:
    pairs = behaviour.on_partners
    _require_some(
        list(pairs),
        f"No pair has some {_FEWEST_DROPS} first drops by one of them, and as many stays.",
    )
    tests = []
    for (player, partner), found in pairs.items():
        test = _of_dependence(found, level / len(pairs), subject=player, partner=partner)
        sees_all = test.flagged and behaviour.on_the_nearest_of(player) > found.deviations
        tests.append(_explained(test) if sees_all else test)
    return tests


def sees_hands(behaviour: Behaviour, level: float) -> list[Test]:
    """Whichever explains a player's drops better stands: their partner's hand, or everyone's."""

    def test(members: list[Member], level: float) -> Test | None:
        found = _dependence([cell for member in members for cell in cells[member]])
        return found and _of_dependence(found, level)

    cells, paired = behaviour.on_the_nearest, set()
    if behaviour.on_partners:
        paired = {test.subject for test in shared_cards(behaviour, level) if test.flagged}
    tests = behaviour.players_and_groups((m for m in cells if m[0] not in paired), test, level)
    for player in sorted(paired):
        own = test([member for member in cells if member[0] == player], level)
        tests += [_explained(replace(own, subject=player))] if own else []
    _require_some(tests, f"No player has some {_FEWEST_DROPS} first drops, and as many stays.")
    return tests


def sees_stock(behaviour: Behaviour, level: float) -> list[Test]:
    sums = behaviour.sums("passes")
    means = [
        e.mean
        for e in map(_excess, _totals(sums, lambda m: m[0]).values())
        if e.deals >= _FEWEST_DEALS
    ]
    # If the pack is not the one assumed, everyone's passes are a little off.
    usual = max(min(median(means), 0), -_OTHER_PACK) if means else -_OTHER_PACK

    def test(members: list[Member], level: float) -> Test | None:
        own = _excess(_total((sums[member] for member in members), 8))
        if own.deals < _FEWEST_DEALS:
            return None
        error, expected = sqrt(own.variance + _STYLE**2), own.hits - own.mean * own.count
        return judged(
            stats.t.cdf((own.mean - usual) / error, own.deals - 1),
            level,
            hands=own.count,
            effect=own.mean,
            detectable=if_possible(
                deviations_to_detect(level) * error - usual, expected / own.count
            ),
            measure="passes",
            observed=own.hits,
            expected=expected,
        )

    tests = behaviour.players_and_groups(sums, test, level)
    _require_some(tests, f"No player passed over the stock in {_FEWEST_DEALS} deals.")
    return tests


def prepared_shows(behaviour: Behaviour, level: float) -> list[Test]:
    """Cards count once shown in three deals, since a log may well have one deal twice."""
    shows = behaviour.tally.shows
    wins = shows.execute("SELECT player, own, count(DISTINCT id) FROM rows GROUP BY player, own")
    counts = {(player, tuple(json.loads(own))): count for player, own, count in wins}
    repeated = defaultdict(list)
    for player, own, cards, count in shows.execute(
        "SELECT player, own, cards, count(DISTINCT id) FROM rows WHERE cards IN "
        f"(SELECT cards FROM rows GROUP BY cards HAVING count(*) >= {_FEWEST_SHOWS}) "
        "GROUP BY 1, 2, 3"
    ):
        repeated[player, tuple(json.loads(own))].append((cards, [count]))

    def test(members: list[Member], level: float) -> Test | None:
        if (wins := sum(counts[member] for member in members)) < _FEWEST_SHOWS:
            return None
        each = _totals(
            {(m, c): n for m in members for c, n in repeated.get(m, ())}, lambda key: key[1]
        )
        again = sum(count - 1 for (count,) in each.values() if count >= _FEWEST_SHOWS)
        expected = comb(wins, 2) * _SAME_SHOW
        return judged(
            stats.poisson.sf(again - 1, expected),
            level,
            hands=wins,
            effect=again,
            detectable=max(float(stats.poisson.isf(level, expected)) + 1, _FEWEST_SHOWS - 1),
            measure="shows",
            observed=again,
            expected=expected,
        )

    tests = behaviour.players_and_groups(counts, test, level)
    _require_some(tests, f"No player has {_FEWEST_SHOWS} winning shows with their cards.")
    return tests
