"""Chooses the sub-scores of a track that has per-case results."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from sceneboard.model.metric import Metric
from sceneboard.problems import Problems
from sceneboard.snapshot.columns import component_weight_column
from sceneboard.standings.board import Column, FigureNote
from sceneboard.standings.costs import no_figure
from sceneboard.standings.figures import Floats
from sceneboard.standings.measures import Measure, aggregate
from sceneboard.standings.privacy.disclosure import Disclosure
from sceneboard.standings.sub_scores import (
    MOST_GROUPS,
    component_score,
    group_members,
    group_scores,
    metric_score,
    repeat_scores,
)
from sceneboard.standings.track_data import TrackData


@dataclass
class CaseColumns:
    shown: list[Measure] = field(default_factory=list)
    withheld: list[Column] = field(default_factory=list)
    """Those that would give away a private case."""

    def add(self, sub_score: Measure, is_allowed: bool) -> None:
        if is_allowed:
            self.shown.append(sub_score)
        elif sub_score.column:
            self.withheld.append(sub_score.column)


def case_columns(
    data: TrackData, disclosure: Disclosure, config_path: Path, problems: Problems
) -> CaseColumns:
    """Metrics, components, groups and repeated runs. One that would solve a private case is left out."""
    columns = CaseColumns()

    def allows(weights: Floats, series: str) -> bool:
        # Weights of its own may leave a model with only one private case in the mean.
        has_lone_secret = (np.count_nonzero(weights[:, data.secret], axis=1) == 1).any()
        return not has_lone_secret and disclosure.allows_mean(data.id, weights.sum(axis=0), series)

    for name in data.metrics if data.chosen.is_declared else ():
        measure, weights = metric_measure(data, name)
        # Those that rank were counted in with the scores.
        columns.add(measure, name in data.chosen.rank_by or allows(weights, measure.metric.id))

    for name, by_case in data.components.items():
        metric = data.trials.component_metric(name, data.config)
        means, weights = _summed_up(data, metric, name, data.trials.components[name], by_case)
        if not np.isnan(means).all():
            columns.add(component_score(metric, name, means, data.config), allows(weights, metric.id))

    if crowded := [name for name, groups in data.groupings.items() if len(set(groups)) > MOST_GROUPS]:
        message = f"'{crowded[0]}' splits the cases into more than {MOST_GROUPS} groups."
        problems.add(config_path, f"tracks.{data.id}.groups", message, "use a coarser grouping.")
    members = {} if crowded else group_members(data.groupings)
    # Beside a mean rank, a group has to say which metric it shows.
    of = data.trials.metric.name if len(data.chosen.rank_by) > 1 else ""
    groups = group_scores(data.trials.metric, data.score[data.ranked], data.weights, members, of)
    for sub_score, inside in zip(groups, members.values(), strict=True):
        columns.add(sub_score, disclosure.allows_mean(data.id, data.weights * inside))

    # Every k together would tell how many runs passed on each private case.
    for kind, sub_score in repeat_scores(data, every_k=not data.secret.any()):
        # The mean over runs is the score itself.
        columns.add(sub_score, kind == "mean" or disclosure.allows_pass_rate(data.id, kind == "every"))
    return columns


def metric_measure(data: TrackData, name: str) -> tuple[Measure, Floats]:
    """The column of a metric, for the ranked models, and the weight of each case in it."""
    own, by_case = data.trials.metrics[name], data.metrics[name]
    if name in data.chosen.rank_by:
        values, weights = aggregate(own.metric, by_case[data.ranked], data.weights), data.weights[None]
    else:
        values, weights = _summed_up(data, own.metric, name, own.values, by_case)
    counts = (~np.isnan(by_case[data.ranked])).sum(axis=1)

    def why_absent(count: int) -> FigureNote:
        # A count would tell on how many private cases the model failed.
        known = f"Known for only {count:,} of {len(data.weights):,} cases" if count else "Not measured"
        return no_figure("Not known for every case" if data.secret.any() else known)

    notes = [
        why_absent(count) if np.isnan(value) else None for value, count in zip(values, counts, strict=True)
    ]
    return metric_score(own.metric, name, values, notes), weights


def _summed_up(
    data: TrackData, metric: Metric, name: str, by_trial: Floats, by_case: Floats
) -> tuple[Floats, Floats]:
    """Each ranked model's figure, and the weight of each case in it: one row for all, or a row for each."""
    stated = data.rows.get(component_weight_column(name))
    if stated is None or stated.isna().all() or metric.aggregate != "mean":
        return aggregate(metric, by_case[data.ranked], data.weights), data.weights[None]
    # A table's trial beside an imported one states no weight of its own.
    weights = np.where(stated.isna(), data.weights[data.grid.case], stated)
    weights = np.where(np.isnan(data.trials.score), np.nan, weights)
    amounts = data.grid.mean(np.where(weights == 0, 0, weights * by_trial))[data.ranked]
    pooled = data.grid.mean(weights)[data.ranked]
    with np.errstate(invalid="ignore"):
        return np.divide(amounts.sum(axis=1), pooled.sum(axis=1), dtype=float), np.nan_to_num(pooled)
