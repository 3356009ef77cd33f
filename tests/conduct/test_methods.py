"""Each test of `conduct` on scripted deals, whose counts and chances can be worked out by hand."""

from itertools import count

import pytest
from scipy import stats

from rummy_referee import check_conduct
from tests.support import storing
from tests.support.samples import WINNING
from tests.support.scripting import HANDS

# Queens are wild. NEAR needs AD, 4D or a joker, and has only the 8S to spare.
NEAR, MIDDLING = HANDS["a"], HANDS["b"]
WAITS_FOR_HEARTS = "AC 2C 3C 4C 7S 8S 9S KS KH KD 6H 7H 10D"
"""It needs 5H, 8H or a joker, and has only the 10D to spare."""
WAITS_FOR_SPADES = "AD 2D 3D 4D 8C 9C 10C KS KH KC 4S 5S 9H"
"""It needs 3S, 6S or a joker."""


@pytest.fixture
def conduct(tmp_path):
    def run(deals, **options):
        (tmp_path / "log").write_text(storing.lines(deals))
        return check_conduct(tmp_path / "log", **options)

    return run


_NUMBERS = count()
_EXTRAS_HAND = "3H 5D 7D 8D 9C JC JH JS 9S 4S 8C AH 3S"


def replay(hands, *moves, open_card="2H"):
    """With a further player who leaves at once, under a new name, so that no two deals are one."""
    extra = f"extra {next(_NUMBERS)}"
    players = [{"id": extra, "cards": _EXTRAS_HAND}]
    players += [{"id": name, "cards": cards} for name, cards in hands.items()]
    moves = [{"move": "leave", "player": extra}, *moves]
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


def the_test(result, name, subject, partner=None):
    (test,) = (
        t for t in result.tests if (t.name, t.subject, t.partner) == (name, subject, partner)
    )
    return test


def near_wins(player, other, given_up, taken, how):
    def deal(moves):
        return replay({player: NEAR, other: MIDDLING}, *moves)

    return [deal(how(player)) for _ in range(given_up)] + [deal(wins(player)) for _ in range(taken)]


WAYS_TO_GIVE_UP = {
    "a drop": lambda player: [drop(player)],
    "leaving": lambda player: [{"move": "leave", "player": player}],
    "a win passed up": lambda player: turn(player, "4D"),
    "a wrong show": lambda player: [
        wins(player)[0],
        wins(player)[1] | {"groups": WINNING.replace("|", "")},
    ],
}


@pytest.mark.parametrize("way", WAYS_TO_GIVE_UP)
def test_wins_given_up_to_a_partner_are_set_against_the_same_players_other_deals(conduct, way):
    how = WAYS_TO_GIVE_UP[way]
    result = conduct(near_wins("a", "b", 9, 3, how) + near_wins("a", "c", 3, 27, how))
    test = the_test(result, "dumping", "a", "b")
    assert (test.hands, test.observed, test.flagged) == (12, 9, True)
    assert (test.expected, test.effect) == pytest.approx((12 * 0.1, 0.75 - 0.1))
    assert test.p_value == pytest.approx(stats.fisher_exact([[9, 3], [3, 27]], "greater").pvalue)


def test_an_account_with_one_partner_is_set_against_the_weakest_players_and_then_some(conduct):
    how = WAYS_TO_GIVE_UP["a drop"]
    others = near_wins("x", "y", 3, 27, how) + near_wins("y", "x", 6, 24, how)
    test = the_test(conduct(near_wins("a", "b", 4, 6, how) + others), "dumping", "a", "b")
    weakest_tenth = 0.1 + 0.9 * (0.2 - 0.1)
    assert (test.flagged, test.expected) == (False, pytest.approx(10 * weakest_tenth))
    assert test.p_value == pytest.approx(stats.binom.sf(3, 10, weakest_tenth + 0.1))


def test_an_account_with_one_partner_and_nobody_to_compare_is_not_tested(conduct):
    result = conduct(near_wins("a", "b", 12, 0, WAYS_TO_GIVE_UP["a drop"]))
    assert "No pair has other play" in {each.name: each.why for each in result.not_run}["dumping"]


def throws(thrower, taker, gifts, turns=1):
    """Each turn, the thrower may as well throw the 10D as the card drawn, which is a gift or not.

    The taker misses no gift, but throws it back, so that it can be given again.
    """
    card = "AD" if gifts else "2S"
    moves = turn(thrower, card)
    for _ in range(turns - 1):
        moves += turn(taker, card, pile="open") + turn(thrower, card, pile="open")
    return replay({thrower: WAITS_FOR_HEARTS, taker: NEAR}, *moves)


def honest_throws():
    pairs = [("a", "x"), ("x", "b")]
    return [throws(*pair, gifts=False) for pair in pairs for _ in range(30)]


def test_gifts_in_deal_after_deal_are_feeding(conduct):
    result = conduct([throws("a", "b", gifts=True) for _ in range(80)] + honest_throws())
    test = the_test(result, "feeding", "a", "b")
    assert (test.hands, test.observed, test.expected, test.flagged) == (80, 80, 40, True)
    error = (0.25 / 80 + 0.006**2) ** 0.5
    assert test.p_value == pytest.approx(stats.t.sf(0.5 / error, 30 - 1), rel=1e-3)


def test_as_many_gifts_in_one_deal_are_not(conduct):
    """Choices in one deal are alike, so they count for little more than one."""
    deals = [throws("a", "b", gifts=True, turns=80)]
    deals += [throws("a", "b", gifts=False) for _ in range(79)]
    test = the_test(conduct(deals + honest_throws()), "feeding", "a", "b")
    assert (test.hands, test.observed, test.expected) == (159, 80, 40)
    assert (test.flagged, test.p_value > 0.01) == (False, True)


def passes(top_card):
    """a takes the open card, and so passes over the card that b then draws."""
    moves = turn("a", "2H", pile="open") + turn("b", top_card)
    return replay({"a": WAITS_FOR_SPADES, "b": WAITS_FOR_HEARTS}, *moves)


def test_a_card_passed_over_is_set_against_those_left_in_the_stock(conduct):
    test = the_test(conduct([passes("2S") for _ in range(25)]), "sees_stock", "a")
    # Of the 63 suited cards left, 4 hearts and 7 queens help b. Of the other 52, 3 help a.
    assert (test.hands, test.observed) == (25, 0)
    assert test.expected == pytest.approx(25 * 3 / 52, rel=1e-3)


def test_a_stock_that_is_rigged_for_the_next_player_casts_no_suspicion(conduct):
    """The card that b draws always helps b. So it is set only against others that would have."""
    test = the_test(conduct([passes("5H") for _ in range(25)]), "sees_stock", "a")
    assert test.expected == pytest.approx(25 * 7 / 11, rel=1e-3)


def shows_of(tmp_path, teams):
    rows = [f"{player},QH,{WINNING},declared,true,{team}\n" for player, team in teams]
    (tmp_path / "shows.csv").write_text(
        "player,wild_joker,groups,outcome,valid,team\n" + "".join(rows)
    )
    return tmp_path / "shows.csv"


def test_by_finds_a_group_whose_members_each_show_the_same_cards_too_seldom(tmp_path):
    log = shows_of(tmp_path, [(f"bot {n}", "bots") for n in range(4)] * 2)
    assert check_conduct(log).suspicions == []
    (case,) = check_conduct(log, by="team").suspicions
    assert (case.name, case.subject, len(case.deals)) == ("prepared_shows", "team=bots", 8)
    assert case.finding.startswith("The group team=bots won with cards that they had won with")


def test_a_group_is_not_suspected_for_one_of_its_players(tmp_path):
    log = shows_of(tmp_path, [("bot", "x")] * 8 + [("other", "x")])
    assert [case.subject for case in check_conduct(log, by="team").suspicions] == ["bot"]
