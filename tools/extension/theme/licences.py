"""Gather the licences of everything that the site passes on, for the page that the footer links."""

import json
import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from sphinx.application import Sphinx

from lessonlib.show.widgets import WEB
from tools import ROOT, myst
from tools.extension import MODULES
from tools.extension.theme import FILES, fonts

BUNDLED = Path(__file__).with_name("bundled-licences.toml")
LICENCE_FILE = re.compile(r"\.dist-info/(?:licenses/.*|LICEN[CS]E.*|COPYING.*)")


class Licence(NamedTuple):
    title: str
    text: str


@dataclass(frozen=True)
class Owner:
    name: str
    files: Sequence[str]
    """Its files in _static."""
    licences: Sequence[Licence]


def shipped_with(package: str) -> Licence:
    """The licence files of an installed package."""
    found = distribution(package)
    paths = [path for path in found.files or [] if LICENCE_FILE.search(path.as_posix())]
    if not paths:
        raise FileNotFoundError(f"{package} ships no licence, so the site cannot pass it on.")
    text = "\n\n".join(path.read_text("utf-8") for path in paths)
    return Licence(f"{package} {found.version}", text)


def shipped_in(folder: Path) -> Licence:
    """The licence files of an npm package."""
    about = json.loads((folder / "package.json").read_bytes())
    paths = [path for path in folder.iterdir() if path.name.lower().startswith("licen")]
    if not paths:
        raise FileNotFoundError(f"{about['name']} ships no licence, so the site cannot pass it on.")
    text = "\n\n".join(path.read_text("utf-8") for path in sorted(paths))
    return Licence(f"{about['name']} {about['version']}", text)


def bundled(name: str) -> list[Licence]:
    """The licences of the libraries inside a ready-built script or wheel."""
    entries = tomllib.loads(BUNDLED.read_text("utf-8"))[name]
    return [Licence(", ".join(entry["libraries"]), entry["text"]) for entry in entries]


def owners() -> list[Owner]:
    """A module of the theme that adds files of its own declares them in a function `owned`."""
    modules = [import_module(f"tools.extension.{m}") for m in MODULES if m.startswith("theme.")]
    ours = [file.name for file in [*(FILES / "static").iterdir(), *WEB.iterdir()]]
    return [
        Owner(
            "The book",
            [*sorted(ours), "palette.css", "favicon.svg"],
            [Licence("Its code, text and figures", (ROOT / "LICENSE").read_text("utf-8"))],
        ),
        Owner(
            "The fonts",
            [*(f"fonts/{face.name}.woff2" for face in fonts.FACES), "fonts/LICENSE.txt"],
            [
                Licence(
                    "All four families", (fonts.cached_fonts() / "LICENSE.txt").read_text("utf-8")
                )
            ],
        ),
        Owner(
            "Vega, which draws the labs, and the libraries bundled with it",
            ["vega.js"],
            [shipped_with("vl-convert-python"), *bundled("vega")],
        ),
        *(owner for module in modules for owner in getattr(module, "owned", list)()),
    ]


def unowned(static: Path) -> list[str]:
    """The files in a site's _static that no licence on the page covers."""
    present = {path.relative_to(static).as_posix() for path in static.rglob("*") if path.is_file()}
    return sorted(present - {file for owner in owners() for file in owner.files})


def data_credits() -> str:
    """The credits as HTML, without their title and with each heading a level lower."""
    markdown = (files("lessonlib.data") / "tables/CREDITS.md").read_text("utf-8")
    return str(myst.PARSER.render(re.sub(r"(?m)^#", "##", markdown.partition("\n")[2])))


def add_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    yield "licences", {"owners": owners(), "credits": data_credits()}, "licences.html"


def connect(app: Sphinx) -> None:
    app.connect("html-collect-pages", add_page)
