"""What `decide` and `check` print and write."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option, echo

from lessonlib.cli.terminal import Heading, say, show
from lessonlib.errors import InputError
from lessonlib.saving import check_place, save

if TYPE_CHECKING:
    from lessonlib import Checkup, Decision
    from lessonlib.advice.findings.wording import Section

AsJson = Annotated[bool, Option("--json", help="Print JSON and nothing else.")]
Report = Annotated[Path | None, Option(help="Also write a memo to this .html file.")]
BookUrl = Annotated[str | None, Option(help="The book's address, for the memo's links.")]


def _same_file(one: Path, other: Path) -> bool:
    """Whether two names lead to one place, even if nothing is there yet."""
    if one.exists() and other.exists():
        return one.samefile(other)
    return os.path.realpath(one) == os.path.realpath(other)


def _check_report(report: Path, *inputs: Path) -> None:
    """A report replaces an earlier memo, and no other file."""
    from lessonlib.show.memos import is_memo

    if any(_same_file(report, file) for file in inputs):
        raise InputError("The report would overwrite the input. Give --report another name.")
    if report.suffix.lower() not in (".html", ".htm"):
        raise InputError("The report is a web page. Give --report a name that ends in .html.")
    check_place(report)
    if report.exists() and report.stat().st_size and not is_memo(report.read_bytes()):
        raise InputError(
            f"The report would overwrite {str(report)!r}, which is not a memo. Give --report "
            "another name, or move that file."
        )


def check_outputs(*inputs: Path, report: Path | None, rule: Path | None) -> None:
    """Before any work is done. The last input is the file of cases."""
    if report:
        _check_report(report, *inputs)
    if rule:
        from lessonlib.advice.saved.rule import check_rule_place

        for name, other in [("input", inputs[-1]), ("report", report)]:
            if other and _same_file(rule, other):
                raise InputError(f"The rule would overwrite the {name}. Give --save another name.")
        check_rule_place(rule)


def write_report(report: Path, found: "Decision | Checkup", source: str, book: str | None) -> None:
    from lessonlib.repository import book_address
    from lessonlib.show.memos import memo_page

    page = memo_page(found, book=book or book_address(), source=source)
    save(report, page.encode(errors="backslashreplace"))


def print_findings(
    found: "Decision | Checkup", sections: Iterable["Section"], *, as_json: bool
) -> None:
    if as_json:
        echo(found.to_json())
    else:
        show(part for heading, parts in sections for part in [Heading(heading), *parts])


def say_written(*paths: Path | None) -> None:
    for path in filter(None, paths):
        say(f"Wrote {path}", error=True)
