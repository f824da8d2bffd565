"""Building, editing, moving a slider and checking code. Clean builds use a copy."""

import json
import shutil
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from playwright.sync_api import Browser, sync_playwright

from .. import ROOT
from ..build import site_folder
from ..chromium import find_chromium
from ..serve import listen
from .large_file import large_file
from .measure import Result, seconds

EDITED = "book/part3/choosing-a-threshold"  # the longest chapter
# From an input event until the frame that shows it has been painted.
REPAINT = """async slider => {
    const painted = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    const times = [];
    for (let i = 1; i <= 30; i++) {
        await painted();
        const start = performance.now();
        slider.value = i % (Number(slider.max) + 1);
        slider.dispatchEvent(new Event('input', {bubbles: true}));
        await painted();
        times.push(performance.now() - start);
    }
    return times;
}"""
# Pyodide and NumPy by the book, in a worker, with nothing of ours.
BARE_START = """([runtime, wheel]) => new Promise((done, fail) => {
    const code = `import {loadPyodide} from "${runtime}pyodide.mjs";
        const python = await loadPyodide({indexURL: "${runtime}", packages: ["${wheel}"]});
        python.runPython("import numpy");
        postMessage("ready");`;
    const address = URL.createObjectURL(new Blob([code], {type: "text/javascript"}));
    const worker = new Worker(address, {type: "module"});
    const start = performance.now();
    worker.onmessage = () => done(performance.now() - start);
    worker.onerror = event => fail(new Error(event.message));
})"""
FIRST_CHECK = """box => new Promise((done, fail) => {
    const start = performance.now();
    box.querySelector("[name=check]").click();
    new MutationObserver(() => {
        if (box.dataset.state === "right") done(performance.now() - start);
        else if (box.dataset.state !== "busy") fail(new Error(box.innerText));
    }).observe(box, {attributes: true});
})"""


def _clean_build(copy: Path, *command: str) -> tuple[float, dict[str, bytes]]:
    shutil.rmtree(copy / "_build", ignore_errors=True)
    (taken,) = seconds(
        lambda: subprocess.run(command, cwd=copy, check=True, capture_output=True), repeats=1
    )
    site = copy / "_build/html"
    return taken, {str(p.relative_to(site)): p.read_bytes() for p in site.glob("book/**/*.html")}


def _prose_edit(copy: Path) -> float:
    """From saving a file until the server offers the new sentence and tells the page to reload."""
    command = [sys.executable, "-m", "tools.serve", "--port=0"]
    with subprocess.Popen(command, cwd=copy, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        address, lines = server.stdout.readline().split()[-1], server.stdout

        def edit() -> None:
            sentence = f"An edit{'!' * len(edits)}"
            edits.append(sentence)
            with (copy / f"{EDITED}.md").open("a", encoding="utf-8") as chapter:
                chapter.write(f"\n{sentence}\n")
            next(line for line in lines if "Watching" in line)
            assert sentence in urlopen(f"{address}{EDITED}.html").read().decode()

        edits: list[str] = []
        try:
            next(line for line in lines if "Watching" in line)
            times = []
            for _ in range(3):
                time.sleep(5)  # as someone types
                times += seconds(edit, repeats=1)
            return statistics.median(times)
        finally:
            server.terminate()


def build() -> Iterator[Result]:
    with TemporaryDirectory() as folder:
        copy = Path(folder)
        for name in ("book", "slides", "lessonlib", "tools"):
            shutil.copytree(ROOT / name, copy / name)
        for name in ("_config.yml", "_toc.yml", "LICENSE"):
            shutil.copy(ROOT / name, copy)
        stock = str(Path(sys.executable).with_name("jupyter-book"))
        serial, theirs = _clean_build(copy, stock, "build", ".")
        clean, ours = _clean_build(copy, sys.executable, "-m", "tools.build")
        if differing := sorted(
            name for name in ours | theirs if ours.get(name) != theirs.get(name)
        ):
            sys.exit(f"Two clean builds differ in {differing}")
        yield Result(
            f"A clean build, {len(ours)} identical pages",
            clean,
            "`jupyter-book build`",
            serial,
            0.4,
        )
        yield Result(
            "A prose edit under `make serve`", _prose_edit(copy), "a clean build", clean, 0.1
        )


def labs() -> Iterator[Result]:
    subprocess.run([sys.executable, "-m", "tools.build"], cwd=ROOT, check=True)
    slowest = 0.0
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_chromium()).new_page()
        for path in sorted(site_folder().glob("book/**/*.html")):
            if '<div class="lab"' in path.read_text(encoding="utf-8"):
                page.goto(path.as_uri())
                for skip in page.locator(".guess [type=button]").element_handles():
                    skip.dispatch_event("click")
                for lab in page.locator(".lab").all():
                    lab.scroll_into_view_if_needed()
                    lab.and_(page.locator("[data-state=live]")).wait_for()
                for slider in page.locator(".lab input").all():
                    slowest = max(slowest, statistics.median(slider.evaluate(REPAINT)))
    yield Result("The slowest slider's repaint", slowest, "the limit", 50, 1, "ms")


def _first_check(browser: Browser, address: str) -> float:
    with browser.new_page() as page:
        page.goto(address)
        box = page.locator("#exercise-base_rate")
        box.get_by_role("button", name="Write your answer").click()
        box.get_by_role("textbox").press_sequentially("return y.mean()")
        return float(box.evaluate(FIRST_CHECK)) / 1000


def _bare_start(browser: Browser, address: str, files: list[str]) -> float:
    with browser.new_page() as page:
        page.goto(address)
        return float(page.evaluate(BARE_START, files)) / 1000


def python() -> Iterator[Result]:
    """Each start has a new browser profile, so nothing is cached."""
    chapter, desk = Path("book/part1/exercises.md"), Path("book/practice/in-your-browser.md")
    command = [sys.executable, "-m", "tools.build", f"--page={chapter}", f"--page={desk}"]
    subprocess.run(command, cwd=ROOT, check=True)
    site = site_folder([chapter])
    index = json.loads((site / "_static/python/index.json").read_bytes())
    with listen(0, site) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        root = f"http://127.0.0.1:{server.server_port}/"
        address = root + chapter.with_suffix(".html").as_posix()
        files = [f"{root}_static/python/{index[name]['url']}" for name in ("runtime", "numpy")]
        browser = playwright.chromium.launch(executable_path=find_chromium())
        pairs = [
            (_first_check(browser, address), _bare_start(browser, address, files)) for _ in range(5)
        ]
        large = list(large_file(browser, root + desk.with_suffix(".html").as_posix()))
        server.shutdown()
    ours, bare = map(statistics.median, zip(*pairs, strict=True))
    yield Result("The first check of an exercise", ours, "Pyodide and NumPy alone", bare, 1.3)
    yield from large
