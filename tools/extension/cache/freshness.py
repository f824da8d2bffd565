"""Decide what an incremental build may reuse, by content and never by modification time.

A ledger lists the pages that were built without a problem, and from what. It is deleted when a
build starts and written when the build ends, so an interrupted build vouches for nothing.
"""

import compileall
import json
import shutil
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path
from py_compile import PycInvalidationMode
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from tools import ROOT, decks, templating
from tools.extension import internals
from tools.extension.cache.fingerprints import contents, digest, environment
from tools.extension.cache.outline import is_wanted
from tools.extension.theme import FILES, licences


def code_folders(app: Sphinx) -> list[Path]:
    """The tools, and the lessonlib that a kernel will import."""
    library = PathFinder.find_spec("lessonlib", [str(app.srcdir)]) or find_spec("lessonlib")
    folders = library.submodule_search_locations if library else None
    return [ROOT / "tools", *map(Path, folders or [])]


def code_fingerprint(app: Sphinx) -> str:
    """Everything outside a chapter that its results can depend on."""
    tools, *library = code_folders(app)
    code = [contents(tools, "*.py"), *map(contents, library)]
    return digest(environment(), code)


def recordings(app: Sphinx) -> Path:
    """The folder for outputs that hold until the code's fingerprint changes."""
    return Path(app.doctreedir) / "recordings"


def recompile(folder: Path) -> None:
    """Python trusts bytecode whose source has the same time and size, unless told to hash it."""
    for bytecode in folder.rglob("*.pyc"):
        bytecode.unlink(missing_ok=True)
    compileall.compile_dir(folder, quiet=2, invalidation_mode=PycInvalidationMode.CHECKED_HASH)


def shared_fingerprint(app: Sphinx, env: BuildEnvironment) -> str:
    """Everything that one page can link to or show of another, and the files they all load."""
    return digest(
        internals.link_targets(env),
        [contents(FILES), contents(templating.FOLDER)],
        [(ROOT / "LICENSE").read_bytes(), licences.BUNDLED.read_bytes()],
        [path.read_bytes() for path in sorted(Path(app.srcdir).glob("_*.yml"))],
    )


class Ledger:
    def __init__(self, app: Sphinx) -> None:
        self.file = Path(app.doctreedir) / "ledger.json"
        self.before: dict[str, Any] = {}
        self.pages: dict[str, str] = {}
        self.shared = ""
        self.problems: list[tuple[str | None, str]] = []

    def pages_to_read(
        self, app: Sphinx, env: BuildEnvironment, added: object, changed: object, removed: set[str]
    ) -> list[str]:
        self.before = json.loads(self.file.read_bytes()) if self.file.exists() else {}
        self.file.unlink(missing_ok=True)

        code = code_fingerprint(app)
        stamp = recordings(app) / code
        if internals.starts_afresh(app) or not stamp.exists():
            if recordings(app).exists():
                shutil.rmtree(recordings(app))
            for folder in code_folders(app):
                recompile(folder)
            stamp.parent.mkdir(parents=True)
            stamp.touch()

        for docname in removed:
            for leftover in (
                f"{docname}.html",
                f"_sources/{docname}.md",
                f"_sources/{docname}.ipynb",
            ):
                (Path(app.outdir) / leftover).unlink(missing_ok=True)

        # Chapters, figures and tables take their numbers from the contents.
        listing = Path(app.srcdir, "_toc.yml").read_bytes()
        works = [Path(file).read_bytes() for file in app.config.bibtex_bibfiles]
        # Builders share what has been read, but each has written only to its own folder.
        self.pages = {
            docname: digest(
                code,
                listing,
                works,
                str(app.outdir),
                is_wanted(app.config, docname),
                [
                    Path(app.env.doc2path(name)).read_bytes()
                    for name in (docname, *decks.drawn_on(Path(app.srcdir), docname))
                ],
            )
            for docname in app.env.found_docs
        }
        sound = self.before.get("pages", {})
        return [docname for docname in self.pages if self.pages[docname] != sound.get(docname)]

    def pages_to_write(self, app: Sphinx, env: BuildEnvironment) -> list[str]:
        """Links are checked as pages are written, so write them all when a target changes."""
        self.shared = shared_fingerprint(app, env)
        return [] if self.shared == self.before.get("shared") else sorted(env.found_docs)

    def note_problem(self, app: Sphinx, docname: str | None, message: str) -> None:
        self.problems.append((docname, message))

    def save(self, app: Sphinx, error: Exception | None) -> None:
        if error or any(docname not in self.pages for docname, _ in self.problems):
            return
        # A duplicate is reported on one page and names the other: both must be read again.
        sound = {
            page: fingerprint
            for page, fingerprint in self.pages.items()
            if not any(page == docname or page in message for docname, message in self.problems)
        }
        draft = self.file.with_suffix(".draft")
        draft.write_text(json.dumps({"pages": sound, "shared": self.shared}), encoding="utf-8")
        draft.replace(self.file)


def connect(app: Sphinx) -> None:
    ledger = Ledger(app)
    app.connect("env-get-outdated", ledger.pages_to_read)
    # Last, when sections have their numbers and every other handler has had its say.
    app.connect("env-get-updated", ledger.pages_to_write, priority=999)
    app.connect("problem-reported", ledger.note_problem)
    app.connect("build-finished", ledger.save, priority=999)
