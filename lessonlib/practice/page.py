"""A marked question as it appears on a page."""

from typing import Any
from zlib import crc32

from lessonlib.inputs import InputError
from lessonlib.practice.bank import QUESTIONS
from lessonlib.practice.questions import Numeric, Question, variants
from lessonlib.show.displays import Display
from lessonlib.show.markup import render
from lessonlib.show.widgets import script_json, widget


def _marking(made: Question) -> dict[str, Any]:
    """A version's HTML, its key, and each mistake that it knows with what to say."""
    numeric = isinstance(made, Numeric)
    return {
        # A reader's saved answer names its version by this, so it cannot attach to another.
        "id": f"{crc32(made.ask.encode()):x}",
        "body": render("question-body.html", made=made, numeric=numeric),
        "solution": render("question-solution.html", made=made),
        "key": made.key if isinstance(made, Numeric) else made.answer,
        "exact": isinstance(made, Numeric) and made.count,
        "mistakes": made.mistakes,
    }


def question(name: str) -> Display:
    """Show the marked question of this name, with fresh numbers on request.

    >>> question("recall").text.endswith("What is its recall?")
    True
    """
    if name not in QUESTIONS:
        raise InputError(f"There is no question {name!r}. Choose from: {', '.join(QUESTIONS)}.")
    versions = variants(QUESTIONS[name])
    marking = [_marking(made) for made in versions]
    markup = render(
        "question.html",
        name=name,
        title=(QUESTIONS[name].__doc__ or name.replace("_", " ").capitalize()).rstrip("."),
        first=marking[0],
        data=script_json(marking),
    )
    options = [] if isinstance(versions[0], Numeric) else versions[0].options
    still = render("question-still.html", made=versions[0], options=options)
    return widget("question", markup, still, versions[0].ask)
