"""The table of conduct tests, the verdict, and what a reviewer needs of each suspect."""

import json
from collections import Counter

from rummy_referee.conduct import methods
from rummy_referee.conduct.checking import Conduct, Suspicion
from rummy_referee.conduct.methods import Behaviour
from rummy_referee.conduct.tally import CLEAREST, ConductTally, money_of
from rummy_referee.evidence.results import Check, Test, run_checks, sentence, who
from rummy_referee.evidence.roster import Roster
from rummy_referee.fairness.checking import why_incomplete
from rummy_referee.fairness.dealt import MOST_LISTED
from rummy_referee.logs.running.driver import Scan
from rummy_referee.printing import counted
from rummy_referee.refusals import quote
from rummy_referee.reports.page import render

_FEWEST_HANDS_TO_CLEAR = 100
_MOST_SUSPICIONS = 100


def _partner(test: Test) -> str:
    return quote(test.partner or "")


def _times(test: Test) -> str:
    return f"{test.observed:,.0f} of {test.hands:,} times, against {test.expected:,.0f} expected"


def _when_dropping(test: Test, whose: str) -> str:
    return (
        f"when {who(test)} made a first drop, {whose} was {test.observed:.1f} cards from a win on "
        f"average, against {test.expected:.1f} expected, over {counted(test.hands, 'hand')}"
    )


def _untested(behaviour: Behaviour, tests: list[Test]) -> int:
    players = {player for (player,) in behaviour.tally.sums.get("players", ())}
    return len(players - {test.subject for test in tests})


CHECKS: list[Check[Behaviour]] = [
    Check(
        "feeding",
        "One player throws another the cards that they need",
        methods.feeding,
        lambda t: f"{who(t)} threw {_partner(t)} a helpful card {_times(t)}",
        lambda _, size: f"{100 * size:.0f} more helpful cards in 100 discards",
        untested=_untested,
    ),
    Check(
        "dumping",
        "One player gives up wins when another is at the table",
        methods.dumping,
        lambda t: (
            f"within a card of winning, with {_partner(t)} at the table, {who(t)} dropped, showed "
            f"wrongly or passed up the win {_times(t)}"
        ),
        lambda _, size: f"{100 * size:.0f} more chances given up in 100",
        untested=_untested,
    ),
    Check(
        "shared_cards",
        "A player's first drops depend on a partner's hand",
        methods.shared_cards,
        lambda t: _when_dropping(t, _partner(t)),
        lambda _, size: f"a difference of {size:.1f} cards in the partner's distance",
        untested=_untested,
    ),
    Check(
        "sees_hands",
        "A player's or group's first drops depend on the opponents' hands",
        methods.sees_hands,
        lambda t: _when_dropping(t, "the nearest opponent"),
        lambda _, size: f"a difference of {size:.1f} cards in the nearest opponent's distance",
        untested=_untested,
    ),
    Check(
        "sees_stock",
        "A player or group knows the top card of the stock",
        methods.sees_stock,
        lambda t: f"the stock card that {who(t)} passed over would have helped them {_times(t)}",
        lambda _, size: f"{100 * size:.0f} fewer helpful cards in 100 passed over",
        untested=_untested,
    ),
    Check(
        "prepared_shows",
        "A player or group shows the same winning cards again and again",
        methods.prepared_shows,
        lambda t: f"{who(t)} won with cards that they had won with before {_times(t)}",
        lambda _, size: f"{size:,.0f} or more repeated shows",
        untested=_untested,
    ),
]
_FINDINGS = {check.name: check.finding for check in CHECKS}


def assess(tally: ConductTally, scan: Scan, roster: Roster) -> Conduct:
    behaviour = Behaviour(tally, roster, scan.reading.map.extras)
    checked, counts = run_checks(CHECKS, behaviour), tally.counts
    flagged = sorted((test for test in checked["tests"] if test.flagged), key=lambda t: t.p_value)
    size = f"{counted(counts['hands'], 'hand')} in {counted(counts['deals'], 'deal')}"
    if flagged:
        verdict, summary = (
            "suspect",
            f"There is ground for a review: {_FINDINGS[flagged[0].name](flagged[0])}",
        )
    elif why := why_incomplete(tally, tally.rows, counts["unreadable"]):
        verdict, summary = (
            "incomplete",
            f"The log is incomplete, so the play cannot be cleared: {why}",
        )
    elif checked["tests"] and counts["hands"] >= _FEWEST_HANDS_TO_CLEAR:
        run = f"{len(CHECKS) - len(checked['not_run'])} of {len(CHECKS)} tests"
        only = f", in the {run} that could be made" if checked["not_run"] else ""
        verdict, summary = (
            "no_evidence",
            f"No evidence of cheating{only}: {size}",
        )
    else:
        verdict, summary = "too_little_data", f"Too little data to judge the play: {size}"
    return Conduct(
        deals=counts["deals"],
        hands=counts["hands"],
        verdict=verdict,
        summary=summary,
        period=tally.period,
        unreadable=counts["unreadable"],
        repeats=counts["repeats"],
        left_out=[row for _, row in tally.left_out[:MOST_LISTED]],
        notes=scan.notes,
        suspicions=[_suspicion(test, behaviour, scan) for test in flagged[:_MOST_SUSPICIONS]],
        **checked,
    )


def _suspicion(test: Test, behaviour: Behaviour, scan: Scan) -> Suspicion:
    players, tally = _players_of(test, behaviour), behaviour.tally
    lost, won = Counter[int](), Counter[int]()
    for (loser, winner), sums in tally.sums.get("losses", {}).items():
        for total, own, other in ((lost, loser, winner), (won, winner, loser)):
            if own in players and (other == test.partner if test.partner else other not in players):
                total.update(dict(enumerate(sums)))
    clues, has_money = _clues(test, players, tally), lost[2] or won[2]
    return Suspicion(
        name=test.name,
        subject=test.subject,
        partner=test.partner,
        finding=sentence(_FINDINGS[test.name](test)),
        points_lost=lost[0],
        points_won=won[0],
        amount_lost=money_of(lost[1]) if has_money else None,
        amount_won=money_of(won[1]) if has_money else None,
        deals=[deal for _, deal in clues],
        commands=[scan.review_command(*clue) for clue in clues if "discards" in tally.sums],
    )


def _players_of(test: Test, behaviour: Behaviour) -> set[str]:
    if test.detail != "group":
        return {test.subject}
    sums, shown = (
        behaviour.tally.sums,
        behaviour.tally.shows.execute("SELECT DISTINCT player, own FROM rows"),
    )
    members = [key[:2] for kind in ("passes", "sees_hands") for key in sums.get(kind, ())]
    members += [(player, tuple(json.loads(own))) for player, own in shown]
    return {player for player, _ in behaviour.groups(members)[test.subject]}


def _clues(test: Test, players: set[str], tally: ConductTally) -> list[tuple[int, str]]:
    """The position and id of each of the clearest deals."""
    if test.name == "prepared_shows":
        theirs = "player IN (SELECT value FROM json_each(?))"
        query = (
            "SELECT position, id FROM (SELECT *, count(*) OVER (PARTITION BY cards) AS times "
            f"FROM rows WHERE {theirs}) ORDER BY times DESC, cards, position LIMIT {CLEAREST}"
        )
        return tally.shows.execute(query, json.dumps(sorted(players))).fetchall()
    side = (-1 if test.effect > 0 else 1,) * (test.measure == "cards")
    clues = [c for p in players for c in tally.clues.get((test.name, p, test.partner, *side), ())]
    return list(dict.fromkeys(clue[1:] for clue in sorted(clues)))[:CLEAREST]


def report(conduct: Conduct, tally: ConductTally, scan: Scan) -> str:
    from rummy_referee.fairness import plots  # matplotlib is slow to load.

    drawn = {}
    for name, title, label, unit, scale in (
        ("feeding", "Each pair: helpful discards", "More in 100 than expected", "Discards", 100),
        ("dumping", "Each pair: wins given up", "More in 100 than apart", "Turns near a win", 100),
        ("shared_cards", "Each pair: the partner's hand at a drop", "Cards further", "Hands", 1),
    ):
        if tests := [test for test in conduct.tests if test.name == name]:
            drawn[title] = plots.subjects_plot(tests, label, unit, scale)
    players = len(tally.sums.get("players", ()))
    return render("conduct", scan, result=conduct, tally=tally, players=players, plots=drawn)
