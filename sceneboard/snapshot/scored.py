"""Runs the embedded scorer on a snapshot, and brings its results into the form of a table."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from sceneboard.cache import DEFAULT_CACHE, Cache
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.scoring import ScoredTrack, TrackScoring, score_folder
from sceneboard.snapshot.cells import text_cells
from sceneboard.snapshot.columns import TEXTS, group_column
from sceneboard.snapshot.config import CaseConfig, SiteConfig, TrackConfig
from sceneboard.snapshot.keys import MediaKey
from sceneboard.snapshot.site_file import read_site_config


@dataclass(frozen=True)
class Scored:
    config: SiteConfig
    """With each scorer's defaults, such as the list of cases, where site.yaml is silent."""
    rows: pd.DataFrame | None
    explanations: dict[MediaKey, dict[str, Any]]
    scorers: dict[str, str]


def scoring_settings(config: SiteConfig) -> dict[str, TrackScoring]:
    return {
        track_id: TrackScoring(track.scorer, track.scorer_hash, track.publish_answers)
        for track_id, track in config.tracks.items()
        if not track.combine
    }


def score(
    src: str | Path, cache: str | Path | None = None, problems: Problems | None = None
) -> dict[str, ScoredTrack]:
    """Score a snapshot's raw answers, or one evidence bundle, by track. Notes go to `problems`, if given."""
    src, problems = Path(src), problems or Problems()
    tracks = score_folder(src, read_scoring_settings(src), (), Cache(Path(cache or DEFAULT_CACHE)), problems)
    problems.raise_if_any()
    if not tracks:
        raise InputError(
            Problem(src, "", "there is nothing to score.", "add tasks/ and answers/, or bundles/.")
        )
    return tracks


def read_scoring_settings(src: Path) -> dict[str, TrackScoring]:
    if not src.is_dir():
        raise InputError(Problem(src, "", "this is not a folder.", "give the snapshot's folder as --src."))
    return scoring_settings(read_site_config(src))


def score_snapshot(folder: Path, config: SiteConfig, cache: Cache, problems: Problems) -> Scored:
    private = {name for name, case in config.cases.items() if case.private}
    scored = score_folder(folder, scoring_settings(config), private, cache, problems)
    tracks, cases = dict(config.tracks), dict(config.cases)
    for track_id, track in scored.items():
        stated = tracks.get(track_id, TrackConfig()).model_dump(exclude_unset=True)
        tracks[track_id] = TrackConfig.model_validate(
            {"cases": track.cases or None} | track.defaults | stated
        )
        for case_id, settings in track.case_settings.items():
            if settings:
                own = cases.get(case_id, CaseConfig())
                # A task or site.yaml can make a case private, and neither can undo the other.
                is_private = own.private or str(settings.get("private")).lower() not in (
                    "none",
                    "false",
                    "no",
                )
                cases[case_id] = own.model_copy(
                    update={"weight": settings.get("weight", own.weight), "private": is_private}
                )

    rows = pd.DataFrame([row for track in scored.values() for row in track.rows])
    for name in rows.columns.drop("row", errors="ignore"):
        if name == "file":
            rows[name] = rows[name].astype(str).astype("category")
        elif name in TEXTS or name.startswith(group_column("")):
            rows[name] = text_cells(rows[name], folder, problems)
        else:
            rows[name] = rows[name].astype(float)
    return Scored(
        config=config.model_copy(update={"tracks": tracks, "cases": cases}),
        rows=rows if len(rows) else None,
        explanations={
            MediaKey(*key): why for track in scored.values() for key, why in track.explanations.items()
        },
        scorers={track_id: str(track.scorer) for track_id, track in scored.items()},
    )
