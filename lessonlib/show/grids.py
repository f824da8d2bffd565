"""The HTML of a table whose cells are already written."""

import re
from collections.abc import Mapping, Sequence

from lessonlib.show.markup import render

NUMERIC = re.compile(r"[−+]?£?[\d∞].*|undefined|–|")


def grid_markup(columns: Mapping[str, Sequence[str]], caption: str) -> str:
    """The first column heads the rows, and columns of numbers are set to the right."""
    return render(
        "table.html",
        caption=caption,
        names=list(columns),
        numeric=[all(NUMERIC.fullmatch(cell) for cell in cells) for cells in columns.values()],
        rows=zip(*columns.values(), strict=True),
    )
