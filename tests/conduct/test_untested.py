"""What `conduct` says of those whom it did not test, and how little it keeps of them."""

from decimal import Decimal

from rummy_referee import check_conduct
from rummy_referee.conduct.accounts import Pair, accounts_in
from rummy_referee.conduct.tally import ConductTally
from rummy_referee.logs.running.options import open_scan, settings_of
from tests.support import storing
from tests.support.calls import cli
from tests.support.samples import WINNING
from tests.support.staging import MIDDLING, NEAR, drop, replay, throws, wins


def outcome_of(result, name):
    (outcome,) = (each for each in result.outcomes if each.name == name)
    return outcome


def test_the_untested_are_named_by_the_money_that_they_moved(tmp_path):
    stakes = {"small": ("a", 80, "0.10"), "large": ("b", 20, "5.00")}
    rows = "".join(
        f"{loser},{winner},QH,{WINNING},won,0,{value}\n{loser},{loser},QH,,lost,{points},{value}\n"
        for loser, (winner, points, value) in stakes.items()
    )
    rows += f"more,b,QH,{WINNING},won,0,1\nmore,small,QH,,lost,30,1\n"
    log = tmp_path / "log.csv"
    log.write_text("deal,player,wild_joker,groups,outcome,points,point_value\n" + rows)
    result = check_conduct(log, report=tmp_path / "report.html")
    assert [tuple(vars(account).values()) for account in result.untested_accounts] == [
        ("b", 2, 50, Decimal(130)),
        ("large", 1, 20, Decimal(100)),
        ("small", 2, 110, Decimal(38)),
        ("a", 1, 80, Decimal(8)),
    ]
    page, shown = (tmp_path / "report.html").read_text(), cli("conduct", log).stdout
    for text in (page, shown):
        assert "No test of choices reached 4 of the 4 players." in text
        assert "Bots and the timing of moves are not tested for." in text
    assert "'b' moved 50 points, worth 130.00, in 2 hands." in shown
    assert page.index("<bdi>large</bdi>") < page.index("<bdi>small</bdi>")


def test_one_whom_a_test_of_choices_reached_is_not_among_them(conduct):
    deals = [replay({"a": MIDDLING, other: NEAR}, drop("a")) for other in "bbbbbcccc"]
    result = conduct(deals)
    assert result.untested == result.players - 2
    assert [each.player for each in result.untested_accounts if len(each.player) == 1] == ["c"]


def test_a_test_of_shows_alone_clears_nobodys_choices(conduct):
    result = conduct([replay({"a": NEAR, other: MIDDLING}, *wins("a")) for other in "bcd"])
    assert the_subjects(result, "prepared_shows") == ["a"]
    assert result.untested_accounts[0].player == "a"


def test_one_with_many_hands_is_not_said_to_have_had_too_few(conduct):
    deals = [throws("regular", f"x {number}", gifts=False) for number in range(30)]
    result = conduct(deals + [throws("a", "b", gifts=False) for _ in range(20)])
    assert "regular" not in [test.subject for test in result.tests if test.name == "feeding"]
    said = outcome_of(result, "feeding").sentences[-1]
    assert said.endswith("it needs a player to have 20 deals of discards to one other player.")
    why = {each.name: each.why for each in result.not_run}
    assert why["sees_stock"].startswith("No player has 20 deals in which they passed over")


def test_a_way_of_looking_that_reached_nobody_is_told(conduct):
    deals = [throws("a", f"x {number}", gifts=True) for number in range(20)]
    first, middle, discards, *_ = outcome_of(conduct(deals), "sees_hands").sentences
    assert (first, middle) == tuple(
        f"{part} drops: no single player could be tested." for part in ("First", "Middle")
    )
    assert discards.startswith("Discards: ")
    assert "no single player" not in discards


def test_a_test_that_reached_only_a_group_does_not_read_not_found(conduct, tmp_path):
    names = [f"bot {number}" for number in range(20)]
    (tmp_path / "players.csv").write_text("player,team\n" + "".join(f"{n},bots\n" for n in names))
    result = conduct([throws(n, "x", gifts=True) for n in names], players=tmp_path / "players.csv")
    assert the_subjects(result, "sees_hands") == ["team=bots"]
    assert outcome_of(result, "sees_hands").result == "Groups only"


def the_subjects(result, name):
    return [test.subject for test in result.tests if test.name == name]


def test_nothing_is_kept_of_a_pair_that_seldom_met(tmp_path):
    deals = [throws("a", other, gifts=False) for other in "bbbbbccccd"]
    (tmp_path / "log").write_text(storing.lines(deals))
    with open_scan(tmp_path / "log", settings_of({}), {}) as (scan, _):
        scan.read_into(tally := ConductTally())
    accounts = accounts_in(tally, has_groups=False)
    assert (set(accounts.pairs), accounts.habits) == ({Pair("a", "b"), Pair("b", "a")}, {})
