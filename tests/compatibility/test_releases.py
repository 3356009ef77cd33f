"""Each folder here is a release: its surface, and a sample of each format that users store."""

import copy
import json
from pathlib import Path

import pytest

from rummy_referee import __version__, load_presets
from tests.compatibility.surface import breaks, surface
from tests.support.calls import cli, cli_json

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.json"))
NOW = surface()

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def stored(release, name):
    return json.loads((release / name).read_bytes())


def test_this_version_has_a_snapshot():
    assert __version__ in [release.name for release in RELEASES]


@each_release
def test_nothing_has_gone_or_narrowed(release):
    assert list(breaks(stored(release, "surface.json"), NOW)) == []


@each_release
@pytest.mark.parametrize("name", ["decisions.jsonl", "records.jsonl", "vectors.jsonl"])
def test_stored_records_still_agree(release, name):
    lines = (release / name).read_bytes().splitlines()
    assert cli_json("audit", release / name)["agreed"] == len(lines) > 0


@each_release
def test_a_vectors_seed_gives_the_same_hands(release):
    lines = cli("vectors", "--count", 12, "--seed", "stored").stdout.splitlines()[-12:]
    old = (release / "vectors.jsonl").read_bytes().splitlines()
    assert [json.loads(line)["request"] for line in lines] == [
        json.loads(o)["request"] for o in old
    ]


@each_release
def test_a_rules_file_a_map_and_a_table_read_the_same(release):
    meaning = stored(release, "meaning.json")
    presets = load_presets(release / "rules.toml")
    for name, options in meaning["presets"].items():
        assert options.items() <= presets[name].options().items()
    flags = "--map", release / "map.toml", "--rules-file", release / "rules.toml"
    assert meaning["audit"].items() <= cli_json("audit", release / "table.csv", *flags).items()


@pytest.mark.parametrize("export", sorted(Path(__file__).parent.glob("*/export.json")))
def test_a_nested_export_and_its_map_read_the_same(export):
    summary = cli_json("audit", export, "--map", export.with_suffix(".toml"))
    assert stored(export.parent, "meaning.json")["export"].items() <= summary.items()


@pytest.mark.parametrize("map", sorted(Path(__file__).parent.glob("*/moves.toml")))
def test_a_log_of_moves_and_its_map_read_the_same(map):
    summary = cli_json("audit", map.with_suffix(""), "--map", map, "--fee-percent", 10)
    assert stored(map.parent, "meaning.json")["moves"].items() <= summary.items()


@pytest.mark.parametrize("map", sorted(Path(__file__).parent.glob("*/games.toml")))
def test_a_log_of_games_and_its_map_with_a_query_read_the_same(map):
    summary = cli_json("audit", map.with_suffix(""), "--map", map)
    assert stored(map.parent, "meaning.json")["games"].items() <= summary.items()


def request(now):
    return now["schemas"]["request /v1/penalties"]


def answer(now):
    return now["schemas"]["answer /v1/penalties"]


@pytest.mark.parametrize(
    ("change", "is_break"),
    [
        (lambda now: now["facts"].remove("command audit --jobs"), True),
        (lambda now: now["facts"].remove("python validate(discard)"), True),
        (lambda now: now["facts"].remove("route POST /v1/batch"), True),
        (lambda now: request(now)["properties"].pop("has_drawn"), True),
        (lambda now: request(now)["required"].append("rules"), True),
        (lambda now: request(now)["properties"]["event"]["enum"].pop(), True),
        (lambda now: request(now)["properties"]["turns_played"].update(maximum=9), True),
        (lambda now: request(now)["properties"]["has_drawn"].update(type="boolean"), True),
        (lambda now: answer(now)["required"].pop(), True),
        (lambda now: answer(now)["properties"]["penalty"].update(type=["integer", "null"]), True),
        (lambda now: answer(now)["properties"]["rules"]["properties"].pop("preset"), True),
        (lambda now: answer(now)["properties"].update(new={"type": "string"}), False),
        (lambda now: request(now)["properties"]["event"]["enum"].append("new"), False),
    ],
)
def test_the_check_tells_a_break_from_an_addition(change, is_break):
    changed = copy.deepcopy(NOW)
    change(changed)
    assert bool(list(breaks(NOW, changed))) == is_break
