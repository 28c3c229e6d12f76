"""Intervals. The case is the sampling unit, because runs of one case are not independent.

They are closed forms, so they need no seed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import ndtri, stdtrit

from sceneboard.model.metric import Aggregate, Metric
from sceneboard.standings.aggregates import OF_RATIOS, aggregated
from sceneboard.standings.board import Interval
from sceneboard.standings.figures import Floats, interval_ends, snapped
from sceneboard.standings.medians import FEWEST_CASES, median_ends, median_influence
from sceneboard.standings.snapping import snap

ALPHA = 0.05
NO_SPREAD = 1e-12
_WIDEST_IN_LOGS = 20
"""An interval that spans more powers of e than this says nothing, and could not be printed."""


@dataclass(frozen=True)
class Sample:
    """What the cases say about how far each model's score might move."""

    cases: list[str]
    influence: Floats
    """Models by cases, scaled so that a row's sum of squares is the variance of that model's score."""
    size: float
    """The number of equally weighted cases that would be worth as much (Kish)."""
    binary: bool
    """Whether every case scores 0 or 1 and weighs the same."""
    has_negatives: bool
    """Whether any case scores under 0."""
    aggregate: Aggregate = "mean"
    ends: Floats | None = None
    """For a median, the low and the high end of each model's interval, as two rows."""

    @classmethod
    def of(cls, cases: list[str], scores: Floats, weights: Floats, how: Aggregate = "mean") -> "Sample":
        """From a models-by-cases matrix with no gaps, each case's weight, and how they become a score."""
        shares, count = weights / weights.sum(), len(cases)
        size = float(snap(1 / (shares**2).sum()))
        has_negatives = bool((scores < 0).any())
        if how == "median":
            influence = median_influence(scores, aggregated(how, scores, weights), weights, int(size))
            ends = median_ends(scores, weights, int(size), ALPHA)
            return cls(cases, influence, size, False, has_negatives, how, ends)
        influence = _pull(how, scores, weights) * shares * np.sqrt(count / max(count - 1, 1))
        binary = how == "mean" and ((scores == 0) | (scores == 1)).all() and (weights == weights[0]).all()
        return cls(cases, influence, size, bool(binary), has_negatives, how)

    @classmethod
    def combined(cls, parts: Sequence[tuple["Sample", float, list[int]]]) -> "Sample":
        """The weighted sum of the given rows of each sample. A case id in two tracks is one unit."""
        cases = pd.Index(list(dict.fromkeys(case for sample, _, _ in parts for case in sample.cases)))
        influence = np.zeros((len(parts[0][2]), len(cases)))
        shares = np.zeros(len(cases))
        for sample, weight, rows in parts:
            columns = cases.get_indexer(pd.Index(sample.cases))
            influence[:, columns] += weight * sample.influence[rows]
            shares[columns] += weight / np.sqrt(sample.size * len(columns))
        has_negatives = any(sample.has_negatives for sample, _, _ in parts)
        return cls(list(cases), influence, float(snap(1 / (shares**2).sum())), False, has_negatives)

    def at(self, positions: NDArray[np.intp]) -> "Sample":
        """For the models at these positions. One at -1 has no cases."""
        known = positions >= 0
        influence = np.zeros((len(positions), len(self.cases)))
        influence[known] = self.influence[positions[known]]
        ends = None if self.ends is None else np.append(self.ends, [[np.nan]] * 2, axis=1)[:, positions]
        return replace(self, influence=influence, ends=ends)

    @property
    def has_spread(self) -> bool:
        return self.size >= (FEWEST_CASES if self.aggregate == "median" else 2)

    @property
    def is_of_ratios(self) -> bool:
        return self.aggregate in OF_RATIOS

    @property
    def pairing(self) -> float:
        """How much of two models' covariance to trust. For medians a few cases overstate it, by chance."""
        return self.size / (self.size + 1) if self.aggregate == "median" else 1

    @property
    def errors_to_an_end(self) -> float:
        """How many standard errors lie between a figure and either end of its interval."""
        return float(stdtrit(max(self.size - 1, 1), 1 - ALPHA / 2))


def _pull(how: Aggregate, scores: Floats, weights: Floats) -> Floats:
    """How fast each model's figure moves as weight shifts toward each case (the delta method)."""
    centres = aggregated("mean" if how == "sum" else how, scores, weights)[:, None]
    match how:
        case "geometric":
            return centres * np.log(scores / centres)
        case "harmonic":
            # One small value can carry the mean, so leave each case out in turn (the jackknife).
            shares = np.minimum(weights / weights.sum(), 1 - NO_SPREAD)
            rest = np.maximum(1 - shares * centres / scores, NO_SPREAD)
            return np.asarray(centres * np.log(rest / (1 - shares)) * (1 - shares) / shares)
        case "sum":
            return np.asarray((scores - centres) * weights.sum())
    return scores - centres


def intervals(scores: Floats, sample: Sample, metric: Metric) -> list[Interval | None]:
    """The 95% interval of each model's score, by the method that suits its aggregate. See docs/numbers.md."""
    errors = np.sqrt((sample.influence**2).sum(axis=1))
    flat = _is_flat(errors, scores, metric) | (not sample.has_spread)
    reach = np.where(flat, np.nan, errors * sample.errors_to_an_end)
    if sample.ends is not None:
        ends = np.where(sample.ends[0] < sample.ends[1], sample.ends, np.nan)
    elif sample.is_of_ratios:
        in_logs = np.where(reach / scores < _WIDEST_IN_LOGS, reach / scores, np.nan)
        ends = scores * np.exp([-in_logs, in_logs])
    else:
        ends = np.array([scores - reach, scores + reach])
    if metric.range and sample.aggregate == "mean":
        floor, ceiling = metric.range
        wilson = floor + (ceiling - floor) * _wilson((scores - floor) / (ceiling - floor), sample.size)
        # An error near 0.0002 lies between 0 and 1, but that range says nothing of its spread.
        fills_range = metric.usual_size >= (ceiling - floor) / 100
        ends = np.where((flat & fills_range) | (sample.binary and metric.is_share), wilson, ends)
    if metric.range:
        ends = ends.clip(*metric.range)
    elif metric.lower_is_better and not sample.has_negatives:
        ends = ends.clip(min=0)  # An error, a size or a time has no upper limit, but cannot be negative.
    return intervals_from(metric, ends, errors)


def gap_intervals(gaps: Floats, sample: Sample, leader: int, metric: Metric) -> list[Interval | None]:
    """Student's t interval for each model's score less that of the model at `leader`, paired by case."""
    own, leaders = sample.influence, sample.influence[leader]
    untrusted = 2 * (1 - sample.pairing) * (own @ leaders)
    errors = np.sqrt(((own - leaders) ** 2).sum(axis=1) + untrusted)
    flat = _is_flat(errors, gaps, metric) | (not sample.has_spread)
    reach = np.where(flat, np.nan, errors * sample.errors_to_an_end)
    ends = np.array([gaps - reach, gaps + reach])
    width = metric.range[1] - metric.range[0] if metric.range else np.inf
    return intervals_from(metric, ends.clip(-width, width), errors)


def _is_flat(errors: Floats, centres: Floats, metric: Metric) -> NDArray[np.bool_]:
    return np.asarray(errors <= NO_SPREAD * np.maximum(np.abs(centres), min(metric.usual_size, 1)))


def intervals_from(metric: Metric, ends: Floats, errors: Floats) -> list[Interval | None]:
    """`ends` has the low ends and the high ends, as two rows. A NaN gives no interval."""
    return [
        None if np.isnan(low) else Interval(low, high, error, " to ".join(interval_ends(metric, low, high)))
        for low, high, error in snapped(metric, [*ends, errors]).T.tolist()
    ]


def _wilson(share: Floats, size: float) -> Floats:
    share, z = share.clip(0, 1), ndtri(1 - ALPHA / 2)
    centre = share + z**2 / (2 * size)
    reach = z * np.sqrt(share * (1 - share) / size + z**2 / (4 * size**2))
    return np.array([centre - reach, centre + reach]) / (1 + z**2 / size)
