"""The README and the manual, run and checked."""

import doctest
import json
import re
import shutil
import subprocess

import pytest

from rummy_referee.contract import OPERATIONS
from rummy_referee.contract.problems import STATUSES
from rummy_referee.hands.rules import BUILT_IN_PRESETS, OPTIONS
from tests.support.manual import PAGES, blocks, text_of
from tests.support.samples import ROOT
from tests.support.server import ENVIRONMENT

ROUTES = {operation.route: name for name, operation in OPERATIONS.items()}


def of_kind(kind):
    return [(page, text) for page in PAGES for info, text in blocks(page) if info == kind]


def exchanges():
    """An `http` block is a request, and the block after it is part of its answer."""
    for page in PAGES:
        found = blocks(page)
        for index, (info, text) in enumerate(found):
            if info == "http":
                yield pytest.param(text, found[index + 1][1], id=f"{page}-{index}")


@pytest.mark.parametrize(("request_", "shown"), list(exchanges()))
def test_worked_requests(server, request_, shown):
    line, _, body = request_.partition("\n")
    route = line.removeprefix("POST ")
    answer = server.post(route, body.encode()).json
    assert json.loads(shown)
    assert part_shown(answer, json.loads(shown)) == json.loads(shown)


def part_shown(answer, shown):
    """Unlike a record's claim, this compares wording and readings too."""
    if isinstance(shown, dict) and isinstance(answer, dict):
        return {key: part_shown(answer.get(key, "absent"), part) for key, part in shown.items()}
    if isinstance(shown, list) and isinstance(answer, list) and len(shown) == len(answer):
        return list(map(part_shown, answer, shown))
    return answer


@pytest.mark.slow
@pytest.mark.parametrize(("page", "text"), of_kind("console"))
def test_commands_print_what_is_shown(server, tmp_path, page, text):
    """`...` stands for anything. Commands run in a scratch folder that has examples/."""
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", text, flags=re.M):
        if not shutil.which(program := command.split()[0], path=ENVIRONMENT["PATH"]):
            pytest.skip(f"needs {program}")
        command = command.replace("http://127.0.0.1:8000", server.url)
        how = {"cwd": tmp_path, "env": ENVIRONMENT | {"COLUMNS": "100"}, "encoding": "utf-8"}
        result = subprocess.run(command, shell=True, capture_output=True, **how)
        pattern = ".*".join(re.escape("".join(part.split())) for part in shown.split("..."))
        assert re.fullmatch(pattern, "".join(result.stdout.split())), result


@pytest.mark.parametrize(("page", "text"), of_kind("pycon"))
def test_python_sessions(page, text):
    session = doctest.DocTestParser().get_doctest(text, {}, page, None, 0)
    assert doctest.DocTestRunner().run(session).failed == 0


def option_row(option):
    def shown(rules):
        return f"`{str(getattr(rules, option.name)).lower()}`"

    usual = shown(BUILT_IN_PRESETS["points"])
    others = [f"{name} {shown(r)}" for name, r in BUILT_IN_PRESETS.items() if shown(r) != usual]
    span = "" if option.minimum is None else f"{option.minimum}–{option.maximum}"
    allowed = ", ".join(f"`{choice}`" for choice in option.choices or ()) or span
    return f"| `{option.name}` | {option.description} | {allowed} | {usual} | {', '.join(others)} |"


def test_the_table_of_options_is_the_codes():
    table = "\n".join(map(option_row, OPTIONS))
    assert table in text_of("docs/rules.md"), f"Put this in docs/rules.md:\n{table}"


def test_every_route_code_and_metric_is_in_the_manual(server):
    metrics = re.findall(r"^# TYPE rummy_referee_(\w+)", server.get("/metrics").body.decode(), re.M)
    assert [name for name in metrics if f"`{name}`" not in text_of("docs/operations.md")] == []
    assert [name for name in (*ROUTES, *STATUSES) if name not in text_of("docs/http.md")] == []


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), flags=re.M)
            assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]
