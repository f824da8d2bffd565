"""What must hold on every page. Each page is loaded once, and the tests share what was seen."""

import gzip
from collections import defaultdict

import pytest
from axe_playwright_python.sync_playwright import Axe

from tools import contents

BUDGET = 150_000  # gzipped bytes on first view, with fonts and figures
PAGES = [*(p.name for p in contents.pages()), "search", "licences", "progress", "slides/index"]

OPEN_ALL = """() => {
    document.querySelectorAll('.guess [type=button]').forEach(skip => skip.click());
    document.querySelectorAll('article details').forEach(box => box.open = true);
}"""
SETTLE = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    await frame(); await document.fonts.ready; await frame(); await frame(); await frame();
}"""
ALREADY_OPEN = "[...document.querySelectorAll('article details[open]')].map(box => box.innerText)"
UNDESCRIBED = """[...document.querySelectorAll('article :is(img, svg, canvas)')]
    .filter(picture => !picture.closest('summary, button') && !picture.alt?.trim()
        && !picture.closest('[aria-label]')?.ariaLabel.trim())
    .map(picture => picture.outerHTML.slice(0, 80))"""
UNCONVERTED = r"""() => {
    const text = document.querySelector('article').cloneNode(true);
    const empty = [...text.querySelectorAll('.math:not(:has(math))')].map(box => box.textContent);
    text.querySelectorAll('pre, code, script, style').forEach(code => code.remove());
    return [...empty, ...text.textContent.match(/\$\$|\\[a-zA-Z]{2,}/g) ?? []];
}"""
SMALLEST_FIGURE_TEXT = """Math.min(99, ...[...document.querySelectorAll('svg text')].map(text => {
    const {a, b} = text.getScreenCTM();
    return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
}))"""
CUT_OFF = """[...document.querySelectorAll('article :is(table, math)')].filter(wide => {
    const box = wide.closest('.ptd-table, .table-box, .math');
    return box && box.scrollWidth > box.clientWidth + 1;
}).map(wide => wide.textContent.trim().slice(0, 60))"""
UNSIGNED = """[...document.querySelectorAll('article *')].filter(box =>
    box.scrollWidth > box.clientWidth + 1 && getComputedStyle(box).overflowX == 'auto'
    && !getComputedStyle(box, '::before').content.includes('Scroll')
).map(box => box.textContent.trim().slice(0, 60))"""
UNLINKED = """[...document.querySelectorAll('.sd-dropdown, .question, [id] > :is(h2, h3)')]
    .filter(part => !part.closest('.memo') && !part.querySelector(':scope > .headerlink'))
    .map(part => part.textContent.trim().slice(0, 60))"""
REPEATED_IDS = """[...document.querySelectorAll('[id]')].map(each => each.id)
    .filter((id, place, all) => all.indexOf(id) != place)"""
OVERHANG = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def serious_faults(page, only=None):
    """The theme changes nothing but colours, so one rule is enough after switching it."""
    options = {"resultTypes": ["violations"], "preload": False}
    options |= {"runOnly": [only]} if only else {}
    return [
        f"{fault['id']}: {node['html'][:120]}"
        for fault in Axe().run(page, options=options).response["violations"]
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]


@pytest.fixture(scope="module", params=PAGES)
def visit(request, browser, site, site_url):
    """See a page wide and light as it arrives, then on a phone in the dark with answers open."""
    seen = defaultdict(list)
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.on("request", lambda sent: seen["requests"].append(sent.url))
    page.on("pageerror", lambda error: seen["errors"].append(str(error)))
    page.on("console", lambda line: line.type == "error" and seen["errors"].append(line.text))
    # A request to another host is recorded above, but never leaves the machine.
    page.route(lambda url: not url.startswith(site_url), lambda route: route.abort())
    page.goto(f"{site_url}{request.param}.html")
    page.evaluate(SETTLE)
    own = {url.removeprefix(site_url) for url in seen["requests"] if url.startswith(site_url)}
    seen["bytes"] = sum(len(gzip.compress((site / u.split("?")[0]).read_bytes())) for u in own)
    seen["already open"] = page.evaluate(ALREADY_OPEN)
    seen["faults"] = serious_faults(page)
    page.emulate_media(color_scheme="dark")
    seen["faults"] += serious_faults(page, only="color-contrast")

    page.set_viewport_size({"width": 375, "height": 700})
    page.evaluate(OPEN_ALL)
    page.evaluate(SETTLE)
    seen["overhang"] = page.evaluate(OVERHANG)
    seen["cut off"] = page.evaluate(CUT_OFF)
    seen["unsigned"] = page.evaluate(UNSIGNED)
    seen["repeated"] = page.evaluate(REPEATED_IDS)
    seen["unlinked"] = page.evaluate(UNLINKED)
    seen["undescribed"] = page.evaluate(UNDESCRIBED)
    seen["unconverted"] = page.evaluate(UNCONVERTED)
    seen["smallest"] = page.evaluate(SMALLEST_FIGURE_TEXT)
    seen["faults"] += serious_faults(page)
    page.emulate_media(color_scheme="light")
    seen["faults"] += serious_faults(page, only="color-contrast")
    page.close()
    return dict(seen, errors=seen["errors"])


def test_calls_no_other_host(visit, site_url):
    assert [url for url in visit["requests"] if not url.startswith((site_url, "blob:"))] == []


def test_console_has_no_errors(visit):
    assert visit["errors"] == []


def test_first_view_is_light(visit):
    assert 0 < visit["bytes"] < BUDGET


def test_answers_and_collapsed_code_start_closed(visit):
    assert visit["already open"] == []


def test_does_not_scroll_sideways_on_a_phone(visit):
    assert visit["overhang"] == 0


def test_tables_and_formulas_fit_a_phone(visit):
    assert visit["cut off"] == []


def test_a_box_that_scrolls_says_so(visit):
    assert visit["unsigned"] == []


def test_headings_questions_and_answers_have_links(visit):
    assert visit["unlinked"] == []


def test_no_id_is_used_twice(visit):
    assert visit["repeated"] == []


def test_figure_text_is_readable_on_a_phone(visit):
    assert visit["smallest"] >= 10.5


def test_figures_have_alt_text(visit):
    assert visit["undescribed"] == []


def test_maths_is_mathml(visit):
    assert visit["unconverted"] == []


def test_has_no_serious_accessibility_fault(visit):
    assert visit["faults"] == []
