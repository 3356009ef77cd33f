import json

import pytest

from tests.support import playing, scripting, storing
from tests.support.calls import call, cli, cli_json
from tests.support.samples import ROOT, WINNING

# Queens are wild. a needs only AD, 4D or a joker, and has the 8S to spare.
HANDS = {player: scripting.HANDS[player] for player in "ab"}
MOVES = ROOT / "examples/moves", "--map", ROOT / "examples/moves.toml"


def review(open_card, *moves, hands=HANDS, **more):
    players = [{"id": name, "cards": cards} for name, cards in hands.items()]
    moves = [{"player": "a"} | move for move in moves]
    deal = {"wild_joker": "QD", "players": players, "open_card": open_card, "moves": moves}
    return call("review", deal | more)


def draw(pile, card):
    return {"move": "draw", "from": pile, "card": card}


def discard(card):
    return {"move": "discard", "card": card}


def declare(groups):
    return {"move": "declare", "card": "8S", "groups": groups}


@pytest.mark.parametrize(
    ("open_card", "moves", "mistakes"),
    [
        ("4D", [draw("open", "4D"), declare(WINNING)], [None, None]),
        ("4D", [draw("open", "4D"), declare(WINNING.replace("|", ""))], [None, "wrong_show"]),
        ("4D", [draw("open", "4D"), discard("8S")], [None, "missed_win"]),
        ("4D", [draw("stock", "KH")], ["passed_helpful_card"]),
        ("5H", [draw("open", "5H")], ["took_useless_card"]),
    ],
)
def test_each_mistake(open_card, moves, mistakes):
    steps = review(open_card, *moves)["steps"]
    assert [step["mistake"] for step in steps] == mistakes
    assert [bool(step["explanation"]) for step in steps] == list(map(bool, mistakes))


@pytest.mark.parametrize(
    ("may_be_picked", "best", "mistake"),
    [(True, "open", "passed_helpful_card"), (False, "stock", None)],
)
def test_a_joker_is_advised_only_where_it_may_be_picked(may_be_picked, best, mistake):
    of_b = [move | {"player": "b"} for move in (draw("stock", "QC"), discard("QC"))]
    moves = draw("stock", "5H"), discard("5H"), *of_b, draw("stock", "KH")
    step = review("2H", *moves, rules={"pick_discarded_joker": may_be_picked})["steps"][-1]
    assert (step["best"]["from"], step["mistake"]) == (best, mistake)


def test_a_mistake_lists_the_unseen_cards_that_would_have_helped():
    """Both of the pack's 4D are in sight, so neither can still be drawn."""
    hands = HANDS | {"b": HANDS["b"].replace("KC", "4D")}
    of_b = [move | {"player": "b"} for move in (draw("stock", "KC"), discard("4D"))]
    moves = draw("stock", "KH"), discard("KH"), *of_b, draw("stock", "2C"), discard("2D")
    steps = review("4D", *moves, hands=hands)["steps"]
    assert {"AD", "4D", "QC", "JK"} <= set(steps[0]["would_help"])
    assert steps[1]["would_help"] == []
    for step in steps[4:]:
        assert ("AD" in step["would_help"], "4D" in step["would_help"]) == (True, False)
    assert review("4D", draw("open", "4D"), discard("8S"))["steps"][1]["would_help"] == []


def test_passing_a_first_open_joker_is_no_mistake_where_advice_would_pass_it():
    (step,) = review("QC", draw("stock", "KH"), rules={"pick_discarded_joker": False})["steps"]
    assert (step["best"]["from"], step["mistake"]) == ("stock", None)


def test_a_players_account_adds_up_their_choices():
    b_passes = [{"player": "b"} | move for move in (draw("stock", "JD"), discard("JD"))]
    moves = [draw("stock", "4D"), discard("4D"), *b_passes, draw("stock", "AD"), discard("AD")]
    answer = review("5H", *moves, {"move": "drop", "player": "b"})
    a, steps = answer["players"][0], answer["steps"]
    assert (a["decisions"], a["mistakes"]) == (4, {"missed_win": 2})
    assert a["cost"] == pytest.approx(steps[1]["cost"] + steps[5]["cost"])
    assert (a["luck"]["draws"], a["luck"]["helpful"]) == (2, 2)
    assert steps[0]["move"] == draw("stock", "4D")
    assert steps[1]["best"] == {"move": "declare", "from": None, "card": "8S"}
    assert [step["is_out"] for step in steps] == [False] * 6 + [True]


def test_a_card_on_the_open_pile_is_no_out_and_no_luck():
    seen, unseen = (review(card, draw("stock", "JD"), discard("JD")) for card in ("4D", "5H"))
    assert seen["steps"][1]["outs"] == unseen["steps"][1]["outs"] - 1
    assert review("4D", draw("open", "4D"))["players"][0]["luck"]["draws"] == 0


def test_a_choice_is_judged_only_on_what_the_player_saw():
    moves = draw("stock", "5H"), discard("5H")
    holding_the_outs = HANDS | {"b": "AD AD 4D 4D QC QC JK JK 6H KC 9D 7S 10H"}
    assert review("2H", *moves)["steps"] == review("2H", *moves, hands=holding_the_outs)["steps"]


def test_luck_is_helpful_draws_against_the_stock():
    lucky, unlucky = (review("2H", draw("stock", c))["players"][0]["luck"] for c in ("4D", "5H"))
    assert (lucky["draws"], lucky["helpful"], unlucky["helpful"]) == (1, 1, 0)
    assert 0 < lucky["expected"] == unlucky["expected"] < 0.5


def test_it_stops_at_a_violation_and_needs_no_advice():
    reviewed = review("4D", draw("open", "4D"), discard("KH"), discard("8S"))
    assert (len(reviewed["steps"]), reviewed["violation"]["move"]) == (1, 1)
    dealt = call("shuffle", {"players": ["a", "b"], "seed": "s", "rules": "twenty-one-card"})
    drawn = draw("open", dealt["open_card"]) | {"player": dealt["players"][0]["id"]}
    (step,) = call("review", dealt | {"moves": [drawn]})["steps"]
    assert (len(step["cards"]), step["distance"], step["best"]) == (22, None, None)


def test_the_command_finds_a_deal_in_any_log(tmp_path):
    deal = max(deals := playing.honest_deals("review", 4), key=lambda deal: len(deal.moves))
    (tmp_path / "log").write_text(storing.lines(map(storing.as_record, deals)))
    (tmp_path / "map").write_text(storing.TABLES_MAP)
    tables = storing.write_folder(tmp_path / "tables", storing.as_tables(deals))
    steps = call("review", storing.as_record(deal)["request"])["steps"]
    for log in ([tmp_path / "log"], [tables, "--map", tmp_path / "map"]):
        shown = json.loads(cli("review", *log, "--deal", deal.id, "--json").stdout)
        assert [s["mistake"] for s in shown["review"]["steps"]] == [s["mistake"] for s in steps]
        assert {score["id"]: score["points"] for score in shown["scores"]} == deal.points


def test_the_command_prints_the_moves_or_says_that_the_deal_is_absent():
    assert "   1. " in cli("review", *MOVES, "--deal", "100").stdout
    absent = cli("review", *MOVES, "--deal", "999")
    assert (absent.exit_code, "Deal '999' is not in" in absent.stderr) == (2, True)


def logged(tmp_path, *rows):
    log, map = scripting.write(tmp_path, rows)
    return cli("review", log, "--map", map, "--deal", "1", "--json")


def test_a_logged_deal_is_scored_and_its_hands_are_found_from_the_last_ones(tmp_path):
    last = {"a": WINNING.replace("|", ""), "b": HANDS["b"]}
    seats = [scripting.seat(player, dealt="", cards=last[player]) for player in "ab"]
    result = logged(tmp_path, scripting.about(), *seats, *scripting.a_wins())
    shown = json.loads(result.stdout)
    scores = [(score["outcome"], score["points"]) for score in shown["scores"]]
    assert (result.exit_code, scores) == (0, [("won", 0), ("lost", scripting.POINTS["b"])])
    assert shown["review"]["players"][0]["distance"] == 1


def test_a_logged_deal_with_an_illegal_move_exits_with_1(tmp_path):
    rows = scripting.about(), scripting.seat("a"), scripting.seat("b")
    result = logged(tmp_path, *rows, scripting.move("a", "discard", "8S"))
    assert (result.exit_code, json.loads(result.stdout)["review"]["legal"]) == (1, False)


def test_each_step_has_the_best_move_and_the_table_that_it_left():
    first, second = review("4D", draw("stock", "JD"), discard("4C"))["steps"]
    assert (first["player"], first["best"], first["open_card"]) == ("a", draw("open", "4D"), "4D")
    assert (second["mistake"], second["best"]["move"]) == ("lost_ground", "discard")
    assert (second["open_card"], second["distance"]) == ("4C", 2)
    assert second["stock_left"] == 108 - 26 - 3
    assert second["explanation"].startswith("Throwing 4C left you 2 cards from a win.")


def test_a_stock_draw_is_no_mistake_where_the_open_card_is_useless():
    (step,) = review("5H", draw("stock", "KH"))["steps"]
    assert (step["mistake"], step["best"]) == (None, draw("stock", None))


@pytest.mark.parametrize(("drawn", "could_have_won"), [("4D", True), ("5H", False)])
def test_a_wrong_show_says_whether_the_cards_could_have_won(drawn, could_have_won):
    groups = WINNING.replace("|", "").replace("4D", drawn)
    step = review("2H", draw("stock", drawn), declare(groups))["steps"][1]
    assert step["explanation"].startswith("This show was not valid.")
    assert ("Grouped another way" in step["explanation"]) == could_have_won


def test_a_review_holds_the_draws_to_a_listed_stock():
    dealt = call("shuffle", {"players": ["a", "b"], "seed": "any", "toss": False})
    deal = {key: dealt[key] for key in ("players", "wild_joker", "open_card", "stock")}
    other = next(card for card in dealt["stock"] if card != dealt["stock"][0])
    answer = call("review", deal | {"moves": [{"player": "a"} | draw("stock", other)]})
    assert answer["violation"]["code"] == "wrong_card"


def test_a_review_keeps_to_a_view_and_a_seed():
    dealt = call("shuffle", {"players": ["a", "b"], "seed": "any", "toss": False})
    deal = {key: dealt[key] for key in ("players", "wild_joker", "open_card")}
    other = next(card for card in dealt["stock"] if card != dealt["stock"][0])
    deal |= {"moves": [{"player": "a"} | draw("stock", other)], "seed": "any", "view": "b"}
    answer, replayed = call("review", deal), call("replay", deal)
    assert {key: answer[key] for key in replayed} == replayed


def test_a_hand_is_shown_in_its_melds_with_the_spare_card_last():
    hands = HANDS | {"a": "AC 2C 3C 4C 7S 8S 9S KS KH KD 6H 7H 2S"}
    answer = review("2D", draw("stock", "JD"), hands=hands)
    player, step = answer["players"][0], answer["steps"][0]
    melds = [{"AC", "2C", "3C", "4C"}, {"7S", "8S", "9S"}, {"KS", "KH", "KD"}, {"6H", "7H"}]
    assert player["id"] == "a"
    for groups, spare in ((player["groups"], {"2S"}), (step["groups"], {"2S", "JD"})):
        assert sorted(map(sorted, groups[:-1])) == sorted(map(sorted, melds))
        assert set(groups[-1]) == spare


def test_a_logged_deal_is_shown_with_its_charges_its_hands_and_its_findings(tmp_path):
    seats = scripting.seat("a", points=0), scripting.seat("b", points=40, net="-4")
    shown = json.loads(logged(tmp_path, scripting.about(), *seats, *scripting.a_wins()).stdout)
    assert (shown["title"], shown["charged"]["b"]["points"]) == ("Deal 1", 40)
    assert shown["findings"] == [
        "'b' was charged 40 points for a losing hand, and the rules give 31."
    ]
    won, lost = (score["hand"] for score in shown["scores"])
    assert (won["valid"], won["reasons"], len(won["groups"])) == (True, [], 4)
    assert (lost["valid"], lost["deadwood"]) == (False, scripting.POINTS["b"])


def test_a_logged_wrong_show_is_scored_as_one_under_the_deals_own_rules(tmp_path):
    about = scripting.about(rules='{"invalid_declaration": 60}')
    show = scripting.move("a", "declare", "8S", groups=WINNING.replace("|", ""))
    rows = about, scripting.seat("a"), scripting.seat("b"), scripting.a_wins()[0], show
    scores = json.loads(logged(tmp_path, *rows).stdout)["scores"]
    assert [(each["outcome"], each["points"]) for each in scores] == [
        ("invalid_declaration", 60),
        ("won", 0),
    ]


@pytest.mark.parametrize(
    ("rows", "why"),
    [
        ([scripting.move("a", "draw_stock", "ZZ")], "Deal '1' cannot be read. "),
        ([scripting.move(name, "drop") for name in "abcdefg"], "it has 7 players."),
    ],
)
def test_a_logged_deal_that_cannot_be_shown_says_why(tmp_path, rows, why):
    result = logged(tmp_path, scripting.about(), scripting.seat("a"), scripting.seat("b"), *rows)
    assert (result.exit_code, why in result.stderr) == (2, True)


@pytest.mark.slow
def test_a_review_holds_the_fee_to_its_promise_and_says_what_is_owed(tmp_path):
    """The losers of deal 104 paid 127.00, and the house kept a tenth."""
    assert "is owed" not in cli("review", *MOVES, "--deal", "104", "--fee-percent", 10).stdout
    printed = cli("review", *MOVES, "--deal", "104", "--fee-percent", 5).stdout
    assert "less the fee of 5% is 120.65." in printed
    assert printed.rstrip().endswith(" is owed 6.35.")
    assert "Not checked: 1 fee that" in cli("review", *MOVES, "--deal", "104").stdout
    cli("audit", *MOVES, "--fee-percent", "7.5", "--report", tmp_path / "report.html")
    assert " --fee-percent 7.5 " in (tmp_path / "report.html").read_text()


@pytest.mark.parametrize("op", ["play", "replay"])
def test_an_audit_and_a_review_give_an_illegal_move_one_number(tmp_path, op):
    misses = [{"move": "miss", "player": player} for player in "aba"]
    request = {"players": ["a", "b"], "seed": "s", "toss": False, "moves": misses}
    if op == "replay":
        request = call("play", request)["replay"]
    request["moves"].append({"move": "drop", "player": "a"})
    record = json.dumps({"id": "7", "op": op, "request": request, "claimed": {"legal": True}})
    cli("audit", "-", "--report", tmp_path / "report.html", stdin=record)
    report = (tmp_path / "report.html").read_text()
    assert ("Step 4, a drop by" in report, " --step 4 " in report) == (True, True)
    reviewed = cli("review", "-", "--deal", "7", stdin=record)
    assert reviewed.exit_code == 1
    assert "   4. a: drop\n      This move is illegal." in reviewed.stdout


@pytest.mark.parametrize(
    ("change", "claimed", "found"),
    [
        ({}, None, []),
        ({"seed": "another"}, {"legal": True}, ["The seed does not give this deal"]),
        ({}, {"result": {"winner": "a"}}, ["For result/winner"]),
        ({}, {"result": {"points": {"a": 26}}}, ["was charged 26 points"]),
    ],
)
def test_a_review_finds_what_an_audit_of_its_record_finds_once(change, claimed, found):
    deal = {"players": ["a", "b"], "seed": "s", "toss": False}
    request = call("play", deal | {"moves": [{"move": "drop", "player": "a"}]})["replay"] | change
    record = json.dumps({"id": "7", "op": "replay", "request": request, "claimed": claimed})
    findings = cli_json("review", "-", "--deal", "7", stdin=record)["findings"]
    assert all(words in finding for words, finding in zip(found, findings, strict=True))


def test_a_log_of_finished_hands_has_no_moves_to_show():
    log = "deal,player,wild_joker,cards,outcome,points\n1,a,,,first_drop,20\n"
    result = cli("review", "-", "--deal", "1", stdin=log)
    assert (result.exit_code, "Deal '1' has no moves in this log." in result.stderr) == (2, True)


def test_of_several_replays_with_one_id_the_longest_is_shown():
    players = [{"id": name, "cards": cards} for name, cards in HANDS.items()]
    deal = {"wild_joker": "QD", "players": players, "open_card": "4D"}
    moves = [{"player": "a"} | move for move in (draw("stock", "KH"), discard("KH"))]
    requests = (deal | {"moves": moves[:length]} for length in (1, 2, 1))
    log = storing.lines({"id": "7", "op": "replay", "request": each} for each in requests)
    result = cli("review", "-", "--deal", "7", stdin=log)
    assert "   2. " in result.stdout
    assert "Deal '7' is logged 3 times. This is the longest." in result.output
