import json
import re

import pytest
from playwright.sync_api import expect

from tests.deals.test_review import HANDS, MOVES
from tests.support.calls import cli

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
    expect(page.locator("#told")).to_contain_text("The next move is illegal.")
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


def test_a_partial_log_shows_unknown_cards_face_down(page, tmp_path):
    rows = ["g,1,a,draw_stock,5H", "g,2,a,discard,5H", "g,3,b,drop,"]
    (tmp_path / "log.csv").write_text("\n".join(["deal,n,player,did,c", *rows, ""]))
    (tmp_path / "map").write_text('[columns]\nn = "order"\ndid = "move"\nc = "card"')
    flags = "--map", tmp_path / "map", "--deal", "g", "--report", tmp_path / "deal.html"
    assert cli("review", tmp_path / "log.csv", *flags).exit_code == 0
    page.goto((tmp_path / "deal.html").as_uri() + "#step=1")
    expect(page.locator(".seat .down")).to_have_count(26)
    expect(page.locator(".seat [data-card='5H']")).to_have_count(1)
