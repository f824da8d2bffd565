"""Gather the files that run Python in a browser: Pyodide, the wheels and the library."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import ModuleType
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import lazy_loader
import markupsafe
from sphinx.errors import ExtensionError

import lessonlib
from tools.extension.cache.fingerprints import digest
from tools.extension.cache.shared import cached
from tools.extension.theme.bundles import packages

WHEELS = Path(__file__).with_name("wheels.txt")
MODULES = ("pyodide.mjs", "pyodide.asm.mjs")
FETCHED = ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
INDEX = "index.json"
# These are zipped as they are installed. MarkupSafe has no wheel for Pyodide, and needs none.
ZIPPED = {"lessonlib": (lessonlib, lazy_loader), "markupsafe": (markupsafe,)}
SOURCES = (".py", ".pyi", ".html", ".css")


def about() -> dict[str, str]:
    """Pyodide's `version`, its `python`, and the `abi_version` of its wheels."""
    package, lock = (
        json.loads((packages() / "pyodide" / name).read_bytes())
        for name in ("package.json", "pyodide-lock.json")
    )
    return {**lock["info"], "version": package["version"]}


def wheels() -> list[Path]:
    """The first build on a machine downloads them, and pip checks their hashes."""
    info = about()
    target = [
        f"--platform=pyemscripten_{info['abi_version']}_wasm32",
        f"--python-version={info['python']}",
    ]

    def download(folder: Path) -> None:
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        command = [*pip, *target, "--require-hashes", "-r", str(WHEELS), "-d", str(folder)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode:
            raise ExtensionError(
                "The browser's Python packages could not be downloaded. Check the network, and "
                f"try again.\n{done.stderr}"
            )

    return sorted(cached("wheels", (WHEELS.read_bytes(), target), download).glob("*.whl"))


def names() -> list[str]:
    """Every package in the index. A page asks for only those that it needs."""
    pinned = re.findall(r"(?m)^([\w-]+)==", WHEELS.read_text("utf-8"))
    return [*ZIPPED, *(name.replace("-", "_") for name in pinned)]


def copied() -> dict[str, Path]:
    """Each third-party file by its address, which holds its version for the browser's cache."""
    folder = f"pyodide-{about()['version']}"
    runtime = {f"{folder}/{name}": packages() / "pyodide" / name for name in (*MODULES, *FETCHED)}
    return runtime | {wheel.name: wheel for wheel in wheels()}


def _zip(target: Path, modules: tuple[ModuleType, ...]) -> dict[str, object]:
    """Write the archive, and return its entry in the index."""
    with ZipFile(target, "w") as archive:
        for module in modules:
            folder = Path(module.__path__[0])
            for file in sorted(path for path in folder.rglob("*") if path.suffix in SOURCES):
                undated = ZipInfo(file.relative_to(folder.parent).as_posix())
                archive.writestr(undated, file.read_bytes(), ZIP_DEFLATED)
    content = target.read_bytes()
    return {"url": f"{target.name}?v={digest(content)[:8]}", "size": len(content)}


def write(folder: Path) -> None:
    """Fill the folder, with an index of each package's address and of the sizes to expect."""
    files = copied()
    for address, source in files.items():
        (folder / address).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / address)
    runtime = f"pyodide-{about()['version']}/"
    index = {
        "runtime": {
            "url": runtime,
            "size": sum(files[runtime + n].stat().st_size for n in FETCHED),
        },
        **{name: _zip(folder / f"{name}.zip", modules) for name, modules in ZIPPED.items()},
        **{w.name.split("-")[0]: {"url": w.name, "size": w.stat().st_size} for w in wheels()},
    }
    (folder / INDEX).write_text(json.dumps(index), "utf-8")
