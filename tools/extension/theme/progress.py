"""The page of a reader's progress, and the scripts that keep it."""

import html
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from tools import ROOT, contents
from tools.extension.theme.licences import Licence, Owner

CATALOGUE, REVIEW = "catalogue.js", "review-questions.js"
TASK = re.compile(r'<div\b[^>]*\bid="(question|exercise|guess)-(\w[\w-]*)"[^>]*>')
QUESTION = re.compile(r'<div class="question" id="question-(\w+)".*?</script></div>', re.DOTALL)
KINDS = {"question": "questions", "exercise": "exercises", "guess": "guesses"}
NO_SCRIPT = (
    '<p class="needs-script" id="questions-need-script">Marking needs JavaScript, which is not '
    "running. You can still compare your answers with the worked solutions.</p>"
)


def owned() -> list[Owner]:
    licence = Licence("Its code and text", (ROOT / "LICENSE").read_text("utf-8"))
    return [Owner("The book’s list of questions", [CATALOGUE, REVIEW], [licence])]


def tasks(page: str) -> Iterator[dict[str, str]]:
    """The questions, exercises and guesses in a page's HTML."""
    for found in TASK.finditer(page):
        tag, kind, name = found[0], found[1], found[2]
        if re.search(rf'class="(?:[^"]* )?{kind}[ "]', tag):
            titled = re.search(r'data-title="([^"]*)"', tag)
            title = html.unescape(titled[1]) if titled else name.replace("_", " ").capitalize()
            yield {"kind": KINDS[kind], "name": name, "title": title, "id": f"{kind}-{name}"}


def is_chapter(page: contents.Page, text: str) -> bool:
    """Whether it is a page to work through, and not one to look things up in."""
    return bool((page.parent or page).number) or any(tasks(text))


def _write_script(app: Sphinx, file: str, name: str, content: object) -> None:
    """A script, since a page that was opened from the zip cannot fetch JSON."""
    text = json.dumps(content, separators=(",", ":"))
    (app.outdir / "_static" / file).write_text(f"window.{name}={text};\n", "utf-8")


def add_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    """Every other page has been written by now, whether by this build or by an earlier one."""
    chapters = []
    questions: dict[str, str] = {}
    for page in contents.pages(Path(app.srcdir))[1:]:
        file = app.outdir / f"{page.name}.html"
        if page.name not in app.env.titles or not file.exists():
            continue
        text = file.read_text("utf-8")
        questions |= {found[1]: found[0] for found in QUESTION.finditer(text)}
        if is_chapter(page, text):
            title = app.env.titles[page.name].astext()
            about = {"name": page.name, "title": title, "number": page.number, "part": page.part}
            chapters.append(about | {"tasks": list(tasks(text))})
    _write_script(app, CATALOGUE, "ptdCatalogue", chapters)
    _write_script(app, REVIEW, "ptdReview", questions)
    yield "progress", {"chapters": chapters}, "progress.html"


def add_scripts(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    body, opening = context.get("body", ""), '<div class="question"'
    if opening in body:
        context["body"] = body.replace(opening, NO_SCRIPT + opening, 1)
    if "guess-result" in body or opening in body or page == "progress":
        app.add_js_file("question.js", loading_method="defer")
    if "guess-result" in body:
        app.add_js_file("guess.js", loading_method="defer", priority=510)
    if page == "progress":
        app.add_css_file("progress-page.css", priority=600)
        app.add_js_file("progress-page.js", loading_method="defer", priority=700)
    listed = [one for one in contents.pages(Path(app.srcdir)) if one.name == page]
    tracked = any(is_chapter(one, body) for one in listed)
    about: dict[str, Any] = {"data-chapter": page} if tracked else {}
    # After the scripts that change a page's height, so that the reader's place is found again.
    app.add_js_file("place.js", loading_method="defer", priority=600, **about)


def connect(app: Sphinx) -> None:
    app.add_css_file("progress.css", priority=610)
    app.add_js_file("progress.js", loading_method="defer", priority=450)
    app.connect("html-collect-pages", add_page)
    app.connect("html-page-context", add_scripts)
