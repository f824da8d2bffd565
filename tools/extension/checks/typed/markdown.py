"""Collect the passages of a MyST page, with the parser that the build itself uses."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from markdown_it.token import Token

from tools import myst
from tools.extension.checks.quotations import GAP

from .passage import Passage, Place
from .python import Notebook

SHOWN_OPTION = re.compile(r"^\s*:?(?:alt|caption|title|header):(.*)", re.MULTILINE)
UNSHOWN_ARGUMENT = {"figure", "image", "include", "literalinclude", "raw", "from", "cell", "output"}
ESCAPE = re.compile(r"<!--\s*not a result:(.*?)-->", re.DOTALL | re.IGNORECASE)
MARKUP = re.compile(r"<!--.*?-->|<(script|style)\b.*?</\1>|<[^>]*>", re.DOTALL)
SHOWN_ATTRIBUTE = re.compile(r"""\b(?:alt|title|aria-label)=(["'])(.*?)\1""", re.DOTALL)
OUTPUT_LANGUAGES = {"", "text", "txt", "none", "output", "console", "pycon"}
COMMAND = re.compile(
    r"\s*(?:[$#] |>>>|\.\.\. |--?[a-z]|(?:import|from|pip|python3?|make|git|cd|uv|pytest|lessonlib"
    r"|jupyter\S*)\s|[\w.]+\(.*\)\s*$|\w+ = [\w.]+[(\[])"
)
LETTER = re.compile(r"[^\W\d]")


@lru_cache(maxsize=4)
def passages(source: str) -> tuple[Passage, ...]:
    """Everything on the page that could show a reader a typed result."""
    return tuple(_blocks(source, 1, Notebook()))


def _blocks(source: str, first: int, notebook: Notebook) -> Iterator[Passage]:
    column = 0
    headers: list[str] = []
    opener = ""
    for token, line in myst.blocks(source, first):
        match token.type:
            case "table_open":
                headers = []
            case "tr_open":
                column = 0
            case "inline" if opener == "td_open":
                for passage in _inline(token, line, Place.PROSE, notebook):
                    yield replace(passage, column=headers[column])
                column += 1
            case "inline":
                if opener == "th_open":
                    headers.append(token.content.strip("*_ "))
                place = Place.TITLE if opener == "heading_open" else Place.PROSE
                yield from _inline(token, line, place, notebook)
            case "fence" | "colon_fence":
                yield from _fence(token, line, notebook)
            case "code_block":
                yield from _listing(token.content, "", line)
            case "math_block" | "math_block_label":
                yield Passage(token.content, line, Place.MATHS)
            case "html_block":
                yield from _attributes_and_escapes(token.content, line)
                text = MARKUP.sub(lambda tag: " " + "\n" * tag[0].count("\n"), token.content)
                yield Passage(html.unescape(text), line, Place.PROSE)
        opener = token.type


def _fence(token: Token, line: int, notebook: Notebook) -> Iterator[Passage]:
    directive = myst.directive(token, line)
    if not directive:
        if token.type == "colon_fence":
            yield from _blocks(token.content, line + 1, notebook)
        else:
            yield from _listing(token.content, token.info.strip(), line + 1)
        return

    name, argument, options = directive.name, directive.argument, directive.header
    for option in SHOWN_OPTION.finditer(options):
        yield Passage(option[1], line + 1 + options.count("\n", 0, option.start(1)), Place.ALT)
    body, body_line = directive.body, directive.body_line

    if name == "code-cell":
        silent = bool(directive.tags & {"remove-cell", "remove-output"})
        yield from notebook.cell(body, body_line, silent=silent)
    elif name == "math":
        yield Passage(argument, line, Place.MATHS)
        yield Passage(body, body_line, Place.MATHS)
    elif name in {"code", "code-block", "sourcecode"}:
        yield from _listing(body, argument, body_line)
    elif name != "toctree":
        if name not in UNSHOWN_ARGUMENT:
            yield from _inline(myst.inline(argument), line, Place.PROSE, notebook)
        yield from _blocks(body, body_line, notebook)


def _listing(code: str, language: str, first: int) -> Iterator[Passage]:
    """The lines of a code block that is never run which look like output and not like code."""
    for line, text in enumerate(code.split("\n"), first):
        if language in OUTPUT_LANGUAGES:
            is_output = not COMMAND.match(text)
        else:
            is_output = not re.search(r"[^-−+\d.%£\s]", text)
        if is_output:
            yield Passage(text, line, Place.OUTPUT)


def _attributes_and_escapes(markup: str, line: int) -> Iterator[Passage]:
    for pattern, group, place in ((ESCAPE, 1, Place.ESCAPE), (SHOWN_ATTRIBUTE, 2, Place.ALT)):
        for found in pattern.finditer(markup):
            yield Passage(found[group], line + markup.count("\n", 0, found.start(group)), place)


def _inline(parent: Token, first: int, place: Place, notebook: Notebook) -> Iterator[Passage]:
    """A paragraph as one passage, after the formulas, expressions and images inside it."""
    text = ""
    for token in parent.children or []:
        line = first + text.count("\n")
        content, role = token.content, token.meta.get("name")
        if title := token.attrs.get("title"):
            yield Passage(str(title), line, Place.ALT)
        if token.type in {"softbreak", "hardbreak"}:
            text += "\n"
            continue
        if token.type in {"text", "text_special"}:
            text += content
            continue
        if not content.strip():
            continue

        # The parser joins the lines of a wrapped role or code span: take them from the source.
        written = parent.content[slice(*myst.span(token))]
        if role or token.type == "code_inline":
            content = written.partition("`")[2].strip("`")

        shown = GAP
        if role == "eval":
            yield from notebook.expression(content, line)
        elif role == "math" or token.type.startswith("math_inline"):
            yield Passage(content, line, Place.MATHS)
        elif token.type == "image":
            yield Passage(content, line, Place.ALT)
        elif token.type == "html_inline":
            yield from _attributes_and_escapes(content, line)
            shown = ""
        elif role in {"doc", "ref", "numref", "eq", "term", "download"}:
            shown = content.partition("<")[0] if "<" in content or role == "term" else GAP
        elif role and (role == "value" or role.startswith("cite")):
            shown = GAP
        elif role or not LETTER.search(content):
            shown = content
        text += shown + "\n" * (content.count("\n") - shown.count("\n"))
    yield Passage(text, first, place)
