"""Write `openapi.yaml` and `schemas/` into a folder: `make contract`."""

import json
import re
import sys
from pathlib import Path
from typing import Any

from rummy_referee.contract import openapi
from rummy_referee.contract.components import PREFIX
from rummy_referee.contract.operations import OPERATIONS

_REFERENCE = re.compile(re.escape(PREFIX) + r"(\w+)")


def schema_files() -> dict[str, str]:
    """A self-contained JSON Schema for every request, answer and record, by file name."""
    roots = {
        "record": "Record",
        "problem": "Problem",
        "batch.request": "BatchRequest",
        "batch.answer": "BatchAnswer",
        "rules.answer": "RulesCatalogue",
    }
    for op in OPERATIONS.values():
        roots[f"{op.name}.request"] = type(op.request).__name__
        roots[f"{op.name}.answer"] = op.answer.__name__
    schemas = openapi.document()["components"]["schemas"]
    return {f"{name}.json": _standalone(root, schemas) for name, root in roots.items()}


def _standalone(root: str, schemas: dict[str, Any]) -> str:
    reached = [root]
    for name in reached:
        references = dict.fromkeys(_REFERENCE.findall(json.dumps(schemas[name])))
        reached += [other for other in references if other not in reached]
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": root,
        **schemas[root],
        "$defs": {name: schemas[name] for name in sorted(reached[1:])},
    }
    return json.dumps(schema, indent=1, ensure_ascii=False).replace(PREFIX, "#/$defs/") + "\n"


def write(folder: Path) -> None:
    (folder / "openapi.yaml").write_text(openapi.as_yaml(), encoding="utf-8")
    (folder / "schemas").mkdir(exist_ok=True)
    for name, text in schema_files().items():
        (folder / "schemas" / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    write(Path(sys.argv[1]))
