"""Put the scripts and styles of labs and marked questions in the site, and on their pages."""

import hashlib
import inspect
import re
import shutil
from importlib.metadata import version
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from lessonlib.show.widgets import WEB, vega_script
from tools.extension.cache.shared import cached

PICTURES = re.compile(r'<script type="application/json" class="lab-pictures">(.*?)</script>')


def bundle_vega(folder: Path) -> None:
    stamp = f"// Vega (BSD-3-Clause), from vl-convert {version('vl-convert-python')}\n"
    (folder / "vega.js").write_text(stamp + vega_script(), "utf-8")


def write_assets(app: Sphinx) -> None:
    if app.builder.format != "html":
        return
    static = app.outdir / "_static"
    static.mkdir(parents=True, exist_ok=True)
    for asset in WEB.iterdir():
        (static / asset.name).write_bytes(asset.read_bytes())
    key = Path(__file__).read_bytes(), inspect.getsource(vega_script), version("vl-convert-python")
    shutil.copy(cached("vega", key, bundle_vega) / "vega.js", static)


def add_scripts(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    for kind in ("lab", "question"):
        if f'<div class="{kind}"' in context.get("body", ""):
            app.add_js_file(f"{kind}.js", loading_method="defer")


def set_pictures_aside(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    """Move what a lab draws into a script beside its page: from the zip, only a script can load."""
    names: list[str] = []

    def move(found: re.Match[str]) -> str:
        path = app.outdir / f"{page}.lab{len(names) + 1}.js"
        names.append(path.name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"document.currentScript.pictures = {found[1]};\n", "utf-8")
        stamp = hashlib.sha256(found[1].encode()).hexdigest()[:8]
        return f'<span class="lab-pictures" data-src="{path.name}?v={stamp}" hidden></span>'

    if "body" in context:
        context["body"] = PICTURES.sub(move, context["body"])


def connect(app: Sphinx) -> None:
    app.add_css_file("lab.css", priority=600)
    app.add_css_file("question.css", priority=610)
    app.connect("builder-inited", write_assets)
    app.connect("html-page-context", add_scripts)
    app.connect("html-page-context", set_pictures_aside)
