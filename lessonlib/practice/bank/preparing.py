"""Making the table, and awkward features."""

import math
from random import Random

from lessonlib.practice.questions import Numeric, brief, choose, hundredths


def recency_on_the_day(random: Random) -> Numeric:
    """Recency on a snapshot date."""
    today = random.randrange(100, 200)
    first, second = today - random.randrange(40, 70), today - random.randrange(12, 30)
    third = today + random.randrange(2, 10)
    return Numeric(
        f"A household buys on days {first}, {second} and {third} of the year. What is its recency, "
        f"in days, in a snapshot on day {today}?",
        key=today - second,
        count=True,
        working=f"The last purchase known on that morning was on day {second}, so the recency is "
        f"{today} − {second}.",
        mistakes=[
            (third - today, "That purchase comes after the snapshot, so using it is a leak."),
            (today - third, "That purchase comes after the snapshot, so it is not yet known."),
            (today - first, "Recency counts from the latest purchase before the snapshot."),
        ],
    )


def last_training_snapshot(random: Random) -> Numeric:
    """The gap before a test date."""
    history, horizon = random.choice([60, 90, 120]), random.choice([14, 21, 28])
    test = random.randrange(250, 330, 10)
    return Numeric(
        f"Features look back {history} days. The outcome window is {horizon} days long, and starts "
        f"on the snapshot date. The first test snapshot is on the morning of day {test}. What is "
        "the latest day for a training snapshot?",
        key=test - horizon,
        count=True,
        working=f"Its label must be complete by that morning. A snapshot on day {test} − {horizon} "
        f"has an outcome window that ends on day {test - 1}.",
        mistakes=[
            (test - 1, "That snapshot's label would not yet be known on the test date."),
            (test - history, "Step back by the outcome window, and not by the history window."),
            (test - history - horizon, "Too early. A test history may overlap a training outcome."),
        ],
    )


def smoothed_share(random: Random) -> Numeric:
    """Smoothing a category's share."""
    rows, extra = random.randrange(4, 9), random.choice([10, 20])
    left, rate = random.randrange(2, rows), random.choice([0.05, 0.1, 0.15])
    return Numeric(
        f"A postcode has {rows} customers, of whom {left} left. The base rate is {rate}. What is "
        f"its target encoding, smoothed with {extra} imaginary average customers?",
        key=(left + extra * rate) / (rows + extra),
        working=f"The imaginary customers add {extra} × {rate} = {brief(extra * rate)} to the "
        f"{left} who left. Divide {brief(left + extra * rate)} by all {rows + extra} customers.",
        mistakes=[
            (left / rows, "That is the raw share, with no smoothing."),
            (left / (rows + extra), "The imaginary customers leave too, at the base rate."),
            ((left / rows + rate) / 2, "Weight each share by its number of customers."),
        ],
    )


def slope_in_a_group(random: Random) -> Numeric:
    """Reading an interaction."""
    calls = choose(random, [0.1, 0.2, 0.3], more=hundredths(10, 39, 2))
    product = random.choice([0.4, 0.5, 0.6])
    monthly = random.choice([0.7, 0.8, 0.9])
    return Numeric(
        f"A logistic model has coefficients of {calls} for calls, {monthly} for a monthly "
        f"contract and {product} for their product. By what does one more call multiply the odds "
        "of a customer on a monthly contract?",
        key=math.exp(calls + product),
        working=f"The call adds {calls} + {product} to the log-odds, so it multiplies the odds by "
        f"exp({brief(calls + product)}).",
        mistakes=[
            (math.exp(calls), "That is for a customer who is not on a monthly contract."),
            (math.exp(product), "Add the coefficient of calls too. A call raises both columns."),
            (calls + product, "That is the change in the log-odds. Take its exponential."),
            (math.exp(calls + monthly + product), "The contract itself has not changed."),
        ],
    )
