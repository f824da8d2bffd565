"""Every use of a private API of Sphinx, MyST or Jupyter Book, and every patch to them.

None of this is promised to last, and some of it would fail in silence: Sphinx 8 ignores
`keep_going`, so a build with problems would pass. Unknown versions are therefore refused.
To move to a new one, read this file against its source, change KNOWN, and run `make test`.
"""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from docutils import nodes
from nbformat import NotebookNode, ValidationError
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import VersionRequirementError
from yaml import YAMLError

KNOWN = {
    "jupyter-book": "1.0",
    "myst-nb": "1.4",
    "myst-parser": "3.0",
    "sphinx": "7.4",
    "sphinx-design": "0.8",
    "sphinx-external-toc": "1.1",
    "sphinxcontrib-bibtex": "2.7",
}


def refuse_unknown_versions(installed: Callable[[str], str] = version) -> None:
    for package, series in KNOWN.items():
        if installed(package).split(".")[:2] != series.split("."):
            raise VersionRequirementError(
                f"The book's extension knows {package} {series}, but {installed(package)} is "
                "installed. Run `pip install -r requirements.txt`, or see "
                "tools/extension/internals.py for how to move to a new version."
            )


refuse_unknown_versions()  # before the imports that another version might not have

import myst_nb.sphinx_
from jupyter_book.sphinx import build_sphinx
from myst_nb.core.execute.base import NotebookClientBase
from myst_nb.core.read import (
    MystMetadataParsingError,
    is_myst_markdown_notebook,
    read_myst_markdown_notebook,
)
from myst_nb.core.render import get_mime_priority
from myst_nb.core.variables import VariableOutput, render_variable_outputs
from sphinx.util.logging import NAMESPACE, WarningStreamHandler
from sphinx.util.parallel import make_chunks, parallel_available

# Jupyter Book


def run_jupyter_book(root: Path, site: Path, settings: Mapping[str, object], jobs: int) -> bool:
    """What `jupyter-book build` does, but quietly and on several cores. True if it succeeds."""
    overrides = {"external_toc_path": (root / "_toc.yml").as_posix(), **settings}
    result = build_sphinx(
        root,
        site,
        noconfig=True,
        path_config=root / "_config.yml",
        confoverrides=overrides | {"latex_individualpages": False},
        quiet=True,
        jobs=jobs,
    )
    return bool(result == 0)


# Sphinx: warnings


def fail_on_warnings(app: Sphinx) -> None:
    """The same as `-W --keep-going`: report every problem, then exit with a failure."""
    app.warningiserror = False
    app.keep_going = True


def filter_warnings(app: Sphinx, keep: Callable[[logging.LogRecord], bool]) -> None:
    """`keep` may change a warning. One that it refuses is neither shown nor counted."""

    def counted(record: logging.LogRecord) -> bool:
        kept = keep(record)
        app._warncount -= not kept
        return kept

    for handler in logging.getLogger(NAMESPACE).handlers:
        if isinstance(handler, WarningStreamHandler):
            handler.addFilter(counted)


# Sphinx: reading and writing


def batch_size(app: Sphinx, docnames: Sequence[str]) -> int | None:
    """How many pages each process is given at a time, or None if they will be read in turn."""
    if parallel_available and app.parallel > 1 and len(docnames) > 5:
        return len(make_chunks(docnames, app.parallel)[0])
    return None


def starts_afresh(app: Sphinx) -> bool:
    """Whether Sphinx has kept nothing from an earlier build."""
    return bool(app.fresh_env_used)


def asset_file(asset: Any) -> str:
    """The file behind an entry in a page's `css_files` or `script_files`; empty if inline."""
    return str(asset.filename or "").removeprefix("_static/")


# Sphinx: what links can point at


class Target(NamedTuple):
    page: str
    anchor: str
    title: str


def defined_names(env: BuildEnvironment) -> dict[tuple[str, str], str]:
    """The page that defines each label, term and equation, by kind and name."""
    standard = env.domaindata["std"]
    names = {
        **standard["objects"],
        **{("label", name): at for name, at in standard["anonlabels"].items()},
        **{("equation", name): at for name, at in env.domaindata["math"]["objects"].items()},
    }
    return {name: page for name, (page, _) in names.items()}


def find_label(env: BuildEnvironment, name: str) -> Target | None:
    found = env.domaindata["std"]["labels"].get(name.lower())
    return Target(*found) if found else None


def add_label(env: BuildEnvironment, name: str, title: str) -> None:
    """For an anchor of this name, on the page that is being read."""
    standard = env.domaindata["std"]
    standard["anonlabels"][name.lower()] = env.docname, name
    standard["labels"][name.lower()] = env.docname, name, title


def numbered_by_sphinx(env: BuildEnvironment, name: str) -> bool:
    """Whether a label is that of a {figure} or {table} directive."""
    label = find_label(env, name)
    kinds = env.toc_fignumbers.get(label.page, {}).values() if label else []
    return any(label and label.anchor in numbers for numbers in kinds)


def find_term(env: BuildEnvironment, name: str) -> Target | None:
    found = env.domaindata["std"].get("terms", {}).get(name.lower())
    return Target(found[0], found[1], name) if found else None


def headings(env: BuildEnvironment, page: str) -> dict[str, Target]:
    """A page's headings, by the name that follows # in a Markdown link."""
    slugs = env.metadata[page].get("myst_slugs", {})
    return {slug: Target(page, anchor, title) for slug, (_, anchor, title) in slugs.items()}


def link_targets(env: BuildEnvironment) -> object:
    """Everything that one page can link to or show of another, in a stable order."""
    standard = env.domaindata["std"]
    tables = [standard["labels"], standard["anonlabels"], standard["objects"]]
    tables += [env.domaindata["math"]["objects"], env.toc_secnumbers, env.toc_fignumbers]
    tables += [{work.key: work.bibliography_key for work in env.domaindata["cite"]["citations"]}]
    return [sorted(table.items()) for table in tables], [
        (page, env.titles[page].astext(), env.toctree_includes.get(page), headings(env, page))
        for page in sorted(env.titles)
    ]


# sphinxcontrib-bibtex


def forget_works(app: Sphinx) -> None:
    """Have it parse the .bib file again. By itself it goes by the file's modification time."""
    kept = app.env.domaindata["cite"]
    kept["bibdata"] = kept["bibdata"]._replace(encoding="")


# sphinx-design


def start_of_dropdown(node: nodes.Node | None) -> int | None:
    """The position of the first block inside a dropdown, or None for any other node."""
    if isinstance(node, nodes.container) and node.get("design_component") == "dropdown":
        return 1 if node["has_title"] else 0
    return None


# MyST-NB

MIME_PRIORITY: list[str] = get_mime_priority("html", [])


class Runner(Protocol):
    """Runs a chapter's code as MyST-NB renders the page from top to bottom."""

    def run_cells_before(self, line: float) -> None: ...

    def evaluate(self, expression: str, line: int) -> list[NotebookNode]: ...

    def close(self, *, rendered: bool) -> None: ...


def execute_with(make: Callable[[NotebookNode, list[int], int], Runner]) -> None:
    """Replace MyST-NB's client, for whose class it has no setting.

    `make` is given a notebook, the line on which each of its cells opens, and the time limit.
    """

    class Client(NotebookClientBase):  # type: ignore[misc]
        def __init__(self, notebook: NotebookNode, source: str, *others: Any) -> None:
            settings, logger, *_ = others
            super().__init__(notebook, Path(source), settings, logger)
            self.fences = [self.cell_line(index) - 1 for index in range(len(notebook.cells))]
            self.runner = make(notebook, self.fences, settings.execution_timeout)

        def code_cell_outputs(self, cell_index: int) -> tuple[int | None, list[NotebookNode]]:
            self.runner.run_cells_before(self.fences[cell_index] + 1)
            cell = self.notebook.cells[cell_index]
            return cell.execution_count, cell.outputs

        def finalise_client(self) -> None:
            self.runner.run_cells_before(float("inf"))

        def close_client(self, exc_type: object, exc_val: object, exc_tb: object) -> None:
            self.runner.close(rendered=exc_type is None)

    myst_nb.sphinx_.create_client = Client


class Rendering:
    """The chapter that MyST-NB is in the middle of rendering, as a role sees it."""

    def __init__(self, document: nodes.document) -> None:
        self.document = document
        self.renderer = document["nb_renderer"]
        self.runner: Runner = self.renderer.renderer.nb_client.runner
        self.parent: nodes.Element = self.renderer.renderer.current_node

    @classmethod
    def of(cls, document: nodes.document) -> "Rendering | None":
        """None on a page that runs no code."""
        return cls(document) if "nb_renderer" in document else None

    def show(self, outputs: Iterable[NotebookNode], line: int, *, inline: bool) -> list[nodes.Node]:
        values = [VariableOutput(one.data, one.metadata, self.renderer, "eval") for one in outputs]
        source = self.document["source"]
        return list(render_variable_outputs(values, self.document, line, source, inline=inline))


def fence_line(cell: nodes.Element) -> int | None:
    """MyST-NB numbers a code cell's node from two lines below its opening fence."""
    return int(cell.line) - 2 if cell.line else None


def cell_parts(scope: nodes.Element) -> Iterator[list[nodes.Node]]:
    """The code of each cell that shows its code, followed by any output."""
    for node in scope.findall(nodes.container):
        if node.get("nb_element") == "cell_code_source":
            yield node.parent.children


def metadata_error(source: str, path: Path) -> str | None:
    """Why MyST-NB would crash on this page's metadata, which it does without naming the page."""
    try:
        if is_myst_markdown_notebook(source):
            read_myst_markdown_notebook(source, path=path)
    except (MystMetadataParsingError, ValidationError, YAMLError) as error:
        return str(error)
    return None


def _allow_parallel(app: Sphinx) -> None:
    """sphinx-external-toc loads this extension, which acts only once every page has been read."""
    if numbering := app.extensions.get("sphinx_multitoc_numbering"):
        numbering.parallel_read_safe = True


def connect(app: Sphinx) -> None:
    # Jupyter Book always sets this, for an extension that _config.yml leaves out.
    app.add_config_value("comments_config", {}, "")
    app.connect("builder-inited", _allow_parallel)
