"""lessonlib, installed as a reader installs it, works away from the checkout."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from lessonlib import data

pytestmark = pytest.mark.slow

ROOT = Path(__file__).resolve().parents[1]

USE = """
import importlib, pkgutil
import lessonlib
for module in pkgutil.walk_packages(lessonlib.__path__, "lessonlib."):
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)
assert "<script>" in lessonlib.practice.question("recall").content
print(lessonlib.__file__)
print(len(lessonlib.data.titanic()))
print(lessonlib.auc([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]))
"""
READ = """
import sys, lessonlib, pytest
print(lessonlib.__file__)
sys.exit(pytest.main(["-q", "--import-mode=importlib", "tests"]))
"""
# In order, each with the file that it writes, if any, and some words in that file or its output.
COMMANDS = [
    ("frame --categories 2 --cost-fp 40 --cost-fn 600", None, "Threshold: 0.0625"),
    ("worksheet --seed 7", "worksheet-7.html", "Worksheet 7"),
    (
        "decide past.csv --label churned --score p_hat --cost-fp 40 --cost-fn 600 "
        "--report memo.html --save rule.json",
        "memo.html",
        "<svg",
    ),
    ("apply rule.json later.parquet --out flagged.csv", "flagged.csv", "p_hat,flag"),
    ("apply rule.json later.parquet --out flagged.xlsx", "flagged.xlsx", "xl/workbook.xml"),
    ("check rule.json flagged.xlsx --report check.html", "check.html", "<svg"),
    ("assign roster.csv --out firms", "firms/ada/brief.html", "past.csv"),
    ("mark firms ada.csv --out marks.csv", "marks.csv", "ada,0.0,marked,flagged everyone"),
]


def run(*command, cwd, **env):
    result = subprocess.run(command, cwd=cwd, env=os.environ | env, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def needs(distribution):
    """The names of all the packages that installing a distribution would pull in."""
    found, waiting = set(), [distribution]
    while waiting:
        for requirement in map(Requirement, waiting.pop().requires or []):
            name = canonicalize_name(requirement.name)
            if name not in found and (
                not requirement.marker or requirement.marker.evaluate({"extra": ""})
            ):
                found.add(name)
                waiting.append(metadata.distribution(name))
    return found


def wheel(folder):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", folder, cwd=ROOT)
    (file,) = folder.glob("*.whl")
    return str(file)


def git_url(folder):
    """A repository of the files as they are now, less those that git is told to ignore."""
    shutil.copytree(ROOT / "lessonlib", folder / "lessonlib")
    for name in ["pyproject.toml", "README.md", "LICENSE", ".gitignore"]:
        shutil.copy(ROOT / name, folder)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in [["init"], ["add", "."], [*identity, "commit", "-m", "Copy"]]:
        run("git", *step, cwd=folder, GIT_CONFIG_GLOBAL=os.devnull)
    return f"git+{folder.as_uri()}"


@pytest.fixture(scope="module")
def target(tmp_path_factory):
    """A folder with the wheel installed in it."""
    folder = tmp_path_factory.mktemp("wheel")
    offline = ["--no-index", "--no-deps", "--no-build-isolation"]
    install = [sys.executable, "-m", "pip", "install", *offline, "--target", folder / "installed"]
    run(*install, wheel(folder / "source"), cwd=folder)
    return folder / "installed"


def absent(target, *also):
    """The modules here that an install of the wheel, and `also` these packages, would lack."""
    (distribution,) = metadata.distributions(path=[str(target)])
    allowed = {"lessonlib", *also}.union(
        *map(needs, [distribution, *map(metadata.distribution, also)])
    )
    return [
        module
        for module, owners in metadata.packages_distributions().items()
        if not allowed & set(map(canonicalize_name, owners))
        and module not in sys.stdlib_module_names
    ]


def only_declared(target, folder, *also):
    """An environment in which Python can import the wheel, what it declares, and `also` these."""
    hidden = f"import sys\nfor name in {absent(target, *also)}: sys.modules.setdefault(name, None)"
    (folder / "startup").mkdir()
    (folder / "startup/sitecustomize.py").write_text(hidden)
    return {"PYTHONPATH": os.pathsep.join([str(target), str(folder / "startup")])}


def test_the_wheel_reads_files_with_only_what_it_declares(target, tmp_path):
    shutil.copytree(ROOT / "tests/advice/files", tmp_path / "tests")
    testing = ["pytest", "openpyxl", "xlwt", "odfpy", "polars"]
    assert "charset_normalizer" in absent(target, *testing)
    clean = only_declared(target, tmp_path, *testing) | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    output = run(sys.executable, "-c", READ, cwd=tmp_path, **clean)
    assert Path(output.splitlines()[0]).is_relative_to(target)


def test_a_wheel_works_with_its_data_and_without_sphinx(target, tmp_path):
    clean = only_declared(target, tmp_path)
    with pytest.raises(AssertionError, match="import of sphinx halted"):
        run(sys.executable, "-c", "import sphinx", cwd=tmp_path, **clean)

    location, passengers, auc = run(sys.executable, "-c", USE, cwd=tmp_path, **clean).splitlines()
    assert Path(location).is_relative_to(target)
    assert (passengers, auc) == ("1309", "0.75")

    def tables(root):
        return sorted(file.name for file in (root / "lessonlib/data/tables").iterdir())

    assert tables(target) == tables(ROOT)
    assert (target / "lessonlib/py.typed").exists()

    example = re.search(r"(?s)```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"))[1]
    assert run(sys.executable, "-c", example, cwd=tmp_path, **clean).startswith("Confusion(tp=")


def test_every_command_runs_from_the_wheel(target, tmp_path):
    clean = only_declared(target, tmp_path)

    def lessonlib(line):
        script = target / "bin/lessonlib"
        return run(sys.executable, script, *shlex.split(line), cwd=tmp_path, **clean)

    listed = re.findall(r"(?m)^  (\S+)", lessonlib("--help").partition("Commands:")[2])
    assert set(listed) == {line.split()[0] for line, *_ in COMMANDS}, "Add it to COMMANDS."

    cases = data.scored_churn(2000)[["churned", "p_hat"]]
    cases[:1000].to_csv(tmp_path / "past.csv", index=False)
    cases[1000:].to_parquet(tmp_path / "later.parquet", index=False)
    (tmp_path / "roster.csv").write_text("student\nada\n")
    for line, file, words in COMMANDS:
        if line.startswith("mark"):
            new = pd.read_csv(tmp_path / "firms/ada/new.csv")
            new.assign(flag=1).to_csv(tmp_path / "ada.csv", index=False)
        output = lessonlib(line)
        assert words in ((tmp_path / file).read_text("latin-1") if file else output), line


def test_a_download_runs_after_an_install_from_git_into_a_clean_environment(site, tmp_path):
    """This resolves the declared dependencies afresh, so it needs a package index."""
    uv = [sys.executable, "-m", "uv", "--quiet"]
    run(*uv, "venv", "--python", sys.executable, "clean", cwd=tmp_path)
    scripts = tmp_path / "clean" / ("Scripts" if os.name == "nt" else "bin")
    python, source = scripts / "python", git_url(tmp_path / "source")
    run(*uv, "pip", "install", "--python", python, source, "ipykernel", "nbclient", cwd=tmp_path)

    download = shutil.copy(site / "_sources/book/part3/choosing-a-threshold.ipynb", tmp_path)
    notebook = nbformat.read(download, as_version=4)
    (givens,) = [cell for cell in notebook.cells if "givens" in cell.metadata.get("tags", [])]
    givens.source += "\nloss = 1000"
    notebook.cells.append(nbformat.v4.new_code_cell("import lessonlib; print(lessonlib.__file__)"))
    showing = {cell.id for cell in notebook.cells if cell.get("outputs")}
    (exercise,) = [cell.id for cell in notebook.cells if cell.source.startswith("# Fill in")]
    nbformat.write(notebook, download)
    clean = {"PYTHONPATH": "", "JUPYTER_DATA_DIR": str(tmp_path), "IPYTHONDIR": str(tmp_path)}
    run(scripts / "jupyter-execute", "--inplace", download, cwd=tmp_path, **clean)

    *cells, last = nbformat.read(download, as_version=4).cells
    assert Path(last.outputs[0].text.strip()).is_relative_to(tmp_path / "clean")
    answered = {cell.id: cell.outputs for cell in cells if cell.get("outputs")}
    assert "returns nothing yet" in str(answered.pop(exercise))
    assert showing and answered.keys() == showing
