import pytest

from tests.support.calls import cli
from tests.support.samples import ROOT


@pytest.mark.parametrize(
    ("command", "log"), [("audit", "bot-hands.csv"), ("fairness", "bot-dealt.csv")]
)
def test_a_report_fits_a_phone(page, tmp_path, command, log):
    cli(command, ROOT / "examples/logs" / log, "--report", tmp_path / "report.html")
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto((tmp_path / "report.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert all(image.bounding_box()["width"] > 300 for image in page.locator("img").all())
