"""What a stored round has already told readers about a track. They can subtract it from today's figures."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sceneboard.model.metric import Aggregate
from sceneboard.standings.figures import snapped
from sceneboard.standings.measures import aggregate
from sceneboard.standings.track_data import TrackData


@dataclass(frozen=True, eq=False)
class EarlierTrack:
    round_id: str
    id: str
    weights: "pd.Series[float]"
    """By case. Empty on a track that has no cases of its own."""
    total_weight: float
    is_secret: NDArray[np.bool_]
    """Which of those cases readers cannot know today, whether or not they were private then."""
    nameless: frozenset[str]
    """The private cases that have since left the snapshot, and so have only a fingerprint for a name."""
    score_column: str
    averaged: Mapping[str, Aggregate]
    """By column id, the metrics and components that it published over all cases."""
    groups: list[list[int]]
    """The positions of the cases in each published group."""
    pass_rates: list[bool]
    """For each kind that it published, whether every run had to pass."""
    combines: Mapping[str, float]
    """The weight of each track in its intervals."""
    scores: Mapping[str, float]
    """Of the ranked models."""
    with_intervals: frozenset[str]
    has_gaps: bool
    public_scores: pd.DataFrame
    """Models by the cases that were public then."""

    def changed_in_private(self, data: TrackData) -> set[str]:
        """The models whose score has moved on the same cases, though none of their public results has.

        One private case may have been corrected, and then the two means and the two spreads would solve it.
        """
        public = self.public_scores.columns.intersection(pd.Index(data.grid.cases)[~data.private])
        if self.id != data.id or public.empty or not self.weights.index.isin(data.grid.cases).all():
            return set()
        if not np.isclose(self.total_weight, data.weights.sum()):
            return set()
        metric, models = data.trials.metric, pd.Index(data.grid.models)[data.ranked]
        means = pd.Series(aggregate(metric, data.score[data.ranked], data.weights), models)
        today = pd.DataFrame(snapped(metric, data.score[data.ranked]), models, pd.Index(data.grid.cases))
        both = [
            model for model in self.public_scores.index.intersection(models) if model in self.with_intervals
        ]
        is_same = np.isclose(today.loc[both, public], self.public_scores.loc[both, public], atol=0).all(
            axis=1
        )
        has_moved = ~np.isclose(means[both], [self.scores[model] for model in both], rtol=1e-9, atol=0)
        return {model for model, is_twin in zip(both, is_same & has_moved, strict=True) if is_twin}
