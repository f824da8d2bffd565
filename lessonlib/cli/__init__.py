"""The `lessonlib` command. Each command imports what it needs, so that `--help` is quick."""

import os
import sys
from collections import Counter
from typing import Any

import typer
from typer.core import TyperCommand

from lessonlib.cli.apply import apply
from lessonlib.cli.assign import assign
from lessonlib.cli.check import check
from lessonlib.cli.decide import decide
from lessonlib.cli.frame import frame
from lessonlib.cli.mark import mark
from lessonlib.cli.terminal import say
from lessonlib.cli.worksheet import worksheet
from lessonlib.errors import InputError


class Command(TyperCommand):
    """Refuses an option that is given twice, where the last value would silently win."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        options = self.make_parser(ctx).parse_args(list(args))[2]
        for option, times in Counter(options).items():
            if times > 1 and not option.multiple:
                names = " or ".join([*option.opts, *option.secondary_opts])
                ctx.fail(f"{names} is given more than once. Give it once.")
        return super().parse_args(ctx, args)


app = typer.Typer(
    no_args_is_help=True,
    add_help_option=False,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (frame, decide, apply, check, worksheet, assign, mark):
    app.command(cls=Command)(command)


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"lessonlib {version('lessonlib')}")
        raise typer.Exit


def _help(ctx: typer.Context, asked: bool) -> None:
    if asked:
        typer.echo(ctx.get_help())
        raise typer.Exit


# Typer loads pydantic for any option here but a plain flag, its own --help included. That would
# double the time of every command's help.
@app.callback()
def tools(
    version: bool = typer.Option(False, "--version", callback=_version, help="Show the version."),
    help: bool = typer.Option(False, "--help", callback=_help, help="Show this message."),
) -> None:
    """The tools of Predict, Then Decide."""


def main() -> None:
    """Run the command. A problem with the input is one message, and exit status 1."""
    # Before NumPy loads. Threads add little to sums over rows, and on a busy machine they wait.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        app(prog_name="lessonlib")
    except InputError as error:
        problem = str(error)
    except OSError as error:
        what = f"use {str(error.filename)!r}" if error.filename else "finish"
        problem = f"cannot {what}: {error.strerror}."
    except MemoryError:
        problem = "There is not enough memory. Use a random sample of the rows."
    say(f"Error: {problem}", error=True)
    sys.exit(1)
