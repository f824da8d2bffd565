"""Trials, and a rule in service."""

import math
from random import Random

from lessonlib.practice.questions import Numeric, brief, choose, hundredths
from lessonlib.show import percent, pounds, whole


def customers_kept(random: Random) -> Numeric:
    """What a campaign achieved."""
    offered, held = random.choice([2000, 3000, 4000]), random.choice([400, 500])
    with_offer, without = random.randrange(10, 16), random.randrange(18, 30)  # per cent who left
    left, left_held = offered * with_offer // 100, held * without // 100
    expected = offered * without // 100
    return Numeric(
        f"Of {whole(offered)} customers who got an offer, {left} left. Of {held} who were held "
        f"back at random, {left_held} left. Estimate how many customers the offers kept.",
        key=expected - left,
        count=True,
        working=f"In the holdout {without}% left. At that rate {whole(expected)} of those with "
        f"an offer would have left. Take away the {left} who did.",
        mistakes=[
            (offered - left, "That counts everyone who stayed. Most would have stayed anyway."),
            (left - left_held, "The groups differ in size. Compare their shares."),
            (expected, "That is how many would have left. Some of them still did."),
        ],
    )


def saving_from_an_offer(random: Random) -> Numeric:
    """What one offer saves."""
    after, fall = random.randrange(20, 60, 5), random.choice([10, 15, 20])
    before, offer = after + fall, random.choice([20, 30])
    loss = choose(random, [400, 600], more=range(400, 1000, 100))
    return Numeric(
        f"An offer lowers a customer's chance of leaving from {before}% to {after}%. It costs "
        f"{pounds(offer)}, and losing the customer costs {pounds(loss)}. After its own cost, how "
        "many pounds does it save on average?",
        key=fall * loss // 100 - offer,
        count=True,
        working=f"The uplift is {brief(fall / 100)}. Multiply by {pounds(loss)}, and take away "
        f"{pounds(offer)}.",
        mistakes=[
            (before * loss // 100 - offer, "That uses the risk, as if the offer always worked."),
            (fall * loss // 100, "The offer must be paid for too."),
        ],
    )


def a_smaller_effect(random: Random) -> Numeric:
    """The size of a trial."""
    size = choose(random, range(300, 800, 100), more=range(240, 800, 20))
    effect, factor = random.choice([2, 3]), random.choice([2, 3, 4])
    return Numeric(
        f"A trial needs {size} customers in each group to detect an uplift of {factor * effect} "
        f"percentage points. How many does it need in each to detect {effect} points, if the "
        "variance stays the same?",
        key=size * factor**2,
        count=True,
        working=f"The effect is divided by {factor}, so multiply the size by {factor} squared.",
        mistakes=[
            (size * factor, "The distance is squared in the formula, so square the factor."),
            (size / factor, "A smaller effect is harder to see, and needs more customers."),
        ],
    )


def cheapest_of_three(random: Random) -> Numeric:
    """Allow, review or block."""
    p, amount = random.choice([0.02, 0.05, 0.1, 0.2]), random.choice([50, 150, 400, 900])
    review, block = random.choice([2, 4]), random.choice([10, 15])
    costs = {
        "allowing": p * amount,
        "reviewing": review + p * amount / 4,
        "blocking": (1 - p) * block,
    }
    best = min(costs, key=costs.__getitem__)
    return Numeric(
        f"A payment of {pounds(amount)} has a {percent(p)} chance of being fraud. A review costs "
        f"{pounds(review)} and misses 25% of frauds. Blocking an honest payment costs "
        f"{pounds(block)}. You can allow, review or block it. What is the expected cost of the "
        "cheapest action, in pounds?",
        key=costs[best],
        working=f"Allowing costs {p} × {pounds(amount)}. Reviewing costs {pounds(review)} plus a "
        f"quarter of that. Blocking costs {brief(1 - p)} × {pounds(block)}. So {best} is cheapest.",
        mistakes=[
            (cost, f"That is the cost of {name} it. Another action is cheaper.")
            for name, cost in costs.items()
            if name != best
        ],
    )


def frauds_still_to_come(random: Random) -> Numeric:
    """Allowing for late labels."""
    share, total = random.choice([0.2, 0.25, 0.4]), random.randrange(100, 400, 20)
    seen = round(share * total)
    return Numeric(
        f"So far, {seen} of last month's payments have been reported as fraud. By this stage, "
        f"{percent(share)} of reports have usually arrived. How many reports do you expect "
        "in the end?",
        key=total,
        count=True,
        working=f"The {seen} are {percent(share)} of the total, so divide by {share}.",
        mistakes=[
            (seen, "That counts every payment not yet reported as honest."),
            (total - seen, "That is the number still to come. Add those that have arrived."),
        ],
    )


def stability_of_two_bins(random: Random) -> Numeric:
    """The population stability index."""
    before = choose(random, [0.2, 0.3, 0.4], more=hundredths(10, 41, 2))
    now = random.choice([0.5, 0.6, 0.7])
    online = (now - before) * math.log(now / before)
    others = (before - now) * math.log((1 - now) / (1 - before))
    return Numeric(
        f"In training, {percent(before)} of payments were online. Now {percent(now)} are. What is "
        "the PSI of this feature? Its bins are online and not online.",
        key=online + others,
        working=f"For each bin, multiply the change in share by ln(now ÷ before). Online payments "
        f"give {brief(online)} and the others {brief(others)}. Add them.",
        mistakes=[
            (online, "That is one bin. Add the term for the payments that are not online."),
            ((online + others) / math.log(10), "Use the natural logarithm."),
        ],
    )
