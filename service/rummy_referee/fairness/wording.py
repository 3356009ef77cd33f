"""The sentences that the terminal and the report share."""

from rummy_referee.fairness.verdict import Fairness, Test

TESTS = {
    "cards_uniform": "Every card comes up as often as it should",
    "jokers_overall": "Jokers come up as often as they should",
    "jokers_by_player": "No player gets more jokers",
    "jokers_by_seat": "No seat gets more jokers",
    "pure_sequences_by_player": "No player gets more pure sequences",
    "pure_sequences_by_seat": "No seat gets more pure sequences",
}


def fairness_verdict(fairness: Fairness) -> str:
    headline = {
        "biased": "The dealing is biased",
        "no_evidence": "No evidence of biased dealing",
        "too_little_data": "Too little data to judge the dealing",
    }[fairness.verdict]
    return f"{headline}: {_count(fairness.hands, 'hand')} in {_count(fairness.deals, 'deal')}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def other_pack(fairness: Fairness) -> str:
    changes = " and ".join(f"{name} = {value}" for name, value in fairness.other_pack.items())
    return (
        f"The cards fit another pack than the rules state: set {changes}. "
        "That is a house rule, not bias, and the tests use that pack."
    )


def effect(test: Test) -> str:
    return _amount(test.name, test.effect, "+")


def detectable(test: Test) -> str:
    return _amount(test.name, test.detectable, "")


def _amount(name: str, value: float, sign: str) -> str:
    if name == "cards_uniform":
        return f"{value:{sign}.1%} for one card"
    if name.startswith("jokers"):
        return f"{value:{sign}.2f} jokers a hand"
    return f"{100 * value:{sign}.1f} pure sequences in 100 hands"
