"""The evidence in words and tables, for the terminal and the memo alike. All is plain text."""

from dataclasses import dataclass

from lessonlib.advice.cases.reading import Source
from lessonlib.advice.findings import drift, models, reasons, savings, statement
from lessonlib.advice.findings.captions import Captions, caption_curves
from lessonlib.advice.findings.cautions import ASSUMED, cautions, overlooked, undated
from lessonlib.advice.findings.wording import Section, Words


@dataclass(frozen=True)
class Findings:
    """All that `decide` says."""

    rule: str
    choice: list[str]
    """Which model to use, if there were several."""
    reason: str
    warnings: list[str]
    notes: list[str]
    summary: list[Section]
    """What a manager needs, which includes the rule and the warnings."""
    details: list[Section]
    """The rest, which includes the reason and the notes."""
    captions: Captions
    benchmark: float | None
    """The cost of the simple rule that the cost's picture shows, if there is one."""
    size: tuple[float, str]
    """What amounts are counted in, such as a million, and its name."""


def write_findings(say: Words, source: Source) -> Findings:
    rule, reason = statement.state_rule(say), reasons.give_reason(say)
    warnings, notes = [*drift.changes(say), *cautions(say)], list(reasons.notes(say, source))
    first = [*overlooked(source), *drift.warnings(say), *statement.too_few_to_promise(say)]
    choice, advice = list(models.choice(say)), list(undated(source))
    summary = [
        Section("Read this first", [*first]),
        Section("Which model", [*choice, *models.reasons(say)]),
        Section("The rule", [rule, *statement.terms(say)]),
        Section("What it saves", list(savings.savings(say))),
        Section("What could go wrong", [*warnings, ASSUMED, *advice, *savings.other_costs(say)]),
        Section(statement.BY_COST, list(statement.thresholds(say))),
    ]
    details = [
        Section("The models side by side", list(models.side_by_side(say))),
        Section("Over time", list(drift.by_period(say))),
        Section("By group", list(savings.groups(say))),
        Section("How it was worked out", [reason, *notes, reasons.measures(say)]),
    ]
    best = savings.rival(say.evidence.own_prices)
    return Findings(
        rule=rule,
        choice=choice,
        reason=reason,
        warnings=[*first, *warnings],
        notes=[*notes, *advice],
        summary=[section for section in summary if section.parts],
        details=[section for section in details if section.parts],
        captions=caption_curves(say),
        benchmark=best[1]["cost"] if best else None,
        size=say.size,
    )
