"""Putting vectors to an engine, and writing down how it did."""

import time
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple
from xml.etree import ElementTree

from rummy_referee.conformance.engines import Engine, NoAnswer
from rummy_referee.conformance.vectors import Vector, claim_of
from rummy_referee.contract import claims, wire
from rummy_referee.contract.records import decide
from rummy_referee.hands.arrangement import Arrangement
from rummy_referee.hands.rules import BUILT_IN_PRESETS, Presets
from rummy_referee.printing import printable

_SILENCES_BEFORE_GIVING_UP = 3

NOT_ASKED = f"Not asked: the engine gave no answer {_SILENCES_BEFORE_GIVING_UP} times in a row."


class Result(NamedTuple):
    vector: Vector
    faults: list[str]
    seconds: float = 0.0
    answer: dict[str, Any] | None = None
    grouping: str | None = None
    """The referee's own, for a failed `arrange`."""

    def lines(self) -> list[str]:
        """The request as a player would write it, and then what went wrong."""
        fields = [f"{name}: {_readable(value)}" for name, value in self.vector["request"].items()]
        fields += [f"the referee's grouping: {self.grouping}"] if self.grouping else []
        return [printable(line) for line in (*fields, *(f"-> {fault}" for fault in self.faults))]


def run_vectors(
    vectors: Iterable[Vector], engine: Engine, presets: Presets = BUILT_IN_PRESETS
) -> Iterator[Result]:
    silences = 0
    for vector in vectors:
        if silences == _SILENCES_BEFORE_GIVING_UP:
            yield Result(vector, [NOT_ASKED])
            continue
        started = time.perf_counter()
        answer = None
        try:
            answer = engine.ask(vector)
            faults, silences = _faults(claim_of(vector), answer), 0
        except NoAnswer as error:
            faults, silences = [f"No answer: {error}."], silences + 1
        seconds = time.perf_counter() - started
        yield Result(
            vector, faults, seconds, answer, _grouping(vector, presets) if faults else None
        )


def _grouping(vector: Vector, presets: Presets) -> str | None:
    best = decide(vector["op"], vector["request"], presets).answer
    if not isinstance(best, Arrangement):
        return None
    groups = " | ".join(" ".join(group.cards) for group in best.groups)
    return f"{groups}, discarding {best.discard}" if best.discard else groups


def _faults(claim: claims.Claim, answer: dict[str, Any]) -> list[str]:
    faults = [claims.describe(each, ("expected", "got")) for each in claim.differences(answer)]
    if faults and "code" in answer and "code" not in claim.claimed:
        return [f"It refused with {_readable(answer['code'])}, where an answer was due."]
    return faults


def _readable(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list) and value and all(isinstance(item, str | list) for item in value):
        return (" | " if isinstance(value[0], list) else " ").join(map(_readable, value))
    return wire.encode(value).decode()


def junit(results: Sequence[Result]) -> str:
    counts = {"tests": str(len(results)), "failures": str(sum(bool(r.faults) for r in results))}
    root = ElementTree.Element("testsuites", counts)
    suite = ElementTree.SubElement(root, "testsuite", counts, name="rummy-referee", errors="0")
    for result in results:
        names = {"classname": result.vector["op"], "name": printable(result.vector["id"])}
        case = ElementTree.SubElement(suite, "testcase", names, time=f"{result.seconds:.3f}")
        if result.faults:
            failure = ElementTree.SubElement(case, "failure", message=printable(result.faults[0]))
            failure.text = "\n".join(result.lines())
    ElementTree.indent(root)
    return ElementTree.tostring(root, "utf-8", xml_declaration=True).decode()  # type: ignore[no-any-return]
