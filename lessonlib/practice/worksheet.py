"""A printable worksheet and its key, from the same questions as the book's."""

import json
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from itertools import groupby
from random import Random
from string import ascii_lowercase
from typing import NamedTuple

from lessonlib.formats import whole
from lessonlib.inputs import InputError, as_count
from lessonlib.practice.bank import QUESTIONS, TOPICS
from lessonlib.practice.bank.chapters import CHAPTERS
from lessonlib.practice.questions import Numeric, Question, Wider, brief, variants
from lessonlib.show.documents import document

MOST_QUESTIONS = 200
DRAWS = 200  # of each kind of question, to find its versions


class Worksheet(NamedTuple):
    """Two HTML pages."""

    sheet: str
    key: str


class _Item(NamedTuple):
    """A question as it is printed. A numeric one has no options and no letter."""

    made: Question
    options: list[str]
    letter: str
    wrong: dict[str, str]
    """For each explanation of a mistake, the answer that it explains."""


class Drawn(NamedTuple):
    """A seed's questions, and the line that says what made them."""

    seed: int
    items: list[_Item]
    origin: str


def _item(made: Question) -> _Item:
    if isinstance(made, Numeric):
        write = whole if made.count else brief
        return _Item(made, [], "", {why: write(value) for value, why in made.mistakes})
    letters = {text: f"({ascii_lowercase[i]})" for i, text in enumerate(made.options)}
    wrong = {why: letters[text] for text, why in sorted(made.mistakes, key=lambda m: letters[m[0]])}
    return _Item(made, made.options, letters[made.answer], wrong)


def _substance(made: Question) -> object:
    """What makes a version another one. A number that the sum does not use is not enough."""
    return (made.answer, made.working) if isinstance(made, Numeric) else made.ask


@cache
def unseen(name: str) -> tuple[Question, ...]:
    """The versions of a question that worksheets use, of which the site shows none."""
    make, random = QUESTIONS[name], Wider(name)
    shown = {_substance(made) for made in variants(make)}
    found = {made.ask: made for made in (make(random) for _ in range(DRAWS)) if made.is_clear}
    return tuple(made for made in found.values() if _substance(made) not in shown)


def _draw(seed: int, count: int, names: Sequence[str]) -> list[Question]:
    """Up to `count`, in rounds, so that every kind comes once before any comes again."""
    random = Random(f"worksheet {seed}")
    piles = []
    for name in names:
        shuffled = random.sample(unseen(name), len(unseen(name)))
        # With the same answer as well, two questions of a kind are as good as one asked twice.
        piles.append(list({made.answer: made for made in shuffled}.values()))
    drawn: list[Question] = []
    while len(drawn) < count and (piles := [pile for pile in piles if pile]):
        chosen = random.sample(range(len(piles)), min(count - len(drawn), len(piles)))
        drawn += [piles[index].pop() for index in sorted(chosen)]
    return drawn


@cache
def edition() -> str:
    """A name that changes with all that a sheet or key could print, and with how it is drawn."""
    every = [made for name in QUESTIONS for made in unseen(name)]
    printed = [
        (made.ask, made.answer, made.working, _item(made).options, _item(made).wrong)
        for made in [*every, *_draw(0, MOST_QUESTIONS, list(QUESTIONS))]
    ]
    topics = {topic: list(names) for topic, names in TOPICS.items()}
    digest = sha256(json.dumps([topics, CHAPTERS, printed]).encode()).hexdigest()
    return f"lessonlib {version('lessonlib')}, question bank {digest[:8]}"


def _scope(topics: Sequence[str], chapters: Sequence[int]) -> tuple[list[str], str]:
    """The questions of these topics and of these chapters, and words for that."""
    numbers = sorted({as_count(chapter, "chapter") for chapter in chapters})
    wanted = {topic.strip().lower() for topic in topics} or set([] if numbers else TOPICS)
    if unknown := sorted(wanted - set(TOPICS)):
        raise InputError(f"There is no topic {unknown[0]!r}. Choose from: {', '.join(TOPICS)}.")
    asking = [number for number in numbers if number in CHAPTERS]
    # A range may pass over chapters with no questions, but each range must have some.
    for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        together = [number for _, number in run]
        if CHAPTERS.keys().isdisjoint(together):
            known = ", ".join(map(str, CHAPTERS))
            raise InputError(
                f"Chapter {together[0]} has no marked questions. Choose from: {known}."
            )
    covered = [topic for topic in TOPICS if topic in wanted]
    groups = [*(TOPICS[topic] for topic in covered), *(CHAPTERS[number] for number in asking)]
    names = [name for name in QUESTIONS if any(name in group for group in groups)]
    listed = ["all"] if wanted == set(TOPICS) else covered
    parts = {"Topics": listed, "Chapters": list(map(str, asking))}
    words = [f"{kind}: {', '.join(some)}." for kind, some in parts.items() if some]
    return names, " ".join(words)


def draw_sheets(
    seeds: Sequence[int], count: int | None, topics: Sequence[str], chapters: Sequence[int]
) -> list[Drawn]:
    """One for each seed."""
    names, scope = _scope(topics, chapters)
    count = 10 if count is None else as_count(count, "count")
    most = min(MOST_QUESTIONS, sum(len({made.answer for made in unseen(name)}) for name in names))
    if not 1 <= count <= most:
        raise InputError(f"Ask for 1 to {most} questions on these topics, not {count}.")
    origin = f"Version: {edition()}. Questions: {count}. {scope}"
    return [Drawn(seed, [*map(_item, _draw(seed, count, names))], origin) for seed in seeds]


def alone(drawn: Drawn) -> Worksheet:
    """A sheet on one page and its key on another."""
    seed, items, origin = drawn
    return Worksheet(
        document("worksheet.html", f"Worksheet {seed}", items=items, origin=origin),
        document("worksheet-key.html", f"Key to worksheet {seed}", items=items, origin=origin),
    )


def pack(sheets: Sequence[Drawn]) -> Worksheet:
    """Several sheets on one page and their keys on another, to print at once."""
    return Worksheet(
        document("worksheet-pack.html", "Worksheets to print", sheets=sheets, keys=False),
        document("worksheet-pack.html", "Keys to the worksheets", sheets=sheets, keys=True),
    )


def worksheet(
    *, seed: int, count: int | None = None, topics: Sequence[str] = (), chapters: Sequence[int] = ()
) -> Worksheet:
    """Draw `count` questions, by default ten and at most 200, from these topics and chapters.

    With neither, they come from the whole book. None has the numbers of a version that the site
    shows.

    >>> worksheet(seed=1) == worksheet(seed=1) != worksheet(seed=2)
    True
    """
    return alone(*draw_sheets([seed], count, topics, chapters))
