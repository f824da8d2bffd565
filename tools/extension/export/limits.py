"""Hold each given to the limits that its comment states, in a cell that follows the givens."""

import ast
import re
from collections.abc import Iterable

from nbformat import NotebookNode, v4

from tools.extension.export.needs import statements

NUMBER = r"(-?\d+(?:,\d{3})*(?:\.\d+)?)"
WORDINGS = {
    "above": rf"\babove {NUMBER}",
    "least": rf"{NUMBER} (?:or more|to (?:below )?-?\d)",
    "most": rf"(?:\d|\bup) to {NUMBER}",
    "below": rf"\bbelow {NUMBER}",
}
COUNTS = {"one": 1, "two": 2, "three": 3}
# NumPy and scikit-learn take seeds below 2**32, and a chapter adds to its seed to make others.
LARGEST_SEED = 4_000_000_000


def _length(comment: str) -> tuple[int, int | None]:
    """The fewest and the most items of a list, whose comment may open with how many."""
    if found := re.match(rf"(up to )?({'|'.join(COUNTS)})\b( or more)?", comment):
        count = COUNTS[found[2]]
        return 0 if found[1] else count, None if found[3] else count
    return 0, None


def _stated(name: str, comment: str, value: ast.expr) -> dict[str, object]:
    stated: dict[str, object] = {"whole": True} if re.search(r"\bwhole\b", comment) else {}
    if name.split("_")[-1] == "seed":
        stated = {"whole": True, "most": LARGEST_SEED}
    for limit, wording in WORDINGS.items():
        if found := re.search(wording, comment):
            stated[limit] = ast.literal_eval(found[1].replace(",", ""))
    if stated and isinstance(value, ast.List):
        stated["length"] = _length(comment)
    return stated


def limits(code: str) -> dict[str, dict[str, object]]:
    """The options of `check_given` for each seed, and each name whose comment states a limit."""
    lines, found = code.split("\n"), {}
    for statement in statements(code):
        match statement:
            case ast.Assign([ast.Name(name)], value, end_lineno=int(last)):
                if stated := _stated(name, lines[last - 1].partition("  # ")[2], value):
                    found[name] = stated
    return found


def checks(code: str) -> str:
    calls = [
        f'check_given(globals(), "{name}", {", ".join(f"{k}={v}" for k, v in stated.items())})'
        for name, stated in limits(code).items()
    ]
    return "\n".join(["from lessonlib.givens import check_given\n", *calls]) if calls else ""


def with_checks(cells: Iterable[NotebookNode]) -> list[NotebookNode]:
    """Make the givens the first code to run, and their checks the second.

    A reader who changes one and runs on from there would skip any hidden cell above it.
    """
    cells = list(cells)
    at = next((at for at, c in enumerate(cells) if "givens" in c.metadata.get("tags", [])), None)
    if at is None:
        return cells
    givens, above = cells[at], cells[:at]
    moved = [cell for cell in above if cell.cell_type == "code"]
    if any(cell.outputs for cell in moved):  # What is shown keeps its place, and may need the rest.
        moved = []
    if code := checks(givens.source):
        moved.insert(0, v4.new_code_cell(code, id="the_limits", metadata={"tags": ["limits"]}))
    return [*(cell for cell in above if cell not in moved), givens, *moved, *cells[at + 1 :]]
