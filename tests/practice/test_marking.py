"""The page and the worksheet's key mark the answers that the bank says are right and wrong."""

import json
import re
from string import ascii_lowercase
from unittest.mock import patch

import pytest
from bs4 import BeautifulSoup

from lessonlib.practice import question, worksheet
from lessonlib.practice.bank import QUESTIONS
from lessonlib.practice.questions import MultipleChoice, variants
from lessonlib.practice.worksheet import unseen


def parse(html):
    return BeautifulSoup(html, "html.parser")


def words(element):
    return " ".join(element.get_text().split())


def options_by_value(body):
    return {label.input["value"]: words(label) for label in body.select("label:has([value])")}


def marking(name):
    with patch.dict("os.environ", LESSONLIB_SITE="1"):
        page = parse(question(name).content)
    return page.form, json.loads(page.select_one("script[type='application/json']").string)


@pytest.mark.parametrize("name", ["spare_capacity", "accuracy_trap", "read_a_bin"])
def test_the_page_marks_the_right_option_and_explains_each_wrong_one(name):
    form, versions = marking(name)
    assert options_by_value(form) == options_by_value(parse(versions[0]["body"]))
    for version, made in zip(versions, variants(QUESTIONS[name]), strict=True):
        body = parse(version["body"])
        options = options_by_value(body)
        assert (words(body.legend), options[version["key"]]) == (made.ask, made.answer)
        assert [(options[value], why) for value, why in version["mistakes"]] == made.mistakes


def test_the_right_option_moves_about():
    versions = marking("spare_capacity")[1]
    places = {list(options_by_value(parse(v["body"]))).index(v["key"]) for v in versions}
    assert places == {0, 1, 2}


def test_the_page_marks_a_number_against_the_version_that_it_shows():
    form, versions = marking("recall")
    assert words(form.p) == words(parse(versions[0]["body"]).p)
    for version in versions:
        tp, fp, fn, _ = map(int, re.findall(r"\d+", words(parse(version["body"]).p)))
        assert version["key"] == pytest.approx(tp / (tp + fn))
        said = {why: value for value, why in version["mistakes"]}
        assert [said[why] for why in said if "precision" in why] == [tp / (tp + fp)]


@pytest.mark.parametrize("seed", [1, 2])
def test_the_letters_in_a_key_point_at_the_options_on_its_worksheet(seed):
    pages = worksheet(seed=seed, count=len(QUESTIONS))
    sheet, key = (parse(page).select("main > ol > li") for page in pages)
    known = {made.ask: made for name in QUESTIONS for made in unseen(name)}
    drawn = (known[item.contents[0].strip()] for item in sheet)
    choices = [r for r in zip(drawn, sheet, key, strict=True) if isinstance(r[0], MultipleChoice)]
    assert choices
    for made, asked, answered in choices:
        letters = {words(li): ascii_lowercase[i] for i, li in enumerate(asked.select("ol > li"))}
        right = f"({letters[made.answer]}) {made.answer.rstrip('.')}."
        assert words(answered).replace(made.ask, "").strip().startswith(right)
        assert [words(note) for note in answered.select("ul > li")] == sorted(
            f"If ({letters[option]}): {why}" for option, why in made.mistakes
        )
