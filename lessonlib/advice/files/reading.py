"""What each reader gives back."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, BinaryIO, NamedTuple

from lessonlib.advice.cells.table import Table


class Rows(NamedTuple):
    """Some rows in succession, with every cell as it was saved."""

    cells: Sequence[Sequence[Any]] = ()
    lines: Sequence[str] = ()
    """Instead of `cells`, lines that have no quotes, so that the separator alone divides them."""


class Contents(NamedTuple):
    """The whole of a table, to make a copy from."""

    header: list[str]
    start: int
    """The number of the first row in `batches`. Not all of them need be cases."""
    batches: Callable[[], Iterator[Rows]]
    separator: str | None = None
    """None unless the file is text."""
    utf8: bool = False
    marked: bool = False
    """Whether it starts with a byte-order mark."""
    assumed: bool = False
    """Whether its encoding was assumed."""


class Reading(NamedTuple):
    table: Table
    left_out: list[str]
    """What the file holds besides the header and the cases, such as "totals"."""
    contents: Callable[[BinaryIO], Contents]
    """Goes through the same file again."""
