"""Records: the one shape of batches, audit logs, the decision log and conformance vectors."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple, NotRequired, TypedDict

from rummy_referee.contract import claims, limits
from rummy_referee.contract.operations import OPERATIONS
from rummy_referee.contract.problems import Problem, problem_of
from rummy_referee.contract.requests.cards import WildJokerField
from rummy_referee.contract.requests.fields import (
    Choice,
    FreeObject,
    ListOf,
    Nested,
    Schema,
    Text,
    field_of,
)
from rummy_referee.contract.requests.rules import rules_of
from rummy_referee.contract.requests.samples import (
    LOSING,
    Ask,
    Examples,
)
from rummy_referee.deals.playing import Play
from rummy_referee.hands.advice import Advice
from rummy_referee.hands.arrangement import Arrangement
from rummy_referee.hands.cards import Card
from rummy_referee.hands.melding import melding_of
from rummy_referee.hands.rules import BUILT_IN_PRESETS, OptionValue, Presets, Rules
from rummy_referee.refusals import InvalidRequest, RefereeError


class Record(Schema):
    """One request, and optionally what someone claims its answer to be."""

    id = Text("Any text, to tell records apart.", optional=True)
    op = Choice("The operation.", "OperationName", tuple(OPERATIONS))
    request = FreeObject("The operation's request.")
    claimed = FreeObject('Any part of the answer, or `{"code": ...}` for a refusal.', optional=True)
    disputed = FreeObject("In a decision log, the claim that a caller made in vain.", optional=True)
    tags = ListOf("In a vector, what it tests.", Text(""), limits.TAGS, optional=True)
    time = Text("When it was decided.", optional=True)
    version = Text("The version of what decided it.", optional=True)


RECORD = Record()


class _Records(ListOf):
    def read(self, value: Any) -> list[Any]:
        # Each is read in its turn, so that a bad one fails alone.
        self.check_length(value)
        return list(value)


class BatchRequest(Schema):
    """Records to judge in one call. The example's second is refused on purpose, and alone."""

    records = _Records("The records.", Nested("", RECORD), limits.BATCH_RECORDS)

    def examples(self, ask: Ask) -> Examples:
        claimed = {
            "id": "deal-17/bala",
            "op": "score",
            "request": {"wild_joker": "QH", "groups": LOSING},
            "claimed": {"points": 43},
            "disputed": {"points": 53},
            "tags": ["ace_low"],
            "time": "2026-03-01T18:30:00Z",
            "version": "4.2",
        }
        refused = {"op": "penalty", "request": {"event": "first_drop", "rules": "classic"}}
        return {"two_records": {"records": [claimed, refused]}}


BATCH = BatchRequest()
BATCH_ROUTE = "/v1/batch"


class RecordResult(TypedDict):
    """What became of one record."""

    id: Annotated[str | None, "The record's id, or null."]
    status: Annotated[int, "The HTTP status."]
    response: NotRequired[Annotated[object, "The operation's answer, when the status is 200."]]
    problem: NotRequired[Annotated[Problem, "The refusal, when it is not."]]
    agrees: NotRequired[
        Annotated[bool, "Whether the claim holds. Only for a record with `claimed`."]
    ]
    differences: NotRequired[
        Annotated[
            list[claims.Difference], "Where the claim fails. Only for a record with `claimed`."
        ]
    ]


@dataclass(frozen=True)
class BatchAnswer:
    """The answer of a batch."""

    results: Annotated[list[RecordResult], "One result for each record, in order."]


class Decision(NamedTuple):
    """The referee's word on a request: `answer` is a result, or a Problem."""

    op: str
    request: Any
    answer: Any
    rules: Rules | None = None
    """Those of a request that was answered."""

    @property
    def refused(self) -> bool:
        return isinstance(self.answer, Problem)

    def differences(
        self, claimed: dict[str, Any], takes_text: bool = False
    ) -> list[claims.Difference]:
        """Where a claim fails. A refusal that was not claimed always is a difference."""
        found = claims.Claim(self.op, self.request, claimed, takes_text).differences(self.answer)
        if not found and "code" not in claimed and self.refused:
            return [claims.Difference("/code", None, self.answer.code)]
        return found


def decide(op: str, request: Any, presets: Presets) -> Decision:
    operation = OPERATIONS[op]
    try:
        arguments = operation.read(request, presets)
        return Decision(op, request, operation.function(**arguments), arguments["rules"])
    except RefereeError as error:
        return Decision(op, request, problem_of(error))


class Judged(NamedTuple):
    """One record of a batch."""

    decision: Decision
    result: RecordResult
    claimed: dict[str, Any] | None


def judge_batch(batch: Any, presets: Presets) -> Iterator[Judged]:
    for value in BATCH.read_request(batch)["records"]:
        given = value if isinstance(value, dict) else {}
        try:
            record = RECORD.read_request(value)
        except RefereeError as error:
            decision = Decision(str(given.get("op")), None, problem_of(error))
        else:
            decision = decide(record["op"], record["request"], presets)
        claimed = given["claimed"] if isinstance(given.get("claimed"), dict) else None
        yield Judged(decision, _result(decision, given.get("id"), claimed), claimed)


def _result(decision: Decision, record_id: object, claimed: object) -> RecordResult:
    result = RecordResult(id=record_id if isinstance(record_id, str) else None, status=200)
    if decision.refused:
        result["status"], result["problem"] = decision.answer.status, decision.answer
    else:
        result["response"] = decision.answer
    if isinstance(claimed, dict):
        found = decision.differences(claimed)
        result["agrees"], result["differences"] = not found, found
    return result


def for_the_record(decision: Decision, presets: Presets) -> dict[str, Any] | None:
    """A decision in our cards and with every option stated, so that it needs no other file.

    None for a shuffle, which would expose a live deal, and for a request that cannot be read.
    """
    op, request, answer, _ = decision
    if op == "shuffle" or (rules := rules_applied(decision, presets)) is None:
        return None
    base = rules.preset if rules.preset in BUILT_IN_PRESETS else "points"
    pin = {"fingerprint": field_of(request.get("rules"), "fingerprint")} if decision.refused else {}
    spelt = OPERATIONS[op].request.spell(request) | {
        "rules": {"preset": base, **rules.options(), **pin}
    }
    claimed = {"code": answer.code} if decision.refused else _worth_keeping(answer)
    return {"op": op, "request": spelt, "claimed": claimed}


def _worth_keeping(answer: Any) -> Any:
    if isinstance(answer, Play):  # The request gives all that these repeat.
        return {key: part for key, part in vars(answer).items() if key not in ("seats", "replay")}
    if isinstance(answer, Arrangement):
        groups = tuple(replace(group, given=None) for group in answer.groups)
        return replace(answer, groups=groups, given_discard=None)
    if isinstance(answer, Advice):
        plan = tuple(replace(meld, given=None) for meld in answer.plan)
        return replace(answer, plan=plan, given_spare=None, given_discard=None)
    return answer


def rules_applied(decision: Decision, presets: Presets) -> Rules | None:
    if not decision.refused or decision.answer.code == InvalidRequest.code:
        return decision.rules
    default = OPERATIONS[decision.op].default_preset
    rules = decision.request.get("rules")
    return rules_of(
        rules | {"fingerprint": None} if isinstance(rules, dict) else rules, presets, default
    )


def jokers_in(decision: Decision, presets: Presets) -> frozenset[Card]:
    """The cards that were jokers in an answered request."""
    wild_joker = WildJokerField().read(decision.request.get("wild_joker"))
    return melding_of(rules_applied(decision, presets) or Rules(), wild_joker).jokers


def with_rules(request: Any, rules: Any) -> Any:
    """The request under `rules`, unless it names its own."""
    if rules is None or not isinstance(request, dict) or request.get("rules") is not None:
        return request
    return {**request, "rules": rules}


def with_option(request: dict[str, Any], option: str, value: OptionValue) -> dict[str, Any]:
    rules = request.get("rules")
    return {
        **request,
        "rules": (rules if isinstance(rules, dict) else {"preset": rules})
        | {option: value, "fingerprint": None},
    }
