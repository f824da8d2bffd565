"""The theme's style sheets and scripts, with the palette and the favicon that it generates."""

import re
from fnmatch import fnmatch
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from lessonlib.show.palette import THEMES
from tools.extension.internals import asset_file
from tools.extension.theme import FILES, fonts
from tools.extension.theme.licences import Owner

STYLE_SHEETS = ("type", "frame", "icons", "boxes", "code", "results", "front", "print")
# Sphinx and its extensions add these to any theme. This one styles the same things itself.
UNUSED = ("basic.css", "pygments.css", "mystnb.*.css", "sphinx-design*.css", "design-tabs.js")


def palette_css() -> str:
    """The ``--ptd-*`` variables: dark on a screen if the system or the reader asks for it."""
    light, dark = (
        f"color-scheme:{scheme};"
        + "".join(f"--ptd-{name}:{pair[side]};" for name, pair in THEMES.items())
        for side, scheme in enumerate(["light", "dark"])
    )
    return (
        f":root{{{light}}}\n"
        f"@media screen{{:root[data-theme=dark]{{{dark}}}}}\n"
        "@media screen and (prefers-color-scheme:dark)"
        f"{{:root:not([data-theme=light]){{{dark}}}}}\n"
    )


def joined_css(*names: str) -> str:
    """The palette, the fonts and these style sheets as one, which compresses much better."""
    sheets = [(FILES / f"static/{name}.css").read_text("utf-8") for name in names]
    joined = "".join([palette_css(), *(face.rule() for face in fonts.FACES), *sheets])
    return re.sub(r"(?s)/\*.*?\*/", "", joined)


def owned() -> list[Owner]:
    return [Owner("The book's style sheets, joined", ["book.css"], [])]


def write_styles(app: Sphinx) -> None:
    if app.builder.format != "html":
        return
    static = app.outdir / "_static"
    static.mkdir(parents=True, exist_ok=True)
    (static / "palette.css").write_text(palette_css(), "utf-8")
    (static / "book.css").write_text(joined_css(*STYLE_SHEETS), "utf-8")
    favicon = app.builder.templates.render("mark.svg", {"colours": palette_css()})
    (static / "favicon.svg").write_text(favicon, "utf-8")


def unlink_unused(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    for key in ("css_files", "script_files"):
        context[key] = [
            asset
            for asset in context.get(key, [])
            if not any(fnmatch(asset_file(asset), pattern) for pattern in UNUSED)
        ]


def delete_unused(app: Sphinx, error: Exception | None) -> None:
    for pattern in UNUSED:
        for path in list((app.outdir / "_static").glob(pattern)):
            path.unlink()


def connect(app: Sphinx) -> None:
    app.add_html_theme("book", str(FILES))
    app.add_css_file("book.css", priority=600)
    app.add_js_file("store.js", loading_method="defer", priority=400)
    app.add_js_file("page.js", loading_method="defer")
    app.connect("builder-inited", write_styles)
    app.connect("html-page-context", unlink_unused, priority=900)
    app.connect("build-finished", delete_unused, priority=900)
