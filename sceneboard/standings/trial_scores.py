"""Settles each trial's status and score."""

import math
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sceneboard.model.metric import SCORE_ID, Metric
from sceneboard.model.settings import TrackConfig
from sceneboard.model.trial import Status
from sceneboard.problems import Problems
from sceneboard.snapshot import Snapshot
from sceneboard.snapshot.columns import component_column
from sceneboard.snapshot.joining import report_trials
from sceneboard.snapshot.site_file import site_file
from sceneboard.standings.figures import Floats
from sceneboard.standings.labels import heading
from sceneboard.standings.mixed_scales import check_one_scale
from sceneboard.standings.snapping import snap, usual_size
from sceneboard.standings.status_codes import CODES
from sceneboard.standings.trial_metrics import MetricCells, TrialMetric

TOLERATED_DIFFERENCE = 0.001


@dataclass(frozen=True)
class TrialScores:
    """Arrays in the order of the track's rows. NaN is no score."""

    status: NDArray[np.int8]
    score: Floats
    """The value of the track's leading metric."""
    components: dict[str, Floats]
    metric: Metric
    """The score's."""
    failure_score: float
    """What an invalid trial scores, and a missing or blocked one where the track counts those."""
    metrics: dict[str, TrialMetric]
    """By the author's id. A track that declares none has `score`."""
    whole: str
    """The id of the metric that the components are parts of."""

    def component_metric(self, name: str, track: TrackConfig) -> Metric:
        """A component has the direction of its whole, and its stated decimals unless of another size."""
        label, size = track.components.get(name) or heading(name), usual_size(self.components[name])
        like = self.metrics[self.whole].metric
        is_alike = like.usual_size / 10 < size < like.usual_size * 10
        return Metric(
            f"component:{name}",
            label,
            like.better,
            like.range,
            decimals=like.decimals if is_alike else None,
            rounding=like.rounding,
            usual_size=size,
        )


def trial_scores(snapshot: Snapshot, track_id: str, rows: pd.DataFrame, problems: Problems) -> TrialScores:
    """The status, metrics and components of each of a track's `rows`. Faults go to `problems`."""
    track, chosen = snapshot.tracks[track_id], snapshot.metrics[track_id]

    # 1. Only a trial with no status, or a scored one, may have a score.
    names = [name for name in {**track.weights, **track.components} if component_column(name) in rows]
    components = {name: rows[component_column(name)].to_numpy() for name in names}
    stated = np.array(
        [CODES[Status(name)] if name else -1 for name in rows["status"].cat.categories], np.int8
    )
    stated = stated[rows["status"].cat.codes]
    counted = (stated == -1) | (stated == CODES[Status.SCORED])
    failed = (stated == CODES[Status.INVALID]) | (
        (stated == CODES[Status.BLOCKED]) & (track.blocked == "zero")
    )
    supplied = _supplied_or_weighted(rows, counted, components, track, problems)

    def cells_of(name: str) -> MetricCells:
        source, own = chosen.sources[name], chosen.settings[name]
        values = supplied if source == "score" else rows.reindex(columns=[source]).to_numpy(float)[:, 0]
        stands = counted if name in chosen.rank_by else counted | failed
        values = np.where(stands, values * own.scale, np.nan)
        return MetricCells(name, own, chosen.setting_path(track_id, name), rows, values)

    # 2. A trial with no value of the leading metric is pending.
    cells = {name: cells_of(name) for name in chosen.settings}
    is_blank = np.isnan(cells[chosen.leading].values)
    fix = "fill it in, or set the status to invalid, blocked or pending."
    unscored = rows[(stated == CODES[Status.SCORED]) & is_blank]
    if not (chosen.is_declared and track.scorer):  # A scorer may well find that one metric does not apply.
        report_trials(problems, unscored, "the status is scored, but the score is blank.", fix)
    status = np.where(counted, np.where(is_blank, CODES[Status.PENDING], CODES[Status.SCORED]), stated)

    # 3. A failed trial gets each metric's value for failure.
    metrics = {}
    for name, own in cells.items():
        if not track.scorer:
            check_one_scale(own, name in chosen.rank_by, problems)
        if name in chosen.rank_by:
            metrics[name] = own.ranking(failed, track.missing == "zero", site_file(snapshot.folder), problems)
        else:
            metrics[name] = own.beside(failed, problems)

    # 4. So do the weighted components. Only they are known to share the scale of their whole.
    whole = next((name for name, source in chosen.sources.items() if source == "score"), chosen.leading)
    failure = metrics[whole].failure
    for name, values in components.items():
        is_known = name in track.weights and failure is not None
        on_failure = (failure or 0) / chosen.settings[whole].scale if is_known else values
        components[name] = np.where(
            failed, on_failure, np.where(status == CODES[Status.SCORED], values, np.nan)
        )
    score = metrics[chosen.leading]
    metric = replace(score.metric, id=SCORE_ID)
    return TrialScores(
        status.astype(np.int8), score.values, components, metric, score.failure or 0.0, metrics, whole
    )


def _supplied_or_weighted(
    rows: pd.DataFrame,
    counted: NDArray[np.bool_],
    parts: dict[str, Floats],
    track: TrackConfig,
    problems: Problems,
) -> Floats:
    """The `score` column, which wins over the weighted sum of the components."""
    score = np.where(counted, rows["score"].to_numpy(), np.nan)
    if not track.weights or any(name not in parts for name in track.weights):
        return score
    # Thirds typed as 0.3333333 fall short of 1, which would show a perfect score as 0.999.
    total = math.fsum(track.weights.values())
    weighted = np.where(
        counted, sum(weight / total * parts[name] for name, weight in track.weights.items()), np.nan
    )
    _note_disagreement(rows, score, weighted, problems)
    return np.where(np.isnan(score), weighted, score)


def _note_disagreement(rows: pd.DataFrame, supplied: Floats, weighted: Floats, problems: Problems) -> None:
    gaps = np.abs(supplied - weighted)
    if np.isnan(gaps).all():
        return
    # Among small scores, 0.001 would hide any difference.
    size = usual_size(supplied)
    differs = snap(gaps, size) > min(TOLERATED_DIFFERENCE, size / 10)
    for position in np.flatnonzero(differs)[:10]:
        row = rows.iloc[position]
        problems.note(
            f"{row['file']}, row {row['row']}: the score of '{row['model']}' on '{row['case']}', "
            f"{supplied[position]:.6g}, differs from the weighted sum of its components, "
            f"{weighted[position]:.6g}. The supplied score is used."
        )
    if differs.sum() > 10:
        problems.note(f"In all, {differs.sum():,} scores differ from their weighted components.")
