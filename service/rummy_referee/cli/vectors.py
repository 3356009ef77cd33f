from itertools import chain
from typing import Any

import click

from rummy_referee.cli import common
from rummy_referee.contract import wire
from rummy_referee.hands.rules import Presets


@click.command()
@click.option("--count", type=click.IntRange(0), default=0, help="Add this many seeded hands.")
@click.option("--seed", default="0", show_default=True, help="Any text.")
@common.op_option
@common.skip_option
@common.rules_option
@common.rules_file_option
@click.option("--json", is_flag=True, expose_value=False, help="Vectors are JSON Lines anyway.")
def vectors(
    count: int, seed: str, ops: tuple[str, ...], skip: list[str], rules: Any, presets: Presets
) -> None:
    """Print test vectors, one record a line: the curated set, then any seeded hands."""
    from rummy_referee.conformance.vectors import (
        SEEDED_CLAIMS,
        curated_under,
        require_known,
        seeded,
        select,
    )

    for op in ops:
        if count and op not in SEEDED_CLAIMS:
            raise common.CannotRun(f"--count makes hands for {', '.join(SEEDED_CLAIMS)}, not {op}.")
    if not seed.isprintable():
        raise common.CannotRun("--seed must be printable text.")
    require_known(skip)
    chosen = list(select(curated_under(rules, presets), ops, rules, presets, skip=skip))
    if not (chosen or count):
        raise common.CannotRun("No curated vector fits. Add seeded ones with --count.")
    for vector in chain(
        chosen, select(seeded(count, seed, ops, rules, presets), (), None, presets, skip=skip)
    ):
        click.echo(wire.encode(vector))
