"""The four pictures of a rule and the scores that it acts on."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from lessonlib.advice.decision import Decision
from lessonlib.advice.evidence.records import Bin
from lessonlib.advice.findings.wording import how_many
from lessonlib.show.pictures.axes import costs, numbers, shares
from lessonlib.show.pictures.plot import DOTTED, THIN, Picture, Plot
from lessonlib.show.style import DASHED, Spec


def _mark_rule(plot: Plot, x: ArrayLike, y: ArrayLike) -> None:
    plot.dots(x, y, "gold", size=70)
    plot.name("this rule", x, y, "gold")


def _cost(found: Decision) -> Spec:
    """It closes in on the rule, where flagging far too many or too few would dwarf it."""
    curve, own, flags = found.curves.cost, found.curves.cost.rule, found.per_1000["flags"]
    benchmark = found.findings.benchmark
    top = min(max(curve.cost.max(), own["high"]), 3 * max(own["high"], benchmark or 0))
    widest = min(1000, max(2 * flags, 1.5 * curve.flags[curve.cost <= top].max(initial=0))) or 1000
    across = numbers("Flags per 1,000 cases", 0, widest, how_many)
    plot = Plot("Cost curve", across, costs(0, 1.05 * top or 1, found.findings.size))
    for start, end in ((0, curve.allowed[0]), (curve.allowed[1], widest)):
        if end - start > 1e-6:
            plot.shade(start, end)
    if benchmark is not None:
        plot.level(benchmark, "muted")
    plot.line(curve.flags, curve.cost, "curve")
    plot.ranges(flags, own["low"], flags, own["high"], "gold")
    _mark_rule(plot, flags, own["cost"])
    return plot.spec()


def draw_bins(plot: Plot, bins: Sequence[Bin]) -> None:
    """A dot and an interval for each."""
    x, share, low, high = np.array(
        [[b["forecast"], b["share"], b["low"], b["high"]] for b in bins]
    ).T
    plot.ranges(x, low, x, high, "curve")
    plot.dots(x, share, "curve")


def _risk(found: Decision) -> Spec:
    curve = found.curves.risk
    bins = [each for each in curve.bins if each["cases"] > 0]
    even = None if isinstance(found.settings["cost_fn"], str) else found.cost_threshold
    highest = max(each["high"] for each in bins)
    highest = max(highest, min(even or 0, 3 * highest))
    top = min(1.0, 1.1 * highest)
    up = shares("Share that were positive", top)
    if curve.by_rank:
        plot = Plot("Risk by rank", shares("Scores in order, safest first"), up)
    else:
        widest = min(1.0, 1.1 * max(*(each["forecast"] for each in bins), curve.cut or 0, highest))
        plot = Plot("Reliability diagram", shares("Score, as the chance of a positive", widest), up)
        plot.line([0, 1], [0, 1], "muted", DASHED)
    plot.line(curve.places, curve.risks, "ink", THIN)
    draw_bins(plot, bins)
    if even is not None and even < top:
        plot.level(even, "gold", DOTTED)
    if curve.cut is not None:
        plot.upright(curve.cut, "gold")
        plot.name("threshold", curve.cut, top * np.linspace(1.02, 0.1, 10), "gold")
    return plot.spec()


def _roc(found: Decision) -> Spec:
    curve, rule = found.curves.thresholds, found.curves.rule
    plot = Plot("ROC curve", shares("False-positive rate"), shares("Recall"))
    plot.line([0, 1], [0, 1], "muted", DASHED)
    plot.line(curve.false_positive_rate, curve.recall, "curve")
    _mark_rule(plot, rule.false_positive_rate, rule.recall)
    along = [0.6, 0.5, 0.4, 0.3]
    plot.name("guessing", along, along, "muted")
    return plot.spec()


def _precision(found: Decision) -> Spec:
    curve, rule, base = found.curves.thresholds, found.curves.rule, found.per_1000["base_rate"]
    top = 1.0
    if found.average_precision < 0.1:
        top = min(top, np.nanmax([10 * found.average_precision, *1.2 * rule.precision]))
    # The curve can come close to the line from above, so the line's name needs room beneath it.
    up = shares("Precision", top, low=base - 0.11 * top)
    plot = Plot("Precision-recall curve", shares("Recall"), up)
    plot.level(base, "muted")
    # In steps, as each precision holds for the recall gained since the threshold before.
    plot.line(np.repeat(curve.recall, 2)[1:-1], np.repeat(curve.precision[1:], 2), "curve")
    _mark_rule(plot, rule.recall, rule.precision)
    plot.name("guessing", np.linspace(0, 0.7, 8), base, "muted")
    return plot.spec()


def rule_pictures(found: Decision) -> list[Picture]:
    captions = found.findings.captions
    return [
        Picture([_cost(found)], captions.cost, "part3/choosing-a-threshold"),
        Picture([_risk(found)], captions.risk, "part3/calibration"),
        Picture([_roc(found)], captions.roc, "part3/curves"),
        Picture([_precision(found)], captions.precision_recall, "part3/curves"),
    ]
