"""The conduct verdict, and where to look whatever it is."""

from heapq import nsmallest

from rummy_referee.conduct.accounts import Accounts, accounts_in
from rummy_referee.conduct.behaviour import Behaviour
from rummy_referee.conduct.checks.rings import members_of
from rummy_referee.conduct.checks.table import CHECKS, OF_CHOICES
from rummy_referee.conduct.results import Conduct, Flow, UntestedAccount
from rummy_referee.conduct.suspicions import cases_among, finding_of, suspicion_of
from rummy_referee.conduct.tally import ConductTally
from rummy_referee.evidence.checks import Checked, run_checks
from rummy_referee.evidence.inquiry import Inquiry
from rummy_referee.evidence.results import Test
from rummy_referee.logs.coverage import with_the_share
from rummy_referee.printing import counted

_FEWEST_HANDS_TO_CLEAR = 100
_UNTESTED_NAMED = 20


def assess(tally: ConductTally, inquiry: Inquiry) -> Conduct:
    scan, roster = inquiry.scan, inquiry.roster
    accounts = accounts_in(tally, has_groups=bool(roster.columns or roster.values))
    behaviour = Behaviour(tally, roster, accounts)
    checked = run_checks(CHECKS, behaviour)
    cases = cases_among(checked.flagged)
    verdict, summary = _verdict(cases, checked, tally)
    covered = scan.covered(tally.coverage)
    tested = {test.subject for test in checked.tests if test.name in OF_CHOICES}
    untested = accounts.turnovers.keys() - tested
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
        suspicions=[suspicion_of(test, behaviour, scan) for test in cases],
        flows=_marked(accounts.flows, checked.flagged),
        players=len(accounts.turnovers),
        untested=len(untested),
        untested_accounts=_who_moved_most(untested, accounts),
        **checked._asdict(),
        **vars(covered),
    )


def _verdict(cases: list[Test], checked: Checked, tally: ConductTally) -> tuple[str, str]:
    """The verdict, and the sentence that sums it up."""
    if cases:
        return "suspect", f"There is ground for a review: {finding_of(cases[0])}"
    if why := tally.why_incomplete(tally.counts.unreadable):
        return "incomplete", f"The log is incomplete, so the play cannot be cleared: {why}"
    size = f"{counted(tally.hands, 'hand')} in {counted(tally.deals, 'deal')}"
    if not checked.tests or tally.hands < _FEWEST_HANDS_TO_CLEAR:
        return "too_little_data", f"Too little data to judge the play: {size}"
    if not checked.not_run:
        return "no_evidence", f"No evidence of cheating: {size}"
    made = f"{len(CHECKS) - len(checked.not_run)} of {len(CHECKS)} tests that could be made"
    return "no_evidence", f"No evidence of cheating, in the {made}: {size}"


def _marked(flows: list[Flow], flagged: list[Test]) -> list[Flow]:
    members = [member for test in flagged for member in members_of(test)]
    pairs = {(test.subject, test.partner) for test in (*flagged, *members)}
    return [flow | {"flagged": (flow["from"], flow["to"]) in pairs} for flow in flows]


def _who_moved_most(players: set[str], accounts: Accounts) -> list[UntestedAccount]:
    def account_of(player: str) -> UntestedAccount:
        turnover = accounts.turnovers[player]
        return UntestedAccount(player, turnover.hands, turnover.moved.points, turnover.moved.amount)

    moved_some = (each for each in map(account_of, players) if each.points or each.money)
    return nsmallest(
        _UNTESTED_NAMED,
        moved_some,
        key=lambda each: (-(each.money or 0), -each.points, each.player),
    )
