"""Snaps and formats every number that the site shows."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Context, Decimal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from sceneboard.standings.board import Figure, Figures, Scale

Floats = NDArray[np.float64]

_WIDE = Context(prec=60)
_THOUSANDTH, _TENTH, _CENT = Decimal("0.001"), Decimal("0.1"), Decimal("0.01")


def snap(values: ArrayLike) -> Floats:
    """Round to 12 decimals, so that binary noise neither lowers a figure nor splits a tie.

    From 1,000 up a double has fewer decimals than that, and 15 digits are kept.
    """
    numbers = np.asarray(values, dtype=float)
    digits = np.searchsorted(10.0 ** np.arange(3, 15), np.abs(numbers), side="right")
    factor = (10.0 ** np.arange(12, -1, -1))[digits]
    return np.rint(numbers * factor) / factor + 0.0  # type: ignore[no-any-return]


def _decimal(value: float) -> Decimal:
    return Decimal(repr(float(value)))


def _fixed(value: Decimal, step: Decimal, rounding: str) -> str:
    return f"{_WIDE.plus(value.quantize(step, rounding, _WIDE)):f}"


def exact_text(value: float) -> str:
    return f"{_decimal(value).normalize():f}"


def cost_text(value: float) -> str:
    return "<$0.01" if value < 0.005 else f"${_fixed(_decimal(value), _CENT, ROUND_HALF_UP)}"


def cost_figure(value: float) -> Figure:
    snapped = float(snap(value))
    return Figure(snapped, cost_text(snapped))


def cost_figures(values: Floats) -> Figures:
    return _figures(values, cost_text, steps_per_unit=200)


def interval_text(low: float, high: float) -> str:
    """Both ends are cut outward."""
    ends = ((low, ROUND_FLOOR), (high, ROUND_CEILING))
    return " to ".join(_fixed(_decimal(end), _THOUSANDTH, rounding) for end, rounding in ends)


@dataclass(frozen=True)
class ScoreStyle:
    """How one track's scores are shown. They are cut toward the worse side, so that none is flattered."""

    lower_is_better: bool
    bounds: tuple[float, float] | None

    @property
    def is_unit(self) -> bool:
        return self.bounds == (0, 1)

    def merit(self, scores: Floats) -> Floats:
        """The scores, signed so that more is better."""
        return -scores if self.lower_is_better else scores

    def text(self, value: float) -> str:
        return _fixed(_decimal(value), _THOUSANDTH, self._rounding)

    def bar_text(self, value: float) -> str:
        return _fixed(_decimal(value) * 100, _TENTH, self._rounding) if self.is_unit else self.text(value)

    def figure(self, value: float) -> Figure:
        snapped = float(snap(value))
        return Figure(snapped, self.text(snapped))

    def figures(self, values: Floats) -> Figures:
        return _figures(values, self.text, steps_per_unit=1000)

    @property
    def _rounding(self) -> str:
        return ROUND_CEILING if self.lower_is_better else ROUND_FLOOR


def _figures(values: Floats, text: Callable[[float], str], steps_per_unit: int) -> Figures:
    """Format a large array. Text changes only at a step, so one value on or beside it speaks for all."""
    snapped = snap(values)
    flat = snapped.ravel()
    nearest = np.rint(flat * steps_per_unit)
    kinds = 3 * nearest + np.sign(flat - nearest / steps_per_unit)
    # Beyond this a double cannot count the steps, so each value speaks for itself.
    codes, distinct = pd.factorize(flat if (np.abs(flat) > 1e11).any() else kinds)
    speakers = np.empty(len(distinct) + 1)
    speakers[codes] = flat
    texts = np.array([*map(text, speakers[:-1]), ""], dtype=object)
    return Figures(snapped, texts[codes].reshape(snapped.shape))


def scale_for(values: ArrayLike) -> Scale:
    """The shortest span between round numbers that holds 0 and every value."""
    numbers = np.append(np.asarray(values, dtype=float), 0)
    low, high = _decimal(np.nanmin(numbers)), _decimal(np.nanmax(numbers))
    if low == high:
        return Scale(0, 1, "0 to 1")
    span = high - low
    step = Decimal(1).scaleb(span.adjusted())
    step /= 2 if span / step < 4 else 1
    ends = [
        float((end / step).to_integral(way) * step) + 0.0
        for end, way in ((low, ROUND_FLOOR), (high, ROUND_CEILING))
    ]
    return Scale(ends[0], ends[1], f"{exact_text(ends[0])} to {exact_text(ends[1])}")
