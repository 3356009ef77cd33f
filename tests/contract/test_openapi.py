import copy
import json
import re

import pytest
import yaml
from jsonschema import Draft202012Validator

from rummy_referee.contract import openapi
from rummy_referee.contract.openapi import generate
from rummy_referee.contract.records import decide
from rummy_referee.hands.rules import BUILT_IN_PRESETS
from tests.support.samples import ROOT

DOCUMENT = openapi.document()
SCHEMAS = DOCUMENT["components"]["schemas"]


def walk(node):
    if isinstance(node, dict):
        yield node
        node = [value for key, value in node.items() if key not in ("examples", "example")]
    if isinstance(node, list):
        for child in node:
            yield from walk(child)


def test_the_committed_contract_is_what_the_code_generates():
    assert yaml.safe_load((ROOT / "openapi.yaml").read_bytes()) == DOCUMENT, "run: make contract"
    committed = {path.name: path.read_text("utf-8") for path in (ROOT / "schemas").iterdir()}
    assert committed == generate.schema_files(), "run: make contract"


def test_every_example_fits_its_schema_with_no_field_to_spare():
    closed = copy.deepcopy(SCHEMAS)
    for schema in closed.values():
        if "properties" in schema:
            schema.setdefault("additionalProperties", False)
    checked = 0
    for node in walk(DOCUMENT):
        values = node.get("examples", [])
        schema = node
        if isinstance(values, dict):
            schema, values = node["schema"], [example["value"] for example in values.values()]
        for value in values:
            Draft202012Validator({**schema, "components": {"schemas": closed}}).validate(value)
            checked += 1
    assert checked > 200


def test_every_type_and_field_has_a_description_and_an_example():
    def has_fields(schema):
        names = [node["$ref"].rpartition("/")[2] for node in walk(schema) if "$ref" in node]
        return "properties" in schema or any(has_fields(SCHEMAS[name]) for name in names)

    everything = SCHEMAS | {
        f"{name}.{field}": inner
        for name, schema in SCHEMAS.items()
        for field, inner in schema.get("properties", {}).items()
    }
    assert [name for name, schema in everything.items() if not schema["description"]] == []
    assert [n for n, s in everything.items() if not (s.get("examples") or has_fields(s))] == []


def test_nothing_has_a_default_for_a_client_to_fill_in():
    assert not [node for node in walk(DOCUMENT) if "default" in node]


@pytest.mark.parametrize("path", [p for p, item in DOCUMENT["paths"].items() if "post" in item])
def test_the_server_answers_each_example_as_documented(server, path):
    operation = DOCUMENT["paths"][path]["post"]
    requests = operation["requestBody"]["content"]["application/json"]["examples"]
    answers = operation["responses"]["200"]["content"]["application/json"]["examples"]
    for name, example in requests.items():
        answer = server.post(path, example["value"]).json
        assert answer == answers[name]["value"]
        for part, value in (("request", example["value"]), ("answer", answer)):
            file = ROOT / "schemas" / f"{operation['operationId']}.{part}.json"
            Draft202012Validator(json.loads(file.read_bytes())).validate(value)


@pytest.mark.parametrize(
    ("text", "is_taken"),
    [(text, True) for text in ("0", "007.5", "0.12345678", "0.1234567800", "1" + "0" * 12 + ".0")]
    + [(text, False) for text in ("0.123456789", "1" + "0" * 12 + ".1", "2" + "0" * 12, "1.")],
)
def test_the_document_allows_just_the_amounts_that_are_taken(text, is_taken):
    assert bool(re.search(SCHEMAS["Amount"]["anyOf"][0]["pattern"], text)) == is_taken
    game = {"players": ["a", "b"], "deal": {"winner": "a", "points": {"b": 1}}, "fee_percent": 0}
    assert (
        decide("settle_points", game | {"point_value": text}, BUILT_IN_PRESETS).refused != is_taken
    )


def test_an_id_that_the_document_calls_an_integer_is_taken(server):
    dealt = server.post("/v1/deals/shuffle", b'{"players": [1.0, 2e0], "toss": false}').json
    assert [player["id"] for player in dealt["players"]] == ["1", "2"]
