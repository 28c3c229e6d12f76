"""Gives every row a track and that track's score column."""

from collections.abc import Collection
from pathlib import Path

import numpy as np
import pandas as pd

from sceneboard.problems import InputError, Problem, name_some
from sceneboard.snapshot.columns import component_column, score_column
from sceneboard.snapshot.config import SiteConfig
from sceneboard.snapshot.joining import constant, stack

DEFAULT_TRACK = "results"


def with_tracks(rows: pd.DataFrame, config: SiteConfig, path: Path, taken: Collection[str]) -> pd.DataFrame:
    """Without a track column there is one track, or one for each track in site.yaml that has its own column.

    `taken` lists the tracks that get their rows elsewhere.
    """
    if "track" not in rows:
        tracks = _tracks_by_column(rows, config, path, taken)
        rows = stack([rows.assign(track=constant(track, len(rows))) for track in tracks])

    scores = rows["score"].to_numpy() if "score" in rows else np.full(len(rows), np.nan)
    for track_id in rows["track"].cat.categories.intersection(list(config.tracks)):
        column = config.tracks[track_id].column
        if score_column(track_id) in rows and (column or "score" not in rows or len(config.tracks) > 1):
            scores = np.where(rows["track"] == track_id, rows[score_column(track_id)], scores)
        elif column:
            message = f"there is no column '{column}', which holds the score of track '{track_id}'."
            raise InputError(
                Problem(path, "header", message, f"correct `tracks.{track_id}.column` in site.yaml.")
            )
    return rows.drop(columns=[name for name in rows if str(name).startswith(score_column(""))]).assign(
        score=scores
    )


def _tracks_by_column(
    rows: pd.DataFrame, config: SiteConfig, path: Path, taken: Collection[str]
) -> list[str]:
    candidates = [name for name, track in config.tracks.items() if not track.combine and name not in taken]
    if len(candidates) <= 1:
        return candidates or [DEFAULT_TRACK]
    own_column = [
        name
        for name in candidates
        if config.tracks[name].column
        or score_column(name) in rows
        or any(component_column(part) in rows for part in config.tracks[name].weights)
    ]
    by_weights = [name for name in own_column if score_column(name) not in rows]
    if not own_column or ("score" in rows and len(by_weights) > 1):
        message = f"there is no track column, but site.yaml has several tracks: {name_some(candidates)}."
        fix = "add a `track` column, or name each track's score column in `tracks.<id>.column`."
        raise InputError(Problem(path, "header", message, fix))
    return own_column
