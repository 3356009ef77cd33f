"""Workbooks as other programs write them, made by changing the XML of a plain one."""

import io
import re
import zipfile

import pytest

from tests.audit.test_files import TABLE, findings_of, workbook
from tests.support.calls import cli

SHEET = "xl/worksheets/sheet2.xml"


def changed(book, part, old, new):
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(book)) as plain,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        for name in plain.namelist():
            text = plain.read(name).decode()
            assert name != part or re.search(old, text)
            copy.writestr(name, re.sub(old, lambda _: new, text, count=1) if name == part else text)
    return out.getvalue()


def with_rows(xml):
    return changed(workbook(TABLE), SHEET, "</sheetData>", f"{xml}</sheetData>")


def test_a_formula_with_no_stored_value_is_no_blank(tmp_path):
    rows = [TABLE[0], [*TABLE[2][:-1], "=40+40"]]
    answer, (found,) = findings_of(workbook(rows), tmp_path)
    assert (answer["unreadable"], "Recalculate" in found["detail"]) == (1, True)


def test_excels_escape_for_a_line_end_is_read(tmp_path):
    rows = [TABLE[0], [cell.replace(" | ", "_x000D_\n") for cell in TABLE[2]]]
    assert findings_of(workbook(rows), tmp_path)[0]["agreed"] == 1


@pytest.mark.parametrize(
    ("hidden", "records", "note"), [(TABLE, 3, "hidden copy"), (TABLE[:2], 4, "is hidden")]
)
def test_a_hidden_sheet_is_skipped_only_if_it_repeats_another(tmp_path, hidden, records, note):
    book = changed(
        workbook(hidden, TABLE),
        "xl/workbook.xml",
        'sheetId="2" state="visible"',
        'sheetId="2" state="hidden"',
    )
    assert findings_of(book, tmp_path)[0]["records"] == records
    assert note in cli("audit", "-", stdin=book).stderr


def test_a_header_may_lie_below_any_number_of_blank_rows(tmp_path):
    assert findings_of(workbook(TABLE, [[" "]] * 60 + TABLE), tmp_path)[0]["records"] == 6


@pytest.mark.slow
def test_empty_rows_that_reach_the_last_column_are_passed_over(tmp_path):
    empty = "".join(f'<row r="{n}"><c r="XFD{n}"/></row>' for n in range(9, 5009))
    assert findings_of(with_rows(empty), tmp_path)[0]["records"] == 3


@pytest.mark.slow
def test_a_row_past_the_last_that_can_exist_is_damage(tmp_path):
    answer, found = findings_of(with_rows('<row r="2000000000"><c><v>1</v></c></row>'), tmp_path)
    assert (answer["records"], "damaged" in found[-1]["detail"]) == (4, True)


@pytest.mark.parametrize("mebibytes", [12, 40])
def test_what_unpacks_to_too_much_is_refused(mebibytes):
    cell = f'<row r="9"><c t="inlineStr"><is><t>{"x" * (mebibytes << 20)}</t></is></c></row>'
    result = cli("audit", "-", stdin=with_rows(cell))
    assert (result.exit_code, "too large to read safely" in result.stderr) == (2, True)


def test_strict_open_xml_gets_advice():
    usual = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    book = changed(
        workbook(TABLE), "xl/workbook.xml", usual, "http://purl.oclc.org/ooxml/spreadsheetml/main"
    )
    assert "Save it as 'Excel Workbook" in cli("audit", "-", stdin=book).stderr


@pytest.mark.parametrize(("stored", "unreadable"), [(0, 1), (20, 0)])
def test_a_formula_stored_as_0_by_a_program_that_cannot_calculate(tmp_path, stored, unreadable):
    book = workbook([TABLE[0], [*TABLE[3][:-1], "=10*2"]])
    book = changed(book, SHEET, r"<v ?/>|<v></v>", f"<v>{stored}</v>")
    assert findings_of(book, tmp_path)[0]["unreadable"] == unreadable
    calculated = changed(book, "xl/workbook.xml", 'fullCalcOnLoad="1"', "")
    assert findings_of(calculated, tmp_path)[0]["unreadable"] == 0


@pytest.mark.parametrize("name", ["bot_x0041_", "a_x000D_b", "_x005F_"])
def test_a_name_that_looks_like_an_escape_is_as_written(tmp_path, name):
    escaped = name.replace("_x", "_x005F_x")
    book = workbook([TABLE[0], [escaped if cell == "Zoë" else cell for cell in TABLE[1]]])
    assert findings_of(book, tmp_path)[1][0]["player"] == name


def test_a_value_in_the_last_column_spoils_no_row(tmp_path):
    cells = '<c r="E{0}" t="inlineStr"><is><t>left</t></is></c><c r="G{0}"><v>80</v></c>'
    rows = "".join(
        f'<row r="{n}">{cells.format(n)}<c r="XFD{n}"><v>1</v></c></row>' for n in range(9, 509)
    )
    assert findings_of(with_rows(rows), tmp_path)[0]["agreed"] == 502
