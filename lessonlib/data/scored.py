"""Models' forecasts for rows that they were not fitted on, shared by several chapters."""

import numpy as np
import pandas as pd

from lessonlib.data.real import bank_marketing, spambase
from lessonlib.data.telecoms import churn, churn_features, simulate_churn
from lessonlib.models.logistic import fit_logistic
from lessonlib.models.penalised import fit_penalised

CALL_COST, SALE_LOST = 1, 4
"""Supposed costs of a wasted call and of a missed sale. The bank's data come with none."""


def scored_churn(n: int = 10_000, *, seed: int = 1) -> pd.DataFrame:
    """New simulated customers, with `p_hat` from logistic regression fitted on `churn()`.

    >>> list(scored_churn(5))[-3:]
    ['churned', 'true_probability', 'p_hat']
    """
    past, new = churn(), simulate_churn(n, seed=seed)
    model = fit_logistic(churn_features(past), past["churned"])
    return new.assign(p_hat=model.predict(churn_features(new)))


def scored_spam() -> pd.DataFrame:
    """A random half of the distinct emails, with `p_hat` from a model fitted on the other half.

    The model is logistic regression on the logarithm of one plus each count, with a penalty of 1.

    >>> scored_spam().shape
    (2105, 2)
    """
    emails = spambase().drop_duplicates()  # or a copy of a test email could be trained on
    X, spam = np.log1p(emails.drop(columns="type")), (emails["type"] == "spam").astype(int)
    fit, held = np.array_split(np.random.RandomState(0).permutation(len(emails)), 2)
    features = pd.DataFrame(X)
    model = fit_penalised(features.iloc[fit], spam.iloc[fit], penalty=1)
    forecasts = model.predict(features.iloc[held])
    return pd.DataFrame({"spam": spam.iloc[held].to_numpy(), "p_hat": forecasts})


def _call_dates(calls: pd.DataFrame) -> pd.Series:
    """The table has no year, but its rows run in order from May 2008."""
    month = pd.to_datetime(calls["month"], format="%b").dt.month
    year = 2008 + (month.diff() < 0).cumsum()
    return pd.to_datetime(pd.DataFrame({"year": year, "month": month, "day": calls["day"]}))


def scored_calls() -> pd.DataFrame:
    """The bank's calls from February 2009, with scores from two models fitted on earlier calls.

    Both are logistic regressions with a penalty of 1. `basic` knows the customer's age and
    balance. `full` also knows their job, family, education and loans, and any earlier campaign.

    >>> list(scored_calls())
    ['id', 'date', 'bought', 'full', 'basic']
    """
    calls = bank_marketing()
    dates, bought = _call_dates(calls), (calls["y"] == "yes").astype(int)
    basic = pd.DataFrame({"age": calls["age"] / 10, "balance": np.arcsinh(calls["balance"])})
    kinds = calls[["job", "marital", "education", "housing", "loan", "poutcome"]]
    past = dates < "2009-02-01"
    scored = pd.DataFrame({"id": calls.index + 1, "date": dates, "bought": calls["y"]})
    for name, X in [("full", basic.join(pd.get_dummies(kinds, dtype=float))), ("basic", basic)]:
        scored[name] = np.round(fit_penalised(X[past], bought[past], penalty=1).predict(X), 5)
    return scored[~past].reset_index(drop=True)
