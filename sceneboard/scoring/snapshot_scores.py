"""Scores a snapshot without building it, as `sceneboard score` does."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from sceneboard.cache import DEFAULT_CACHE, Cache
from sceneboard.model.settings import SiteConfig
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.scoring.evaluation import as_table, marked_by_answers, scoring_settings, with_defaults
from sceneboard.scoring.judged import read_judged
from sceneboard.scoring.measuring.track import measure_tracks
from sceneboard.scoring.tracks import score_files
from sceneboard.scoring.trials import ScoredTrack, TrackScoring
from sceneboard.snapshot.private_cases import decide_privacy
from sceneboard.snapshot.reader import SnapshotFiles, read_snapshot
from sceneboard.snapshot.results import read_results
from sceneboard.snapshot.table_files import IMPORTED


def score(
    src: str | Path,
    cache: str | Path | None = None,
    problems: Problems | None = None,
    *,
    ignore_pins: bool = False,
) -> dict[str, ScoredTrack]:
    """Score a snapshot's raw answers and outputs, or one evidence bundle, by track. Notes go to `problems`.

    The cases that a build would keep private have `private` in their rows, and no explanations.
    `ignore_pins` scores a track whatever its `scorer_hash`, as a replay must.
    """
    src, problems, store = Path(src), problems or Problems(), Cache(Path(cache or DEFAULT_CACHE))
    files = read_settled(src, problems)
    if ignore_pins:
        files = replace(files, config=_without_pins(files.config))
    judged, settings = read_judged(files, store, problems), scoring_settings(files.config)
    tracks = score_files(src, judged.others(files.to_score), settings, store, problems) | judged.tracks
    tracks |= measure_tracks(files, store, problems)
    problems.raise_if_any()
    if not tracks:
        fix = "add tasks/ and answers/, or bundles/; or name a `scorer` of outputs in site.yaml."
        raise InputError(Problem(src, "", "there is nothing to score.", fix))

    config = with_defaults(files.config, tracks)
    trials, marked = _every_trial(src, config, tracks, problems)
    private = decide_privacy(src, config, trials, marked | marked_by_answers(tracks), store, problems)
    problems.raise_if_any()
    for track in tracks.values():
        track.hide(private)
    store.prune()
    return tracks


def _without_pins(config: SiteConfig) -> SiteConfig:
    tracks = {name: track.model_copy(update={"scorer_hash": ""}) for name, track in config.tracks.items()}
    return config.model_copy(update={"tracks": tracks})


def _every_trial(
    src: Path, config: SiteConfig, tracks: dict[str, ScoredTrack], problems: Problems
) -> tuple[pd.DataFrame, set[str]]:
    """The scored trials and those in tables, and the cases that tables mark. Their faults are the build's."""
    ids = [(trial.id.track, trial.id.case) for track in tracks.values() for trial in track.trials]
    rows = pd.DataFrame(ids, columns=["track", "case"])
    if not any(path.stem.lower() in ("data", IMPORTED, "components") for path in src.iterdir()):
        return rows, set()
    try:
        results = read_results(src, config, as_table(tracks, src, Problems()), Problems())
    except InputError as error:
        problems.note(f"A `private` column in the tables is not applied. {error.problems[0].fault}")
        return rows, set()
    return results.trials, results.marked


def read_scoring_settings(src: Path) -> dict[str, TrackScoring]:
    """What the snapshot's site.yaml says about scoring each track."""
    return scoring_settings(read_settled(src, Problems()).config)


def read_settled(src: Path, problems: Problems) -> SnapshotFiles:
    """Read site.yaml and find the files, or raise an InputError."""
    files = read_snapshot(src, problems)
    problems.raise_if_any()
    return files
