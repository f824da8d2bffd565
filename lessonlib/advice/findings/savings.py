"""What the rule saves, and how that would change."""

from collections.abc import Iterator

from lessonlib.advice.evidence.doubts import NEARLY
from lessonlib.advice.evidence.prices import Prices
from lessonlib.advice.evidence.records import BLUNT, Alternative, Group
from lessonlib.advice.findings.drift import basis
from lessonlib.advice.findings.wording import WHOM, Grid, Words, how_many, rate
from lessonlib.formats import between, percent, visible, whole


def rival(prices: Prices) -> tuple[str, Alternative] | None:
    """Whom the cheaper rule that needs no model flags, and that rule, if the limits allow one."""
    simple = [(WHOM[name], prices.alternatives[name]) for name in BLUNT]
    return min((s for s in simple if s[1]["allowed"]), key=lambda s: s[1]["cost"], default=None)


def _cost(say: Words) -> str:
    own, over_time = say.evidence.prices.held_out, say.over_time
    cost, low, high = map(say.money, (own["cost"], own["low"], own["high"]))
    if over_time is None or over_time["steady"]:
        return (
            f"Expect mistakes to cost about {cost} per 1,000 cases. We are 95% sure that the true "
            f"figure is between {low} and {high}."
        )
    text = (
        f"Mistakes cost about {cost} per 1,000 cases, but as things change, a new "
        f"{over_time['unit']} could cost anything from {low} to {high}."
    )
    if say.judged_later and say.from_latest:
        text += f" If it is like the latest cases, expect {say.money(over_time['chosen_cost'])}."
    return text


def _headline(say: Words) -> str:
    text, best = _cost(say), rival(say.evidence.prices)
    if best is None:
        return f"{text} Neither flagging everyone nor flagging no one would keep your limits."
    whom, other = best
    if say.needs_no_model and other["saving_low"] == other["saving_high"]:
        return f"{text} This rule needs no model."
    simple = f"flagging {whom}, the cheapest rule that needs no model"
    simple += " and keeps your limits" if say.evidence.margin else ""
    if other["saving"] <= 0 and say.judged_later:
        return f"{text} On the later cases, the rule did no better than {simple}."
    if other["saving"] <= 0 and say.comparison and say.comparison["allowance"]:
        return f"{text} Allowing for the luck of the pick, it does no better than {simple}."
    if other["saving"] <= 0:
        return (
            f"{text} On these cases the rule did no better than {simple}. That rests on few of "
            "them, and the pattern across all the scores favours the rule. Either can be defended."
        )
    doubt = " The difference could be luck." if other["saving_low"] <= 0 else ""
    saving = say.money(other["saving"])
    if not say.steady:
        doubt = " That may not hold in future." if doubt else ""
        return f"{text} On average, the rule cost {saving} less than {simple}.{doubt}"
    return f"{text} The rule should cost {saving} less than {simple}.{doubt}"


def _comparison(say: Words) -> Grid:
    own, others = say.evidence.prices.held_out, say.evidence.prices.alternatives
    rows = [say.cost_row("This rule", own["cost"])]
    named = {f"Flag {WHOM[name]}": others[name] for name in BLUNT}
    if scale := say.evidence.scores.scale:
        named[f"Cut at {scale / 2:g}"] = others["one_half"]
    for name, other in named.items():
        saving = other["saving"], other["saving_low"], other["saving_high"]
        rows.append(say.cost_row(name, other["cost"], saving, allowed=other["allowed"]))
    sure = "We are 95% sure that each saving lies in the range in brackets."
    if say.over_time and not say.steady:
        unit = say.over_time["unit"]
        sure = f"Each saving is an average. Its range in brackets is for a new {unit} like any of "
        sure += "these, and further drift could take it outside."
    return Grid(f"Per 1,000 cases{say.counted_in}. {sure}", rows)


def savings(say: Words) -> Iterator[str | Grid]:
    """The rule beside the simple ones."""
    own = say.evidence.prices.held_out
    yield _headline(say)
    yield from basis(say)
    yield _comparison(say)
    if say.judged_later and own["precision"] >= 0:
        yield (
            f"On the later cases, it caught {rate(own['recall'])} of the positives (its recall), "
            f"and {rate(own['precision'])} of its flags were right (its precision)."
        )
    elif say.evidence.prices.per_1000["flags"] and not say.judged_later:
        yield (
            f"This rule catches {rate(own['recall'])} of the positives (its recall), and "
            f"{rate(own['precision'])} of its flags are right (its precision)."
        )


def _leeway(say: Words) -> Iterator[str]:
    evidence = say.evidence
    which = "For a miss of middling cost, the" if evidence.policy.by_cost else "The"
    said = []
    if likely := say.span(evidence.threshold_interval):
        said.append(f"{which} very best threshold could be anywhere {likely} (a 95% interval).")
    if near := say.span(evidence.nearly_as_good or [0, 0]):
        said.append(
            f"On new cases, any threshold {near} should cost at most {percent(NEARLY)} more than "
            "this rule."
        )
    if said:
        yield " ".join(said)


def other_costs(say: Words) -> Iterator[str | Grid]:
    """How far the threshold may be out, by luck or because the costs are."""
    yield from _leeway(say)
    policy = say.evidence.policy

    def row(name: str, threshold: float, flags: float, extra: str) -> dict[str, str]:
        by_lot = flags > 0 and say.everyone(threshold) is False and not policy.by_cost
        return {
            "If a miss costs": name,
            "Threshold": "by lot" if by_lot else say.threshold(threshold),
            "Flags": how_many(flags),
            "Waste": extra,
        }

    half, double = (
        row(name, other["threshold"], other["flags"], say.amount(other["extra_cost"]))
        for name, other in zip(
            ("Half as much", "Twice as much"), say.evidence.other_costs, strict=True
        )
    )
    given = row("What you said", policy.threshold, say.evidence.prices.per_1000["flags"], "")
    caption = (
        f"The best rule if the costs are out by a factor of two, with its flags per 1,000 cases. "
        f"The waste is the extra cost of keeping this rule instead{say.counted_in}."
    )
    caption += " Thresholds are for a miss of middling cost." * bool(policy.by_cost)
    yield Grid(caption, [half, given, double])


def _size(group: Group) -> dict[str, str]:
    return {
        "Group": visible(group["group"]),
        "Cases": whole(group["cases"]),
        "Positive": rate(group["base_rate"]),
        "Flagged": rate(group["share_flagged"]),
    }


def _result(group: Group, say: Words) -> dict[str, str]:
    recall = group["recall"], group["recall_low"], group["recall_high"]
    return {
        "Group": visible(group["group"]),
        "Positives caught": between(recall, percent) if group["tp"] + group["fn"] else "–",
        "Cost": say.amount(group["cost_per_1000"]),
    }


def groups(say: Words) -> Iterator[Grid]:
    if found := say.evidence.groups:
        yield Grid(f"These cases by {say.asked['group']!r}.", [*map(_size, found)])
        yield Grid(
            "How the rule would have done on them, with a 95% range in brackets. The cost is per "
            f"1,000 cases{say.counted_in}.",
            [_result(group, say) for group in found],
        )
