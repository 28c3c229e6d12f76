"""Scores everything in a snapshot that has no score yet."""

import gc
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from sceneboard.cache import Cache
from sceneboard.model.trial import DEFAULT_TRACK
from sceneboard.problems import Problems
from sceneboard.scoring.bundles import score_bundles
from sceneboard.scoring.grading import score_answers
from sceneboard.scoring.job import ScoringJob
from sceneboard.scoring.trials import ScoredTrack, TrackScoring
from sceneboard.tasks.files import FilesToScore, find_files_to_score
from sceneboard.tasks.finding import EVERY_TRACK


def score_folder(
    folder: Path,
    settings: Mapping[str, TrackScoring],
    private: Collection[str],
    cache: Cache,
    problems: Problems,
) -> dict[str, ScoredTrack]:
    """Score answers/ against tasks/, and verify and score bundles/. Faults go to `problems`.

    The cases in `private` get no explanations. `sceneboard.score` works out which those are.
    """
    tracks = score_files(folder, find_files_to_score(folder, settings, problems), settings, cache, problems)
    for scored in tracks.values():
        scored.hide(private)
    return tracks


@contextmanager
def _collecting_garbage_seldom() -> Iterator[None]:
    """At its usual pace, the collector spends a third of the time on records that are all still in use."""
    usual = gc.get_threshold()
    gc.set_threshold(max(usual[0], 100_000))
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@_collecting_garbage_seldom()
def score_files(
    folder: Path, files: FilesToScore, settings: Mapping[str, TrackScoring], cache: Cache, problems: Problems
) -> dict[str, ScoredTrack]:
    """By track, for every case, private or not. A track with a faulty answer is left out."""
    job = ScoringJob(folder, settings, cache)
    tracks: dict[str, ScoredTrack] = {}

    # 1. Raw answers, against their tasks.
    answers = dict(files.answers)
    if trackless := answers.pop(EVERY_TRACK, None):
        track = default_track(settings, files.tasks)
        answers[track] = [*answers.get(track, ()), *trackless]
    for track, paths in answers.items():
        with problems.collecting():
            sources = files.tasks.get(track) or files.tasks.get(EVERY_TRACK, [])
            tracks[track] = score_answers(track, sources, paths, job, problems)

    # 2. Bundles, which bring their own.
    for scorer, paths in files.bundles.items():
        for track, scored in score_bundles(scorer, paths, job, problems):
            if tracks.setdefault(track, scored) is not scored:
                message = f"track '{track}' has both bundles and answers."
                problems.add(folder / "bundles", "", message, "give each its own track.")
    return tracks


def default_track(settings: Mapping[str, TrackScoring], with_tasks: Collection[str]) -> str:
    """Where files with no track level belong."""
    naming_a_scorer = [track for track, own in settings.items() if own.scorer]
    for candidates in ([*with_tasks], naming_a_scorer, [*settings]):
        if len(candidates) == 1 and candidates != [EVERY_TRACK]:
            return candidates[0]
    return DEFAULT_TRACK
