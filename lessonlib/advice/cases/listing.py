"""The cases as the table lists them, and how any of them become `Cases`."""

from dataclasses import dataclass

import numpy as np

from lessonlib.advice.cases import weighting
from lessonlib.advice.cases.rows import Cases
from lessonlib.advice.settings import Settings, WeightKind
from lessonlib.inputs import Counts, Flags, Floats


@dataclass(frozen=True, eq=False)
class Listing:
    """Each array has a value for every row. One that is None was not asked for."""

    labels: Flags
    scores: Floats
    """Turned round if need be, so that higher is always riskier."""
    miss: Floats
    given: Floats | None = None
    """The weights."""
    weights_are: WeightKind | None = None
    case: Counts | None = None

    @property
    def weights(self) -> Floats:
        return np.ones(len(self.scores)) if self.given is None else self.given

    @property
    def counts(self) -> Floats:
        """How many cases each row is."""
        return self.weights if self.weights_are == "counts" else np.ones(len(self.scores))

    def take(self, rows: Flags | Counts) -> "Listing":
        given, case = self.given, self.case
        return Listing(
            self.labels[rows],
            self.scores[rows],
            self.miss[rows],
            None if given is None else given[rows],
            self.weights_are,
            None if case is None else case[rows],
        )


def _order(listed: Listing) -> Counts:
    """By score, and the same for any shuffle of the rows. A row of no weight is left out."""
    varying = [each for each in (listed.miss, listed.given) if each is not None and np.ptp(each)]
    if not varying:
        # As `lexsort` would give, but NumPy's unstable sorts are several times as quick.
        rough, count = np.argsort(listed.scores), len(listed.scores)
        ordered = listed.scores[rough]
        level = np.cumsum(np.append(False, ordered[1:] != ordered[:-1]), dtype=np.int64)
        keys = (2 * level + listed.labels[rough]) * count + rough  # too large for a browser's intp
        return np.asarray(np.sort(keys) % count, dtype=np.intp)
    order = np.lexsort((*varying, listed.labels, listed.scores))
    return order[listed.weights[order] > 0]


def _mix(labels: Flags, given: Floats, worth: Floats, rate: float | None) -> tuple[float, float]:
    if (rate is None and worth is given) or labels.min() == labels.max():
        return 1, 1
    rate = rate or float(np.average(labels, weights=given))
    seen = float(np.average(labels, weights=worth))
    return (1, 1) if abs(rate - seen) < 1e-12 * rate else ((1 - rate) / (1 - seen), rate / seen)


def arrange(listed: Listing, asked: Settings) -> tuple[Cases, Counts]:
    """The cases in order of score, and where each is in the listing."""
    order = _order(listed)
    rows = listed.take(order)
    given = rows.weights
    if rows.weights_are == "sampling":
        worth = grain = weighting.sampled_worth(given, rows.labels)
    else:
        worth, grain = given, given if rows.given is None else np.ones(len(order))
    if rows.case is not None:
        worth = worth / weighting.overlap(rows.case, worth, grain, rows.labels, rows.scores)
    cases = Cases(
        labels=rows.labels,
        scores=rows.scores,
        sign=-1 if asked["lower_is_riskier"] else 1,
        false_alarm=asked["cost_fp"],
        miss=rows.miss,
        own_costs=bool(np.ptp(rows.miss)),
        given=given,
        worth=worth,
        grain=grain,
        mix=_mix(rows.labels, given, worth, asked["base_rate"]),
        known_rate=asked["base_rate"] is not None,
    )
    return cases, order
