import dataclasses
import inspect
import pickle
import subprocess
import sys

import pytest

import rummy_referee
from rummy_referee.contract import OPERATIONS
from rummy_referee.contract.openapi.examples import examples
from tests.support.samples import WINNING


@pytest.mark.parametrize("op", OPERATIONS)
def test_each_function_takes_its_requests_fields(op):
    parameters = inspect.signature(getattr(rummy_referee, op)).parameters
    required = {name: p.default is p.empty for name, p in parameters.items()}
    fields = {name: field.required for name, field in OPERATIONS[op].request.by_key.items()}
    assert required == fields | {"presets": False, "map": False}


@pytest.mark.parametrize("op", OPERATIONS)
def test_answers_are_frozen_public_dataclasses_that_survive_pickling(op):
    for request in examples()[op].values():
        answer = getattr(rummy_referee, op)(**request)
        assert type(answer) is getattr(rummy_referee, type(answer).__name__)
        assert isinstance(answer, OPERATIONS[op].answer)
        assert pickle.loads(pickle.dumps(answer)) == answer
        with pytest.raises(dataclasses.FrozenInstanceError):
            answer.rules = None


def test_one_answer_feeds_the_next_call():
    deal = rummy_referee.shuffle(["a", "b"], seed="s", toss=False)
    result = rummy_referee.replay(
        deal.players,
        wild_joker=deal.wild_joker,
        open_card=deal.open_card,
        stock=deal.stock,
        moves=[{"move": "drop", "player": "a"}],
    ).result
    settled = rummy_referee.settle_points(["a", "b"], deal=result, point_value=1, multiplier=1)
    assert (settled.winner, settled.prize) == ("b", 20)


def test_importing_the_package_loads_no_server():
    check = f"import sys, rummy_referee as r; assert r.validate({WINNING!r}, wild_joker='Q').valid"
    check += "; print({'flask', 'gunicorn', 'numpy', 'prometheus_client'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"
