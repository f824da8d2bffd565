"""Check that a sentence of a chapter is true."""

import html
import os
import re
import sys
import traceback

import numpy as np

from lessonlib.inputs import InputError

MIME_TYPE = "application/vnd.lessonlib.claim+json"
NOTE = "With your numbers this no longer holds:"
ANSWER_NOTE = "With your numbers, part of an answer no longer holds."


def claim(holds: bool | np.bool_, words: str, *, in_answer: bool = False) -> None:
    """Check a statement of the text, which `words` quotes.

    A true claim is silent. A false one leaves a note and lets the run go on, except in the book's
    own build, which it fails. The note keeps its quotation closed if that is `in_answer`.

    >>> claim(0.2 < 0.5, "most customers stay")
    >>> claim(0.7 < 0.5, "most customers stay")
    With your numbers this no longer holds: “most customers stay”
    """
    # A number or a list would pass for true whatever it held, and so guard nothing.
    if np.ndim(holds) or np.asarray(holds).dtype != bool:
        raise InputError(
            f"A claim needs one True or False, not {type(holds).__name__}. Write a comparison, and "
            "end one over many values with .all() or .any()."
        )
    if not isinstance(words, str) or not words.strip():
        raise InputError("A claim needs the words of the page that it guards.")
    if os.environ.get("LESSONLIB_SITE"):  # The build hears of every claim, to find its words.
        line = traceback.extract_stack(limit=2)[0].lineno
        publish({MIME_TYPE: {"holds": bool(holds), "words": words, "line": line}})
    elif not holds and in_answer:
        closed = f"<summary><b>{ANSWER_NOTE}</b></summary>“{html.escape(words)}”"
        publish(
            {"text/plain": ANSWER_NOTE, "text/html": f'<details class="note">{closed}</details>'}
        )
    elif not holds:
        literal = re.sub(r"([\\`*_\[\]<>&$~])", r"\\\1", words)
        publish({"text/plain": f"{NOTE} “{words}”", "text/markdown": f"> **{NOTE}** “{literal}”"})


def publish(forms: dict[str, object]) -> None:
    """Add an output, given by MIME type, to the cell that is running."""
    ipython = sys.modules.get("IPython")  # It is loaded already wherever it is in use.
    if ipython and (shell := ipython.get_ipython()):
        shell.display_pub.publish(forms)
    elif "text/plain" in forms:
        print(forms["text/plain"])
