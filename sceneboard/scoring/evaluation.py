"""The pipeline's second step: runs the scorers, and brings their trials into the form of a table."""

from collections.abc import Callable, Mapping
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from sceneboard.cache import Cache
from sceneboard.model.metric_settings import MetricConfig
from sceneboard.model.settings import SiteConfig, TrackConfig
from sceneboard.model.trial import TrialId
from sceneboard.problems import Problems
from sceneboard.scoring.judged import read_judged
from sceneboard.scoring.measuring.gold import without_gold
from sceneboard.scoring.measuring.track import MeasuredTrack, measure_tracks
from sceneboard.scoring.tracks import score_files
from sceneboard.scoring.trials import ScoredTrack, TrackScoring
from sceneboard.snapshot.cells import text_cells
from sceneboard.snapshot.columns import (
    ColumnKey,
    component_column,
    component_weight_column,
    group_column,
)
from sceneboard.snapshot.reader import Scores, Snapshot, SnapshotFiles, with_results
from sceneboard.snapshot.replaced_runs import without_replaced_runs


def evaluate(files: SnapshotFiles, cache: Cache, problems: Problems) -> Snapshot:
    """Score the snapshot's answers, bundles and outputs, and join those trials to the ones in its tables."""
    folder = files.folder
    judged = read_judged(files, cache, problems)
    tracks = score_files(
        folder, judged.others(files.to_score), scoring_settings(files.config), cache, problems
    )
    measured = measure_tracks(files, cache, problems)
    tracks |= measured | judged.tracks
    scores = Scores(
        config=judged.noted_in(with_defaults(files.config, tracks)),
        rows=as_table(tracks, folder, problems),
        explanations={key: why for track in tracks.values() for key, why in track.explanations.items()},
        derived=[file for track in tracks.values() for trial in track.trials for file in trial.derived],
        scorers={track_id: str(track.scorer) for track_id, track in tracks.items()},
        metrics={track_id: _declared_metrics(track) for track_id, track in tracks.items()},
        measured=frozenset([*measured, *judged.notes]),
        case_weights={
            track_id: {case: task.weight for case, task in track.tasks.items() if task.weight}
            for track_id, track in tracks.items()
        },
        marked=marked_by_answers(tracks),
    )
    snapshot = with_results(files, scores, cache, problems)
    return without_replaced_runs(without_gold(snapshot, measured, problems) if measured else snapshot)


def marked_by_answers(tracks: Mapping[str, ScoredTrack]) -> set[str]:
    """The private cases. An answer with no task counts too, since other tracks may have its case."""
    marked = {trial.id.case for track in tracks.values() for trial in track.trials if trial.private}
    orphans = (answer for track in tracks.values() for answer in track.orphans)
    return marked | {answer["case"] for answer in orphans if answer["is_private"]}


def _declared_metrics(track: ScoredTrack) -> dict[str, MetricConfig]:
    if isinstance(track, MeasuredTrack):
        return track.metrics
    return {name: MetricConfig(**own) for name, own in track.defaults.get("declared", {}).items()}


def scoring_settings(config: SiteConfig) -> dict[str, TrackScoring]:
    """What site.yaml says about scoring each track that has trials of its own."""
    return {
        track_id: TrackScoring(track.scorer, track.scorer_hash, track.publish_answers)
        for track_id, track in config.tracks.items()
        if not track.combine
    }


def with_defaults(config: SiteConfig, scored: dict[str, ScoredTrack]) -> SiteConfig:
    """A copy of the settings, with what the scorers say of their tracks."""
    tracks = dict(config.tracks)
    for track_id, track in scored.items():
        stated = tracks.get(track_id, TrackConfig()).model_dump(exclude_unset=True)
        if isinstance(track, MeasuredTrack):
            stated["note"] = f"{track.definitions}\n\n{stated.get('note', '')}".strip()
        defaults = {key: value for key, value in track.defaults.items() if key != "declared"}
        tracks[track_id] = TrackConfig.model_validate(
            {"cases": list(track.tasks) or None, **defaults, **stated}
        )
    return config.model_copy(update={"tracks": tracks})


def as_table(scored: dict[str, ScoredTrack], folder: Path, problems: Problems) -> pd.DataFrame | None:
    """The trials as the table readers give theirs, or None. A column that no trial fills is left out."""
    trials = [trial for track in scored.values() for trial in track.trials]
    if not trials:
        return None

    def spread(
        values: list[Mapping[str, Any] | None], key: Callable[[str], ColumnKey]
    ) -> dict[ColumnKey, Any]:
        names = dict.fromkeys(chain.from_iterable(filter(None, values)))
        return {key(name): [own.get(name) if own else None for own in values] for name in names}

    texts: dict[ColumnKey, list[Any]] = {
        **{name: list(map(attrgetter(f"id.{name}"), trials)) for name in TrialId._fields},
        "status": [str(trial.status) for trial in trials],
        **spread([trial.groups for trial in trials], group_column),
    }
    numbers: dict[ColumnKey, list[Any]] = {
        "score": [trial.score for trial in trials],
        **spread([trial.usage for trial in trials], str),
        **spread([trial.metrics for trial in trials], component_column),
        **spread([trial.metric_weights for trial in trials], component_weight_column),
    }
    if any(trial.weight is not None for trial in trials):
        numbers["weight"] = [trial.weight for trial in trials]
    if any(trial.private for trial in trials):
        numbers["private"] = [trial.private or None for trial in trials]
    return pd.DataFrame(
        {
            **{key: text_cells(pd.Series(cells, name=key), folder, problems) for key, cells in texts.items()},
            **{key: np.array(cells, dtype=float) for key, cells in numbers.items()},
            "file": pd.Series([trial.file for trial in trials]).astype("category"),
            "row": [trial.line or 1 for trial in trials],
        }
    )
