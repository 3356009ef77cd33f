"""What `make fuzz` feeds bytes to. A target may refuse its input, and must do nothing worse."""

import io
import sys
import tomllib
from contextlib import suppress
from unittest import mock

from rummy_referee import RefereeError, arrange, audit_logs, check_fairness, load_map, validate
from rummy_referee.contract import wire
from rummy_referee.contract.openapi.examples import examples
from rummy_referee.contract.records import judge_batch
from rummy_referee.hands.rules import BUILT_IN_PRESETS
from rummy_referee.logs.map_drafts import Survey
from rummy_referee.logs.running.options import open_scan, settings_of
from tests.support.calls import call
from tests.support.samples import ROOT, WORKED

EXPORTS_MAP = load_map(ROOT / "examples/exports/mongo.toml")
MOVES_MAP = load_map(ROOT / "examples/moves.toml")


def cards(data):
    wild, _, text = data.decode(errors="surrogateescape").partition(";")
    with suppress(RefereeError):
        groups = [group.cards for group in validate(text, wild_joker=wild).groups]
        assert [group.cards for group in validate(groups, wild_joker=wild).groups] == groups
        arrange(sum(groups, ()), wild_joker=wild)


def json(data):
    with suppress(RefereeError):
        for _, result, _ in judge_batch({"records": [wire.read_body(data)]}, BUILT_IN_PRESETS):
            wire.encode(result)


def logs(data):
    with suppress(RefereeError), on_standard_input(data):
        if data.startswith(b"deal"):
            check_fairness("-")
        else:
            wire.encode([f.detail for some in audit_logs("-").worst.values() for f in some])


def exports(data):
    """Through a map with every kind of entry, and into a draft of another."""
    for map in (EXPORTS_MAP, MOVES_MAP):
        with suppress(RefereeError), on_standard_input(data):
            audit_logs("-", map=map)
        with (
            suppress(RefereeError),
            on_standard_input(data),
            open_scan("-", settings_of({"map": map}), {}) as (scan, _),
        ):
            tomllib.loads(Survey(scan).draft())


def on_standard_input(data):
    return mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))


def seeds():
    records = [
        wire.encode({"op": op, "request": request, "claimed": call(op, request)})
        for op, named in examples().items()
        for request in named.values()
        if op != "batch"
    ]
    tables = [
        b"\n".join(path.read_bytes().splitlines()[:4]) for path in ROOT.glob("examples/logs/*.csv")
    ]
    quoted = b'wild_joker;cards;valid;rules\r\n7.0;"[""AS"",\n""2S""]";Yes;"{""decks"": 3}"\r\n'
    mongo = (ROOT / "examples/exports/mongo.json").read_bytes()
    tables += [
        b'deal,wild_joker,groups,outcome,points,time\n1,7,"{""{4C,5C}"",{6C}}",won,0,2026-01-01',
        b"[%b]" % records[0],
    ]
    return {
        "cards": [f"{wild or 'none'};{groups}".encode() for wild, groups, *_ in WORKED],
        "json": records,
        "exports": [mongo, mongo.splitlines()[1][:-1], b'seats\n"[{""melds"": ""{{4C,5C}}""}]"'],
        "logs": [*records, *tables, quoted, quoted.decode().encode("utf-16")],
    }
