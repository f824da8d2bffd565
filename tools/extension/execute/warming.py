"""Decide when a build forks its kernels from a warm interpreter."""

from contextlib import ExitStack
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from tools import contents
from tools.extension import internals
from tools.extension.execute.launching import Launch


class Kernels:
    """Keeps a warm interpreter while chapters are read in parallel.

    A serial build starts each kernel afresh, and so shows that forking changes no page.
    """

    def __init__(self, app: Sphinx) -> None:
        self.launch = Launch(Path(app.srcdir))
        self.stack = ExitStack()

    def warm_up_early(self, app: Sphinx) -> None:
        """A clean build will run every chapter, so the imports can start while Sphinx does."""
        if internals.starts_afresh(app):
            self.warm_up(app, app.env, [page.name for page in contents.pages(Path(app.srcdir))])

    def warm_up(self, app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
        if not self.launch.server and internals.batch_size(app, docnames):
            self.launch = self.stack.enter_context(self.launch.warmed())

    def close(self, app: Sphinx, error: Exception | None) -> None:
        self.stack.close()
