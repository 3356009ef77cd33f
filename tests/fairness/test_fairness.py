import gzip
import json

import pytest
from scipy import stats

from rummy_referee import check_fairness
from tests.support import rigging, storing
from tests.support.calls import call, cli, cli_json
from tests.support.dealing import DECK, Platform, dealt_log, jokers_under, with_seats

slow = pytest.mark.slow
FIVE_JOKERS = "JK JK JK JK JK 2S 4S 6S 8S 2H 4H 6H"


def fairness(log, *flags):
    return cli_json("fairness", "-", "--jobs", 1, *flags, stdin=log)


def flagged(answer):
    return {(test["name"], test["subject"]) for test in answer["tests"] if test["flagged"]}


def named(answer, name, subject="all"):
    (test,) = (t for t in answer["tests"] if (t["name"], t["subject"]) == (name, subject))
    return test


def not_run(answer):
    return {each["name"]: each["why"] for each in answer["not_run"]}


@pytest.mark.parametrize("deals", [100, pytest.param(3000, marks=slow)])
@pytest.mark.parametrize("cut", ["aside", "kept"])
def test_fair_dealing_is_not_called_biased_whatever_is_done_with_the_cut_card(cut, deals):
    answer = fairness(dealt_log(cut, deals, seats=6, cut=cut), "--by", "is_bot")
    assert (answer["verdict"], answer["deals"], answer["hands"]) == (
        "no_evidence",
        deals,
        6 * deals,
    )
    assert answer["other_pack"] is None


@slow
def test_p_values_are_uniform_though_most_of_the_pack_is_dealt():
    # Treating 78 of 108 cards as independent draws would push every one of these to 1.
    answers = [
        fairness(dealt_log(seed, 60, players=6, seats=6, cut="kept"), "--rules", "points")
        for seed in range(40)
    ]
    assert (
        stats.kstest([named(a, "cards_uniform")["p_value"] for a in answers], "uniform").pvalue
        > 0.01
    )


@slow
def test_a_small_honest_pack_of_106_is_not_called_biased():
    verdicts = [fairness(dealt_log(seed, 100, pack=(2, 1)))["verdict"] for seed in range(40)]
    assert verdicts.count("biased") <= 1


@pytest.mark.slow
def test_a_player_with_spare_jokers_is_named_alone_with_the_size_of_the_effect():
    result = cli("fairness", "-", "--json", stdin=rigging.SwapIn(1, 0.8, 3, players=5).log(400))
    answer = json.loads(result.stdout)
    assert {subject for _, subject in flagged(answer)} <= {"all", "p3"}
    assert named(answer, "jokers_by_player", "p3")["effect"] == pytest.approx(0.8, abs=0.25)
    assert (result.exit_code, "player 'p3' gets" in answer["summary"]) == (1, True)


def a_run(random):
    low, suit = random.randint(2, 8), random.choice("SHDC")
    return [f"{rank}{suit}" for rank in range(low, low + 3)]


@pytest.mark.parametrize(
    ("platform", "deals", "test", "subject", "sign"),
    [
        (rigging.SwapIn(2, 0.8, "seat 2"), 200, "jokers_by_seat", "seat 2", 1),
        (rigging.SwapIn(3, 1, 3, a_run, players=5), 200, "pure_sequences_by_player", "p3", 1),
        (rigging.SwapIn(4, 0.9, "all", lambda _: ["AS"]), 150, "cards_uniform", "all", 1),
        (rigging.PreparedDeals(5), 60, "repeated_deals", "all", 1),
        (rigging.FavouredSeat(6, 1), 300, "hand_quality_by_seat", "seat 2", -1),
        (rigging.EveryoneFavoured(7, 1), 300, "hand_quality_overall", "all", -1),
        (rigging.MostEven(8, 1), 300, "hand_spread", "all", -1),
        (rigging.EvenFaceValues(8, 1), 500, "hand_spread", "all", -1),
        pytest.param(
            rigging.BetterOfTwo(9, 1, 8), 1000, "hand_quality_by_player", "p7", -1, marks=slow
        ),
        pytest.param(rigging.Victim(10, 1, 8), 1000, "hand_quality_by_player", "p7", 1, marks=slow),
        pytest.param(
            rigging.FavouredBots(11, 1), 600, "hand_quality_by_group", "is_bot=1", -1, marks=slow
        ),
        pytest.param(
            rigging.JokersForBots(12, 1), 600, "jokers_by_group", "is_bot=1", 1, marks=slow
        ),
        pytest.param(rigging.OffByOne(13), 4000, "card_positions", "all", -1, marks=slow),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_rigging_is_found_with_its_direction(platform, deals, test, subject, sign):
    found = named(fairness(with_seats(platform.log(deals)), "--by", "is_bot"), test, subject)
    assert (found["flagged"], found["effect"] * sign > 0) == (True, True)


@slow
def test_a_cut_card_that_is_never_a_joker_is_flagged_only_against_stated_rules():
    log = rigging.NeverCutsAJoker(2).log(4000)
    shown = cli("fairness", "-", "--jobs", 1, stdin=log)
    assert (shown.exit_code, "cuts again" in shown.stdout) == (0, True)
    answer = fairness(log, "--rules", "points")
    assert (flagged(answer), "cut_again" in answer["summary"]) == ({("cut_card", "all")}, True)
    assert flagged(fairness(log, "--rules", '{"cut_again": true}')) == set()


@slow
def test_a_cut_joker_may_be_stored_as_an_ace_but_not_cut_under_cut_again():
    log = dealt_log(2, 4000)
    assert fairness(log.replace(",JK,", ",AS,"), "--rules", "points")["verdict"] == "no_evidence"
    assert flagged(fairness(log, "--rules", '{"cut_again": true}')) == {("cut_card", "all")}


@pytest.mark.parametrize(
    "order", [str, lambda card: card[-1], lambda card: [*DECK, "JK"].index(card) % 13]
)
@pytest.mark.slow
def test_positions_are_not_tested_in_sorted_hands(order):
    answer = fairness(dealt_log(1, 260, seats=1, order=order))
    assert (answer["verdict"], "sorted" in not_run(answer)["card_positions"]) == (
        "no_evidence",
        True,
    )


@slow
@pytest.mark.parametrize(
    ("platform", "found"),
    [
        (Platform(1, players=10), set()),
        (rigging.KindStock(2, 1, 10), {("draws_by_player", "p7")}),
        (rigging.BotsSeeTheStock(3, 1, 10), {("draws_by_group", "is_bot=1")}),
    ],
)
def test_draws_show_a_kind_stock_or_a_bot_that_sees_it_but_never_skill(tmp_path, platform, found):
    (tmp_path / "players.csv").write_text(platform.roster())
    answer = fairness(
        platform.replays(400), "--players", tmp_path / "players.csv", "--by", "is_bot"
    )
    assert found <= flagged(answer)
    assert (bool(flagged(answer)), "draws_by_group" in not_run(answer)) == (bool(found), False)


@pytest.mark.parametrize(
    ("pack", "change"),
    [
        ((2, 1), {"printed_jokers_per_deck": 1}),
        ((2, 0), {"printed_jokers_per_deck": 0}),
        pytest.param((3, 2), {"decks": 3}, marks=pytest.mark.slow),
        pytest.param((1, 2), {"decks": 1}, marks=pytest.mark.slow),
        pytest.param((1, 1), {"decks": 1, "printed_jokers_per_deck": 1}, marks=pytest.mark.slow),
    ],
)
def test_another_pack_is_bias_only_where_the_rules_were_stated(pack, change):
    log = dealt_log(5, 130, pack=pack)
    answer = fairness(log)
    assert (answer["verdict"], answer["other_pack"], answer["deals"]) == (
        "no_evidence",
        change,
        130,
    )
    assert ("stated_pack", "all") in flagged(fairness(log, "--rules", "points"))
    answer = fairness(log, "--rules", json.dumps(change))
    assert (answer["verdict"], answer["other_pack"]) == ("no_evidence", None)


def test_one_deck_at_small_tables_only_is_named(tmp_path):
    (tmp_path / "small.csv").write_text(dealt_log(8, 50, seats=3, pack=(1, 2)))
    (tmp_path / "large.csv").write_text(dealt_log(9, 50, seats=4))
    answer = cli_json("fairness", tmp_path / "small.csv", tmp_path / "large.csv")
    assert (answer["verdict"], answer["other_pack"]) == ("no_evidence", {"one_deck_up_to": 3})


@pytest.mark.parametrize(
    ("deals", "verdict"), [(1, "no_evidence"), (2, "incomplete"), (3, "biased")]
)
@pytest.mark.slow
def test_impossible_deals(tmp_path, deals, verdict):
    log = dealt_log(1, 70) + "".join(
        f"x{n},cheat,7D,{FIVE_JOKERS} {n + 2}C,0\n" for n in range(deals)
    )
    assert fairness(log, "--report", tmp_path / "r.html")["verdict"] == verdict
    report = (tmp_path / "r.html").read_text("utf-8").replace("&#39;", "'")
    assert "In deal 'x0', JK was dealt 5 times, and the pack has 4: 'cheat' has 5." in report
    assert "Either the dealing or the log is at fault" in report


@pytest.mark.parametrize("spoil", [lambda log: log[:-9], lambda log: gzip.compress(log)[:-8]])
def test_a_file_that_is_cut_short_is_incomplete(spoil):
    result = cli("fairness", "-", stdin=spoil(dealt_log(1, 70).encode()))
    assert (result.exit_code, "is cut short" in result.stdout) == (2, True)


@pytest.mark.parametrize("deals", [0, 3, 40])
def test_too_little_data_exits_with_2(deals, tmp_path):
    result = cli(
        "fairness", "-", "--json", "--report", tmp_path / "r.html", stdin=dealt_log(6, deals)
    )
    assert (result.exit_code, json.loads(result.stdout)["verdict"]) == (2, "too_little_data")


def test_bad_rows_are_listed_and_repeated_deals_count_once(tmp_path):
    bad = ["x,a,7H,AS 2S", "y,a,7H," + "AS " * 13, ",a,7H," + "2S " * 13, ""]
    (tmp_path / "log.csv").write_text(dealt_log(7, 100) + "\n".join(bad))
    answer = cli_json("fairness", tmp_path / "log.csv")
    assert sorted(row["line"] for row in answer["left_out"]) == [202, 203, 204]
    twice = cli_json("fairness", tmp_path / "log.csv", tmp_path / "log.csv")
    assert (twice["deals"], twice["tests"], answer["verdict"]) == (
        100,
        answer["tests"],
        "incomplete",
    )


@pytest.mark.slow
def test_a_rows_place_in_its_file_is_no_seat():
    header, *rows = dealt_log(3, 400).splitlines()

    def jokers(row):
        _, _, cut_card, cards, _ = row.split(",")
        return sum(card in jokers_under(cut_card) for card in cards.split())

    rows.sort(key=lambda row: (row.partition(",")[0], -jokers(row)))
    answer = fairness("\n".join([header, *rows, ""]))
    assert (answer["verdict"], named(answer, "card_positions")["hands"]) == ("no_evidence", 800)
    assert "no seat column" in not_run(answer)["hand_quality_by_seat"]


def test_a_headline_says_if_no_player_was_tested():
    assert "No player was tested" in fairness(dealt_log(1, 60, players=1000))["summary"]
    assert "No player was tested" not in fairness(dealt_log(1, 60, players=4))["summary"]


def test_a_seat_column_is_believed():
    header, *rows = rigging.SwapIn(2, 0.8, "seat 2").log(150).splitlines()
    log = [f"{header},seat", *(f"{row},{5 - number % 2}" for number, row in enumerate(rows))]
    assert ("jokers_by_seat", "seat 4") in flagged(fairness("\n".join(log)))


def test_an_effect_that_cannot_exist_is_not_called_detectable():
    tests = fairness(dealt_log(1, 60, players=10))["tests"]
    sizes = [test["detectable"] for test in tests if test["name"] == "pure_sequences_by_player"]
    assert None in sizes
    assert all(size is None or size < 1 for size in sizes)


def test_a_column_that_is_not_there_is_refused():
    result = cli("fairness", "-", "--by", "is_boot", stdin=dealt_log(1, 3))
    assert (result.exit_code, "'is_boot'" in result.stderr) == (2, True)


def test_replays_are_one_deal_only_where_ones_moves_begin_the_others():
    def replay(seed, *kinds):
        deal = call("shuffle", {"players": ["a", "b", "c"], "seed": str(seed), "toss": False})
        moves = [
            {"move": kind, "player": player} for kind, player in zip(kinds, "abc", strict=False)
        ]
        return json.dumps({"op": "replay", "request": {**deal, "moves": moves}}) + "\n"

    others = '{"op": "penalty", "request": {"event": "left"}}\n' * 9
    log = "".join(replay(seed, "miss") for seed in range(50)) + others
    live = fairness(log + replay(1) + replay(1, "miss", "drop") + replay(1, "miss", "drop"))
    assert [live[key] for key in ("hands", "repeats", "unreadable", "verdict")] == [
        150,
        3,
        0,
        "no_evidence",
    ]
    assert flagged(fairness(log + replay(1, "drop"))) == {("repeated_deals", "all")}


@pytest.mark.slow
def test_the_report_says_what_was_found_what_could_be_missed_and_what_was_not_tested(tmp_path):
    log = rigging.SwapIn(1, 1, 3, players=5).log(200).replace(",p3,", ",<i>$x$,")
    cli("fairness", "-", "--report", tmp_path / "report.html", stdin=log)
    report = (tmp_path / "report.html").read_text("utf-8")
    parts = (
        "<h1>The dealing is biased: player",
        "Period",
        "Left out",
        ">Found<",
        "would have shown",
        ">Not tested<",
        'src="data:image/svg+xml',
        "Collusion",
    )
    assert sorted(parts, key=report.index) == list(parts)
    assert ("&lt;i&gt;$x$" in report, "<i>$x$" in report) == (True, False)


@pytest.mark.parametrize("preset", ["ten-card", "twenty-one-card"])
def test_other_hand_sizes(preset):
    deals = [
        call("shuffle", {"players": ["a", "b", "c"], "seed": str(n), "rules": preset})
        for n in range(34)
    ]
    answer = fairness("\n".join(json.dumps({"op": "replay", "request": deal}) for deal in deals))
    assert (answer["hands"], answer["verdict"]) == (102, "no_evidence")


def test_a_totals_row_is_the_same_with_no_line_end():
    log = dealt_log(1, 70) + "Total,140,,,"
    assert fairness(log) == fairness(log + "\n")
    assert fairness(log)["verdict"] == "no_evidence"


def test_a_malformed_row_of_players_is_named_and_counted(tmp_path):
    (tmp_path / "players.csv").write_text('player,tier\np1,gold\np2,gold,x\np3,"gold\np4\n')
    answer = fairness(dealt_log(1, 70), "--players", tmp_path / "players.csv")
    assert (answer["unreadable"], [row["line"] for row in answer["left_out"]]) == (3, [3, 4, 5])


@pytest.mark.parametrize(("swapped", "result"), [(0, "Not found"), (2, "Noted"), (3, "Found")])
def test_draws_that_do_not_follow_a_listed_stock_are_proof_at_three_deals(
    tmp_path, swapped, result
):
    records = []
    for seed in range(6):
        deal = call("shuffle", {"players": ["a", "b"], "seed": str(seed), "toss": False})
        card = next(c for c in deal["stock"] if (c != deal["stock"][0]) == (seed < swapped))
        moves = [{"move": "draw", "player": "a", "from": "stock", "card": card}]
        del deal["stock" if seed % 2 else "seed"]
        records.append(json.dumps({"op": "replay", "request": deal | {"moves": moves}}))
    (tmp_path / "log").write_text("\n".join(records))
    checked = check_fairness(tmp_path / "log")
    assert [o.result for o in checked.outcomes if o.name == "listed_stock"] == [result]
    assert (checked.unreadable, checked.verdict == "biased") == (swapped, swapped == 3)


def test_what_one_test_shows_another_does_not_deny(tmp_path):
    (tmp_path / "log").write_text(dealt_log(5, 60, pack=(2, 0)))
    results = {o.name: o.result for o in check_fairness(tmp_path / "log", rules="points").outcomes}
    assert "Not found" not in [results[name] for name in ("cards_uniform", "jokers_overall")]


@pytest.mark.slow
def test_the_worst_covered_player_and_the_untested_are_told_in_few_lines(tmp_path):
    log = dealt_log(1, 200, players=5) + dealt_log(2, 1).partition("\n")[2].replace("0,p", "x,new")
    shown = cli("fairness", "-", "--report", tmp_path / "r.html", stdin=log).stdout
    assert ("Not found" in shown, "2 in jokers_by_player" in shown) == (False, True)
    report = (tmp_path / "r.html").read_text("utf-8")
    assert "For the worst covered" in report
    assert "It did not reach 2 players, since it needs a player to have 10 hands" in report


@slow
def test_a_victim_who_is_denied_the_winning_card_is_named_with_both_causes(tmp_path):
    deals = rigging.denied_the_win(1, 250, players=4)
    answer = fairness(storing.lines(map(storing.as_record, deals)))
    assert named(answer, "winning_draws_by_player", "p1")["effect"] < 0
    assert (answer["verdict"], {subject for _, subject in flagged(answer)}) == ("biased", {"p1"})
    assert ("dealing is biased" in answer["summary"], "conduct" in answer["summary"]) == (
        False,
        True,
    )
