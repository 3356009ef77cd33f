"""The OpenAPI document, built from the table of operations."""

from dataclasses import dataclass
from typing import Annotated, Any

import yaml

from rummy_referee.contract import limits
from rummy_referee.contract.answers import schema_of
from rummy_referee.contract.components import Components, JsonSchema
from rummy_referee.contract.openapi.examples import examples
from rummy_referee.contract.operations import OPERATIONS, Operation, run
from rummy_referee.contract.presets import RulesCatalogue, catalogue
from rummy_referee.contract.problems import (
    BUSY,
    MEDIA_TYPE,
    TIMED_OUT,
    UNAUTHORIZED,
    Problem,
    problem_of,
)
from rummy_referee.contract.records import BATCH, BATCH_ROUTE, BatchAnswer, decide, judge_batch
from rummy_referee.contract.requests.fields import Schema
from rummy_referee.contract.wire import check_size, plain, read_body
from rummy_referee.hands.rules import BUILT_IN_PRESETS
from rummy_referee.refusals import RefereeError
from rummy_referee.version import __version__

_JSON = "application/json"
_REQUEST_ID = {
    "description": "The caller's id, if it is 1 to 128 printable ASCII characters; else a new one.",
    "schema": {"type": "string"},
    "example": "deal-17",
}
_HEADERS = {"X-Request-Id": {"$ref": "#/components/headers/RequestId"}}
_REFUSALS = {
    400: "Malformed",
    401: "Unauthorized",
    408: "Timeout",
    413: "TooLarge",
    422: "Refused",
    503: "Busy",
}
_TAGS = {
    "hands": "One hand: verdicts, points and penalties.",
    "deals": "One deal: scoring, shuffling and replay.",
    "games": "Whole games: standings and prizes.",
    "service": "Batches, rules and the service itself.",
}


@dataclass(frozen=True)
class Health:
    """The service is up."""

    status: Annotated[str, "Always `ok`."] = "ok"
    version: Annotated[str, "The referee's version."] = __version__


def document() -> dict[str, Any]:
    built: dict[str, Any] = plain(_Builder().document())
    return built


def as_yaml() -> str:
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    return yaml.dump(document(), Dumper=dumper, sort_keys=False, allow_unicode=True, width=100)


class _Builder:
    def __init__(self) -> None:
        self.components = Components()
        self.examples = examples()

    def document(self) -> dict[str, Any]:
        paths = {op.route: {"post": self._operation(op)} for op in OPERATIONS.values()}
        paths[BATCH_ROUTE] = {"post": self._batch()}
        paths |= self._service()
        responses = self._refusals()
        return {
            "openapi": "3.1.0",
            "info": {
                "title": "Rummy Referee",
                "version": __version__,
                "description": "A stateless referee for Indian rummy. "
                "An invalid declaration is an answer (200), not an error.",
            },
            "servers": [{"url": ".", "description": "Wherever this document is served."}],
            "security": [{}, {"key": []}],
            "tags": [{"name": name, "description": about} for name, about in _TAGS.items()],
            "paths": paths,
            "components": {
                "schemas": dict(sorted(self.components.schemas.items())),
                "responses": responses,
                "headers": {"RequestId": _REQUEST_ID},
                "securitySchemes": {
                    "key": {
                        "type": "http",
                        "scheme": "bearer",
                        "description": "Needed only where the operator has set keys.",
                    }
                },
            },
        }

    def _operation(self, op: Operation) -> dict[str, Any]:
        answers = {name: run(op.name, request) for name, request in self.examples[op.name].items()}
        tag = op.function.__module__.split(".")[1]
        return {
            **_heading(op.name, tag, op.question, op.request.__doc__),
            **self._exchange(op.name, op.request, op.answer, answers),
        }

    def _batch(self) -> dict[str, Any]:
        answers = {
            name: BatchAnswer([each.result for each in judge_batch(batch, BUILT_IN_PRESETS)])
            for name, batch in self.examples["batch"].items()
        }
        about = "Judges each record, and compares what it claims. A bad record fails alone."
        return {
            **_heading("batch", "service", "What are the answers to these records?", about),
            **self._exchange("batch", BATCH, BatchAnswer, answers),
        }

    def _exchange(
        self, name: str, request: Schema, answer: type, answers: dict[str, Any]
    ) -> dict[str, Any]:
        body = self._content(request.json_schema(self.components), self.examples[name])
        return {
            "requestBody": {"required": True, "description": request.__doc__, "content": body},
            "responses": {"200": self._answer(answer, answers), **_refused(*_REFUSALS)},
        }

    def _service(self) -> dict[str, Any]:
        rules = self._answer(RulesCatalogue, {"built_in": catalogue(BUILT_IN_PRESETS)})
        health = self._answer(Health, {"up": Health()})
        line = f'rummy_referee_build_info{{version="{__version__}"}} 1.0'
        metrics = _text("Counts and timings in Prometheus's format.", "text/plain", line)
        this = _text("This document.", "application/yaml", "openapi: 3.1.0")
        return {
            "/v1/rules": _get("list_rules", "Which presets and options are there?", rules, True),
            "/healthz": _get("health", "Is the service up?", health, False),
            "/metrics": _get("metrics", "What has the service done?", metrics, True),
            "/openapi.yaml": _get("openapi", "What is the contract?", this, False),
        }

    def _refusals(self) -> dict[str, Any]:
        unknown_card = {"wild_joker": "7H", "groups": [["4C", "5C", "1C"]]}
        problems = {
            400: _refusal_of(read_body, b'{"groups": '),
            401: UNAUTHORIZED,
            408: TIMED_OUT,
            503: BUSY,
            413: _refusal_of(check_size, limits.BODY_BYTES + 1),
            422: decide("validate", unknown_card, BUILT_IN_PRESETS).answer,
        }
        about = {
            400: "`malformed_json` or `malformed_http`: the request cannot be parsed.",
            401: "`unauthorized`: keys are set, and the bearer token is not one of them.",
            408: "`request_timeout`: the body stalled.",
            413: "`too_large`: the body is over a limit.",
            422: "`invalid_request`, `impossible_hand` or `not_allowed`.",
            503: "`busy`: too many large requests are waiting. Try again after `Retry-After`.",
        }
        return {
            name: self._answer(Problem, {problems[status].code: problems[status]}, MEDIA_TYPE)
            | {"description": about[status]}
            for status, name in _REFUSALS.items()
        }

    def _answer(self, kind: type, values: dict[str, Any], media: str = _JSON) -> dict[str, Any]:
        content = self._content(schema_of(kind, self.components), values, media)
        return {"description": kind.__doc__, "headers": _HEADERS, "content": content}

    def _content(self, schema: JsonSchema, values: dict[str, Any], media: str = _JSON) -> Any:
        named = {}
        for name, value in plain(values).items():
            self.components.illustrate(schema, value)
            named[name] = {"summary": name.replace("_", " ").capitalize(), "value": value}
        return {media: {"schema": schema, "examples": named}}


def _heading(name: str, tag: str, summary: str, about: str | None) -> dict[str, Any]:
    return {"operationId": name, "tags": [tag], "summary": summary, "description": about}


def _get(name: str, summary: str, answer: dict[str, Any], guarded: bool) -> dict[str, Any]:
    heading = _heading(name, "service", summary, answer["description"])
    if guarded:
        return {"get": {**heading, "responses": {"200": answer, **_refused(401)}}}
    return {"get": {**heading, "security": [], "responses": {"200": answer}}}


def _text(about: str, media: str, example: str) -> dict[str, Any]:
    schema = {"type": "string"} if media.startswith("text/") else {"type": ["object", "string"]}
    content = {media: {"schema": schema, "example": example}}
    return {"description": about, "headers": _HEADERS, "content": content}


def _refused(*statuses: int) -> dict[str, Any]:
    return {str(s): {"$ref": f"#/components/responses/{_REFUSALS[s]}"} for s in statuses}


def _refusal_of(function: Any, argument: object) -> Problem:
    try:
        function(argument)
    except RefereeError as error:
        return problem_of(error)
    raise AssertionError(f"{function.__name__} took an example that it should refuse")
