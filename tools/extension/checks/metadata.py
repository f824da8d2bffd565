"""Report a page whose front matter or cell options cannot be read, and keep only its outline."""

import re
from collections.abc import Iterator
from pathlib import Path

from nbformat import ValidationError
from nbformat.v4 import new_code_cell
from sphinx.application import Sphinx

from tools import myst
from tools.extension import internals
from tools.extension.cache.outline import outline
from tools.extension.checks.locations import report


def malformed_cells(source: str) -> Iterator[int]:
    """The opening line of each cell whose options are YAML, but not what a notebook allows."""
    for token, line in myst.blocks(source):
        if (cell := myst.directive(token, line)) and cell.name == "code-cell":
            try:
                new_code_cell(metadata=dict(cell.options))
            except ValidationError:
                yield line


def check_readable(app: Sphinx, docname: str, source: list[str]) -> None:
    if error := internals.metadata_error(source[0], Path(app.env.doc2path(docname))):
        place = re.search(r"cell \d+ at line (\d+)", error)
        lines = [int(place[1])] if place else list(malformed_cells(source[0]))
        cause = "write this cell's options as in :tags: [hide-input]" if lines else error
        for line in lines or [1]:
            report(docname, line, f"Malformed metadata: {cause}")
        source[0] = "\n\n".join(outline(source[0]))
        app.env.temp_data["unreadable"] = True
