"""Run a chapter with other givens. Say what stops, which claims fail and which marks are lost."""

import argparse
import sys
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup

from tools import myst
from tools.extension.export.plain_markdown import Destination, PlainMarkdown
from tools.extension.export.values import in_turn
from tools.rehearsal.running import Run, rehearse


def _as_text(value: Any) -> str:
    """A value as it reads in a sentence; a figure or table with its caption."""
    html = BeautifulSoup(getattr(value, "content", ""), "html.parser")
    captions = [f"\nCaption: {found.get_text()}" for found in html.select("figcaption, caption")]
    return str(value) + "".join(captions)


def page_text(source: str, run: Run) -> str:
    """The chapter as this run would have it read, without its code."""
    values = [(expression, _as_text(value)) for _, expression, value in run.values]
    markdown = PlainMarkdown(
        in_turn(values, otherwise="[not reached]"),
        link=lambda target: Destination(target, None),
        term=lambda name: Destination(name, None),
    )
    parts = []
    for part in myst.split(source):
        if isinstance(part, str):
            parts.append(markdown.convert(part))
        elif "remove-cell" not in part.tags and part.body_line in run.outputs:
            printed, value = run.outputs[part.body_line]
            parts.append(printed + ("" if value is None else _as_text(value)))
    return "\n\n".join(filter(None, parts))


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.rehearsal", description=__doc__)
    parser.add_argument("page", type=Path)
    parser.add_argument("changes", nargs="*", metavar="NAME=VALUE", help="a given to change")
    parser.add_argument("--text", action="store_true", help="also print the chapter as it reads")
    parser.add_argument("--figures", type=Path, metavar="FOLDER", help="also save its figures")
    options = parser.parse_intermixed_args()
    try:
        source = options.page.read_text(encoding="utf-8-sig")
        run = rehearse(source, dict(change.partition("=")[::2] for change in options.changes))
    except (OSError, ValueError) as error:
        parser.error(str(error))
    if options.text:
        print(page_text(source, run), end="\n\n")
    if options.figures:
        options.figures.mkdir(parents=True, exist_ok=True)
        for count, (line, drawing) in enumerate(run.figures, 1):
            drawing.savefig(options.figures / f"{options.page.stem}-{count}-line-{line}.png")
    for words in run.notes:
        print(f"No longer holds: {words}")
    for fault in run.faults:
        print(f"{options.page}: {fault}")
    return int(bool(run.faults))


if __name__ == "__main__":
    sys.exit(main())
