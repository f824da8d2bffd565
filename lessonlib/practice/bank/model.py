"""Questions on the Bayes rule, the sigmoid, fitting and coefficients."""

import math
from random import Random

import lessonlib as ll
from lessonlib.practice.questions import MultipleChoice, Numeric, brief, choose, hundredths
from lessonlib.show import listing, number, percent


def which_model(random: Random) -> MultipleChoice:
    """Choosing between models."""
    simple, validated = random.randrange(30, 40), random.randrange(22, 29)
    memorised, exposed = random.randrange(2, 10), random.randrange(41, 60)
    return MultipleChoice(
        f"The log losses on training and validation rows are 0.{simple} and 0.{simple + 1} for "
        f"model A, 0.{validated - 5} and 0.{validated} for B, and 0.0{memorised} and 0.{exposed} "
        "for C. Which should do best on new cases?",
        answer="Model B",
        working="The validation loss estimates the loss on new cases, and B's is the lowest.",
        mistakes=[
            (
                "Model A",
                "A has the smallest gap, but it is the validation loss itself that matters.",
            ),
            ("Model C", "C is best only on the rows that it was fitted on. It has overfitted."),
        ],
    )


def hinge_loss(random: Random) -> Numeric:
    z = random.randrange(12, 40) / 10
    return Numeric(
        f"A negative case gets a score of {z}. What is its hinge loss?",
        key=1 + z,
        working=f"The case is negative, so its margin is −{z}. The loss is 1 minus the margin.",
        mistakes=[
            (0, "That would be right for a positive case. Here the margin is negative."),
            (1, "That is the zero-one loss. The hinge keeps growing."),
            (ll.log_loss([0], [ll.sigmoid(z)]), "That is the log loss."),
        ],
    )


def bayes_floor(random: Random) -> Numeric:
    """The Bayes error."""
    low, high = random.choice([0.05, 0.1, 0.2]), random.choice([0.6, 0.65, 0.7])
    safe = random.choice([7, 8, 9])
    everyone = [low] * safe + [high] * (10 - safe)
    return Numeric(
        f"Of all customers, {safe}0% have a true chance of leaving of {low}, and the rest {high}. "
        "What is the Bayes error?",
        key=ll.bayes_error(everyone),
        working=f"Average min(p, 1 − p) over customers: 0.{safe} × {low} + 0.{10 - safe} × "
        f"{number(1 - high)}.",
        mistakes=[
            (ll.bayes_error([low, high]), "Weight each group by its size."),
            (sum(everyone) / 10, "That is the base rate. The best rule flags the risky group."),
        ],
    )


def posterior(random: Random) -> Numeric:
    prior, ratio = (
        random.choice([0.05, 0.1, 0.2, 0.25]),
        choose(random, range(2, 7), more=range(7, 13)),
    )
    return Numeric(
        f"The prior is {prior}. A feature value is {ratio} times as common among positives as "
        "among negatives. What is the posterior for a case with that value?",
        key=ll.apply_odds_ratio(prior, ratio),
        working=f"Weight each class by its share: {prior} × {ratio} for the positives, and "
        f"{1 - prior} × 1 for the negatives. Divide the first by the sum.",
        mistakes=[
            (ratio / (1 + ratio), "You have left out the prior, as if the classes were equal."),
            (
                prior * ratio,
                "That is the positives' weight alone. Divide it by the total for both classes.",
            ),
            (ll.odds(prior) * ratio, "You divided by the negatives alone. Divide by both classes."),
        ],
    )


def score_to_probability(random: Random) -> Numeric:
    z = choose(random, [-2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2], more=hundredths(-300, 301, 10))
    return Numeric(
        f"A logistic model gives a score of {number(z, 1)}. What is the probability?",
        key=ll.sigmoid(z),
        working=f"The odds are exp(z), or {brief(math.exp(z))}. Divide by one plus the odds.",
        mistakes=[
            (math.exp(z), "Those are the odds. Divide them by one plus the odds."),
            (ll.sigmoid(-z), "The sign has slipped. A higher score means a higher probability."),
        ],
    )


def probability_to_log_odds(random: Random) -> Numeric:
    """Probability to log-odds."""
    p = choose(random, [0.1, 0.2, 0.25, 0.3, 0.6, 0.75, 0.8, 0.9], more=hundredths(5, 96))
    return Numeric(
        f"What are the log-odds of a probability of {p}?",
        key=ll.logit(p),
        working=f"Take the natural logarithm of {p} ÷ {number(1 - p)}.",
        mistakes=[
            (ll.odds(p), "Those are the odds. Now take the logarithm."),
            (math.log(p), "That is the logarithm of the probability. Find the odds first."),
            (math.log10(ll.odds(p)), "You used base 10. Use the natural logarithm."),
        ],
    )


def tipping_point(random: Random) -> Numeric:
    intercept, slope = random.randrange(2, 8), random.choice([0.2, 0.25, 0.4, 0.8])
    return Numeric(
        f"The log-odds of passing are −{intercept} + {slope} × hours. How many hours give even "
        "odds?",
        key=intercept / slope,
        working=f"Even odds mean a score of zero, so the hours are {intercept} ÷ {slope}.",
        mistakes=[
            (
                (intercept + 0.5) / slope,
                "You set the score to 0.5. A probability of 0.5 is a score of 0.",
            ),
            (-intercept / slope, "Check the sign: the hours must cancel a negative intercept."),
        ],
    )


def record_likelihood(random: Random) -> Numeric:
    """The likelihood of a record."""
    p = [random.randrange(6, 10) / 10, random.randrange(5, 9) / 10, random.randrange(1, 5) / 10]
    loss = ll.log_loss([1, 1, 0], p)
    return Numeric(
        f"A model gives three customers chances of leaving of {listing(p)}. The first two leave "
        "and the third stays. What is the likelihood?",
        key=math.exp(-3 * loss),
        working=f"Multiply the chances of what happened: {p[0]} × {p[1]} × {number(1 - p[2], 1)}.",
        mistakes=[
            (math.prod(p), "The third customer stayed, so use one minus that forecast."),
            (loss, "That is the mean log loss. The likelihood is a plain product."),
        ],
    )


def gradient_step(random: Random) -> Numeric:
    x, rate = random.randrange(2, 9), random.choice([0.1, 0.2, 0.4])
    step = float(ll.gradient_descent([x], [1], rate=rate, steps=1)["x"][1])
    return Numeric(
        f"Both coefficients start at 0. The only case is a positive with x = {x}. What is the "
        f"slope after one step of gradient descent on the log loss, at a rate of {rate}?",
        key=step,
        working=f"The forecast is 0.5, so the gradient is (0.5 − 1) × {x}. Subtract {rate} times "
        "that.",
        mistakes=[
            (-step, "That is uphill. Subtract the gradient."),
            (step / x, "That is the intercept. The slope's gradient is also multiplied by x."),
            (rate, "That is the rate. Multiply it by the gradient."),
            (2 * step, "A score of 0 is a forecast of 0.5, and not of 0."),
        ],
    )


def default_penalty(random: Random) -> MultipleChoice:
    hours, passed = (ll.data.twelve_students()[name] for name in ("hours", "passed"))
    unit = choose(random, range(2, 10), more=hundredths(150, 1201, 50))
    x = hours / unit
    free, shrunk = ll.fit_logistic(x, passed).slope, ll.fit_penalised(x, passed, penalty=1).slope
    return MultipleChoice(
        f"With study counted in blocks of {unit:g} hours, the twelve students' maximum-likelihood "
        f"slope is {number(free)}. Which slope does scikit-learn's default give?",
        answer=number(shrunk),
        working="Its default penalty shrinks the slope towards zero, and never past it.",
        mistakes=[
            (number(free), "That needs a huge C, such as 1e9. The default fit is penalised."),
            (
                number(2 * free - shrunk),
                "A penalty charges for large coefficients, so it shrinks them.",
            ),
        ],
    )


def compound_odds_ratio(random: Random) -> Numeric:
    beta = random.choice([0.03, 0.05, 0.06, 0.08])
    days = choose(random, [14, 20, 30], more=range(10, 31))
    return Numeric(
        f"Each day away adds {beta} to the log-odds. What is the odds ratio for {days} days?",
        key=math.exp(beta * days),
        working=f"Add on the log-odds scale, then convert: exp({days} × {beta}).",
        mistakes=[
            (beta * days, "That is the change in log-odds. Take its exponential."),
            (days * math.exp(beta), "Ratios multiply, so raise the daily ratio to a power."),
            (1 + beta * days, "You added the daily percentages. They compound."),
        ],
    )


def risk_after(random: Random) -> Numeric:
    """Risk after an odds ratio."""
    p = choose(random, [0.15, 0.2, 0.25, 0.3], more=hundredths(10, 33))
    ratio = random.choice([2, 2.5, 3])
    return Numeric(
        f"A customer's risk is {percent(p)}. A change has an odds ratio of {ratio}. What is the "
        "new risk?",
        key=ll.apply_odds_ratio(p, ratio),
        working=f"The odds go from {brief(ll.odds(p))} to {brief(ratio * ll.odds(p))}. "
        "Divide those by one plus themselves.",
        mistakes=[
            (p * ratio, "That treats the odds ratio as a risk ratio."),
            (ll.odds(p) * ratio, "Those are the new odds. Turn them into a probability."),
        ],
    )
