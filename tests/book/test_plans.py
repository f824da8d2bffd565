"""The plans for teachers: their times add up, and what they name is there."""

import re
import shlex
import subprocess
import sys

import pytest

from tools import ROOT, contents

COURSE = (ROOT / "book/practice/course.md").read_text("utf-8")
TEACHERS = (ROOT / "book/practice/teachers.md").read_text("utf-8")
CLASSES = dict(re.findall(r"(?ms)^### Class (\d): (.*?)(?=^#)", COURSE))
SINGLE = dict(re.findall(r"(?ms)^### In (\d+) minutes(.*?)(?=^#)", TEACHERS))
ROW = re.compile(r"(?m)^\| (\d+) minutes \|(.*)")


def timetable(number):
    """The first class follows the plan for a single one."""
    if number == "1":
        return ROW.findall(SINGLE["60"]) + ROW.findall(SINGLE["90"])[1:]
    return ROW.findall(CLASSES[number])


def deck(number):
    return (ROOT / f"slides/class-{number}.md").read_text("utf-8")


def test_a_single_class_adds_up():
    totals = {n: sum(int(time) for time, _ in ROW.findall(plan)) for n, plan in SINGLE.items()}
    assert totals == {"60": 60, "90": 90}


def test_four_weeks_have_two_classes_each_and_every_deck_is_taught():
    weeks = re.findall(r"(?ms)^## Week (\d)(.*?)(?=^## )", COURSE)
    assert {week: text.count("### Class") for week, text in weeks} == dict.fromkeys("1234", 2)
    assert {f"class-{n}.md" for n in CLASSES} == {p.name for p in ROOT.glob("slides/class-*")}


@pytest.mark.parametrize("number", CLASSES)
def test_a_class_fills_its_time_and_goes_through_its_deck_in_order(number):
    rows = timetable(number)
    assert sum(int(time) for time, _ in rows) == 90
    titles = re.findall(r"(?m)^## (.*)", deck(number))
    slugs = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
    starts = [slugs.index(re.search(rf"class-{number}\.md#([\w-]+)", row)[1]) for _, row in rows]
    assert starts[0] == 0
    for (time, _), start, end in zip(rows, starts, [*starts[1:], len(slugs)], strict=True):
        assert 0 < end - start <= int(time), "a slide needs a minute at the least"


@pytest.mark.parametrize("number", CLASSES)
def test_a_class_has_all_its_parts(number):
    plan = CLASSES[number]
    assert deck(number).startswith(f"# {plan.partition(chr(10))[0]}\n")
    assert re.findall(r"\*\*(\w+?)s?:\*\*", plan) == [
        "Slide",
        "Lab",
        "Reading",
        "Homework",
        "Worksheet",
    ]
    labs = re.search(r"\*\*Labs?:.*", plan)[0].count("#lab-")
    assert labs == deck(number).count("{lab}") > 0


@pytest.mark.parametrize("number", CLASSES)
@pytest.mark.slow
def test_the_worksheet_of_a_class_can_be_made_and_keeps_to_its_reading(number, tmp_path):
    plan = CLASSES[number]
    arguments = shlex.split(re.search(r"lessonlib worksheet .*", plan)[0])
    ranges = re.findall(r"--chapter (\d+)(?:-(\d+))?", plan)
    asked = {n for first, last in ranges for n in range(int(first), int(last or first) + 1)}
    reading = re.search(r"\*\*Reading.*", plan)[0]
    read = {page.number for page in contents.pages() if page.file.removeprefix("book") in reading}
    assert set() < asked <= read
    subprocess.run([sys.executable, "-m", *arguments], cwd=tmp_path, check=True)
    assert len(list(tmp_path.glob(f"class{number}/sheets/*.html"))) == 120
