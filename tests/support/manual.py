import re

from tests.support.samples import ROOT

PAGES = ["README.md", *sorted(f"docs/{path.name}" for path in ROOT.glob("docs/*.md"))]


def text_of(page):
    return (ROOT / page).read_text("utf-8")


def blocks(page):
    """Each fenced block's info string and text."""
    return re.findall(r"^```(.*)\n((?s:.*?))^```$", text_of(page), flags=re.M)
