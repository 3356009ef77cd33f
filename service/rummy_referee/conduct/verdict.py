"""The conduct verdict, and what a reviewer needs of each suspect."""

from operator import attrgetter

from rummy_referee.conduct.behaviour import Behaviour
from rummy_referee.conduct.checks.dumping import DUMPING
from rummy_referee.conduct.checks.feeding import FEEDING
from rummy_referee.conduct.checks.first_drops import SEES_HANDS, SHARED_CARDS
from rummy_referee.conduct.checks.passes import SEES_STOCK
from rummy_referee.conduct.checks.prepared_shows import PREPARED_SHOWS
from rummy_referee.conduct.clues import Clue, Habit
from rummy_referee.conduct.results import Conduct, Suspicion
from rummy_referee.conduct.sums import Losses
from rummy_referee.conduct.tally import WHEN_FAR, WHEN_NEAR, ConductTally
from rummy_referee.evidence.checks import Checked, run_checks, sentence
from rummy_referee.evidence.inquiry import Inquiry
from rummy_referee.evidence.results import Test
from rummy_referee.logs.coverage import with_the_share
from rummy_referee.logs.running.driver import Scan
from rummy_referee.printing import counted

CHECKS = [FEEDING, DUMPING, SHARED_CARDS, SEES_HANDS, SEES_STOCK, PREPARED_SHOWS]
_CHECK_NAMED = {check.name: check for check in CHECKS}
_FEWEST_HANDS_TO_CLEAR = 100
_MOST_SUSPICIONS = 100


def assess(tally: ConductTally, inquiry: Inquiry) -> Conduct:
    behaviour, scan = Behaviour(tally, inquiry.roster), inquiry.scan
    checked = run_checks(CHECKS, behaviour)
    strongest = sorted(checked.flagged, key=attrgetter("p_value"))[:_MOST_SUSPICIONS]
    verdict, summary = _verdict(strongest, checked, tally)
    covered = scan.covered(tally.coverage)
    return Conduct(
        deals=tally.deals,
        hands=tally.hands,
        verdict=verdict,
        summary=with_the_share(summary, covered),
        period=scan.counts.period,
        unreadable=tally.counts.unreadable,
        repeats=tally.counts.repeats,
        left_out=tally.left_out,
        notes=scan.notes,
        suspicions=[_suspicion(test, behaviour, scan) for test in strongest],
        **checked._asdict(),
        **vars(covered),
    )


def _verdict(strongest: list[Test], checked: Checked, tally: ConductTally) -> tuple[str, str]:
    """The verdict, and the sentence that sums it up."""
    if strongest:
        return "suspect", f"There is ground for a review: {_finding(strongest[0])}"
    if why := tally.why_incomplete(tally.counts.unreadable):
        return "incomplete", f"The log is incomplete, so the play cannot be cleared: {why}"
    size = f"{counted(tally.hands, 'hand')} in {counted(tally.deals, 'deal')}"
    if not checked.tests or tally.hands < _FEWEST_HANDS_TO_CLEAR:
        return "too_little_data", f"Too little data to judge the play: {size}"
    if not checked.not_run:
        return "no_evidence", f"No evidence of cheating: {size}"
    made = f"{len(CHECKS) - len(checked.not_run)} of {len(CHECKS)} tests that could be made"
    return "no_evidence", f"No evidence of cheating, in the {made}: {size}"


def _finding(test: Test) -> str:
    return _CHECK_NAMED[test.name].finding(test)


def _suspicion(test: Test, behaviour: Behaviour, scan: Scan) -> Suspicion:
    suspects, tally = _players_of(test, behaviour), behaviour.tally
    lost, won = _lost_and_won(suspects, test.partner, tally)
    clues, has_money = _clues(test, suspects, tally), lost.priced or won.priced
    reviewable = clues if tally.discards else []  # Only a log of moves has deals to go through.
    return Suspicion(
        name=test.name,
        subject=test.subject,
        partner=test.partner,
        finding=sentence(_finding(test)),
        points_lost=lost.points,
        points_won=won.points,
        amount_lost=lost.amount if has_money else None,
        amount_won=won.amount if has_money else None,
        deals=[clue.deal for clue in clues],
        commands=[scan.review_command(clue.position, clue.deal) for clue in reviewable],
    )


def _players_of(test: Test, behaviour: Behaviour) -> set[str]:
    if test.detail != "group":
        return {test.subject}
    tally = behaviour.tally
    choosers = [member for member, _ in tally.against_the_nearest]
    groups = behaviour.groups([*choosers, *tally.passes, *tally.shows.wins()])
    return {member.player for member in groups[test.subject]}


def _lost_and_won(
    suspects: set[str], partner: str | None, tally: ConductTally
) -> tuple[Losses, Losses]:
    """What passed between the suspects and their partner or, with none, everyone else."""
    others = {partner} if partner else tally.players - suspects
    lost, won = Losses(), Losses()
    for (loser, winner), losses in tally.losses.items():
        if loser in suspects and winner in others:
            lost += losses
        elif winner in suspects and loser in others:
            won += losses
    return lost, won


def _clues(test: Test, suspects: set[str], tally: ConductTally) -> list[Clue]:
    if test.name == PREPARED_SHOWS.name:
        return tally.shows.most_repeated_by(suspects)
    way = ""
    if test.name in (SHARED_CARDS.name, SEES_HANDS.name):
        way = WHEN_FAR if test.effect > 0 else WHEN_NEAR
    return tally.clues.clearest(Habit(test.name, player, test.partner, way) for player in suspects)
