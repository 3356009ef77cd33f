import base64
import json
import re

import pytest

from tests.conduct.test_conduct import log_of, platform
from tests.support.calls import cli
from tests.support.samples import ROOT
from tests.system.test_viewer import move, record_of

NAMES = ["क्षमा", "தமிழரசன்", "অনির্বাণ", "x" * 64]
RICH = "player,wild_joker,cards,outcome,points,point_value\n" + "".join(
    f"{name},,,first_drop,{points},{value}\n"
    for name, points, value in zip(
        NAMES, (80, 21, 1, 999_999), ("99999999.5", "0.125", "7", "1"), strict=True
    )
)


# The words and numbers that lie on two lines, of those that are short enough for one.
BROKEN_WORDS = """() => {
  const [broken, texts] = [[], document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT)];
  while (texts.nextNode()) {
    const node = texts.currentNode;
    if (node.parentElement.closest("code, pre, script")) continue;
    const text = node.data.replace(/\\S{25,}/g, (long) => " ".repeat(long.length));
    for (const word of text.matchAll(/[A-Za-z]+|\\d[\\d,.]*\\d/g)) {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const lines = new Set([...range.getClientRects()].map(({ top }) => Math.round(top)));
      if (lines.size > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""


def opened(page, tmp_path, *arguments, stdin=None):
    cli(*arguments, "--report", tmp_path / "report.html", stdin=stdin)
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto((tmp_path / "report.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate(BROKEN_WORDS) == []
    if page.is_chromium:
        page.emulate_media(media="print")
        page.set_viewport_size({"width": 688, "height": 1000})  # A4, within its margins.
        assert page.evaluate(BROKEN_WORDS) == []
        page.emulate_media(media="screen")
        page.set_viewport_size({"width": 360, "height": 640})
    return page


@pytest.mark.parametrize(
    ("command", "log"), [("audit", "bot-hands.csv"), ("fairness", "bot-dealt.csv")]
)
def test_a_report_fits_a_phone_and_folds_the_options_away(page, tmp_path, command, log):
    opened(page, tmp_path, command, ROOT / "examples/logs" / log)
    assert all(image.bounding_box()["width"] > 300 for image in page.locator("img").all())
    option = page.get_by_text("max_set_size = 4").filter(visible=True)
    assert option.count() == 0
    if not page.is_chromium:
        return  # Only Chromium can be told to print.
    page.emulate_media(media="print")
    assert option.count() == 1
    page.set_viewport_size({"width": 800, "height": 1000})
    heads = "[...document.querySelectorAll('table')].map(t => getComputedStyle(t.tHead).display)"
    assert set(page.evaluate(heads)) == {"table-header-group"}


def test_a_report_of_games_and_the_page_of_a_pools_deal_fit_a_phone(page, tmp_path):
    log = ROOT / "examples/games", "--map", ROOT / "examples/games.toml"
    assert opened(page, tmp_path, "audit", *log).get_by_text("Owed -41.00, and got").is_visible()
    game = opened(page, tmp_path, "review", *log, "--deal", "2-2").locator("#game")
    assert "2-2 0 +0 100 +80 'chitra' was put out on 100." in " ".join(game.inner_text().split())
    assert page.locator("#told").is_visible()


def test_a_conduct_report_names_each_flagged_point_and_prints_its_commands(page, tmp_path):
    log = log_of(tmp_path, platform("a dumper", 900))
    figure = opened(page, tmp_path, "conduct", log).locator("figure", has_text="points given away")
    assert figure.locator("li").all_inner_texts() == ["p0, with p1"]
    drawn = base64.b64decode(figure.locator("img").get_attribute("src").partition(",")[2])
    assert re.search(r'<!-- 1 -->\s*<g style="fill: #b3261e"', drawn.decode())
    assert page.get_by_text("rummy-referee review").first.is_visible()


def test_every_kind_of_finding_has_the_same_room(page, tmp_path):
    drop = {"op": "penalty", "request": {"event": "left"}, "claimed": {"penalty": 81}}
    foul = record_of(move("b", "drop"))
    lines = [
        json.dumps(each | {"id": f"{each['op']}{n}"}) for each in (drop, foul) for n in range(30)
    ]
    opened(page, tmp_path, "audit", "-", stdin="\n".join(lines))
    assert page.locator("article", has_text="is illegal").count() == 25
    assert page.locator("article", has_text="81 points").count() == 25


def test_large_sums_fit_and_have_the_same_places(page, tmp_path):
    amounts = opened(page, tmp_path, "audit", "-", stdin=RICH).locator(".players .number .quiet")
    assert [len(text.partition(".")[2]) for text in amounts.all_inner_texts()] == [3] * 4


def test_names_in_indian_scripts_are_drawn_in_a_font_that_has_them(page, tmp_path):
    if not page.is_chromium:
        pytest.skip("Only Chromium says which font it used.")
    tools = opened(page, tmp_path, "audit", "-", stdin=RICH).context.new_cdp_session(page)
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    tools.send("CSS.enable")
    nodes = tools.send("DOM.querySelectorAll", {"nodeId": root, "selector": "bdi"})["nodeIds"]
    fonts = str([tools.send("CSS.getPlatformFontsForNode", {"nodeId": node}) for node in nodes])
    assert [script for script in ("Devanagari", "Tamil", "Bengali") if script not in fonts] == []
