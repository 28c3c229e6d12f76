"""Decides which cases make up a track, and gathers what is known of each trial on them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sceneboard.model.settings import TrackConfig
from sceneboard.model.trial import Status
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.snapshot import Snapshot
from sceneboard.snapshot.columns import ColumnKey, group_column
from sceneboard.snapshot.joining import literal, report_trials
from sceneboard.snapshot.track_metrics import TrackMetrics
from sceneboard.standings.figures import Floats
from sceneboard.standings.grid import Grid
from sceneboard.standings.prices import TrialCosts, trial_costs
from sceneboard.standings.status_codes import CODES
from sceneboard.standings.trial_scores import TrialScores, trial_scores
from sceneboard.wording import name_some

MOST_MODELS = 2000
MOST_CELLS = 20_000_000


@dataclass(frozen=True)
class TrackData:
    id: str
    config: TrackConfig
    chosen: TrackMetrics
    rows: pd.DataFrame
    grid: Grid
    trials: TrialScores
    costs: TrialCosts
    status: NDArray[np.int8]
    """Models by cases, as are `score` and `cost`."""
    score: Floats
    cost: Floats
    weights: Floats
    private: NDArray[np.bool_]
    groupings: dict[str, list[str]]
    """Each case's group, or '', under each grouping."""
    dropped_cases: int
    """How many cases left the track because they were blocked for every model."""

    @cached_property
    def unfinished(self) -> NDArray[np.bool_]:
        return np.isnan(self.score) | (self.status == CODES[Status.PENDING])  # type: ignore[no-any-return]

    @cached_property
    def ranked(self) -> NDArray[np.bool_]:
        """Which models have finished every case."""
        return ~self.unfinished.any(axis=1)  # type: ignore[return-value]

    @cached_property
    def secret(self) -> NDArray[np.bool_]:
        """The private cases that some model tried. Any other has a known score, and so hides nothing."""
        return self.private & (self.status != CODES[Status.MISSING]).any(axis=0)  # type: ignore[no-any-return]

    @cached_property
    def components(self) -> dict[str, Floats]:
        """By name, models by cases."""
        failure = self.trials.metrics[self.trials.whole].failure
        if failure is not None:
            failure /= self.chosen.settings[self.trials.whole].scale
        by_case = {
            name: self._by_case(values, failure if name in self.config.weights else None)
            for name, values in self.trials.components.items()
        }
        return {name: means for name, means in by_case.items() if not np.isnan(means).all()}

    @cached_property
    def metrics(self) -> dict[str, Floats]:
        """By the author's id, models by cases."""
        return {
            name: self.score if name == self.chosen.leading else self._by_case(own.values, own.failure)
            for name, own in self.trials.metrics.items()
        }

    def _by_case(self, values: Floats, failure: float | None) -> Floats:
        means = self.grid.mean(values)
        # A mean over only some of a case's runs would not go with its score.
        means[self.grid.count(~np.isnan(self.trials.score) & np.isnan(values)) > 0] = np.nan
        if self.config.missing == "zero" and failure is not None:
            means[self.status == CODES[Status.MISSING]] = failure
        return means


def track_data(snapshot: Snapshot, track_id: str, problems: Problems) -> TrackData:
    """Lay one track's trials out as models by cases. Raises InputError if no trial counts."""
    track = snapshot.tracks[track_id]

    # 1. Choose the cases: those listed, less those that were blocked for every model.
    rows = snapshot.trials[snapshot.trials["track"] == track_id]
    cases = list(dict.fromkeys(track.cases or rows["case"].unique()))
    listed = rows["case"].isin(cases)
    if not listed.all():
        others = name_some(rows["case"][~listed].unique())
        problems.note(
            f"Track '{track_id}' does not list these cases, so their trials are left out: {others}."
        )

    dropped = set() if track.blocked == "zero" else _blocked_for_all(rows, listed)
    cases = [case for case in cases if case not in dropped]
    if dropped or not listed.all():
        rows = rows[rows["case"].isin(cases)]
    if rows.empty:
        message = f"track '{track_id}' has no trial that counts: every case is blocked or unlisted."
        raise InputError(
            Problem(snapshot.folder, "", message, f"run it again, or correct `tracks.{track_id}.cases`.")
        )

    # 2. Settle each trial, and average each case over its runs.
    grid = Grid.of(rows, cases)
    check_size(rows, *grid.shape)
    trials = trial_scores(snapshot, track_id, rows, problems)
    costs = trial_costs(snapshot, track_id, rows, trials, problems)
    status, score = grid.highest(trials.status), grid.mean(trials.score)
    if track.missing == "zero":
        score[status == CODES[Status.MISSING]] = trials.failure_score

    # 3. Add what is known of each case.
    stated = {name: case.weight for name, case in snapshot.config.cases.items()}
    stated |= snapshot.case_weights.get(track_id, {})
    usual = pd.Series([stated.get(case, 1.0) for case in cases])
    weights = np.asarray(_per_case(rows, "weight", grid, problems).fillna(usual), np.float64)
    return TrackData(
        id=track_id,
        config=track,
        chosen=snapshot.metrics[track_id],
        rows=rows,
        grid=grid,
        trials=trials,
        costs=costs,
        status=status,
        score=score,
        cost=grid.mean(costs.usd),
        weights=weights,
        private=np.array([case in snapshot.private_cases for case in cases]),
        groupings=_groupings(snapshot, track, rows, grid, problems),
        dropped_cases=len(dropped),
    )


def _blocked_for_all(rows: pd.DataFrame, listed: "pd.Series[bool]") -> set[str]:
    """The cases that every model tried, and on which every run was blocked."""
    blocked = rows["status"] == Status.BLOCKED
    if not blocked.any():
        return set()
    models = rows[blocked & listed].groupby("case", observed=True)["model"].nunique()
    tried_by_all = models.index[models == rows["model"][listed].nunique()]
    return set(tried_by_all) - set(rows["case"][~blocked].unique())


def check_size(rows: pd.DataFrame, models: int, cases: int) -> None:
    """Raise InputError for a track so large that its columns were probably mixed up."""
    if models > MOST_MODELS or models * cases > MOST_CELLS:
        message = (
            f"a track has {models:,} models and {cases:,} cases. The limits are {MOST_MODELS:,} models, "
            f"and {MOST_CELLS:,} models times cases."
        )
        raise InputError(
            Problem(
                rows["file"].iloc[0], "", message, "check that the model and case columns are the right ones."
            )
        )


def _groupings(
    snapshot: Snapshot, track: TrackConfig, rows: pd.DataFrame, grid: Grid, problems: Problems
) -> dict[str, list[str]]:
    configured = [
        snapshot.config.cases[case].groups if case in snapshot.config.cases else {} for case in grid.cases
    ]
    groupings = {}
    for name in dict.fromkeys([*track.groups, *(name for groups in configured for name in groups)]):
        from_table = _per_case(rows, group_column(name), grid, problems).astype(object).fillna("")
        groupings[name] = [
            groups.get(name, cell) for groups, cell in zip(configured, from_table, strict=True)
        ]
    return groupings


def _per_case(rows: pd.DataFrame, column: ColumnKey, grid: Grid, problems: Problems) -> "pd.Series[Any]":
    """A column that describes the case, not the trial: its one value for each case, or NaN."""
    if column not in rows:
        return pd.Series(np.nan, range(len(grid.cases)))
    given = rows[["case", column, "file", "row"]].assign(position=grid.case)
    given = given[given[column].notna() & (given[column] != "")].drop_duplicates(["position", column])
    clashes = given["position"].duplicated()
    message = f"case '{{case}}' has another {literal(column)} in an earlier row."
    report_trials(problems, given[clashes], message, "make them agree.")
    return given[~clashes].set_index("position")[column].reindex(range(len(grid.cases)))
