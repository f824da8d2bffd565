"""Every measurement of a rule on a later batch."""

from dataclasses import dataclass, field, replace

import numpy as np

from lessonlib.advice.cases.listing import Listing, arrange
from lessonlib.advice.cells.table import Table
from lessonlib.advice.checkup.measures import LIKELY, Audit, as_range, is_off
from lessonlib.advice.checkup.outcomes import Judged, doubtful, judged
from lessonlib.advice.checkup.records import (
    Calibration,
    Doubt,
    Limit,
    Range,
    Ranking,
    Remedy,
    Simple,
)
from lessonlib.advice.checkup.remedies import Rechosen, choose_again, which_way, within_room
from lessonlib.advice.evidence.ledger import share_interval
from lessonlib.advice.evidence.records import Bin
from lessonlib.advice.later.batch import Batch
from lessonlib.advice.later.movement import Movement, movement
from lessonlib.advice.rule.chosen import limits_of
from lessonlib.advice.rule.lineup import Tally, line_up
from lessonlib.advice.rule.rationing import rationed
from lessonlib.advice.rule.rules import saving
from lessonlib.advice.saved.rule import SavedRule
from lessonlib.advice.settings import Settings
from lessonlib.inputs import Flags, Floats

NEAR = 0.1  # of the cases, on each side of the threshold
FEWEST_NEAR = 50  # on each side, in a small batch


@dataclass(frozen=True)
class Examined:
    """What needs outcomes that the batch lacks is None, or empty."""

    rows: int
    labelled: int
    flagged: float
    """The share that `apply` would flag."""
    reaching: float
    """The share that it would flag if there were room for all."""
    movement: Movement | None
    promised: Range | None
    limits: list[Limit]
    doubts: list[Doubt]
    covered: float = 0
    """The share of the cases that the known outcomes can stand for."""
    evidence: tuple[float, float] = (0, 0)
    """How many independent positives and negatives they are worth."""
    cost: Range | None = None
    alternatives: dict[str, Simple] = field(default_factory=dict)
    overall: Calibration | None = None
    near: Calibration | None = None
    spared: Calibration | None = None
    """Among the cases that are not flagged."""
    calibration: list[Bin] = field(default_factory=list)
    ranking: Ranking | None = None
    remedy: Remedy | None = None
    rechosen: Rechosen | None = None


def _promised(batch: Batch, chosen: SavedRule) -> Range | None:
    """With more or less room than the rule was `chosen` for, it moves as the risks say."""
    if not (promised := chosen.promised):
        return None
    room = limits_of(chosen.settings).capacity * float(batch.sizes.sum())
    then = rationed(chosen.fitted, batch.scores, batch.miss, batch.sizes, room)
    gains = saving(
        chosen.curve.risk(batch.scores, batch.miss), chosen.costs.false_alarm, batch.miss
    )
    extra = 1000 * batch.share((then - batch.chances) * gains)
    cost, low, high = (max(0, end + extra) for end in (promised.cost, promised.low, promised.high))
    return Range(estimate=cost, low=low, high=high)


def _capacity(batch: Batch, variance: Floats) -> list[Limit]:
    """A count is always kept. A share is broken if the threshold alone no longer keeps it."""
    capacity = batch.rule.limits.capacity
    if capacity is None or capacity >= 1:
        return []
    sides = batch.reaching, 1 - batch.reaching
    found = share_interval(*(Tally(side @ batch.sizes, side @ variance) for side in sides))
    broken = bool(found.low > capacity)
    return [Limit(name="capacity", limit=capacity, found=as_range(found), broken=broken)]


def _near(batch: Batch) -> Flags:
    """The last cases to be flagged and the first not to be, with any that tie with them."""
    priority = batch.priority
    lineup, size = line_up(priority), float(batch.sizes.sum())
    ahead, cut = lineup.running(batch.sizes), batch.chances @ batch.sizes
    reach = max(NEAR * size, FEWEST_NEAR)
    bars = lineup.bars[1:][(ahead[1:] > cut - reach) & (ahead[:-1] < cut + reach)]
    return np.asarray((priority >= bars.min()) & (priority <= bars.max()))


def _alternatives(audit: Audit, batch: Batch, known: Judged, asked: Settings) -> dict[str, Simple]:
    """A saving needs outcomes only where the two rules differ."""
    found, ledger, limits = {}, audit.ledger, limits_of(asked)
    for name, flag in [("flag_all", 1), ("flag_none", 0)]:
        if known.covered[batch.chances != flag].all():
            theirs, rate = np.full(len(audit.flags), float(flag)), ledger.base_rate
            found[name] = Simple(
                cost=ledger.cost(theirs).estimate if known.covered.all() else None,
                saving=as_range(ledger.saving(audit.flags, theirs), batch.share(known.covered)),
                allowed=limits.allow(flag * rate, flag, rate),
            )
    return found


def _floors(audit: Audit, batch: Batch, known: Judged) -> list[Limit]:
    limits, cases, found = batch.rule.limits, audit.cases, []
    if limits.min_recall and known.covered.all() and cases.labels.any():
        found.append(audit.floor("min_recall", limits.min_recall))
    if limits.min_precision and known.covered[batch.chances > 0].all() and audit.flags.any():
        found.append(audit.floor("min_precision", limits.min_precision))
    return found


def _with_outcomes(
    seen: Examined, batch: Batch, known: Judged, table: Table, asked: Settings
) -> Examined:
    cases, rows, whole = known.cases, known.rows, bool(known.covered.all())
    audit, covered = Audit(batch.rule, cases, batch.chances[rows]), batch.share(known.covered)

    def calibration(among: Flags) -> Calibration | None:
        share = batch.share(among & known.covered)
        return audit.calibration(among[rows], share) if among[rows].any() else None

    overall = audit.calibration(np.ones(len(rows), dtype=bool), covered)
    rechosen = choose_again(audit, known, table, asked) if whole else None
    remedy = rechosen.remedy if rechosen else None
    if not rechosen:
        remedy = which_way(batch, overall["gap"]) if is_off(overall, LIKELY) else seen.remedy
    return replace(
        seen,
        limits=seen.limits + _floors(audit, batch, known),
        covered=1 if whole else covered,
        evidence=(cases.positives, cases.total - cases.positives),
        cost=as_range(audit.ledger.cost(audit.flags)) if whole else None,
        alternatives=_alternatives(audit, batch, known, asked),
        overall=overall,
        near=calibration(_near(batch)),
        spared=calibration(batch.chances == 0),
        calibration=audit.bins(),
        ranking=audit.ranking() if whole else None,
        remedy=remedy,
        rechosen=rechosen,
    )


def examine(
    rule: SavedRule,
    table: Table,
    listed: Listing,
    known: Flags,
    base_rate: float | None,
    chosen: SavedRule,
) -> Examined:
    """`known` says which rows have an outcome. `chosen` is the rule with its own limits."""
    size = float(listed.counts.sum())
    counted = (rule.limits.capacity or 1) > 1
    asked = rule.settings | {"base_rate": base_rate, "batch": round(size) if counted else None}
    everyone, order = arrange(listed, asked)
    sizes, variance, unit = np.zeros(len(known)), np.zeros(len(known)), size / everyone.total
    sizes[order], variance[order] = unit * everyone.weight, unit**2 * everyone.variance
    batch = Batch(rule, listed.scores, listed.miss, sizes)
    doubts = list(doubtful(batch, listed, known))
    seen = Examined(
        rows=round(size),
        labelled=round(listed.counts[known].sum()),
        flagged=batch.share(batch.chances),
        reaching=batch.share(batch.reaching),
        movement=movement(chosen, rule.promised, everyone) if rule.promised else None,
        promised=_promised(batch, chosen),
        limits=_capacity(batch, variance) if rule.flag == chosen.flag else [],
        doubts=[doubt for doubt, _ in doubts],
        remedy=within_room(batch),
    )
    for _, rows in doubts:
        known = known & ~rows
    some = judged(batch, listed, known, asked, (everyone, order))
    return _with_outcomes(seen, batch, some, table, asked) if some else seen
