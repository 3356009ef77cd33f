import pytest

from tests.support.calls import cli
from tests.support.samples import ROOT

NAMES = ["क्षमा", "தமிழரசன்", "অনির্বাণ", "x" * 64]
RICH = "player,wild_joker,cards,outcome,points,point_value\n" + "".join(
    f"{name},,,first_drop,{points},{value}\n"
    for name, points, value in zip(
        NAMES, (80, 21, 1, 999_999), ("99999999.5", "0.125", "7", "1"), strict=True
    )
)


def opened(page, tmp_path, *arguments, stdin=None):
    cli(*arguments, "--report", tmp_path / "report.html", stdin=stdin)
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto((tmp_path / "report.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    return page


@pytest.mark.parametrize(
    ("command", "log"), [("audit", "bot-hands.csv"), ("fairness", "bot-dealt.csv")]
)
def test_a_report_fits_a_phone_and_folds_the_options_away(page, tmp_path, command, log):
    opened(page, tmp_path, command, ROOT / "examples/logs" / log)
    assert all(image.bounding_box()["width"] > 300 for image in page.locator("img").all())
    assert not page.get_by_text("max_set_size = 4").is_visible()
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 800, "height": 1000})
    heads = "[...document.querySelectorAll('table')].map(t => getComputedStyle(t.tHead).display)"
    assert set(page.evaluate(heads)) == {"table-header-group"}


def test_a_report_of_games_and_the_page_of_a_pools_deal_fit_a_phone(page, tmp_path):
    log = ROOT / "examples/games", "--map", ROOT / "examples/games.toml"
    assert opened(page, tmp_path, "audit", *log).get_by_text("Owed -41.00, and got").is_visible()
    game = opened(page, tmp_path, "review", *log, "--deal", "2-2").locator("#game")
    assert "2-2 0 +0 100 +80 'chitra' was put out on 100." in " ".join(game.inner_text().split())
    assert page.locator("#told").is_visible()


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
