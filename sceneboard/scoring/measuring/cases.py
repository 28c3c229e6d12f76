"""Sorts a snapshot's files into one track's cases and trials, by their paths alone."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from sceneboard.artifacts.listing import ArtifactFile
from sceneboard.cache import Cache
from sceneboard.model.artifact import Artifact, ArtifactRole
from sceneboard.model.settings import SiteConfig
from sceneboard.model.stated_frame import StatedFrame
from sceneboard.model.trial import FIRST_RUN, GROUND_TRUTH, INPUT, REFERENCES, TrialId
from sceneboard.problems import Problems
from sceneboard.scoring.artifact_scorer import ArtifactScorer
from sceneboard.scoring.trial_artifacts import Artifacts


@dataclass
class CaseFiles:
    id: str
    truth: Artifacts
    """Empty if the case has none."""
    outputs: dict[TrialId, Artifacts] = field(default_factory=dict)


def find_cases(
    track: str,
    scorer: ArtifactScorer[Any],
    files: Iterable[ArtifactFile],
    folder: Path,
    config: SiteConfig,
    frames: Mapping[Path, StatedFrame],
    problems: Problems,
) -> list[CaseFiles]:
    """The cases that have a ground truth, or that can belong to no other track, in name order."""
    settings = config.tracks[track]
    is_only_track = sum(not own.combine for own in config.tracks.values()) == 1
    owned: dict[TrialId, dict[str, Artifact]] = defaultdict(dict)
    cases = set()
    for file in files:
        if not (owner := _owner(file, track, scorer, config)):
            continue
        first = owned[owner].setdefault(file.name, file.owned_by(owner))
        if first.path != file.path:
            message = f"this is ambiguous: {first.path} stands for the same thing."
            problems.add(file.path, "", message, "keep one.")
        is_claimed = owner.model != INPUT and (is_only_track or file.named_owner.track)
        if owner.model == GROUND_TRUTH or is_claimed:
            cases.add(owner.case)

    def files_of(owner: TrialId) -> Artifacts:
        own = owned.get(owner, {})
        own_frames = {file.path: frames[file.path] for file in own.values() if file.path in frames}
        return Artifacts(own, folder, own_frames, settings.publish_answers)

    found = {}
    for case in sorted(cases):
        truth, inputs = (files_of(TrialId(track, case, name)) for name in (GROUND_TRUTH, INPUT))
        found[case] = CaseFiles(case, replace(truth, inputs=inputs))
    for owner in sorted(owned):
        if owner.case in found and owner.model not in REFERENCES:
            found[owner.case].outputs[owner] = files_of(owner)
    return list(found.values())


def without_textures(files: list[ArtifactFile], folder: Path, cache: Cache) -> list[ArtifactFile]:
    """A picture that a scene beside it names is a part of that scene, and no output."""
    from sceneboard.artifacts.side_files import side_files

    with_pictures = {file.path.parent for file in files if file.kind == "picture"}
    scenes = (file.path for file in files if file.kind == "mesh" and file.path.parent in with_pictures)
    parts = {part.resolve() for scene in scenes for part in side_files(scene, folder, cache)}
    return [file for file in files if not (parts and file.kind == "picture" and file.path.resolve() in parts)]


def _owner(file: ArtifactFile, track: str, scorer: ArtifactScorer[Any], config: SiteConfig) -> TrialId | None:
    """The trial or reference that the file belongs to, or None if this track does not measure it."""
    named, ignored, listed = file.named_owner, config.ignore, config.tracks[track].cases
    if file.role is not ArtifactRole.OUTPUT or named.track not in ("", track):
        return None
    if named.case in ignored.cases or (listed and named.case not in listed):
        return None
    if named.model != INPUT and not (
        file.kind in scorer.kinds and fnmatchcase(file.name, scorer.options.files)
    ):
        return None
    if named.model in REFERENCES:
        return None if named.run else named._replace(track=track)
    owner = named._replace(track=track, run=named.run or FIRST_RUN)
    return None if owner.model in ignored.models or owner.run in ignored.runs else owner
