"""The decks, as a lecturer uses them: from a folder with no network, by keyboard, and on paper."""

from io import BytesIO
from pathlib import Path
from unicodedata import normalize

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.test_pages import REPEATED_IDS, serious_faults
from tools import ROOT

DECKS = sorted(path.stem for path in (ROOT / "slides").glob("class-*.md"))
FAULTS = Path(__file__).with_name("slide_faults.js").read_text("utf-8")
HERE = "section.present"


def present(page, site, deck, slide=""):
    page.goto(f"{(site / 'slides' / deck).as_uri()}.html#{slide}")
    page.wait_for_selector(".reveal.ready")
    page.evaluate("Promise.all([...document.fonts].map(font => font.load()))")
    return page.locator(HERE)


def settle(page):
    if page.locator(f"{HERE} .lab").count():
        page.wait_for_selector(f"{HERE} .lab[data-state=live]")


def squeezed(text):
    return "".join(normalize("NFKC", text).split())


@pytest.mark.parametrize("deck", DECKS)
def test_every_slide_can_be_reached_read_and_printed(page, site, deck):
    trouble = []
    page.on("pageerror", lambda error: trouble.append(str(error)))
    page.on("console", lambda line: line.type == "error" and trouble.append(line.text))
    page.route(lambda url: not url.startswith("file:"), lambda r: (trouble.append(r), r.abort()))
    page.set_viewport_size({"width": 1024, "height": 768})  # an old projector
    slide, titles = present(page, site, deck), []
    for _ in range(page.locator(".slides > section").count()):
        settle(page)
        titles.append(slide.locator("h1, h2").inner_text())
        trouble += [f"{titles[-1]}: {fault}" for fault in slide.evaluate(FAULTS)]
        assert not slide.locator("aside.notes").is_visible()
        page.keyboard.press("ArrowRight")
    assert trouble == []
    assert len(set(titles)) == len(titles) > 20
    assert page.evaluate(REPEATED_IDS) == []

    pages = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True))).pages
    for title, printed in zip(titles, pages, strict=True):
        assert squeezed(title) in squeezed(printed.extract_text())
        assert printed.mediabox.width / printed.mediabox.height == pytest.approx(16 / 9, rel=0.01)


def test_a_deck_prints_from_the_address_that_reveal_js_documents(page, site):
    page.goto((site / "slides/class-1.html").as_uri() + "?print-pdf")
    page.wait_for_selector(".reveal.ready")
    pages = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert "Whoshouldgetan" in squeezed(pages[1].extract_text())


def test_the_overview_shows_the_other_slides_and_prints(page, site):
    present(page, site, "class-1", "send-the-offer")
    assert not page.locator("#three-separate-choices h2").is_visible()
    page.keyboard.press("Escape")
    assert page.locator("#three-separate-choices h2").is_visible()
    pages = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert "Whoshouldgetan" in squeezed(pages[1].extract_text())


def test_the_check_of_a_slide_sees_small_words_and_too_many(page, site):
    slide = present(page, site, "class-1", "someone-fits-a-line")
    slide.locator("li").first.evaluate("item => item.style.fontSize = '9px'")
    assert "too small" in " ".join(slide.evaluate(FAULTS))
    slide.locator("li p").last.evaluate("words => words.append(' and more'.repeat(60))")
    assert "too much" in " ".join(slide.evaluate(FAULTS))


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("slide", ["", "send-the-offer", "lab-the-accuracy-trap"])
def test_no_serious_fault_of_accessibility(page, site, slide, scheme):
    page.emulate_media(color_scheme=scheme)
    present(page, site, "class-1", slide)
    settle(page)
    assert serious_faults(page) == []


def test_a_lab_takes_the_arrow_keys_and_gives_them_back(page, site):
    slide = present(page, site, "class-1", "lab-the-accuracy-trap")
    settle(page)
    slider = slide.locator("input")
    before = int(slider.input_value())
    for key in ("Tab", "ArrowRight"):
        page.keyboard.press(key)
    assert int(slider.input_value()) == before + 1
    for key in ("Escape", "ArrowRight"):
        page.keyboard.press(key)
    assert slide.get_attribute("id") == "check-find-the-threshold"
    for key in ("ArrowLeft", "Tab", "PageDown"):
        page.keyboard.press(key)
    assert slide.get_attribute("id") == "check-find-the-threshold"


def test_a_handle_follows_the_mouse_on_a_scaled_slide(page, site):
    page.set_viewport_size({"width": 1920, "height": 1080})
    slide = present(page, site, "class-1", "lab-the-accuracy-trap")
    settle(page)
    panel = slide.locator(".lab-panels > span").first
    tick = panel.get_by_text("10%", exact=True).bounding_box()
    panel.locator(".lab-handle").hover()
    page.mouse.down()
    page.mouse.move(tick["x"] + tick["width"] / 2, tick["y"] - 100, steps=4)
    page.mouse.up()
    assert slide.locator("input").get_attribute("aria-valuetext") == "10%"


def test_the_speaker_sees_the_notes_and_the_coming_answer(page, site):
    present(page, site, "class-1", "send-the-offer")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    notes = opened.value.locator(".speaker-controls-notes")
    notes.get_by_text("Take the vote before anyone calculates").wait_for()
    assert "Answer A: Yes, send it" in notes.inner_text()
    page.keyboard.press("ArrowRight")
    notes.get_by_text("umbrella").wait_for()


def test_a_lab_moves_in_both_windows_and_the_notes_close_with_their_deck(page, site):
    slider = present(page, site, "class-1", "lab-the-accuracy-trap").locator("input")
    slider.fill("3")
    with page.expect_popup() as opened:
        page.keyboard.press("s")  # while the slider has the focus
    copy = opened.value.frame_locator("#current-slide iframe").locator(f"{HERE} input")
    expect(copy).to_have_value("3", timeout=60_000)
    copy.fill("7")
    expect(slider).to_have_attribute("aria-valuetext", "8%")
    slider.fill("9")
    expect(copy).to_have_value("9")
    with opened.value.expect_event("close"):
        present(page, site, "class-2")


@pytest.mark.parametrize("deck", DECKS)
def test_each_slides_notes_print_whole_beneath_it(page, site, deck):
    def letters(text):
        """A formula's are drawn as other characters."""
        return "".join(filter(str.isalpha, normalize("NFKC", text)))

    present(page, site, deck)
    page.evaluate("window.print = () => {}")
    page.get_by_role("button", name="Print with notes").click()
    notes = page.locator("aside.notes").all_text_contents()
    pages = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True))).pages
    for said, printed in zip(notes, pages, strict=True):
        assert letters(said)[-25:] in letters(printed.extract_text())
