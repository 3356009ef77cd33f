"""What chance cannot cause: cards that the pack lacks, and draws out of the listed order."""

from collections.abc import Callable

import numpy as np

from rummy_referee.evidence.checks import CannotTest, Check
from rummy_referee.evidence.results import LeftOut, Test
from rummy_referee.evidence.tally import MOST_LISTED
from rummy_referee.fairness.evidence import Evidence
from rummy_referee.fairness.pack import Pack
from rummy_referee.fairness.sample import Sample
from rummy_referee.hands.cards import BY_PLACE, DECK
from rummy_referee.hands.pack import times
from rummy_referee.printing import counted
from rummy_referee.refusals import quote

_FEWEST_TO_PROVE = 3
"""One or two such deals may be faults of the log."""
_CARDS_TOLD = 3


def _proof(
    name: str, question: str, count_deals: Callable[[Evidence], int], finding: str
) -> Check[Evidence]:
    """`finding` has a place for the number of deals."""

    def too_few_to_flag(_: Evidence, tests: list[Test]) -> str | None:
        deals = next((int(test.effect) for test in tests if test.name == name), 0)
        why = f"It is flagged at {_FEWEST_TO_PROVE}, since one or two may be faults of the log."
        return f"Seen in {counted(deals, 'deal')}, listed below. {why}" if deals else None

    return Check(
        name=name,
        question=question,
        run=lambda evidence, _: [_test_of(count_deals(evidence), evidence.logged)],
        finding=lambda test: (
            f"{finding.format(test.effect)}, so either the dealing or the log is at fault"
        ),
        size=lambda _, size: f"{size:,.0f} or more such deals",
        is_proof=True,
        seen_anyway=too_few_to_flag,
    )


def _test_of(deals: int, sample: Sample) -> Test:
    if not len(sample.deals):
        raise CannotTest("It needs a deal.")
    is_proved = deals >= _FEWEST_TO_PROVE
    return Test(
        p_value=0.0 if is_proved else 1.0,
        flagged=is_proved,
        hands=len(sample.hands),
        effect=deals,
        detectable=_FEWEST_TO_PROVE,
        measure="deals",
    )


def impossible_deals(sample: Sample, pack: Pack) -> list[LeftOut]:
    decks, jokers, described = pack.decks_of_deals(sample), pack.jokers_of_deals(sample), []
    for deal in np.flatnonzero(~pack.can_give(sample))[:MOST_LISTED].tolist():
        in_the_pack = [decks[deal]] * len(DECK) + [jokers[deal]]
        places = np.flatnonzero(sample.counts[deal] > in_the_pack)[:_CARDS_TOLD]
        faults = [_too_many(sample, deal, place, in_the_pack[place]) for place in places]
        described.append(sample.left_out(deal, " ".join(faults)))
    return described


def _too_many(sample: Sample, deal: int, place: int, in_the_pack: int) -> str:
    holders = []
    for hand in range(sample.starts[deal], sample.starts[deal] + sample.sizes[deal]):
        if copies := np.count_nonzero(sample.cards(hand) == place):
            holders.append(
                f"{quote(sample.players.names[sample.players.codes[hand]])} has {copies}"
            )
    dealt = f"{BY_PLACE[place]} was dealt {times(int(sample.counts[deal, place]))}"
    return f"{dealt}, and the pack has {in_the_pack}: {', '.join(holders)}."


IMPOSSIBLE_DEALS = _proof(
    name="impossible_deals",
    question="Cards are dealt that the pack does not have",
    count_deals=lambda evidence: len(evidence.logged.deals) - len(evidence.possible.deals),
    finding="{:,.0f} deals hold cards that the pack does not have",
)


def departures_from_stock(sample: Sample) -> list[LeftOut]:
    stocks = sample.tally.listed_stocks
    if not stocks:
        return []
    departures = enumerate(map(stocks.get, sample.positions))
    return [sample.left_out(deal, departure) for deal, departure in departures if departure]


def _count_departures(evidence: Evidence) -> int:
    if not evidence.logged.tally.listed_stocks:
        raise CannotTest("No deal lists its stock beside its draws.")
    return len(departures_from_stock(evidence.logged))


LISTED_STOCK = _proof(
    name="listed_stock",
    question="Draws do not follow the listed stock",
    count_deals=_count_departures,
    finding="in {:,.0f} deals a card was drawn that was not the top of the listed stock",
)
