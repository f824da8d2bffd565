"""Which model to use."""

from collections.abc import Iterator

from lessonlib.advice.comparison.records import Comparison, Model, Verdict
from lessonlib.advice.findings.drift import phrase
from lessonlib.advice.findings.wording import WHOM, Grid, Words, in_full
from lessonlib.formats import listing, number, visible, words

MOST_NAMED = 4
VERDICTS: dict[Verdict, str] = {
    "chosen": "chosen",
    "tie": "a tie",
    "miscalibrated": "only miscalibrated",
    "ranks_worse": "ranks worse",
    "costs_more": "costs more",
    "no_rule": "cannot keep limits",
}


def _named(models: list[Model]) -> str:
    names = [repr(model["score"]) for model in models]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{words(len(names) - MOST_NAMED + 1)} others"]
    return listing(names)


def _with(comparison: Comparison, *verdicts: Verdict) -> list[Model]:
    return [model for model in comparison["models"] if model["verdict"] in verdicts]


def _tie(say: Words, chosen: Model, tied: list[Model]) -> str:
    name, one = repr(chosen["score"]), len(tied) == 1
    least = min(model["extra_low"] for model in tied)
    most = max(model["extra_high"] for model in tied)
    start = f"It is a tie between {_named([chosen, *tied])}:"
    if least == most == 0:
        return f"{start} they flag the same cases. The rule below uses {name}."
    other = _named(tied) if one else "another of them"
    return (
        f"{start} these cases cannot show which costs least. Per 1,000 cases, {other} could cost "
        f"anything from {say.money(-least)} less to {say.money(most)} more than {name}. The rule "
        f"below uses {name}, but if that much does not matter, use whichever is easiest to run."
    )


def _drifted(comparison: Comparison) -> Iterator[str]:
    models = comparison["models"]
    for period in dict.fromkeys(filter(None, (model["drifted_from"] for model in models))):
        moved = _named([model for model in models if model["drifted_from"] == period])
        yield f"The scores of {moved} drifted: from {phrase(period)} on, they work differently."
    shared = models[0]["compared_from"]
    if shared:
        yield f"So the models are compared only on the cases from {phrase(shared)} on."
    if apart := [m for m in models if m["compared_from"] not in (None, shared)]:
        yield f"The figures for {_named(apart)} are only for the cases since then."


def choice(say: Words) -> Iterator[str]:
    """The answer, in one paragraph."""
    if comparison := say.comparison:
        yield " ".join([*_answer(say, comparison), *_drifted(comparison)])


def _answer(say: Words, comparison: Comparison) -> Iterator[str]:
    chosen, *others = comparison["models"]
    if tied := _with(comparison, "tie", "miscalibrated"):
        yield _tie(say, chosen, tied)
    elif (next_best := others[0])["verdict"] == "no_rule":
        yield f"Use {chosen['score']!r}. No other model can promise your limits."
    else:
        extra, low, high = map(
            say.money, (next_best["extra_cost"], next_best["extra_low"], next_best["extra_high"])
        )
        which, later = ", the next best" * (len(others) > 1), "later " * say.judged_later
        yield (
            f"Use {chosen['score']!r}. Per 1,000 {later}cases, it costs {extra} less than "
            f"{next_best['score']!r}{which}. We are 95% sure that the gap is from {low} to {high}."
        )


def _about(models: list[Model], of_one: str, of_many: str) -> Iterator[str]:
    if models:
        yield f"{_named(models)} {of_one if len(models) == 1 else of_many}"


def reasons(say: Words) -> Iterator[str]:
    """Why each of the others was not chosen."""
    if not (comparison := say.comparison):
        return
    cut = sorted(_with(comparison, "miscalibrated"), key=lambda model: -model["extra_as_stated"])
    waste = say.money(cut[0]["extra_as_stated"]) if cut else ""
    lower = [model for model in _with(comparison, "tie") if model["auc_gap_low"] > 0]
    said = [
        *_about(
            _with(comparison, "ranks_worse"),
            "ranks the cases worse and costs more, which recalibrating would not mend.",
            "rank the cases worse and cost more, which recalibrating would not mend.",
        ),
        *_about(
            _with(comparison, "costs_more"),
            "costs more at your costs, though it is not clear that it ranks worse overall.",
            "cost more at your costs, though it is not clear that they rank worse overall.",
        ),
        *_about(
            cut,
            "is only miscalibrated: it does as well with a threshold of its own, but taking its "
            f"scores as risks would add {waste} per 1,000 cases.",
            "are only miscalibrated: they do as well with thresholds of their own, but taking "
            f"their scores as risks would add up to {waste} per 1,000 cases.",
        ),
        *_about(
            lower,
            "ranks the cases worse overall, but that makes no clear difference to the cost.",
            "rank the cases worse overall, but that makes no clear difference to the cost.",
        ),
    ]
    if any(model["verdict"] != "no_rule" for model in comparison["models"][1:]):
        cannot = "cannot promise your limits."
        said += _about(_with(comparison, "no_rule"), cannot, cannot)
    if said:
        yield " ".join(said)


def _rule(model: Model) -> str:
    if model["policy"] == "threshold":
        return "by lot" if model["lot"] else in_full(model["threshold"])
    names = {"threshold_by_cost": "by cost", **WHOM}
    return names.get(model["policy"] or "", "")


def _rows(say: Words) -> str:
    if say.comparison and (first := say.comparison["models"][0]["compared_from"]):
        return f" on the cases from {phrase(first)} on"
    return " on the later cases" * say.judged_later


def side_by_side(say: Words) -> Iterator[str | Grid]:
    if not (comparison := say.comparison):
        return
    costs, rules, shared = [], [], comparison["models"][0]["compared_from"]
    for model in comparison["models"]:
        name, ruled = visible(model["score"]), model["verdict"] != "no_rule"
        extra = model["extra_cost"], model["extra_low"], model["extra_high"]
        shown = ruled and model["verdict"] != "chosen"
        own = model["compared_from"]
        costs.append(
            {
                "Model": f"{name} (from {phrase(own)})" if own and own != shared else name,
                "Cost": say.amount(model["cost"]) if ruled else "",
                "Extra cost": say.ranged(extra) if shown else "",
                "Verdict": VERDICTS[model["verdict"]],
            }
        )
        rules.append({"Model": name, "Threshold": _rule(model), "AUC": number(model["auc"], 3)})
    yield Grid(
        f"Each model under its own rule{_rows(say)}, per 1,000 cases{say.counted_in}. We are 95% "
        "sure that every extra cost lies in the range in brackets.",
        costs,
    )
    if say.amount(comparison["allowance"]).strip("0."):
        yield (
            f"The pick of several models is partly lucky, so {say.money(comparison['allowance'])} "
            f"has been added to the cost of {comparison['chosen']!r} everywhere but in this table."
        )
    about = "Each model's own rule, and how well it ranks the cases (1 is perfect)."
    if say.asked["batch"]:
        about += " Of the cases that reach a threshold, only as many as your count are flagged."
    yield Grid(about, rules)


def caption(say: Words) -> str | None:
    if not say.comparison:
        return None
    return (
        f"How much more each model costs than {say.comparison['chosen']!r}{_rows(say)}, per 1,000 "
        f"cases{say.counted_in}, with its 95% range. A range that reaches zero is a tie."
    )
