import click

from rummy_referee.cli import common, logs
from rummy_referee.logs.maps import Map
from rummy_referee.logs.rows import AUDIT_NEEDS, FAIRNESS_NEEDS


@click.command("map")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, allow_dash=True))
@common.map_option
@common.rules_file_option
def draft_map(file: str, map: Map, presets: object) -> None:
    """Print a map to fill in, from a sample of a log. With --map, list what that one lacks."""
    from rummy_referee.logs.sources import Source
    from rummy_referee.logs.survey import Survey

    source = Source(file)
    with common.audit_extra():
        survey = Survey(source, map, {"audit": AUDIT_NEEDS, "fairness": FAIRNESS_NEEDS})
    logs.print_notes([source])
    if not survey.size:
        raise common.CannotRun(f"{source.name} has no rows that can be read.")
    click.echo(survey.draft())
