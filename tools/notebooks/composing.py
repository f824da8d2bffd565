"""Put a page's pieces and results together as a notebook."""

from collections.abc import Callable, Sequence
from functools import partial

from ipykernel.ipkernel import IPythonKernel
from nbformat import NotebookNode, v4

from lessonlib.show.prose import as_html, filled, missing
from tools import myst
from tools.contents import Page
from tools.extension.export.collapse import collapse
from tools.extension.export.limits import with_checks
from tools.extension.export.plain_markdown import PlainMarkdown
from tools.extension.export.starters import with_starters
from tools.extension.export.values import in_turn
from tools.extension.references.exhibits import Numbering
from tools.notebooks import prose
from tools.notebooks.layout import Piece
from tools.notebooks.links import Links
from tools.notebooks.notes import mark_claims
from tools.notebooks.running import Results
from tools.templating import render

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def code_cells(page: Page, pieces: Sequence[Piece], results: Results) -> dict[str, NotebookNode]:
    """The page's own cells, by id. A piece that shows a figure or table takes it as its title."""
    numbering, outputs, cells = Numbering(page.number), iter(results.cells), {}
    for piece in pieces:
        if isinstance(written := piece.content, myst.Directive):
            cell = v4.new_code_cell(
                written.body.strip("\n"), metadata={"tags": sorted(written.tags)}
            )
            shown = next(outputs, [])
            cell.outputs = [] if written.tags & {"remove-cell", "remove-output"} else shown
            for output in cell.outputs:  # The reader's kernel has run nothing yet.
                output.update({"execution_count": None} if "execution_count" in output else {})
            if title := numbering.number(cell):
                piece.title = cell.metadata["exhibit"] = title
            cells[piece.id] = cell
    return cells


def _values(results: Results) -> Callable[[str], str]:
    """Gives each {eval}'s HTML."""
    absent, found = missing("not computed"), []
    for expression, outputs in results.values:
        shown = "".join(as_html(output.data) for output in outputs if "data" in output)
        found.append((expression, shown if outputs else absent))
    return in_turn(found, otherwise=absent)


def _text_cell(source: str, page: Page, links: Links, values: Callable[[str], str]) -> NotebookNode:
    link = partial(links.link, page.name)
    cell: NotebookNode
    if prose.needs_a_cell(source):
        template = prose.template(source, link, links.term)
        shown = filled(template, values)
        output = v4.new_output(
            "display_data", {shown.mime: shown.content, "text/plain": shown.text}
        )
        cell = v4.new_code_cell(
            prose.code(template), metadata={"tags": ["prose"]}, outputs=[output]
        )
    else:
        cell = v4.new_markdown_cell(PlainMarkdown(values, link, links.term).convert(source))
    return cell


def compose(
    page: Page, code: dict[str, NotebookNode], results: Results, links: Links
) -> NotebookNode:
    values, cells = _values(results), []
    for piece in links.pages[page.name]:
        text = piece.content
        cells.append(
            _text_cell(text, page, links, values) if isinstance(text, str) else code[piece.id]
        )
        cells[-1].id = piece.id
    mark_claims(cells)
    cells = with_checks(with_starters(cells))
    for cell in cells:
        collapse(cell)
    if code:
        givens = any("givens" in cell.metadata.tags for cell in code.values())
        advice = render("live-preface.md", givens=givens, error=results.error)
        cells.insert(1, v4.new_markdown_cell(advice, id="what_to_do"))
    names = list(links.pages)
    for following in names[names.index(page.name) + 1 :][:1]:
        onward = f"Next: {links.page(following).link('')}"
        cells.append(v4.new_markdown_cell(onward, id="next_page"))
    # JupyterLab would add the language itself, and then ask to save a notebook that was only read.
    metadata = {"kernelspec": KERNEL, "language_info": IPythonKernel.language_info}
    notebook: NotebookNode = v4.new_notebook(cells=cells, metadata=metadata)
    return notebook
