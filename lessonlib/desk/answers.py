"""Each step's answer: its HTML, the charts to draw in it, and what it offers to save."""

import json
from pathlib import PurePath
from typing import Any

import lessonlib
from lessonlib.advice import typed
from lessonlib.desk.asking import from_scratch, options, renamed, saved_rule
from lessonlib.desk.uploads import Job
from lessonlib.show.markup import render
from lessonlib.show.memos import charts, memo, memo_page
from lessonlib.show.svg import small_svg

Answer = dict[str, Any]
SHARED = ("positive", "capacity", "min-recall", "min-precision", "base-rate", "weight", "case")


def _copies(what: str) -> list[dict[str, str]]:
    kinds = {"csv": "CSV", "xlsx": "Excel"}
    return [{"words": f"{what} ({words})", "kind": kind} for kind, words in kinds.items()]


def _named(job: Job, ending: str) -> str:
    """After the file, so that one month's download is not taken for another's."""
    return f"{PurePath(job.file.name).stem}-{ending}"


def _file(words: str, name: str, content: str) -> dict[str, str]:
    return {"words": words, "name": name, "content": content}


def _memo(job: Job, found: "lessonlib.Decision | lessonlib.Checkup", name: str) -> Answer:
    """The page draws each chart in the place that is left for it."""
    job.tell("Drawing the memo")
    specs, book = charts(found), job.form.get("book")
    places = [f'<svg data-chart="{place}"></svg>' for place in range(len(specs))]
    page = memo_page(found, book=book, source=job.file.name, drawings=places)
    return {
        "html": memo(found, book=book, drawings=places).content,
        "charts": json.dumps(specs),
        "files": [_file("Memo", _named(job, name), page)],
        "copies": [],
    }


def tidy(job: Job) -> Answer:
    """Vega's drawings, finished as the command finishes them."""
    step, drawings = job.form.get("step"), job.form.get("drawings")
    return {"drawings": [small_svg(svg, f"{step}-{at}") for at, svg in enumerate(drawings)]}


def choose(job: Job) -> Answer:
    more = ("batch", "group", "weights-are", "date", "date-order")
    arguments = from_scratch(job.form) | options(job.form, *SHARED, *more)
    job.tell("Choosing and judging a rule")
    found = lessonlib.decide(job.file, **arguments)
    answer, rule = _memo(job, found, "memo.html"), found.saved.to_json()
    answer["files"].insert(0, _file("Save the rule", _named(job, "rule.json"), rule))
    onward, copies = "Apply it to new cases", _copies("Past cases, flagged")
    return answer | {"headline": found.saved.rule, "rule": rule, "copies": copies, "onward": onward}


def _flagged(job: Job) -> "lessonlib.Flagged":
    """In the first step, the columns and the capacity are already in the rule."""
    form, rule = job.form, saved_rule(job)
    own = {} if form.get("step") == "choose" else renamed(form) | options(form, "capacity")
    job.tell("Flagging the cases")
    return lessonlib.apply(rule, job.file, **own, **options(form, "flag-column"))


def apply(job: Job) -> Answer:
    found = _flagged(job)
    return {
        "headline": found.summary,
        "html": render("flagged.html", found=found),
        "charts": "[]",
        "files": [],
        "copies": _copies("Flagged cases"),
        "onward": "Check the rule on this file",
    }


def copy(job: Job) -> Answer:
    found, kind = _flagged(job), job.form.get("kind")
    slow = ". A large workbook can take minutes, and CSV is much quicker" if kind == "xlsx" else ""
    job.tell(f"Writing the flagged file{slow}")
    content, notes = found.copy(kind)
    unseen = [found.summary] if job.form.get("step") == "choose" else []
    name = _named(job, f"flagged.{kind}")
    return {"name": name, "content": content, "notes": [*unseen, *notes]}


def check(job: Job) -> Answer:
    form = job.form
    rule: Any
    if form.get("source") == "threshold":
        form.need("threshold", "Give the threshold.")
        rule, arguments = form.parsed("threshold", typed.number), from_scratch(form)
    else:
        rule, arguments = saved_rule(job), renamed(form) | options(form, "label")
    arguments |= options(form, *SHARED)
    job.tell("Checking the rule")
    found = lessonlib.check(rule, job.file, **arguments)
    answer: Answer = _memo(job, found, "check.html") | {"headline": found.verdict}
    if found.moved:
        answer |= {"rule": found.moved.to_json(), "onward": "Apply the new rule"}
        answer["files"].insert(
            0, _file("Save the new rule", _named(job, "rule.json"), answer["rule"])
        )
    return answer
