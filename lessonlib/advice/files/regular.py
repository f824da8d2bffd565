"""Cut columns out of regular lines with NumPy, so that unused cells cost almost nothing."""

from collections.abc import Sequence

import numpy as np

from lessonlib.advice.cells.pieces import Piece, joined, texts
from lessonlib.advice.files.body import Batch

NEWLINE, QUOTE = b'\n"'


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if cell.startswith('"') else cell


def regular_batch(block: str, separator: str, width: int) -> Batch | None:
    """None unless each line has `width` cells, and any quotes only wrap a cell within a line."""
    raw = block.encode(errors="replace")
    data = np.frombuffer(raw, dtype=np.uint8)
    is_end = data == NEWLINE
    lines = int(np.count_nonzero(is_end))
    is_end |= data == ord(separator)
    ends = np.flatnonzero(is_end)
    if quoted := '"' in block:
        quotes = np.flatnonzero(data == QUOTE)
        is_end[quotes] = True  # a quotation mark within a cell is written twice
        if len(quotes) % 2 or not (is_end[quotes[::2] - 1] & is_end[quotes[1::2] + 1]).all():
            return None
        ends = ends[np.searchsorted(quotes, ends) % 2 == 0]
    if len(ends) != lines * width or (data[ends[width - 1 :: width]] != NEWLINE).any():
        return None
    bounds = np.append(-1, ends)
    bounds += 1

    def column(place: int) -> list[Piece]:
        # The bytes run outside the column, then inside, then outside again, and so on.
        turns = np.column_stack([bounds[place:-1:width], bounds[place + 1 :: width]]).ravel()
        runs = np.diff(turns, prepend=0)
        picked = data[: turns[-1]][np.repeat(np.tile([False, True], lines), runs)]
        picked[np.cumsum(runs[1::2]) - 1] = NEWLINE
        text = picked.tobytes().decode()
        return [joined([*map(_unquoted, texts(text))]) if '""' in text else text.replace('"', "")]

    def cells(row: int, places: Sequence[int]) -> list[str]:
        at, last = bounds.data[row * width :], max(places)
        if not quoted and last < 2 * len(places):  # so most of those up to the last are wanted
            line = raw[at[0] : at[last + 1] - 1].decode().split(separator)
            return [line[place] for place in places]
        return [_unquoted(raw[at[place] : at[place + 1] - 1].decode()) for place in places]

    return Batch(lines, column, cells)
