"""The points that choices give away: `dumping`, rings and flows."""

import shlex
from types import SimpleNamespace

import pytest
from scipy import stats

from rummy_referee import check_conduct, review
from rummy_referee.conduct.checks.rings import RING
from rummy_referee.conduct.tally import ConductTally
from rummy_referee.evidence.checks import judged
from rummy_referee.logs.running.options import open_scan, settings_of
from tests.support import playing, storing
from tests.support.samples import WINNING
from tests.support.scripting import HANDS
from tests.support.staging import (
    MIDDLING,
    NEAR,
    NUMBERS,
    WAITS_FOR_HEARTS,
    drop,
    replay,
    the_test,
    throws,
    turn,
    wins,
)

HOPELESS = "2C 5C 10C 2S 6S 10S 3D 6D KC 9H 4H JD AS"
NOVICE_POINTS, NOVICE_GIVING_UP = 20, 0.08


def hearts_win(player):
    groups = "AC 2C 3C 4C | 7S 8S 9S | KS KH KD | 5H 6H 7H"
    declares = {"move": "declare", "player": player, "card": "10D", "groups": groups}
    return [turn(player, "5H")[0], declares]


WAYS_TO_GIVE_UP = {
    "a drop": lambda player, _: [drop(player)],
    "leaving": lambda player, _: [{"move": "leave", "player": player}],
    "leaving after a draw": lambda player, _: [
        wins(player)[0],
        {"move": "leave", "player": player},
    ],
    "a win passed up": lambda player, other: turn(player, "4D", "5C") + hearts_win(other),
    "a wrong show": lambda player, _: [
        wins(player)[0],
        wins(player)[1] | {"groups": WINNING.replace("|", "")},
    ],
}


def thrown(player, other, deals, way="a wrong show"):
    """The player is within a card of a win. A wrong show gives away a full count, and more."""
    moves = WAYS_TO_GIVE_UP[way](player, other)
    return [replay({player: NEAR, other: WAITS_FOR_HEARTS}, *moves) for _ in range(deals)]


def played_well(player, deals, other=None):
    """By default, each deal is against a new stranger. The player rightly drops a hopeless hand."""
    return [
        replay({player: HOPELESS, other or f"x {next(NUMBERS)}": NEAR}, drop(player))
        for _ in range(deals)
    ]


def thrown_to_strangers(player, deals):
    return [deal for _ in range(deals) for deal in thrown(player, f"x {next(NUMBERS)}", 1)]


def dumpers(result):
    return [(case.subject, case.partner) for case in result.suspicions if case.name == "dumping"]


@pytest.mark.parametrize("way", WAYS_TO_GIVE_UP)
@pytest.mark.slow
def test_any_way_of_throwing_a_deal_is_priced(conduct, way):
    result = conduct(thrown("a", "b", 9, way) + played_well("a", 3, "b") + played_well("a", 30))
    test = the_test(result, "dumping", "a", "b", "deals_given_up")
    assert (test.hands, test.observed, dumpers(result)) == (12, 9, [("a", "b")])
    # Twelve deals are within one bad spell, so they may be as bad as a novice's.
    assert test.expected == pytest.approx(12 * NOVICE_GIVING_UP)
    weak = 200 * NOVICE_GIVING_UP, 200 * (1 - NOVICE_GIVING_UP)
    assert test.p_value == pytest.approx(stats.betabinom.sf(8, 12, *weak), rel=1e-3)
    assert (result.flows[0]["from"], result.flows[0]["to"]) == ("a", "b")


@pytest.mark.parametrize("way", WAYS_TO_GIVE_UP)
def test_a_move_that_the_server_made_gives_nothing_away(conduct, way):
    deals = thrown("a", "b", 12, way)
    for deal in deals:
        deal["request"]["moves"] = [move | {"auto": True} for move in deal["request"]["moves"]]
    result = conduct(deals)
    assert [test.observed for test in result.tests if test.name == "dumping"] == [0] * 4
    assert result.flows == []


def test_a_new_account_is_set_against_a_novice_at_the_least(conduct):
    result = conduct(thrown("a", "b", 6) + played_well("a", 2, "b"))
    test = the_test(result, "dumping", "a", "b", "points")
    assert (test.hands, test.observed, test.expected) == (8, 6 * 80, 8 * NOVICE_POINTS)
    assert test.p_value == pytest.approx(stats.betabinom.sf(11, 16, 100, 300), rel=1e-3)
    assert dumpers(result) == [("a", "b")]


def test_and_against_the_logs_own_weak_players_if_they_are_worse(conduct):
    weak = [thrown_to_strangers(name, 7) + played_well(name, 5) for name in ("v", "w")]
    result = conduct(thrown("a", "b", 6) + played_well("a", 2, "b") + weak[0] + weak[1])
    # Each weak player's most frequent opponent is left out, and with it one of their deals.
    assert the_test(result, "dumping", "a", "b", "points").expected >= 8 * 80 * 6 / 11
    assert dumpers(result) == []


def test_a_cheat_is_not_their_own_yardstick(conduct):
    deals = thrown("a", "b", 12) + played_well("a", 13, "c")
    assert dumpers(conduct(deals)) == [("a", "b")]


def test_one_who_plays_as_badly_with_everyone_is_not_suspected(conduct):
    result = conduct(thrown("a", "b", 40) + thrown_to_strangers("a", 25))
    assert (dumpers(result), result.flows[0]["to"]) == ([], "b")


@pytest.mark.slow
def test_nor_is_one_who_is_worse_with_a_friend_but_not_twice_as_bad(conduct):
    deals = thrown("a", "b", 70) + thrown_to_strangers("a", 42) + played_well("a", 28)
    test = the_test(conduct(deals), "dumping", "a", "b", "points")
    assert (test.p_value < 1e-6, test.flagged, test.detail) == (True, False, "not far worse")


def test_a_long_partnership_is_set_against_own_play_with_one_bad_spell(conduct):
    deals = thrown("a", "b", 6) + played_well("a", 54, "b") + played_well("a", 30)
    test = the_test(conduct(deals), "dumping", "a", "b", "points")
    assert (test.observed, test.expected) == pytest.approx((6 * 80, 15 * NOVICE_POINTS))


def test_points_that_go_to_several_takers_name_nobody(conduct):
    def deal(first, second):
        hands = {"a": NEAR, first: MIDDLING, second: WAITS_FOR_HEARTS}
        return replay(hands, *WAYS_TO_GIVE_UP["a wrong show"]("a", ""), drop(first))

    result = conduct([deal("b", "c") for _ in range(7)] + [deal("c", "b") for _ in range(5)])
    details = {
        test.detail for test in result.tests if (test.name, test.subject) == ("dumping", "a")
    }
    assert (details, dumpers(result)) == ({"no one taker"}, [])


def test_a_partner_need_not_win_every_deal_that_is_thrown(conduct):
    def deal():
        hands = {"a": NEAR, "b": HOPELESS, f"x {next(NUMBERS)}": WAITS_FOR_HEARTS}
        return replay(hands, *WAYS_TO_GIVE_UP["a wrong show"]("a", ""), drop("b"))

    to_others, to_the_partner = [deal() for _ in range(9)], thrown("a", "b", 3)
    (case,) = conduct(to_others + to_the_partner).suspicions
    assert (case.subject, case.partner) == ("a", "b")
    assert case.deals[:3] == [deal["id"] for deal in to_the_partner]


@pytest.mark.parametrize(("others", "is_flagged"), [(0, True), (20, False)])
@pytest.mark.slow
def test_pairs_share_the_rate_of_false_alarms(conduct, others, is_flagged):
    """Seven full counts in twelve deals have a p-value of 0.0007."""
    deals = thrown("a", "b", 7) + played_well("a", 5, "b")
    for number in range(others):
        deals += played_well(f"v {number}", 12, f"w {number}")
    assert the_test(conduct(deals), "dumping", "a", "b", "points").flagged is is_flagged


def test_what_passed_between_a_pair_is_what_they_were_charged(conduct):
    deals = thrown("a", "b", 9, "a drop") + thrown("b", "a", 1)
    deals[0]["claimed"] = {"result": {"points": {"a": 25}}}
    (case,) = conduct(deals).suspicions
    assert (case.points_lost, case.points_won, case.steps) == (25 + 8 * 20, 80, [[2]] * 9)


def test_each_command_writes_a_file_of_its_own_whatever_the_ids(conduct):
    deals = thrown("a", "b", 8)
    for deal, name in zip(
        deals, ["1", "A", "a", "a/b", "a b", "../a", "रमी", "x" * 190], strict=True
    ):
        deal["id"] = name
    (case,) = conduct(deals).suspicions
    files = [shlex.split(command)[-1] for command in case.commands]
    assert len({name.lower() for name in files}) == 8
    assert all(name.removesuffix(".html").replace("-", "").isalnum() for name in files)
    assert all(name.isascii() and len(name) < 80 for name in files)


def flow_of(result, giver):
    (flow,) = (flow for flow in result.flows if flow["from"] == giver)
    return flow


def test_a_flow_has_the_cost_that_a_review_gives(conduct):
    deals = thrown("a", "b", 3, "a drop") + played_well("a", 1, "b") + played_well("b", 1, "a")
    cost = review(**deals[0]["request"]).players[1].cost
    assert flow_of(conduct(deals), "a") == {
        "from": "a",
        "to": "b",
        "deals": 4,
        "points": round(3 * cost),
        "money": None,
        "flagged": False,
    }


def test_a_missed_drop_gives_away_all_that_was_lost_beyond_it(conduct):
    deal = replay({"a": HOPELESS, "b": WAITS_FOR_HEARTS}, *turn("a", "8D"), *hearts_win("b"))
    assert review(**deal["request"]).players[1].cost < 50
    assert flow_of(conduct([deal]), "a")["points"] == 80 - 20


def test_nobody_gives_away_more_than_they_lost_and_stood_to_win(conduct):
    """Turn after turn, a throws away a joker that would win. A win brings at most 80 from each."""
    moves = turn("a", "QC", "5C") + turn("b", "5C", pile="open")
    for _ in range(20):
        moves += turn("a", "5C", pile="open") + turn("b", "5C", pile="open")
    deal = replay({"a": NEAR, "b": WAITS_FOR_HEARTS}, *moves, drop("a"))
    assert review(**deal["request"]).players[1].cost > 300
    assert 40 < flow_of(conduct([deal]), "a")["points"] <= 40 + 2 * 80


@pytest.mark.parametrize(
    ("drawn", "groups", "givers"),
    [
        ("4D", WINNING, []),
        ("4D", "", []),
        ("4D", WINNING.replace("|", ""), ["a"]),
        ("9H", "", ["a"]),
    ],
)
def test_a_good_show_that_the_platform_threw_out_gives_nothing_away(
    tmp_path, drawn, groups, givers
):
    (tmp_path / "log.csv").write_text(
        "deal,player,wild_joker,order,move,card,groups,dealt,outcome,points\n"
        f"1,a,QD,1,draw_stock,{drawn},,,,\n1,a,QD,2,declare,8S,{groups},,,\n"
        f"1,a,QD,,,,,{NEAR},invalid_declaration,80\n1,b,QD,,,,,{MIDDLING},won,0\n"
    )
    columns = "\n".join(f'{name} = "{name}"' for name in ("order", "move", "card", "dealt"))
    (tmp_path / "map.toml").write_text(f"[columns]\n{columns}")
    result = check_conduct(tmp_path / "log.csv", map=tmp_path / "map.toml")
    assert (result.complete, [flow["from"] for flow in result.flows]) == (True, givers)


def test_a_winner_gives_nothing_away(conduct):
    deal = replay({"a": NEAR, "b": HOPELESS}, *turn("a", "4D", "5C"), drop("b"))
    assert review(**deal["request"]).players[1].mistakes == {"missed_win": 1}
    assert conduct([deal]).flows == []


def test_flows_are_the_twenty_largest_and_need_no_verdict(conduct, tmp_path):
    deals = [deal for n in range(22) for deal in thrown(f"<a{n}>", f"b{n}", 1 + (n == 21))]
    result = conduct(deals, report=tmp_path / "report.html")
    assert (result.verdict, len(result.flows)) == ("too_little_data", 20)
    assert (result.flows[0]["from"], result.flows[0]["deals"]) == ("<a21>", 2)
    page = (tmp_path / "report.html").read_text()
    assert ("are no findings" in page, "&lt;a21&gt;" in page, "<a21>" in page) == (
        True,
        True,
        False,
    )


@pytest.mark.slow
def test_simulated_flows_never_exceed_the_reviews_by_more_than_a_missed_drop(conduct):
    deals = playing.honest_deals("flows", 40, players=4)
    result = conduct(list(map(storing.as_record, deals)))
    for flow in result.flows:
        lost = [deal for deal in deals if deal.winner == flow["to"] and flow["from"] in deal.names]
        reviews = [review(**storing.as_record(deal)["request"]).players for deal in lost]
        own = [each for players in reviews for each in players if each.id == flow["from"]]
        most = sum(each.cost + (60 if "missed_drop" in each.mistakes else 0) for each in own)
        assert (flow["deals"], 0 < flow["points"] <= most + 1) == (len(lost), True)


def with_idle_pairs(deals):
    """They take up so much of the false alarms that a pair with little evidence is not flagged."""
    return deals + [deal for n in range(6) for deal in played_well(f"v {n}", 19, f"w {n}")]


def test_two_flagged_pairs_are_a_ring_however_many_partners_the_taker_has():
    fields = {"name": "feeding", "partner": "t", "hands": 1, "effect": 0, "detectable": None}
    p_values = [0.001] * 2 + [0.5] * 40
    tests = [judged(p, 0.01, subject=str(n), measure="", **fields) for n, p in enumerate(p_values)]
    (ring,) = RING.run(SimpleNamespace(tests=tests, require_moves=lambda: None), 0.001)
    assert ring.p_value == pytest.approx(41 * stats.binom.sf(1, 42, 0.001))
    assert (ring.flagged, [member.subject for member in ring.members]) == (True, ["0", "1"])


def test_pairs_with_one_taker_are_one_ring(conduct):
    deals = [deal for name in "abc" for deal in thrown(name, "t", 8)] + played_well("d", 8, "t")
    result = conduct(deals)
    (case,) = result.suspicions
    assert (case.name, case.subject, case.partner, case.members) == ("ring", "t", None, [*"abc"])
    assert (case.points_won, case.points_lost) == (24 * 80, 0)
    assert case.deals[:4] == [deals[at]["id"] for at in (0, 8, 16, 1)]
    assert result.summary.endswith("a ring of 3 players served player 't': 'a', 'b', 'c'")
    assert [flow["flagged"] for flow in result.flows] == [True] * 3


@pytest.mark.slow
def test_together_they_are_named_on_evidence_that_names_none_alone(conduct):
    def half_thrown(name):
        return thrown(name, "t", 4) + played_well(name, 2, "t")

    assert conduct(with_idle_pairs(half_thrown("a"))).suspicions == []
    result = conduct(with_idle_pairs(half_thrown("a") + half_thrown("b") + half_thrown("c")))
    assert [test.name for test in result.tests if test.flagged] == ["ring"]
    of_one = 2 * the_test(result, "dumping", "a", "t", "deals_given_up").p_value
    assert the_test(result, "ring", "t").p_value == pytest.approx(2 * of_one**3)
    assert [flow["flagged"] for flow in result.flows] == [True] * 3


def test_one_cheat_and_an_honest_friend_are_no_ring(conduct):
    (case,) = conduct(thrown("a", "t", 12) + played_well("b", 12, "t")).suspicions
    assert (case.name, case.subject, case.members) == ("dumping", "a", [])


def test_feeders_of_one_taker_do_not_hide_each_other(conduct):
    gifts = [throws(name, "t", gifts=True) for name in "ab" for _ in range(60)]
    plain = [throws(name, f"x {n}", gifts=False) for name in "ab" for n in range(20)]
    plain += [throws(f"x {n}", "t", gifts=False) for n in range(20)]
    (case,) = conduct(gifts + plain).suspicions
    assert (case.name, case.members) == ("ring", ["a", "b"])


def given_by(player, deal, tmp_path):
    (tmp_path / "log").write_text(storing.lines([deal]))
    with open_scan(tmp_path / "log", settings_of({}), {}) as (scan, _):
        scan.read_into(tally := ConductTally())
    (hand,) = tally.noted.of([player])
    return hand.given


def test_the_suspect_steps_are_the_costly_ones(tmp_path):
    """a passes over the card that would win, and then throws the whole deal away."""
    show = {"move": "declare", "player": "a", "card": "9H", "groups": NEAR.replace("8S", "JD")}
    moves = *turn("a", "JD", "8S"), *turn("b", "JC"), turn("a", "9H")[0], show
    deal = replay({"a": NEAR, "b": WAITS_FOR_HEARTS}, *moves, open_card="4D")
    passed, *_, shown = (step for step in review(**deal["request"]).steps if step.mistake)
    assert (passed.mistake, passed.cost < shown.cost / 2) == ("passed_helpful_card", True)
    assert given_by("a", deal, tmp_path)[1:] == ((7,), 7)


def test_leaving_after_a_drop_costs_nothing_more(tmp_path):
    hands, leaves = (
        {"a": WAITS_FOR_HEARTS, "b": NEAR, "c": MIDDLING},
        {"move": "leave", "player": "a"},
    )
    assert given_by("a", replay(hands, drop("a"), leaves, *wins("b")), tmp_path).steps == (2,)


def test_a_drop_that_costs_little_gives_no_deal_up(tmp_path):
    deal = replay({"a": HANDS["c"], "b": NEAR}, drop("a"))
    del deal["request"]["players"][0], deal["request"]["moves"][0]
    deal["request"]["rules"] = "points"
    cost = review(**deal["request"]).players[0].cost
    assert (2 <= cost < 30, given_by("a", deal, tmp_path)) == (True, (cost, (1,), None))


def at_a_table(player, first, second, winner):
    """The player shows wrongly, and of the other two, one drops a hopeless hand."""
    loser = second if winner == first else first
    hands = {player: NEAR, loser: HOPELESS, winner: WAITS_FOR_HEARTS}
    return replay(hands, *WAYS_TO_GIVE_UP["a wrong show"](player, ""), drop(loser))


def test_with_other_play_to_go_by_the_partner_need_only_take_most(conduct):
    deals = [at_a_table("a", "b", "c", winner) for winner in "bbbbbbbccccc"]
    assert dumpers(conduct(deals + played_well("a", 20))) == [("a", "b")]


@pytest.mark.slow
def test_what_is_usual_at_a_fuller_table_is_allowed_for(conduct):
    """Here all give their deals away at tables of four seats, and nobody does at three."""
    deals = [at_a_table("a", "b", f"x {n}", "b") for n in range(60)] + played_well("a", 30)
    test = the_test(conduct(deals), "dumping", "a", "b", "points")
    usual = 80 / 4
    assert test.expected == pytest.approx(60 * usual)


@pytest.mark.slow
def test_a_couple_who_play_for_ever_leave_false_alarms_for_others(conduct):
    deals = thrown("a", "b", 8) + played_well("a", 4, "b") + played_well("v", 200, "w")
    assert dumpers(conduct(deals)) == [("a", "b")]


def test_a_bystander_is_no_taker_of_a_ring(conduct):
    """x wins some of the deals that each of two cheats throws to their own partner."""
    deals = []
    for cheat, partner in ("ab", "cd"):
        deals += thrown(cheat, partner, 14) + [
            at_a_table(cheat, partner, "x", "x") for _ in range(5)
        ]
    cases = [(case.name, case.subject, case.partner) for case in conduct(deals).suspicions]
    assert cases == [("dumping", "a", "b"), ("dumping", "c", "d")]


def test_points_that_go_to_several_takers_make_no_ring(conduct):
    deals = [at_a_table(name, "t", "u", winner) for name in "ab" for winner in "tttttttuuuuu"]
    assert conduct(deals).suspicions == []
