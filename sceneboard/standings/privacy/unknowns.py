"""Finds which private figures of different tracks and rounds are one and the same unknown."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sceneboard.model.metric import SCORE_ID, Aggregate
from sceneboard.standings.figures import Floats
from sceneboard.standings.privacy.earlier import EarlierTrack
from sceneboard.standings.privacy.equations import Equations
from sceneboard.standings.track_data import TrackData
from sceneboard.standings.trial_metrics import metric_column_id

_CASES_COMPARED = 200
_PLAIN_SCORE = metric_column_id(SCORE_ID)


@dataclass(frozen=True, eq=False)
class Series:
    """A track's score, another of its metrics, or a component, on every case."""

    round_id: str
    """Empty for today's."""
    track: str
    key: str
    """The id of its column. Empty for the score."""
    column: str
    """The id of its column, even if it is the score. It stays the same from round to round."""
    aggregate: Aggregate
    values: pd.DataFrame
    """Ranked models by cases. A round has at most its public scores."""
    is_secret: NDArray[np.bool_]
    secret_cases: pd.Index
    weights: Floats
    """Of the secret cases."""
    total_weight: float
    parts: dict[str, float] = field(default_factory=dict)
    """Where it is a weighted sum, the weight of each component, by its key."""


def series_of(tracks: Iterable[TrackData]) -> list[Series]:
    """Those that have something to hide: a ranked model, and a private case that was tried."""

    def series(data: TrackData, column: str, how: Aggregate, values: Floats) -> Series:
        models, cases = pd.Index(data.grid.models)[data.ranked], pd.Index(data.grid.cases)
        parts = data.config.weights if column == metric_column_id(data.trials.whole) else {}
        return Series(
            round_id="",
            track=data.id,
            key="" if column == metric_column_id(data.chosen.leading) else column,
            column=column,
            aggregate=how,
            values=pd.DataFrame(values[data.ranked], models, cases),
            is_secret=data.secret,
            secret_cases=cases[data.secret],
            weights=data.weights[data.secret],
            total_weight=data.weights.sum(),
            parts={f"component:{name}": weight for name, weight in parts.items()},
        )

    found = []
    for data in tracks:
        if data.secret.any() and data.ranked.any():
            # Before its scale, so that one column is one quantity in whatever unit it is shown.
            found += [
                series(data, metric_column_id(name), own.aggregate, data.metrics[name] / own.scale)
                for name, own in data.chosen.settings.items()
            ]
            found += [series(data, f"component:{name}", "mean", own) for name, own in data.components.items()]
    return found


def earlier_series(tracks: Iterable[EarlierTrack]) -> list[Series]:
    """Those of stored rounds that rest on a case which is secret today."""
    return [
        Series(
            round_id=track.round_id,
            track=track.id,
            key="" if column == track.score_column else column,
            column=column,
            aggregate=how,
            values=track.public_scores.reindex(
                list(track.scores), columns=None if column == track.score_column else []
            ),
            is_secret=track.is_secret,
            secret_cases=track.weights.index[track.is_secret],
            weights=np.asarray(track.weights, np.float64)[track.is_secret],
            total_weight=track.total_weight,
        )
        for track in tracks
        if track.is_secret.any()
        for column, how in track.averaged.items()
    ]


def equations_over(all_series: list[Series]) -> Equations:
    """No equations yet. The secrets are the secret cases of each series, one series after another.

    Today's series come before those of rounds.
    """
    # 1. Series with the same values, as in a track and a subset of it, measure one quantity.
    quantity = {series: at for at, series in enumerate(all_series)}
    tracks_today = {series.track for series in all_series if not series.round_id}
    for first, second in combinations(all_series, 2):
        if quantity[first] == quantity[second]:
            continue
        if _continues(first, second, tracks_today) if second.round_id else _alike(first, second):
            old, new = quantity[second], quantity[first]
            quantity = {series: new if own == old else own for series, own in quantity.items()}

    # 2. A weighted score is no unknown of its own, but a sum of its components.
    sums: dict[int, dict[int, float]] = {}
    for score in (own for own in all_series if own.parts):
        of_track = (own for own in all_series if own.track == score.track and not own.round_id)
        parts = [part for part in of_track if part.key in score.parts]
        if len(parts) == len(score.parts):
            terms = sums[quantity[score]] = defaultdict(float)
            for part in parts:
                terms[quantity[part]] += score.parts[part.key]

    # 3. An unknown is one quantity on one case.
    secrets = [(quantity[series], case) for series in all_series for case in series.secret_cases]
    unknowns: dict[tuple[int, str], int] = {}
    entries = [
        (secret, unknowns.setdefault((term, case), len(unknowns)), factor)
        for secret, (own, case) in enumerate(secrets)
        for term, factor in sums.get(own, {own: 1.0}).items()
        if factor
    ]
    return Equations(*map(np.array, zip(*entries, strict=True)))


def _continues(later: Series, earlier: Series, tracks_today: set[str]) -> bool:
    """Whether a round's series measures what another does, for some model that both rank.

    A track that was run again counts too: the new scores would be a fair estimate of the old.
    """
    # A plain score may since have been declared as a metric, under another id.
    is_renamed = later.key == earlier.key == "" and _PLAIN_SCORE in (later.column, earlier.column)
    is_same_metric = later.column == earlier.column or is_renamed
    if not is_same_metric or later.values.index.intersection(earlier.values.index).empty:
        return False
    if later.track == earlier.track:
        return True
    if later.round_id or earlier.track in tracks_today:
        return False
    # The round's track is gone, and may have been renamed. Only its public scores can say that it was not.
    return bool(earlier.secret_cases.isin(later.secret_cases).any()) and _agree(
        later, earlier, earlier.values.columns.intersection(later.values.columns)
    )


def _alike(first: Series, second: Series) -> bool:
    """Whether they share a secret case, and at least half of the models with both have the same values."""
    secret = first.secret_cases.intersection(second.secret_cases)
    shared = first.values.columns.intersection(second.values.columns)
    return not secret.empty and _agree(first, second, secret.append(shared))


def _agree(first: Series, second: Series, cases: pd.Index) -> bool:
    models, cases = first.values.index.intersection(second.values.index), cases[:_CASES_COMPARED]
    ours, theirs = (series.values.loc[models, cases].to_numpy(float) for series in (first, second))
    has_both = ~np.isnan(ours + theirs).any(axis=1)
    same = np.isclose(ours[has_both], theirs[has_both], atol=0).all(axis=1)
    return bool(same.any() and same.mean() >= 0.5)
