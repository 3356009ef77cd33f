"""Platforms' own exports, and each deal's rows taken together."""

import csv
import gzip
import io
import json
import tomllib

import pytest

from tests.audit.test_files import GROUPS, LOSING, findings_of
from tests.support.calls import cli, cli_json
from tests.support.samples import ROOT, WINNING

SHARED = ROOT.parent / "shared" / "inputs"
ROW = {"player": "a", "wild_joker": "10", "groups": GROUPS, "outcome": "lost", "points": 25}  # 21


def audit(tmp_path, log, toml=""):
    (tmp_path / "map.toml").write_text(toml)
    return findings_of(log, tmp_path, "--map", tmp_path / "map.toml")


def table(*rows):
    out = io.StringIO()
    writer = csv.DictWriter(out, dict.fromkeys(key for row in rows for key in row))
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def postgres(value, quoted=False):
    inner = [item if isinstance(item, str) else postgres(item) for item in value]
    return "{" + ",".join(f'"{item}"' if quoted else item for item in inner) + "}"


BARE = {key: value for key, value in ROW.items() if key not in ("groups", "player", "points")}
MELDS = {f"meld_{n}": ",".join(group) for n, group in enumerate([*GROUPS, []])}
SHAPES = {
    "flat lines": (json.dumps(ROW), ""),
    "an array": (json.dumps([ROW]), ""),
    "an indented, gzipped array": (gzip.compress(json.dumps([ROW], indent=1).encode("utf-16")), ""),
    "an indented document": (json.dumps(ROW, indent=1), ""),
    "mongo wrappers": (
        json.dumps({**ROW, "player": {"$oid": "a"}, "points": {"$numberLong": "25"}}),
        "",
    ),
    "a postgres array": (
        table({**ROW, "groups": postgres([[*g, "NULL"][:4] for g in GROUPS])}),
        "",
    ),
    "quoted postgres arrays": (table({**ROW, "groups": postgres(GROUPS, quoted=True)}), ""),
    "a column for each group": (
        table({**BARE, "player": "a", "points": 25, **MELDS}),
        "[columns]\n" + "".join(f'{name} = "groups"\n' for name in MELDS),
    ),
    "a list of players": (
        json.dumps({"t": {"cut": "10H"}, "all": [{**ROW, "wild_joker": "2", "points": -25}]}),
        '[rows]\neach = "all"\nnegative_points = true\n[columns]\n"t.cut" = "wild_joker"',
    ),
    "players by id": (
        json.dumps({**BARE, "hands": {"a": {"groups": GROUPS}}, "scores": {"a": 25}}),
        '[rows]\neach = "hands"\n[columns]\n"{key}" = "player"\n"scores.{key}" = "points"',
    ),
    "players in a cell": (table({"n": 1, "all": json.dumps([ROW])}), '[rows]\neach = "all"'),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_whatever_the_shape(tmp_path, shape):
    answer, found = audit(tmp_path, *SHAPES[shape])
    assert (answer["records"], [(f["player"], f["overcharged"]) for f in found]) == (1, [("a", 4)])


@pytest.mark.parametrize("end", ["", ',{"a": ', ', {"points": 1, "points": 2}]', ", 7]"])
def test_an_array_that_is_cut_short_or_spoilt_is_not_clean(tmp_path, end):
    answer, _ = audit(tmp_path, f"[{json.dumps({**ROW, 'points': 21})}{end}")
    assert (answer["agreed"], answer["unreadable"]) == (1, 1)


@pytest.mark.parametrize(
    "log",
    [*sorted(ROOT.glob("examples/exports/*.*")), *sorted(SHARED.glob("exports/*.*"))],
    ids=lambda p: p.name,
)
def test_sample_exports(log):
    if log.suffix != ".toml":
        answer = cli_json("audit", log, "--map", log.with_suffix(".toml"))
        due = (2, 12) if SHARED in log.parents else (1, 4)
        assert (answer["kinds"], answer["points_overcharged"]) == ({"overcharged": due[0]}, due[1])


def test_a_map_rewrites_cards_and_nothing_else(tmp_path):
    players = [{"id": "a", "outcome": "last_standing"}, {"id": "stock", "outcome": "first_drop"}]
    request, claimed = (
        {"wild_joker": 20, "players": players},
        {"points": {"stock": 20}, "wild_rank": "7"},
    )
    record = json.dumps({"op": "score_deal", "request": request, "claimed": claimed})
    assert audit(tmp_path, record, '[cards]\n"20" = "7H"')[0]["agreed"] == 1


WON = {
    "deal": 1,
    "player": "w",
    "wild_joker": "QH",
    "groups": WINNING,
    "outcome": "won",
    "points": 0,
}
LOST = {**WON, "player": "l", "groups": LOSING, "outcome": "lost", "points": 21}
DROPPED = {"deal": 1, "player": "d", "outcome": "dropped", "points": 20}
OTHER_DEAL = {**WON, "deal": 2}


@pytest.mark.parametrize(
    ("rows", "kinds"),
    [
        ([WON, OTHER_DEAL, LOST, DROPPED], {}),
        ([WON, {**LOST, "wild_joker": "Q"}], {}),
        ([WON, OTHER_DEAL, {**WON, "player": "x"}], {"impossible_deal": 1}),
        ([WON, {**LOST, "wild_joker": "KH"}], {"impossible_deal": 1}),
        ([WON, LOST, {**LOST, "player": "x"}], {"impossible_deal": 1}),  # Three of the 2D.
        ([WON, {**WON, "player": "x"}, WON], {}),  # These are no deal ids.
        ([{**WON, "groups": LOSING}, OTHER_DEAL, DROPPED], {}),
        ([DROPPED, {**WON, "groups": ""}], {}),
        ([DROPPED, {**WON, "groups": "", "points": 5}], {"overcharged": 1}),
        ([{**WON, "groups": LOSING}], {"wrongly_accepted": 1}),
        ([{**WON, "groups": LOSING}, LOST, DROPPED], {"wrongly_accepted": 1}),
        ([{**row, "outcome": "", "winner": "w"} for row in (WON, LOST)], {}),
        ([{**WON, "winner": "w"}, {**LOST, "winner": "z"}], {"impossible_deal": 1}),
        ([{**DROPPED, "turns_played": 2}], {"undercharged": 1}),
    ],
)
def test_a_deals_rows_are_checked_together(rows, kinds):
    log = table({**dict.fromkeys(WON, "")}, *rows)
    answer = cli_json("audit", "-", stdin=log)
    assert (answer["kinds"], answer["deals_disagreed"]) == (kinds, kinds.get("impossible_deal", 0))
    assert answer["agreed"] + answer["disagreed"] == answer["records"] == len(rows)
    assert cli("audit", "-", stdin=log).exit_code == bool(kinds)


def test_time_and_point_value_give_the_period_and_the_amounts():
    rows = [
        {**LOST, "points": 25, "time": "2026-03-01T05:30:00+05:30", "point_value": "0.05"},
        {**LOST, "deal": 2, "points": 11, "time": 1772409600, "point_value": "2"},
    ]
    answer = cli_json("audit", "-", stdin=table(*rows))
    assert answer["period"] == {
        "first": "2026-03-01T00:00:00+00:00",
        "last": "2026-03-02T00:00:00+00:00",
    }
    for totals in (answer, answer["players"][0]):
        assert (totals["amount_overcharged"], totals["amount_undercharged"]) == ("0.20", "20")


def test_amounts_say_when_they_leave_a_charge_out():
    priced = {**LOST, "points": 25, "point_value": "2"}
    unpriced = {**priced, "deal": 2, "point_value": ""}
    assert "no point_value" in cli("audit", "-", stdin=table(priced, unpriced)).output
    assert "no point_value" not in cli("audit", "-", stdin=table(priced)).output


@pytest.mark.parametrize(("player", "winner"), [("101", "101.0"), ("101.0", "101.0"), ("1", "1")])
def test_a_winner_written_as_a_fraction_is_the_same_player(player, winner):
    row = {"player": player, "winner": winner, "wild_joker": "10", "groups": LOSING, "points": 0}
    assert cli_json("audit", "-", stdin=table(row))["kinds"] == {"wrongly_accepted": 1}


def test_a_new_heading_that_holds_something_else_is_passed_over_unless_it_is_mapped(tmp_path):
    log = table({**WON, "winner": "yes", "time": "45s"}, {**LOST, "winner": "no", "time": "9s"})
    result = cli("audit", "-", stdin=log)
    assert (result.exit_code, result.stderr.count("was passed over")) == (0, 2)
    assert audit(tmp_path, log, '[columns]\ntime = "time"')[0]["unreadable"] == 2


def test_a_draft_map_lists_what_is_there_and_guesses_nothing(tmp_path):
    log = json.dumps({"t": {"cut": "8c"}, "all": [{"outcome": "QUIT", "cards": ["1s", "2s"]}]})
    draft = cli("map", "-", stdin=log).stdout
    assert not any(tomllib.loads(draft).values())
    assert ('# "t.cut" = ""  # "8c"' in draft, '# each = "all"' in draft) == (True, True)
    (tmp_path / "map.toml").write_text('[rows]\neach = "all"')
    draft = cli("map", "-", "--map", tmp_path / "map.toml", stdin=log).stdout
    assert [f'# "{word}" = ""' in draft for word in ("QUIT", "1s", "2s")] == [True, True, False]
    assert "Still needed for audit: wild_joker; valid or points." in draft
