"""Join the built pages into one, with contents and every answer open, and print it."""

import posixpath
import re
import sys
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from bs4 import BeautifulSoup, Tag
from playwright.sync_api import sync_playwright
from pypdf import PdfReader, PdfWriter
from pypdf.generic import Fit, IndirectObject

from . import DOWNLOAD_NAME, ROOT
from .build import site_folder
from .chromium import find_chromium
from .contents import Page, pages
from .templating import render

PDF = ROOT / "_build" / f"{DOWNLOAD_NAME}.pdf"
SCREEN_ONLY = (
    "script, .needs-script, .screen-only, .ptd-launch, .headerlink, .offline, .toctree-wrapper, "
    ".section-number, .desk-tool, details.hide:not(.exercise > *)"
)


def _anchor(name: str, fragment: str = "") -> str:
    return re.sub(r"\W", "-", f"{name}--{fragment}")


def _article(page: Page, whole: BeautifulSoup, address: str) -> Tag:
    """A page's text, with its ids made unique and its links pointing into the joined page.

    A link to anything that is not printed leads to the site, if that has an `address`.
    """
    printed = {listed.name for listed in pages()}
    (article,) = whole.select("article")
    for unwanted in article.select(SCREEN_ONLY):
        unwanted.decompose()
    for answer in article.select("details"):
        answer["open"] = ""
    for target in article.select("[id]:not(svg *, .lab *)"):
        target["id"] = _anchor(page.name, str(target["id"]))
    for link in article.select("a[href]:not([href*='://'])"):
        path, mark, fragment = str(link["href"]).partition("#")
        name = posixpath.normpath(posixpath.join(posixpath.dirname(page.name), path))
        target_page = name.removesuffix(".html") if path else page.name
        if target_page in printed:
            link["href"] = "#" + _anchor(target_page, fragment)
        elif address:
            link["href"] = address + name + mark + fragment
        else:
            link.unwrap()
    article["id"] = _anchor(page.name)
    return article


def _solve_once(chapters: dict[Page, Tag]) -> None:
    """Print a coding exercise's solution with its last copy, and point there from the others."""
    pointers: dict[str, str] = {}
    for article in reversed(chapters.values()):
        for box in article.select(".exercise"):
            (solution,), name = box.select("details"), str(box["data-name"])
            if name in pointers:
                solution.replace_with(BeautifulSoup(pointers[name], "html.parser"))
            else:
                del solution["class"]  # Paper leaves out the heading of a details.hide.
                link = f'<a href="#{box["id"]}">{escape(article.select("h1")[0].get_text())}</a>'
                pointers[name] = f"<p>The worked solution is in “{link}”.</p>"


def _sections(article: Tag) -> dict[str, str]:
    """The title of each main section, by its anchor."""
    found = article.select(":scope > section > section:has(> h2)")
    return {str(part["id"]): " ".join(part.select("h2")[0].get_text().split()) for part in found}


def _add_bookmarks(target: Path, chapters: dict[Page, Tag]) -> None:
    """Chromium's own have no parts or numbers, and lose the space where a heading wraps."""
    reader = PdfReader(target)
    places, writer = reader.named_destinations, PdfWriter(clone_from=reader)

    def mark(title: str, anchor: object, parent: IndirectObject | None) -> IndirectObject:
        place = places[f"/{anchor}"]
        number = reader.get_destination_page_number(place) or 0
        fit = Fit.xyz(top=place.top)
        return writer.add_outline_item(
            title=title, page_number=number, parent=parent, fit=fit, is_open=parent is None
        )

    marks: dict[str | Page, IndirectObject] = {}
    for page, article in chapters.items():
        if page.part and page.part not in marks:
            marks[page.part] = mark(page.part, article["id"], None)
        title = article.select("h1")[0].get_text()
        title = f"{page.number}. {title}" if page.number else title
        marks[page] = mark(title, article["id"], marks.get(page.parent or page.part))
        for anchor, heading in _sections(article).items():
            mark(heading, anchor, marks[page])
    writer.page_mode = "/UseOutlines"
    writer.write(target)


def write_pdf(site: Path, target: Path) -> None:
    """Print twice, since the contents need the page numbers of the first printing."""
    parsed = {
        page: BeautifulSoup((site / f"{page.name}.html").read_text("utf-8"), "html.parser")
        for page in pages()
    }
    front, first = next(iter(parsed.items()))
    sheets = dict.fromkeys(
        ((site / page.name).parent / str(link["href"]).split("?")[0]).resolve().as_uri()
        for page, whole in parsed.items()
        for link in whole.select("link[rel=stylesheet]")
    )
    canonical = first.select_one("link[rel=canonical]")
    address = str(canonical["href"]).removesuffix(f"{front.name}.html") if canonical else ""
    chapters = {page: _article(page, whole, address) for page, whole in parsed.items()}
    _solve_once(chapters)
    book = {
        "title": first.select("title")[0].get_text(),
        "cover": str(chapters.pop(front)),
        "address": address,
        "sections": [anchor for article in chapters.values() for anchor in _sections(article)],
    }
    numbers: dict[str, int] = {}
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=find_chromium()).new_page()
        joined = Path(scratch, "book.html")
        for _ in range(2):
            html = render("printed.html", **book, sheets=sheets, chapters=chapters, numbers=numbers)
            joined.write_text(html, encoding="utf-8")
            tab.goto(joined.as_uri())
            tab.evaluate("Promise.all([...document.fonts].map(font => font.load()))")
            tab.pdf(path=target, format="A4", print_background=True, tagged=True)
            reader = PdfReader(target)
            numbers = {
                name.lstrip("/"): 1 + (reader.get_destination_page_number(place) or 0)
                for name, place in reader.named_destinations.items()
            }
    _add_bookmarks(target, chapters)


if __name__ == "__main__":
    try:
        write_pdf(site_folder(), PDF)
    except FileNotFoundError as error:
        sys.exit(f"Could not print the book: {error}")
    print(f"Wrote {PDF.relative_to(ROOT)}")
