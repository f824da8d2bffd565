"""Give each deck its own frame, with reveal.js to present it."""

import shutil
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from tools import decks
from tools.extension.theme import assets, bundles
from tools.extension.theme.licences import Owner, shipped_in

SCRIPT, STYLE, BASE = "slides.js", "reveal.css", "slides-base.css"


def owned() -> list[Owner]:
    # The speaker's view comes with marked built in. It is pinned only for its licence.
    packages = [*bundles.bundled_packages(SCRIPT), bundles.packages() / "marked"]
    return [Owner("The slides", [SCRIPT, STYLE, BASE], list(map(shipped_in, packages)))]


def write_assets(app: Sphinx) -> None:
    if app.builder.format == "html":
        static = app.outdir / "_static"
        shutil.copyfile(bundles.bundle(SCRIPT), static / SCRIPT)
        shutil.copyfile(bundles.packages() / "reveal.js/dist" / STYLE, static / STYLE)
        (static / BASE).write_text(assets.joined_css("type", "code", "results"), "utf-8")


def choose_frame(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> str | None:
    return "slides.html" if decks.is_deck(page) else None


def connect(app: Sphinx) -> None:
    app.connect("builder-inited", write_assets)
    app.connect("html-page-context", choose_frame)
