"""Questions on rare events, costs and putting a rule to work."""

from random import Random

import lessonlib as ll
from lessonlib.practice.questions import MultipleChoice, Numeric, brief, choose, hundredths
from lessonlib.show import number, percent, pounds, whole


def undo_rebalancing(random: Random) -> Numeric:
    """Undoing a rebalancing."""
    p = random.choice([0.6, 0.7, 0.8, 0.9])
    rate = choose(random, [0.02, 0.05, 0.1], more=hundredths(2, 16))
    return Numeric(
        f"A model fitted on classes of equal size says {p}. The real base rate is {percent(rate)}. "
        "What is the corrected probability?",
        key=ll.shift_base_rate(p, old=0.5, new=rate),
        working=f"Multiply its odds, {brief(ll.odds(p))}, by the real prior odds, "
        f"{brief(ll.odds(rate))}. Then turn the result into a probability.",
        mistakes=[
            (p, "That is the uncorrected forecast, which assumes that positives are common."),
            (p * rate / 0.5, "Rescale the odds, and not the probability."),
            (ll.shift_base_rate(p, old=rate, new=0.5), "That corrects in the wrong direction."),
        ],
    )


def hidden_threshold(random: Random) -> MultipleChoice:
    """The threshold that rebalancing hides."""
    rate = choose(random, range(2, 15), more=range(15, 31)) / 100
    return MultipleChoice(
        f"The base rate is {percent(rate)}. You balance the classes, fit logistic regression and "
        "cut at 0.5. That is much like cutting the plain model where?",
        answer=number(ll.shift_base_rate(0.5, old=0.5, new=rate)),
        working="Correcting a forecast of 0.5 for the real base rate gives the base rate itself.",
        mistakes=[
            (number(0.5), "Balancing raises every forecast, so 0.5 no longer means what it did."),
            (number(1 - rate), "Balancing makes flags commoner, which is like a lower threshold."),
        ],
    )


def total_cost(random: Random) -> Numeric:
    costs = ll.Costs(fp=random.choice([2, 5]), fn=random.choice([20, 30, 50]))
    tp, fp, fn = (random.randrange(*span, 10) for span in [(40, 100), (100, 300), (10, 40)])
    c = ll.Confusion(tp=tp, fp=fp, fn=fn, tn=0)
    return Numeric(
        f"A rule makes {tp} catches, {fp} false alarms and {fn} misses. A false alarm costs "
        f"{pounds(costs.fp)} and a miss {pounds(costs.fn)}. What do its mistakes cost, in pounds?",
        key=costs.total(c),
        count=True,
        working=f"It is {fp} × {pounds(costs.fp)} + {fn} × {pounds(costs.fn)}.",
        mistakes=[
            (ll.Costs(fp=costs.fn, fn=costs.fp).total(c), "The two costs are swapped."),
            (
                ll.Costs.every_action(action=costs.fp, miss=costs.fn).total(c),
                "That charges for the catches too.",
            ),
        ],
    )


def partial_success(random: Random) -> Numeric:
    """An offer that does not always work."""
    offer, loss = random.choice([20, 30, 40]), random.choice([400, 500, 600])
    works = random.choice([0.2, 0.25, 0.4])
    return Numeric(
        f"Every offer costs {pounds(offer)}. It keeps {percent(works)} of those who would have "
        f"left, and each loss costs {pounds(loss)}. What is the threshold?",
        key=ll.Costs.every_action(action=offer, miss=loss, success=works).threshold,
        working=f"An offer saves p × {works} × {pounds(loss)} on average. Set that equal to "
        f"{pounds(offer)}.",
        mistakes=[
            (offer / loss, "That assumes that the offer always works."),
            (
                works * offer / loss,
                "A weaker offer needs a higher threshold. Divide by the success rate.",
            ),
            (
                offer / (offer + works * loss),
                "Every offer is paid for, so do not add its cost below the line.",
            ),
        ],
    )


def benefit(random: Random) -> Numeric:
    """Net benefit."""
    tp, fp = random.randrange(60, 120, 10), random.randrange(60, 200, 20)
    t = random.choice([0.2, 0.25])
    y = [1] * tp + [0] * (1000 - tp)
    flagged = [1] * (tp + fp) + [0] * (1000 - tp - fp)
    return Numeric(
        f"At a threshold of {t}, a rule makes {tp} catches and {fp} false alarms among 1,000 "
        "cases. What is its net benefit per 1,000?",
        key=1000 * float(ll.net_benefit(y, flagged, thresholds=t)["model"][0]),
        working=f"Each false alarm cancels {t} ÷ {1 - t} of a catch: {tp} − {fp} × "
        f"{brief(ll.odds(t))}.",
        mistakes=[
            (
                tp - fp,
                "That counts a false alarm as a whole catch, which suits a threshold of 0.5.",
            ),
            (
                tp - fp * t,
                "Weight the false alarms by the odds of the threshold, and not by the threshold.",
            ),
        ],
    )


def spare_capacity(random: Random) -> MultipleChoice:
    worthwhile, room = random.sample(range(200, 900, 100), 2)
    surplus = "Spare room is no reason to make offers that lose money on average."
    return MultipleChoice(
        f"Of 2,000 customers, {worthwhile} are above the formula's threshold. There is room for "
        f"{room} offers. How many should be made?",
        answer=whole(min(worthwhile, room)),
        working="Work down from the riskiest. Stop at the threshold, or when the room runs out.",
        mistakes=[
            (
                whole(max(worthwhile, room)),
                surplus if room > worthwhile else "There is not room for so many.",
            ),
            (
                whole(0),
                "Offers above the threshold save money, so make as many of them as you can.",
            ),
        ],
    )


def drifted(random: Random) -> MultipleChoice:
    """A model that has drifted."""
    expected, value = random.randrange(5, 12), random.randrange(70, 85) / 100
    return MultipleChoice(
        f"A year after launch, a model's AUC is still {number(value)}. Its mean forecast is "
        f"{expected}%, but {3 * expected}% of cases are positive. What comes first?",
        answer="Recalibrate on recent cases.",
        working="The ranking holds and the probabilities are too low, so the rule flags too few.",
        mistakes=[
            ("Nothing, since the AUC has held.", "AUC cannot see that every forecast is too low."),
            (
                "Raise the threshold.",
                "The forecasts are too low already, so this would miss even more.",
            ),
        ],
    )


def flag_everyone(random: Random) -> Numeric:
    """The cost to beat."""
    positives, miss = random.randrange(250, 450, 10), random.randrange(4, 9)
    costs = ll.Costs(fp=1, fn=miss)
    return Numeric(
        f"Of 1,000 customers, {positives} would buy. A wasted call costs 1 and a missed sale "
        f"{miss}. What total cost must a model get below to be worth using?",
        key=costs.total(ll.Confusion(tp=positives, fp=1000 - positives, fn=0, tn=0)),
        count=True,
        working=f"Calling no one costs {whole(miss * positives)}. Calling everyone wastes "
        f"{1000 - positives} calls, which is cheaper.",
        mistakes=[
            (
                miss * positives,
                "That is calling no one. Calling everyone is cheaper, so it sets the bar.",
            ),
            (1000, "Calls to buyers are not mistakes."),
        ],
    )
