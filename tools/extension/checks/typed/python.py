"""Collect the strings and bare literals that a page's code shows to the reader."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress

from tools import myst
from tools.extension.checks.quotations import GAP

from .passage import Passage, Place

FORMATTERS = {"whole", "number", "percent", "pounds", "price", "words", "significant", "points"}
# Calls whose first argument comes out as it went in, give or take its format.
TRANSPARENT = FORMATTERS | {
    *("str", "repr", "format", "round", "int", "float", "abs", "float64", "array"),
    *("listing", "table", "DataFrame", "Series", "Markdown", "HTML"),
}
PRINTERS = {"print", "display"}
MATHS_CALLS = {"maths", "Math", "Latex"}
TEXT_CALL = re.compile(
    r"print|display|panel|annotate|text|legend|mark_threshold|Markdown|.*(label|title)s?"
)
TEXT_KEYWORD = re.compile(r"alt|caption|text|.*(label|title)s?")
CODE_CALLS = {"query", "eval", "strftime", "filterwarnings", "compile", "Timestamp", "to_datetime"}
CODE_CALLS |= {"claim"}  # Its words are checked where they stand on the page.
CODE_KEYWORD = re.compile(r".*(colou?r|style|format|fmt)s?")
FORMAT_FIELD = re.compile(r"\{\w*(?:![rs])?(?::[^{}]*)?\}|%[-+0]?\d*(?:\.\d+)?[dfgs]\b")
SENTENCE = re.compile(r"\S\s+\S|\d%|£\d")
DOLLAR_MATHS = re.compile(r"\$[^$]+\$")
MAGIC = re.compile(r"^[ \t]*[%!][a-z%].*", re.MULTILINE)


class Notebook:
    """Reads one page's code in order, remembering the names that hold a plain string."""

    def __init__(self) -> None:
        self._strings: dict[str, Passage] = {}

    def cell(self, code: str, line: int, *, silent: bool) -> Iterator[Passage]:
        """The passages of a code cell. A silent cell is one whose output is removed."""
        statements = parse(code, line)
        for statement in statements:
            match statement:
                case ast.Expr(ast.Call() as call) if silent and called(call) in PRINTERS:
                    continue
                case ast.Expr(value) if statement is statements[-1] and not silent:
                    yield from _literals(value)
                    yield from self._text(value, shown=_is_string(value))
                case _:
                    yield from self._text(statement)

    def expression(self, code: str, line: int) -> Iterator[Passage]:
        """The passages of an ``{eval}``."""
        for statement in parse(f"({code})", line):
            if isinstance(statement, ast.Expr):
                yield from _literals(statement.value)
                yield from self._text(statement.value, shown=True)

    def _text(
        self, node: ast.AST, *, shown: bool = False, maths: bool = False
    ) -> Iterator[Passage]:
        """Strings that are certainly shown, and any others that read as a phrase."""
        match node:
            case ast.Assert() | ast.Raise() | ast.Compare():
                return
            case ast.Expr(ast.Constant()):  # a docstring
                return
            case ast.Assign([ast.Name(name)], value):
                self._strings.pop(name, None)
                if _is_string(value):
                    self._strings[name] = Passage(wording(value), value.lineno, Place.STRING)
                yield from self._text(value)
            case ast.Name(name) if shown and name in self._strings:
                yield from _split(self._strings[name].text, self._strings[name].line, maths)
            case ast.Subscript(value):
                yield from self._text(value)
            case ast.Constant(str()) | ast.JoinedStr():
                text = wording(node)
                if shown or SENTENCE.search(text):
                    yield from _split(text, node.lineno, maths, last=node.end_lineno)
                for part in getattr(node, "values", []):
                    if isinstance(part, ast.FormattedValue):
                        yield from _literals(part.value)
                        yield from self._text(part.value, maths=maths)
            case ast.Call():
                yield from self._call(node, shown=shown, maths=maths)
            case _:
                for child in ast.iter_child_nodes(node):
                    yield from self._text(child, shown=shown, maths=maths)

    def _call(self, call: ast.Call, *, shown: bool, maths: bool) -> Iterator[Passage]:
        name = called(call)
        yield from self._text(call.func, shown=shown and name == "format", maths=maths)
        if name in CODE_CALLS:
            return
        if name in PRINTERS | FORMATTERS | {"table"}:
            yield from _literals(call)
        maths = maths or name in MATHS_CALLS
        shows = name in MATHS_CALLS or bool(TEXT_CALL.fullmatch(name))
        for argument in call.args:
            yield from self._text(argument, shown=shows, maths=maths)
        for keyword in call.keywords:
            if not CODE_KEYWORD.fullmatch(keyword.arg or ""):
                shows = bool(TEXT_KEYWORD.fullmatch(keyword.arg or ""))
                yield from self._text(keyword.value, shown=shows, maths=maths)


def parse(code: str, line: int) -> list[ast.stmt]:
    """The statements of code that starts on this line, without IPython's magics."""
    for attempt in (code, MAGIC.sub("", code)):
        with suppress(SyntaxError):  # Running the page reports this, in Python's own words.
            return ast.increment_lineno(ast.parse(attempt), line - 1).body
    return []


def called(call: ast.Call) -> str:
    return str(getattr(call.func, "id", None) or getattr(call.func, "attr", ""))


def _is_string(node: ast.expr) -> bool:
    return isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", None), str)


def wording(node: ast.expr) -> str:
    """A string's own words, with a gap for each value that is filled in."""
    if isinstance(node, ast.JoinedStr):
        return "".join(
            str(part.value) if isinstance(part, ast.Constant) else GAP for part in node.values
        )
    return str(getattr(node, "value", ""))


def _split(text: str, line: int, maths: bool, last: int | None = None) -> Iterator[Passage]:
    """A string as prose and the formulas inside it."""
    text = text.replace("\n", " ")
    if maths or ("$" not in text and re.search(r"\\[a-z]{2}", text)):
        yield Passage(text, line, Place.MATHS_STRING, last=last)
        return
    for formula in DOLLAR_MATHS.findall(text):
        yield Passage(formula, line, Place.MATHS_STRING, last=last)
    yield Passage(FORMAT_FIELD.sub(GAP, DOLLAR_MATHS.sub(GAP, text)), line, Place.STRING, last=last)


def _literals(node: ast.expr) -> Iterator[Passage]:
    """The values that an expression shows without computing them from anything."""
    shown = node.args if isinstance(node, ast.Call) and called(node) in PRINTERS else [node]
    for value in shown:
        if numbers := typed_numbers(value):
            yield Passage(ast.unparse(numbers[0]), numbers[0].lineno, Place.LITERAL)


def typed_numbers(node: ast.expr) -> list[ast.expr] | None:
    """The numbers in an expression made of literals alone; None if any of it is computed."""
    parts: list[ast.expr]
    match node:
        case ast.Constant(value):
            return [node] if type(value) in (int, float) else []
        case ast.UnaryOp(operand=operand):
            return [node] if typed_numbers(operand) else None
        case ast.BinOp(left, _, right):
            return [node] if typed_numbers(left) and typed_numbers(right) else None
        case ast.List(parts) | ast.Tuple(parts) | ast.Dict(values=parts):
            pass
        case ast.Call() if called(node) in TRANSPARENT and not _is_method_of_a_value(node):
            parts = node.args[:1] or [keyword.value for keyword in node.keywords[:1]]
        case _:
            return None
    found = [typed_numbers(part) for part in parts]
    return None if None in found else [number for numbers in found for number in numbers or []]


def _is_method_of_a_value(call: ast.Call) -> bool:
    """True of ``rates.round(2)``, whose argument is an option, but not of ``np.round(0.84)``."""
    return isinstance(call.func, ast.Attribute) and (
        ast.unparse(call.func.value) not in {"np", "pd", "show", "lessonlib", "lessonlib.show"}
    )


def quotations(source: str) -> Iterator[str]:
    """The words of each ``claim(holds, words)`` on a page."""
    for cell in myst.cells(source):
        for statement in parse(cell.body, cell.body_line):
            for node in ast.walk(statement):
                if isinstance(node, ast.Call) and called(node) == "claim":
                    named = [option.value for option in node.keywords if option.arg == "words"]
                    yield from map(wording, node.args[1:] + named)
