"""Questions on baselines, the line's failures and the threshold formula."""

import math
from random import Random

import lessonlib as ll
from lessonlib.practice.questions import MultipleChoice, Numeric, brief, choose, hundredths
from lessonlib.show import number, percent, pounds, whole


def _costs(random: Random) -> ll.Costs:
    fp = random.choice([10, 20, 30, 40, 50])
    return ll.Costs(fp=fp, fn=fp * choose(random, [3, 4, 5, 7, 9], more=range(2, 20)))


def base_rate(random: Random) -> Numeric:
    left, stayed = random.randrange(60, 300, 10), random.randrange(600, 1000, 20)
    return Numeric(
        f"Last year {left} customers left and {stayed} stayed. With leavers as the positive class, "
        "what is the base rate?",
        key=ll.base_rate([1] * left + [0] * stayed),
        working=f"Divide the {left} positives by all {whole(left + stayed)} customers.",
        mistakes=[
            (left / stayed, "Those are the odds: you divided by the stayers, and not by everyone."),
            (stayed / (left + stayed), "That is the share who stayed. Leavers are positive."),
        ],
    )


def majority_baseline(random: Random) -> Numeric:
    passed = random.randrange(62, 94)
    return Numeric(
        f"On a course, {passed}% of students pass, and passing is the positive class. How accurate "
        "is the majority baseline?",
        key=ll.majority_accuracy([1] * passed + [0] * (100 - passed)),
        working=f"It says that everyone passes, and is right about the {passed}% who do.",
        mistakes=[
            (
                1 - passed / 100,
                "One minus the base rate is right only when the positives are the minority.",
            ),
            (0.5, "That is a coin toss. Naming the commoner class does better."),
        ],
    )


def outcome_variance(random: Random) -> Numeric:
    p = choose(random, [0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.7, 0.8, 0.9], more=hundredths(5, 96))
    return Numeric(
        f"A customer has a chance of leaving of {percent(p)}. What is the variance of the "
        "0/1 outcome?",
        key=ll.bernoulli_variance(p),
        working=f"p(1 − p) is {number(p)} × {number(1 - p)}.",
        mistakes=[
            (
                math.sqrt(p * (1 - p)),
                "That is the standard deviation. Do not take the square root.",
            ),
            (p, "That is the mean. The variance is p(1 − p)."),
            (p**2, "That is the squared residual of a stayer alone. Average over both outcomes."),
        ],
    )


def log_loss_of_a_stayer(random: Random) -> Numeric:
    p = choose(random, range(60, 96, 5), more=range(55, 99)) / 100
    return Numeric(
        f"A model gave a customer a chance of leaving of {percent(p)}, and the customer stayed. "
        "What is the log loss?",
        key=ll.log_loss([0], [p]),
        working=f"It gave {number(1 - p)} to what happened, so the loss is −ln {number(1 - p)}.",
        mistakes=[
            (
                ll.log_loss([1], [p]),
                "That is the loss had they left. Use the chance of what happened.",
            ),
            (-math.log10(1 - p), "You used base 10. Log loss uses the natural logarithm."),
            (math.log(1 - p), "A loss is positive: take minus the logarithm."),
            (ll.brier([0], [p]), "That is the squared error."),
        ],
    )


def line_reaches_zero(random: Random) -> Numeric:
    """Where the line reaches zero."""
    start, drop = random.randrange(65, 96, 5) / 100, random.choice([0.01, 0.02, 0.025, 0.04])
    return Numeric(
        f"A line gives the chance of leaving as {number(start)} − {drop} × tenure. Beyond what "
        "tenure is its answer impossible?",
        key=start / drop,
        working=f"It is zero at {number(start)} ÷ {drop}, and negative after that.",
        mistakes=[
            (
                (start - 0.5) / drop,
                "That is where it crosses 0.5. The impossible values are below 0.",
            ),
            ((start - 1) / drop, "That is where it would reach 1, at a tenure that cannot exist."),
        ],
    )


def break_even(random: Random) -> Numeric:
    """The break-even threshold."""
    costs = _costs(random)
    return Numeric(
        f"A false alarm costs {pounds(costs.fp)} and a miss {pounds(costs.fn)}. Only mistakes are "
        "charged. What is the threshold?",
        key=costs.threshold,
        working=f"It is {costs.fp} ÷ ({costs.fp} + {costs.fn}).",
        mistakes=[
            (
                costs.fp / costs.fn,
                "That is right if every action is paid for. Here, divide by the sum of the costs.",
            ),
            (1 - costs.threshold, "The costs are swapped. A costly miss makes the threshold low."),
            (0.5, "That is right only when the mistakes cost the same."),
        ],
    )


def cost_of_flagging(random: Random) -> Numeric:
    costs, p = _costs(random), random.choice([0.1, 0.2, 0.3, 0.4])
    return Numeric(
        f"A customer has a chance of leaving of {percent(p)}. A wasted offer costs "
        f"{pounds(costs.fp)} and a miss {pounds(costs.fn)}. Charging only for mistakes, what is "
        "the expected cost of sending the offer, in pounds?",
        key=costs.if_flagged(p),
        working=f"It is wasted if they were staying: {number(1 - p, 1)} × {pounds(costs.fp)}.",
        mistakes=[
            (costs.if_ignored(p), "That is the expected cost of not sending it."),
            (costs.fp, "That charges for every offer. It is a mistake only if they were staying."),
            (
                p * costs.fp,
                "Use the chance that they stay, since that is when the offer is wasted.",
            ),
        ],
    )


def accuracy_trap(random: Random) -> MultipleChoice:
    positives = choose(random, range(2, 12), more=range(12, 25))
    claimed = percent(ll.majority_accuracy([1] * positives + [0] * (100 - positives)))
    return MultipleChoice(
        f"A model is {claimed} accurate on data in which {positives}% of cases are positive. What "
        "follows?",
        answer="It may or may not find any positives.",
        working=f"Flagging nobody is also {claimed} accurate. So is any rule with as many false "
        "alarms as catches. Ask for the four cells.",
        mistakes=[
            (
                f"It finds {claimed} of the positives.",
                "That would be its recall, which accuracy does not reveal.",
            ),
            (
                f"{claimed} of its flags are right.",
                "That would be its precision, which accuracy does not reveal.",
            ),
            (
                "It must be flagging nobody.",
                "It might catch every positive, with as many false alarms.",
            ),
        ],
    )


def squashed_cut(random: Random) -> Numeric:
    """A threshold after the sigmoid."""
    cut = choose(random, [0.2, 0.25, 0.3, 0.4, 0.7, 0.75, 0.8, 0.9], more=hundredths(15, 91))
    return Numeric(
        f"You have been cutting a line at {cut}. You now pass it through the sigmoid. Which "
        "threshold flags the same cases as before?",
        key=ll.sigmoid(cut),
        working=f"The threshold must go through the sigmoid too: 1 ÷ (1 + exp(−{cut})).",
        mistakes=[
            (cut, "The scale has changed, so the old number is now a different rule."),
            (0.5, "That is the same as cutting the line at 0."),
            (ll.logit(cut), "That is the logit, which goes the other way."),
        ],
    )


def implied_ratio(random: Random) -> Numeric:
    """The costs that a threshold implies."""
    t = choose(random, [0.1, 0.125, 0.15, 0.2, 0.25, 0.3, 0.4, 0.8], more=hundredths(4, 46))
    return Numeric(
        f"A team flags cases at a probability of {t}. If that is right, how many false alarms is "
        "one miss worth?",
        key=ll.implied_cost_ratio(t),
        working=f"Turn the formula round: (1 − t) ÷ t is {brief(1 - t)} ÷ {t}.",
        mistakes=[
            (1 / t, "That is 1 ÷ t, which is one too many."),
            (
                ll.odds(t),
                "That is upside down: it is the worth of a false alarm, counted in misses.",
            ),
        ],
    )
