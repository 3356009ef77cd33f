"""Each test of `conduct` on scripted deals, whose counts and chances can be worked out by hand."""

from random import Random

import pytest
from scipy import stats

from rummy_referee import check_conduct
from tests.support import playing
from tests.support.dealing import DECK
from tests.support.samples import WINNING
from tests.support.staging import (
    MIDDLING,
    NEAR,
    NUMBERS,
    TWO_AWAY,
    WAITS_FOR_HEARTS,
    WAITS_FOR_SPADES,
    drop,
    replay,
    the_test,
    throws,
    turn,
    wins,
)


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
    [("shared_cards", "b", lambda: "b"), ("sees_hands", None, lambda: f"b {next(NUMBERS)}")],
)
def test_first_drops_are_set_against_the_hidden_hand(conduct, name, partner, opponent):
    result = conduct(deals := first_turns(opponent))
    test = the_test(result, name, "a", partner)
    assert (test.hands, test.observed, test.expected) == pytest.approx((40, 1.1, 1.9))
    variance_of_a_distance = 40 * 0.5**2 / 39
    error = (variance_of_a_distance * (1 / 20 + 1 / 20)) ** 0.5
    assert test.p_value == pytest.approx(2 * stats.norm.sf(0.8 / error))
    (case,) = (case for case in result.suspicions if case.name != "dumping")
    assert (result.verdict, case.name, case.partner) == ("suspect", name, partner)
    assert (case.points_lost, case.points_won, case.amount_lost) == (20 * 20, 0, None)
    assert case.deals == [deal["id"] for deal in deals[22:32]]
    assert f"--deal '{case.deals[0]}' --step 2 " in case.commands[0]
    assert case.steps == [[2]] * 10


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
    assert case.steps == [[3] if op == "replay" else []] * 8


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


@pytest.mark.parametrize(("others", "is_flagged"), [(0, True), (100, False)])
def test_players_share_the_rate_of_false_alarms(tmp_path, others, is_flagged):
    """Of 1,000 honest wins, half a pair should be alike. Five repeats have a p-value of 0.0002."""
    random, same = Random(0), " ".join(DECK[:13])
    wins = [("a", same)] * 6 + [("a", " ".join(random.sample(DECK, 13))) for _ in range(994)]
    wins += [(f"x {n % others}", " ".join(random.sample(DECK, 13))) for n in range(3 * others)]
    rows = "".join(f"{player},QH,{cards},won\n" for player, cards in wins)
    (tmp_path / "log.csv").write_text(f"player,wild_joker,cards,outcome\n{rows}")
    test = the_test(check_conduct(tmp_path / "log.csv"), "prepared_shows", "a")
    assert (test.observed, test.flagged) == (5, is_flagged)
    assert test.p_value == pytest.approx(stats.poisson.sf(4, 1000 * 999 / 2 * 1e-6))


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
    assert case.steps == [[3]] * 10


def test_the_deals_of_one_who_sees_the_stock_are_those_where_passing_paid(conduct):
    unlucky, lucky = [passes("QC")], [passes("5H") for _ in range(40)]
    (case,) = conduct(unlucky + lucky).suspicions
    assert (case.name, case.deals) == ("sees_stock", [deal["id"] for deal in lucky[:10]])
    assert case.steps == [[2]] * 10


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


def withheld(thrower, gifts, picked=False):
    """The thrower may as well throw the 10D as the AD, which would give the next player the win.

    With `picked`, that player has been seen to pick up an ace, so the AD is plainly unsafe.
    """
    moves = turn(thrower, "AD", "AD" if gifts else "10D")
    if not picked:
        return replay({thrower: WAITS_FOR_HEARTS, f"b {next(NUMBERS)}": NEAR}, *moves)
    taker = f"b {next(NUMBERS)}"
    moves = turn(taker, "AS", pile="open") + moves
    return replay({taker: NEAR, thrower: WAITS_FOR_HEARTS}, *moves, open_card="AS")


def test_one_who_never_throws_what_the_next_hand_needs_sees_it(conduct):
    deals = [withheld("a", gifts=True) for _ in range(2)]
    deals += [withheld("a", gifts=False) for _ in range(98)]
    result = conduct(deals)
    test = the_test(result, "sees_hands", "a", measure="discards")
    assert (test.hands, test.observed, test.expected, test.flagged) == (100, 2, 50, True)
    by_reading, error = 0.3 * 0.5, (0.25 / 100) ** 0.5
    assert test.p_value == pytest.approx(stats.t.cdf((0.02 - 0.5 + by_reading) / error, 99))
    (case,) = result.suspicions
    assert (case.deals, case.steps) == ([deal["id"] for deal in deals[2:12]], [[3]] * 10)


def test_holding_back_a_card_near_one_that_was_picked_up_casts_no_suspicion(conduct):
    result = conduct([withheld("a", gifts=False, picked=True) for _ in range(100)])
    assert [test for test in result.tests if test.name == "sees_hands"] == []


def test_a_discard_that_the_server_made_withholds_nothing(conduct):
    deals = [withheld("a", gifts=False) for _ in range(100)]
    for deal in deals:
        deal["request"]["moves"][-1]["auto"] = True
    assert conduct(deals).suspicions == []


def later_turns(drops_when_near, drops_when_far, opponent_picks=False):
    """Of 40 second turns against a hand one card from a win, and 40 against two, a drops some."""

    def deal(hand, drops):
        other, picks = f"b {next(NUMBERS)}", opponent_picks and hand == WAITS_FOR_HEARTS
        moves = turn("a", "JD") + (turn(other, "JD", pile="open") if picks else turn(other, "JC"))
        return replay(
            {"a": MIDDLING, other: hand}, *moves, *([drop("a")] if drops else turn("a", "2C"))
        )

    near = [deal(WAITS_FOR_HEARTS, number < drops_when_near) for number in range(40)]
    return near + [deal(TWO_AWAY, number < drops_when_far) for number in range(40)]


@pytest.mark.slow
def test_middle_drops_are_set_against_the_hidden_hand(conduct):
    result = conduct(deals := later_turns(36, 4))
    test = the_test(result, "sees_hands", "a", measure="middle_drops")
    assert (test.hands, test.observed, test.expected) == pytest.approx((40, 36, 4))
    error = (80 * 0.5**2 / 79 * (1 / 40 + 1 / 40)) ** 0.5
    assert test.p_value == pytest.approx(stats.norm.sf((0.8 - 0.07) / error))
    (case,) = result.suspicions
    assert (case.deals, case.steps) == ([deal["id"] for deal in deals[:10]], [[6]] * 10)


def test_middle_drops_against_far_hands_cast_no_suspicion(conduct):
    assert conduct(later_turns(4, 36)).suspicions == []


def test_nor_do_those_that_follow_what_an_opponent_was_seen_to_pick_up(conduct):
    assert conduct(later_turns(36, 4, opponent_picks=True)).suspicions == []


def test_only_well_timed_middle_drops_are_shown(conduct):
    deals = later_turns(38, 2)
    (case,) = conduct(deals[::-1]).suspicions
    assert case.deals == [deal["id"] for deal in deals[37:27:-1]]


def test_a_spare_joker_is_no_card_that_could_as_well_be_thrown(conduct):
    """With the 6C drawn, a could win by throwing any card, even the joker."""
    spare_joker = "AC 2C 3C 4C 5C 7S 8S 9S KS KH KD KC JK"
    deals = [
        replay({"a": spare_joker, f"b {next(NUMBERS)}": NEAR}, *turn("a", "6C")) for _ in range(30)
    ]
    _, wanted, _ = playing.outlook(NEAR.split(), "QD")
    naturals = {*spare_joker.split(), "6C"} - {"JK"}
    test = the_test(conduct(deals), "sees_hands", "a")
    assert test.expected == pytest.approx(30 * len(naturals & wanted) / len(naturals))
