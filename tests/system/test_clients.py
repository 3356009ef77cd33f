"""Clients made by the usual generators, with the commands of docs/clients.md."""

import re
import shutil

import pytest
import yaml

from rummy_referee.contract import OPERATIONS
from tests.support.manual import blocks
from tests.support.samples import ROOT
from tests.system.tools import run

ROUND_TRIP = """
import importlib, json, sys
from referee_client import Client, models
from rummy_referee.contract import openapi

for item in openapi.document()["paths"].values():
    if op := item.get("post"):
        api = importlib.import_module(f"referee_client.api.{op['tags'][0]}.{op['operationId']}")
        body = op["requestBody"]["content"]["application/json"]
        answers = op["responses"]["200"]["content"]["application/json"]["examples"]
        model = getattr(models, body["schema"]["$ref"].rpartition("/")[2])
        for name, example in body["examples"].items():
            answer = api.sync(client=Client(sys.argv[1]), body=model.from_dict(example["value"]))
            assert answer.to_dict() == answers[name]["value"], name
"""


@pytest.fixture
def folder(tmp_path):
    shutil.copy(ROOT / "openapi.yaml", tmp_path)
    return shutil.copytree(ROOT / "examples/clients", tmp_path / "examples/clients")


def follow_the_manual(starting, folder, server):
    (script,) = [
        text for kind, text in blocks("docs/clients.md") if starting in text and kind == "sh"
    ]
    script = re.sub(r"^(cd|pip install) .*", "", script, flags=re.M)
    return run("sh", "-ec", script.replace("http://127.0.0.1:8000", server.url), cwd=folder)


def test_typescript(server, folder):
    *_, of_the_table, of_the_penalty = follow_the_manual("npx tsc", folder, server).splitlines()
    assert (of_the_table, of_the_penalty) == ("drop 0 20", "60")  # By the toss, bala is first.
    types = re.sub(r"/\*\*.*?\*/", "", (folder / "referee.d.ts").read_text(), flags=re.S)
    types = types.replace("[name: string]: unknown;", "")  # The generator's own, for headers.
    untyped = ["string]", "claimed", "actual", "string]", "string]"]  # Callers' own objects too.
    assert re.findall(r"(\w+\]?): (?:any|unknown)", types) == untyped


def test_python(server, folder):
    output = follow_the_manual("openapi-python-client", folder, server)
    assert (output.split()[-1], "Warning" in output) == ("60", False)
    models = [path.stem for path in (folder / "referee_client/models").glob("*.py")]
    assert [name for name in models if re.search(r"type_\d|_item$|response_\d", name)] == []
    assert {f"{op}_request" for op in OPERATIONS} <= set(models)
    run("python", "-c", ROUND_TRIP, server.url, cwd=folder)


def test_the_example_adapter_passes_its_ci_job(tmp_path):
    job = yaml.safe_load((ROOT / "examples/adapter/github-actions.yml").read_bytes())
    (script,) = [s["run"] for s in job["jobs"]["conformance"]["steps"] if "name" in s]
    folder = shutil.copytree(ROOT / "examples/adapter", tmp_path / "engine")
    assert run("sh", "-ec", script, cwd=folder).endswith(" passed, 0 failed\n")
