"""What `check` found."""

from dataclasses import dataclass, field

from lessonlib.advice.checkup.findings import Findings
from lessonlib.advice.checkup.records import (
    Advice,
    Calibration,
    Doubt,
    Limit,
    Range,
    Ranking,
    Remedy,
    Simple,
)
from lessonlib.advice.checkup.verdict import Alarm, Verdict
from lessonlib.advice.evidence.records import Bin
from lessonlib.advice.later.movement import Movement
from lessonlib.advice.results import Result
from lessonlib.advice.saved.rule import SavedRule
from lessonlib.advice.settings import Settings


@dataclass(frozen=True, repr=False)
class Checkup(Result):
    """Whether a rule still holds. What needs outcomes that the table lacks is None, or empty."""

    holds: bool
    """False if anything has changed that matters, even if no other threshold would do better."""
    advice: Advice
    """One of "keep", "move" and "refit"."""
    verdict: str
    """Those two in a sentence."""
    alarms: list[Alarm]
    """Why it does not hold: any of "outcomes", "beaten", "limit", "cost", "ranking", "risk",
    "misses", "scores" and "waste"."""
    rule: str
    rows: int
    labelled: int
    """How many of those have a known outcome."""
    doubts: list[Doubt]
    """Outcomes that were set aside, as they look like a way of recording."""
    covered: float
    """The share of the cases that those can stand for."""
    flagged: float
    """The share that `apply` would flag."""
    movement: Movement | None
    """The scores and the share that reach the threshold, then and now. This and `promised` are
    None for a threshold that was chosen elsewhere."""
    promised: Range | None
    """The cost per 1,000 cases that was expected, for a batch of this size."""
    cost: Range | None
    """What mistakes cost per 1,000 of these cases."""
    alternatives: dict[str, Simple]
    """For flag_all and flag_none: its cost, and what the rule saves over it."""
    limits: list[Limit]
    overall: Calibration | None
    """The share of positives, beside what the rule assumes."""
    near_threshold: Calibration | None
    """The same for the cases nearest the threshold."""
    not_flagged: Calibration | None
    calibration: list[Bin]
    """The same in tenths of the cases. Each `forecast` is what the rule assumes."""
    ranking: Ranking | None
    remedy: Remedy | None
    """What a new threshold would do."""
    warnings: list[str]
    notes: list[str]
    settings: Settings
    """The rule's columns, costs and limits."""
    moved: SavedRule | None = field(compare=False)
    """If the advice is to move the threshold and the outcomes allow it, the new rule."""
    findings: Findings = field(compare=False)

    def __repr__(self) -> str:
        return "\n".join([self.verdict, *self.warnings])


def gather(rule: SavedRule, verdict: Verdict, findings: Findings) -> Checkup:
    seen = verdict.seen
    return Checkup(
        holds=not verdict.alarms,
        advice=verdict.advice,
        verdict=findings.verdict,
        alarms=verdict.alarms,
        rule=findings.rule,
        rows=seen.rows,
        labelled=seen.labelled,
        doubts=seen.doubts,
        covered=seen.covered,
        flagged=seen.flagged,
        movement=seen.movement,
        promised=seen.promised,
        cost=seen.cost,
        alternatives=seen.alternatives,
        limits=seen.limits,
        overall=seen.overall,
        near_threshold=seen.near,
        not_flagged=seen.spared,
        calibration=seen.calibration,
        ranking=seen.ranking,
        remedy=seen.remedy,
        warnings=findings.warnings,
        notes=findings.notes,
        settings=rule.settings,
        moved=verdict.moved,
        findings=findings,
    )
