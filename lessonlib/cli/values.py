"""Numbers and choices as people type them, in an option or at a prompt."""

from collections.abc import Callable
from typing import Any

import typer

from lessonlib.errors import InputError


def _typed(kind: str) -> Callable[[str], Any]:
    def parse(text: str) -> Any:
        from lessonlib.advice import typed  # needs NumPy, which --help does not

        try:
            return getattr(typed, kind)(text)
        except InputError as error:
            raise typer.BadParameter(str(error)) from None

    return parse


amount, share = _typed("amount"), _typed("share")


def one_of(*choices: str) -> Callable[[str], str]:
    """A parser that takes any of these words, or the start of one, in any letter case."""

    def parse(text: str) -> str:
        typed = text.strip().lower()
        fitting = [word for word in choices if word.startswith(typed)]
        if len(fitting) != 1:
            raise typer.BadParameter(f"Answer {' or '.join(choices)}.")
        return fitting[0]

    return parse


def amount_option(text: str) -> object:
    return typer.Option(parser=amount, metavar="AMOUNT", help=text)


def share_option(text: str) -> object:
    return typer.Option(parser=share, metavar="SHARE", help=text)


def choice_option(text: str, *choices: str) -> object:
    return typer.Option(parser=one_of(*choices), metavar="|".join(choices), help=text)


def column_option(text: str) -> object:
    return typer.Option(metavar="COLUMN", help=text)


def number_option(text: str, kind: str, metavar: str) -> object:
    """`kind` names a function in `lessonlib.advice.typed`."""
    return typer.Option(parser=_typed(kind), metavar=metavar, help=text)


def capacity_option(text: str) -> object:
    return number_option(text, "capacity", "SHARE|COUNT")
