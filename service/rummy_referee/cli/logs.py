"""What `audit` and `fairness` share: their inputs, outputs and progress bar."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rummy_referee.cli.common import OUTPUT
from rummy_referee.files.printing import printable
from rummy_referee.hands.rules import Presets

if TYPE_CHECKING:
    from rummy_referee.logs.reading import Reading
    from rummy_referee.logs.sources import Source

files_argument = click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, allow_dash=True)
)
map_option = click.option(
    "--map", "map_file", metavar="FILE", help="A TOML file that translates the platform's words."
)
report_option = click.option("--report", type=OUTPUT, help="Write an HTML report.")


def reading_of(presets: Presets, rules: Any, map_file: str | None) -> "Reading":
    from rummy_referee.logs.reading import Reading
    from rummy_referee.logs.vocabulary import Vocabulary, load_vocabulary

    return Reading(dict(presets), rules, load_vocabulary(map_file) if map_file else Vocabulary())


@contextmanager
def progress(sources: Sequence["Source"]) -> Iterator[Callable[[int], None]]:
    """Shown on a terminal only. Call it with the rows read so far."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress

    paths = [Path(source.path) for source in sources]
    total = sum(path.stat().st_size for path in paths) if all(map(Path.is_file, paths)) else None
    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Reading", total=total)
        yield lambda rows: bar.update(
            task, completed=sum(s.bytes_read for s in sources), description=f"{rows:,} rows"
        )


def print_notes(sources: Sequence["Source"]) -> None:
    for note in (note for source in sources for note in source.notes):
        click.echo(f"Note: {printable(note)}", err=True)
