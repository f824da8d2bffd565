import io
from datetime import date, datetime

import numpy as np
import pandas as pd
import polars as pl
import pytest

from lessonlib.advice.cells.dates import dates
from lessonlib.advice.cells.pieces import pieces_of
from lessonlib.advice.cells.table import Cells, table_of
from lessonlib.advice.files import TableFile
from lessonlib.inputs import InputError

MOMENTS = pd.date_range("2023-11-01 00:07:09", periods=150, freq="67h").as_unit("s")
DAYS, MONTHS = MOMENTS.normalize(), MOMENTS.to_period("M").to_timestamp()


def read(cells, order=None):
    return dates(Cells("when", pieces_of(list(cells)), range(2, len(cells) + 2)), order)


def same(times, expected):
    assert times.calendar and times.values.dtype == "M8[s]"
    assert times.values.tolist() == list(pd.DatetimeIndex(expected).to_pydatetime())


FORMATS = [
    *((DAYS, form) for form in "%Y-%m-%d %d/%m/%Y %m/%d/%y %d.%m.%y %Y/%m/%d %Y%m%d".split()),  # noqa: SIM905
    *((DAYS, form) for form in ["%d %B %Y", "%A, %B %d, %Y", "%d-%b-%y", "%d%b%Y", "%d%m%Y"]),
    *((DAYS, form) for form in ["%Y年%m月%d日", "%Y. %m. %d.", "%G-W%V-%u", "'%Y-%m-%d"]),
    *((MONTHS, form) for form in ["%Y%m", "%Y-%m", "%b %Y", "%b-%y", "%m/%Y", "%YM%m", "%Y.%m"]),
    (MONTHS, "%m%Y"),
    *((DAYS, form) for form in ["%y-%m-%d", "%y%m%d", "%d%m%y"]),
    (DAYS - pd.DateOffset(years=4), "%y%m%d"),
    *((MOMENTS, form) for form in ["%Y-%m-%dT%H:%M:%S.%fZ", "%Y-%m-%d %H:%M:%S+01:00"]),
    *((MOMENTS, form) for form in ["%m/%d/%Y %I:%M:%S %p", "%d%b%y:%H:%M:%S", "%Y%m%d%H%M%S"]),
    *((MOMENTS, form) for form in ["%a %b %d %H:%M:%S CET %Y", "%a, %d %b %Y %H:%M:%S -0500"]),
    *((MOMENTS, form) for form in ["%Y-%m-%d %H:%M:%S UTC", "%Y%m%dT%H%M%SZ"]),
]


@pytest.mark.parametrize(("expected", "form"), FORMATS, ids=[form for _, form in FORMATS])
def test_dates_are_read_as_they_were_written(expected, form):
    same(read([moment.strftime(form) for moment in expected]), expected)


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        *((cell, "2024-01-31") for cell in ["January 31st, 2024", "31JAN2024", "1/31/24", 45322.0]),
        *((cell, "2024-01-31") for cell in ["31 de enero de 2024", "31 janv. 2024", "31.1.2024"]),
        *((cell, "2024-04-01") for cell in ["2024Q2", "Q2 2024", "2024-q2", "2Q24", "Apr '24"]),
        ("Freitag, 1. März 2024", "2024-03-01"),
        ("1er août 2024", "2024-08-01"),
        ("2024년 1월 31일", "2024-01-31"),
        ("2024-W05", "2024-01-29"),
        ("2024", "2024-01-01"),
        ("45322,75", "2024-01-31 18:00"),
        ("99-12-31", "1999-12-31"),
        ("03/03/2024 12:30 am", "2024-03-03 00:30"),
        (date(2024, 1, 31), "2024-01-31"),
        (datetime(2024, 1, 31, 9, 30), "2024-01-31 09:30"),
    ],
)
def test_other_spellings(cell, expected):
    same(read([cell]), [expected])


@pytest.mark.parametrize("unit", ["s", "ms", "us", "ns"])
def test_unix_times(unit):
    same(read(MOMENTS.as_unit(unit).astype("int64").tolist()), MOMENTS)


def test_a_spreadsheet_s_serial_numbers_keep_their_seconds():
    same(read(((MOMENTS - pd.Timestamp("1899-12-30")) / pd.Timedelta(days=1)).tolist()), MOMENTS)


def test_numbers_that_only_seem_to_end_in_a_year():
    same(read(["42023", "42024"]), ["2015-01-19", "2015-01-20"])
    same(read(["201912", "202001"]), ["2019-12-01", "2020-01-01"])


def test_only_mixed_zones_become_utc():
    summer = ["2024-02-01T00:00+01:00", "2024-07-01T00:00+02:00"]
    same(read(summer), ["2024-02-01", "2024-07-01"])
    mixed = [*summer, "2024-07-01T00:00-05:00"]
    same(read(mixed), pd.to_datetime(mixed, utc=True).tz_localize(None))


@pytest.mark.parametrize("numbers", [range(1, 13), range(360), range(0, 170_000, 97), [-1, 0]])
def test_numbers_that_count_periods_are_an_order_and_not_dates(numbers):
    times = read(list(map(str, numbers)))
    assert not times.calendar and times.values.astype(np.int64).tolist() == list(numbers)


def test_the_order_may_be_given():
    same(read(["01/02/2024", "2024-05-06"], "day-first"), ["2024-02-01", "2024-05-06"])
    same(read(["01/02/2024", "2024-05-06"], "month-first"), ["2024-01-02", "2024-05-06"])
    with pytest.raises(InputError, match=r"Row 2.*not a possible date.*month-first"):
        read(["31/01/2024"], "month-first")
    with pytest.raises(InputError, match="no date order"):
        read(["31/01/2024"], "dmy")


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["01/01/2024", "01/02/2024"], "Row 3.*'01/02/2024'.*--date-order day-first.*date_order="),
        (["13/01/2024", "14/01/2024", "01/15/2024"], "Row 4.*month first, unlike '13/01/2024'"),
        (["May", "June"], "Row 2.*no year"),
        (["24-Jan"], "no year"),
        (["Jan 10", "Jan 17", "Jan 24"], "no year"),
        (["24-01-05", "24-01-31"], "first or last.*If the year is first, write it in full"),
        (["07/23", "06/24"], "Row 2.*could be a month of a year.*as in 2024-01 for a month"),
        (["0723", "1223", "0124"], "Row 2.*could be a month of a year"),
        (["012024", "302024"], "Row 3.*not a possible date"),
        (["2024-01-31", ""], "Row 3, column 'when', has no value"),
        (["2024-01-31", "NA"], "Row 3.*not a date"),
        (["2024-01-31", "2024"], "Row 3.*not a date"),
        (["2024-01-31", "2023-02-29"], "Row 3.*not a possible date"),
        (["2024-01-31", "9999-12-31"], "Row 3.*too far off"),
        (["31/01/2024 25:00"], "not a possible"),
        (["202401", "202413"], "Row 3.*not a possible date"),
        (["20240131"] * 9 + ["0"], "Row 11.*not a date"),
        (["20240131", "20240130", "0"], "not a date"),
        (["0.25", "0.5"], "not a date"),
        (["10:30"], "not a date"),
        ([date(2024, 1, 3), date(2024, 12, 3), "13/03/2024"], "Row 2.*swapped"),
    ],
)
def test_a_doubtful_date_gets_a_message(cells, message):
    with pytest.raises(InputError, match=message):
        read(cells)


TYPED = {
    "timestamps": (MOMENTS, MOMENTS),
    "zoned": (MOMENTS.tz_localize("Asia/Tokyo"), MOMENTS),
    "days": (DAYS.date, DAYS),
    **{f: (MOMENTS.to_period(f), MOMENTS.to_period(f).to_timestamp()) for f in "DWMQY"},
}


@pytest.mark.parametrize("kind", TYPED)
def test_the_dates_of_frames_and_parquet(kind):
    values, expected = TYPED[kind]
    frame = pd.DataFrame({"when": values, "s": 0.5})
    same(dates(table_of(frame).column("when"), None), expected)
    table = TableFile(io.BytesIO(frame.to_parquet())).scored(["s", "when"])
    same(dates(table.column("when"), None), expected)
    frame.loc[3, "when"] = None
    with pytest.raises(InputError, match="Row 3, column 'when', has no value"):
        dates(table_of(frame).column("when"), None)


@pytest.mark.parametrize("kind", ["timestamps", "days"])
def test_the_dates_of_polars_and_workbooks(kind):
    values, expected = TYPED[kind]
    frame = pd.DataFrame({"when": values, "s": 0.5})
    same(dates(table_of(pl.from_pandas(frame)).column("when"), None), expected)
    frame.to_excel(saved := io.BytesIO())
    table = TableFile(io.BytesIO(saved.getvalue())).scored(["s", "when"])
    same(dates(table.column("when"), None), expected)
