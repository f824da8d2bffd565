"""The PDF, the zip, and the links of the site that is published."""

import re
import subprocess
import sys
import zipfile
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader

from lessonlib.practice.bank import QUESTIONS
from lessonlib.practice.exercises import EXERCISES


@pytest.fixture(scope="module")
def published(chromium, site, tmp_path_factory):
    """Made in another process, as Playwright can run only once in a thread."""
    folder = tmp_path_factory.mktemp("published")
    script = (
        "import sys; from pathlib import Path; from tools import pdf, publish\n"
        "site, folder = map(Path, sys.argv[1:])\n"
        "pdf.write_pdf(site, folder / 'book.pdf')\n"
        "publish.gather(site, folder / 'book.pdf', folder / 'site')"
    )
    subprocess.run([sys.executable, "-c", script, site, folder], cwd=site.parents[1], check=True)
    return folder / "site"


@pytest.fixture(scope="module")
def pages(published):
    """The text of each page of the PDF."""
    return [page.extract_text() for page in PdfReader(published / "predict-then-decide.pdf").pages]


def broken_links(site):
    @cache
    def ids(path):
        return set(re.findall(r'\bid="([^"]*)"', path.read_text("utf-8")))

    for page in site.rglob("*.html"):
        for address in re.findall(
            r'<[a-z]+ [^>]*?\b(?:href|src)="([^"]*)"', page.read_text("utf-8")
        ):
            link = urlsplit(address)
            if not link.scheme:
                target = page.parent / unquote(link.path) if link.path else page
                if not target.exists() or (link.fragment and link.fragment not in ids(target)):
                    yield f"{page.name}: {address}"


def test_no_internal_link_is_broken_in_the_site_or_the_zip(site, published, tmp_path):
    zipfile.ZipFile(published / "predict-then-decide.zip").extractall(tmp_path)
    assert (tmp_path / "index.html").exists()
    for folder in (site, published, tmp_path):
        assert list(broken_links(folder)) == []
    (tmp_path / "book/part2/sigmoid.html").unlink()
    assert list(broken_links(tmp_path))


def test_the_front_page_offers_both(published):
    front = BeautifulSoup((published / "book/index.html").read_text("utf-8"), "html.parser")
    assert [link["href"][-4:] for link in front.select("article .offline a")] == [".pdf", ".zip"]


def test_the_download_menu_offers_both_and_the_zip_offers_the_pdf(published):
    def offered(html):
        return [a["href"] for a in BeautifulSoup(html, "html.parser").select(".menu .offline a")]

    page, stem = "book/part2/sigmoid.html", "../../predict-then-decide"
    assert offered((published / page).read_bytes()) == [f"{stem}.pdf", f"{stem}.zip"]
    with zipfile.ZipFile(published / "predict-then-decide.zip") as archive:
        assert offered(archive.read(page)) == [f"{stem}.pdf"]


def test_each_bookmark_has_its_whole_title_and_leads_to_it(published):
    def flat(items):
        return [m for item in items for m in (flat(item) if isinstance(item, list) else [item])]

    reader = PdfReader(published / "predict-then-decide.pdf")
    marks = {mark.title: reader.get_destination_page_number(mark) for mark in flat(reader.outline)}
    assert marks["Part I. Why a straight line fails"] == marks["1. A yes-or-no target"]
    for title in ("1. A yes-or-no target", "Which class is positive?", "Glossary"):
        text = "".join(reader.pages[marks[title]].extract_text().split())
        assert "".join(title.removeprefix("1.").split()) in text


def test_the_pdf_asks_for_nothing_that_paper_cannot_do(pages):
    text = "".join("".join(pages).split())
    assert "gotothebook’ssite" in text
    assert "papercannotrunit" in text
    for words in (
        "Try the example",
        "Type a decimal",
        "button above",
        "launch button",
        "JavaScript",
    ):
        assert words.replace(" ", "") not in text, words


def test_the_pdf_has_true_contents_with_answers_and_labs(pages):
    contents = next(page for page in pages if "Contents" in page)
    number = int(re.search(r"Rare events\s*(\d+)", contents)[1])
    assert "Rare events" in pages[number - 1][:60]
    text = "".join("".join(pages).split())
    for answer_and_lab in ("Ithasthesamepositives,farmorenegatives", "Sensitivity69.1%"):
        assert answer_and_lab in text


def test_the_pdf_solves_each_coding_exercise_once(pages):
    text = "".join("".join(pages).split())
    assert text.count("Workedsolution") == len(EXERCISES) + len(QUESTIONS)
    assert text.count("returncost_fp/(cost_fp+cost_fn)") == 1
    assert text.count("Squaringstopserrors") == 1
    assert text.count("solutionisin“Codingexercises”") == text.count("Codeit:") - len(EXERCISES)
