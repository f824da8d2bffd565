"""The rule, and the terms on which it was chosen."""

from collections.abc import Iterator

from lessonlib.advice.findings.wording import Grid, Words, as_asked, as_typed, how_many, in_full
from lessonlib.advice.rule.policy import Policy
from lessonlib.formats import listing, percent, whole

BY_COST = "The threshold for each cost"


def _whom(say: Words, policy: Policy) -> str:
    score = say.asked["score"]
    side = "at or below" if say.asked["lower_is_riskier"] else "at least"
    if policy.name in ("flag_all", "flag_none"):
        whom, short = "everyone", "above" if say.asked["lower_is_riskier"] else "below"
        if policy.name == "flag_none":
            whom, side = "no one", short
        since = f" here, since {score!r} is always {side} {in_full(policy.threshold)}"
        return whom + (since if policy.open_ended else "")
    whom = f"a case when {score!r} is {side} the threshold for its own miss cost"
    if policy.name == "threshold":
        scale = say.evidence.scores.scale
        as_percent = f" ({as_asked(policy.threshold / scale)})" if scale else ""
        whom = f"a case when {score!r} is {side} {in_full(policy.threshold)}{as_percent}"
    if not (lot := policy.lot):
        return whom
    tied = f"{percent(lot['share'])} of the cases where {score!r} is {in_full(lot['score'])}"
    if policy.by_cost:
        return f"{whom}, and by lot {tied} and a miss costs {say.cost(lot['miss_cost'])}"
    alone = say.everyone(policy.threshold) is False
    return f"{tied}, picked by lot" if alone else f"{whom}, and by lot {tied}"


def whom_to_flag(say: Words) -> str:
    asked, standing = say.asked, say.evidence.standing
    if not asked["batch"] or standing.name == "flag_none":
        return _whom(say, say.evidence.policy)
    most, end = whole(asked["capacity"] or 0), "lowest" if asked["lower_is_riskier"] else "highest"
    best = f"with the {end} {asked['score']!r}"
    if isinstance(asked["cost_fn"], str):
        best = "on which a flag should save most"
    first = f"the {most} cases in each batch {best}"
    if standing.name == "flag_all":
        return first
    return f"{first}, but only {_whom(say, standing).removeprefix('a case ')}"


def state_rule(say: Words) -> str:
    """Whom to flag, and what that does."""
    counts = say.evidence.prices.per_1000
    flags, catches, misses = map(how_many, (counts["flags"], counts["catches"], counts["misses"]))
    return (
        f"Flag {whom_to_flag(say)}: per {say.thousand}, that flags {flags}, catches {catches} "
        f"and misses {misses}."
    )


def _basis(say: Words) -> str:
    asked, miss = say.asked, say.asked["cost_fn"]
    miss = f"the amount in {miss!r}" if isinstance(miss, str) else say.cost(miss)
    text = (
        f"To flag a case is to act on it. The aim is to catch the positives: the cases where "
        f"{asked['label']!r} is {asked['positive']!r}. Flagging any other case is a false alarm, "
        f"and costs {say.cost(asked['cost_fp'])}. Missing a positive costs {miss}. Nothing else is "
        "charged"
    )
    text += "." if say.unit else ", and every amount below is in the unit of those two."
    if asked["base_rate"]:
        text += f" The figures are for cases of which {as_asked(asked['base_rate'])} are positive."
    return text


def _count(say: Words) -> Iterator[str]:
    asked, evidence = say.asked, say.evidence
    if not (batch := asked["batch"]):
        return
    text = f"The figures are for batches of {whole(batch)} cases"
    if batch == evidence.scores.rows:
        text += ", as in this file. If you will decide on more or fewer at a time, give --batch"
    text += ". `lessonlib apply` keeps to the count in each file that it is given."
    if evidence.policy is not evidence.standing and evidence.policy.name == "threshold":
        text += f" Here the room runs out at a score of {in_full(evidence.policy.threshold)}."
    if evidence.margin and evidence.limited and not (asked["min_recall"] or asked["min_precision"]):
        price = say.money(evidence.margin["price_of_limits"])
        text += f" Per {say.thousand}, the limit adds {price} to the cost."
    yield text


def _limits(say: Words) -> Iterator[str]:
    asked, margin = say.asked, say.evidence.margin
    wanted = {
        "flag at most {} of cases": None if asked["batch"] else asked["capacity"],
        "catch at least {} of the positives": asked["min_recall"],
        "be right in at least {} of its flags": asked["min_precision"],
    }
    if margin is None or not any(wanted.values()):
        return
    musts = listing(text.format(as_asked(share)) for text, share in wanted.items() if share)
    sure = f"we are at least {percent(margin['confidence'])} sure that this holds on new cases"
    if not say.steady:
        sure = "this should hold on cases like those that it was chosen on, but not if they drift"
    if not say.evidence.limited:
        yield f"The rule must {musts}. The cheapest rule does so anyway, and {sure}."
        return
    limits = (
        "limits add" if sum(map(bool, [*wanted.values(), asked["batch"]])) > 1 else "limit adds"
    )
    added = f"Per {say.thousand}, the {limits} {say.money(margin['price_of_limits'])} to the cost"
    if not margin["price"]:
        yield f"The rule must {musts}, and {sure}. {added}."
        return
    yield (
        f"The rule must {musts}. It keeps a margin, so that {sure}. {added}, and the margin a "
        f"further {say.money(margin['price'])}."
    )


def too_few_to_promise(say: Words) -> Iterator[str]:
    margin, policy = say.evidence.margin, say.evidence.policy
    if margin and (needed := margin["positives_needed"]):
        whom = "everyone" if policy.name == "flag_all" else "no one"
        yield (
            f"With only {whole(say.evidence.scores.independent[0])} positives, the one rule that "
            f"can promise your limits is to flag {whom}. A similar file with about "
            f"{whole(needed)} positives would allow a threshold. Until then, relax the limits."
        )


def terms(say: Words) -> Iterator[str]:
    """What was asked for."""
    evidence, asked = say.evidence, say.asked
    if evidence.standing.by_cost:
        where = f"The thresholds are listed below, under {BY_COST!r}."
        if evidence.method == "formula" and not evidence.limited and not evidence.stakes_matter:
            alarm, times = as_typed(asked["cost_fp"]), "100 × " * (evidence.scores.scale == 100)
            top = "its miss cost" if asked["lower_is_riskier"] else alarm
            where = f"A case's threshold is {times}{top} ÷ ({alarm} + its miss cost)."
        yield where
    yield _basis(say)
    yield from _count(say)
    yield from _limits(say)


def thresholds(say: Words) -> Iterator[Grid]:
    """Where each case has its own."""
    rows = [
        {"A miss costs": say.cost(row["miss_cost"]), "Threshold": say.threshold(row["threshold"])}
        for row in say.evidence.standing.by_cost
    ]
    if rows:
        yield Grid("For a cost between two rows, the threshold lies between theirs.", rows)
