"""Coding exercises, as a reader works them, in a tiny book under a path prefix."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from lessonlib.practice.exercises import EXERCISES
from tests.practice.attempts import ATTEMPTS
from tests.tools.conftest import TinyBook

PATIENCE = 180_000  # milliseconds for Python to start on a busy machine
RUN = "([name, code]) => python.call('lessonlib.practice.running.run', [name, code])"


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@pytest.fixture(scope="module")
def book(chromium, tmp_path_factory):
    cell = (
        "```{code-cell} ipython3\n:tags: [remove-input]\n\n"
        "from lessonlib.practice import exercise\nexercise('base_rate')\n```\n"
    )
    pages = {name: f"# Page {name}\n\n{cell}" for name in ("one", "two")}
    pages["both"] = f"# Both\n\n{cell}\n{cell.replace('base_rate', 'brier')}"
    book = TinyBook(tmp_path_factory.mktemp("book"), pages)
    result = book.build()
    assert (result.returncode, result.stdout) == (0, "")
    return book


@pytest.fixture(scope="module")
def url(book):
    handler = partial(Quiet, directory=book.site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/html/book/"
        server.shutdown()


def button(page, name):
    return page.locator(".exercise").get_by_role("button", name=name)


def editor(page):
    return page.get_by_role("textbox", name="Your code")


def write(page, body):
    editor(page).press("ControlOrMeta+a")
    page.keyboard.insert_text(f"def base_rate(y):\n    {body}")


def says(page, words):
    expect(page.locator(".exercise [role=status]")).to_contain_text(words, timeout=PATIENCE)


def serious_faults(page):
    faults = Axe().run(page, context=".exercise").response["violations"]
    return [fault["id"] for fault in faults if fault["impact"] in ("serious", "critical")]


def test_a_reader_on_a_phone_fails_loops_stops_and_succeeds(browser, url):
    phone = {"viewport": {"width": 375, "height": 480}, "has_touch": True, "is_mobile": True}
    with browser.new_context(**phone) as context:
        asked = []
        context.on("request", lambda request: asked.append(request.url))
        page = context.new_page()
        page.goto(f"{url}one.html")
        assert not [each for each in asked if "/python/" in each or "worker" in each]
        button(page, "Write your answer").tap()
        write(page, "print('<b>hello</b>')\n    return z")
        assert [each.split("/")[-1] for each in asked if "/python/" in each] == ["editor.js"]

        button(page, "Check").tap()
        expect(page.locator(".exercise-download")).to_be_visible(timeout=PATIENCE)
        says(page, "Nothing is called z")
        expect(page.locator(".exercise [role=status]")).to_be_in_viewport(ratio=1)
        expect(page.locator(".exercise-printed pre")).to_have_text("<b>hello</b>")
        expect(page.locator(".exercise-traceback pre")).to_contain_text("Line 3, in base_rate")
        assert page.evaluate("document.documentElement.scrollWidth") == 375
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert serious_faults(page) == []

        write(page, "while True: print('again')")
        button(page, "Check").tap()
        expect(page.locator(".exercise-printed")).to_contain_text("left out", timeout=PATIENCE)
        button(page, "Stop").tap()
        says(page, "Stopped")
        expect(editor(page)).to_contain_text("while True")

        write(page, "return y.mean()")
        button(page, "Check").tap()
        says(page, "Right on all")
        assert page.evaluate("ptdStore.get('exercises', 'base_rate').passed") is True
        assert all(each.startswith((url.removesuffix("book/"), "data:")) for each in asked)
        packages = {re.search(r"(\w+)[^/]*\.(?:whl|zip)", each) for each in asked} - {None}
        assert {found[1] for found in packages} == {"python_stdlib", "numpy", "lessonlib"}


def test_two_checks_take_turns_and_stop_ends_both(page, url):
    page.goto(f"{url}both.html")
    first, second = page.locator(".exercise").all()
    for box, body in [(first, "return y.mean()"), (second, "while True: print('second')")]:
        box.get_by_role("button", name="Write your answer").click()
        expect(box.get_by_role("textbox")).to_be_focused()
        page.keyboard.insert_text(body)
    page.evaluate("document.querySelectorAll('[name=check]').forEach(each => each.click())")
    expect(second).to_contain_text("left out", timeout=PATIENCE)
    expect(first).to_contain_text("Right on all")
    first.get_by_role("button", name="Check").click()
    expect(first).to_contain_text("Waiting")
    first.get_by_role("button", name="Stop").click()
    for box in (first, second):
        expect(box).to_contain_text("Stopped")


def test_the_reader_is_told_if_code_cannot_be_saved(page, url):
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})")
    page.goto(f"{url}one.html")
    button(page, "Write your answer").click()
    says(page, "cannot save your code")


def test_the_page_gives_the_verdicts_that_a_notebook_does(page, url):
    page.goto(f"{url}one.html")
    page.evaluate("window.python = ptdPython(['numpy', 'lessonlib'])")
    # Ten thousand draws at a time are slow in a browser, so two of those attempts will do.
    slow = [each for each in ATTEMPTS if each[0] == "bootstrap_interval"]
    for name, body, said in [each for each in ATTEMPTS if each not in slow[1:-1]]:
        result = page.evaluate(RUN, [name, EXERCISES[name].starter.replace("...", body)])
        assert said in result["verdict"], body
        assert result["passed"] == (said == "Right"), body


@pytest.mark.parametrize(
    "file", ["python-worker.js", "index.json", "pyodide.asm.mjs", "*.wasm", "*.whl"]
)
def test_a_failed_download_says_so(page, url, file):
    page.context.route(f"**/{file}", lambda route: route.abort())
    page.goto(f"{url}one.html")
    button(page, "Write your answer").click()
    button(page, "Check").click()
    says(page, "could not be loaded")
    if file == "*.wasm":
        page.context.unroute_all()
        button(page, "Check").click()
        says(page, "returns nothing yet")


def test_an_editor_that_fails_to_load_can_be_asked_for_again(page, url):
    page.route("**/editor.js", lambda route: route.abort(), times=1)
    page.goto(f"{url}one.html")
    button(page, "Write your answer").click()
    says(page, "The editor could not be loaded")
    button(page, "Write your answer").click()
    expect(editor(page)).to_be_focused()


def test_the_keyboard_gets_in_and_out(page, url):
    page.goto(f"{url}one.html")
    button(page, "Write your answer").press("Enter")
    expect(editor(page)).to_be_focused()
    page.keyboard.type("if y:\nreturn 1")
    code = page.evaluate("ptdStore.get('exercises', 'base_rate').code")
    assert code.endswith("def base_rate(y):\n    if y:\n        return 1")
    page.keyboard.press("Tab")
    expect(button(page, "Check")).to_be_focused()


def test_two_pages_share_the_code_and_a_reset_asks_first(browser, url):
    with browser.new_context() as context:
        one, two = context.new_page(), context.new_page()
        for page, name in [(one, "one"), (two, "two")]:
            page.goto(f"{url}{name}.html")
            button(page, "Write your answer").click()
        write(one, "return 'mine'")
        expect(editor(two)).to_contain_text("mine")
        two.reload()
        button(two, "Edit your answer").click()
        button(two, "Reset").click()  # Playwright answers no.
        expect(editor(two)).to_contain_text("mine")
        two.once("dialog", lambda dialog: dialog.accept())
        button(two, "Reset").click()
        expect(editor(one)).not_to_contain_text("mine")
        editor(two).press("ControlOrMeta+z")
        expect(editor(one)).to_contain_text("mine")


def test_the_zip_says_how_to_run_it_and_paper_has_no_answer(page, book):
    page.goto((book.site / "book/one.html").as_uri())
    box = page.locator(".exercise")
    expect(box).to_contain_text("-m http.server")
    address = "http://127.0.0.1:8000/book/one.html#exercise-base_rate"
    expect(box.get_by_role("link")).to_have_attribute("href", address)
    expect(box.get_by_role("button")).to_have_count(0)
    page.emulate_media(media="print")
    assert box.inner_text().strip().endswith("...")


def test_python_leaves_a_book_with_its_last_exercise(book, tmp_path):
    assert "exercise.js" in book.html("one")
    assert "exercise.js" not in book.html("index")
    bare = TinyBook(tmp_path, {"one": "# One\n"})
    bare.write("_build/html/_static/python/index.json", "{}")
    assert bare.build().returncode == 0
    assert not (bare.site / "_static/python").exists()
