"""Files as people really save them give the clean file's result."""

import csv
import gzip
import io
import json

import openpyxl
import pytest

from tests.support.calls import cli, cli_json
from tests.support.samples import WINNING

LOSING = "2S 3S 4S | 5H 6H JK | 6S 6D 6C | 2D 3C 7H 9S"
TABLE = [
    ["id", "player", "wild_joker", "groups", "outcome", "valid", "points"],
    ["1", "Zoë", "10", LOSING, "lost", "", "25"],
    ["2", "b", "QH", WINNING, "declared", "true", "0"],
    ["3", "c", "", "", "first_drop", "", "20"],
]


def text(rows=TABLE, **how):
    out = io.StringIO()
    csv.writer(out, **how).writerows(rows)
    return out.getvalue()


def workbook(*sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([float(c) if c.isdigit() else c == "true" or c or None for c in row])
    book.save(out)
    return out.getvalue()


def with_first_groups(groups):
    return text([TABLE[0], [*TABLE[1][:3], groups, *TABLE[1][4:]], *TABLE[2:]])


GROUPS = [group.split() for group in LOSING.split("|")]
SAVED = {
    "plain": text(),
    "semicolons": text(delimiter=";"),
    "tabs": text(delimiter="\t"),
    "all quoted": text(quoting=csv.QUOTE_ALL),
    "carriage returns": text(lineterminator="\r"),
    "byte-order mark": text().encode("utf-8-sig"),
    "utf-16": text(delimiter="\t").encode("utf-16"),
    "utf-16 unmarked": text().encode("utf-16-be"),
    "windows-1252": text().encode("cp1252"),
    "windows-1252, far down": (text(TABLE[:1]) + ",,,,,,\r\n" * 9000 + text(TABLE[1:])).encode(
        "cp1252"
    ),
    "a cut byte in another column": text([[*row, "ठीक"] for row in TABLE]).encode()[:-3] + b"\r\n",
    "gzip": gzip.compress(text().encode("utf-16")),
    "headings": text(
        [[" ID", "Player", "Wild Joker", "GROUPS", "Outcome ", "Valid?", "points"], *TABLE[1:]]
    ),
    "extra columns": text([["note", *row, "a\nb, c"] for row in TABLE]),
    "title": 'sep=,\nPlayer,Points\n"March, all tables"\n\n' + text(),
    "blank rows": text().replace("\r\n", "\r\n,,,\r\n\r\n"),
    "two exports joined": text(TABLE[:2]) + "\ufeff" + text([TABLE[0], *TABLE[2:]]),
    "decimals": text().replace(",25", ",25.0").replace(",10,", ",10.0,").replace(",20", ",2e1"),
    "decimal commas": text(delimiter=";").replace(";25", ";25,00"),
    "yes and null": text().replace("true", "Yes").replace(",,", ",NULL,").replace("lost", " LOST "),
    "json in a cell": with_first_groups(json.dumps(GROUPS)),
    "indented json in a cell": with_first_groups(json.dumps(GROUPS, indent=1)),
    "a group a line": with_first_groups(LOSING.replace(" | ", "\n")),
    "groups of commas on lines": with_first_groups("\n".join(map(",".join, GROUPS))),
    "full-width digits": text().replace(",25", ",\uff12\uff15"),
    "xlsx": workbook([["Read me"]], [["March"], [], *TABLE]),
    "xlsx over two sheets": workbook(TABLE[:2], [TABLE[0], *TABLE[2:]]),
}


def findings_of(content, tmp_path, *flags):
    answer = cli_json("audit", "-", "--findings", tmp_path / "f.jsonl", *flags, stdin=content)
    return answer, list(map(json.loads, (tmp_path / "f.jsonl").read_bytes().splitlines()))


@pytest.mark.parametrize("name", SAVED)
def test_however_it_was_saved(name, tmp_path):
    answer, found = findings_of(SAVED[name], tmp_path)
    assert (answer["records"], answer["agreed"]) == (3, 2)
    assert [(f["id"], f["player"], f["overcharged"]) for f in found] == [("1", "Zoë", 4)]


GOOD = "9,c,,,first_drop,,20\n"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ('4,"d,,,first_drop,,20', "quote"),
        ("4,d,Q,AS,2S,lost,,20", "8 cells"),
        ('4,d,,,left,,"1,000"', "whole number"),
        ('4,d,Q,"[[""AS""",lost,,20', "not JSON"),
        ("4,d,Q,1H,lost,,20", "'1H' is not a card"),
        ("x" * (8 * 1024 * 1024 + 1), "8 MiB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_row_is_listed_and_spoils_no_other(tmp_path, row, cause):
    later = GOOD * 3 + GOOD.replace(",c,", ',"c",') + GOOD
    answer, found = findings_of(f"{text(TABLE[:1])}{row}\n{later}", tmp_path)
    assert (answer["agreed"], [(f["line"], f["kind"]) for f in found]) == (5, [(2, "unreadable")])
    assert cause in found[0]["detail"]


def test_two_stray_quotes_swallow_no_rows(tmp_path):
    log = text(TABLE[:1]) + GOOD.replace(",c,", ',"c,') + GOOD * 2 + GOOD.replace(",c,", ',c",')
    assert findings_of(log, tmp_path)[0]["records"] == 4


RECORD = '{"op": "penalty", "request": {"event": "left"}, "claimed": {"penalty": 80}}\n'


def test_bad_lines_of_json_are_listed(tmp_path):
    log = f'oops\n{RECORD}\n[1]\n{{"op": "penalty"\n{"[" * 5000}\n{RECORD}'
    answer, found = findings_of(log, tmp_path)
    assert (answer["agreed"], [f["line"] for f in found]) == (2, [1, 4, 5, 6])


def test_a_cut_off_gzip_file_keeps_what_it_has(tmp_path):
    answer, found = findings_of(gzip.compress(RECORD.encode() * 50)[:-8], tmp_path)
    assert (answer["agreed"], found[0]["line"], "cut short" in found[0]["detail"]) == (50, 51, True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "nothing to check"),
        ("title\nid,groups,outcome,points\n1,AS,lost,3", "line 2: no column is headed wild_joker"),
        (text([[*row, row[-1]] for row in TABLE]), "line 1: two columns are both points"),
        ('{"cut": "7H"}', "'rummy-referee map "),
        (b"PAR1....", "a Parquet file"),
        ("-- MySQL dump\nCREATE TABLE a (b int);", "an SQL dump"),
        (gzip.compress(b"SQLite format 3\0", mtime=0), "an SQLite database"),
        (b"\xd0\xcf\x11\xe0....", "Save it as xlsx"),
        (b"PK\x03\x04....", "no readable xlsx"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(tmp_path, content, message):
    (tmp_path / "log").write_bytes(content if isinstance(content, bytes) else content.encode())
    result = cli("audit", tmp_path / "log")
    assert (result.exit_code, str(tmp_path / "log") in result.stderr) == (2, True)
    assert message in result.stderr


MAP = """
[columns]
"Final Score" = "points"
[outcomes]
"1" = "lost"
[cards]
53 = "JK"
"X" = "10"
"""


def test_a_map_translates_columns_outcomes_and_cards(tmp_path):
    (tmp_path / "map.toml").write_text(MAP)
    theirs = (
        f"wild_joker,groups,outcome,points,final score\nx,{LOSING.replace('JK', '53')},1,999,21"
    )
    assert findings_of(theirs, tmp_path, "--map", tmp_path / "map.toml")[0]["agreed"] == 1
    groups = [[53 if card == "JK" else card for card in group] for group in GROUPS]
    record = {
        "op": "score",
        "request": {"wild_joker": "X", "groups": groups},
        "claimed": {"points": 21},
    }
    assert (
        findings_of(json.dumps(record), tmp_path, "--map", tmp_path / "map.toml")[0]["agreed"] == 1
    )


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("[column]", "Did you mean 'columns'"),
        ('[columns]\na = "point"', "Did you mean 'points'"),
        ('[cards]\na = "1H"', "is no card"),
        ('[outcomes]\nWin = "won"\nwin = "lost"', "only in case"),
    ],
)
def test_a_bad_map_names_the_entry(tmp_path, toml, message):
    (tmp_path / "map.toml").write_text(toml)
    assert message in cli("audit", "-", "--map", tmp_path / "map.toml", stdin=text()).stderr


def test_an_empty_file_among_others_is_pointed_out(tmp_path):
    (tmp_path / "empty.csv").touch()
    assert "empty.csv has no rows" in cli("audit", "-", tmp_path / "empty.csv", stdin=text()).stderr


def test_another_encoding_is_named_and_a_bad_byte_never_changes_a_name(tmp_path):
    russian = text().replace("Zoë", "Зоя").encode("cp1251")
    assert findings_of(russian, tmp_path, "--encoding", "cp1251")[1][0]["player"] == "Зоя"
    assert "is no encoding" in cli("audit", "-", "--encoding", "rot13", stdin=russian).stderr
    for bad in (b"Zo\xc3", b"\xe0\xa4\x86\xe0\xa4", b"a\xffb"):
        answer, found = findings_of(text().encode() + b"4," + bad + b",,,left,,90\n", tmp_path)
        assert [player["player"] for player in answer["players"]] == ["Zoë"]
        assert (found[1]["line"], "--encoding" in found[1]["detail"]) == (5, True)


@pytest.mark.parametrize("blank", ["NULL", "null", "\\N", "NaN", "n/a", "-"])
def test_a_null_wild_joker_is_not_known_and_not_none(tmp_path, blank):
    log = text().replace(",QH,", f",{blank},")
    assert [f["kind"] for f in findings_of(log, tmp_path)[1]] == ["overcharged", "unreadable"]
    dealt = f"deal,player,wild_joker,cards\n1,a,{blank},{WINNING.replace('|', '')}\n"
    assert cli_json("fairness", "-", stdin=dealt)["unreadable"] == 1


DROP = '{"player": "a", "outcome": "first_drop", "points": 25%s}'


@pytest.mark.parametrize(
    ("odd", "lost"),
    [
        ("NaN", 0),
        ("-Infinity", 0),
        ('"\\ud83d"', 1),
        ("9" * 5000, 0),
        ("1e999999999999999999999", 1),
    ],
    ids=["NaN", "infinity", "half a character", "long number", "huge exponent"],
)
def test_an_odd_value_in_an_array_loses_its_own_row_at_most(tmp_path, odd, lost):
    log = "[" + ", ".join(DROP % more for more in ("", f', "note": {odd}', "")) + "]"
    answer, _ = findings_of(log, tmp_path)
    assert (answer["disagreed"], answer["unreadable"]) == (3 - lost, lost)


@pytest.mark.parametrize(
    "around", ["// March\n%s", "```json\n%s\n```\n", "/* a\nb */ %s", "# one\n\n# two\n%s"]
)
def test_json_may_follow_a_comment_or_a_fence(tmp_path, around):
    answer, _ = findings_of(around % f"[\n{DROP % ''},\n{DROP % ''}\n]", tmp_path)
    assert (answer["records"], answer["disagreed"]) == (2, 2)


@pytest.mark.parametrize("lines", [1, 70])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_an_object_may_be_wrapped_with_keys_on_its_first_line(tmp_path, lines, end):
    wrapped = DROP % "".join(f',{end} "note {n}": 1' for n in range(lines))
    for log, count in ((wrapped, 1), (f"# March{end}{wrapped}{end}{wrapped}{end}", 2)):
        answer, _ = findings_of(gzip.compress(log.encode()), tmp_path)
        assert (answer["records"], answer["disagreed"]) == (count, count)


@pytest.mark.parametrize("rows", [1, 70])
@pytest.mark.parametrize("cut", ['{"player":', '{"player": "a', '{"seats": ['])
def test_a_first_line_that_is_cut_short_is_no_such_object(tmp_path, cut, rows):
    answer, _ = findings_of(f"{cut}\n" + f"{DROP % ''}\n" * rows, tmp_path)
    assert (answer["disagreed"], answer["unreadable"]) == (rows, 1)


def test_a_long_array_is_read_whole(tmp_path):
    rows = [DROP % f', "note": "{"]" * (n % 700)}"' for n in range(2000)]
    assert findings_of(f"[{','.join(rows)}]", tmp_path)[0]["disagreed"] == 2000


def test_a_row_is_no_record_for_holding_the_word_op(tmp_path):
    assert findings_of(DROP % ', "by": "op", "status": "claimed"', tmp_path)[0]["disagreed"] == 1


@pytest.mark.parametrize(
    "time",
    [
        *("2026-03-25 13:00:00 UTC", "2026/03/25 13:00", "25/03/2026 1:00 PM", "3/25/2026 13:00"),
        *("25-Mar-2026 18:30:00 IST", "Wed, 25 Mar 2026 13:00:00 GMT", "March 25, 2026 13:00"),
        *("1774443600", "1774443600000", "1774443600000000"),
    ],
)
def test_a_time_and_a_point_value_as_people_write_them(tmp_path, time):
    rows = [["wild_joker", "cards", "outcome", "points", "time", "point_value"]]
    for value in ("₹0.50", "Rs. 0,5", "\uff10.\uff15"):
        answer, _ = findings_of(text([*rows, ["", "", "left", 82, time, value]]), tmp_path)
        assert answer["period"]["first"] == "2026-03-25T13:00:00+00:00"
        assert float(answer["amount_overcharged"]) == 1


def test_a_date_that_could_be_two_is_named_and_not_guessed():
    result = cli("audit", "-", stdin="wild_joker,cards,outcome,points,time\n,,left,80,01/02/2026")
    assert (result.exit_code, "Period" in result.stdout) == (0, False)
    assert "line 2. In time: '01/02/2026' may have the day or the month first" in result.stderr
