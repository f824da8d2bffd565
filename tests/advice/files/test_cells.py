import datetime
import subprocess
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from lessonlib.advice.cells.columns import groups, identities, outcomes
from lessonlib.advice.cells.numbers import amounts, numbers, typed_number, written_as_percent
from lessonlib.advice.cells.table import table_of
from lessonlib.inputs import InputError


def cells(values):
    values = values.split("|") if isinstance(values, str) else values
    return table_of(pd.DataFrame({"x": values, "other": 0})).column("x")


@pytest.mark.parametrize("parse", [numbers, amounts])
@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("344 €|1.432 €", [344, 1432]),
        ("1.092 €|1.432 €", [1092, 1432]),
        ("$1,432|$2,001", [1432, 2001]),
        ("€344|€1.432", [344, 1432]),
        ("941|1.234|933", [941, 1234, 933]),
        ("500|1,000|2,500", [500, 1000, 2500]),
        ("1.234|1.234.567", [1234, 1234567]),
        ("1.234|12,5", [1234, 12.5]),
        ("1.234|12.5", [1.234, 12.5]),
        ("1,234|0,125", [1.234, 0.125]),
        (",321|1,000", [0.321, 1]),
        ("0.5|0,25", [0.5, 0.25]),
        ("$344.32| $1,431.88 | $-   ", [344.32, 1431.88, 0]),
        ("1'431.88|1’092|12.–", [1431.88, 1092, 12]),
        ("1 431,88|1\u202f092,5", [1431.88, 1092.5]),
        ("₹1,23,456.50|₹20", [123456.5, 20]),
        ("¥1,431|￥\uff12\uff10", [1431, 20]),
        ("CHF 12.50|CHF 1'200", [12.5, 1200]),
        ("R$ 1.200,50|R$ 3,00", [1200.5, 3]),
        ("12,50 kr.|1.200 kr.", [12.5, 1200]),
        ('\'0.5|="0.25"', [0.5, 0.25]),
        ("3.206999999999999851e-01|1,5E+03", [0.3207, 1500]),
        ("10.000%|0|7 %", [0.1, 0, 0.07]),
    ],
)
def test_the_column_settles_how_it_is_written(parse, written, meant):
    if parse is numbers and "$-" in written:  # among scores, a dash is no value
        written, meant = written.rpartition("|")[0], meant[:-1]
    assert list(parse(cells(written))) == meant


def test_negative_numbers():
    written = "-1.5|−2|(3.5)|4.25-|-$5|$-6|($7.00)|$(8)"
    assert list(numbers(cells(written))) == [-1.5, -2, -3.5, -4.25, -5, -6, -7, -8]
    with pytest.raises(InputError, match=r"Row 1, column 'x', holds '\(3\)'"):
        amounts(cells("2|(3)"))


def test_three_places_are_decimals_in_scores_but_unclear_in_costs():
    assert list(numbers(cells("1.230|-2.345|-999"))) == [1.23, -2.345, -999]
    with pytest.raises(InputError, match="decimal point or divide thousands"):
        amounts(cells("1.230|2.345"))


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("1,200|3,400", "Row 0.*divide thousands"),
        ("363|1.154", "Row 1.*divide thousands"),
        ("0.1|0.2|1,200", "Row 2.*divide thousands"),
        ("1,200.50|1.200,50|3.5", "divide thousands"),
        ("0.5|0,25|1.250", "divide thousands"),
        ("0.125|1.250,5", "divide thousands"),
        ("10%|0.3|20%", "Row 1.*every row or on none"),
        ("0.1|0.3|20%", "Row 2.*every row or on none"),
        ("$5|$6|7 €", "Row 2.*one currency"),
        ("5|-|6", "Row 1.*write 0"),
        ("5| |6", "Row 1.*no value"),
        ("1|1e200", "not a usable number"),
        *((f"1|{odd}", "Row 1.*not a number") for odd in ["0 5", "1_0", "nan", "5k", "1.2.3"]),
        *((f"1|{odd}", "Row 1.*not a number") for odd in ["(5", "--5", "1-2", ".", "5 May"]),
    ],
)
def test_what_the_column_does_not_settle_is_refused(written, message):
    with pytest.raises(InputError, match=message):
        numbers(cells(written))


@pytest.mark.parametrize("places", [0, 2])
@pytest.mark.parametrize("marks", [",.", ".,", " ,", "'."])
def test_simulated_costs_survive_every_notation(marks, places):
    for seed in range(20):
        meant = np.random.default_rng(seed).lognormal(6.5, 1.5, 30).round(places)
        written = [f"{x:,.{places}f}".translate(str.maketrans(",.", marks)) for x in meant]
        assert list(amounts(cells(written))) == list(meant)


def test_any_cell_is_a_number_or_is_refused():
    random, read = np.random.default_rng(0), 0
    for _ in range(4000):
        typed = "".join(random.choice(list("1105.,- ()$%e'+"), random.integers(1, 7)))
        read += typed_number(typed, percent=True) is not None
    assert read > 400


def test_a_percent_sign_is_reported():
    assert written_as_percent(cells("5%|7\uff05")) and not written_as_percent(cells("5|7"))
    assert list(numbers(cells([0.05, "7%"]))) == [0.05, 0.07]
    with pytest.raises(InputError, match="every row or on none"):
        numbers(cells([5, "7%"]))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *{".005": 0.005, "2.125": 2.125, ",025": 0.025, "$1,200": 1200, "1 200": 1200}.items(),
        *{"1.432 €": 1432, "12.5%": 0.125, "1e3": 1000, "1.200,5": 1200.5}.items(),
        *dict.fromkeys(["1.200", "1,200", "", "nan", "-", "1\n2"]).items(),
    ],
)
def test_a_typed_number(typed, meant):
    assert typed_number(typed, percent=True) == meant


def test_groups_are_in_order_and_a_blank_is_one():
    codes, names = groups(cells(["b 10", "B  10", "b 10", None, "Nan", " ", "b 9", "NA"]))
    assert names == ["b 9", "b 10", "NA", "Nan", "(blank)"]
    assert list(codes) == [1, 1, 1, 4, 3, 4, 0, 2]
    assert groups(cells([2.0, np.nan, 1.0]))[1] == ["1", "2", "(blank)"]


@pytest.mark.parametrize(
    ("written", "positive"),
    [("0|1", None), ("-1|+1", None), ("FALSE|true", None), ("-|+", "+"), ("✗|✓", "✓"), ("1|2", 2)],
)
def test_outcomes(written, positive):
    assert list(outcomes(cells(written), positive)) == [False, True]


def test_the_positive_class_is_never_guessed():
    with pytest.raises(InputError, match="Say which"):
        outcomes(cells("no|yes"), None)


def test_ids_are_told_apart_exactly():
    assert list(identities(cells("007|7|a|A| 7 "))) == [0, 1, 2, 3, 1]
    assert list(identities(cells([2**60, 2**60 + 1, 2**60]))) == [0, 1, 0]
    for blank in (["a", " "], ["a", "NA"], [1.0, np.nan]):
        with pytest.raises(InputError, match="Row 1, column 'x', has no value"):
            identities(cells(blank))


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame, pl.LazyFrame, pa.table])
def test_any_data_frame_is_a_table(kind):
    columns = {
        "Y ": [True, None, False],
        "s": np.array([0.7, np.nan, 0.1], dtype="float32"),
        "c": [Decimal("1.234"), None, Decimal("2.000")],
        "n": [3, None, 4],
        "g": ["a", None, None],
        "when": [datetime.timedelta(1), None, datetime.timedelta(2)],
    }
    table = table_of(kind(columns))
    assert (len(table), table.row(1), table.notes, table.column("y").name) == (2, 2, [], "Y")
    assert list(outcomes(table.column("y"), None)) == [True, False]
    assert list(numbers(table.column("s"))) == [0.7, 0.1]
    assert list(amounts(table.column("c"))) == [1.234, 2]
    assert list(amounts(table.column("n"))) == [3, 4]
    assert groups(table.column("g"))[1] == ["a", "(blank)"]
    with pytest.raises(InputError, match="not a number"):
        numbers(table.column("when"))
    assert table_of(table) is table


@pytest.mark.parametrize("dtype", ["Float32", "Float64", "float16", "category", object, "string"])
def test_pandas_types_keep_their_values_and_errors_keep_the_index(dtype):
    def column(values):
        frame = pd.DataFrame({0: pd.Series(values).astype(dtype), "a": 1, "b": 2})
        return table_of(frame.set_axis([0, "a", "a"], axis=1).set_axis(["p", "q"])).column("0")

    assert list(numbers(column([0.7, 0.5]))) == [0.7, 0.5]
    with pytest.raises(InputError, match="Row q, column '0', has no value"):
        numbers(column([0.7, None]))


@pytest.mark.parametrize("thing", [{"y": [1]}, "scores.csv", np.eye(2), pd.Series([1]), None])
def test_anything_else_is_refused(thing):
    with pytest.raises(InputError, match="data frame"):
        table_of(thing)


# The package's own front door and `inputs` are stood in for, so that this tests only the readers.
WITHOUT = """
import importlib.util, io, sys, types
for name in ["pandas", "pyarrow", "scipy", "narwhals", "charset_normalizer", "chardet", "lxml"]:
    sys.modules[name] = None
sys.modules["lessonlib"] = importlib.util.module_from_spec(importlib.util.find_spec("lessonlib"))
inputs = sys.modules["lessonlib.inputs"] = types.ModuleType("inputs")
inputs.Counts = inputs.Flags = inputs.Floats = object
inputs.InputError = ValueError
from pathlib import Path
from lessonlib.advice.cells import columns, hints, numbers
from lessonlib.advice.files import TableFile
for name in sys.argv[1:]:
    table = TableFile(Path(name)).labelled(["y", "s"])
    print(numbers.numbers(table.column("s")).sum(), ascii(columns.groups(table.column("y"))[1]))
"""


def test_text_and_workbooks_need_neither_pandas_nor_a_detector(tmp_path):
    table = pd.DataFrame({"y": ["é", "è"], "s": [0.25, 0.5]})
    paths = [tmp_path / "a.csv", tmp_path / "a.xlsx"]
    table.to_csv(paths[0], encoding="cp1252")
    table.to_excel(paths[1])
    printed = subprocess.check_output([sys.executable, "-c", WITHOUT, *paths], text=True)
    assert printed.splitlines() == [r"0.75 ['\xe8', '\xe9']"] * 2
