"""Finds the values that would flatten a scale of colour or length."""

import numpy as np
from numpy.typing import NDArray

# Tukey's "far out": this many interquartile ranges beyond a quartile.
FAR_OUT = 3
# Values that a full scale could show well enough are left on it.
LEAST_STRETCH = 2


def usual_span(values: NDArray[np.float64]) -> tuple[float, float]:
    """The least and the greatest value that is no outlier. `values` is flat, not empty, and has no NaN."""
    whole = float(values.min()), float(values.max())
    low, high = np.quantile(values, (0.25, 0.75))
    # Where most values are equal, as passes and fails are, the others are all that there is to show.
    if low == high:
        return whole
    reach = FAR_OUT * (high - low)
    usual = values[(values >= low - reach) & (values <= high + reach)]
    least, most = float(usual.min()), float(usual.max())
    return (least, most) if 0 < LEAST_STRETCH * (most - least) < whole[1] - whole[0] else whole
