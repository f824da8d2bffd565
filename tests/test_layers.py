"""Imports run one way, and the heavy libraries load only when they are used."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import lessonlib

PACKAGE = Path(__file__).parents[1] / "lessonlib"
BOTTOM = ["repository", "formats", "errors", "saving", "inputs", "claims", "givens"]
ORDER = [*BOTTOM, "models", "data", "scoring", "decisions", "advice", "show", "practice"]
ORDER += ["desk", "cli"]
STAGES = [
    "cells",
    "files",
    "typed",
    "settings",
    "cases",
    "risk",
    "rule",
    "evidence",
    "periods",
    "comparison",
    "findings",
    "saved",
    "results",
    "decision",
    "decide",
    "later",
    "applying",
    "checkup",
]
# What reads a reader's file, draws, writes HTML or talks to a terminal may be used from here up.
LOWEST_USER = dict.fromkeys(["csv", "python_calamine", "xlsxwriter"], "advice")
LOWEST_USER |= dict.fromkeys(["rich", "typer"], "cli")
LOWEST_USER |= dict.fromkeys(["matplotlib", "altair", "vl_convert", "jinja2"], "show")
MODULES = [p for p in sorted(PACKAGE.rglob("*.py")) if p.parent != PACKAGE or p.stem[0] != "_"]
ADVICE = PACKAGE / "advice"


def imports(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (
                "lessonlib.?" if node.level else f"{node.module}.{a.name}" for a in node.names
            )


def violations(layer, source):
    for name in imports(source):
        top, inner, *_ = [*name.split("."), ""]
        if top != "lessonlib":
            needed = LOWEST_USER.get(top, ORDER[0])
        else:  # the package's own namespace gathers everything up to advice
            needed = inner if inner in ORDER else "cli" if inner == "?" else "show"
        below_show = needed == "data" and layer in ("scoring", "decisions", "advice")
        if ORDER.index(needed) > ORDER.index(layer) or below_show:
            yield name


def later_stages(stage, source):
    used = [name.split(".")[2] for name in imports(source) if name.startswith("lessonlib.advice.")]
    return [other for other in used if STAGES.index(other) > STAGES.index(stage)]


@pytest.mark.parametrize("path", MODULES, ids=lambda path: str(path.relative_to(PACKAGE)))
def test_imports_run_one_way(path):
    layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
    assert list(violations(layer, path.read_text("utf-8"))) == []


@pytest.mark.parametrize(
    "source",
    [
        "from lessonlib import show",
        "import lessonlib",
        "def f():\n import matplotlib",
        "from .. import x",
    ],
)
def test_the_check_sees_an_import_the_wrong_way(source):
    assert list(violations("scoring", source))


@pytest.mark.parametrize(
    "path",
    [path for path in sorted(ADVICE.rglob("*.py")) if path != ADVICE / "__init__.py"],
    ids=lambda path: str(path.relative_to(ADVICE)),
)
def test_the_stages_of_advice_run_one_way(path):
    stage = path.relative_to(ADVICE).parts[0].removesuffix(".py")
    assert stage in STAGES
    assert later_stages(stage, path.read_text("utf-8")) == []


@pytest.mark.parametrize(
    "source", ["from lessonlib.advice import evidence", "import lessonlib.advice.evidence.prices"]
)
def test_the_check_sees_a_stage_that_reaches_forward(source):
    assert later_stages("rule", source) == ["evidence"]
    assert later_stages("findings", source) == []


def test_the_findings_and_the_memo_measure_nothing():
    measuring = tuple(f"lessonlib.{layer}" for layer in ("models", "scoring", "decisions"))
    for path in [
        *PACKAGE.glob("show/memo*.py"),
        *PACKAGE.glob("show/pictures/*.py"),
        *ADVICE.glob("**/findings/*.py"),
    ]:
        assert not [name for name in imports(path.read_text("utf-8")) if name.startswith(measuring)]


@pytest.mark.parametrize("module", ["lessonlib", "lessonlib.show", "lessonlib.cli"])
def test_importing_loads_nothing_heavy(module):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=PACKAGE.parent, text=True)
    assert not {"matplotlib", "altair", "jinja2", "sklearn", "scipy"} & set(loaded.split())


def run(code):
    return subprocess.check_output([sys.executable, "-c", code], cwd=PACKAGE.parent, text=True)


def test_the_package_and_its_error_need_not_even_numpy():
    loaded = run("import sys, lessonlib; lessonlib.InputError; print(*sys.modules)").split()
    assert "lessonlib.errors" in loaded
    assert not {"numpy", "pandas", "narwhals"} & set(loaded)


def test_the_stub_exports_every_name_that_it_imports():
    declared = ast.parse((PACKAGE / "__init__.pyi").read_text("utf-8")).body[-1].value
    assert sorted(ast.literal_eval(declared)) == sorted(lessonlib.__all__)
    assert all(getattr(lessonlib, name) is not None for name in lessonlib.__all__)


WITH_NUMPY_ALONE = """
import sys
absent = ["pandas", "scipy", "sklearn", "matplotlib", "narwhals", "pyarrow", "polars"]
sys.modules.update(dict.fromkeys(absent))

import doctest, importlib
import numpy as np
import lessonlib as ll
from lessonlib.inputs import as_groups
from lessonlib.models.newton import newton

for name in [
    "formats", "models.odds", "scoring.sweep", "scoring.matrix", "scoring.ranking",
    "scoring.losses", "scoring.intervals", "decisions.costs", "decisions.cases",
    "scoring.delong",
]:
    failed, tried = doctest.testmod(importlib.import_module(f"lessonlib.{name}"))
    assert tried and not failed, name
assert np.allclose(newton(np.ones((4, 1)), np.array([1.0, 1, 1, 0])), np.log(3))
assert as_groups(["b", "a", "b"], "group")[0].tolist() == [1, 0, 1]
assert ll.bootstrap(ll.auc, [0, 1] * 20, [1, 2] * 20, clusters=np.arange(40) // 2).low == 1
try:
    ll.auc(["a", None], [1, 2], positive="a")
except ll.InputError as error:
    print(error)
"""


def test_the_core_runs_with_numpy_alone():
    assert "1 missing" in run(WITH_NUMPY_ALONE)
