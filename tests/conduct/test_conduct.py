import re
import shlex
from functools import cache

import pytest

from rummy_referee import check_conduct
from tests.support import cheating, playing, plots, storing
from tests.support.calls import cli, cli_json
from tests.support.samples import WINNING


@cache
def platform(cheat, deals):
    return list(cheating.platform(f"test {cheat}", deals, accounts=8, cheat=cheat, friends=0.5))


def log_of(folder, deals):
    (folder / "log.jsonl").write_text(storing.lines(map(storing.as_record, deals)))
    return folder / "log.jsonl"


@pytest.mark.slow
@pytest.mark.parametrize("cheat", [None, *cheating.CHEATS])
def test_a_cheat_is_named_alone_and_honest_friends_are_not(tmp_path, cheat):
    deals = platform(cheat, 2000 if "nothing" in str(cheat) else 900)
    conduct = check_conduct(log_of(tmp_path, deals))
    named, culprit = cheating.named(conduct), cheating.culprit(cheat) if cheat else set()
    assert culprit <= named
    assert {tuple(who) for _, *who in named} == {tuple(who) for _, *who in culprit}
    assert conduct.verdict == ("suspect" if cheat else "no_evidence")


@pytest.mark.slow
def test_what_would_have_shown_is_told_as_what_a_cheat_does(tmp_path):
    check_conduct(log_of(tmp_path, platform(None, 900)), report=tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text()
    for deed in (
        r"throwing the partner a card that they need \d+ extra times in every 100 discards",
        r"dodging a useless stock card \d+ extra times in every 100 picks of the open card",
        r"keeping back a card that the next player needs \d+ extra times in every 100 discards",
        r"the partner.{1,5}s hand is \d\.\d cards nearer to a win than usual, or further,",
    ):
        assert re.search(f"{deed} would have shown", page), deed


@pytest.mark.slow
def test_among_strangers_and_friends_only_the_cheats_are_named(tmp_path):
    some = {"withholds": plots.Plot(plots.Withholds, 100, apart=0)}
    some["shows wrongly"] = plots.Plot(plots.ShowsWrongly, 10, "taker", apart=0, cheats=3, seats=2)
    conduct = check_conduct(log_of(tmp_path, plots.deals_with(some, "test", 600, accounts=500)))
    assert (plots.caught(some, conduct), plots.innocents(some, conduct)) == (set(some), set())


@pytest.mark.slow
def test_the_report_says_what_passed_between_a_pair_and_shows_their_deals(tmp_path):
    deals = platform("a dumper", 900)
    (tmp_path / "map").write_text(storing.TABLES_MAP)
    folder = storing.write_folder(tmp_path / "my tables", storing.as_tables(deals))
    conduct = check_conduct(folder, map=tmp_path / "map", report=tmp_path / "report.html")
    (case,) = conduct.suspicions
    lost = sum(deal.points["p0"] for deal in deals if deal.winner == "p1" and "p0" in deal.names)
    assert (case.points_lost, case.amount_lost * 2, len(case.deals)) == (lost, lost, 10)
    assert all({"p0", "p1"} <= set(deal.names) for deal in deals if deal.id in case.deals)
    page = (tmp_path / "report.html").read_text()
    assert all(part in page for part in ("not proof", "could have been missed", "Each pair"))
    assert f"<bdi>{case.deals[0]}</bdi>, at step {case.steps[0][0]}<" in page
    (flow,) = (flow for flow in conduct.flows if flow["flagged"])
    assert (flow["from"], flow["to"], flow["money"] * 2) == ("p0", "p1", lost)
    for command, (step,) in zip(case.commands, case.steps, strict=True):
        _, *command, _ = shlex.split(command)
        shown = cli_json(*command, tmp_path / "deal.html")["review"]["steps"][step - 1]
        assert (shown["player"], shown["is_out"], shown["cost"] >= 30) == ("p0", True, True)
        assert command[command.index("--step") + 1] == str(step)


def shows(folder, bot_wins):
    """Rows as `audit` reads them. Honest winners show what they happened to get."""
    rows = []
    for deal in playing.honest_deals("shows", 150, players=4):
        if groups := deal.moves[-1].get("groups"):
            shown = " | ".join(map(" ".join, groups))
            rows.append((deal.moves[-1]["player"], deal.cut_card, shown))
    rows += [("bot", "QH", WINNING)] * bot_wins
    lines = [f"{','.join(row)},declared,true\n" for row in rows]
    (folder / "shows.csv").write_text("player,wild_joker,groups,outcome,valid\n" + "".join(lines))
    return folder / "shows.csv"


@pytest.mark.parametrize(("wins", "named"), [(1, []), (12, [("prepared_shows", "bot")])])
@pytest.mark.slow
def test_prepared_shows_need_only_the_rows_of_an_audit(tmp_path, wins, named):
    conduct = cli_json("conduct", shows(tmp_path, wins))
    assert [
        (test["name"], test["subject"]) for test in conduct["tests"] if test["flagged"]
    ] == named
    assert "feeding" in {each["name"] for each in conduct["not_run"]}


@pytest.mark.slow
def test_a_thin_or_broken_log_is_not_cleared(tmp_path):
    deals = playing.honest_deals("thin", 5)
    log = log_of(tmp_path, deals * 3)
    conduct = check_conduct(log)
    assert (conduct.verdict, conduct.deals, conduct.repeats) == ("too_little_data", 5, 10)
    log.write_text(log.read_text() + '{"op": "replay", "request": {}}\n' * 5)
    assert check_conduct(log).verdict == "incomplete"
    assert cli("conduct", log).exit_code == 2
