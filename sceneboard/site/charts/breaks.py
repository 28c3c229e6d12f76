"""Where to break an axis, so that a few far values do not squeeze all the others onto one line."""

import math
from collections.abc import Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal

from sceneboard.standings.figures import as_decimal

_FAR = 3
"""A gap is worth a break if it is this many times the span of the values that it would squeeze."""
_FEWEST_IN_THE_BULK = 3


def bulk_span(values: Sequence[float], least_span: float = 0) -> tuple[float, float]:
    """The least and the greatest value that is not far from the bulk: (1, 3) for 1, 2, 3 and 900.

    The bulk starts as the middle half, and takes in its nearest neighbour until that is far.
    It counts as at least `least_span` wide.
    """
    ordered, last = sorted(values), len(values) - 1
    low, high = len(ordered) // 4, last - len(ordered) // 4
    while low > 0 or high < last:
        below = ordered[low] - ordered[low - 1] if low > 0 else math.inf
        above = ordered[high + 1] - ordered[high] if high < last else math.inf
        span = ordered[high] - ordered[low]
        # Equal values lie on one line whatever the axis, so a break would show no more of them.
        is_bulk = span > 0 and high - low + 1 >= _FEWEST_IN_THE_BULK
        if is_bulk and min(below, above) > _FAR * max(span, least_span):
            break
        low, high = (low - 1, high) if below < above else (low, high + 1)
    return ordered[low], ordered[high]


def round_bounds(far: Sequence[float], edge: float, keep_positive: bool) -> tuple[Decimal, Decimal]:
    """Round numbers under and over the `far` values, such as 900 and 1,000 for 934.

    Both stay well clear of `edge`, the bulk's nearest value.
    """

    def rounded(value: float, rounding: str) -> Decimal:
        exact = as_decimal(value)
        power = (abs(exact - as_decimal(edge)) / 2).adjusted()
        step = Decimal(1).scaleb(min(power, exact.adjusted()) if keep_positive else power)
        # Adding 0 turns -0 into 0.
        return (exact / step).to_integral_value(rounding) * step + 0

    return rounded(min(far), ROUND_FLOOR), rounded(max(far), ROUND_CEILING)
