"""Sub-scores by component, by case group and over repeated runs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, islice
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from sceneboard.model.metric import SHARE, Metric
from sceneboard.model.settings import TrackConfig
from sceneboard.standings.board import FigureNote
from sceneboard.standings.figures import Floats, snapped, weight_text
from sceneboard.standings.labels import heading
from sceneboard.standings.measures import Measure, aggregate
from sceneboard.standings.track_data import TrackData
from sceneboard.wording import counted

MOST_GROUPS = 100
Repeat = Literal["mean", "any", "every"]


def metric_score(
    metric: Metric, name: str, values: Floats, notes: Sequence[FigureNote | None] = ()
) -> Measure:
    """The column of the metric that the author calls `name`, from each model's value."""
    return Measure.of(metric, values, notes if any(notes) else ()).in_column("metric", "", subject=name)


def component_score(metric: Metric, name: str, values: Floats, track: TrackConfig) -> Measure:
    """The column of the component `name`, from each model's value."""
    detail = f"weight {weight_text(track.weights[name])}" if name in track.weights else ""
    return Measure.of(metric, values).in_column("component", "Components", detail, name)


def group_members(groupings: dict[str, list[str]]) -> dict[tuple[str, str], NDArray[np.bool_]]:
    """For each grouping and group, which cases are in it."""
    arrays = {grouping: np.array(groups, dtype=object) for grouping, groups in groupings.items()}
    return {
        (grouping, group): arrays[grouping] == group
        for grouping, groups in groupings.items()
        for group in dict.fromkeys(groups)
        if group
    }


def group_scores(
    metric: Metric,
    scores: Floats,
    weights: Floats,
    members: dict[tuple[str, str], NDArray[np.bool_]],
    of: str = "",
) -> list[Measure]:
    """For each group of `members`, the score over its cases. `scores` is models by cases.

    `of` names the metric in the heading, where the board has others.
    """

    def group_score(grouping: str, group: str, inside: NDArray[np.bool_]) -> Measure:
        own = replace(metric, id=f"group:{grouping}:{group}", name=heading(group))
        measure = Measure.of(own, aggregate(own, scores[:, inside], weights[inside]))
        return measure.in_column(
            "group",
            f"{of} by {grouping}" if of else heading(grouping),
            counted(int(inside.sum()), "case"),
            group,
        )

    return [group_score(grouping, group, inside) for (grouping, group), inside in members.items()]


def repeat_scores(data: TrackData, every_k: bool) -> list[tuple[Repeat, Measure]]:
    """mean@k, pass@k and pass^k, where k is the most runs that a model has of every case.

    `every_k` adds the pass figures of each smaller k, as optional columns. Each needs k runs.
    """
    # 1. Choose the largest k.
    grid, trials, ranked, metric = data.grid, data.trials, data.ranked, data.trials.metric
    has_score = ~np.isnan(trials.score)
    runs = grid.count(has_score)[ranked]
    fewest = runs.min(axis=1)
    most = int(fewest.max(initial=0))
    if most < 2:
        return []

    def sub_score(like: Metric, label: str, k: int, detail: str, by_case: Floats) -> Measure:
        own = replace(like, id=f"{label}{k}", name=f"{label}{k}", rounding=metric.rounding)
        measure = Measure.of(own, np.where(fewest >= k, aggregate(own, by_case, data.weights), np.nan))
        return measure.in_column("repeat", "Repeated runs", detail, own.id, is_optional=k < most)

    scores: list[tuple[Repeat, Measure]] = []
    if len(data.chosen.rank_by) == 1:
        scores.append(
            ("mean", sub_score(metric, "mean@", most, "mean over runs", grid.mean(trials.score)[ranked]))
        )

    # 2. Find the score at which a run passes, if there is one.
    threshold = data.config.pass_score
    if threshold is None and np.isin(trials.score[has_score], (0, 1)).all() and not metric.lower_is_better:
        threshold = 1
    if threshold is None:
        return scores

    # 3. Work out each case's chance that any, or every one, of k runs passes.
    passes = grid.count(metric.sign * (snapped(metric, trials.score) - threshold) >= 0)[ranked]
    first = 1 if every_k else most
    for k, none_pass in islice(enumerate(all_drawn_from(runs - passes, runs), 1), first - 1, most):
        scores.append(("any", sub_score(SHARE, "pass@", k, "any run passes", 1 - none_pass)))
    for k, all_pass in islice(enumerate(all_drawn_from(passes, runs), 1), first - 1, most):
        scores.append(("every", sub_score(SHARE, "pass^", k, "every run passes", all_pass)))
    return scores


def all_drawn_from(subset: NDArray[np.intp], runs: NDArray[np.intp]) -> Iterator[Floats]:
    """For each k from 1, the chance that k different runs are in the subset: C(subset, k) / C(runs, k)."""
    chance = np.ones(runs.shape)
    for drawn in count():
        chance = chance * (np.maximum(subset - drawn, 0) / np.maximum(runs - drawn, 1))
        yield chance
