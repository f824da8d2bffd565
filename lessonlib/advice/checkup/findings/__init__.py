"""A check in words and tables, for the terminal and the report alike. All is plain text."""

from collections.abc import Iterator
from dataclasses import dataclass

from lessonlib.advice.checkup.findings import advising, telling
from lessonlib.advice.checkup.findings.telling import Telling
from lessonlib.advice.checkup.verdict import Verdict
from lessonlib.advice.findings.wording import Section
from lessonlib.advice.later.wording import in_words
from lessonlib.advice.saved.rule import SavedRule


@dataclass(frozen=True)
class Findings:
    """All that `check` says."""

    rule: str
    verdict: str
    warnings: list[str]
    """The paragraphs of the summary that tell why the rule does not hold."""
    notes: list[str]
    summary: list[Section]
    """It ends with the advice."""
    details: list[Section]
    captions: dict[str, str]
    """For each of the pictures "scores", "risk" and "costs" that can be drawn."""
    size: tuple[float, str]
    """What amounts are counted in, such as a million, and its name."""


def _captions(say: Telling) -> Iterator[tuple[str, str]]:
    seen = say.seen
    if seen.cost:
        promise = "what was promised and " * bool(seen.promised)
        text = f"What mistakes cost per 1,000 cases{say.counted_in}, beside {promise}the rules "
        yield "costs", text + "that need no model. A line is a 95% range."
    if seen.calibration:
        text = "Each dot is a band of similar cases, with the share that were positive and its 95% "
        yield "risk", text + "range. If the rule's risks are right, the dots lie near the line."
    if seen.movement and len(seen.movement["bands"]) > 1:
        text = "The share of cases in each band of scores, when the rule was chosen and now. "
        yield "scores", text + "The safest band is on the left."


def write_findings(rule: SavedRule, verdict: Verdict, notes: list[str]) -> Findings:
    say, stated = Telling(rule, verdict), in_words(rule)
    summary = [
        Section("The rule", [stated, telling.basis(say), *telling.doubts(say)]),
        Section("The scores", list(telling.scores(say))),
        Section("The cost", list(telling.costs(say))),
        Section("The limits", list(telling.limits(say))),
        Section("The risks", list(telling.risks(say))),
        Section("Advice", [advising.headline(say), *advising.steps(say)]),
    ]
    return Findings(
        rule=stated,
        verdict=advising.headline(say),
        warnings=say.warnings,
        notes=notes,
        summary=[section for section in summary if section.parts],
        details=[Section("How the file was read", [*notes])] if notes else [],
        captions=dict(_captions(say)),
        size=say.size,
    )
