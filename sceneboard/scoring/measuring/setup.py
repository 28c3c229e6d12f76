"""Finds the tracks whose scorers measure files, each with its options and its cases."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from sceneboard.artifacts.case_frames import case_frames
from sceneboard.cache import Cache
from sceneboard.model.spelling import suggestion
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.scoring.artifact_scorer import ArtifactScorer
from sceneboard.scoring.job import check_pin
from sceneboard.scoring.measuring.cases import CaseFiles, find_cases, without_textures
from sceneboard.scoring.registry import ScorerStamp, UnknownScorer, find_any_scorer, measures_files
from sceneboard.snapshot.reader import SnapshotFiles
from sceneboard.snapshot.site_file import site_file


class TrackToMeasure(NamedTuple):
    id: str
    scorer: ArtifactScorer[Any]
    stamp: ScorerStamp
    cases: list[CaseFiles]


def tracks_to_measure(files: SnapshotFiles, cache: Cache, problems: Problems) -> Iterator[TrackToMeasure]:
    """A track with a fault in its settings, or with no ground truth, is reported and left out."""
    folder, config, site = files.folder, files.config, site_file(files.folder)
    frames = None
    for track, settings in config.tracks.items():
        try:
            is_measured = measures_files(settings.scorer)
        except UnknownScorer as error:
            problems.add(site, f"tracks.{track}.scorer", error.message, error.fix)
            continue
        if not is_measured:
            if settings.options:
                fix = "remove them, or set `scorer` to geometry, images, masks or one of your own."
                problems.add(site, f"tracks.{track}.options", "this track's scorer takes no options.", fix)
            continue
        with problems.collecting():
            scorer, stamp = find_any_scorer(settings.scorer)
            assert isinstance(scorer, ArtifactScorer)
            check_pin(stamp, settings.scorer_hash, track, folder)
            scorer = _with_options(scorer, settings.options, site, track)
            frames = frames or case_frames(folder, config.scenes, Problems())
            listed = files.to_score.artifacts()
            listed = without_textures(listed, folder, cache) if "picture" in scorer.kinds else listed
            cases = find_cases(track, scorer, listed, folder, config, frames, problems)
            if not any(case.truth for case in cases):
                message = f"there is no ground truth for `{stamp.name}` ({', '.join(scorer.kinds)} files)."
                fix = "add scenes/<case>/ground-truth.<ext>, or outputs/<case>/ground-truth/<name>.<ext>."
                raise InputError(Problem(site, f"tracks.{track}.scorer", message, fix))
            yield TrackToMeasure(track, scorer, stamp, cases)


def _with_options(
    scorer: ArtifactScorer[Any], options: dict[str, Any], site: Path, track: str
) -> ArtifactScorer[Any]:
    try:
        return scorer.with_options(options)
    except ValidationError as error:
        known = list(type(scorer.options).model_fields)
        faults = []
        for detail in error.errors():
            name = str(detail["loc"][0]) if detail["loc"] else ""
            if detail["type"] == "extra_forbidden":
                message = "there is no such option."
                fix = f"{suggestion(name, known)}use one of {', '.join(known)}."
            else:
                message = f"{detail['msg'].removeprefix('Value error, ')}, not {detail['input']!r:.80}."
                fix = "correct it. docs/measuring.md lists the options."
            faults.append(Problem(site, f"tracks.{track}.options.{name}".rstrip("."), message, fix))
        raise InputError(*faults) from error
