"""Numbers and counts a mask's labels, and keeps the thin ones when the grid is made coarser."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.uint8]
"""For each voxel, its label's position among the labels, from 1. The background is 0."""


def numbered(voxels: NDArray[Any], labels: list[int]) -> Numbers:
    """`labels` holds every value but 0, in rising order."""
    numbers = np.zeros_like(voxels, np.uint8)
    inside = voxels != 0
    numbers[inside] = np.searchsorted(labels, voxels[inside]) + 1
    return numbers


def label_counts(numbers: Numbers, labels: int) -> NDArray[np.intp]:
    """How many voxels each of the labels has, the first label first."""
    return np.bincount(numbers[numbers != 0], minlength=labels + 1)[1:]


def pooled(numbers: Numbers, steps: list[int]) -> Numbers:
    """One voxel for each block of `steps`, which takes the rarest label in the block."""
    if max(steps) == 1:
        return numbers
    counts = label_counts(numbers, int(numbers.max()))
    commonest_first = np.array([0, *(np.argsort(-counts, kind="stable") + 1)], np.uint8)
    rarity = np.argsort(commonest_first).astype(np.uint8)[numbers]
    for axis, step in enumerate(steps):
        along = np.moveaxis(rarity, axis, 0)
        rarest = along[::step].copy(order="K")
        for start in range(1, step):
            others = along[start::step]
            np.maximum(rarest[: len(others)], others, out=rarest[: len(others)])
        rarity = np.moveaxis(rarest, 0, axis)
    return commonest_first[rarity]


def described(numbers: Numbers, labels: list[int]) -> list[dict[str, Any]]:
    """For each label: its voxel count, and the indices of one voxel in its midst, or None if it has none."""
    flat = numbers.ravel("F")
    inside = np.flatnonzero(flat)
    by_label = inside[np.argsort(flat[inside], kind="stable")]
    runs = np.split(by_label, np.cumsum(label_counts(numbers, len(labels)))[:-1])
    return [
        {"label": label, "count": len(run), "voxel": _midst(run, numbers.shape) if len(run) else None}
        for label, run in zip(labels, runs, strict=False)
    ]


def _midst(offsets: NDArray[np.intp], shape: tuple[int, ...]) -> list[int]:
    """The middle voxel of the middle row of the middle slice. Unlike the centroid, it is one of them."""
    for stride in (shape[0] * shape[1], shape[0]):
        start = offsets[len(offsets) // 2] // stride * stride
        offsets = offsets[slice(*np.searchsorted(offsets, [start, start + stride]))]
    return list(map(int, np.unravel_index(offsets[len(offsets) // 2], shape, "F")))


def extent(numbers: Numbers) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The least and greatest indices of the labelled voxels. There must be one."""
    used = [np.flatnonzero(numbers.any(axis=others)) for others in ((1, 2), (0, 2), (0, 1))]
    return np.array([indices[0] for indices in used]), np.array([indices[-1] for indices in used])
