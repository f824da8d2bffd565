import codecs
import csv
import gzip
import io
import random
from datetime import date, datetime, time
from decimal import Decimal

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from python_calamine import CalamineWorkbook

from lessonlib.advice.files import TableFile, decoding, to_xlsx
from lessonlib.advice.files.writing import flagged_copy
from lessonlib.inputs import InputError


def copy(content, kind="csv", column="flag", **how):
    """Flags every second case."""
    file = TableFile(io.BytesIO(content if isinstance(content, bytes) else content.encode()), **how)
    flags = [i % 2 for i in range(len(file.scored(["s"])))]
    return flagged_copy(file, ["s"], [], flags, column=column, kind=kind)


def text(rows, **how):
    csv.writer(saved := io.StringIO(), **how).writerows(rows)
    return saved.getvalue()


def rows_of(made, **how):
    return list(csv.reader(io.StringIO(made.content.decode("utf-8-sig"), newline=""), **how))


def sheet_of(made):
    return openpyxl.load_workbook(io.BytesIO(made.content)).active


def values_of(made):
    return [list(row) for row in sheet_of(made).values]


def flagged(rows):
    return [[*rows[0], "flag"], *([*row, str(i % 2)] for i, row in enumerate(rows[1:]))]


PLAIN = ["007", "0.50", "", " lead", "trail ", "é", "-3", "-", "-1.5e-07", "a-b"]
QUOTED = ['5" nail', "a,b;c\td|e", "two\nlines", "crlf\r\nkept", "cr\rkept", 'x, "y"', " a, b"]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("cells", [PLAIN, PLAIN + QUOTED], ids=["plain", "quoted"])
@pytest.mark.parametrize("block", [decoding.BLOCK, 300])
def test_every_cell_of_text_is_unchanged(separator, cells, block, monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK", block)
    choose = random.Random(0)
    rows = [["id", "", "x", "x", "S "]]
    rows += [[f"c{i}", *choose.choices(cells, k=3), f"0.{i}0"] for i in range(200)]
    made = copy(text(rows, delimiter=separator))
    assert (rows_of(made, delimiter=separator), made.notes) == (flagged(rows), [])


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("s\n0,5\n0,7\n", "s;flag\n0,5;0\n0,7;1\n"),
        ("id  s\n'a'  0.5\nb  0.7\n", "id,s,flag\n'a',0.5,0\nb,0.7,1\n"),
        ('"s"\n"1",0.5\n"2",0.7\n', ",s,flag\n1,0.5,0\n2,0.7,1\n"),
        ('s, n\n0.5, "a, b"\n', 's,n,flag\n0.5,"a, b",0\n'),
        ("s,n\r0.5\r\r0.7,a,\r", "s,n,flag\n0.5,,0\n0.7,a,1\n"),
        ("1,0.5\nid,s\n2,0.7\n", "id,s,flag\n1,0.5,0\n2,0.7,1\n"),
        (gzip.compress(b"id,s\n1,0.5"), "id,s,flag\n1,0.5,0\n"),
    ],
)
def test_odd_layouts(content, expected):
    assert copy(content).content.decode() == expected


def test_what_is_left_out_is_said():
    made = copy("May\n\nid,s\n1,0.5\n\n2,0.7\nTotal,1.2\nSource: us\n")
    assert made.content == b"id,s,flag\n1,0.5,0\n2,0.7,1\n"
    assert all(words in made.notes[0] for words in ["above the table", "totals", "below"])


@pytest.mark.parametrize(
    ("encoding", "name", "marked"),
    [("utf-8", "é", False), ("utf-8-sig", "e", True), ("cp1252", "é", True), ("utf-16", "é", True)],
)
def test_a_byte_order_mark_is_added_only_where_it_is_needed(encoding, name, marked):
    made = copy(f"n,s\n{name},0.5\n".encode(encoding))
    assert made.content == codecs.BOM_UTF8 * marked + f"n,s,flag\n{name},0.5,0\n".encode()
    assert any("--encoding" in note for note in made.notes) == (encoding == "cp1252")


FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "-R5", "+44 20 7946 0958", "--", "\t=1", "=0.5"]
NUMBERS = ["-5", "+0.5", "-", "-1 234.50", "-£5", "-12 %", "-.5", "a=1"]


@pytest.mark.parametrize("more", [[], ["\r=1", "-1\n+2", '=F("a,b")']], ids=["plain", "quoted"])
@pytest.mark.parametrize("separator", ",;")
def test_formulas_are_guarded_in_csv_and_stay_text_in_a_workbook(more, separator):
    cells = [*FORMULAS, *more, *NUMBERS]
    rows = [["=h", "s", "z"], *([cell, "0.5", cell] for cell in cells)]
    made = copy(text(rows, delimiter=separator))
    unsafe = {"=h", *FORMULAS, *more}
    expected = [["'" * (cell in unsafe) + cell for cell in row] for row in rows]
    assert rows_of(made, delimiter=separator) == flagged(expected)
    assert f"{2 * len(unsafe) - 1} cells" in made.notes[0]
    made = copy(text(rows, delimiter=separator), "xlsx")
    found = CalamineWorkbook.from_filelike(io.BytesIO(made.content))
    rows = found.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert [row[0] for row in rows] == ["=h", *(-5 if cell == "-5" else cell for cell in cells)]
    assert "f" not in {cell.data_type for row in sheet_of(made) for cell in row}


def test_links_and_markup_stay_text():
    cells = ["https://example.org", "mailto:a@example.org", "{=1}", "<r><t>a</t></r>", "<r>&</r>"]
    sheet = sheet_of(copy(text([["s", "n"], *(["0.5", cell] for cell in cells)]), "xlsx"))
    assert [(cell.value, cell.hyperlink) for cell in sheet["B"][1:]] == [(c, None) for c in cells]


@pytest.mark.parametrize(
    ("separator", "cells", "expected"),
    [
        (",", ["12", "-0.50", "NA", "", "1e-05"], [12, -0.5, "NA", None, 1e-5]),
        (",", ["0.30000000000000004", "0.10000000000000001"], [0.1 + 0.2, 0.1]),
        (",", ["1,234.50", "950"], [1234.5, 950]),
        (",", ["123456789012345"], [123456789012345]),
        (";", ["0,5", "1.234,5", "2,125"], [0.5, 1234.5, 2.125]),
        *((",", [cell, "12"], None) for cell in ["007", "1234567890123456", "1.2.3"]),
        (",", ["12E3", "+44", "12345678901234567.89", "1e-999"], None),
        (",", ["1,234", "2,345"], None),
        (";", ["1.234", "2.345"], None),
    ],
)
def test_text_becomes_a_number_only_if_nothing_is_lost(separator, cells, expected):
    content = text([["s", "n"], *(["1", cell] for cell in cells)], delimiter=separator)
    assert [row[1] for row in values_of(copy(content, "xlsx"))[1:]] == (expected or cells)


TYPED = ["007", -0.25, True, datetime(2024, 1, 31, 9, 30), date(2024, 1, 31), time(9, 30), "é"]
WRITTEN = ["007", "-0.25", "TRUE", "2024-01-31 09:30:00", "2024-01-31", "09:30:00", "é"]


def test_a_workbook_keeps_its_types():
    book = openpyxl.Workbook()
    book.create_sheet("Notes")
    header = ["s", *"abcdefg", "error", "merged"]
    for row in [["Title"], header, [1, *TYPED, "#N/A", "North"], [2, *TYPED]]:
        book.active.append(row)
    book.active.merge_cells("J3:J4")
    book.save(saved := io.BytesIO())
    made = copy(saved.getvalue())
    expected = [header, ["1", *WRITTEN, "#N/A", "North"], ["2", *WRITTEN, "", "North"]]
    assert rows_of(made) == flagged(expected) and made.content.startswith(codecs.BOM_UTF8)
    assert "every sheet but 'Sheet'" in made.notes[0]
    original = [cell.value for cell in openpyxl.load_workbook(saved).active[3]]
    assert values_of(copy(saved.getvalue(), "xlsx"))[1] == [*original, 0]


def test_parquet_keeps_its_types():
    moment = pd.Timestamp("2024-01-31 09:30", tz="Asia/Tokyo")
    columns = {
        "s": (0.1 + 0.2, "0.30000000000000004", 0.1 + 0.2),
        "narrow": (pa.scalar(0.7, pa.float32()), "0.7", 0.7),
        "id": (2**60 + 1, "1152921504606846977", "1152921504606846977"),
        "money": (Decimal("1.10"), "1.10", 1.1),
        "when": (moment, "2024-01-31 09:30:00+09:00", datetime(2024, 1, 31, 9, 30)),
        "old": (date(1850, 1, 1), "1850-01-01", "1850-01-01"),
        "tags": (["a"], '["a"]', '["a"]'),
        "endless": (float("inf"), "inf", "inf"),
        "nan": (float("nan"), "", None),
        "none": (None, "", None),
    }
    pq.write_table(pa.table({k: [v[0]] for k, v in columns.items()}), saved := io.BytesIO())
    assert rows_of(copy(saved.getvalue()))[1] == [*(v[1] for v in columns.values()), "0"]
    made = copy(saved.getvalue(), "xlsx")
    assert values_of(made) == [[*columns, "flag"], [*(v[2] for v in columns.values()), 0]]
    assert "time zones" in made.notes[0]


@pytest.mark.parametrize("column", ["FLAG", " "])
def test_the_new_column_needs_a_name_of_its_own(column):
    with pytest.raises(InputError, match="--flag-column"):
        copy("flag,s\n1,0.5\n", column=column)


def test_a_sheet_s_limits(monkeypatch):
    assert len(values_of(copy("s,n\n1," + "x" * 32_767, "xlsx"))[1][1]) == 32_767
    with pytest.raises(InputError, match="Row 3 has a cell of more than 32,767"):
        copy("s,n\n1,a\n1," + "x" * 32_768, "xlsx")
    monkeypatch.setattr(to_xlsx, "MOST_ROWS", 3)
    monkeypatch.setattr(to_xlsx, "MOST_COLUMNS", 3)
    assert len(values_of(copy("s,n\n1,a\n2,b\n", "xlsx"))) == 3
    for content, words in [("s\n1\n2\n3\n", "4 rows"), ("s,a,b\n1,2,3\n", "4 columns")]:
        with pytest.raises(InputError, match=f"{words}.*CSV"):
            copy(content, "xlsx")
