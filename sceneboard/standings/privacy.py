"""Finds private cases whose score could be worked out from the published means."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


def exposed_cases(private: NDArray[np.bool_], averaged: Sequence[NDArray[np.bool_]]) -> NDArray[np.intp]:
    """`averaged` holds the cases behind each published mean.

    A reader subtracts the public cases and is left with one linear equation for each mean. A private case
    is exposed if some combination of them isolates it, that is, if its unit vector lies in their row space.
    """
    if not private.any():
        return np.empty(0, np.intp)
    equations = np.array([members[private] for members in averaged], dtype=float)
    _, sizes, directions = np.linalg.svd(equations, full_matrices=False)
    reach = (directions[sizes > 1e-9] ** 2).sum(axis=0)
    return np.compress(reach > 1 - 1e-9, np.flatnonzero(private))
