"""python -m tests.compatibility.snapshot: record this version's surface, once and for good."""

import json
from pathlib import Path

from rummy_referee import __version__
from tests.compatibility.surface import surface

if __name__ == "__main__":
    folder = Path(__file__).with_name(__version__)
    folder.mkdir(exist_ok=True)
    now = surface()
    facts = ",\n".join(map(json.dumps, now["facts"]))
    schemas = ",\n".join(
        f"{json.dumps(name)}: {json.dumps(s)}" for name, s in now["schemas"].items()
    )
    with (folder / "surface.json").open("x") as file:
        file.write(f'{{"facts": [\n{facts}\n],\n"schemas": {{\n{schemas}\n}}}}\n')
