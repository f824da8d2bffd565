"""The book's Sphinx extension, with a package for each job.

Importing this package loads nothing, so the parts that need no Sphinx can be used without it.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.util.typing import ExtensionMetadata

# Each has a `connect(app)`. One that adds an event comes before those that listen for it.
MODULES: tuple[str, ...] = (
    "checks.strict",
    "checks.typed_results",
    "checks.markup",
    "checks.locations",
    "checks.duplicates",
    "checks.claims",
    "checks.credits",
    "references.linking",
    "references.bibliography",
    "cache.outline",
    "cache.freshness",
    "execute.parallel",
    "execute.chapters",
    "execute.evals",
    "execute.answers",
    "execute.guesses",
    "slides.markup",
    "slides.assembly",
    "theme.assets",
    "theme.fonts",
    "theme.licences",
    "theme.maths",
    "theme.widgets",
    "theme.slides",
    "theme.minified",
    "theme.python",
    "theme.progress",
    "theme.search",
    "theme.repository",
    "theme.pages",
    "theme.anchors",
    "theme.addresses",
    "export.download",
)


def setup(app: "Sphinx") -> "ExtensionMetadata":
    for module in ("internals", *MODULES):
        import_module(f"{__name__}.{module}").connect(app)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
