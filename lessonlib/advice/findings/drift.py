"""What happened as time passed."""

from collections.abc import Iterator

from lessonlib.advice.evidence.records import BLUNT
from lessonlib.advice.findings.wording import WHOM, Grid, Words, as_asked, rate
from lessonlib.advice.periods.records import Drift, Measure, OverTime, Period
from lessonlib.advice.settings import LimitName
from lessonlib.formats import listing, significant, whole

MOST_NAMED = 3


def phrase(name: str) -> str:
    """A period's name, as it reads inside a sentence."""
    return name.replace("Week", "the week").replace("Period", "period")


def _when(name: str, over_time: OverTime) -> str:
    return f"{'on' if over_time['unit'] == 'day' else 'in'} {phrase(name)}"


def _change(drift: Drift, over_time: OverTime) -> str:
    write = significant if drift["measure"] == "scores" else rate
    return (
        f"{'rose' if drift['after'] > drift['before'] else 'fell'} from {write(drift['before'])} "
        f"{_when(drift['earlier'], over_time)} to {write(drift['after'])} "
        f"{_when(drift['later'], over_time)}"
    )


def _drift(over_time: OverTime) -> Iterator[str]:
    """One measure of the outcomes and one of the scores, as the rest would say the same."""
    found: dict[Measure, str] = {d["measure"]: _change(d, over_time) for d in over_time["drift"]}
    risk = found.get("risk") or found.get("top_risk")
    if "base_rate" in found:
        why = ", and the scores do not account for that" if risk else ""
        yield f"The share of positives {found['base_rate']}{why}."
    elif risk:
        among = "At the same scores" if "risk" in found else "Among the riskiest scores"
        yield f"{among}, the share of positives {risk}."
    if "reaching" in found:
        yield f"The share of cases that reach the threshold {found['reaching']}."
    elif "scores" in found:
        yield f"The average score {found['scores']}."


def _among(periods: list[Period], over_time: OverTime) -> str:
    if len(periods) > MOST_NAMED:
        judged = sum(period["judged"] for period in over_time["periods"])
        return f"in {len(periods)} of {judged} {over_time['unit']}s"
    return listing(_when(period["name"], over_time) for period in periods)


def _failures(say: Words, over_time: OverTime) -> Iterator[str]:
    periods, asked = over_time["periods"], say.asked
    limits: dict[LimitName, str] = {
        "capacity": "found more cases to flag than your capacity of",
        "min_recall": "fell below your recall of",
        "min_precision": "fell below your precision of",
    }
    said = []
    for limit, did in limits.items():
        if broke := [period for period in periods if limit in period["broke"]]:
            said.append(f"{did} {as_asked(asked[limit] or 0)} {_among(broke, over_time)}")
    for simple in BLUNT:
        if lost := [period for period in periods if period["lost_to"] == simple]:
            most = max(period["cost"] - period[simple] for period in lost)
            said.append(
                f"cost more than flagging {WHOM[simple]} {_among(lost, over_time)}, by "
                f"{'up to ' * (len(lost) > 1)}{say.money(most)} per 1,000 cases"
            )
    if said:
        yield f"A rule chosen on earlier cases {'. It also '.join(said)}."


def _rows_used(over_time: OverTime) -> Iterator[str]:
    first, last = over_time["periods"][0], over_time["periods"][-1]
    if over_time["chosen_from"] != first["name"]:
        yield (
            f"This rule was chosen on only the {whole(over_time['chosen_cases'])} cases from "
            f"{phrase(over_time['chosen_from'])} on."
        )
    if last["base_rate_high"] < min(last["expected_rate"], over_time["periods"][-2]["base_rate"]):
        yield "If some of the latest outcomes are not yet known, leave those dates out."


def changes(say: Words) -> Iterator[str]:
    """What lies behind the warning that the rule may not last."""
    if (over_time := say.over_time) and not over_time["steady"]:
        yield " ".join([*_drift(over_time), *_failures(say, over_time), *_rows_used(over_time)])


def warnings(say: Words) -> Iterator[str]:
    """These come before the rule, and so are short."""
    if not (over_time := say.over_time):
        return
    if not over_time["steady"]:
        unit = over_time["unit"]
        why = f"A rule like this would have failed in at least one {unit}"
        yield (
            f"{'The cases drift over time' if over_time['drift'] else why}, so the rule below may "
            f"not last. Check it on new cases every {unit}, with `lessonlib check`."
        )
    if not over_time["judged_from"]:
        yield (
            "The rule could not be judged on later cases, as there are too few of one outcome to "
            "choose on the early ones and judge on the rest. Its cost comes from the cases that "
            "it was chosen on."
        )


def basis(say: Words) -> Iterator[str]:
    """Where the cost comes from."""
    if not (over_time := say.over_time) or not over_time["judged_from"]:
        return
    unit = over_time["unit"]
    text = (
        f"These figures are for the {whole(over_time['judged_cases'])} cases from "
        f"{phrase(over_time['judged_from'])} on."
    )
    if not say.needs_no_model:
        text += f" Each {unit} was decided by a rule chosen only on the cases before it."
    models = say.comparison["models"] if say.comparison else []
    steady = over_time["steady"] and not any(model["drifted_from"] for model in models)
    yield text + f" The {unit}s show no clear drift." * steady


def by_period(say: Words) -> Iterator[Grid]:
    if not (over_time := say.over_time):
        return
    unit = over_time["unit"]
    rows = [
        {
            "Week of" if unit == "week" else unit.capitalize(): p["name"].removeprefix("Week of "),
            "Cases": whole(p["cases"]),
            "Positive": rate(p["base_rate"]),
            "Reach threshold": rate(p["reaching"]),
            "Cost": say.amount(p["cost"]) if p["judged"] else "–",
            "Flag everyone": say.amount(p["flag_all"]),
            "Flag no one": say.amount(p["flag_none"]),
        }
        for p in over_time["periods"]
    ]
    yield Grid(f"The last three columns are per 1,000 cases{say.counted_in}. {_whose(say)}", rows)


def _whose(say: Words) -> str:
    kept = ", kept within your capacity" if say.asked["capacity"] else ""
    return f"The cost is that of a rule chosen on earlier cases{kept}, so the earliest have none."


def caption(say: Words) -> str | None:
    if not say.over_time:
        return None
    return (
        f"What mistakes cost in each {say.over_time['unit']}{say.counted_in}, beside the rules "
        f"that need no model. {_whose(say)} Then the share of cases that were positive, and the "
        "share that reach the threshold. Each bar is a 95% range."
    )
