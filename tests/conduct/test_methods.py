"""Each test of `conduct` on scripted deals, whose counts and chances can be worked out by hand."""

from itertools import count
from random import Random

import pytest
from scipy import stats

from rummy_referee import check_conduct
from tests.support import storing
from tests.support.dealing import DECK
from tests.support.samples import WINNING
from tests.support.scripting import HANDS, POINTS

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


@pytest.mark.parametrize("way", WAYS_TO_GIVE_UP)
def test_a_move_that_the_server_made_gives_nothing_up(conduct, way):
    how = WAYS_TO_GIVE_UP[way]
    absent = near_wins("a", "b", 9, 0, lambda p: [move | {"auto": True} for move in how(p)])
    result = conduct(absent + near_wins("a", "b", 1, 11, how) + near_wins("a", "c", 3, 27, how))
    test = the_test(result, "dumping", "a", "b")
    assert (test.hands, test.observed) == (12, 1)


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


TWO_AWAY = WAITS_FOR_HEARTS.replace("7H", "2D")
"""Its 6H, 2D and 10D have nothing to do with each other."""


def first_turns(opponent):
    """a drops 18 times in 20 against a hand one card from a win, and 2 times in 20 against two."""
    kinds = [(WAITS_FOR_HEARTS, True)] * 18 + [(WAITS_FOR_HEARTS, False)] * 2
    kinds += [(TWO_AWAY, True)] * 2 + [(TWO_AWAY, False)] * 18
    return [
        replay({"a": MIDDLING, opponent(): hand}, *([drop("a")] if drops else turn("a", "JD")))
        for hand, drops in reversed(kinds)
    ]


@pytest.mark.parametrize(
    ("name", "partner", "opponent"),
    [("shared_cards", "b", lambda: "b"), ("sees_hands", None, lambda: f"b {next(_NUMBERS)}")],
)
def test_first_drops_are_set_against_the_hidden_hand(conduct, name, partner, opponent):
    result = conduct(deals := first_turns(opponent))
    test = the_test(result, name, "a", partner)
    assert (test.hands, test.observed, test.expected) == pytest.approx((40, 1.1, 1.9))
    variance_of_a_distance = 40 * 0.5**2 / 39
    error = (variance_of_a_distance * (1 / 20 + 1 / 20)) ** 0.5
    assert test.p_value == pytest.approx(2 * stats.norm.sf(0.8 / error))
    (case,) = result.suspicions
    assert (result.verdict, case.name, case.partner) == ("suspect", name, partner)
    assert (case.points_lost, case.points_won, case.amount_lost) == (20 * 20, 0, None)
    assert case.deals == [deal["id"] for deal in deals[22:32]]
    assert f"--deal '{case.deals[0]}'" in case.commands[0]


def test_a_drop_that_the_server_made_is_no_first_drop(conduct):
    deals = first_turns(lambda: "b")
    for deal in deals:
        deal["request"]["moves"][1]["auto"] = deal["request"]["moves"][1]["move"] == "drop"
    assert "shared_cards" in {each.name for each in conduct(deals).not_run}


def test_a_later_drop_is_no_first_drop(conduct):
    deals = first_turns(lambda: "b")
    for deal in deals:
        deal["request"]["moves"][1:1] = turn("a", "2C") + turn("b", "5C")
    assert "shared_cards" in {each.name for each in conduct(deals).not_run}


def test_what_passed_between_a_pair_is_what_they_were_charged(conduct):
    how = WAYS_TO_GIVE_UP["a drop"]
    deals = near_wins("a", "b", 9, 3, how) + near_wins("a", "c", 3, 27, how)
    deals[0]["claimed"] = {"result": {"points": {"a": 25}}}
    (case,) = (case for case in conduct(deals).suspicions if case.name == "dumping")
    assert (case.points_lost, case.points_won) == (25 + 8 * 20, 3 * POINTS["b"])
    assert case.deals == [deal["id"] for deal in deals[:9]]


def test_a_card_that_does_not_win_is_no_win_passed_up(conduct):
    def deals(other, given_up, played_on):
        hands = {"a": NEAR, other: MIDDLING}
        drawn = ["4D"] * given_up + ["JD"] * played_on
        return [replay(hands, *turn("a", card)) for card in drawn]

    test = the_test(conduct(deals("b", 9, 3) + deals("c", 3, 27)), "dumping", "a", "b")
    assert (test.hands, test.observed) == (12, 9)


@pytest.mark.parametrize("op", ["validate", "score_deal", "replay"])
def test_a_show_is_its_winners_in_any_record(conduct, op):
    table = [{"id": "a", "outcome": "declared", "groups": WINNING}]
    table += [{"id": "b", "outcome": "first_drop"}]
    requests = {"validate": {"groups": WINNING}, "score_deal": {"players": table}}

    def record():
        if op == "replay":
            return replay({"a": NEAR, "b": MIDDLING}, *wins("a"))
        return {"op": op, "player": "a", "request": requests[op] | {"wild_joker": "QD"}}

    (case,) = conduct([record() for _ in range(8)]).suspicions
    assert (case.name, case.subject) == ("prepared_shows", "a")


def test_a_wrong_show_that_ends_a_deal_is_no_prepared_show(conduct):
    wrong = {"move": "declare", "player": "a", "card": "8S"}
    wrong["groups"] = NEAR.replace("8S", "9H")
    moves = [turn("a", "9H")[0], wrong]
    result = conduct([replay({"a": NEAR, "b": MIDDLING}, *moves) for _ in range(8)])
    assert result.deals == 8
    assert "prepared_shows" not in [case.name for case in result.suspicions]


def test_a_winning_show_counts_where_only_the_winners_row_has_its_cards(tmp_path):
    rows = "deal,player,wild_joker,order,move,card,cards,outcome\n"
    for deal in range(8):
        rows += f"{deal},a,QD,1,draw_stock,4D,,\n{deal},a,QD,2,declare,8S,,\n"
        rows += f"{deal},a,QD,,,,{WINNING.replace('|', '')},won\n{deal},b{deal},QD,,,,,lost\n"
    (tmp_path / "log.csv").write_text(rows)
    (tmp_path / "map.toml").write_text('[columns]\norder = "order"\nmove = "move"\ncard = "card"')
    (case,) = check_conduct(tmp_path / "log.csv", map=tmp_path / "map.toml").suspicions
    assert (case.name, case.subject) == ("prepared_shows", "a")


def test_finished_hands_give_what_a_suspect_won(tmp_path):
    rows = "".join(
        f"{deal},a,QH,{WINNING},won,0,0.50\n{deal},b,QH,,first_drop,20,0.50\n" for deal in range(8)
    )
    header = "deal,player,wild_joker,groups,outcome,points,point_value\n"
    (tmp_path / "log.csv").write_text(header + rows)
    result = check_conduct(tmp_path / "log.csv")
    (case,) = result.suspicions
    assert (result.deals, result.hands, case.commands) == (8, 16, [])
    assert (case.points_won, case.amount_won, case.amount_lost) == (160, 80, 0)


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


def test_pairs_share_the_rate_of_false_alarms(conduct):
    """Its p-value is 0.0005, which is enough among two pairs, and not among 32."""
    how = WAYS_TO_GIVE_UP["a drop"]
    deals = near_wins("a", "b", 8, 4, how) + near_wins("a", "c", 3, 27, how)
    assert the_test(conduct(deals), "dumping", "a", "b").flagged
    for number in range(30):
        deals += near_wins(f"x {number}", "y", 1, 9, how)
    assert not the_test(conduct(deals), "dumping", "a", "b").flagged


@pytest.mark.parametrize(("others", "is_flagged"), [(0, True), (100, False)])
def test_so_do_players(tmp_path, others, is_flagged):
    """Of 1,000 honest wins, half a pair should be alike. Five repeats have a p-value of 0.0002."""
    random, same = Random(0), " ".join(DECK[:13])
    wins = [("a", same)] * 6 + [("a", " ".join(random.sample(DECK, 13))) for _ in range(994)]
    wins += [(f"x {n % others}", " ".join(random.sample(DECK, 13))) for n in range(3 * others)]
    rows = "".join(f"{player},QH,{cards},won\n" for player, cards in wins)
    (tmp_path / "log.csv").write_text(f"player,wild_joker,cards,outcome\n{rows}")
    test = the_test(check_conduct(tmp_path / "log.csv"), "prepared_shows", "a")
    assert (test.observed, test.flagged) == (5, is_flagged)
    assert test.p_value == pytest.approx(stats.poisson.sf(4, 1000 * 999 / 2 * 1e-6))


def test_a_hand_is_near_a_win_only_once_it_has_come_within_a_card(conduct):
    def deals(other, drawn, count):
        moves = *turn("a", drawn, "2D"), *turn(other, "JD"), drop("a")
        return [replay({"a": TWO_AWAY, other: MIDDLING}, *moves) for _ in range(count)]

    log = deals("b", "7H", 12) + deals("b", "JC", 5) + deals("c", "7H", 30)
    test = the_test(conduct(log), "dumping", "a", "b")
    assert (test.hands, test.observed) == (12, 12)


def test_gifts_are_set_against_what_the_pair_does_with_others(conduct):
    pairs = [("a", "b"), ("a", "x"), ("x", "b")]
    result = conduct([throws(*pair, gifts=True) for pair in pairs for _ in range(30)])
    test = the_test(result, "feeding", "a", "b")
    assert (test.effect, test.p_value) == pytest.approx((0, 0.5))
    assert (result.verdict, result.suspicions) == ("no_evidence", [])


def test_the_deals_of_a_feeder_are_those_with_gifts(conduct):
    plain = [throws("a", "b", gifts=False) for _ in range(5)]
    gifts = [throws("a", "b", gifts=True) for _ in range(80)]
    (case,) = conduct(plain + gifts + honest_throws()).suspicions
    assert case.deals == [deal["id"] for deal in gifts[:10]]


def test_the_deals_of_one_who_sees_the_stock_are_those_where_passing_paid(conduct):
    unlucky, lucky = [passes("QC")], [passes("5H") for _ in range(40)]
    (case,) = conduct(unlucky + lucky).suspicions
    assert (case.name, case.deals) == ("sees_stock", [deal["id"] for deal in lucky[:10]])


def test_first_drops_that_follow_the_players_own_hand_cast_no_suspicion(conduct):
    hopeless = "2C 5C 10C 2S 6S 10S 3D 6D KC 9H 4H JD AS"
    deals = [replay({"a": hopeless, "b": WAITS_FOR_HEARTS}, drop("a")) for _ in range(30)]
    deals += [replay({"a": MIDDLING, "b": TWO_AWAY}, *turn("a", "JD")) for _ in range(30)]
    assert conduct(deals).suspicions == []


@pytest.mark.parametrize(("count", "verdict"), [(33, "too_little_data"), (34, "no_evidence")])
def test_it_takes_a_hundred_hands_to_clear_the_play(conduct, count, verdict):
    result = conduct([passes("2S") for _ in range(count)])
    assert result.verdict == verdict
    assert f"{3 * count} hands in {count} deals" in result.summary


def test_a_deal_that_cannot_be_watched_is_listed_and_not_cleared(conduct):
    blind = replay({"a": NEAR, "b": MIDDLING}, *turn("a", "JD"))
    del blind["request"]["moves"][1]["card"]
    result = conduct([passes("2S"), blind, replay(dict.fromkeys("abcd", NEAR))])
    assert ([row.line for row in result.left_out], result.unreadable) == ([2, 3], 2)
    assert (result.coverage.rows.checked, result.verdict) == (1, "incomplete")


def test_every_record_of_a_show_is_counted(conduct):
    show = {"op": "validate", "player": "a", "request": {"groups": WINNING, "wild_joker": "QD"}}
    result = conduct([show, show, show | {"request": {"groups": WINNING}}])
    assert (result.hands, result.coverage.rows.checked, result.coverage.rows.unchecked) == (2, 2, 1)


def test_a_finished_hand_that_cannot_be_read_is_listed(tmp_path):
    rows = f"1,a,QH,{WINNING},won\n1,b,QH,1Z,lost\n1,c,QH,1Z,lost\n2,a,QH,{WINNING},won\n"
    (tmp_path / "log.csv").write_text(f"deal,player,wild_joker,groups,outcome\n{rows}")
    result = check_conduct(tmp_path / "log.csv")
    assert ([row.line for row in result.left_out], result.deals) == ([3, 4], 2)
    assert (result.coverage.rows.checked, result.coverage.rows.unreadable) == (2, 2)
