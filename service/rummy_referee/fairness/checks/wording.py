"""The words that the checks of fairness share."""

from rummy_referee.evidence.results import Test

_UNITS = {
    "jokers": "{:.2f} jokers a hand",
    "pure_sequences": "{:.1%} of hands",
    "distance": "{:.2f} cards from a win",
    "deadwood": "{:.1f} points of deadwood",
    "face_values": "{:.1f} points of face value",
    "card_points": "{:.1f} points of face value, wild cards aside",
    "ranks": "{:.1f} in the sum of their ranks",
    "draws": "{:.1%} of draws",
    "winning_draws": "{:.1%} of those draws",
    "share": "{:.0%} of the usual count",
}


def by_how_much(test: Test) -> str:
    return _UNITS[test.measure].format(abs(test.effect))


def a_difference(test: Test, size: float) -> str:
    return f"a difference of {_UNITS[test.measure].format(size)}"


def how_often(test: Test) -> str:
    return f"{abs(test.effect):.0%} {'more' if test.effect > 0 else 'less'} often than it should"


def more_or_fewer(test: Test) -> str:
    return "more" if test.effect > 0 else "fewer"


def better_or_worse(test: Test) -> str:
    """Every measure of quality is higher for a worse hand."""
    return "worse" if test.effect > 0 else "better"
