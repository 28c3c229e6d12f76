"""Finds private cases whose score could be worked out from the published means."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray


@dataclass(frozen=True)
class PrivateMeans:
    """How one track's private cases, the columns of both frames, enter its published means."""

    scores: pd.DataFrame
    """A row for each ranked model."""
    weights: pd.DataFrame
    """A row for each mean."""

    def shares_scores_with(self, other: "PrivateMeans") -> bool:
        """Whether their models have the same scores in both, as when one track is a subset of the other."""
        ours, theirs = self.scores.align(other.scores, join="inner")
        return not ours.empty and np.allclose(ours, theirs)


def exposed_across_tracks(tracks: Mapping[str, PrivateMeans]) -> dict[str, list[str]]:
    """For each case that several tracks give away only together, those tracks."""
    exposed: dict[str, list[str]] = {}
    for track in tracks.values():
        alike = {name: other for name, other in tracks.items() if track.shares_scores_with(other)}
        if len(alike) > 1:
            weights = pd.concat([other.weights for other in alike.values()]).fillna(0)
            for case in weights.columns[_isolated(weights.to_numpy(float))]:
                exposed.setdefault(case, list(alike))
    return exposed


def exposed_cases(private: NDArray[np.bool_], averaged: Sequence[NDArray[np.bool_]]) -> NDArray[np.intp]:
    """`averaged` holds the cases behind each published mean.

    A reader subtracts the public cases and is left with one linear equation for each mean. A private case
    is exposed if some combination of them isolates it, that is, if its unit vector lies in their row space.
    """
    if not private.any():
        return np.empty(0, np.intp)
    equations = np.array([members[private] for members in averaged], dtype=float)
    return np.compress(_isolated(equations), np.flatnonzero(private))


def _isolated(equations: NDArray[np.float64]) -> NDArray[np.bool_]:
    _, sizes, directions = np.linalg.svd(equations, full_matrices=False)
    reach: NDArray[np.float64] = (directions[sizes > 1e-9] ** 2).sum(axis=0)
    return reach > 1 - 1e-9
