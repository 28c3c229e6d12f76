"""Turns one metric's settings and cells into its Metric and each trial's value."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sceneboard.model.metric import Metric
from sceneboard.model.metric_settings import MetricConfig
from sceneboard.problems import Problems
from sceneboard.snapshot.joining import literal, report_trials
from sceneboard.standings.aggregates import NAMES, OF_RATIOS
from sceneboard.standings.figures import Floats
from sceneboard.standings.snapping import usual_size


def metric_column_id(metric_id: str) -> str:
    """The id on a board of a metric that site.yaml or a scorer declares."""
    return f"metric:{metric_id}"


@dataclass(frozen=True)
class TrialMetric:
    metric: Metric
    """With the id of its column."""
    values: Floats
    """One for each of the track's rows, after the metric's scale. NaN is no value."""
    failure: float | None
    """The value of an invalid trial, if that is known."""


@dataclass(frozen=True)
class MetricCells:
    """One metric's values as the table gives them, after its scale."""

    id: str
    settings: MetricConfig
    place: str
    """Where site.yaml describes it: `metrics.psnr`, or `tracks.garden` for a plain score."""
    rows: pd.DataFrame
    values: Floats

    def metric(self, problems: Problems) -> Metric:
        """The Metric that suits the values. Those that the settings rule out go to `problems`."""
        own = self.settings
        if own.aggregate in OF_RATIOS:
            message = f"{self._subject} is not above 0, which a {NAMES[own.aggregate]} needs."
            fix = f"correct it, or choose another `{self.place}.aggregate` in site.yaml."
            report_trials(problems, self.rows[self.values <= 0], message, fix)
        return Metric(
            metric_column_id(self.id),
            own.name or self.id,
            own.better,
            self._range(problems),
            own.unit,
            own.decimals,
            own.rounding or "cut",
            own.aggregate,
            usual_size(self.values),
            own.axis,
            own.description,
        )

    def ranking(
        self, failed: NDArray[np.bool_], counts_gaps: bool, config_path: Path, problems: Problems
    ) -> TrialMetric:
        """For a metric that ranks. Whatever its cell says, a trial that `failed` has the value of failure."""
        metric, failure = self.metric(problems), self.settings.invalid_score
        is_usable = self._zero_is_worst(metric) if failure is None else self._allows(failure)
        if not is_usable and (failed.any() or counts_gaps):
            message = (
                "0 is not this track's worst score, so an invalid trial, or one counted as zero, "
                "has no score."
                if self._allows(0)
                else f"a {NAMES[metric.aggregate]} needs every value above 0, an invalid trial's too."
            )
            problems.add(
                config_path, self.place, message, f"say what it scores in `{self.place}.invalid_score`."
            )
        return self._with_failure(metric, failed, failure or 0.0)

    def beside(self, failed: NDArray[np.bool_], problems: Problems) -> TrialMetric:
        """For any other metric. A trial that failed still took its time, so its own cell may stand."""
        metric, failure = self.metric(problems), self.settings.invalid_score
        if failure is not None:
            return self._with_failure(metric, failed, failure)
        return TrialMetric(metric, self._usable(self.values), None)

    def _with_failure(self, metric: Metric, failed: NDArray[np.bool_], failure: float) -> TrialMetric:
        values = self._usable(np.where(failed, failure, self.values))
        return TrialMetric(metric, values, failure if self._allows(failure) else np.nan)

    def _usable(self, values: Floats) -> Floats:
        return np.where(values > 0, values, np.nan) if self.settings.aggregate in OF_RATIOS else values

    def _allows(self, value: float) -> bool:
        return value > 0 or self.settings.aggregate not in OF_RATIOS

    @property
    def _is_plain_score(self) -> bool:
        return self.place.startswith("tracks.")

    @property
    def _is_yes_or_no(self) -> bool:
        return bool(((self.values == 0) | (self.values == 1) | np.isnan(self.values)).all())

    @property
    def _subject(self) -> str:
        return "the score" if self._is_plain_score else f"its {literal(self.id)}"

    def _range(self, problems: Problems) -> tuple[float, float] | None:
        """The stated range; else 0 to 1, if the values look like shares."""
        own = self.settings
        low, high = own.range or (0.0, 1.0)
        slack = 1e-6 * min(high - low, 1)
        outside = (self.values < low - slack) | (self.values > high + slack)
        if own.range:
            whose = "the track's" if self._is_plain_score else "the metric's"
            message = f"{self._subject} is outside {whose} range, {low:g} to {high:g}."
            fix = f"correct the score, or `{self.place}.range` in site.yaml."
            report_trials(problems, self.rows[outside], message, fix)
        elif own.unit or (own.better == "lower" and not self._is_yes_or_no):
            return None  # An error or a distance may well pass 1, though none here does.
        fits = not outside.any() and low <= (low if own.invalid_score is None else own.invalid_score) <= high
        # A sum leaves the range of its terms.
        return (low, high) if fits and own.aggregate != "sum" else None

    def _zero_is_worst(self, metric: Metric) -> bool:
        floor = (self.settings.range or (0,))[0]
        return not metric.lower_is_better and not (self.values < 0).any() and floor == 0 and self._allows(0)
