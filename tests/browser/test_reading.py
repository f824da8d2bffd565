"""Getting about the book as a reader does."""

import pytest
from playwright.sync_api import expect

CHAPTER = "book/part1/yes-or-no.html"
LIGHT, DARK = "rgb(253, 252, 250)", "rgb(22, 26, 33)"


def test_root_leads_to_the_front_page(page, site_url):
    page.goto(site_url)
    expect(page.locator("h1")).to_contain_text("Predict, Then Decide")


def test_front_page_says_what_the_book_is_within_one_screen(page, site_url):
    page.goto(f"{site_url}book/index.html")
    for part in ("h1", "ol", "figure", "dl"):
        expect(page.locator(f"article {part}").first).to_be_in_viewport(ratio=0.9)


def test_phone_menu_opens_closes_and_leads_to_a_chapter(page, site_url):
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(f"{site_url}book/index.html")
    link = page.locator("#contents a[href$='yes-or-no.html']")
    button = page.get_by_role("button", name="Contents", exact=True)
    expect(link).to_be_hidden()
    button.press("Enter")
    expect(link).to_be_visible()
    page.keyboard.press("Escape")
    expect(link).to_be_hidden()
    button.click()
    link.click()
    expect(page).to_have_url(site_url + CHAPTER)


def test_colours_follow_the_system_until_the_reader_chooses(page, site_url):
    page.goto(site_url + CHAPTER)
    body = page.locator("body")
    expect(body).to_have_css("background-color", LIGHT)
    page.emulate_media(color_scheme="dark")
    expect(body).to_have_css("background-color", DARK)
    page.get_by_role("button", name="Switch between light and dark").click()
    page.reload()
    expect(body).to_have_css("background-color", LIGHT)


@pytest.mark.parametrize("kind", ["sd-dropdown", "hide"])
def test_answers_and_collapsed_code_open_by_keyboard(page, site_url, kind):
    page.goto(site_url + CHAPTER)
    box = page.locator(f"details.{kind}").first
    expect(box.locator("> div")).to_be_hidden()
    box.locator("> summary").press("Enter")
    expect(box.locator("> div")).to_be_visible()


def test_a_wide_formula_scrolls_by_keyboard(page, site_url):
    page.set_viewport_size({"width": 375, "height": 700})
    long = "<mo>+</mo>".join(["<mi>x</mi>"] * 40)
    wide = f'<div class="math" id="wide"><math display="block">{long}</math></div></article>'
    html = page.request.get(site_url + CHAPTER).text().replace("</article>", wide)
    page.route(site_url + CHAPTER, lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto(site_url + CHAPTER)
    expect(page.locator("#wide")).to_have_attribute("tabindex", "0")
    sign = "getComputedStyle(document.getElementById('wide'), '::before').content"
    assert "Scroll sideways" in page.evaluate(sign)
    page.locator("#wide").press("ArrowRight")
    page.wait_for_function("document.getElementById('wide').scrollLeft > 0")
    assert page.evaluate("document.documentElement.scrollWidth") == 375


@pytest.mark.parametrize("width", [360, 375, 1280])
def test_a_word_of_code_in_prose_stays_on_one_line(page, site_url, width):
    page.set_viewport_size({"width": width, "height": 700})
    page.goto(f"{site_url}book/part3/your-own-data.html")
    page.evaluate("document.querySelectorAll('article details').forEach(box => box.open = true)")
    page.evaluate("document.fonts.ready")
    words = page.locator("article code .pre")
    assert "--cost-fp" in words.all_text_contents()
    broken = "all => all.filter(word => word.getClientRects().length > 1).map(w => w.textContent)"
    assert words.evaluate_all(broken) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width


BROKEN_OPTIONS = r"""blocks => blocks.flatMap(block => {
    const texts = document.createTreeWalker(block, NodeFilter.SHOW_TEXT), broken = [];
    for (let text; (text = texts.nextNode());) {
        for (const {0: option, index} of text.data.matchAll(/--[\w-]+/g)) {
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + option.length);
            if (range.getClientRects().length > 1) broken.push(option);
        }
    }
    return broken;
})"""


@pytest.mark.parametrize("name", ["part3/your-own-data", "part4/a-rules-life", "practice/teachers"])
def test_a_command_wraps_between_its_options_and_not_inside_one(page, site_url, name):
    page.goto(f"{site_url}book/{name}.html")
    page.evaluate("document.querySelectorAll('article details').forEach(box => box.open = true)")
    page.evaluate("document.fonts.ready")
    commands = page.locator(".highlight-sh pre:visible")
    assert " --" in "".join(commands.all_text_contents())
    for width in (320, 360, 375, 412):
        page.set_viewport_size({"width": width, "height": 700})
        assert commands.evaluate_all(BROKEN_OPTIONS) == []
        assert commands.evaluate_all("all => all.every(c => c.scrollWidth <= c.clientWidth)")


@pytest.mark.parametrize("name", ["part3/your-own-data", "part4/a-rules-life"])
def test_a_memo_starts_clear_of_its_frame(page, site_url, name):
    page.goto(f"{site_url}book/{name}.html")
    gaps = page.locator(".memo").evaluate_all(
        "all => all.map(m => m.firstChild.getBoundingClientRect().y - m.getBoundingClientRect().y)"
    )
    assert gaps
    assert all(12 <= gap <= 24 for gap in gaps), gaps
