"""The essentials again, in the stock Firefox. Playwright drives only its own build of that."""

import socket
import subprocess
from base64 import b64decode
from io import BytesIO

import pytest
from marionette_driver import By, Wait, errors
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from pypdf import PdfReader

from lessonlib.practice.bank import QUESTIONS
from lessonlib.practice.questions import variants

PATIENCE = 90  # seconds


class Tab:
    """What a reader does, by CSS selector. Each step waits until it can be done."""

    def __init__(self, driver, site_url):
        self.driver, self.site_url = driver, site_url

    def open(self, page, width=1280):
        # A window cannot be as narrow as a phone, but 500 px gets the same layout.
        self.driver.set_window_rect(width=width, height=800)
        self.driver.navigate("about:blank")
        self.driver.navigate(self.site_url + page)
        self.until("document.fonts.status == 'loaded'")

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}", sandbox=None)

    def wait(self, step, what):
        not_yet = (errors.NoSuchElementException, errors.ElementNotInteractableException)
        return Wait(self.driver, PATIENCE, ignored_exceptions=not_yet).until(step, message=what)

    def until(self, expression):
        return self.wait(lambda _: self.value(expression), expression)

    def find(self, selector):
        self.wait(lambda _: self.driver.find_element(By.CSS_SELECTOR, selector), selector)
        element = self.driver.find_element(By.CSS_SELECTOR, selector)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", [element])
        self.wait(lambda _: element.is_displayed() and element.is_enabled(), selector)
        return element

    def click(self, selector):
        self.find(selector).click()

    def type(self, selector, *keys):
        self.find(selector).send_keys(*keys)

    def shows(self, selector, text):
        def shown(driver):
            return any(text in e.text for e in driver.find_elements(By.CSS_SELECTOR, selector))

        return self.wait(shown, f"{text!r} in {selector}")


@pytest.fixture(scope="module")
def tab(firefox, site_url, tmp_path_factory):
    profile = tmp_path_factory.mktemp("firefox")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    # With no names and no proxy, Firefox's own services can reach no other host.
    settings = {"marionette.port": port, "network.dns.disabled": "true", "network.proxy.type": 0}
    (profile / "user.js").write_text(
        "".join(f'user_pref("{k}", {v});\n' for k, v in settings.items())
    )
    command = [firefox, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            driver = Marionette("127.0.0.1", port=port)
            driver.start_session(timeout=PATIENCE)
            yield Tab(driver, site_url)
            driver.delete_session()
        finally:
            process.terminate()


def test_a_page_has_its_fonts_and_fits(tab):
    tab.open("book/part1/yes-or-no.html", width=500)
    assert tab.shows("h1", "A yes-or-no target")
    loaded = tab.value("[...document.fonts].filter(f => f.status == 'loaded').map(f => f.family)")
    assert {"PTD Serif", "PTD Maths"} <= {family.strip('"') for family in loaded}
    assert tab.value("document.documentElement.scrollWidth <= innerWidth")


def test_a_link_opens_an_answer(tab):
    tab.open("book/part1/yes-or-no.html#answer-on-a-course-of-students-pass")
    assert tab.shows(".sd-summary-content", "The base rate is")


def test_fractions_stack_and_no_formula_wraps(tab):
    tab.open("book/part2/likelihood.html")
    tab.value("document.querySelectorAll('details').forEach(box => box.open = true)")
    gaps = tab.value("""[...document.querySelectorAll('mfrac')].map(({children: [over, under]}) =>
        under.getBoundingClientRect().top - over.getBoundingClientRect().bottom)""")
    assert min(gaps) > 0
    wrapped = tab.value("""[...document.querySelectorAll('math > * + *')].filter(part =>
        part.getBoundingClientRect().top > part.previousSibling.getBoundingClientRect().bottom
        && part.getBoundingClientRect().x < part.previousSibling.getBoundingClientRect().right - 3
    ).map(part => part.parentElement.textContent)""")
    assert wrapped == []


def test_the_contents_open_at_this_chapter_and_lead_to_another(tab):
    tab.open("book/part3/rare-events.html", width=500)
    tab.click(".open-contents")
    tab.until("document.activeElement.matches('a.current')")
    assert 0 < tab.value("document.activeElement.getBoundingClientRect().top / innerHeight") < 0.9
    tab.click("#contents a[href='calibration.html']")
    assert tab.shows("h1", "Calibration")


def test_a_question_is_marked(tab):
    tab.open("book/part1/yes-or-no.html")
    key = variants(QUESTIONS["base_rate"])[0].answer
    tab.type("#question-base_rate input[name=answer]", str(key), Keys.ENTER)
    assert tab.shows("#question-base_rate [role=status]", "Right.")


def test_a_lab_follows_its_slider(tab):
    tab.open("book/part2/sigmoid.html")
    tab.click("#guess-a_steeper_curve [type=button]")
    lab = "document.querySelector('.lab')"
    picture = f"[...{lab}.querySelectorAll('svg path')].map(p => p.getAttribute('d')).join()"
    tab.find(".lab input[type=range]")
    tab.until(f"{lab}.querySelector('svg.marks')")
    words, drawn = tab.find(".lab [role=status]").text, tab.value(picture)
    tab.type(".lab input[type=range]", Keys.HOME)
    assert tab.wait(lambda _: tab.find(".lab [role=status]").text != words, "a new readout")
    assert tab.wait(lambda _: tab.value(picture) != drawn, "a new picture")


def test_a_guess_shows_its_result_and_is_there_to_continue_from(tab):
    tab.open("book/part1/yes-or-no.html", width=500)
    assert tab.value("document.querySelector('.guess-result').offsetHeight") == 0
    tab.type("#guess-impossible_chances input", "7", Keys.ENTER)
    assert tab.shows(".guess-result", "The software has done just what it was asked")
    tab.open("book/index.html")
    tab.click(".continue a")
    assert tab.shows(".guess-outcome", "higher than you guessed")


def test_python_checks_an_exercise_and_an_endless_loop_can_be_stopped(tab):
    box = "#exercise-base_rate"
    tab.open("book/practice/coding.html", width=500)
    tab.click(f"{box} [name=open]")
    tab.type(f"{box} .cm-content", "while len(y) == 5: print('again')")
    tab.type(f"{box} .cm-content", Keys.ENTER, "return np.mean(y)")
    tab.click(f"{box} [name=check]")
    assert tab.shows(f"{box} .exercise-printed", "again")
    tab.click(f"{box} [name=stop]")
    assert tab.shows(f"{box} [role=status]", "Stopped")
    tab.click("#exercise-break_even [name=open]")
    tab.type("#exercise-break_even .cm-content", "return cost_fp / (cost_fp + cost_fn)")
    tab.click("#exercise-break_even [name=check]")
    assert tab.shows("#exercise-break_even [role=status]", "Right on all")


def test_search_forgives_a_typo_and_lands_on_the_passage(tab):
    tab.open("book/part2/sigmoid.html")
    tab.type(".bar input[name=q]", "harmonic maen", Keys.ENTER)
    assert tab.shows("#search-results mark", "harmonic mean")
    tab.click("#search-results a[href*=confusion-matrix]")
    assert tab.shows(".found", "harmonic mean")
    top = "document.querySelector('.found').getBoundingClientRect().top"
    assert tab.until(f"{top} > 0 && {top} < innerHeight")


def test_a_rule_is_chosen_after_a_cancel_and_applied_to_a_picked_file(tab, tmp_path):
    tab.open("book/practice/in-your-browser.html", width=500)
    tab.click("#desk-choose .desk-example")
    tab.click("#desk-choose .desk-working button")
    assert tab.shows("#desk-choose [role=status]", "Cancelled")
    tab.type("#choose-cost-fn", Keys.ENTER)
    assert tab.shows("#desk-choose .rule", "Flag a case when 'full' is at least")
    assert tab.shows("#desk-choose svg text", "ROC curve")
    tab.click("#desk-choose .desk-onward")
    (file := tmp_path / "new.csv").write_text("id,full\n1,0.9\n" + "2,0.001\n" * 9)
    picker = "#desk-apply [data-field=file] input"
    tab.value(f"document.querySelector('{picker}').hidden = false")  # for want of the dialogue
    tab.type(picker, str(file))
    tab.click("#desk-apply .desk-main")
    assert tab.shows("#desk-apply .rule", "1 of 10")


def test_slides_turn_and_print_one_to_a_page(tab):
    tab.open("slides/class-1.html#send-the-offer")
    assert tab.shows("section.present", "Should the firm send the offer?")
    tab.type("body", Keys.ARROW_RIGHT)
    assert tab.shows("section.present .verdict", "Yes, send it")
    # The driver has no public method for this command of WebDriver's.
    printed = tab.driver._send_message("WebDriver:Print", {}, key="value")  # noqa: SLF001
    pages = PdfReader(BytesIO(b64decode(printed))).pages
    assert len(pages) == tab.value("document.querySelectorAll('.slides > section').length")
