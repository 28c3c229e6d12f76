"""The mean squared error and SSIM of two pictures, in one pass over their rows.

SSIM needs only the local mean and variance of the pictures' sum, and of their difference. Each is taken
about the window's own middle value, so no large numbers cancel, and float32 is right to about 1e-7.
"""

import numpy as np

from sceneboard.artifacts.transforms import Array
from sceneboard.scoring.kernels import inlined, kernel

WINDOW = 11
_MIDDLE = WINDOW // 2
_BELL = np.exp(-((np.arange(WINDOW) - _MIDDLE) ** 2) / (2 * 1.5**2))
_WEIGHTS = (_BELL / _BELL.sum()).astype(np.float32)
_RING_WEIGHTS = np.array([np.roll(_WEIGHTS, oldest) for oldest in range(WINDOW)])
_TWICE_C1, _TWICE_C2 = (np.float32(2 * (share * 255) ** 2) for share in (0.01, 0.03))
_MARGIN = 3 * (WINDOW - 1)
"""In levels, as is the next. A channel's next pixel is three levels on."""
_STRIP = 4096
"""The rows of a strip that the window needs stay in the processor's second-level cache."""


def error_and_ssim(one: Array, other: Array) -> tuple[float, float]:
    """For levels from 0 to 255, shaped (height, width, 3). The error is for levels from 0 to 1."""
    height, common = len(one), np.result_type(one, other)
    x, y = (np.ascontiguousarray(each, common).reshape(height, -1) for each in (one, other))
    squared, similarity = np.zeros(x.shape[1]), np.zeros(x.shape[1] - _MARGIN)
    ring, columns, windows = (
        np.empty((2, rows, _STRIP + _MARGIN + 2), np.float32) for rows in (WINDOW, 2, 2)
    )
    for left in range(0, len(similarity), _STRIP):
        # Strips overlap, and each level's error must count once.
        squared[left:] = 0
        right = left + _STRIP
        _add_strip(
            x, y, left, squared[left : right + _MARGIN], similarity[left:right], ring, columns, windows
        )
    return float(squared.sum() / one.size / 255**2), float(similarity.mean() / (height - WINDOW + 1))


@inlined
def _down(ring: Array, oldest: int, count: int, moments: Array) -> None:
    """The mean and variance of each column of the latest rows."""
    weights, middle = _RING_WEIGHTS[oldest], ring[(oldest + _MIDDLE) % WINDOW]
    for at in range(count):
        shift = square = np.float32(0)
        for slot in range(WINDOW):
            offset = ring[slot, at] - middle[at]
            shift += weights[slot] * offset
            square += weights[slot] * offset * offset
        moments[0, at], moments[1, at] = middle[at] + shift, square - shift * shift


@inlined
def _across(columns: Array, count: int, moments: Array) -> None:
    """A window's variance is the mean of its columns' variances, plus the variance of their means."""
    for at in range(count):
        middle = columns[0, at + 3 * _MIDDLE]
        shift = square = np.float32(0)
        for tap in range(WINDOW):
            offset = columns[0, at + 3 * tap] - middle
            shift += _WEIGHTS[tap] * offset
            square += _WEIGHTS[tap] * (offset * offset + columns[1, at + 3 * tap])
        moments[0, at], moments[1, at] = middle + shift, square - shift * shift


@kernel
def _add_strip(
    x: Array,
    y: Array,
    left: int,
    squared: Array,
    similarity: Array,
    ring: Array,
    columns: Array,
    windows: Array,
) -> None:
    """Adds up each column's figures. The last three are room to work, for the sum and for the difference."""
    for row in range(len(x)):
        # 1. Put the row into a ring of the latest rows.
        a, b, sums, differences = x[row, left:], y[row, left:], ring[0, row % WINDOW], ring[1, row % WINDOW]
        for at in range(len(squared)):
            sums[at] = np.float32(a[at]) + np.float32(b[at])
            differences[at] = np.float32(a[at]) - np.float32(b[at])
            squared[at] += differences[at] * differences[at]
        if row < WINDOW - 1:
            continue

        # 2. Find each window's mean and variance.
        for which in range(2):
            _down(ring[which], (row + 1) % WINDOW, len(squared), columns[which])
            _across(columns[which], len(similarity), windows[which])

        # 3. The usual formula, with 4ab written as (a + b)² - (a - b)².
        for at in range(len(similarity)):
            brightness, gap = windows[0, 0, at] * windows[0, 0, at] + _TWICE_C1, windows[1, 0, at] ** 2
            structure, noise = windows[0, 1, at] + _TWICE_C2, windows[1, 1, at]
            similarity[at] += (
                (brightness - gap) * (structure - noise) / ((brightness + gap) * (structure + noise))
            )
