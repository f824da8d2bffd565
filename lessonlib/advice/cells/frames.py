"""Cells from a data frame of any kind."""

from collections.abc import Sequence
from typing import Any

import narwhals as nw
import numpy as np

from lessonlib.advice.cells.pieces import Piece, joined, pieces_of
from lessonlib.inputs import Flags, InputError

RUN = 100_000  # cells


def unwrap(native: Any) -> tuple[nw.DataFrame[Any], list[str], Sequence[object]]:
    """A frame, its columns' names and its rows' labels."""
    names = None
    if nw.dependencies.is_pandas_like_dataframe(native):  # whose names may repeat, or be numbers
        names = list(map(str, native.columns))
        native = native.set_axis(list(map(str, range(len(names)))), axis=1)
    frame = nw.from_native(native, pass_through=True)
    if isinstance(frame, nw.LazyFrame):
        frame = frame.collect()
    if not isinstance(frame, nw.DataFrame):
        raise InputError("Pass a data frame (pandas, polars or pyarrow) with a row for each case.")
    index = nw.maybe_get_index(frame)
    return frame, names or frame.columns, range(len(frame)) if index is None else index


def _nulls(series: nw.Series[Any]) -> Flags:
    return np.asarray(series.is_null().to_numpy(), dtype=bool)


def empty_rows(frame: nw.DataFrame[Any]) -> Flags:
    empty = np.ones(len(frame), dtype=bool)
    for series in frame.iter_columns():
        empty &= np.isnan(series.to_numpy()) if series.dtype.is_float() else _nulls(series)
        if not empty.any():
            break
    return empty


def _dates(series: nw.Series[Any]) -> Piece:
    """As their clocks showed them. Each different one is written out only once."""
    local = series.cast(nw.Datetime("ms")) if series.dtype == nw.Date else series
    values = local.dt.replace_time_zone(None).to_numpy()
    distinct, codes = np.unique(values.view(np.int64), return_inverse=True)
    written = np.datetime_as_string(distinct.view(values.dtype), "auto").astype(object)
    return joined(np.where(written == "NaT", "", written)[codes].tolist())


def series_pieces(series: nw.Series[Any]) -> list[Piece]:
    if series.dtype in (nw.Date, nw.Datetime):
        return [_dates(series)]
    exact = series.dtype.is_integer() or series.dtype == nw.Boolean
    if series.dtype.is_float() or (exact and not series.null_count()):
        return [series.to_numpy()]
    pieces = []
    for start in range(0, len(series), RUN):
        run = series[start : start + RUN]
        values = run.to_list()
        for position in np.flatnonzero(_nulls(run)):
            values[position] = ""
        pieces += pieces_of(values)
    return pieces
