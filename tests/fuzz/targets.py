"""What `make fuzz` feeds bytes to. A target may refuse its input, and must do nothing worse."""

import io
import sys
import tomllib
from contextlib import suppress
from unittest import mock

from rummy_referee import RefereeError, arrange, load_map, validate
from rummy_referee.audit.examining import examine, examine_all
from rummy_referee.contract import wire
from rummy_referee.contract.openapi.examples import examples
from rummy_referee.contract.records import judge_batch
from rummy_referee.fairness.dealt import DealtLog
from rummy_referee.hands.rules import BUILT_IN_PRESETS
from rummy_referee.logs.jobs import Jobs
from rummy_referee.logs.reading import Reading
from rummy_referee.logs.rows import AUDIT_NEEDS
from rummy_referee.logs.sources import Source
from rummy_referee.logs.survey import Survey
from tests.support.calls import call
from tests.support.samples import ROOT, WORKED

EXPORTS_MAP = load_map(ROOT / "examples/exports/mongo.toml")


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
    reading = Reading()
    with (
        suppress(RefereeError),
        mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(data))),
    ):
        if data.startswith(b"deal"):
            DealtLog(reading).read(Source("-"), Jobs(1), bool)
            return
        for row in Source("-").rows(AUDIT_NEEDS, reading.map):
            if finding := examine(row.content, reading)[0]:
                wire.encode([finding.detail, finding.id, finding.player, finding.overcharged])


def exports(data):
    """Through a map with every kind of entry, and into a draft of another."""
    reading = Reading(map=EXPORTS_MAP)
    with (
        suppress(RefereeError),
        mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(data))),
    ):
        examine_all(reading, [row.content for row in Source("-").rows(AUDIT_NEEDS, reading.map)])
    with (
        suppress(RefereeError),
        mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(data))),
    ):
        tomllib.loads(Survey(Source("-"), EXPORTS_MAP, {}).draft())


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
