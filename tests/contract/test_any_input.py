"""Whatever stands in any place of a request, the referee answers or refuses; it never fails."""

import copy

import pytest

from rummy_referee.contract import OPERATIONS, wire
from rummy_referee.contract.openapi.examples import examples
from rummy_referee.contract.records import decide
from rummy_referee.hands.rules import BUILT_IN_PRESETS

ODDITIES = wire.decode(
    '[null, true, -1, 0, 1.5, 1e999999, 1e-999999, 99999999999999999999999, "", "asha", "JK", '
    f'"{"x" * 5000}", [], [[]], [null], [{{}}], {{}}, {{"{"k" * 5000}": 1}}]'
)


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(min(len(value), 3)):
            yield from places(value[key], (*path, key))


def with_value(request, path, value):
    if not path:
        return value
    changed = copy.copy(request)
    changed[path[0]] = with_value(request[path[0]], path[1:], value)
    return changed


@pytest.mark.parametrize("op", OPERATIONS)
def test_no_value_breaks_the_referee_or_swells_its_refusal(op):
    for request in examples()[op].values():
        for path in places(request):
            for oddity in ODDITIES:
                decision = decide(op, with_value(request, path, oddity), BUILT_IN_PRESETS)
                assert len(wire.encode(decision.answer)) < (4000 if decision.refused else 15_000)


@pytest.mark.parametrize("op", OPERATIONS)
@pytest.mark.slow
def test_no_claim_breaks_the_comparison(op):
    decision = decide(op, next(iter(examples()[op].values())), BUILT_IN_PRESETS)
    answer = wire.plain(decision.answer)
    assert decision.differences(answer) == []
    for path in list(places(answer))[1:]:
        for oddity in ODDITIES:
            found = wire.encode(decision.differences(with_value(answer, path, oddity))).decode()
            assert found == "[]" or f'"/{path[0]}' in found
