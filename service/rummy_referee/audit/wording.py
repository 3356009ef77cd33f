"""The sentences that the terminal and the reports share."""

from rummy_referee.audit.rejudge import Summary


def audit_verdict(summary: Summary) -> str:
    if summary.disagreed:
        verb = "disagrees" if summary.disagreed == 1 else "disagree"
        return f"{summary.disagreed:,} of {summary.records:,} records {verb} with the rules"
    if summary.unreadable:
        return f"{summary.unreadable:,} of {summary.records:,} records could not be checked"
    return f"Every record agrees with the rules: {summary.records:,} checked"
