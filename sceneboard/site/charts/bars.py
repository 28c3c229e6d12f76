"""A ranking as bars that start at zero, on either side of it, or as dots where zero means nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from sceneboard.model.metric import SCORE_ID, Metric
from sceneboard.site.charts.axes import Axis, Tick, bar_axis, bar_ticks, fitted_axis
from sceneboard.standings.board import Scale

# For bars, the least value may be at most this much of the greatest.
_LEAST_SHARE, _LEAST_AMOUNT = 0.85, 0.5


@dataclass(frozen=True)
class Span:
    """In percent of the scale."""

    start: float
    length: float

    @property
    def end(self) -> float:
        return round(self.start + self.length, 2)


def span(scale: Scale, one_end: float, other_end: float = 0) -> Span:
    """Where the stretch between two values lies on the scale. With one value, it is that value's bar."""
    axis = bar_axis(scale)
    start, end = sorted((axis.at(one_end), axis.at(other_end)))
    return Span(start, round(end - start, 2))


@dataclass(frozen=True)
class RankPlot:
    """How one column's figures are drawn down a table."""

    form: Literal["bars", "dots"]
    axis: Axis
    ticks: list[Tick]

    @property
    def zero(self) -> float:
        """Where bars start, in percent."""
        return self.at(0)

    def at(self, value: float) -> float:
        """Where the value lies, in percent. A tenth is under a pixel."""
        return round(self.axis.at(value), 1)


def rank_plot(
    metric: Metric, scale: Scale | None, values: Sequence[float], ends: Sequence[float] = ()
) -> RankPlot:
    """Bars on `scale` where lengths from zero tell the values apart, or else dots on an axis that fits them.

    A share such as accuracy gets bars, and PSNR gets dots. Give no scale for a figure that has no zero, such
    as a rating. `ends` are those of any whiskers.
    """
    if scale and suits_bars(metric, values):
        return RankPlot("bars", bar_axis(scale), bar_ticks(bar_axis(scale)))
    axis = fitted_axis([*values, *ends])
    return RankPlot("dots", axis, bar_ticks(axis))


def suits_bars(metric: Metric, values: Sequence[float]) -> bool:
    least, most = min(values), max(values)
    if metric.unit.casefold() == "db":
        return False
    if metric.is_share and metric.id == SCORE_ID:
        return True
    # Bars that are all nearly as long as each other hide what the ranking is about.
    return least <= (_LEAST_SHARE if metric.is_share else _LEAST_AMOUNT) * most
