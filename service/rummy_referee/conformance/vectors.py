"""Vectors: the curated set, seeded ones, a user's own, and choosing among them."""

from collections.abc import Collection, Iterable, Iterator
from importlib.resources import files
from pathlib import Path
from random import Random
from typing import IO, Any

from rummy_referee.conformance.hands import Style, deal_hand
from rummy_referee.contract import OPERATIONS, claims, run, wire
from rummy_referee.contract.problems import problem_of
from rummy_referee.contract.records import RECORD
from rummy_referee.contract.requests.rules import rules_of
from rummy_referee.files.lines import Broken, read_lines
from rummy_referee.files.text import BadFile
from rummy_referee.hands.cards import HAND_SIZE
from rummy_referee.hands.rules import Presets
from rummy_referee.refusals import InvalidRequest, RefereeError

Vector = dict[str, Any]

# What the rules determine in the answer to each op that seeded hands are made for.
SEEDED_CLAIMS = {
    "validate": ("valid", "possible", "deadwood", "penalty"),
    "score": ("valid", "deadwood", "points"),
    "arrange": ("valid", "deadwood", "points"),
}
_STYLES: tuple[Style, ...] = ("edgy", "edgy", "edgy", "nearly_winning", "joker_heavy")


def curated() -> list[Vector]:
    with (files(__package__) / "vectors.jsonl").open("rb") as stream:
        return list(_read(stream, "vectors.jsonl"))


def from_file(path: Path) -> list[Vector]:
    with path.open("rb") as stream:
        return list(_read(stream, str(path)))


def _read(stream: IO[bytes], name: str) -> Iterator[Vector]:
    for number, line in read_lines(stream):
        try:
            if isinstance(line, Broken):
                raise InvalidRequest(line.why)
            if line.strip():
                vector = RECORD.read_request(wire.decode(line))
                claim_of(vector).require_something()
                yield {"id": f"{name}:{number}", **vector}
        except RefereeError as error:
            raise BadFile(f"{name}, line {number}: {problem_of(error)}") from None


def claim_of(vector: Vector) -> claims.Claim:
    return claims.Claim(vector["op"], vector["request"], vector.get("claimed", {}))


def seeded(count: int, seed: str, op: str | None, rules: Any, presets: Presets) -> Iterator[Vector]:
    """Hands that lean to the edges. Each depends on the seed and its own number alone."""
    table = rules_of(rules, presets)
    for number in range(count):
        random = Random(f"{seed}:{number}")
        this = op or list(SEEDED_CLAIMS)[number % len(SEEDED_CLAIMS)]
        size = HAND_SIZE + (this == "arrange" and random.random() < 0.3)
        hand = deal_hand(random, random.choice(_STYLES), table, size)
        cards = {"cards": hand.cards} if this == "arrange" else {"groups": hand.groups}
        request = {"wild_joker": hand.wild_joker, **cards, **({"rules": rules} if rules else {})}
        claimed = _determined(this, run(this, request, presets))
        yield {"id": f"seeded/{seed}/{number}", "op": this, "request": request, "claimed": claimed}


def _determined(op: str, answer: Any) -> dict[str, Any]:
    claimed = {field: getattr(answer, field) for field in SEEDED_CLAIMS[op]}
    if op != "arrange":
        claimed["reasons"] = [{"code": reason.code} for reason in answer.reasons]
        claimed["groups"] = [{"kind": group.kind} for group in answer.groups]
    return claimed


def select(
    vectors: Iterable[Vector],
    op: str | None,
    rules: Any,
    presets: Presets,
    fields: Collection[str] = (),
) -> Iterator[Vector]:
    wanted = None if rules is None else rules_of(rules, presets).used
    for vector in vectors:
        if fields:
            claimed = {key: value for key, value in vector["claimed"].items() if key in fields}
            vector = {**vector, "claimed": claimed}
        is_wanted = op in (None, vector["op"]) and (not wanted or _used(vector, presets) == wanted)
        if is_wanted and claim_of(vector).says_anything():
            yield vector


def _used(vector: Vector, presets: Presets) -> object:
    try:
        default = OPERATIONS[vector["op"]].default_preset
        return rules_of(vector["request"].get("rules"), presets, default).used
    except RefereeError:
        return None
