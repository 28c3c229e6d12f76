"""Axes: where a value lies, and where the ticks go."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from sceneboard.model.metric import Metric
from sceneboard.site.charts.breaks import bulk_span, round_bounds
from sceneboard.standings.board import Scale

_MOST_OVER_BARS, _LETTERS_OVER_BARS = 7, 42
_FACTOR_FOR_LOG = 10
_LEAST_DECADES = 0.3
"""A log axis is never fitted tightly, so values that are closer than this gain nothing from a break."""
LONGEST_TICK = 6
"""In letters: the room left of a plot."""

# In percent of the axis.
_END_BESIDE_ZERO, _PLACE_OF_ZERO = 80, 95
# In percent from the end at which far values lie: their part of the axis, the break, and the main part.
_FAR_OUTER, _FAR_INNER, _BREAK, _MAIN = 4, 14, 18, 22


@dataclass(frozen=True)
class Tick:
    at: float
    text: str
    minor: bool = False
    """Its text may be left out on a phone."""


@dataclass(frozen=True)
class FarPart:
    """The short part of an axis beyond a break. It has a scale of its own, between two round values."""

    inner: Decimal
    """Next to the break."""
    outer: Decimal

    def holds(self, value: float) -> bool:
        return float(min(self.inner, self.outer)) <= value <= float(max(self.inner, self.outer))

    def inset(self, value: float, logarithmic: bool) -> float:
        """How far the value lies from the axis's end, in percent."""
        numbers = [value, float(self.inner), float(self.outer)]
        own, inner, outer = map(math.log10, numbers) if logarithmic else numbers
        share = (own - outer) / (inner - outer) if inner != outer else 0.5
        return _FAR_OUTER + (_FAR_INNER - _FAR_OUTER) * share


@dataclass(frozen=True)
class Axis:
    """`start` lies at 0% and `end` at 100%; either may be the larger. A log axis holds their logarithms.

    They move inwards to make room for any far values, and for 0 on a log axis.
    """

    start: float
    end: float
    logarithmic: bool = False
    has_zero: bool = False
    """Whether a log axis keeps a place for 0, beyond all else."""
    before: FarPart | None = None
    after: FarPart | None = None
    """For far values, before `start` and after `end`."""

    def flipped(self) -> "Axis":
        return replace(self, start=self.end, end=self.start, before=self.after, after=self.before)

    @property
    def breaks(self) -> list[float]:
        """Where the scale jumps, in percent."""
        sides = ((self.before, _BREAK), (self.after, 100 - _BREAK))
        return [self._beside_zero(place) for part, place in sides if part]

    def at(self, value: float) -> float:
        """Where the value lies, in percent of the axis."""
        if self.logarithmic and value <= 0:
            return _PLACE_OF_ZERO
        if self.before and self.before.holds(value):
            return self._beside_zero(self.before.inset(value, self.logarithmic))
        if self.after and self.after.holds(value):
            return self._beside_zero(100 - self.after.inset(value, self.logarithmic))
        share = ((math.log10(value) if self.logarithmic else value) - self.start) / (self.end - self.start)
        first, last = _MAIN if self.before else 0, 100 - _MAIN if self.after else 100
        return self._beside_zero(first + (last - first) * min(max(share, 0.0), 1.0))

    def _beside_zero(self, percent: float) -> float:
        return round(percent * _END_BESIDE_ZERO / 100 if self.has_zero else percent, 2)


def bar_axis(scale: Scale) -> Axis:
    """Runs from the low end of the scale to the high one."""
    return Axis(scale.low, scale.high)


def upright_axis(metric: Metric, values: Sequence[float]) -> Axis:
    """Runs down the page from better to worse, with room for labels at both ends."""
    axis = _axis_with_breaks(values, logarithmic=metric.axis == "log" and min(values) > 0)
    return axis if metric.lower_is_better else axis.flipped()


def fitted_axis(values: Sequence[float], logarithmic: bool = False) -> Axis:
    """Runs from a little under the least value to a little over the greatest.

    A log axis spans at least a factor of five, to have two ticks.
    """
    if logarithmic:
        powers = [math.log10(value) for value in values if value > 0] or [-2]
        low, high = min(powers), max(powers)
        margin = max(0.09 * (high - low), (0.75 - (high - low)) / 2)
    else:
        low, high = min(values), max(values)
        margin = 0.1 * ((high - low) or abs(high) or 1)
    return Axis(low - margin, high + margin, logarithmic)


def _axis_with_breaks(values: Sequence[float], logarithmic: bool) -> Axis:
    """Like `fitted_axis`, but fitted to the bulk of the values. Any that are far from it lie past a break."""
    placed = [value for value in values if value > 0] if logarithmic else values
    if not placed:
        return fitted_axis(values, logarithmic)
    places = list(map(math.log10, placed)) if logarithmic else placed
    place_of = dict(zip(placed, places, strict=True))
    low, high = bulk_span(places, _LEAST_DECADES if logarithmic else 0)
    bulk = [value for value, place in place_of.items() if low <= place <= high]
    axis = fitted_axis(bulk, logarithmic)
    if under := [value for value, place in place_of.items() if place < low]:
        outer, inner = round_bounds(under, min(bulk), keep_positive=logarithmic)
        axis = replace(axis, before=FarPart(inner, outer))
    if over := [value for value, place in place_of.items() if place > high]:
        inner, outer = round_bounds(over, max(bulk), keep_positive=logarithmic)
        axis = replace(axis, after=FarPart(inner, outer))
    return axis


def level_axis(metric: Metric, values: Sequence[float]) -> Axis:
    """Runs across the page from worse to better.

    Unless the metric says which, it is a log axis where an open-ended quantity, such as bytes or seconds,
    differs by factors. A logarithm has no place for 0, which stands apart at the better end.
    """
    least = min((value for value in values if value > 0), default=math.inf)
    by_factors = not metric.is_share and max(values) >= _FACTOR_FOR_LOG * least
    wants_log = metric.axis == "log" or (metric.axis is None and metric.lower_is_better and by_factors)
    logarithmic = wants_log and (min(values) >= 0 if metric.lower_is_better else min(values) > 0)
    axis = replace(_axis_with_breaks(values, logarithmic), has_zero=logarithmic and 0 in values)
    return axis.flipped() if metric.lower_is_better else axis


def linear_ticks(axis: Axis, factor: int | Decimal = 1, most: int = 6) -> list[Tick]:
    """At round values, at most `most` steps apart from end to end. Texts are multiplied by `factor`."""
    low, high = sorted(Decimal(repr(end)) for end in (axis.start, axis.end))
    rough = (high - low) / most
    step = next(step for digit in (1, 2, 5, 10) if (step := Decimal(digit).scaleb(rough.adjusted())) >= rough)
    values = [count * step for count in range(math.ceil(low / step), math.floor(high / step) + 1)]
    places = max(0, -int((step * factor).normalize().as_tuple().exponent))
    return [Tick(axis.at(float(value)), f"{value * factor:,.{places}f}") for value in values]


def bar_ticks(axis: Axis) -> list[Tick]:
    """As many as stay apart in a narrow plot: fewer where their texts are long, as 0.00025 is."""
    for most in range(_MOST_OVER_BARS + 2, 1, -1):
        ticks = linear_ticks(axis, most=most)
        letters = len(ticks) * (max((len(tick.text) for tick in ticks), default=0) + 2)
        if len(ticks) <= _MOST_OVER_BARS and letters <= _LETTERS_OVER_BARS:
            break
    # A long zero would hang off the left of the plot.
    return [tick if tick.text.strip("0.") else Tick(tick.at, "0") for tick in ticks]


def level_ticks(metric: Metric, axis: Axis) -> list[Tick]:
    """Those of the main part, then those of any far values, and of 0 on a log axis."""
    ticks = _log_ticks(metric, axis) if axis.logarithmic else linear_ticks(axis, most=5)
    if axis.breaks and sum(not tick.minor for tick in ticks) > 3:
        ticks = [replace(tick, minor=at % 2 == 1) for at, tick in enumerate(ticks)]
    ticks += far_ticks(metric, axis)
    if axis.has_zero:
        ticks.append(Tick(axis.at(0), "Free" if metric.currency_sign else "0"))
    return ticks


def far_ticks(metric: Metric, axis: Axis, factor: int | Decimal = 1) -> list[Tick]:
    """At both ends of each far part. Texts are multiplied by `factor`."""
    sign = metric.currency_sign if axis.logarithmic else ""

    def text(value: Decimal) -> str:
        plain = _log_tick_text(metric, value) if axis.logarithmic else f"{value:,f}"
        scientific = f"{sign}{value:e}".replace("+", "")
        return plain if len(plain) - len(sign) <= LONGEST_TICK else min(plain, scientific, key=len)

    return [
        Tick(axis.at(float(value)), text((value * factor).normalize()), minor=value != part.outer)
        for part in (axis.before, axis.after)
        if part
        for value in dict.fromkeys((part.inner, part.outer))
    ]


def _log_ticks(metric: Metric, axis: Axis) -> list[Tick]:
    """At 1, 2 and 5 times each power of ten, or fewer if the axis is long."""
    low, high = sorted((axis.start, axis.end))
    digits = (1, 2, 5) if high - low < 3.2 else (1,)
    stride = math.ceil((high - low) / 8)
    values = [
        Decimal(digit).scaleb(power)
        for power in range(math.floor(low), math.ceil(high) + 1, stride)
        for digit in digits
        if low <= power + math.log10(digit) <= high
    ]
    crowded = len(values) > 5
    return [
        Tick(
            axis.at(float(value)),
            _log_tick_text(metric, value),
            crowded and _is_minor(value, len(digits), stride),
        )
        for value in values
    ]


def _is_minor(value: Decimal, per_decade: int, stride: int) -> bool:
    if per_decade > 1:
        return value.as_tuple().digits[0] != 1
    return value.adjusted() // stride % 2 == 1


def _log_tick_text(metric: Metric, value: Decimal) -> str:
    sign = metric.currency_sign
    return f"{sign}{value:.2f}" if sign and Decimal("0.1") <= value < 1 else f"{sign}{value:,f}"
