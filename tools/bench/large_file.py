"""The page "In your browser" on a large file, beside the commands on the same file."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from lessonlib import data

from .measure import Result, seconds

ROWS = 200_000
OPTIONS = ["--label=churned", "--score=p_hat", "--cost-fp=40", "--cost-fn=600"]
SLOWER = 5  # times the command's time, at most


def _timed(page: Page, *actions: Callable[[], object]) -> float:
    """Until the first step is at rest again."""

    def act() -> None:
        for action in actions:
            action()
            page.locator("#desk-choose[data-state=busy]").wait_for()
            page.locator("#desk-choose:is([data-state=idle], [data-state=done])").wait_for()

    return seconds(act, repeats=1)[0]


def _command(folder: Path, *arguments: str) -> float:
    words = [sys.executable, "-m", "lessonlib", *arguments]
    return seconds(
        lambda: subprocess.run(words, cwd=folder, check=True, capture_output=True), repeats=1
    )[0]


def _results(page: Page, file: Path, kind: str) -> Iterator[Result]:
    step, name = page.locator("#desk-choose"), f"In the page, {ROWS:,} rows of {kind}"

    def ask() -> None:
        step.locator("#choose-score").select_option("p_hat")
        step.locator("#choose-label").select_option("churned")
        step.locator("#choose-cost-fp").fill("40")
        step.locator("#choose-cost-fn").fill("600")
        step.locator(".desk-main").click()

    first = _timed(page, lambda: step.locator("[type=file]").set_input_files(file), ask)
    theirs = _command(
        file.parent, "decide", file.name, *OPTIONS, "--report=m.html", "--save=r.json"
    )
    yield Result(f"{name}: the menus and the memo", first, "`decide --report`", theirs, SLOWER)
    again = _timed(page, lambda: step.locator("#choose-cost-fn").fill("500"))
    yield Result("… another cost", again, "`decide --report`", theirs, SLOWER)
    copy = _timed(page, step.get_by_role("button", name=f"Past cases, flagged ({kind})").click)
    theirs = _command(file.parent, "apply", "r.json", file.name, f"--out=flagged{file.suffix}")
    yield Result("… the flagged file", copy, "`apply`", theirs, SLOWER)


def large_file(browser: Browser, address: str) -> Iterator[Result]:
    """The example starts Python first, as that takes the same time for any file."""
    customers = data.scored_churn(ROWS).round(6)
    with TemporaryDirectory() as folder, browser.new_page() as page:
        page.set_default_timeout(600_000)
        page.goto(address)
        _timed(page, page.locator("#desk-choose .desk-example").click)
        customers.to_csv(text := Path(folder, "customers.csv"), index=False)
        yield from _results(page, text, "CSV")
        customers.to_excel(workbook := Path(folder, "customers.xlsx"), index=False)
        yield from _results(page, workbook, "Excel")
