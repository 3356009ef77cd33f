"""The package away from the checkout, in environments with nothing else in them."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.samples import ROOT, WINNING
from tests.support.server import ENVIRONMENT, serving
from tests.system.tools import run


def assert_serves(server):
    assert server.call("validate", {"wild_joker": "Q", "groups": WINNING})["valid"]
    pages = ("/", "/docs", "/openapi.yaml", "/static/cards.css", "/static/swagger-ui-bundle.js")
    assert [server.get(path).status for path in pages] == [200] * len(pages)


@pytest.fixture
def source(tmp_path):
    for name in ("pyproject.toml", "hatch_build.py", "README.md", "service"):
        copy_into(tmp_path / "source", name)
    return tmp_path / "source"


def copy_into(folder, name):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    if (ROOT / name).is_dir():
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    else:
        shutil.copy(ROOT / name, folder / name)


def as_a_wheel(source):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", source / "dist", source)
    return next(source.glob("dist/*.whl"))


def as_a_git_url(source):
    identity = "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Test"]):
        run("git", *identity, *arguments, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize(
    ("package", "compiler", "kind"),
    [(as_a_wheel, "cc", "compiled"), (as_a_git_url, "/bin/false", "interpreted")],
)
def test_it_installs_and_serves(tmp_path, source, package, compiler, kind):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    run(
        tmp_path / "venv/bin/pip",
        "install",
        "-c",
        ROOT / "requirements/service.txt",
        package(source),
        env=ENVIRONMENT | {"CC": compiler},
    )
    shutil.rmtree(source)
    command = tmp_path / "venv/bin/rummy-referee"
    with serving(tmp_path, command=[command]) as server:
        assert_serves(server)
        assert server.metric("search_info", kind=kind) == 1
        assert kind in run(command, "--version")
        assert run(command, "conformance", "--url", server.url, cwd=tmp_path).endswith(
            " 0 failed\n"
        )
    assert list(tmp_path.glob("venv/lib/*/site-packages/rummy_referee/py.typed"))
    run(command, "audit", ROOT / "examples/logs/bot-replays.jsonl", "--report", tmp_path / "r.html")
    lacking = subprocess.run([command, "fairness", "-"], input="", capture_output=True, text=True)
    assert (lacking.returncode, "pip install '.[audit]'" in lacking.stderr) == (2, True)


def test_hadolint_passes_the_dockerfile():
    assert run("hadolint", ROOT / "Dockerfile") == ""


def test_the_dockerfiles_own_commands_install_start_and_check_health(tmp_path):
    text = (ROOT / "Dockerfile").read_text().replace("/opt/venv", str(tmp_path / "venv"))
    steps = re.findall(r"^([A-Z]+) (.*)", text.replace("\\\n", ""), flags=re.M)
    for instruction, rest in steps:
        if instruction == "COPY" and "--from" not in rest:
            for name in rest.split()[:-1]:
                copy_into(tmp_path / "src", name)
        elif instruction == "RUN" and "apt-get" not in rest:
            run("sh", "-ec", rest, cwd=tmp_path / "src")
    shutil.rmtree(tmp_path / "src")
    last = dict(steps)
    env = dict(pair.split("=") for pair in last["ENV"].split())
    env |= {"RUMMY_REFEREE_PORT": "0", "RUMMY_REFEREE_API_KEYS": ""}
    assert (json.loads(last["CMD"]), last["USER"]) == (["serve"], "10001:10001")
    health = json.loads(last["HEALTHCHECK"].partition("CMD ")[2])
    with serving(tmp_path, command=json.loads(last["ENTRYPOINT"]), env=env) as server:
        assert_serves(server)
        assert server.log()[0]["url"].startswith("http://0.0.0.0:")
        env = ENVIRONMENT | {"RUMMY_REFEREE_PORT": str(server.port)}
        run(*health, env=env)
    assert subprocess.run(health, env=env, capture_output=True).returncode == 1
