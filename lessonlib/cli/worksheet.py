"""`lessonlib worksheet`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from lessonlib.cli.terminal import say
from lessonlib.errors import InputError
from lessonlib.saving import save

TOPICS = "Any of foundations, model, judging, deciding, preparing, learning, explaining, acting."


def worksheet(
    seed: Annotated[int, Option(min=0, help="The same seed gives the same worksheet.")],
    questions: Annotated[int | None, Option(help="How many questions; ten by default.")] = None,
    topic: Annotated[list[str] | None, Option(help=TOPICS)] = None,
    out: Annotated[Path, Option(help="The folder to write to.")] = Path(),
) -> None:
    """Write a printable worksheet, and its key as a separate file."""
    from lessonlib import practice

    sheet, key = practice.worksheet(seed=seed, count=questions, topics=topic or ())
    pages = {
        out / f"worksheet-{seed}.html": sheet.encode(),
        out / f"worksheet-{seed}-key.html": key.encode(),
    }
    for path, page in pages.items():
        if path.exists() and path.read_bytes() != page:
            raise InputError(
                f"A different {path} exists. Move it, or choose another --out or --seed."
            )
    out.mkdir(parents=True, exist_ok=True)
    for path, page in pages.items():
        save(path, page)
        say(f"Wrote {path}")
