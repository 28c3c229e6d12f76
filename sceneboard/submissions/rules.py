"""What each track asks of a submission. `check`, the build and the Submit section all work from this."""

import math
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
import pandas as pd

from sceneboard.model.metric import Metric
from sceneboard.problems import Problems
from sceneboard.scoring.registry import measures_files
from sceneboard.snapshot import Snapshot
from sceneboard.snapshot.columns import ColumnKey, ColumnRole, Columns, component_column, has_role
from sceneboard.standings.labels import heading
from sceneboard.standings.track_data import TrackData, track_data
from sceneboard.standings.trial_scores import TrialScores, trial_scores
from sceneboard.tasks.files import find_bundles
from sceneboard.tasks.finding import EVERY_TRACK, find_tasks
from sceneboard.tasks.task import TaskSource
from sceneboard.wording import counted


class Way(Enum):
    """What a team sends for a track."""

    TRIALS = auto()
    TOTALS = auto()
    ANSWERS = auto()
    OUTPUTS = auto()

    @property
    def is_scored_here(self) -> bool:
        return self in (Way.ANSWERS, Way.OUTPUTS)


class ColumnRule(NamedTuple):
    """A column of figures that a team's table may have. The bounds are before the metric's `scale`."""

    header: str
    label: str
    is_required: bool
    low: float
    high: float

    @property
    def span(self) -> str:
        """'0 to 1', '0 or more' or 'any number'."""
        if math.isinf(self.high):
            return "any number" if math.isinf(self.low) else f"{self.low:g} or more"
        return f"{self.low:g} to {self.high:g}"


@dataclass(frozen=True)
class TrackRules:
    """The defaults are those of a track that has only totals."""

    id: str
    name: str
    way: Way
    columns: dict[ColumnKey, ColumnRule]
    public: list[str] = field(default_factory=list)
    private: frozenset[str] = frozenset()
    dropped: frozenset[str] = frozenset()
    """The cases that left the track because they were blocked for every model."""
    runs: tuple[int, int] = (1, 1)
    """The fewest and the most that a ranked model has of a case."""
    may_miss: bool = False
    """Whether a missing case counts as a failure, and so leaves the model ranked."""
    tasks: list[TaskSource] = field(default_factory=list)
    groups: dict[str, dict[str, str]] = field(default_factory=dict)
    """Under each grouping, the group of each case."""

    @property
    def cases(self) -> set[str]:
        return {*self.public, *self.private}

    @property
    def runs_text(self) -> str:
        fewest, most = self.runs
        return f"{fewest} to {most} runs" if fewest < most else counted(most, "run")


def track_rules(snapshot: Snapshot) -> dict[str, TrackRules]:
    """For each track that takes submissions: not one of votes, nor an overall one."""
    tasks = find_tasks(snapshot.folder, snapshot.tracks, Problems())
    with_trials, with_totals = (set(rows["track"].unique()) for rows in (snapshot.trials, snapshot.totals))
    rules = {}
    for track_id, track in snapshot.tracks.items():
        name = track.name or heading(track_id)
        if track_id in with_trials:
            own_tasks = tasks.get(track_id) or tasks.get(EVERY_TRACK, [])
            rules[track_id] = _of_trials(
                snapshot, track_data(snapshot, track_id, Problems()), name, own_tasks
            )
        elif track_id in with_totals and not track.combine and track_id in snapshot.metrics:
            if snapshot.votes and track_id in snapshot.votes.tracks:
                continue
            totals = snapshot.totals[snapshot.totals["track"] == track_id]
            columns = _columns(
                snapshot, track_id, totals, trial_scores(snapshot, track_id, totals, Problems())
            )
            rules[track_id] = TrackRules(track_id, name, Way.TOTALS, columns)
    return rules


def _of_trials(snapshot: Snapshot, data: TrackData, name: str, tasks: list[TaskSource]) -> TrackRules:
    way, columns = _way(snapshot, data, tasks), _columns(snapshot, data.id, data.rows, data.trials)
    if way.is_scored_here:
        # Only what the scorer cannot know, such as a time, is the team's to state.
        columns = {key: rule for key, rule in columns.items() if has_role(key, ColumnRole.METRIC)}
    runs = data.grid.count(~np.isnan(data.trials.score))[data.ranked]
    runs = runs[runs > 0]
    with_rows = set(snapshot.trials["case"][snapshot.trials["track"] == data.id].unique())
    return TrackRules(
        id=data.id,
        name=name,
        way=way,
        columns=columns,
        public=[case for case in data.grid.cases if case not in snapshot.private_cases],
        private=snapshot.private_cases.intersection(data.grid.cases),
        dropped=frozenset(with_rows.intersection(data.config.cases or with_rows) - set(data.grid.cases)),
        runs=(int(runs.min()), int(runs.max())) if len(runs) else (1, 1),
        may_miss=data.config.missing == "zero",
        tasks=tasks if way is Way.ANSWERS else [],
        groups={name: dict(zip(data.grid.cases, own, strict=True)) for name, own in data.groupings.items()},
    )


def _way(snapshot: Snapshot, data: TrackData, tasks: list[TaskSource]) -> Way:
    if measures_files(data.config.scorer):
        return Way.OUTPUTS
    if not tasks or not (data.config.scorer or data.id in snapshot.scorers):
        return Way.TRIALS
    # A bundle brings its own gold, so a stranger's would prove nothing.
    bundles = {str(path) for paths in find_bundles(snapshot.folder, Problems()).values() for path in paths}
    return Way.TRIALS if bundles.intersection(data.rows["file"].unique()) else Way.ANSWERS


def _columns(
    snapshot: Snapshot, track_id: str, rows: pd.DataFrame, scores: TrialScores
) -> dict[ColumnKey, ColumnRule]:
    """Those that the benchmark's own entries fill, so that a submission adds no column to a board."""
    track, chosen = snapshot.tracks[track_id], snapshot.metrics[track_id]
    headers = Columns.of(snapshot.config).numbers

    def is_filled(key: ColumnKey) -> bool:
        return key in rows and bool(rows[key].notna().any())

    is_summed = bool(track.weights) and all(is_filled(component_column(part)) for part in track.weights)
    columns: dict[ColumnKey, ColumnRule] = {}
    for name, key in chosen.sources.items():
        own, metric = chosen.settings[name], scores.metrics[name].metric
        if is_filled(key) or (key == "score" and is_summed):
            low, high = _bounds(metric, bool(own.range), scores.metrics[name].values)
            is_required = name in chosen.rank_by and not (key == "score" and is_summed)
            header = track.column if key == "score" and track.column else headers.get(key, str(key))
            columns[key] = ColumnRule(header, metric.name, is_required, low / own.scale, high / own.scale)
    for name in filter(lambda name: is_filled(component_column(name)), scores.components):
        key, metric = component_column(name), scores.component_metric(name, track)
        low, high = _bounds(metric, False, rows[key].to_numpy())
        columns[key] = ColumnRule(headers[key], metric.name, is_summed and name in track.weights, low, high)
    return columns


def _bounds(metric: Metric, is_stated: bool, values: np.ndarray) -> tuple[float, float]:
    """A range that was only inferred binds where higher is better. An error may well pass 1."""
    if metric.range and is_stated:
        return metric.range
    if metric.range and not metric.lower_is_better:
        low, high = metric.range
        if not ((values < low - 1e-6) | (values > high + 1e-6)).any():
            return metric.range
    return -math.inf if (values < 0).any() else 0.0, math.inf
