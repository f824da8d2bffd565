"""Whether the cost of a miss says anything about the outcome that the score does not."""

import numpy as np

from lessonlib.advice.cases.rows import Cases, totals
from lessonlib.advice.risk.averaging import Reading, Term, fit, standardised, weigh
from lessonlib.advice.risk.bins import Bins, mid_ranks, normal_scores, rank_edges
from lessonlib.advice.risk.curves import FittedCurve, blurred
from lessonlib.inputs import Counts, Floats

EDGES = rank_edges(24)


def _bands(cases: Cases) -> tuple[Counts, Floats, Floats]:
    """Each case's band of costs, and each band's worth and mean cost."""
    _, level = np.unique(cases.miss, return_inverse=True)
    by_rank = np.searchsorted(EDGES, mid_ranks(totals(level, cases.worth)))
    band = np.unique(by_rank, return_inverse=True)[1][level]
    sizes = totals(band, cases.worth)
    return band, sizes, totals(band, cases.worth * cases.miss) / sizes


def with_stakes(cases: Cases, bins: Bins, curve: FittedCurve) -> FittedCurve | None:
    """The curve with the cost as further evidence, or None if it more likely adds nothing."""
    band, sizes, costs = _bands(cases)
    bin_of = bins.holding(cases.scores)
    cells, cell = np.unique(bin_of * len(costs) + band, return_inverse=True)
    counts, positives = (
        totals(cell, cases.worth),
        totals(cell, cases.worth * cases.labels),
    )
    in_bin, in_band = np.divmod(cells, len(costs))
    deployed = np.interp(bins.mean(bins.values), curve.scores, curve.log_odds)[in_bin]
    centre, guess = (
        np.average(deployed, weights=counts),
        deployed - np.log(cases.mix[1] / cases.mix[0]),
    )

    z = standardised(normal_scores(sizes), sizes)
    logs = standardised(np.log(costs + 1e-3 * costs[-1] / len(costs)), sizes)
    shared = [Term(np.ones(len(cells)), 0.5), Term(deployed - centre, 0.3)]
    ways = [
        (4.0, []),
        (1.0, [Term(z, 0.7)]),
        (1.0, [Term(logs, 0.7)]),
        (0.5, [Term(z, 0.7), Term(z**2 - 1, 0.25)]),
    ]
    fits = []
    for prior, terms in ways:
        in_cells = [Term(term.feature[in_band], term.spread) for term in terms]
        fits.append(
            fit(Reading("with the cost", prior, guess, shared + in_cells), counts, positives)
        )
    weights = weigh(fits)
    if weights[0] >= 0.5:
        return None

    stretch, shifts = 0.0, np.zeros(len(costs))
    for weight, one, (_, terms) in zip(weights, fits, ways, strict=True):
        level, slope, *rest = weight * one.coefficients * [t.spread for t in one.reading.terms]
        stretch += slope
        shifts += level + sum(size * term.feature for size, term in zip(rest, terms, strict=True))
    log_odds = centre + max(1 + stretch, 0.01) * (curve.log_odds - centre)
    return FittedCurve(curve.scores, log_odds.round(10), blurred(costs), shifts.round(6))
