"""Offer each chapter as an .ipynb that reads properly in plain Jupyter and runs anywhere."""

import json
import posixpath
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import docname_join

from tools import contents
from tools.extension import internals
from tools.extension.export.collapse import collapse
from tools.extension.export.includes import with_includes
from tools.extension.export.limits import with_checks
from tools.extension.export.names import binder_link, file_names
from tools.extension.export.plain_markdown import Destination, PlainMarkdown
from tools.extension.export.plain_outputs import as_markdown, make_plain
from tools.extension.export.spoilers import without_spoilers
from tools.extension.export.starters import with_starters
from tools.extension.export.values import in_turn
from tools.templating import render

Evals = list[tuple[str, list[NotebookNode]]]


def record(app: Sphinx, docname: str, notebook: NotebookNode, evals: Evals) -> None:
    """Keep the results, so that a new address or title needs no second run of the chapter."""
    path = _record_path(app, docname)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"notebook": notebook, "evals": evals}), encoding="utf-8")


def forget(app: Sphinx, env: BuildEnvironment, docname: str) -> None:
    _record_path(app, docname).unlink(missing_ok=True)


def write(
    app: Sphinx, docname: str, template: str, context: dict[str, Any], tree: nodes.document | None
) -> None:
    """Write a chapter's download, and tell the page's template where it is."""
    if app.builder.name != "html" or not _record_path(app, docname).exists():
        return
    results = json.loads(_record_path(app, docname).read_text(encoding="utf-8"))
    context["notebook"] = f"_sources/{docname}.ipynb"
    context["binder"] = binder_link(app.config.repository, _live_name(app, docname))
    path = Path(app.outdir, context["notebook"])
    path.parent.mkdir(parents=True, exist_ok=True)
    notebook = plain_notebook(
        app, docname, nbformat.from_dict(results["notebook"]), nbformat.from_dict(results["evals"])
    )
    nbformat.write(notebook, path)


def plain_notebook(app: Sphinx, docname: str, executed: NotebookNode, evals: Evals) -> NotebookNode:
    page = _destination(app, internals.Target(docname, "", "")).url
    values = []
    for expression, outputs in evals:
        for output in outputs:
            make_plain(output, page)
        shown = [as_markdown(output["data"]) for output in outputs if "data" in output]
        values.append((expression, "".join(shown)))
    # An {eval} with no value has already failed the build, with its line.
    value = in_turn(values, otherwise="")
    markdown = PlainMarkdown(
        value, link=lambda target: _link(app, docname, target), term=lambda name: _term(app, name)
    )
    folder = Path(app.env.doc2path(docname)).parent
    cells = [_preface(app, docname)]
    for cell in with_checks(with_starters(without_spoilers(executed.cells))):
        if cell.cell_type == "markdown":
            cell.source = markdown.convert(with_includes(cell.source, folder))
        for output in cell.get("outputs", []):
            make_plain(output, page)
        cells.append(cell)
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
        collapse(cell)
    kernel = {k: v for k, v in executed.metadata.items() if k in ("kernelspec", "language_info")}
    notebook: NotebookNode = nbformat.v4.new_notebook(cells=cells, metadata=kernel)
    return notebook


def _live_name(app: Sphinx, docname: str) -> str | None:
    return file_names(contents.pages(Path(app.srcdir))).get(docname)


def _preface(app: Sphinx, docname: str) -> NotebookNode:
    text = render(
        "download-preface.md",
        repository=app.config.repository,
        binder=binder_link(app.config.repository, _live_name(app, docname)),
    )
    cell: NotebookNode = nbformat.v4.new_markdown_cell(text)
    return cell


def _link(app: Sphinx, docname: str, target: str) -> Destination:
    path, _, anchor = target.partition("#")
    if label := internals.find_label(app.env, path or anchor):
        return _destination(app, label)
    page = docname_join(docname, posixpath.splitext(path)[0]) if path else docname
    if page not in app.env.titles:
        return Destination(target, None)
    top = internals.Target(page, anchor, app.env.titles[page].astext())
    return _destination(app, internals.headings(app.env, page).get(anchor, top))


def _term(app: Sphinx, name: str) -> Destination:
    entry = internals.find_term(app.env, name)
    return _destination(app, entry) if entry else Destination(name, None)


def _destination(app: Sphinx, target: internals.Target) -> Destination:
    site = app.config.html_baseurl
    url = f"{site.rstrip('/')}/{target.page}.html#{target.anchor}".removesuffix("#")
    return Destination(target.title, url if site else None)


def _record_path(app: Sphinx, docname: str) -> Path:
    return Path(app.doctreedir, f"{docname}.executed.json")


def connect(app: Sphinx) -> None:
    app.connect("chapter-executed", record)
    app.connect("env-purge-doc", forget)
    app.connect("html-page-context", write)
