"""Short deals for `conduct`, staged so that their counts and chances can be worked out by hand."""

from itertools import count

from tests.support.samples import WINNING
from tests.support.scripting import HANDS

# Queens are wild. NEAR needs AD, 4D or a joker, and has only the 8S to spare.
NEAR, MIDDLING = HANDS["a"], HANDS["b"]
WAITS_FOR_HEARTS = "AC 2C 3C 4C 7S 8S 9S KS KH KD 6H 7H 10D"
"""It needs 5H, 8H or a joker, and has only the 10D to spare."""
WAITS_FOR_SPADES = "AD 2D 3D 4D 8C 9C 10C KS KH KC 4S 5S 9H"
"""It needs 3S, 6S or a joker."""
TWO_AWAY = WAITS_FOR_HEARTS.replace("7H", "2D")
"""Its 6H, 2D and 10D have nothing to do with each other."""

NUMBERS = count()
_EXTRAS_HAND = "3H 5D 7D 8D 9C JC JH JS 9S 4S 8C AH 3S"


def replay(hands, *moves, open_card="2H"):
    """A further player, with a new name, is cut off at once. So no two deals are one."""
    extra = f"extra {next(NUMBERS)}"
    players = [{"id": extra, "cards": _EXTRAS_HAND}]
    players += [{"id": name, "cards": cards} for name, cards in hands.items()]
    moves = [{"move": "leave", "player": extra, "auto": True}, *moves]
    request = {"wild_joker": "QD", "players": players, "open_card": open_card, "moves": moves}
    return {"id": f"deal of {extra}", "op": "replay", "request": request}


def turn(player, drawn, thrown=None, pile="stock"):
    return [
        {"move": "draw", "player": player, "from": pile, "card": drawn},
        {"move": "discard", "player": player, "card": thrown or drawn},
    ]


def drop(player):
    return {"move": "drop", "player": player}


def wins(player):
    declares = {"move": "declare", "player": player, "card": "8S", "groups": WINNING}
    return [turn(player, "4D")[0], declares]


def throws(thrower, taker, gifts, turns=1):
    """Each turn, the thrower may as well throw the 10D as the card drawn, which is a gift or not.

    The taker misses no gift, but throws it back, so that it can be given again.
    """
    card = "AD" if gifts else "2S"
    moves = turn(thrower, card)
    for _ in range(turns - 1):
        moves += turn(taker, card, pile="open") + turn(thrower, card, pile="open")
    return replay({thrower: WAITS_FOR_HEARTS, taker: NEAR}, *moves)


def the_test(result, name, subject, partner=None, measure=None):
    (test,) = (
        test
        for test in result.tests
        if (test.name, test.subject, test.partner) == (name, subject, partner)
        and measure in (None, test.measure)
    )
    return test
