"""Ranks a field by the metrics that its track chooses: by one, or by a weighted mean of ranks on several."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from sceneboard.model.metric import SCORE_ID, Metric, Rounding
from sceneboard.snapshot.track_metrics import TrackMetrics
from sceneboard.standings.board import Exclusion
from sceneboard.standings.figures import Floats, weight_text
from sceneboard.standings.measures import Measure
from sceneboard.standings.notes import in_words
from sceneboard.standings.ranking import Field
from sceneboard.standings.trial_metrics import metric_column_id

SHARED_RANKS = "Equal numbers share the better rank."


def mean_rank_metric(rounding: Rounding) -> Metric:
    """The score of a board that ranks by a mean of ranks."""
    return Metric(SCORE_ID, "Mean rank", "lower", decimals=2, rounding=rounding, axis="linear")


def mean_ranks(measures: Sequence[Measure], weights: Sequence[float]) -> Floats:
    """Each model's weighted mean of its ranks. NaN for one that lacks any of the measures."""
    return np.asarray(np.average([own.places for own in measures], axis=0, weights=weights))


def ranked_as_chosen(
    field: Field, metrics: TrackMetrics, rounding: Rounding
) -> tuple[Field, list[Exclusion]]:
    """The field that ranks, and the models that do not because they lack a figure that it ranks by.

    `field` has the track's leading metric as its score.
    """
    ids = [metric_column_id(name) for name in metrics.rank_by] if metrics.is_declared else [SCORE_ID]

    # 1. Set aside the models that lack one.
    lacks_one = np.asarray(np.isnan([field.measures[key].values for key in ids]).any(axis=0))
    excluded = [
        Exclusion(field.models[at], _why_not(field, int(at), ids)) for at in np.flatnonzero(lacks_one)
    ]
    field = field.only(~lacks_one)
    if len(ids) == 1:
        return replace(field, ranked_by=ids[0]), excluded

    # 2. Rank the others among themselves. A mean of ranks is no mean over cases, so it has no interval.
    weights = list(metrics.rank_by.values())
    score = Measure(mean_rank_metric(rounding), mean_ranks([field.measures[key] for key in ids], weights))
    rank_weights = dict(zip(ids, weights, strict=True))
    return replace(field, score=score, sample=None, rank_weights=rank_weights), excluded


def _why_not(field: Field, model: int, ids: list[str]) -> str:
    lacking = [key for key in ids if np.isnan(field.measures[key].values[model])]
    if lacking == [SCORE_ID]:
        return "no score reported"
    names = in_words([field.measures[key].metric.name for key in lacking], "or")
    return f"no {names}" + ("" if field.cases else " reported")


def weighed_names(weights: Mapping[str, float]) -> str:
    """'PSNR and Size', or 'PSNR (weight 1) and Size (weight 3)' where the weights differ."""
    if len(set(weights.values())) == 1:
        return in_words(list(weights))
    return in_words([f"{name} (weight {weight_text(weight)})" for name, weight in weights.items()])


def mean_rank_notes(field: Field) -> list[str]:
    """The sentences that explain a track's mean rank, if it has one."""
    if not field.rank_weights:
        return []
    names = weighed_names({field.measures[key].metric.name: own for key, own in field.rank_weights.items()})
    return [f"Mean rank is the mean of a model's ranks on {names}. {SHARED_RANKS}"]
