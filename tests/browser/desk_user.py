"""A reader at the page "In your browser", and the same reader at a terminal."""

import subprocess
import sys

import numpy as np
import pandas as pd
from playwright.sync_api import expect

PAGE = "book/practice/in-your-browser.html"
PATIENCE = 180_000  # milliseconds for Python to start on a busy machine


def customers(rows, seed=0):
    """Simulated, with text that a spreadsheet or a page might take for something else."""
    random = np.random.default_rng(seed)
    log_odds = random.normal(-1.5, 1.2, rows)
    risk = 1 / (1 + np.exp(-log_odds))
    days = pd.to_timedelta(np.sort(random.integers(0, 120, rows)), "D")
    return pd.DataFrame(
        {
            "name": random.choice(["=1+1", "007", "Zoë, Ann", "secret-customer"], rows),
            "date": (pd.Timestamp("2025-01-01") + days).strftime("%Y-%m-%d"),
            "left": np.where(random.random(rows) < risk, "yes", "no"),
            "risk": risk.round(4),
            "stars": np.clip(np.round(log_odds + random.normal(4, 1, rows)), 1, 5).astype(int),
            "worth": random.integers(50, 900, rows),
        }
    )


def command(folder, *arguments, **options):
    """Each option is given as the page's control of that name would be."""
    flags = [
        f"--{name.replace('_', '-')}={value}"
        for name, values in options.items()
        for value in (values if isinstance(values, list) else [values])
    ]
    words = [sys.executable, "-m", "lessonlib", *arguments, *flags]
    return subprocess.run(words, cwd=folder, capture_output=True, encoding="utf-8", check=False)


class Reader:
    def __init__(self, page):
        self.page = page
        self.step = page.locator(".desk-step:visible")
        self.answer = self.step.locator(".desk-answer:visible:not([inert])")
        self.status = self.step.locator(".desk-status")

    def button(self, name):
        return self.step.get_by_role("button", name=name)

    def control(self, name):
        return self.step.locator(f"[name={name.replace('_', '-')}]")

    def problem(self, field):
        return self.step.locator(f"[data-field={field}] .desk-problem")

    def wait(self):
        expect(self.step).not_to_have_attribute("data-state", "busy", timeout=PATIENCE)

    def pick(self, file, field="file"):
        self.step.locator(f"[data-field={field}] input").set_input_files(file)
        self.page.evaluate("new Promise(done => setTimeout(done, 20))")
        self.wait()

    def begin(self, step, file=None, source=None):
        """With none of what an earlier test left in the controls."""
        self.page.get_by_role("tab", name=step).click()
        if source:
            self.step.locator(f"[name=source][value={source}]").check()
        self.step.evaluate("""step => {
            step.querySelectorAll('[name]:not([type=radio])').forEach(each => each.value = '');
            step.querySelector('details').open = false;
        }""")
        if file:
            self.pick(file)

    def give(self, **options):
        for name, values in options.items():
            for place, value in enumerate(values if isinstance(values, list) else [values]):
                control = self.control(name).nth(place)
                if not control.is_visible():
                    self.step.locator("summary").click()
                is_menu = control.evaluate("control => control.matches('select')")
                (control.select_option if is_menu else control.fill)(value)

    def ask(self, **options):
        self.give(**options)
        self.step.locator(".desk-main").click()
        self.wait()

    def save(self, words, folder):
        with self.page.expect_download(timeout=PATIENCE) as coming:
            self.answer.get_by_role("button", name=words, exact=True).click()
        coming.value.save_as(path := folder / "saved" / coming.value.suggested_filename)
        self.wait()
        return path
