"""What `make fuzz` feeds bytes to. A target may refuse its input, and must do nothing worse."""

import io
import sys
from contextlib import suppress
from unittest import mock

from rummy_referee import RefereeError, arrange, validate
from rummy_referee.audit.cases import NEEDS
from rummy_referee.audit.findings import examine
from rummy_referee.contract import wire
from rummy_referee.contract.openapi.examples import examples
from rummy_referee.contract.records import judge_batch
from rummy_referee.fairness.dealt import DealtLog
from rummy_referee.hands.rules import BUILT_IN_PRESETS
from rummy_referee.logs.reading import Reading
from rummy_referee.logs.sources import Source
from tests.support.calls import call
from tests.support.samples import ROOT, WORKED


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
            DealtLog(reading).read([Source("-")], bool)
            return
        for row in Source("-").rows(NEEDS, reading.vocabulary):
            if finding := examine(row.content, reading)[0]:
                wire.encode([*finding[:4], finding.overcharged])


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
    return {
        "cards": [f"{wild or 'none'};{groups}".encode() for wild, groups, *_ in WORKED],
        "json": records,
        "logs": [*records, *tables, quoted, quoted.decode().encode("utf-16")],
    }
