"""How a model's cases become one figure."""

import numpy as np

from sceneboard.model.metric import Aggregate
from sceneboard.standings.figures import Floats

NAMES: dict[Aggregate, str] = {
    "mean": "mean",
    "median": "median",
    "geometric": "geometric mean",
    "harmonic": "harmonic mean",
    "sum": "sum",
}
OF_RATIOS = ("geometric", "harmonic")
"""These need values above 0, and their intervals and tests work on logarithms."""


def aggregated(how: Aggregate, by_case: Floats, weights: Floats) -> Floats:
    """One figure for each row of a models-by-cases matrix. A case of weight 2 counts as two cases.

    One missing case leaves a row NaN, as figures over different cases do not compare.
    """
    match how:
        case "mean":
            return _weighted_mean(by_case, weights)
        case "sum":
            return np.asarray((by_case * weights).sum(axis=1))
        case "geometric":
            return np.exp(_weighted_mean(np.log(by_case), weights))
        case "harmonic":
            return 1 / _weighted_mean(1 / by_case, weights)
        case "median":
            return weighted_quantiles(by_case, weights, [0.5])[0]


def _weighted_mean(values: Floats, weights: Floats) -> Floats:
    return np.asarray((values * weights).sum(axis=1) / weights.sum())


def weighted_quantiles(by_case: Floats, weights: Floats, shares: list[float]) -> list[Floats]:
    """For each share, the value in each row that has so much of the weight below it.

    A share that falls exactly between two cases gives their midpoint, as the median of an even count does.
    """
    order = np.argsort(by_case, axis=1)
    values = np.take_along_axis(by_case, order, axis=1)
    below = np.cumsum(weights[order], axis=1) / weights.sum()
    rows, has_gap = np.arange(len(values)), np.isnan(by_case).any(axis=1)

    def reaching(share: float) -> Floats:
        return np.asarray(values[rows, (below < share).sum(axis=1).clip(max=len(weights) - 1)])

    return [np.where(has_gap, np.nan, (reaching(at - 1e-12) + reaching(at + 1e-12)) / 2) for at in shares]
