"""Formats every number that the site shows."""

from dataclasses import replace
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from sceneboard.model.metric import USUAL_DECIMALS, Metric
from sceneboard.standings.board import Figure, Figures
from sceneboard.standings.snapping import LARGEST_EXACT_POWER, snap, usual_size

Floats = NDArray[np.float64]

_WIDE = Context(prec=80)
_LARGEST_DENOMINATOR = 100


def as_decimal(value: float) -> Decimal:
    """The shortest decimal that reads back as `value`: 0.1, not 0.1000000000000000055."""
    return Decimal(repr(float(value)))


def _fixed(value: Decimal, step: Decimal, rounding: str) -> str:
    return f"{_WIDE.plus(value.quantize(step, rounding, _WIDE)):f}"


def exact_text(value: float) -> str:
    """Every digit, with no exponent and no trailing zero."""
    return f"{as_decimal(value).normalize():f}"


def weight_text(weight: float) -> str:
    """A weight as people write it: '0.25', but '1/3' for 0.333333333."""
    text, fraction = exact_text(weight), Fraction(weight).limit_denominator(_LARGEST_DENOMINATOR)
    is_recurring = len(text.partition(".")[2]) >= 6 and abs(fraction - weight) < 1e-5 * weight
    return str(fraction) if is_recurring else text


def _decimals_for(column: Floats) -> int:
    """Three; enough for three digits of a median under 0.01; none for a median of 1,000 or more."""
    sizes = np.abs(column[~np.isnan(column)])
    if not sizes.any():
        return USUAL_DECIMALS
    # A median of 0 has no digits, so the values that are not 0 decide.
    median = float(np.median(sizes)) or usual_size(sizes)
    leading = as_decimal(float(snap(median, median))).adjusted()
    if leading >= 3:
        return 0
    return 2 - leading if leading < -2 else USUAL_DECIMALS


def snapped(metric: Metric, values: ArrayLike) -> Floats:
    """The values without binary noise. Figures, ranks and frontiers all start from these."""
    return snap(values, metric.usual_size)


def fitted(metric: Metric, column: Floats) -> Metric:
    """The metric with the decimals that suit `column`: six for errors near 0.0005, none for 25,000.

    One that has its decimals already keeps them.
    """
    if metric.decimals is not None:
        return metric
    return replace(metric, decimals=_decimals_for(snapped(metric, column)))


def as_reported(metric: Metric, column: Floats, fewest: int = 0) -> Metric:
    """As `fitted`, but a reported 49.4 is not padded to 49.400, which would claim digits that nobody gave.

    Figures within 1 keep their decimals, since 0.5 among shares is usually 0.500 with its zeros lost.
    """
    return _unpadded(metric, column, column, fewest)


def as_sum_of_reported(metric: Metric, sums: Floats, terms: Floats) -> Metric:
    """A weighted sum is known no more finely than its reported `terms`: 49.4, 44.8 and 35.8 give 43.3."""
    return _unpadded(metric, sums, terms, fewest=1)


def _unpadded(metric: Metric, column: Floats, given: Floats, fewest: int) -> Metric:
    usual = fitted(metric, column)
    values = snapped(metric, given[~np.isnan(given)])
    if metric.decimals is not None or not (np.abs(values) > 1).any():
        return usual
    enough = (own for own in range(fewest, usual.shown_decimals) if (values.round(own) == values).all())
    return replace(usual, decimals=next(enough, usual.decimals))


def figure(metric: Metric, value: float) -> Figure:
    """A value with the text that tables show: 0.7249 is '0.724' as a score, and '$0.72' as a cost."""
    clean = float(snapped(metric, value))
    return Figure(clean, _text(metric, clean))


def bar_text(metric: Metric, value: float) -> str:
    """A snapped value as it stands beside its bar: '72.4' for a share of 0.7249."""
    step = (_step(metric) * metric.bar_factor).normalize()
    return _fixed(as_decimal(value) * metric.bar_factor, step, _rounding(metric))


def interval_ends(metric: Metric, low: float, high: float) -> tuple[str, str]:
    """The texts of an interval's ends. Both are cut outward."""
    step = _step(metric)
    return _fixed(as_decimal(low), step, ROUND_FLOOR), _fixed(as_decimal(high), step, ROUND_CEILING)


def figures(metric: Metric, values: Floats) -> Figures:
    """As `figure`, for a large array. Text changes only at a step, so one value by it speaks for all."""
    clean = snapped(metric, values)
    # Rounding to the nearest changes the text halfway between two steps.
    steps_per_unit = 10.0**metric.shown_decimals * (2 if metric.rounding == "nearest" else 1)
    flat = clean.ravel()
    nearest = np.rint(flat * steps_per_unit)
    kinds = 3 * nearest + np.sign(flat - nearest / steps_per_unit)
    # Beyond this a double cannot count the steps, so each value speaks for itself.
    uncountable = (np.abs(nearest) > 1e14).any() or steps_per_unit > 10.0**LARGEST_EXACT_POWER
    codes, distinct = pd.factorize(flat if uncountable else kinds)
    speakers = np.empty(len(distinct) + 1)
    speakers[codes] = flat
    if uncountable or metric.currency_sign:
        texts = [_text(metric, value) for value in speakers[:-1]]
    else:
        texts = _counted_texts(metric, distinct)
    return Figures(clean, np.array([*texts, ""], dtype=object)[codes].reshape(clean.shape))


def _counted_texts(metric: Metric, kinds: Floats) -> list[str]:
    """As `_text`, in whole numbers, which is ten times as fast.

    A kind is three times the nearest step or half step, plus 1 for a value above it, or less 1 for one below.
    """
    nearest = np.rint(kinds / 3)
    side = kinds - 3 * nearest
    if metric.rounding == "nearest":
        # A value exactly halfway goes away from 0.
        steps = (nearest + nearest % 2 * np.where(side == 0, np.sign(nearest), side)) / 2
    else:
        steps = nearest + (side > 0 if metric.lower_is_better else -1 * (side < 0))
    spell = f"{{:.{metric.shown_decimals}f}}".format
    return list(map(spell, (steps / 10.0**metric.shown_decimals + 0.0).tolist()))


def _text(metric: Metric, value: float) -> str:
    step, sign = _step(metric), metric.currency_sign
    text = _fixed(as_decimal(value), step, _rounding(metric))
    # What costs anything must not read as free.
    return f"<{sign}{step:f}" if sign and value > 0 and not float(text) else sign + text


def _step(metric: Metric) -> Decimal:
    """One in the last decimal shown."""
    return Decimal(1).scaleb(-metric.shown_decimals)


def _rounding(metric: Metric) -> str:
    if metric.rounding == "nearest":
        return ROUND_HALF_UP
    return ROUND_CEILING if metric.lower_is_better else ROUND_FLOOR
