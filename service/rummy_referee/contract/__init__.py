"""What callers see: requests, answers, records and problems. `run` is the one door to the rules."""

from rummy_referee.contract.operations import OPERATIONS, run

__all__ = ["OPERATIONS", "run"]
