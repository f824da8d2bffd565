"""The page "In your browser" gives what the commands give. Most tests share one started Python."""

import json
import re
from urllib.parse import urlsplit

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from openpyxl import load_workbook
from playwright.sync_api import expect

from lessonlib.desk.uploads import MOST_BYTES, MOST_ROWS
from tests.browser.desk_user import PAGE, PATIENCE, Reader, command, customers
from tests.browser.test_pages import OVERHANG, REPEATED_IDS, SMALLEST_FIGURE_TEXT, serious_faults

PLAIN = {"label": "left", "positive": "yes", "score": "risk", "cost_fp": "40", "cost_fn": "200"}
SHOWN = "td, .rule, svg text"
STORED = """async () => JSON.stringify([localStorage, sessionStorage, document.cookie])
    + (await indexedDB.databases()).length + (await caches.keys()).length"""


@pytest.fixture(scope="module")
def shared(browser, site_url):
    with browser.new_context() as context:
        seen = {"requests": [], "errors": []}
        context.on("request", lambda request: seen["requests"].append(request))
        page = context.new_page()
        page.on("pageerror", lambda error: seen["errors"].append(str(error)))
        page.on("console", lambda line: line.type == "error" and seen["errors"].append(line.text))
        page.on("websocket", lambda socket: seen["errors"].append(socket.url))
        page.goto(site_url + PAGE)
        yield Reader(page), seen


@pytest.fixture
def reader(shared, site, site_url):
    """Whatever a test does, the page may only fetch the site's own files, and may store nothing."""
    reader, seen = shared
    reader.page.set_viewport_size({"width": 1280, "height": 800})
    yield reader
    requests, errors = (seen[kind].copy() for kind in seen)
    for kept in seen.values():
        kept.clear()
    assert errors == []
    for request in requests:
        assert (request.method, request.post_data) == ("GET", None)
        assert request.url.startswith(site_url)
        address = urlsplit(request.url.removeprefix(site_url))
        assert (site / address.path).is_file()
        assert re.fullmatch(r"(v=[0-9a-f]{8})?", address.query)
    assert reader.page.evaluate(STORED) == '[{},{},""]00'


@pytest.fixture
def past(tmp_path):
    customers(1500).to_csv(tmp_path / "past.csv", index=False)
    return tmp_path / "past.csv"


def memo(file):
    """A memo's words and numbers, and the words and shapes of each of its charts."""
    page = BeautifulSoup(file.read_text("utf-8"), "html.parser")
    assert not page.select("script")
    charts = [
        [
            (mark.get_text(), mark.get("d"), mark.get("transform"))
            for mark in svg("text") + svg("path")
        ]
        for svg in page("svg")
    ]
    assert len(charts) > 1
    assert min(map(len, charts)) > 5
    return list(page.main.stripped_strings), charts


def rule(file):
    """WebAssembly's logarithms can differ in the last digits."""
    return json.loads(file.read_bytes(), parse_float=lambda text: f"{float(text):.7g}")


def cells(file):
    if file.suffix == ".csv":
        return file.read_bytes()
    return [[(cell.value, cell.data_type) for cell in row] for row in load_workbook(file).active]


@pytest.mark.parametrize(
    ("kind", "words", "options"),
    [
        (
            "csv",
            "CSV",
            {"score": ["risk", "stars"], "date": "date", "cost_fn": "£200", "capacity": "30%"},
        ),
        ("xlsx", "Excel", {"score": "stars", "cost_fn_column": "worth", "capacity": "250"}),
    ],
)
def test_a_rules_whole_life_is_the_same_as_with_the_commands(
    reader, tmp_path, kind, words, options
):
    later = customers(1500, seed=1)
    later["left"] = later["left"].mask(later["risk"] + later["worth"] / 1000 > 0.7, "yes")
    tables = {"past": customers(1500), "new": later.drop(columns="left"), "later": later}
    past, new, later = (tmp_path / f"{name}.{kind}" for name in tables)
    for table, file in zip(tables.values(), (past, new, later), strict=True):
        (table.to_csv if kind == "csv" else table.to_excel)(file, index=False)
    options = {"label": "left", "positive": "yes", "cost_fp": "40"} | options
    book = {"book_url": reader.page.url.removesuffix(PAGE)}

    reader.begin("Choose", past)
    reader.ask(**{"date": ""} | options)
    command(tmp_path, "decide", past, **options, **book, report="memo.html", save="rule.json")
    assert memo(reader.save("Memo", tmp_path)) == memo(tmp_path / "memo.html")
    printed = BeautifulSoup((tmp_path / "memo.html").read_bytes(), "html.parser").select(SHOWN)
    assert reader.answer.locator(SHOWN).all_text_contents() == [each.text for each in printed]
    assert rule(reader.save("Save the rule", tmp_path)) == rule(tmp_path / "rule.json")
    command(tmp_path, "apply", "rule.json", past, out=f"own.{kind}")
    assert cells(reader.save(f"Past cases, flagged ({words})", tmp_path)) == cells(
        tmp_path / f"own.{kind}"
    )

    reader.begin("Apply", new, source="chosen")
    reader.ask()
    command(tmp_path, "apply", "saved/past-rule.json", new, out=f"flags.{kind}")
    assert cells(reader.save(f"Flagged cases ({words})", tmp_path)) == cells(
        tmp_path / f"flags.{kind}"
    )

    reader.begin("Check", later, source="saved")
    reader.pick(tmp_path / "rule.json", field="rule")
    reader.ask()
    command(tmp_path, "check", "rule.json", later, **book, report="check.html")
    assert memo(reader.save("Memo", tmp_path)) == memo(tmp_path / "check.html")


def test_a_threshold_from_elsewhere_is_checked_and_its_moved_rule_applied(reader, past, tmp_path):
    reader.begin("Check", past, source="threshold")
    reader.ask(**PLAIN, threshold="0.6")
    found = command(tmp_path, "check", past, "--json", **PLAIN, threshold="0.6", save="moved.json")
    expect(reader.answer).to_contain_text(json.loads(found.stdout)["verdict"])
    assert rule(reader.save("Save the new rule", tmp_path)) == rule(tmp_path / "moved.json")
    reader.button("Apply the new rule").click()
    reader.begin("Apply", past)
    reader.ask()
    threshold = json.loads((tmp_path / "moved.json").read_bytes())["flag"]["threshold"]
    flagged = pd.read_csv(reader.save("Flagged cases (CSV)", tmp_path))
    assert (flagged["flag"] == (flagged["risk"] >= threshold)).all()


def test_the_answer_follows_a_cost_without_a_second_read_and_is_never_stale(reader, past):
    reader.begin("Choose", past)
    expect(reader.step.locator(".desk-guess:visible")).to_have_count(4)
    reader.ask(cost_fp="40", cost_fn="200", date="")
    (worker,) = reader.page.workers
    worker.evaluate("() => { self.Real = FileReaderSync; self.FileReaderSync = null; }")
    reader.control("cost_fn").press("End")
    reader.control("cost_fn").press("0")
    assert reader.answer.count() == 0
    expect(reader.status).to_contain_text(re.compile("Choosing|Drawing|Done"))
    reader.control("cost_fn").press_sequentially("01", delay=30)
    expect(reader.answer).to_contain_text("200,001", timeout=PATIENCE)
    expect(reader.control("cost_fn")).to_be_focused()
    worker.evaluate("() => { self.FileReaderSync = Real; }")

    reader.begin("Apply", past, source="chosen")
    reader.ask()
    expect(reader.answer).to_be_visible()
    reader.page.get_by_role("tab", name="Choose").click()
    reader.give(cost_fn="lots")
    expect(reader.problem("cost-fn")).to_contain_text("'lots' is not a clear amount")
    expect(reader.step.locator(".desk-answer")).to_be_hidden()
    reader.page.get_by_role("tab", name="Apply").click()
    expect(reader.problem("source")).to_contain_text("Step 1 has no rule")
    expect(reader.step.locator(".desk-answer")).to_be_hidden()


def test_bad_files_get_the_commands_messages_which_lead_to_their_controls(reader, tmp_path):
    table, file = customers(1500), tmp_path / "bad.csv"
    for content, field in [
        ("%PDF-1.7", "file"),
        ("", "file"),
        (table.assign(risk=table["risk"].mask(table.index == 7, "high")), "score"),
        (table.assign(risk=1 - table["risk"]), "lower-is-riskier"),
    ]:
        file.write_text(content if field == "file" else content.to_csv(index=False), "utf-8")
        reader.begin("Choose", file)
        if field != "file":
            reader.ask(**PLAIN, date="")
        said = command(tmp_path, "decide", file, **PLAIN).stderr
        expect(reader.problem(field)).to_have_text(said.removeprefix("Error: "))
        expect(reader.problem(field)).to_be_in_viewport()
    for option in ("positive", "lower-is-riskier"):
        reader.button(f"--{option}").click()
        expect(reader.control(option)).to_be_focused()
    reader.give(lower_is_riskier="yes")
    expect(reader.answer).to_contain_text("'risk' is at or below", timeout=30_000)
    table.to_csv(other := tmp_path / "other.csv", index=False)
    reader.pick(other)
    expect(reader.control("lower_is_riskier")).to_have_value("")


def test_a_dropped_files_text_stays_text(reader, tmp_path):
    tag = "<img src=x id=stranger>$&"
    table = customers(400).rename(columns={"risk": tag}).replace({"yes": f"{tag}!", "007": tag})
    reader.begin("Choose")
    reader.step.evaluate(
        """(step, [name, text]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], name));
            step.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true}));
        }""",
        [f"{tag}.csv", table.to_csv(index=False)],
    )
    expect(reader.step.locator(".desk-picked")).to_contain_text(tag)
    expect(reader.control("score").first).to_contain_text(tag, timeout=PATIENCE)
    reader.ask(
        **PLAIN | {"score": tag, "positive": f"{tag}!", "group": "name", "cost_fn_column": ""}
    )
    expect(reader.answer.locator(".rule")).to_contain_text(tag)
    expect(reader.page.locator("#stranger")).to_have_count(0)
    assert "<img" not in reader.save("Memo", tmp_path).read_text("utf-8")


def test_past_the_limit_it_refuses(reader, tmp_path):
    file = tmp_path / "large.csv"
    for content, limit in [
        (b"left,risk\n" + b"1,0.5\n" * (MOST_ROWS + 200), f"{MOST_ROWS:,} lines"),
        (bytes(MOST_BYTES + 1), f"{MOST_BYTES // 10**6} MB"),
    ]:
        file.write_bytes(content)
        reader.begin("Choose", file)
        expect(reader.problem("file")).to_contain_text(f"more than {limit}, which is the limit")
        expect(reader.page.locator(".desk-limits")).to_contain_text(limit.split()[0])


def test_a_large_file_can_be_cancelled_and_then_finished(reader, tmp_path):
    customers(200_000).to_csv(file := tmp_path / "large.csv", index=False)
    reader.begin("Choose", file)
    file.unlink()
    reader.give(**PLAIN, date="")
    reader.button("Choose the rule").click()
    expect(reader.status.get_by_role("status")).to_contain_text("Choosing", timeout=PATIENCE)
    expect(reader.status.get_by_role("progressbar")).to_be_in_viewport()
    reader.button("Cancel").press("Enter")
    expect(reader.status).to_contain_text("Cancelled")
    expect(reader.button("Choose the rule")).to_be_focused()
    assert reader.answer.count() == 0
    reader.ask()
    expect(reader.answer).to_contain_text("of 200,000")


def test_each_example_works_by_keyboard_on_a_phone(reader):
    page = reader.page
    page.set_viewport_size({"width": 375, "height": 700})
    page.get_by_role("tab", name="Check").click()
    for step, scheme in [("Choose", "light"), ("Apply", "dark"), ("Check", "dark")]:
        page.emulate_media(color_scheme=scheme)
        page.get_by_role("tab", selected=True).press("ArrowRight")
        expect(page.get_by_role("tab", name=step)).to_be_focused()
        for _ in range(5):
            if page.evaluate("document.activeElement.textContent") != "Try the example":
                page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(reader.answer.get_by_role("heading", level=2)).to_be_focused(timeout=PATIENCE)
        expect(reader.status.get_by_role("status")).to_contain_text("Done.")
        reader.step.locator("details").evaluate("more => more.open = true")
        assert (page.evaluate(OVERHANG), page.evaluate(REPEATED_IDS)) == (0, [])
        assert page.evaluate(SMALLEST_FIGURE_TEXT.replace("svg text", "#desk-check text")) >= 10.5
        assert serious_faults(page) == []


def test_without_a_script_from_the_zip_and_on_paper_it_says_what_is_needed(browser, site, site_url):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(site_url + PAGE)
        assert page.locator(".desk").inner_text().startswith("This page needs JavaScript")
        expect(page.locator(".desk").get_by_role("button")).to_have_count(0)
    with browser.new_page() as page:
        page.goto((site / PAGE).as_uri())
        link = page.get_by_role("link", name="this page on that server")
        expect(link).to_have_attribute("href", f"http://127.0.0.1:8000/{PAGE}")
        page.goto(site_url + PAGE)
        assert not page.workers
        page.emulate_media(media="print")
        assert page.locator(".desk").inner_text().strip().endswith("Open it on the book’s site.")
