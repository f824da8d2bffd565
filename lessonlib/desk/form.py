"""What the reader gave. A control has the name of the command's option, and is parsed as that."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from lessonlib.errors import InputError

T = TypeVar("T")
OPTION = re.compile(r"--([a-z]+(?:-[a-z]+)*)")
COLUMNS = ("label", "score", "date", "cost-fn-column", "weight", "case", "group")
# Some messages name a setting in words, and not by its option.
IN_WORDS = {
    "positive class": "positive",
    "recall": "min-recall",
    "precision": "min-precision",
    "base rate": "base-rate",
    "capacity": "capacity",
    "encoding": "encoding",
}


class FieldError(InputError):
    """Input that is to be mended in this control."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


@contextmanager
def about(field: str) -> Iterator[None]:
    """Whatever is wrong in this block is to be mended in one control."""
    try:
        yield
    except InputError as error:
        raise FieldError(field, str(error)) from None


class Form:
    """The value of each control. One that is empty, or that the step lacks, is None.

    >>> Form({"capacity": " 500 ", "unit": ""}).parsed("capacity", int)
    500
    """

    def __init__(self, values: dict[str, Any]) -> None:
        self.values = values

    def get(self, name: str) -> Any:
        value = self.values.get(name)
        return value if value and str(value).strip() else None

    def need(self, name: str, request: str) -> Any:
        if (value := self.get(name)) is None:
            raise FieldError(name, request)
        return value

    def parsed(self, name: str, parse: Callable[[str], T]) -> T | None:
        with about(name):
            return None if (text := self.get(name)) is None else parse(text.strip())

    def fields_for(self, error: InputError) -> list[str]:
        """Where a problem might be mended, best first. The page uses the first that it has."""
        message = str(error)
        own = [error.field] if isinstance(error, FieldError) else []
        quoted = {
            name: message.index(repr(column))
            for name in COLUMNS
            for column in ((self.get(name) or []) if name == "score" else [self.get(name)])
            if column and repr(column) in message
        }
        unquoted = re.sub(r"'[^']*'", "", message)
        named = [*OPTION.findall(unquoted), *(v for k, v in IN_WORDS.items() if k in unquoted)]
        return [*own, *named, *sorted(quoted, key=quoted.__getitem__)]
