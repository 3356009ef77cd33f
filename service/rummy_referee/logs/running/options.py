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
from rummy_referee.files.scratch import or_no_space
from rummy_referee.files.text import require_encoding
from rummy_referee.hands.rules import BUILT_IN_PRESETS, Presets, RulesUsed
from rummy_referee.logs.formats.folders import files_in
from rummy_referee.logs.formats.sources import open_logs
from rummy_referee.logs.map_files import load_map
from rummy_referee.logs.maps import NO_MAP, Map
from rummy_referee.logs.running.driver import Progress, Scan
from rummy_referee.logs.running.pool import Pool
from rummy_referee.logs.running.runner import Runner, seldom_collecting
from rummy_referee.logs.settings import LogSettings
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


def settings_of(options: LogOptions, by: Sequence[str] = ()) -> LogSettings:
    if unknown := options.keys() - LogOptions.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    rules, rules_file = options.get("rules"), options.get("rules_file")
    presets = options.get("presets")
    if not presets:
        presets = load_presets(rules_file) if rules_file else BUILT_IN_PRESETS
    require_encoding(options.get("encoding"))
    map = options.get("map") or NO_MAP
    if not isinstance(map, Map):
        map = load_map(map)
    settings = LogSettings(
        presets=dict(presets),
        rules=vars(rules) if isinstance(rules, RulesUsed) else rules,
        map=replace(map, extras=tuple(dict.fromkeys(by))),
        encoding=options.get("encoding"),
        rules_file=os.fspath(rules_file) if rules_file else None,
    )
    settings.rules_for(None)  # Bad rules are refused before any work.
    return settings


@contextmanager
def open_scan(
    paths: FilePath | Sequence[FilePath],
    settings: LogSettings,
    options: LogOptions,
    outputs: Sequence[FilePath | None] = (),
    other_inputs: Sequence[FilePath | None] = (),
) -> Iterator[tuple[Scan, list[Output | None]]]:
    """The outputs are opened before any long work, so that a bad name costs no time."""
    if isinstance(paths, str | os.PathLike):
        paths = [paths]
    names, jobs = [os.fspath(path) for path in paths], _jobs_of(options)
    inputs = [file for name in names for file in _files_to_protect(name)]
    for path in (settings.map.path, settings.rules_file, *other_inputs):
        if path:
            inputs.append(os.fspath(path))
    output_paths = [Path(path) if path else None for path in outputs]
    notes: list[str] = []
    runner: Runner
    with (
        needing_extras(),
        seldom_collecting,
        or_no_space(),
        in_dialect(settings.map.dialect),
        ExitStack() as stack,
    ):
        opened = stack.enter_context(opened_outputs(inputs, output_paths))
        address, queries = options.get("scheduler"), settings.map.queries
        if address is None:
            logs, scratch = stack.enter_context(open_logs(names, notes, queries))
            runner = stack.enter_context(closing(Pool(jobs, scratch)))
        else:
            with needing_extras("cluster"):
                from rummy_referee.logs.running.cluster import Cluster
                from rummy_referee.logs.running.scheduler import connected
            scheduler = stack.enter_context(connected(address, names))
            opening = open_logs(names, notes, queries, scheduler.sources_in)
            logs, scratch = stack.enter_context(opening)
            runner = Cluster(scheduler)
        progress = options.get("progress") or (lambda *_: None)
        yield Scan(logs, settings, scratch, runner, notes, progress), opened


def _files_to_protect(log: str) -> list[str]:
    """An empty file in a folder may be the findings of an earlier run, which had none."""
    return [file for file in files_in(log).files if file == log or not _is_empty(Path(file))]


def _is_empty(file: Path) -> bool:
    return file.is_file() and not file.stat().st_size


def _jobs_of(options: LogOptions) -> int:
    jobs = options.get("jobs")
    if jobs is None:
        return 1
    if type(jobs) is not int or not 1 <= jobs <= MOST_JOBS:
        raise InvalidRequest(f"jobs takes a whole number from 1 to {MOST_JOBS}.", ("jobs",))
    return jobs


@contextmanager
def needing_extras(extra: str = "audit") -> Iterator[None]:
    """Goes round code that loads the heavy libraries."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise NeedsExtra(
            f"This needs {error.name}, from the {extra} extra. "
            f"In a checkout of Rummy Referee, run: pip install '.[{extra}]'"
        ) from None
