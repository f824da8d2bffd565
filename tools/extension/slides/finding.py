"""Find one piece of a page that has been run, by a few of its words."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from bs4 import BeautifulSoup, Tag
from docutils import nodes

from tools.problems import did_you_mean

T = TypeVar("T")


class NotFoundError(Exception):
    """A deck asks for something that its page does not have, or has twice."""


def only(found: Iterable[T], what: str, describe: Callable[[T], str]) -> T:
    """The one match. Copies that read alike count as one."""
    different = {" ".join(describe(one).split()): one for one in found}
    if not different:
        raise NotFoundError(f"has no {what}.")
    if len(different) > 1:
        first, second, *_ = (text[:60] for text in different)
        raise NotFoundError(
            f'has more than one {what}: "{first}" and "{second}". Give more words, or name a '
            "section in {from}."
        )
    return next(iter(different.values()))


def named(name: str, kind: str, known: dict[str, T]) -> T:
    if name not in known:
        choice = did_you_mean(name, tuple(known)) or f" It has: {', '.join(known) or 'none'}."
        raise NotFoundError(f'has no {kind} "{name}".{choice}')
    return known[name]


def section(page: nodes.document, heading: str) -> nodes.Element:
    if not heading:
        return page
    sections = {str(part.get("slug", part["ids"][0])): part for part in page.findall(nodes.section)}
    return named(heading, "section", sections)


def html(scope: nodes.Element, opening: str) -> Iterator[str]:
    """The outputs of cells and {eval}s that hold this markup."""
    return (raw.astext() for raw in scope.findall(nodes.raw) if opening in raw.astext())


def widget(scope: nodes.Element, kind: str, name: str) -> str:
    """A lab or a marked question, by its name in Python. Its id is made of that and its kind."""
    opening = f'<div class="{kind}" id="'
    found = {}
    for markup in html(scope, opening):
        anchor = markup.partition(opening)[2].partition('"')[0]
        found["_".join(word for word in anchor.split("-") if word != kind)] = markup
    return named(name, kind, found)


def parsed(markup: str) -> Tag:
    return BeautifulSoup(markup, "html.parser")


def raw(markup: object) -> nodes.raw:
    return nodes.raw("", str(markup), format="html")
