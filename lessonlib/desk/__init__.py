"""What the page "In your browser" calls. As in `cli`, there are only arguments and presentation."""

import json
from collections.abc import Callable
from typing import Any

from lessonlib.desk import answers, menus
from lessonlib.desk.form import Form
from lessonlib.desk.uploads import Job, Reader, table_file
from lessonlib.errors import InputError

JOBS: dict[str, Callable[[Job], dict[str, Any]]] = {
    "survey": menus.survey,
    "choose": answers.choose,
    "apply": answers.apply,
    "check": answers.check,
    "copy": answers.copy,
    "tidy": answers.tidy,
}


def work(
    job: str, given: str, file: Reader, rule: Reader | None, tell: Callable[[str], object]
) -> dict[str, Any]:
    """Do one of the `JOBS` with a form that is `given` as JSON, and `tell` the reader how it goes.

    Bad input gives a `problem`, which is the command's message, and the `fields` that may mend it.
    """
    form = Form(json.loads(given))
    try:
        return JOBS[job](Job(form, table_file(form, file), rule, tell))
    except InputError as error:
        fields = form.fields_for(error) + (["file"] if job == "survey" else [])
        return {"problem": str(error), "fields": fields}
