"""Do several players serve one taker?

It takes the tests of `feeding` and `dumping` for all of a taker's partners together. So it can
name partners whose evidence would be too little, among all of a log's pairs.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from scipy import stats

from rummy_referee.conduct.accounts import Pair
from rummy_referee.conduct.behaviour import MOST_CLUES, Behaviour, Clue, ConductCheck, require_some
from rummy_referee.conduct.checks.dumping import DUMPING
from rummy_referee.conduct.checks.feeding import FEEDING
from rummy_referee.conduct.results import RingTest
from rummy_referee.evidence.checks import bounded, who
from rummy_referee.evidence.results import Test
from rummy_referee.refusals import quote

_OF_PAIRS = {check.name: check for check in (FEEDING, DUMPING)}
_FEWEST_MEMBERS = 2
_INNOCENT_MEMBERS = 0.01
"""The share of true rings in which an honest partner of the taker may be named too."""
_MEMBERS_NAMED = 10


class _Partner(NamedTuple):
    """One player's strongest test with the taker."""

    p_value: float
    """It allows for being the least of several."""
    test: Test


def _rings(behaviour: Behaviour, level: float) -> list[Test]:
    behaviour.require_moves()
    by_pair: defaultdict[Pair, list[_Partner]] = defaultdict(list)
    for name in _OF_PAIRS:
        for partner in _partners_in([test for test in behaviour.tests if test.name == name]):
            by_pair[Pair(partner.test.subject, partner.test.partner or "")].append(partner)
    by_taker = defaultdict(list)
    for pair in sorted(by_pair):
        by_taker[pair.partner].append(_strongest(by_pair[pair]))
    takers = [taker for taker in sorted(by_taker) if len(by_taker[taker]) >= _FEWEST_MEMBERS]
    require_some(takers, f"No player has {RING.needs}.")
    return [_test_of(taker, by_taker[taker], level / len(takers)) for taker in takers]


def _strongest(tests: list[_Partner]) -> _Partner:
    flagged = [each for each in tests if each.test.flagged]
    strongest = min(flagged or tests, key=lambda each: each.p_value)
    return strongest._replace(p_value=min(strongest.p_value * len(tests), 1))


def _partners_in(tests: list[Test]) -> Iterator[_Partner]:
    """What a suspect does for their partner is no evidence against others at those tables."""
    suspects = {test.subject for test in tests if test.flagged}
    for test in tests:
        is_ruled_out = test.detail or (test.subject in suspects and not test.flagged)
        p_value = 1 if is_ruled_out else test.p_value
        yield _Partner(p_value, test)


def _test_of(taker: str, partners: list[_Partner], level: float) -> Test:
    count, p_values = len(partners), sorted(partner.p_value for partner in partners)
    bar = _INNOCENT_MEMBERS / count
    members = [each.test for each in partners if each.test.flagged or each.p_value < bar]
    sizes_seen = range(_FEWEST_MEMBERS, len(members) + 1)
    p_value = min((_chance_of(size, count, p_values[size - 1]) for size in sizes_seen), default=1.0)
    flagged_alone = [test for test in members if test.flagged]
    return RingTest(
        subject=taker,
        p_value=bounded(p_value),
        flagged=p_value < level or len(flagged_alone) >= _FEWEST_MEMBERS,
        hands=sum(partner.test.hands for partner in partners),
        effect=len(members),
        detectable=_smallest_ring_that_shows(count, bar, level),
        measure="partners",
        observed=len(members),
        expected=_INNOCENT_MEMBERS,
        members=members,
    )


def _smallest_ring_that_shows(partners: int, bar: float, level: float) -> int | None:
    for size in range(_FEWEST_MEMBERS, partners + 1):
        if _chance_of(size, partners, bar) < level:
            return size
    return None


def _chance_of(size: int, partners: int, p_value: float) -> float:
    """The chance that so many honest partners reach that p-value, allowing for other sizes."""
    return float(stats.binom.sf(size - 1, partners, p_value)) * (partners - 1)


def members_of(test: Test) -> list[Test]:
    return test.members if isinstance(test, RingTest) else []


def _finding(test: Test) -> str:
    names = [quote(member.subject) for member in members_of(test)]
    listed = ", ".join(names[:_MEMBERS_NAMED])
    if more := len(names[_MEMBERS_NAMED:]):
        listed += f" and {more:,} more"
    return f"a ring of {len(names):,} players served {who(test)}: {listed}"


def _clues(behaviour: Behaviour, test: Test, suspects: set[str]) -> list[Clue]:
    """The members take turns, so that each has their clearest deals among them."""
    by_member = [
        _OF_PAIRS[member.name].clues(behaviour, member, {member.subject})
        for member in members_of(test)[:MOST_CLUES]
    ]
    by_deal: dict[int, Clue] = {}
    for place in range(MOST_CLUES):
        for clues in by_member:
            if place < len(clues):
                by_deal.setdefault(clues[place].position, clues[place])
    return list(by_deal.values())[:MOST_CLUES]


RING = ConductCheck(
    name="ring",
    question="Several players feed one taker, or give points away to them",
    run=_rings,
    finding=_finding,
    size=lambda _, size: f"a ring of {size:.0f} who each stand out among the taker's partners",
    untested=Behaviour.untested,
    needs=f"{_FEWEST_MEMBERS} partners who were tested for feeding or dumping",
    clues=_clues,
)
