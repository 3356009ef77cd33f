"""What an operator chooses for a running service."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from rummy_referee.contract.operations import OPERATIONS
from rummy_referee.contract.presets import load_presets
from rummy_referee.hands.dialect import OURS, Dialect
from rummy_referee.hands.rules import BUILT_IN_PRESETS, Presets
from rummy_referee.logs.map_files import load_map
from rummy_referee.refusals import RefereeError, quote, suggest
from rummy_referee.web.keys import Keys

PREFIX = "RUMMY_REFEREE_"
METRICS_FOLDER = "PROMETHEUS_MULTIPROC_DIR"


class BadSetting(RefereeError):
    code = "bad_setting"


@dataclass(frozen=True)
class Settings:
    presets: Presets = field(default_factory=lambda: BUILT_IN_PRESETS)
    keys: Keys = field(default_factory=Keys)
    decision_log: str | None = None
    access_log: bool = False
    dialect: Dialect = OURS
    decision_log_skip: frozenset[str] = frozenset()
    turns: IO[bytes] | None = None
    """What the workers of one server lock, to take turns at writing."""
    opened_log: int | None = None
    """The decision log, where the workers inherit it."""

    @classmethod
    def from_environment(cls) -> "Settings":
        rules_file = os.environ.get(PREFIX + "RULES_FILE")
        map_file = os.environ.get(PREFIX + "MAP")
        shared = os.environ.get(METRICS_FOLDER)
        return cls(
            presets=load_presets(rules_file) if rules_file else BUILT_IN_PRESETS,
            keys=keys_from_environment(),
            decision_log=os.environ.get(PREFIX + "DECISION_LOG") or None,
            dialect=load_map(map_file).dialect if map_file else OURS,
            decision_log_skip=operations_named([os.environ.get(PREFIX + "DECISION_LOG_SKIP", "")]),
            turns=_turns_in(Path(shared)) if shared else None,
        )


def _turns_in(folder: Path) -> IO[bytes]:
    return os.fdopen(os.open(folder / "decision-log", os.O_RDWR | os.O_CREAT, 0o600), "r+b", 0)


def operations_named(lists: Iterable[str]) -> frozenset[str]:
    names = [name for listed in lists for name in listed.replace(",", " ").split()]
    for name in names:
        if name not in OPERATIONS:
            why = f"The decision log cannot skip {quote(name)}, which is no operation."
            raise BadSetting(f"{why} {suggest(name, OPERATIONS)}")
    return frozenset(names)


def keys_from_environment() -> Keys:
    name = PREFIX + "API_KEYS"
    listed = os.environ.get(name, "")
    keys = [key.strip() for key in listed.split(",") if key.strip()]
    if listed and not keys:
        raise BadSetting(f"{name} is set, but holds no key.")
    if not all(key.isascii() and key.isprintable() for key in keys):
        raise BadSetting(f"A key in {name} is not printable ASCII, so no caller could send it.")
    return Keys(keys)
