"""What a worksheet asks, and how it names its version."""

import importlib
import re
from collections import Counter
from random import Random

import pytest

from lessonlib.errors import InputError
from lessonlib.practice import worksheet
from lessonlib.practice.bank import QUESTIONS, TOPICS
from lessonlib.practice.questions import Numeric, choose, variants
from lessonlib.practice.worksheet import unseen
from tests.practice.test_marking import marking, parse, words

module = importlib.import_module("lessonlib.practice.worksheet")


def asked(sheet):
    return [item.contents[0].strip() for item in parse(sheet).select("main > ol > li")]


def version(page):
    return re.search(r"lessonlib [\w.]+, question bank \w{8}", page)[0]


@pytest.fixture
def change_bank(monkeypatch):
    def forget():
        unseen.cache_clear()
        module.edition.cache_clear()

    def change(**makers):
        monkeypatch.setattr(module, "TOPICS", {"all": makers})
        monkeypatch.setattr(module, "QUESTIONS", makers)
        forget()

    yield change
    forget()


@pytest.mark.parametrize("name", QUESTIONS)
def test_every_question_has_versions_that_its_page_does_not_give_away(name):
    public = [words(parse(v["body"] + v["solution"])) for v in marking(name)[1]]
    assert len(unseen(name)) >= 10, "Give it more numbers to draw from, with choose(more=...)."
    for made in unseen(name):
        assert not any(made.ask in text for text in public)
        if isinstance(made, Numeric):
            assert not any(f"{made.answer}. {made.working}" in text for text in public)


@pytest.mark.parametrize(("count", "topics"), [(200, []), (60, ["learning"]), (30, ["model"])])
def test_a_long_sheet_repeats_nothing_and_takes_every_kind_in_turn(count, topics):
    names = [name for topic in topics or TOPICS for name in TOPICS[topic]]
    known = {made.ask: (name, made.answer) for name in names for made in unseen(name)}
    sheet, key = worksheet(seed=3, count=count, topics=topics)
    questions = asked(sheet)
    assert questions == [words(item.p) for item in parse(key).select("main > ol > li")]
    assert len({known[ask] for ask in questions}) == len(questions) == count
    assert Counter(known[ask][0] for ask in questions[: len(names)]) == Counter(names)


def test_each_of_a_class_gets_another_sheet():
    assert len({tuple(asked(worksheet(seed=seed).sheet)) for seed in range(120)}) == 120


@pytest.mark.parametrize("count", [0, 201, 10**9])
def test_the_limit_is_stated(count):
    with pytest.raises(InputError, match="1 to 200 questions"):
        worksheet(seed=1, count=count)


def doubling(numbers, working="Add it to itself."):
    def double(random):
        n = random.choice(numbers)
        return Numeric(f"Double {n}.", key=2 * n, working=working, mistakes=[(n, "No.")])

    return double


def test_a_question_is_used_only_while_it_has_versions_that_the_site_lacks(change_bank):
    eleven = doubling(range(1, 12))
    change_bank(all_shown=doubling([20, 30, 40]), three_spare=eleven)
    spare = {f"Double {n}." for n in range(1, 12)} - {made.ask for made in variants(eleven)}
    for seed in range(5):
        assert set(asked(worksheet(seed=seed, count=3).sheet)) == spare
        with pytest.raises(InputError, match="1 to 3 questions"):
            worksheet(seed=seed, count=4)


def test_sheets_and_keys_name_one_version_for_one_bank():
    pages = [*worksheet(seed=1), *worksheet(seed=2, count=3, topics=["acting"])]
    assert len(set(map(version, pages))) == 1
    assert all("Questions: 3. Topics: acting." in page for page in pages[2:])


def test_any_change_to_the_bank_changes_the_name(change_bank):
    usual = doubling(range(1, 30))
    names = []
    for bank in [
        {"a": usual},
        {"a": usual, "b": doubling(range(50, 70))},
        {"a": doubling(range(1, 31))},
        {"a": doubling(range(1, 30), "Multiply by 2.")},
        {"a": usual},
    ]:
        change_bank(**bank)
        names.append(version(worksheet(seed=1).sheet))
    assert len(set(names)) == 4
    assert names[0] == names[-1]


def test_more_numbers_for_worksheets_leave_the_sites_draws_alone():
    ours, plain = Random(0), Random(0)
    drawn = [choose(ours, [3, 1, 2], more=range(50)) for _ in range(30)]
    assert drawn == [plain.choice([3, 1, 2]) for _ in range(30)]
