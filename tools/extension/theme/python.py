"""Dress the pages that run Python, and give the site its Python. A book with none gets none."""

import re
import shutil
from html import unescape
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.highlighting import PygmentsBridge

from tools.extension.theme import desk, pyodide, pyodide_licences
from tools.extension.theme.bundles import bundle, bundled_packages
from tools.extension.theme.licences import (
    Owner,
    shipped_in,
)

EXERCISE = '<div class="exercise"'
LISTING = re.compile(r'<pre class="python"><code>(.*?)</code></pre>', re.S)
EDITOR = "editor.js"


def dress_exercises(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    def coloured(listing: re.Match[str]) -> str:
        return PygmentsBridge().highlight_block(unescape(listing[1]), "python")

    if EXERCISE in context.get("body", ""):
        context["body"] = LISTING.sub(coloured, context["body"])
        app.add_css_file("exercise.css", priority=650)
        for script in ("python.js", "exercise.js"):
            app.add_js_file(script, loading_method="defer")


def dress_desk(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    if desk.PLACE in context.get("body", ""):
        desk.dress(app, context)


def write_python(app: Sphinx, error: Exception | None) -> None:
    """Look at the pages on disk, since a build writes only those that have changed."""
    if error or app.builder.format != "html":
        return
    folder = app.outdir / "_static/python"
    shutil.rmtree(folder, ignore_errors=True)
    pages = (page.read_text("utf-8") for page in app.outdir.rglob("*.html"))
    if any(EXERCISE in page or desk.DESK in page for page in pages):
        pyodide.write(folder)
        shutil.copyfile(bundle(EDITOR), folder / EDITOR)


def owned() -> list[Owner]:
    editor = [shipped_in(folder) for folder in bundled_packages(EDITOR)]
    return [
        pyodide_licences.owner(),
        Owner("CodeMirror, the exercises' editor", [f"python/{EDITOR}"], editor),
        *desk.owned(),
    ]


def connect(app: Sphinx) -> None:
    app.connect("html-page-context", dress_exercises)
    app.connect("html-page-context", dress_desk)
    app.connect("build-finished", write_python)
