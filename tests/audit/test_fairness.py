import json

import pytest
from scipy import stats

from tests.support.calls import call, cli, cli_json
from tests.support.dealing import dealt_log, spare_joker_for, swap_in
from tests.support.samples import ROOT


def fairness(log, *flags):
    return cli_json("fairness", "-", *flags, stdin=log)


def flagged(answer):
    return {(test["name"], test["subject"]) for test in answer["tests"] if test["flagged"]}


@pytest.mark.parametrize("cut", ["aside", "kept", "never JK"])
def test_fair_dealing_is_not_called_biased_whatever_is_done_with_the_cut_card(cut):
    answer = fairness(dealt_log(cut, 3000, seats=6, cut=cut))
    assert (answer["verdict"], answer["deals"], answer["hands"]) == ("no_evidence", 3000, 18000)
    assert answer["other_pack"] is None


def test_the_card_tests_p_values_are_uniform_though_most_of_the_pack_is_dealt():
    # Treating 78 of 108 cards as independent draws would push every one of these to 1.
    logs = (dealt_log(seed, 60, players=6, seats=6, cut="kept") for seed in range(40))
    p_values = [fairness(log)["tests"][0]["p_value"] for log in logs]
    assert stats.kstest(p_values, "uniform").pvalue > 0.01


def test_a_player_with_spare_jokers_is_named_with_the_size_of_the_effect():
    log = dealt_log(1, 2500, players=10, tamper=spare_joker_for("p7", 0.4))
    answer = fairness(log)
    assert flagged(answer) - {("jokers_overall", "all")} == {("jokers_by_player", "p7")}
    (test,) = (t for t in answer["tests"] if t["flagged"] and t["subject"] == "p7")
    assert test["effect"] == pytest.approx(0.4, abs=0.15)
    assert cli("fairness", "-", stdin=log).exit_code == 1


def test_a_favoured_seat_is_named():
    answer = fairness(dealt_log(2, 2000, tamper=spare_joker_for(2, 0.3)))
    assert ("jokers_by_seat", "seat 2") in flagged(answer)


def test_ready_made_pure_sequences_are_seen():
    def tamper(random, player, seat, hand, stock, jokers):
        low, suit = random.randint(2, 8), random.choice("SHDC")
        run = {f"{rank}{suit}" for rank in range(low, low + 3)}
        for card in sorted(run - set(hand)) if player == "p3" else ():
            swap_in(hand, stock, {card}, keep=run | jokers)

    answer = fairness(dealt_log(3, 600, players=10, tamper=tamper))
    assert ("pure_sequences_by_player", "p3") in flagged(answer)


def test_a_card_that_comes_up_too_often_is_seen():
    def tamper(random, player, seat, hand, stock, jokers):
        if random.random() < 0.15:
            swap_in(hand, stock, {"AS"}, keep={"AS"})

    assert ("cards_uniform", "all") in flagged(fairness(dealt_log(4, 1500, tamper=tamper)))


@pytest.mark.parametrize(
    ("pack", "change"),
    [
        ((2, 1), {"printed_jokers_per_deck": 1}),
        ((2, 0), {"printed_jokers_per_deck": 0}),
        ((3, 2), {"decks": 3}),
        ((1, 2), {"decks": 1}),
        ((1, 1), {"decks": 1, "printed_jokers_per_deck": 1}),
    ],
)
def test_another_pack_is_named_and_not_called_bias(pack, change):
    log = dealt_log(5, 1000, pack=pack)
    answer = fairness(log)
    assert (answer["verdict"], answer["other_pack"], answer["deals"]) == (
        "no_evidence",
        change,
        1000,
    )
    assert fairness(log, "--rules", json.dumps(change))["other_pack"] is None


def test_one_deck_at_small_tables_only_is_named(tmp_path):
    (tmp_path / "small.csv").write_text(dealt_log(8, 300, seats=3, pack=(1, 2)))
    (tmp_path / "large.csv").write_text(dealt_log(9, 300, seats=4))
    answer = cli_json("fairness", tmp_path / "small.csv", tmp_path / "large.csv")
    assert (answer["verdict"], answer["other_pack"]) == ("no_evidence", {"one_deck_up_to": 3})


@pytest.mark.parametrize("deals", [0, 3, 40])
def test_too_little_data_exits_with_2(deals, tmp_path):
    log = dealt_log(6, deals)
    result = cli("fairness", "-", "--json", "--report", tmp_path / "r.html", stdin=log)
    assert (result.exit_code, json.loads(result.stdout)["verdict"]) == (2, "too_little_data")


def test_bad_rows_are_listed_and_repeated_deals_count_once(tmp_path):
    bad = ["x,a,7H,AS 2S", "y,a,7H," + "AS " * 13, ",a,7H," + "2S " * 13]
    (tmp_path / "log.csv").write_text(dealt_log(7, 100) + "\n".join(bad))
    answer = cli_json("fairness", tmp_path / "log.csv")
    assert sorted(row["line"] for row in answer["left_out"]) == [202, 203, 204]
    twice = cli_json("fairness", tmp_path / "log.csv", tmp_path / "log.csv")
    assert (twice["deals"], twice["tests"]) == (100, answer["tests"])


def test_replay_records_are_read_and_other_records_passed_over():
    deals = [call("shuffle", {"players": ["a", "b", "c"], "seed": str(seed)}) for seed in range(50)]
    keys = ("wild_joker", "players", "open_card")
    records = [{"op": "replay", "request": {key: deal[key] for key in keys}} for deal in deals]
    records.append({"op": "penalty", "request": {"event": "left"}})
    answer = fairness("\n".join(map(json.dumps, records)))
    assert (answer["hands"], answer["unreadable"], answer["verdict"]) == (150, 0, "no_evidence")


def test_the_report_has_plots_and_says_what_could_be_missed(tmp_path):
    log = (ROOT / "examples/logs/bot-dealt.csv").read_text().replace("bot-", "<i>$x$")
    cli("fairness", "-", "--report", tmp_path / "report.html", stdin=log)
    report = (tmp_path / "report.html").read_text("utf-8")
    assert report.count('src="data:image/svg+xml') == 3
    assert "could not have shown" in report
    assert ("&lt;i&gt;$x$" in report, "<i>$x$" in report) == (True, False)
