"""The book's data: simulated customers, invented examples and real tables."""

from lessonlib.data.applicants import simulate_applicants
from lessonlib.data.bends import simulate_bends
from lessonlib.data.examples import (
    PASS_MARK,
    STUDY_INTERCEPT,
    STUDY_SLOPE,
    simulate_students,
    twelve_students,
    twenty_customers,
    two_clouds,
)
from lessonlib.data.offers import simulate_offers
from lessonlib.data.payments import simulate_payments
from lessonlib.data.real import (
    bank_marketing,
    breast_cancer,
    flights,
    german_credit,
    grocery_baskets,
    grocery_households,
    orings,
    results_trial,
    spambase,
    taipei_houses,
    titanic,
)
from lessonlib.data.records import simulate_records
from lessonlib.data.scored import CALL_COST, SALE_LOST, scored_calls, scored_churn, scored_spam
from lessonlib.data.telecoms import (
    LOSS_COST,
    OFFER_COST,
    TRUE_COEFFICIENTS,
    churn,
    churn_features,
    simulate_churn,
)

__all__ = [
    "CALL_COST",
    "LOSS_COST",
    "OFFER_COST",
    "PASS_MARK",
    "SALE_LOST",
    "STUDY_INTERCEPT",
    "STUDY_SLOPE",
    "TRUE_COEFFICIENTS",
    "bank_marketing",
    "breast_cancer",
    "churn",
    "churn_features",
    "flights",
    "german_credit",
    "grocery_baskets",
    "grocery_households",
    "orings",
    "results_trial",
    "scored_calls",
    "scored_churn",
    "scored_spam",
    "simulate_applicants",
    "simulate_bends",
    "simulate_churn",
    "simulate_offers",
    "simulate_payments",
    "simulate_records",
    "simulate_students",
    "spambase",
    "taipei_houses",
    "titanic",
    "twelve_students",
    "twenty_customers",
    "two_clouds",
]
