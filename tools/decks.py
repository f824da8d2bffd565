"""Which pages are decks of slides, and which pages each one draws on."""

from pathlib import Path
from typing import NamedTuple

from . import myst

FOLDER = "slides"


class Source(NamedTuple):
    """What a `{from}` names."""

    page: str
    heading: str
    """The address of one of its sections, or empty for the whole page."""

    @classmethod
    def named(cls, argument: str) -> "Source":
        path, _, heading = argument.strip().partition("#")
        return cls(path.removesuffix(".md"), heading)


def is_deck(name: str) -> bool:
    return name.startswith(f"{FOLDER}/") and name != f"{FOLDER}/index"


def drawn_on(root: Path, name: str) -> list[str]:
    """The pages without which this one cannot be written. Only a deck has any."""
    text = (root / f"{name}.md").read_text("utf-8") if is_deck(name) else ""
    found = (myst.directive(token, line) for token, line in myst.walk(text))
    pages = {Source.named(one.argument).page for one in found if one and one.name == "from"}
    return sorted(page for page in pages if (root / f"{page}.md").is_file())
