"""The options that every check of logs takes, and starting a run from them."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, TypedDict

from rummy_referee.contract.presets import load_presets
from rummy_referee.contract.requests.cards import in_dialect
from rummy_referee.files.outputs import Output, opened_outputs
from rummy_referee.files.text import require_encoding
from rummy_referee.hands.rules import BUILT_IN_PRESETS, Presets, RulesUsed
from rummy_referee.logs.facts import Reading
from rummy_referee.logs.formats.sources import files_in, open_logs
from rummy_referee.logs.maps import NO_MAP, Map, load_map
from rummy_referee.logs.running.driver import Progress, Scan
from rummy_referee.logs.running.pool import Jobs, seldom_collecting
from rummy_referee.refusals import InvalidRequest, RefereeError

FilePath = str | os.PathLike[str]
MOST_JOBS = 256


class NeedsExtra(RefereeError):
    code = "needs_extra"


class LogOptions(TypedDict, total=False):
    map: Map | FilePath | None
    rules: str | Mapping[str, Any] | RulesUsed | None
    rules_file: FilePath | None
    presets: Presets | None
    encoding: str | None
    jobs: int | None
    scheduler: str | None
    progress: Progress | None


def reading_of(options: LogOptions, extras: Sequence[str] = ()) -> Reading:
    if unknown := options.keys() - LogOptions.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    map, rules_file = options.get("map") or NO_MAP, options.get("rules_file")
    presets = options.get("presets") or (
        load_presets(rules_file) if rules_file else BUILT_IN_PRESETS
    )
    rules = options.get("rules")
    require_encoding(encoding := options.get("encoding"))
    map = replace(
        map if isinstance(map, Map) else load_map(map), extras=tuple(dict.fromkeys(extras))
    )
    reading = Reading(
        dict(presets),
        vars(rules) if isinstance(rules, RulesUsed) else rules,
        map,
        encoding,
        os.fspath(rules_file) if rules_file else None,
    )
    reading.rules_for(None)  # Bad rules are refused before any work.
    return reading


@contextmanager
def scanning(
    paths: FilePath | Sequence[FilePath],
    reading: Reading,
    options: LogOptions,
    outputs: Sequence[FilePath | None] = (),
    other_inputs: Sequence[FilePath | None] = (),
) -> Iterator[tuple[Scan, list[Output | None]]]:
    """The outputs are opened before any long work, so that a bad name costs no time."""
    names = [os.fspath(p) for p in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    jobs = 1 if options.get("jobs") is None else options["jobs"]
    if type(jobs) is not int or not 1 <= jobs <= MOST_JOBS:
        raise InvalidRequest(f"jobs takes a whole number from 1 to {MOST_JOBS}.", ("jobs",))
    others = [
        os.fspath(p) for p in (reading.map.path, options.get("rules_file"), *other_inputs) if p
    ]
    inputs = [file for name in names for file in files_in(name)] + others
    notes: list[str] = []
    with ExitStack() as stack:
        stack.enter_context(needing_extras())
        stack.enter_context(seldom_collecting())
        stack.enter_context(in_dialect(reading.map.dialect))
        opened = stack.enter_context(opened_outputs(inputs, [p and Path(p) for p in outputs]))
        progress = options.get("progress") or (lambda *_: None)
        if (address := options.get("scheduler")) is None:
            logs, scratch = stack.enter_context(open_logs(names, notes))
            pool = stack.enter_context(closing(Jobs(jobs)))
            yield Scan(logs, reading, scratch, pool, notes, progress), opened
            return
        with needing_extras("cluster"):
            from rummy_referee.logs.running.cluster import ClusterScan
            from rummy_referee.logs.running.scheduler import connected
        cluster = stack.enter_context(connected(address, names))
        logs, scratch = stack.enter_context(open_logs(names, notes, cluster.sources_in))
        yield ClusterScan(logs, reading, scratch, cluster, notes, progress), opened


@contextmanager
def needing_extras(extra: str = "audit") -> Iterator[None]:
    """Round code that loads the heavy libraries."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise NeedsExtra(
            f"This needs {error.name}, from the {extra} extra. "
            f"In a checkout of Rummy Referee, run: pip install '.[{extra}]'"
        ) from None
