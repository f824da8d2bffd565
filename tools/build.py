"""Build the book strictly, saying nothing unless something is wrong."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import yaml
from joblib import cpu_count
from sphinx.util.console import color_terminal, nocolor

from . import ROOT, TEXT, decks


def site_folder(pages: Sequence[Path] = ()) -> Path:
    """Where a build of these pages goes; no pages means the whole book."""
    return ROOT / ("_build/page/html" if pages else "_build/html")


def page(argument: str) -> Path:
    """A page named on the command line, relative to the repository."""
    path = Path(argument).resolve()
    if not (path.is_file() and path.suffix == ".md" and any(map(path.is_relative_to, TEXT))):
        raise argparse.ArgumentTypeError(f"{argument} is not a Markdown page in book/ or slides/")
    return path.relative_to(ROOT)


def add_page_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--page",
        type=page,
        action="append",
        default=[],
        help="execute only this page, into _build/page/html (may be repeated)",
    )


def build(pages: Sequence[Path] = ()) -> int:
    """Build the site and return an exit status. The checks themselves are in the extension."""
    from .extension.internals import run_jupyter_book  # slow, and `make serve` has no use for it

    try:
        for name in ("_config.yml", "_toc.yml"):
            with (ROOT / name).open("rb") as settings:
                yaml.safe_load(settings)
    except (OSError, yaml.YAMLError) as error:
        print(error, file=sys.stderr)
        return 1
    names = [path.with_suffix("").as_posix() for path in pages]
    needed = [page for name in names for page in (name, *decks.drawn_on(ROOT, name))]
    wanted = {"only_pages": needed}
    return 0 if run_jupyter_book(ROOT, site_folder(pages), wanted, jobs=cpu_count()) else 1


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.build", description=__doc__)
    add_page_option(parser)
    pages = parser.parse_args().page
    if not (sys.stderr.isatty() and color_terminal()):
        nocolor()
    os.chdir(ROOT)
    return build(pages)


if __name__ == "__main__":
    sys.exit(main())
