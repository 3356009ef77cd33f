"""Vectors: the curated set, seeded ones, a user's own, and choosing among them."""

import gzip
import io
from collections.abc import Collection, Iterable, Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from random import Random
from typing import IO, Any

from rummy_referee.conformance.hands import Style, deal_hand
from rummy_referee.conformance.tags import TAGS, tags_of
from rummy_referee.contract import OPERATIONS, claims, run, wire
from rummy_referee.contract.problems import problem_of
from rummy_referee.contract.records import RECORD, decide, with_rules
from rummy_referee.contract.requests.rules import rules_of
from rummy_referee.files.text import GZIP, BadFile, Broken, as_text, read_lines
from rummy_referee.hands.rules import Presets, Rules
from rummy_referee.refusals import InvalidRequest, RefereeError, quote, suggest

Vector = dict[str, Any]

# What the rules determine in the answer to each op that seeded hands are made for.
SEEDED_CLAIMS = {
    "validate": ("valid", "possible", "deadwood", "penalty"),
    "score": ("valid", "deadwood", "points"),
    "arrange": ("valid", "deadwood", "points"),
}
_HAND_OPS = (*SEEDED_CLAIMS, "advise")
_STYLES: tuple[Style, ...] = ("edgy", "edgy", "edgy", "nearly_winning", "joker_heavy")


def curated() -> list[Vector]:
    with (files(__package__) / "vectors.jsonl").open("rb") as stream:
        return list(_read(stream, "vectors.jsonl"))


def from_file(path: Path) -> list[Vector]:
    stream = io.BytesIO(content := path.read_bytes())
    return list(_read(gzip.open(stream) if content.startswith(GZIP) else stream, str(path)))  # type: ignore[arg-type]


def _read(stream: IO[bytes], name: str) -> Iterator[Vector]:
    with as_text(stream) as text:
        lines = list(read_lines(text))
    for number, line in lines:
        try:
            if isinstance(line, Broken):
                raise InvalidRequest(line.why)
            if line.strip():
                vector = RECORD.read_request(wire.decode(line))
                claim_of(vector).require_something()
                yield {"id": f"{name}:{number}", **vector}
        except RefereeError as error:
            raise BadFile(f"{name}, line {number}: {problem_of(error)}") from None


def curated_under(rules: Any, presets: Presets) -> Iterator[Vector]:
    """The curated set, with its ordinary hands judged anew under `rules`."""
    table = rules_of(rules, presets)
    follows = rules is not None and table.hand_size == Rules().hand_size
    for vector in curated():
        if follows and vector["op"] in _HAND_OPS and "rules" not in vector["request"]:
            yield from filter(
                None, [rejudged(vector, with_rules(vector["request"], rules), presets)]
            )
        else:
            yield vector


def rejudged(vector: Vector, request: dict[str, Any], presets: Presets) -> Vector | None:
    """The same parts of the answer to another request; None if just one of the two is refused."""
    decision = decide(vector["op"], request, presets)
    if decision.refused != ("code" in vector["claimed"]):
        return None
    return {
        **vector,
        "request": request,
        "claimed": _parts(vector["claimed"], wire.plain(decision.answer)),
    }


def _parts(claimed: Any, answer: Any) -> Any:
    if isinstance(claimed, dict) and isinstance(answer, dict):
        return {key: _parts(part, answer[key]) for key, part in claimed.items() if key in answer}
    if isinstance(claimed, list) and isinstance(answer, list):
        like = (
            claimed
            if len(claimed) == len(answer)
            else (claimed[:1] or [{"code": ""}]) * len(answer)
        )
        return list(map(_parts, like, answer))
    return answer


def tagged(vector: Vector, presets: Presets) -> Vector:
    if "tags" in vector:
        return vector
    return {**vector, "tags": tags_of(decide(vector["op"], vector["request"], presets), presets)}


def claim_of(vector: Vector) -> claims.Claim:
    return claims.Claim(vector["op"], vector["request"], vector.get("claimed", {}))


def seeded(
    count: int, seed: str, ops: Collection[str], rules: Any, presets: Presets
) -> Iterator[Vector]:
    """Hands that lean to the edges. Each depends on the seed and its own number alone."""
    table = rules_of(rules, presets)
    in_turn = [op for op in SEEDED_CLAIMS if op in ops or not ops]
    for number in range(count):
        random = Random(f"{seed}:{number}")
        this = in_turn[number % len(in_turn)]
        extra = this == "arrange" and random.random() < 0.3
        hand = deal_hand(random, random.choice(_STYLES), table, extra)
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
    ops: Collection[str],
    rules: Any,
    presets: Presets,
    fields: Collection[str] = (),
    skip: Collection[str] = (),
) -> Iterator[Vector]:
    wanted = None if rules is None else rules_of(rules, presets).used
    for vector in vectors:
        if fields:
            claimed = {key: value for key, value in vector["claimed"].items() if key in fields}
            vector = {**vector, "claimed": claimed}
        if ops and vector["op"] not in ops:
            continue
        is_wanted = not wanted or _used(vector, presets) == wanted
        if is_wanted and claim_of(vector).says_anything():
            vector = tagged(vector, presets)
            if not any(name in skip for name in (vector["id"], *vector["tags"])):
                yield vector


def require_known(skip: Iterable[str], own: Sequence[Vector] = ()) -> None:
    """A mistyped name would skip nothing, unnoticed."""
    vectors = [*curated(), *own]
    known = [
        *TAGS,
        *(name for vector in vectors for name in (vector["id"], *vector.get("tags", ()))),
    ]
    for name in skip:
        if name not in known and not name.startswith("seeded/"):
            raise InvalidRequest(f"--skip: {quote(name)} is no tag or id. {suggest(name, TAGS)}")


def _used(vector: Vector, presets: Presets) -> object:
    try:
        default = OPERATIONS[vector["op"]].default_preset
        return rules_of(vector["request"].get("rules"), presets, default).used
    except RefereeError:
        return None
