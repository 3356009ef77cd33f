import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from rummy_referee.contract import wire
from rummy_referee.contract.records import decide, for_the_record
from rummy_referee.hands.rules import BUILT_IN_PRESETS
from tests.support.samples import ROOT, WINNING, WORKED
from tests.support.server import serving
from tests.system.tools import run

ONE_MOVE_AWAY = "4C 5C 6C | KS QS JK 7C | 2D 3D 4D | 10H 10D QH"
EXAMPLES = [
    "No pure sequence",
    "No second sequence",
    "Twins in a set",
    "A winning hand",
]


def open_hand(page, url, hand=WINNING, **more):
    page.goto(f"{url}/#{urlencode({'hand': hand, 'wild': 'QH', **more})}")


def expect_verdict(page, headline):
    expect(page.locator("#headline")).to_contain_text(headline)
    expect(page.locator("#verdict")).to_have_attribute("aria-busy", "false")


def card(page, name):
    return page.locator(f"#board [data-card='{name}']")


def curled(page):
    return json.loads(run("sh", "-c", page.locator("#curl").inner_text()))


def test_the_worked_declarations(page, url):
    page.goto(f"{url}/")
    five_tens = None, None, ["set_too_large"], 40
    worked = zip([*EXAMPLES, "A five-card set"], [*WORKED[:3], WORKED[4], five_tens], strict=True)
    for name, (_, _, reasons, deadwood) in worked:
        page.get_by_role("button", name=name).click()
        expect(page.locator("#deadwood")).to_have_text(str(deadwood))
        shown = page.locator("#reasons li").all()
        assert [each.get_attribute("data-code") for each in shown] == reasons
        expect(page.locator("#lives .missing")).to_have_count(sum("missing" in r for r in reasons))
        expect(page.locator("#penalty")).to_have_text("80" if reasons else "0")


def test_groups_and_jokers_are_labelled_in_words(page, url):
    open_hand(page, url, "4C 5C 6C 7C | 6S QD 8S | 2D 3D 4D | 3H 3H 3S")
    expect(page.get_by_role("group", name="Group 4: Duplicate in set")).to_be_visible()
    joker = page.get_by_role("button", name="queen of diamonds, wild, standing for 7 of spades")
    expect(joker).to_contain_text("as 7♠")
    expect(page.locator("#points")).to_have_text("9")


def by_mouse(page):
    card(page, "7C").drag_to(card(page, "5C"))


def tap(target):
    """Firefox cannot be given a touch screen."""
    return target.tap() if target.page.is_chromium else target.click()


def by_tap(page):
    tap(card(page, "7C"))
    tap(page.get_by_role("button", name="Move to group 1"))


def by_keyboard(page):
    card(page, "7C").focus()
    for key in ("ArrowRight", "ArrowLeft", "ArrowLeft"):
        page.keyboard.press(key)
    expect(card(page, "7C")).to_be_focused()


@pytest.mark.parametrize("regroup", [by_mouse, by_tap, by_keyboard])
def test_regrouping(page, url, regroup):
    open_hand(page, url, ONE_MOVE_AWAY)
    expect_verdict(page, "Invalid")
    regroup(page)
    expect_verdict(page, "✓ Valid")
    expect(page.locator("#hand")).to_have_value(WINNING)


def test_picking_removing_dealing_and_arranging(page, url):
    open_hand(page, url, ONE_MOVE_AWAY)
    expect_verdict(page, "Invalid")
    card(page, "7C").press("Delete")
    expect_verdict(page, "Impossible")
    expect(page.locator("#verdict")).to_contain_text("nobody is fined")
    expect(page.locator("#penalty")).to_be_hidden()
    page.get_by_role("button", name="Best arrangement").click()
    expect(page.locator("#answer")).to_contain_text("13 or 14")
    page.get_by_text("Pick cards", exact=True).click()
    page.locator("#picker").get_by_role("button", name="7 of clubs").click()
    page.get_by_role("button", name="Use this grouping").click()
    expect_verdict(page, "✓ Valid")
    page.get_by_role("button", name="Deal me a hand").click()
    expect(page.locator("#board [data-group='0'] .card")).to_have_count(13)


def test_a_link_reproduces_the_whole_state(page, url):
    page.goto(f"{url}/")
    page.locator("#hand").fill("c4,c5,c6,c7\nd2 d3 d4 d5\n10H 10D 10S 10C 7H")
    page.get_by_label("Wild joker", exact=True).fill("7")
    page.locator("#preset").select_option("pool-61")
    expect(page.locator("#penalty")).to_have_text("60")
    page.locator("#house-rules > summary").click()
    page.locator("#options summary", has_text="Melds").click()
    page.get_by_label("Max set size").press("ArrowUp")
    expect_verdict(page, "✓ Valid")
    link = page.url
    page.goto("about:blank")
    page.goto(link)
    expect_verdict(page, "✓ Valid")
    expect(page.locator("#changed")).to_have_text("Max set size: 5")
    expect(page.locator("#options summary", has_text="Melds")).to_contain_text("1 changed")
    answer = curled(page)
    assert (answer["valid"], answer["rules"]["preset"]) == (True, "pool-61")


@pytest.mark.parametrize("stored", sorted(ROOT.glob("tests/compatibility/*/links.json")))
def test_links_of_every_release_mean_the_same(page, url, stored):
    for link, shown in json.loads(stored.read_bytes()).items():
        page.goto(f"{url}/{link}")
        for name, text in shown.items():
            expect(page.locator(f"#{name}")).to_have_text(text)


def test_markup_stays_text(page, url, server, tmp_path):
    markup = "<img/src=x/onerror=alert(1)>';>pwned;'"
    open_hand(page, url, markup, wild=markup, preset=markup, **{markup: markup})
    expect(page.locator("#wild-error")).to_contain_text("<img/src=x")
    page.locator("#wild").fill(markup + "!")
    page.locator("#hand").fill("<b>AS</b>")
    expect(page.locator("#hand-error")).to_contain_text("'<b>AS</b>' is not a card")
    expect(page.locator("main img, #hand-error b")).to_have_count(0)
    assert "invalid_request" in run("sh", "-c", page.locator("#curl").inner_text(), cwd=tmp_path)
    assert list(tmp_path.iterdir()) == []
    assert "script-src 'self';" in server.get("/").headers["Content-Security-Policy"]


def test_a_bad_option_is_marked_beside_its_field(page, url):
    open_hand(page, url, decks=9)
    expect(page.locator("#option-decks-error")).to_be_visible()
    expect(page.get_by_label("Decks", exact=True)).to_have_attribute("aria-invalid", "true")


def test_a_late_answer_is_dropped(page, url):
    open_hand(page, url)
    expect_verdict(page, "✓ Valid")
    held = []
    page.route("**/v1/batch", lambda route: held.append(route), times=1)
    with page.expect_request("**/v1/batch"):
        page.get_by_role("button", name="No pure sequence").click()
    page.get_by_role("button", name="Twins in a set").click()
    expect(page.locator("#deadwood")).to_have_text("9")
    with page.expect_event("requestfinished"):
        held[0].continue_()
    page.wait_for_timeout(300)
    assert page.locator("#deadwood").inner_text() == "9"


def test_it_asks_for_a_key_and_says_when_the_service_is_gone(page, tmp_path):
    with serving(tmp_path, env={"RUMMY_REFEREE_API_KEYS": "secret"}) as server:
        page.goto(server.url)
        page.get_by_label("This service needs an API key.").fill("wrong")
        page.keyboard.press("Enter")
        page.get_by_label("That key was refused.").fill("secret")
        page.keyboard.press("Enter")
        expect_verdict(page, "✓ Valid")
        assert "secret" not in page.url + page.locator("#curl").inner_text()
    page.set_viewport_size({"width": 360, "height": 500})
    page.get_by_role("button", name="Best arrangement").click()
    expect(page.locator("#trouble")).to_contain_text("unreachable")
    expect(page.locator("#trouble")).to_be_in_viewport()
    expect_verdict(page, "No verdict")
    page.errors[:] = [error for error in page.errors if not re.search("401|ERR_|CORS", error)]


def test_it_fits_a_phone_under_a_path_prefix(page, prefixed):
    page.set_viewport_size({"width": 340, "height": 700})
    open_hand(page, prefixed, WINNING.replace("|", ""))
    expect_verdict(page, "Invalid")
    for summary in page.locator("summary").all():
        summary.click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    expect(page.locator("#curl")).to_contain_text(f"{prefixed}/v1/declarations/validate")


def test_a_scroll_that_starts_on_a_card_moves_none_and_the_verdict_stays_in_view(page, url):
    if not page.is_chromium:
        pytest.skip("Only Chromium can be sent a finger's moves.")
    page.set_viewport_size({"width": 360, "height": 640})
    open_hand(page, url)
    expect_verdict(page, "✓ Valid")
    box, finger = card(page, "2D").bounding_box(), page.context.new_cdp_session(page)
    for step, kind in enumerate(["touchStart", *["touchMove"] * 12, "touchEnd"]):
        point = {"x": box["x"] + 10, "y": box["y"] + 20 - 9 * step}
        finger.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point] * (step < 13)}
        )
    page.wait_for_function("() => scrollY > 30")
    expect(page.locator("#hand")).to_have_value(WINNING)
    expect(page.locator("#bar")).to_be_in_viewport(ratio=1)
    expect(page.locator("#bar")).to_contain_text("Valid")


def test_the_best_arrangement_stands_beside_the_players_and_every_step_is_undone(page, url):
    open_hand(page, url, ONE_MOVE_AWAY)
    page.get_by_role("button", name="Best arrangement").click()
    expect(page.locator("#answer")).to_contain_text(
        "Your grouping scores 17, so this saves 17 points"
    )
    expect(page.locator("#hand")).to_have_value(ONE_MOVE_AWAY)
    assert curled(page)["discard"] is None
    page.get_by_role("button", name="Use this grouping").click()
    expect_verdict(page, "✓ Valid")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#hand")).to_have_value(ONE_MOVE_AWAY)
    page.go_back()
    expect(page.locator("#answer")).to_be_hidden()
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_advice(page, url):
    open_hand(page, url, "2S 3S 4S 5H 6H 7H 9D 9C 9S JC QC KC 2D", wild="none", show="advise")
    page.get_by_label("Cards seen").fill("9H 9H")
    page.get_by_label("Open card").fill("AS")
    expect(page.locator("#answer")).to_contain_text("1 card from a winTake the open card.")
    expect(page.locator("#helpful li", has=page.locator("[data-card='9H']"))).to_contain_text(
        "0 left"
    )
    assert curled(page)["draw"] == "open"


HOPELESS = "AS 6S 10S KS 3H 9H QH QH 2D 7D JD 4C 5D"


def test_advice_aims_at_points_and_says_when_to_drop(page, url):
    open_hand(page, url, HOPELESS, wild="8D", middle_drop=80)
    press(page, "Advice")
    expect(page.locator("#headline")).to_contain_text("from a win: drop")
    expect(page.locator("#value")).to_contain_text("On average, playing on loses")
    page.get_by_label("Players still in").fill("seven")
    expect(page.locator("#players-error")).to_contain_text("from 2 to 6")
    page.get_by_label("Players still in").fill("6")
    page.get_by_label("Turns played").fill("1")
    expect(page.locator("#headline")).not_to_contain_text("drop")
    assert curled(page)["drop"] is False
    page.reload()
    expect(page.get_by_label("Aim")).to_have_value("points")
    expect(page.get_by_label("Turns played")).to_have_value("1")
    page.get_by_label("Aim").select_option("win")
    expect(page.get_by_label("Turns played")).to_be_hidden()
    expect(page.locator("#value")).to_have_count(0)


def test_a_link_or_a_request_with_no_aim_asks_for_a_win(page, url):
    open_hand(page, url, HOPELESS, wild="8D", show="advise")
    expect(page.get_by_label("Aim")).to_have_value("win")
    request = {"cards": HOPELESS, "wild_joker": "8D", "seen": [], "players": 5}
    page.locator("#hand").fill(json.dumps(request | {"aim": "points"}))
    expect(page.get_by_label("Players still in")).to_have_value("5")
    expect(page.locator("#value")).to_be_visible()
    page.locator("#hand").fill(json.dumps(request))
    expect(page.get_by_label("Aim")).to_have_value("win")


def test_pasting(page, url):
    page.goto(f"{url}/")
    expect_verdict(page, "✓ Valid")
    page.locator("#hand").fill(WINNING.replace("Q", "9"))
    expect(page.locator("#wild-error")).to_contain_text("cut card")
    expect(page.locator("#details")).to_be_hidden()
    groups = [
        {"cards": [{"rank": c[:-1], "suit": c[-1]} for c in g.split()]}
        for g in WINNING.replace("JK", "AS").split("|")
    ]
    request = {"wild_joker": {"rank": "Q", "suit": "H"}, "groups": groups, "rules": "pool-61"}
    page.locator("#hand").fill(json.dumps({"op": "score", "request": request}))
    expect_verdict(page, "✓ Valid")
    assert (curled(page)["points"], curled(page)["rules"]["preset"]) == (0, "pool-61")
    page.get_by_role("button", name="Twins in a set").click()
    expect(page.locator("#penalty")).to_have_text("60")
    page.locator("#hand").press_sequentially(" ZZ")
    expect_verdict(page, "No verdict")
    expect(page.locator("#board")).not_to_contain_text("Pure sequence")


@pytest.mark.parametrize(("preset", "size"), [("ten-card", 10), ("twenty-one-card", 21)])
def test_other_games(page, url, preset, size):
    open_hand(page, url, preset=preset)
    page.get_by_role("button", name=f"A {size}-card win").click()
    expect_verdict(page, "✓ Valid")
    expect(page.locator("#board .wild[data-card='6H']")).to_have_count(int(size == 21))
    page.get_by_role("button", name="Deal me a hand").click()
    expect(page.locator("#board [data-group='0'] .card")).to_have_count(size)


def test_had_a_turn_shows_only_where_it_matters_and_the_picker_stays_put(page, url):
    page.set_viewport_size({"width": 360, "height": 640})
    open_hand(page, url, "AS")
    page.get_by_text("Pick cards", exact=True).click()
    place = "picker => [picker.offsetTop, picker.offsetHeight]"  # Whatever is scrolled.
    before = page.locator("#picker").evaluate(place)
    for rank in ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]:
        tap(page.locator(f"#picker [data-card='{rank}S']"))
    expect_verdict(page, "Invalid")
    assert page.locator("#picker").evaluate(place) == before
    expect(page.locator("#had-turn")).to_be_hidden()
    open_hand(page, url, deal_show_half="true")
    expect(page.locator("#had-turn")).to_be_visible()


PLAIN = "AS 2S 3S 4S | 5H 6H 7H | 9D 9C 9S | JC KC QD"
THIRTEEN = "2S 3S 4S 5H 6H 7H 9C 9H 9S 8C JC 10C KD"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def pick(page, name):
    if not page.locator("#picker").is_visible():
        page.get_by_text("Pick cards", exact=True).click()
    page.locator(f"#picker [data-card='{name}']").click()


def test_a_cut_card_is_never_kept_unsaid(page, url):
    page.goto(f"{url}/")
    expect_verdict(page, "✓ Valid")
    page.locator("#hand").fill(" | ".join(reversed(WINNING.split(" | "))))
    expect(page.locator("#wild")).to_have_value("QH")
    press(page, "Clear")
    page.locator("#hand").press_sequentially(PLAIN)
    expect(page.locator("#board .card")).to_have_count(13)
    expect(page.locator("#wild-error")).to_contain_text("cut card")
    expect(card(page, "QD")).to_be_visible()
    page.get_by_text("Pick cards", exact=True).click()
    page.get_by_label("The cut card").check()
    pick(page, "QH")
    expect_verdict(page, "✓ Valid")
    expect(page.locator("#wild-note")).to_be_empty()
    page.locator("#hand").fill(WINNING)
    expect(page.locator("#wild-note")).to_contain_text("carried over")


def test_a_halved_score_is_set_against_a_halved_one(page, url):
    hand = (
        "2S 3S 4S | 5H 6H 7H | 9D 9C 9S 10H KC QD 3D"  # 60 as it is, and 33 with the nines apart.
    )
    half = {"deal_show_half": "true", "had_turn": "false"}
    open_hand(page, url, hand, wild="none", show="arrange", **half)
    expect_verdict(page, "Best arrangement: 16 points")
    expect(page.locator("#answer")).to_contain_text("scores 30, so this saves 14 points")
    assert curled(page)["points"] == 16


def test_a_record_from_the_decision_log_pins_only_what_differs_from_its_preset(page, url):
    request = {"wild_joker": "QH", "groups": ONE_MOVE_AWAY, "rules": {"tunnela": True}}
    record = for_the_record(decide("validate", request, BUILT_IN_PRESETS), BUILT_IN_PRESETS)
    open_hand(page, url)
    expect_verdict(page, "✓ Valid")
    page.locator("#hand").fill(wire.as_line(record))
    expect(page.locator("#penalty")).to_have_text("80")
    page.locator("#preset").select_option("pool-61")
    expect(page.locator("#penalty")).to_have_text("60")
    expect(page.locator("#changed")).to_have_text("Tunnela: on")


RESPELT = "four of clubs, c5, c6, c7 | KS QS joker | d2 d3 d4 | TH TD QH"


def test_neither_a_spelling_nor_a_move_on_the_board_makes_a_new_hand(page, url):
    open_hand(page, url, seen="2H", show="advise")
    expect_verdict(page, "✓ Valid")
    page.locator("#hand").fill(RESPELT)
    expect_verdict(page, "✓ Valid")
    card(page, "7C").press("ArrowRight")
    expect_verdict(page, "Invalid")
    for name in ("4C", "5C", "6C", "7C", "2D"):
        card(page, name).press("Delete")
        expect(card(page, name)).to_have_count(0)
    page.locator("#hand").press_sequentially(" 9H")
    expect(card(page, "9H")).to_be_visible()
    expect(page.locator("#wild")).to_have_value("QH")
    expect(page.locator("#seen")).to_have_value("2H")
    expect(page.locator("#wild-note")).to_be_empty()


@pytest.mark.parametrize("hand", [WINNING, f"{WINNING} 8S"])
def test_a_slip_in_the_cards_seen_is_marked_there_and_the_hand_stands(page, url, hand):
    open_hand(page, url, hand, show="advise", seen="4C 4C")
    expect(page.locator("#seen-error")).to_contain_text("With the cards seen, 4C appears 3 times")
    expect_verdict(page, "No advice")
    assert "mpossible" not in page.locator("body").inner_text()


def test_an_open_card_that_is_swapped_into_the_text_is_no_longer_open(page, url):
    open_hand(page, url, THIRTEEN, show="advise", open="TH")
    expect_verdict(page, "from a win")
    page.locator("#hand").fill(THIRTEEN.replace("KD", "10H"))
    expect(page.get_by_label("Open card")).to_have_value("")


def test_the_open_cards_twin_may_be_typed_into_a_hand_that_is_not_yet_whole(page, url):
    open_hand(page, url, THIRTEEN.removesuffix(" KD"), show="advise", open="10H")
    expect_verdict(page, "Impossible")
    page.locator("#hand").fill(THIRTEEN.replace("KD", "10H"))
    expect_verdict(page, "from a win")
    expect(page.get_by_label("Open card")).to_have_value("10H")


def test_what_is_typed_before_a_new_hand_is_read_is_kept_for_it(page, url):
    open_hand(page, url, THIRTEEN, show="advise", seen="2H", open="3D")
    expect_verdict(page, "from a win")
    held = []
    page.route("**/v1/batch", lambda route: held.append(route), times=1)
    with page.expect_request("**/v1/batch"):
        page.locator("#hand").fill(WINNING)
    page.get_by_label("Cards seen").fill("AH")
    held[0].continue_()
    expect(page.get_by_label("Open card")).to_have_value("")
    expect(page.get_by_label("Cards seen")).to_have_value("AH")


@pytest.mark.parametrize("tab", ["arrange", "advise"])
def test_cards_that_can_win_are_not_headlined_by_a_poor_grouping(page, url, tab):
    open_hand(page, url, ONE_MOVE_AWAY, show=tab)
    expect(page.locator("#headline small")).to_have_text("Your grouping: ✕ Invalid declaration")
    expect(page.locator("#verdict")).to_have_class("panel valid")


def test_a_player_is_not_told_of_maps_or_to_send_or_of_advice_that_does_not_exist(page, url):
    open_hand(page, url, "AS 2S 53", max_set_size="five")
    expect(page.locator("#hand-error")).to_contain_text("'53'")
    expect(page.locator("#hand-error")).not_to_contain_text("map")
    expect(page.locator("#option-max_set_size-error")).to_have_text(
        "Enter a whole number from 4 to 13, not 'five'."
    )
    hand = " ".join(rank + suit for rank in "A23456789JQ" for suit in "SD")
    open_hand(page, url, hand, preset="twenty-one-card")
    press(page, "See Best arrangement for what to throw")
    expect(page.locator("#answer")).to_contain_text("Discard")
    expect(page.locator("#drawn")).to_be_hidden()


def test_each_tabs_answer_leads_and_fourteen_cards_point_to_advice(page, url):
    open_hand(page, url, ONE_MOVE_AWAY, show="score")
    expect(page.locator("#headline")).to_have_text(re.compile("^17 points as a loser"))
    open_hand(page, url, f"{WINNING} | 8S")
    press(page, "See Advice on what to throw")
    expect(page.locator("#headline")).to_have_text("These cards can win: throw 8♠")
    expect(page.locator("#drawn")).to_be_hidden()


def test_the_open_card_and_the_discard_are_counted_once(page, url):
    open_hand(page, url, THIRTEEN, show="advise", open="9C")
    pick(page, "9C")
    expect(page.get_by_label("Open card")).to_have_value("")
    expect_verdict(page, "throw")
    press(page, "Best arrangement")
    press(page, "Use this grouping")
    expect(page.get_by_label("Discard", exact=True)).to_be_visible()
    pick(page, page.locator("#discard").input_value())
    expect(page.locator("#discard")).to_be_hidden()
    expect_verdict(page, "Best arrangement")


def test_back_refreshes_a_focused_option_and_keeps_the_focus(page, url):
    open_hand(page, url)
    page.locator("#house-rules > summary").click()
    page.locator("#options summary", has_text="Melds").click()
    page.get_by_label("Max set size").press("ArrowUp")
    expect_verdict(page, "✓ Valid")
    page.evaluate("history.back()")
    expect(page.get_by_label("Max set size")).to_have_value("4")
    expect(page.get_by_label("Max set size")).to_be_focused()
    expect_verdict(page, "✓ Valid")
    card(page, "7C").press("ArrowRight")
    expect_verdict(page, "Invalid")
    page.evaluate("history.back()")
    expect_verdict(page, "✓ Valid")
    expect(page.locator("#board .card:focus")).to_have_count(1)


def test_on_a_slow_line_a_tab_keeps_the_deal_and_an_old_answer_is_dead(page, url):
    open_hand(page, url, ONE_MOVE_AWAY, show="arrange")
    expect_verdict(page, "Best arrangement")
    held = []
    page.route("**/v1/batch", lambda route: held.append(route), times=1)
    with page.expect_request("**/v1/batch"):
        press(page, "Deal me a hand")
    expect(page.locator("#answer-body")).to_have_attribute("inert", "")
    press(page, "Loser's points")
    expect_verdict(page, "17 points")
    held[0].continue_()
    expect(page.locator("#board [data-group='0'] .card")).to_have_count(13)


def test_pasted_json_and_commas_are_explained(page, url):
    open_hand(page, url, preset="pool-61")
    request = {"wild_joker": "QH", "groups": [["4C", "5C"], ["KS"]]}
    page.locator("#hand").fill(json.dumps(request))
    expect(page.locator("#preset-note")).to_contain_text("changed the rules")
    pick(page, "6C")
    expect(page.locator("#hand")).to_have_value("4C 5C | KS 6C")
    expect(page.locator("#picked")).to_have_text("4 of 13 cards 4♣ 5♣ K♠ 6♣")
    expect(page.locator("#picker [data-held='1']")).to_have_count(4)
    page.locator("#hand").fill(json.dumps(request)[:-1])
    expect(page.locator("#hand-error")).to_contain_text("not valid JSON")
    page.locator("#hand").fill(WINNING.replace(" |", ","))
    expect(page.locator("#hand-note")).to_contain_text("Put | between groups")


def test_a_player_meets_no_api_words_or_tiny_text(page, url):
    page.set_viewport_size({"width": 360, "height": 640})
    open_hand(page, url, WINNING, preset="twenty-one-card", show="advise", tunnela="false")
    expect(page.locator("#answer")).to_contain_text("No advice")
    page.evaluate("for (const section of document.querySelectorAll('details')) section.open = true")
    page.locator("#curl").evaluate("curl => curl.remove()")
    assert re.findall(r"\w+_\w+", page.locator("main").inner_text()) == []
    sizes = "tags => tags.map(tag => parseFloat(getComputedStyle(tag).fontSize))"
    assert min(page.locator(".card small, .card.printed b").evaluate_all(sizes)) >= 11
