"""Deals that the pack cannot have given, and a stated pack that the deals do not fit."""

from math import exp

import numpy as np

from rummy_referee.fairness.dealt import MOST_LISTED, Skipped
from rummy_referee.fairness.pack import Pack, packs_by_likelihood
from rummy_referee.fairness.results import NotRun, Test, bounded
from rummy_referee.fairness.sample import Sample
from rummy_referee.hands.cards import BY_PLACE
from rummy_referee.hands.pack import times
from rummy_referee.refusals import quote

FEWEST_IMPOSSIBLE = 3


def impossible_deals(sample: Sample, likeliest: Pack) -> Test:
    count = int((~likeliest.possible(sample)).sum())
    flagged = count >= FEWEST_IMPOSSIBLE
    return Test(
        "impossible_deals",
        "all",
        float(not flagged),
        flagged,
        len(sample.hands),
        count,
        FEWEST_IMPOSSIBLE,
        "deals",
    )


def describe_impossible(sample: Sample, pack: Pack) -> list[Skipped]:
    log, (decks, jokers) = sample.log, pack.of_deals(sample)
    sources, players, described = list(log.sources), list(log.players), []
    for index in np.flatnonzero(~pack.possible(sample))[:MOST_LISTED]:
        deal, hands = (
            sample.deals[index],
            range(sample.starts[index], sample.starts[index] + sample.sizes[index]),
        )
        copies = [decks[index]] * (len(BY_PLACE) - 1) + [jokers[index]]
        faults = []
        for place in np.flatnonzero(sample.counts[index] > copies)[:3]:
            held = [
                (players[log.player[sample.hands[h]]], (sample.cards[h] == place).sum())
                for h in hands
            ]
            holders = ", ".join(f"{quote(player)} has {count}" for player, count in held if count)
            dealt = times(int(sample.counts[index, place]))
            faults.append(
                f"{BY_PLACE[place]} was dealt {dealt}, and the pack has {copies[place]}: {holders}."
            )
        name = f"In deal {quote(log.names[deal])}" if log.names[deal] else "In this deal"
        described.append(
            Skipped(sources[log.source[deal]], log.line[deal], f"{name}, {' '.join(faults)}")
        )
    return described


def stated_pack(sample: Sample, level: float) -> tuple[Test, dict[str, int]]:
    """And what the rules would have to say to fit. A ratio of likelihoods bounds the p-value."""
    if not any(is_stated for _, is_stated, _ in sample.tables[0]):
        raise NotRun("No rules were stated, in the rows or with --rules.")
    packs = packs_by_likelihood(sample, of_stated=True)
    p_value = bounded(len(packs) * exp(-packs[0][1]))
    changes = min(packs, key=lambda each: each[1])[0].changes if p_value < level else {}
    detail = " and ".join(f"{name} = {value}" for name, value in changes.items())
    return Test(
        "stated_pack",
        "all",
        p_value,
        p_value < level,
        len(sample.hands),
        len(changes),
        None,
        "options",
        detail,
    ), changes
