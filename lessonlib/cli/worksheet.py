"""`lessonlib worksheet`."""

import re
from pathlib import Path
from typing import Annotated

from typer import Option

from lessonlib.cli.terminal import say
from lessonlib.errors import InputError
from lessonlib.saving import save

TOPICS = (
    "One of foundations, model, judging, deciding, preparing, learning, explaining, acting. "
    "Repeat it for more."
)
SEEDS = "A number, or a range such as 1-120. Repeat it for more. Each seed gives its own worksheet."
CHAPTERS = "A chapter whose questions to use, or a range such as 11-13. Repeat it for more."
MOST_NUMBERS = 1000


def _numbers(option: str, typed: list[str]) -> list[int]:
    """Each number of these ranges once, in order."""
    numbers: set[int] = set()
    for text in typed:
        if not (found := re.fullmatch(r"\s*(\d{1,100})\s*(?:[-–]\s*(\d{1,100})\s*)?", text)):
            raise InputError(
                f"--{option} takes a whole number such as 7, or a range such as 1-120, not "
                f"{text!r}. For several, repeat --{option}."
            )
        first, last = sorted(map(int, found.groups(default=found[1])))
        numbers.update(range(first, last + 1)[: MOST_NUMBERS + 1])
        if len(numbers) > MOST_NUMBERS:
            raise InputError(f"Ask for at most {MOST_NUMBERS:,} {option}s at a time.")
    return sorted(numbers)


def _write(pages: dict[Path, bytes]) -> None:
    """Nothing is written if anything else is in the way."""
    folders = {path.parent for path in pages}
    for folder in sorted(folders):
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is not a folder. Move it, or choose another --out.")
    for path, page in pages.items():
        if path.exists() and not (path.is_file() and path.read_bytes() == page):
            raise InputError(
                f"A different {path} exists, so nothing was written. Move it, or choose another "
                "--out or --seed."
            )
    for folder in folders:
        folder.mkdir(parents=True, exist_ok=True)
    for path, page in pages.items():
        save(path, page)


def worksheet(
    seed: Annotated[list[str], Option(metavar="N", help=SEEDS)],
    questions: Annotated[
        int | None, Option(metavar="N", help="How many questions, up to 200; ten by default.")
    ] = None,
    topic: Annotated[list[str] | None, Option(metavar="NAME", help=TOPICS)] = None,
    chapter: Annotated[list[str] | None, Option(metavar="N", help=CHAPTERS)] = None,
    out: Annotated[Path, Option(help="The folder to write to.")] = Path(),
) -> None:
    """Write printable worksheets, and their keys as separate files.

    With several seeds, the sheets go in a folder called sheets and the keys in one called keys.
    Two more files hold all the sheets and all the keys.
    """
    from lessonlib.practice.worksheet import alone, draw_sheets, pack

    seeds, chapters = _numbers("seed", seed), _numbers("chapter", chapter or [])
    sheets, keys = (out / "sheets", out / "keys") if len(seeds) > 1 else (out, out)
    drawn, pages = draw_sheets(seeds, questions, topic or (), chapters), {}
    for one in drawn:
        sheet, key = alone(one)
        pages[sheets / f"worksheet-{one.seed}.html"] = sheet.encode()
        pages[keys / f"worksheet-{one.seed}-key.html"] = key.encode()
    together = [out / f"{kind}-{seeds[0]}-{seeds[-1]}.html" for kind in ("worksheets", "keys")]
    if len(seeds) > 1:
        pages |= {path: page.encode() for path, page in zip(together, pack(drawn), strict=True)}
    _write(pages)
    if len(seeds) > 1:
        say(f"Wrote {len(seeds):,} worksheets to hand out in {sheets}")
        say(f"Wrote their keys, to keep back, in {keys}")
        say(f"To print or search them all at once, open {together[0]} and {together[1]}")
    else:
        for path in pages:
            say(f"Wrote {path}")
