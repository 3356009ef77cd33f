"""What a reviewer needs of each flagged test: who, what passed between them, and where to look."""

from decimal import Decimal

from rummy_referee.conduct.behaviour import Behaviour
from rummy_referee.conduct.checks.rings import members_of
from rummy_referee.conduct.checks.table import CHECK_NAMED
from rummy_referee.conduct.results import Suspicion
from rummy_referee.conduct.sums import Losses
from rummy_referee.evidence.checks import sentence
from rummy_referee.evidence.results import Test
from rummy_referee.logs.running.driver import Scan

_MOST_SUSPICIONS = 100
_MEMBERS_TOLD = 10
_NO_MONEY = Decimal("0.00")


def cases_among(flagged: list[Test]) -> list[Test]:
    """Rings come first, and stand for their pairs. The rest go by the strength of the evidence."""
    in_rings = {(each.subject, each.partner) for test in flagged for each in members_of(test)}
    cases = [test for test in flagged if (test.subject, test.partner) not in in_rings]
    cases.sort(key=lambda test: test.p_value)
    rings = [test for test in cases if members_of(test)]
    others = [test for test in cases if not members_of(test)]
    return (rings + others)[:_MOST_SUSPICIONS]


def finding_of(test: Test) -> str:
    return CHECK_NAMED[test.name].finding(test)


def suspicion_of(test: Test, behaviour: Behaviour, scan: Scan) -> Suspicion:
    suspects, members = _players_of(test, behaviour), [each.subject for each in members_of(test)]
    partners = {test.partner} if test.partner else set(members)
    lost, won = _lost_and_won(suspects, partners, behaviour)
    amount_lost, amount_won = lost.amount, won.amount
    if amount_lost is not None or amount_won is not None:
        amount_lost, amount_won = amount_lost or _NO_MONEY, amount_won or _NO_MONEY
    clues = CHECK_NAMED[test.name].clues(behaviour, test, suspects)
    reviewable = clues if behaviour.tally.deals_watched else []
    told = [test, *members_of(test)[:_MEMBERS_TOLD]]
    return Suspicion(
        name=test.name,
        subject=test.subject,
        partner=test.partner,
        members=members,
        finding=" ".join(sentence(finding_of(each)) for each in told),
        points_lost=lost.points,
        points_won=won.points,
        amount_lost=amount_lost,
        amount_won=amount_won,
        deals=[clue.deal for clue in clues],
        steps=[clue.steps for clue in clues],
        commands=[
            scan.review_command(clue.position, clue.deal, step=min(clue.steps, default=0))
            for clue in reviewable
        ],
    )


def _players_of(test: Test, behaviour: Behaviour) -> set[str]:
    if test.detail != "group":
        return {test.subject}
    groups = behaviour.groups([*behaviour.accounts.habits, *behaviour.tally.shows.wins()])
    return {member.player for member in groups[test.subject]}


def _lost_and_won(
    suspects: set[str], partners: set[str], behaviour: Behaviour
) -> tuple[Losses, Losses]:
    """What passed between the suspects and their partners or, with none, everyone else."""
    lost, won = Losses(), Losses()
    for hand in behaviour.tally.noted.of(suspects):
        for loss in hand.losses:
            other, sums = (loss.winner, lost) if loss is hand.loss else (loss.loser, won)
            if other not in suspects and (other in partners or not partners):
                sums.add(loss)
    return lost, won
