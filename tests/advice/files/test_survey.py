import csv
import io

import pandas as pd
import pytest

from lessonlib.advice.files import TableFile
from lessonlib.inputs import InputError

CASES = pd.DataFrame(
    {
        "full name": [f"Jo Bloggs {i}" for i in range(600)],
        "when": pd.date_range("2024-01-01", periods=600),
        "income": range(30_000, 36_000, 10),
        "score": [i / 640 for i in range(600)],
        "left": ["no"] * 598 + [None, "yes"],
    }
)


def saved(write, **how):
    write(file := io.BytesIO(), **how)
    return file.getvalue()


def survey(content, **how):
    raw = content if isinstance(content, bytes) else content.encode()
    return TableFile(io.BytesIO(raw), **how).survey()


SAVED = {
    "commas": lambda: CASES.to_csv(),
    "semicolons": lambda: CASES.to_csv(sep=";", decimal=",", index=False, date_format="%d.%m.%Y"),
    "tabs": lambda: CASES.to_csv(sep="\t", index=False),
    "R": lambda: CASES.to_csv(sep=" ", index_label=False, quoting=csv.QUOTE_NONNUMERIC),
    "a report": lambda: f"Scores, May\nYear,2024\n\n{CASES.to_csv(index=False)}Total,,,,1\n",
    "workbook": lambda: saved(CASES.to_excel, startrow=2, startcol=1),
    "Parquet": lambda: saved(CASES.to_parquet),
}


@pytest.mark.parametrize("how", SAVED)
def test_columns_are_described_without_being_named(how):
    columns = survey(SAVED[how]()).columns
    assert [column.name for column in columns] == list(CASES)
    assert [column.name for column in columns if column.numeric] == ["income", "score"]
    assert [column.name for column in columns if column.dates] == ["when"]
    assert [column.values for column in columns] == [None] * 4 + [["no", "yes"]]
    assert columns[0].examples == list(CASES["full name"][:3])


@pytest.mark.parametrize("content", ["risk score\n0,5\n0,7\n", "May\nrisk score\n0.5\n0.7\n"])
def test_one_column(content):
    (column,) = survey(content).columns
    assert (column.name, column.numeric, len(column.examples)) == ("risk score", True, 2)


def test_the_likeliest_sheet_is_described_unless_one_is_named():
    with pd.ExcelWriter(file := io.BytesIO()) as book:
        pd.DataFrame({"About": ["words"]}).to_excel(book, sheet_name="Notes", index=False)
        CASES[:2].to_excel(book, sheet_name="Summary", index=False)
        CASES.to_excel(book, sheet_name="Data", index=False)
    assert survey(file.getvalue())[:2] == (["Notes", "Summary", "Data"], "Data")
    notes = survey(file.getvalue(), sheet="notes")
    assert (notes.sheet, notes.columns[0].examples) == ("Notes", ["words"])


@pytest.mark.parametrize(
    ("content", "message"),
    [("", "empty"), ("1,0.5\n0,0.2\n", "no header"), ("%PDF-1", "PDF"), ("a,s\n", "no rows")],
)
def test_a_bad_file_gets_the_usual_message(content, message):
    with pytest.raises(InputError, match=message):
        survey(content)
