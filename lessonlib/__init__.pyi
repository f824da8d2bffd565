from . import data
from .advice.applying import Flagged, apply
from .advice.checkup.check import check
from .advice.checkup.result import Checkup
from .advice.decide import decide
from .advice.decision import Decision
from .advice.saved.rule import SavedRule
from .claims import claim
from .decisions.benefit import net_benefit
from .decisions.cases import case_costs, case_thresholds
from .decisions.costs import Costs, implied_cost_ratio
from .decisions.floors import f1_threshold, precision_threshold, recall_threshold
from .decisions.framing import Framing, frame
from .decisions.subgroups import subgroup_table
from .decisions.thresholds import (
    Choice,
    capacity_threshold,
    cheapest_threshold,
    cost_curve,
)
from .errors import InputError
from .models.bayes import TwoNormals, bayes_error
from .models.descent import gradient_descent
from .models.line import Line, fit_line
from .models.logistic import Logistic, fit_logistic
from .models.odds import (
    apply_odds_ratio,
    bernoulli_variance,
    logit,
    odds,
    shift_base_rate,
    sigmoid,
)
from .models.penalised import Penalised, fit_penalised
from .models.profile_likelihood import profile_band, profile_coefficients
from .models.separation import is_separated
from .scoring.baselines import base_rate, majority_accuracy
from .scoring.calibration import calibration_line, calibration_table, distort, recalibrate
from .scoring.curves import precision_recall_curve, roc_curve
from .scoring.delong import auc_difference, auc_interval
from .scoring.intervals import Interval, bootstrap, mean_interval, wilson_interval
from .scoring.losses import brier, log_loss, log_losses, squared_errors
from .scoring.matrix import Confusion, confusion, precision_at
from .scoring.profile import Profile, profile
from .scoring.ranking import auc, average_precision
from .scoring.residuals import out_of_range, variance_bands
from .scoring.sweep import Sweep, sweep

__all__ = [
    "Checkup",
    "Choice",
    "Confusion",
    "Costs",
    "Decision",
    "Flagged",
    "Framing",
    "InputError",
    "Interval",
    "Line",
    "Logistic",
    "Penalised",
    "Profile",
    "SavedRule",
    "Sweep",
    "TwoNormals",
    "apply",
    "apply_odds_ratio",
    "auc",
    "auc_difference",
    "auc_interval",
    "average_precision",
    "base_rate",
    "bayes_error",
    "bernoulli_variance",
    "bootstrap",
    "brier",
    "calibration_line",
    "calibration_table",
    "capacity_threshold",
    "case_costs",
    "case_thresholds",
    "cheapest_threshold",
    "check",
    "claim",
    "confusion",
    "cost_curve",
    "data",
    "decide",
    "distort",
    "f1_threshold",
    "fit_line",
    "fit_logistic",
    "fit_penalised",
    "frame",
    "gradient_descent",
    "implied_cost_ratio",
    "is_separated",
    "log_loss",
    "log_losses",
    "logit",
    "majority_accuracy",
    "mean_interval",
    "net_benefit",
    "odds",
    "out_of_range",
    "precision_at",
    "precision_recall_curve",
    "precision_threshold",
    "profile",
    "profile_band",
    "profile_coefficients",
    "recalibrate",
    "recall_threshold",
    "roc_curve",
    "shift_base_rate",
    "sigmoid",
    "squared_errors",
    "subgroup_table",
    "sweep",
    "variance_bands",
    "wilson_interval",
]
