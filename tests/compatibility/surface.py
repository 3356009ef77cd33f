"""All that callers may rely on, as data; and what counts as breaking it."""

import dataclasses
import inspect
import re

import rummy_referee
from rummy_referee.cli import main
from rummy_referee.conformance.vectors import curated
from rummy_referee.contract import openapi
from rummy_referee.contract.problems import STATUSES
from rummy_referee.hands.rules import BUILT_IN_PRESETS
from rummy_referee.web import create_app
from tests.support.calls import cli_json
from tests.support.samples import ROOT


def surface():
    return {"facts": sorted(facts()), "schemas": schemas()}


def facts():
    """Each is a promise on its own, so a later release must have them all."""
    app = create_app()
    for rule in app.url_map.iter_rules():
        yield from (f"route {method} {rule.rule}" for method in rule.methods)
    yield from (f"code {code} {status}" for code, (status, _) in STATUSES.items())
    for name, rules in BUILT_IN_PRESETS.items():
        yield from (f"preset {name} {option} {value}" for option, value in rules.options().items())
    yield from (f"vector {vector['id']}" for vector in curated())
    yield from metric_facts(app.test_client())
    yield from command_facts()
    yield from python_facts()


def metric_facts(client):
    client.get("/healthz")
    for name, labels in set(re.findall(r"^(\w+)(\S*) \S+$", client.get("/metrics").text, re.M)):
        if not name.endswith("_created"):
            yield f"metric {name} {re.sub(r'version=.[^,}]*', 'version', labels)}"


def command_facts():
    for name, command in main.commands.items():
        for position, parameter in enumerate(command.params):
            if parameter.param_type_name == "argument":
                yield f"command {name} argument {position} {parameter.name}"
                continue
            yield from (f"command {name} {flag}" for flag in parameter.opts)
            yield from [f"command {name} ${parameter.envvar}"] * bool(parameter.envvar)
            yield from [f"command {name} {parameter.opts[0]} optional"] * (not parameter.required)
    for name, log in (("audit", "bot-hands.csv"), ("fairness", "bot-dealt.csv")):
        answer = cli_json(name, ROOT / "examples/logs" / log)
        yield from (f"command {name} prints {key}" for key in answer)
    yield from (f"command fairness prints tests/{key}" for key in answer["tests"][0])


def python_facts():
    for name in rummy_referee.__all__:
        value = getattr(rummy_referee, name)
        yield f"python {name}"
        if dataclasses.is_dataclass(value):
            yield from (f"python {name}.{field.name}" for field in dataclasses.fields(value))
        elif inspect.isfunction(value):
            parameters = inspect.signature(value).parameters.values()
            yield from (f"python {name}({p.name})" for p in parameters)
            positional = [p.name for p in parameters if p.kind is not p.KEYWORD_ONLY]
            yield from (f"python {name}({index}: {p})" for index, p in enumerate(positional))
        elif hasattr(value, "code"):
            yield f"python {name}.code {value.code}"


# It allowed amounts that every release has refused. test_openapi holds today's to what is taken.
_ANY_DECIMAL = r"^[0-9]+(\.[0-9]+)?$"
# A seat's type listed a move that no release has allowed to a player.
_NEVER_GIVEN = {
    "answer /v1/deals/play/seats/additionalProperties/allowed/items/move": {"reshuffle"}
}


def schemas():
    """Each route's request and answer, with references written out and prose left out."""
    document = openapi.document()

    def bare(node):
        if isinstance(node, list):
            return [bare(item) for item in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            return bare(document["components"]["schemas"][node["$ref"].rpartition("/")[2]])
        kept = {key: value for key, value in node.items() if key not in ("description", "examples")}
        fields = {name: bare(field) for name, field in kept.pop("properties", {}).items()}
        return {key: bare(v) for key, v in kept.items()} | (
            {"properties": fields} if fields else {}
        )

    found = {"answer problem": bare({"$ref": "Problem"})}
    for path, item in document["paths"].items():
        (operation,) = item.values()
        bodies = {"request": operation.get("requestBody"), "answer": operation["responses"]["200"]}
        for part, body in bodies.items():
            if body and "application/json" in body["content"]:
                found[f"{part} {path}"] = bare(body["content"]["application/json"]["schema"])
    return found


def in_any_build(fact):
    """A snapshot is taken with the search either compiled or interpreted, and holds for both."""
    return re.sub(r'kind="(compiled|interpreted)"', "kind", fact)


def breaks(old, new):
    gone = set(map(in_any_build, old["facts"])) - set(map(in_any_build, new["facts"]))
    yield from (f"gone: {fact}" for fact in sorted(gone))
    for name, schema in old["schemas"].items():
        if name in new["schemas"]:
            yield from schema_breaks(schema, new["schemas"][name], name.startswith("request"), name)
        else:
            yield f"gone: {name}"


def alternatives(schema):
    if "anyOf" in schema:
        return {
            kind: one for branch in schema["anyOf"] for kind, one in alternatives(branch).items()
        }
    kinds = schema.get("type", "any")
    return dict.fromkeys([kinds] if isinstance(kinds, str) else kinds, schema)


def schema_breaks(old, new, is_request, place):
    """A request must take all that it took. An answer must give all that it gave, typed alike."""
    before, after = alternatives(old), alternatives(new)
    if changed := before.keys() - after.keys() if is_request else before.keys() ^ after.keys():
        yield f"{place}: type {sorted(changed)}"
    for kind in before.keys() & after.keys():
        yield from limit_breaks(before[kind], after[kind], is_request, place)
        was, now = inner(before[kind]), inner(after[kind])
        yield from (f"gone: {place}/{name}" for name in was.keys() - now.keys())
        for name in was.keys() & now.keys():
            yield from schema_breaks(was[name], now[name], is_request, f"{place}/{name}")


def inner(schema):
    held = {key: schema.get(key) for key in ("items", "additionalProperties")}
    return {key: v for key, v in held.items() if isinstance(v, dict)} | schema.get("properties", {})


def limit_breaks(old, new, is_request, place):
    was, now = set(old.get("required", ())), set(new.get("required", ()))
    yield from (f"{place}/{name}: required" for name in (now - was if is_request else was - now))
    listed = set(old.get("enum", [None])) - _NEVER_GIVEN.get(place, set())
    if "enum" in new and not listed <= set(new["enum"]):
        yield f"{place}: enum"
    for key, value in new.items() if is_request else ():
        tighter = (key.startswith("min") and value > old.get(key, float("-inf"))) or (
            key.startswith("max") and value < old.get(key, float("inf"))
        )
        if tighter or (key == "pattern" and old.get(key) not in (value, _ANY_DECIMAL)):
            yield f"{place}: {key}"
