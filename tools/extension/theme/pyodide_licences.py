"""The licences of Pyodide, of the wheels that it loads, and of the libraries inside each."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from tools.extension.theme import pyodide
from tools.extension.theme.licences import LICENCE_FILE, Licence, Owner, bundled, shipped_with

# Pyodide's package on npm holds no licence files, so these are copies.
COPIES = Path(__file__).with_name("pyodide-licences")


def crates(wheel: Path) -> list[dict[str, Any]]:
    """A wheel that was written in Rust lists the libraries inside it, but holds no texts."""
    with ZipFile(wheel) as archive:
        lists = [archive.read(n) for n in archive.namelist() if n.endswith(".cyclonedx.json")]
    listed = (crate for each in lists for crate in json.loads(each)["components"])
    return [crate for crate in listed if crate["scope"] == "required"]


def _in_wheel(wheel: Path) -> Iterator[Licence]:
    name, version, *_ = wheel.name.split("-")
    with ZipFile(wheel) as archive:
        files = [n for n in archive.namelist() if LICENCE_FILE.search(n) and not n.endswith("/")]
        yield Licence(f"{name} {version}", "\n\n".join(archive.read(n).decode() for n in files))
    if inside := crates(wheel):
        lines = [
            f"{crate['name']} {crate['version']}: {crate['licenses'][0]['expression']}. "
            + crate.get("author", "")
            for crate in inside
        ]
        yield Licence(f"The Rust libraries in {name}, whose licences follow", "\n".join(lines))
        yield from bundled(name)


def owner() -> Owner:
    about, zips = pyodide.about(), [f"{name}.zip" for name in pyodide.ZIPPED]
    source = "whose source is at github.com/pyodide/pyodide"
    copies = {
        f"Pyodide {about['version']}, {source}": "pyodide.txt",
        f"CPython {about['python']}": "cpython.txt",
    }
    return Owner(
        "Pyodide, CPython and the packages that run Python in a page",
        [f"python/{name}" for name in (*pyodide.copied(), *zips, pyodide.INDEX)],
        [
            *(Licence(t, (COPIES / name).read_text("utf-8")) for t, name in copies.items()),
            *bundled("pyodide"),
            *(licence for wheel in pyodide.wheels() for licence in _in_wheel(wheel)),
            *map(shipped_with, ("lazy-loader", "markupsafe")),
        ],
    )
