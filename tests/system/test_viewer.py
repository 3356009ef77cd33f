import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.deals.test_review import HANDS, MOVES
from tests.support import scripting
from tests.support.calls import call, cli
from tests.support.samples import ROOT, WINNING

MARKUP = "</script><img src=x onerror=alert(1)>"
DROP_A_FILE = """(text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "deal.json"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def missed_win(name="a"):
    moves = [{"move": "draw", "from": "open", "card": "4D"}, {"move": "discard", "card": "8S"}]
    moves = [move | {"player": name} for move in [*moves, {"move": "drop"}]]
    players = [{"id": name, "cards": HANDS["a"]}, {"id": "b", "cards": HANDS["b"]}]
    request = {"wild_joker": "QD", "players": players, "open_card": "4D", "moves": moves}
    return {"id": "7", "op": "replay", "request": request, "claimed": {"legal": True}}


def expect_step(page, step):
    expect(page.locator("#told")).to_contain_text(f"Step {step} of")


def test_it_opens_on_an_example_and_steps_by_button_key_plot_and_link(page, url):
    page.goto(f"{url}/")
    page.get_by_role("link", name="Review a deal").click()
    page.get_by_role("button", name="Next", exact=True).click()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#told")).to_contain_text("asha throws 7♦")
    page.reload()
    expect_step(page, 2)
    box = page.locator("#plot").bounding_box()
    page.locator("#plot").click(position={"x": box["width"] - 2, "y": 20})
    expect_step(page, 26)
    expect(page.locator("#scores article").first).to_contain_text("won with a valid declaration")
    page.get_by_label("Show").select_option("bala")
    expect(page.locator(".seat .down")).to_have_count(13)  # Chitra's. Asha's are laid down.
    expect(page.locator("#moves li").first).to_have_text("asha draws a card from the stock.")


@pytest.mark.parametrize("where", ["pasted", "dropped", "standing alone"])
def test_it_jumps_to_a_mistake_and_an_illegal_move_and_names_stay_text(page, url, tmp_path, where):
    page.set_viewport_size({"width": 360, "height": 640})
    record = json.dumps(missed_win(MARKUP))
    if where == "pasted":
        page.goto(f"{url}/review")
        page.locator("#pasted").fill("{")
        expect(page.locator("#pasted-error")).to_contain_text("not valid JSON")
        page.locator("#pasted").fill(record)
    elif where == "dropped":
        page.goto(f"{url}/review")
        page.evaluate(DROP_A_FILE, record)
    else:
        cli("review", "-", "--deal", "7", "--report", tmp_path / "deal.html", stdin=record)
        page.goto((tmp_path / "deal.html").as_uri())
    expect(page.locator("#viewer > h2")).to_have_text("Deal 7")
    page.get_by_role("button", name="Next mistake").press("Enter")
    expect(page.locator("#told")).to_contain_text(f"{MARKUP} throws 8♠.Missed win.")
    expect(page.locator("#told")).to_contain_text("declared and won. This cost about ")
    expect(page.locator("#accounts")).to_contain_text("points. Their cards were very lucky: +")
    page.get_by_role("button", name="Illegal move").press("Enter")
    expect(page.locator("#told")).to_contain_text("drops.This move is illegal.")
    expect(page.locator("#viewer img")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_page_for_a_player_explains_an_overcharge_in_the_dark_and_in_print(page, tmp_path):
    if not page.is_chromium:
        pytest.skip("Only Chromium can be told to be dark, or to print.")
    cli("review", *MOVES, "--deal", "103", "--report", tmp_path / "deal.html")
    page.emulate_media(color_scheme="dark")
    page.goto((tmp_path / "deal.html").as_uri())
    expect(page.locator("#scores")).to_contain_text("6 too many")
    expect(page.locator("body")).to_have_css("color", re.compile(r"rgb\(2\d\d"))
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("color", re.compile(r"rgb\(\d\d,"))
    expect(page.get_by_role("group", name="Steps")).to_be_hidden()
    assert page.locator("#moves").evaluate("list => list.scrollHeight <= list.clientHeight + 1")


def test_a_page_opens_at_the_step_that_was_asked_for_unless_its_link_has_one(page, tmp_path):
    cli("review", *MOVES, "--deal", "103", "--step", "3", "--report", tmp_path / "deal.html")
    page.goto((tmp_path / "deal.html").as_uri())
    expect(page.locator("#told")).to_contain_text("Step 3 of")
    page.goto((tmp_path / "deal.html").as_uri() + "#step=0")
    expect(page.locator("#told")).to_contain_text("Step 0 of")


def record_of(*moves, hands=HANDS, claimed=None):
    players = [{"id": name, "cards": cards} for name, cards in hands.items()]
    request = {"wild_joker": "QD", "players": players, "open_card": "4D", "moves": list(moves)}
    return {"id": "7", "op": "replay", "request": request, "claimed": claimed or {"legal": True}}


def move(player, kind, card=None, **more):
    return {"player": player, "move": kind, "card": card, **more}


def draw(player, card, pile="stock"):
    return move(player, "draw", card) | {"from": pile}


@pytest.fixture(params=["served", "standing alone"])
def show(request, page, url, tmp_path):
    def open_record(record):
        if request.param == "served":
            page.goto(f"{url}/review")
            page.locator("#pasted").fill(json.dumps(record))
        else:
            report = tmp_path / "deal.html"
            cli("review", "-", "--deal", "7", "--report", report, stdin=json.dumps(record))
            page.goto(report.as_uri())
        expect(page.locator("#viewer > h2")).to_have_text("Deal 7")

    return open_record


def cards_on(page):
    """Every card that the viewer's elements name, in any form, and whether or not it is visible."""
    html = page.locator("#viewer").inner_html().translate(str.maketrans("♠♥♦♣", "SHDC"))
    html = re.sub(r"<svg.*?</svg>", "", html)
    return set(re.findall(r"\b(?:(?:10|[2-9AJQK])[SHDC]|JK)\b", html))


def test_a_seats_view_holds_no_card_that_the_player_had_not_seen(page, show):
    turns = [
        draw("a", "KH"),
        move("a", "discard", "KH"),
        draw("b", "5H"),
        move("b", "discard", "KC"),
    ]
    turns += [draw("c", "JD"), move("c", "discard", "8C")]
    win = [draw("a", "AD"), move("a", "declare", "8S", groups=WINNING.replace("4D", "AD"))]
    record = record_of(*turns, *win, hands=scripting.HANDS)
    would_help = [step["would_help"] for step in call("review", record["request"])["steps"]]
    show(record)
    page.get_by_label("Show").select_option("b")
    known = {*scripting.HANDS["b"].split(), "QD", "4D"}
    newly_seen = ["", "", "KH", "5H", "", "", "8C", "", f"8S AD {scripting.HANDS['a']}"]
    for step, cards in enumerate(newly_seen):
        expect_step(page, step)
        known |= set(cards.split())
        advised = would_help[step - 1] if step in (3, 4) else []
        assert set(cards.split()) <= cards_on(page) <= known | set(advised), step
        page.get_by_role("button", name="Next", exact=True).press("Enter")
    expect(page.locator("#scores article").last).to_contain_text("did not show their cards")


def test_a_seats_view_has_anothers_wrong_show_only_at_the_end(page, show):
    wrong = [draw("a", "KH"), move("a", "declare", "KH", groups=HANDS["a"]), move("c", "miss")]
    hands = {name: scripting.HANDS[name] for name in "acb"}
    show(record_of(*wrong, hands=hands))
    page.get_by_label("Show").select_option("b")
    for step, face_down in ((1, 27), (2, 26), (3, 13)):
        page.get_by_role("button", name="Next", exact=True).press("Enter")
        expect_step(page, step)
        expect(page.locator(".seat .down")).to_have_count(face_down)


def test_a_seats_view_of_a_foul_names_no_card_of_the_stock(page, show):
    deal = call("shuffle", {"players": ["a", "b"], "seed": "rummy", "toss": False})
    top, second = deal["stock"][:2]
    show(record_of() | {"request": deal | {"moves": [draw("a", second)]}})
    page.get_by_role("button", name="Illegal move").click()
    assert {top, second} <= cards_on(page)
    page.get_by_label("Show").select_option("b")
    expect(page.locator("#told")).to_contain_text("That card was not on top.")
    assert {top, second} & cards_on(page) == set()


def test_an_illegal_declaration_wins_nothing_and_is_a_step_like_any_other(page, show):
    groups = WINNING.replace("4D", "AD")
    show(record_of(draw("a", "4D", "open"), move("a", "declare", "8S", groups=groups)))
    expect(page.locator("#findings")).to_contain_text("Step 2")
    expect(page.locator("#scores")).not_to_contain_text("won")
    expect(page.locator("#scores article").first).to_contain_text("because of the illegal move")
    expect(page.locator("#plot .illegal")).to_have_count(1)
    listed = page.locator("#moves li").last
    expect(listed).to_contain_text("a throws 8♠ and declares. Illegal. What 'a' laid down")
    listed.click()
    expect(page.locator("#told")).to_contain_text("Step 2 of 2. a throws 8♠ and declares.")


def test_a_wrong_charge_leads_the_page(page, show):
    show(record_of(move("a", "drop"), claimed={"result": {"points": {"a": 26, "b": 0}}}))
    expect(page.locator("#viewer > :nth-child(2)")).to_contain_text("'a' is owed 6 points.")


@pytest.mark.parametrize(
    ("change", "flags", "told"),
    [
        (("77,-38.50", "77,-138.50"), (), "which come to 38.50. 'p2' is owed 100.00."),
        (("0,106.65", "0,105.65"), ("--fee-percent", 10), "is 106.65. 'p0' is owed 1.00."),
        (("p5,2,3S 10H", "p5,1,3S 10H"), (), "cannot have happened as logged"),
        (("", ""), (), "Nothing wrong was found in what could be checked.Not checked: 1 fee"),
    ],
)
def test_a_page_leads_with_what_the_command_finds(page, tmp_path, change, flags, told):
    log = shutil.copytree(ROOT / "examples/moves", tmp_path / "log")
    (log / "players.csv").write_text((log / "players.csv").read_text().replace(*change, 1))
    cli("review", log, *MOVES[1:], "--deal", 100, *flags, "--report", tmp_path / "deal.html")
    page.goto((tmp_path / "deal.html").as_uri())
    expect(page.locator("#findings")).to_contain_text(told)
    expect(page.locator("#findings")).to_be_in_viewport()


def test_on_a_phone_a_mistake_is_beside_the_hand_and_what_would_have_helped(page, show):
    page.set_viewport_size({"width": 360, "height": 640})
    hands = {"c": scripting.HANDS["c"], "b": HANDS["b"], "a": HANDS["a"]}
    show(record_of(move("c", "miss"), move("b", "miss"), draw("a", "KH"), hands=hands))
    page.get_by_role("button", name="Next mistake").click()
    hand, open_card, helpful = page.locator("#choice figure").all()
    held = hand.locator(".card").evaluate_all("cards => cards.map(card => card.dataset.card)")
    assert sorted(held) == sorted(HANDS["a"].split())
    expect(open_card.locator("[data-card='4D']")).to_be_visible()
    expect(helpful.locator("[data-card='AD']")).to_be_visible()
    page.locator("#told").evaluate("told => told.scrollIntoView({block: 'center'})")
    expect(page.get_by_text("This cost about").first).to_be_in_viewport(ratio=1)
    expect(hand).to_be_in_viewport(ratio=0.99)
    tops = [seat.bounding_box()["y"] for seat in page.locator(".seat").all()]
    assert tops.index(min(tops)) == 2


def test_after_a_seat_is_chosen_the_arrows_still_step(page, show):
    show(missed_win())
    page.get_by_label("Show").focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowRight")
    expect_step(page, 1)
    expect(page.get_by_label("Show")).to_have_value("a")
    expect(page.locator(".seat .down")).to_have_count(13)


def test_a_dropped_log_offers_its_deals_and_a_long_one_gets_no_link(page, url):
    long = missed_win() | {"id": "8", "padding": "x" * 60_000}
    other = {"op": "penalty", "request": {"event": "left"}}
    lines = [json.dumps(other), json.dumps(missed_win()), '{"cut', json.dumps(long), ""]
    page.goto(f"{url}/review")
    expect_step(page, 0)
    page.evaluate(DROP_A_FILE, "")
    expect(page.locator("#pasted-error")).to_have_text("That file is empty.")
    page.evaluate(DROP_A_FILE, "\ufeff" + "\r\n".join(lines))
    expect(page.locator("#deals-note")).to_have_text(
        "This log has 2 deals. 1 line could not be read."
    )
    expect(page.locator("#viewer > h2")).to_have_text("Deal 7")
    link = page.url
    page.get_by_label("Deal", exact=True).select_option("8")
    expect(page.locator("#viewer > h2")).to_have_text("Deal 8")
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator("#link-note")).to_contain_text("too long for a link")
    expect(page.locator("#copy-link")).to_have_text("Copy link")
    page.goto("about:blank")
    page.goto(link)
    expect(page.locator("#viewer > h2")).to_have_text("Deal 7")


def test_a_partial_log_shows_unknown_cards_face_down(page, tmp_path):
    rows = ["g,1,a,draw_stock,5H", "g,2,a,discard,5H", "g,3,b,drop,"]
    (tmp_path / "log.csv").write_text("\n".join(["deal,n,player,did,c", *rows, ""]))
    (tmp_path / "map").write_text('[columns]\nn = "order"\ndid = "move"\nc = "card"')
    flags = "--map", tmp_path / "map", "--deal", "g", "--report", tmp_path / "deal.html"
    assert cli("review", tmp_path / "log.csv", *flags).exit_code == 0
    page.goto((tmp_path / "deal.html").as_uri() + "#step=1")
    expect(page.locator(".seat .down")).to_have_count(26)
    expect(page.locator(".seat [data-card='5H']")).to_have_count(1)
