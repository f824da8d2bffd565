"""Dress the pages that run Python, and give the site its Python. A book with none gets none."""

import json
import re
import shutil
from html import unescape
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.highlighting import PygmentsBridge

from tools.extension.theme import desk, pyodide
from tools.extension.theme.bundles import bundle, bundled_packages
from tools.extension.theme.licences import (
    LICENCE_FILE,
    Licence,
    Owner,
    bundled,
    shipped_in,
    shipped_with,
)

EXERCISE = '<div class="exercise"'
LISTING = re.compile(r'<pre class="python"><code>(.*?)</code></pre>', re.S)
EDITOR, INVENTORY = "editor.js", ".cyclonedx.json"
# Pyodide's package on npm holds no licence files, so these are copies.
LICENCES = Path(__file__).with_name("pyodide-licences")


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


def _crates(inventory: bytes) -> str:
    """A wheel that was written in Rust lists the libraries inside it, but holds no texts."""
    lines = [
        f"{crate['name']} {crate['version']}: {crate['licenses'][0]['expression']}. "
        + crate.get("author", "")
        for crate in json.loads(inventory)["components"]
        if crate["scope"] == "required"
    ]
    return "\n".join(["It holds these Rust libraries, whose sources are at crates.io:", *lines])


def _in_wheel(wheel: Path) -> Licence:
    with ZipFile(wheel) as archive:
        names = [n for n in archive.namelist() if LICENCE_FILE.search(n) and not n.endswith("/")]
        texts = [archive.read(name).decode() for name in names]
        texts += [_crates(archive.read(n)) for n in archive.namelist() if n.endswith(INVENTORY)]
    return Licence(" ".join(wheel.name.split("-")[:2]), "\n\n".join(texts))


def owned() -> list[Owner]:
    about, zips = pyodide.about(), [f"{name}.zip" for name in pyodide.ZIPPED]
    source = "whose source is at github.com/pyodide/pyodide"
    copies = {
        f"Pyodide {about['version']}, {source}": "pyodide.txt",
        f"CPython {about['python']}": "cpython.txt",
    }
    return [
        Owner(
            "Pyodide, CPython and the packages that run Python in a page",
            [f"python/{name}" for name in (*pyodide.copied(), *zips, pyodide.INDEX)],
            [
                *(Licence(t, (LICENCES / name).read_text("utf-8")) for t, name in copies.items()),
                *bundled("pyodide"),
                *map(_in_wheel, pyodide.wheels()),
                *map(shipped_with, ("lazy-loader", "markupsafe")),
            ],
        ),
        Owner(
            "CodeMirror, the exercises' editor",
            [f"python/{EDITOR}"],
            [shipped_in(folder) for folder in bundled_packages(EDITOR)],
        ),
        *desk.owned(),
    ]


def connect(app: Sphinx) -> None:
    app.connect("html-page-context", dress_exercises)
    app.connect("html-page-context", dress_desk)
    app.connect("build-finished", write_python)
