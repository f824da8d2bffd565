"""Read a Parquet file. Its rows are numbered from 1."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

import numpy as np

from lessonlib.advice.cells.frames import empty_rows, series_pieces, unwrap
from lessonlib.advice.cells.pieces import kept, text_of
from lessonlib.advice.cells.table import SAMPLED_COLUMNS, Cells, Table, place_of, table_of
from lessonlib.advice.files.containers import check_size
from lessonlib.advice.files.layout import SEARCHED, Row, Wanted
from lessonlib.advice.files.reading import Contents, Reading, Rows
from lessonlib.inputs import InputError

OPENING = 50_000  # rows, from which the sample is drawn
CELLS = 50_000  # in a batch


def _columns(file: Any, headers: list[str] | None = None) -> Any:
    """pandas saves a period as a count from 1970, which only pandas can write out again."""
    import pyarrow as pa

    table = file.read(headers, use_threads=False)
    for column in (file.schema_arrow.pandas_metadata or {}).get("columns", []):
        kind, at = str(column["numpy_type"]), table.schema.get_field_index(column["field_name"])
        if kind.startswith("period[") and at >= 0:
            import pandas as pd

            counts = table[at].cast(pa.int64()).fill_null(np.iinfo(np.int64).min).to_numpy()
            codes, distinct = pd.PeriodIndex.from_ordinals(counts, freq=kind[7:-1]).factorize()
            written = pa.array(map(str, distinct), pa.string()).take(
                pa.array(codes, mask=codes < 0)
            )
            table = table.set_column(at, column["field_name"], written)
    return table


def _table(file: Any, wanted: Wanted) -> Table:
    headers = file.schema_arrow.names
    names = [header.strip() for header in headers]
    places = sorted({place_of(name, names) for name in wanted.among(names)})
    check_size(8 * file.metadata.num_rows * len(places))
    used = unwrap(_columns(file, [headers[place] for place in places]))[0]
    keep = ~empty_rows(used)
    if not wanted.labelled and not keep.all():  # any other value makes it a case with no score
        keep = ~empty_rows(unwrap(_columns(file))[0])
    rows = np.flatnonzero(keep) + 1
    cells = {
        place: Cells(names[place], kept(series_pieces(used[:, i]), keep), rows)
        for i, place in enumerate(places)
    }
    flat = [i for i, field in enumerate(file.schema_arrow) if not field.type.num_fields]
    shown = sorted({*places, *(i for i in flat[:SAMPLED_COLUMNS] if names.count(names[i]) == 1)})
    sample = {}
    if opening := next(file.iter_batches(OPENING, columns=[headers[i] for i in shown]), None):
        import pyarrow as pa

        drawn = table_of(pa.table(opening)).draw(range(len(shown)))
        sample = {shown[i]: column for i, column in drawn.items()}
    notes = []
    if skipped := file.metadata.num_rows - len(rows):
        notes.append(f"Rows with no value in any column that is used were skipped: {skipped:,}.")
    return Table(names, rows, cells.__getitem__, lambda _: sample, notes)


def _values(column: Any) -> list[Any]:
    """A narrow float means its shortest decimal."""
    import pyarrow as pa

    if column.type in (pa.float16(), pa.float32()):
        return [float(str(value)) for value in column.to_numpy(zero_copy_only=False)]
    return list(column.to_pylist())


def _rows(table: Any) -> Iterator[Rows]:
    for batch in table.to_batches(CELLS // table.num_columns + 1):
        yield Rows(list(zip(*map(_values, batch.columns), strict=True)))


@contextmanager
def _opened(file: BinaryIO) -> Iterator[Any]:
    try:
        import pyarrow as pa
        import pyarrow.parquet as pq
    except ImportError:
        raise InputError("Parquet needs pyarrow, which is not here. Save it as CSV.") from None
    try:
        yield pq.ParquetFile(file)
    except MemoryError:
        raise
    except (pa.ArrowException, OSError):
        raise InputError("This is not a readable Parquet file. Save it again, or as CSV.") from None


def _contents(file: BinaryIO) -> Contents:
    with _opened(file) as opened:
        check_size(8 * opened.metadata.num_rows * opened.metadata.num_columns)
        table = _columns(opened)
    return Contents(table.column_names, 1, lambda: _rows(table))


def parquet_head(file: BinaryIO) -> list[Row]:
    """The header and the first rows."""
    with _opened(file) as opened:
        first = next(opened.iter_batches(SEARCHED), None)
        rows = zip(*map(_values, first.columns if first else []), strict=True)
        return [opened.schema_arrow.names, *([*map(text_of, row)] for row in rows)]


def read_parquet(file: BinaryIO, wanted: Wanted) -> Reading:
    with _opened(file) as opened:
        return Reading(_table(opened, wanted), [], _contents)
