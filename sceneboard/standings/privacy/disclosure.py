"""Decides, figure by figure, whether the site can publish one more without solving a private case.

A reader subtracts the public cases from a figure, and is left with an equation in the private ones. A mean is
a linear equation. A geometric mean, a spread or a pass rate is not, so its slope at an arbitrary point stands
in for it: where the slopes fix a score, the figures leave it only a few possible values. A median is some
case's own value, so it is never allowed. The decision does not look at how high the private scores are, since
withholding would then tell of them.

The figures of stored rounds are equations too, in the same unknowns wherever a track and a case carry on.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sceneboard.problems import Problems
from sceneboard.standings.figures import Floats
from sceneboard.standings.privacy.earlier import EarlierTrack
from sceneboard.standings.privacy.refusals import refuse_median, refuse_round, refuse_scores
from sceneboard.standings.privacy.unknowns import Series, earlier_series, equations_over, series_of
from sceneboard.standings.track_data import TrackData
from sceneboard.standings.trial_metrics import metric_column_id

_Solved = NDArray[np.intp]
"""The positions of the secrets that a figure would solve."""
_NONE: _Solved = np.empty(0, np.intp)


class Disclosure:
    """All that the site has published so far. An `allows_` method that says yes counts the figure in."""

    def __init__(self, tracks: Iterable[TrackData], earlier: Sequence[EarlierTrack] = ()) -> None:
        self._tracks, self._earlier = list(tracks), earlier
        all_series = series_of(self._tracks) + earlier_series(earlier)
        self._series = {(series.round_id, series.track, series.key): series for series in all_series}
        self._cases = np.array([case for series in all_series for case in series.secret_cases], object)
        ends = np.cumsum([len(series.secret_cases) for series in all_series])
        self._spans = {
            series: slice(end - len(series.secret_cases), end)
            for series, end in zip(all_series, ends, strict=True)
        }
        if all_series:
            self._equations = equations_over(all_series)
            self._example = self._equations.example()
        self._leaders = self._equations.example(seed=1) if all_series else np.empty(0)
        self._middles = np.full(len(self._cases), 0.5)

    def add_scores(self, config_path: Path, problems: Problems) -> None:
        """Counts in all that ranks, then the rounds. Neither can give way, so a solved case is a fault."""
        ranking = {(data.id, metric_column_id(name)) for data in self._tracks for name in data.chosen.rank_by}
        today = (series for series in self._series.values() if not series.round_id)
        scores = [series for series in today if (series.track, series.column) in ranking]
        for at, series in enumerate(scores):
            if series.aggregate == "median":
                refuse_median(series, config_path, problems)
            else:
                solved = self._cases[self._mean(series, series.weights)]
                refuse_scores(solved, scores[: at + 1], config_path, problems)
        for track in self._earlier:
            cases = [case for figure in self._of_round(track) for case in self._cases[figure]]
            refuse_round(cases, track, self._earlier, config_path.parent, problems)

    def allows_mean(self, track_id: str, weights: Floats, column_id: str = "") -> bool:
        """The score or another column, by its aggregate, with a weight for each case; 0 leaves one out."""
        series = self._series.get(("", track_id, column_id))
        if series is None:
            return True
        secret = weights[series.is_secret]
        return not secret.any() if series.aggregate == "median" else not len(self._mean(series, secret))

    def allows_pass_rate(self, track_id: str, every_run: bool) -> bool:
        """pass@k, or pass^k. Each is the mean of its own curve over the cases' scores."""
        series = self._series.get(("", track_id, ""))
        return series is None or not len(self._pass_rate(series, every_run))

    def allows_spread(self, track_weights: Mapping[str, float]) -> bool:
        """The standard error of a weighted sum of tracks, and all that is made from it."""
        return not len(self._variance("", track_weights, self._middles))

    def allows_gaps(self, track_weights: Mapping[str, float]) -> bool:
        """The standard error of the gap to the leader, as if the leader's own private scores were known."""
        return not len(self._variance("", track_weights, self._leaders))

    def changed_in_private(self, data: TrackData) -> set[str]:
        """The models whose spread, with that of a round, might solve a private case that was corrected."""
        return {model for track in self._earlier for model in track.changed_in_private(data)}

    def _of_round(self, track: EarlierTrack) -> Iterator[_Solved]:
        """Counts in each figure that a round has for a track."""
        for series in self._series.values():
            if (series.round_id, series.track) == (track.round_id, track.id) and series.aggregate != "median":
                yield self._mean(series, series.weights)
        if score := self._series.get((track.round_id, track.id, "")):
            for group in track.groups:
                yield self._mean(score, score.weights * np.isin(np.flatnonzero(track.is_secret), group))
            for every_run in track.pass_rates:
                yield self._pass_rate(score, every_run)
        if track.with_intervals:
            yield self._variance(track.round_id, track.combines, self._middles)
        if track.has_gaps:
            yield self._variance(track.round_id, track.combines, self._leaders)

    def _mean(self, series: Series, weights: Floats) -> _Solved:
        return self._add({series: weights * self._slopes(series)})

    def _pass_rate(self, series: Series, every_run: bool) -> _Solved:
        slopes = self._example[self._spans[series]] ** (3 if every_run else 2)
        return self._add({series: series.weights * slopes})

    def _variance(self, round_id: str, track_weights: Mapping[str, float], centres: Floats) -> _Solved:
        # 1. How much each secret case weighs in the sum.
        shares = {}
        for track_id, weight in track_weights.items():
            if series := self._series.get((round_id, track_id, "")):
                shares[series] = weight * series.weights / series.total_weight * self._slopes(series)
        if not shares:
            return _NONE
        # 2. The variance is the sum, over case ids, of the square of what each adds to the error.
        influence = dict.fromkeys(self._cases, 0.0)
        for series, share in shares.items():
            distances = (self._example - centres)[self._spans[series]]
            for case, part in zip(series.secret_cases, share * distances, strict=True):
                influence[case] += part
        slopes = {
            series: share * [influence[case] for case in series.secret_cases]
            for series, share in shares.items()
        }
        return self._add(slopes)

    def _slopes(self, series: Series) -> Floats:
        """Of the function that its aggregate averages, at each secret case: a logarithm, or a reciprocal."""
        power = {"geometric": -1, "harmonic": -2}.get(series.aggregate, 0)
        return np.asarray((self._example[self._spans[series]] + 0.5) ** power)

    def _add(self, factors: Mapping[Series, Floats]) -> _Solved:
        equation = np.zeros(len(self._cases))
        for series, own in factors.items():
            equation[self._spans[series]] = own
        return self._equations.add_unless_solving(equation)
