"""What `audit` and `fairness` share: their inputs, outputs and progress bar."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rummy_referee.cli.common import OUTPUT, audit_extra, cores
from rummy_referee.hands.rules import Presets
from rummy_referee.logs.maps import Map
from rummy_referee.logs.rows import map_advice
from rummy_referee.printing import printable

if TYPE_CHECKING:
    from rummy_referee.logs.jobs import Jobs
    from rummy_referee.logs.reading import Reading
    from rummy_referee.logs.sources import Source

files_argument = click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, allow_dash=True)
)
report_option = click.option("--report", type=OUTPUT, help="Write an HTML report.")
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 256), help="Processes; by default, one a core."
)


@contextmanager
def reading(
    files: Sequence[str], presets: Presets, rules: Any, map: Map, jobs: int | None
) -> Iterator[tuple[list["Source"], "Reading", "Jobs"]]:
    from rummy_referee.logs.jobs import Jobs
    from rummy_referee.logs.reading import Reading
    from rummy_referee.logs.sources import Source

    with audit_extra(), closing(Jobs(jobs or cores())) as pool:
        yield [Source(path) for path in files], Reading(dict(presets), rules, map), pool


@contextmanager
def progress(sources: Sequence["Source"], what: str = "rows") -> Iterator[Callable[[int], None]]:
    """Shown on a terminal only. Call it with the rows read so far."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress

    paths = [Path(source.path) for source in sources]
    total = sum(path.stat().st_size for path in paths) if all(map(Path.is_file, paths)) else None
    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Working", total=total or None)
        yield lambda rows: bar.update(
            task, completed=sum(s.bytes_read for s in sources), description=f"{rows:,} {what}"
        )


def print_notes(sources: Sequence["Source"], mostly_unreadable: bool = False) -> None:
    notes = [note for source in sources for note in source.notes]
    if mostly_unreadable:
        notes.append(f"Most rows could not be read. {map_advice(sources[0].path)}")
    for note in notes:
        click.echo(f"Note: {printable(note)}", err=True)
