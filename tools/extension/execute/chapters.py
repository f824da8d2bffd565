"""Execute chapters strictly, reporting each fault at its own line.

Emits ``chapter-executed(app, docname, notebook, evals)`` once a chapter has run to its end.
``evals`` lists the expression and outputs of each ``{eval}``, in page order.
"""

import ast
import re
from functools import partial
from pathlib import Path

from nbformat import NotebookNode
from sphinx.application import Sphinx

from lessonlib.claims import MIME_TYPE as CLAIM
from tools import contents
from tools.extension import internals
from tools.extension.cache.freshness import recordings
from tools.extension.cache.replay import Session
from tools.extension.checks.claims import Claim, Heard
from tools.extension.checks.locations import page_source, report
from tools.extension.checks.metadata import check_readable
from tools.extension.checks.outputs import objection, readable_text
from tools.extension.execute.kernel import Fault
from tools.extension.execute.warming import Kernels
from tools.extension.references.exhibits import Numbering

HIDDEN_OUTPUT = {"remove-cell", "remove-output"}
LANGUAGE = {"name": "python", "file_extension": ".py", "pygments_lexer": "ipython3"}


def describe(fault: Fault, subject: str) -> str:
    verb = {"error": "failed", "warning": "warned", "stderr": "wrote to stderr"}[fault.kind]
    return f"{subject} {verb}: {fault.text}"


def last_statement(code: str) -> int:
    """The line of the statement whose value a cell displays."""
    try:
        return ast.parse(code).body[-1].lineno
    except (SyntaxError, IndexError):  # IPython's magics are not Python.
        return 1


class Chapter:
    """Runs every cell, hidden or not, as the page is rendered from top to bottom."""

    def __init__(
        self, app: Sphinx, kernels: Kernels, notebook: NotebookNode, fences: list[int], timeout: int
    ) -> None:
        self.app, self.docname = app, app.env.docname
        self.notebook, self.fences = notebook, fences
        self.lines = page_source(app.env).split("\n")
        self.session = Session(recordings(app) / f"{self.docname}.json", kernels.launch, timeout)
        self.evals: list[tuple[str, list[NotebookNode]]] = []
        self.cells_done = self.execution_count = 0
        self.stopped = False
        self.heard = Heard([], [])
        listed = [page for page in contents.pages(Path(app.srcdir)) if page.name == self.docname]
        self.numbering = Numbering(listed[0].number if listed else None)
        self.causes: set[str] = set()
        notebook.metadata["language_info"] = LANGUAGE

    def first_line(self, index: int, code: str) -> int:
        """The line at which a cell's code starts, below the fence and any options."""
        fence = self.fences[index]
        wanted = [line.strip() for line in code.split("\n")]
        for start in range(fence, len(self.lines)):
            if [line.strip() for line in self.lines[start : start + len(wanted)]] == wanted:
                return start + 1
        return fence

    def run_cell(self, index: int) -> None:
        cell = self.notebook.cells[index]
        # IPython drops leading blank lines before it numbers the rest.
        code = re.sub(r"\A\s*\n", "", cell.source)
        statements = code.split("\n")
        above = self.first_line(index, code) - 1
        outputs, faults = self.session.run(code)
        cell.outputs = self.without_claims(outputs, above)
        self.execution_count += 1
        cell.execution_count = self.execution_count
        for output in cell.outputs:
            if "execution_count" in output:
                output.execution_count = self.execution_count

        by_line: dict[int, str] = {}
        for fault in faults:
            line = fault.line if fault.line and fault.line <= len(statements) else None
            line = line or last_statement(code)
            self.stopped |= fault.kind == "error"
            if fault.kind == "error" or line not in by_line:
                by_line[line] = describe(fault, "This cell")
        for line, message in by_line.items():
            report(self.docname, above + line, message)

        tags = set(cell.metadata.get("tags", []))
        if self.stopped or tags & HIDDEN_OUTPUT:
            return
        problem = objection(cell.outputs, cell.metadata)
        if "answer" in tags and cell.outputs:
            problem = (
                "is tagged answer but has output. "
                "Name the result here, and show it with {eval} in the dropdown."
            )
        if problem:
            report(self.docname, above + last_statement(code), f"This cell {problem}")
            cell.outputs = []
        self.heard.shown.extend(map(readable_text, cell.outputs))
        title = self.numbering.number(cell)
        if title:
            cell.metadata["exhibit"] = title
        if "name" in cell.metadata:
            self.name(cell.metadata["name"], title, self.fences[index])

    def without_claims(self, outputs: list[NotebookNode], above: int) -> list[NotebookNode]:
        for made in (output.data[CLAIM] for output in outputs if CLAIM in output.get("data", {})):
            self.heard.claims.append(Claim(made["holds"], made["words"], above + made["line"]))
        return [output for output in outputs if CLAIM not in output.get("data", {})]

    def name(self, name: str, title: str | None, line: int) -> None:
        """Let links point at a cell's figure or table."""
        if not title:
            report(self.docname, line, "This cell has a name, but shows no figure or table.")
        elif owner := internals.find_label(self.app.env, name):
            report(self.docname, line, f"duplicate label {name}, other instance in {owner.page}.md")
        else:
            internals.add_label(self.app.env, name, title)

    def run_cells_before(self, line: float) -> None:
        cells = self.notebook.cells
        while self.cells_done < len(cells) and not self.stopped:
            if cells[self.cells_done].cell_type == "code":
                if self.fences[self.cells_done] >= line:
                    return
                self.run_cell(self.cells_done)
            self.cells_done += 1

    def evaluate(self, expression: str, line: int) -> list[NotebookNode]:
        """The outputs of an ``{eval}``, or none if it or an earlier cell has been reported."""
        self.run_cells_before(line)
        if self.stopped:
            return []
        subject = f"{{eval}}`{expression}`"
        outputs, faults = self.session.run(expression.strip())
        if faults:
            fault = next((fault for fault in faults if fault.kind == "error"), faults[0])
            if fault.text not in self.causes:
                report(self.docname, line, describe(fault, subject))
            self.causes.add(fault.text)
            return []
        problem = objection(outputs, {})
        if not outputs or any(output.output_type == "stream" for output in outputs):
            problem = "gives no value to show. Write an expression, without print()."
        if problem:
            report(self.docname, line, f"{subject} {problem}")
            return []
        self.evals.append((expression, outputs))
        self.heard.shown.extend(map(readable_text, outputs))
        return outputs

    def close(self, *, rendered: bool) -> None:
        self.session.close()
        if rendered and not self.stopped:
            self.app.env.temp_data["heard"] = self.heard
            self.app.emit("chapter-executed", self.docname, self.notebook, self.evals)


def connect(app: Sphinx) -> None:
    kernels = Kernels(app)
    internals.execute_with(partial(Chapter, app, kernels))
    app.add_event("chapter-executed")
    app.connect("builder-inited", kernels.warm_up_early, priority=100)
    app.connect("env-before-read-docs", kernels.warm_up)
    app.connect("source-read", check_readable, priority=200)
    app.connect("build-finished", kernels.close)
