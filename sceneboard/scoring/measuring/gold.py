"""Keeps a measured track's ground truths off the site, unless the track sets `publish_answers`."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import filterfalse
from pathlib import Path

from sceneboard.files import mark_used
from sceneboard.model.artifact import Artifact, ArtifactRole
from sceneboard.model.trial import GROUND_TRUTH
from sceneboard.problems import Problems
from sceneboard.scoring.measuring.track import MeasuredTrack
from sceneboard.snapshot.reader import Snapshot
from sceneboard.wording import name_some

_SIDE_BY_SIDE = (ArtifactRole.COMPARISON, ArtifactRole.POSTER)


def without_gold(snapshot: Snapshot, tracks: Mapping[str, MeasuredTrack], problems: Problems) -> Snapshot:
    """Move the gold, and files too faulty to pack, among the artifacts that are never published."""
    closed = {track for track in tracks if not snapshot.config.tracks[track].publish_answers}

    def may_show_gold(artifact: Artifact) -> bool:
        return artifact.owner.model == GROUND_TRUTH or artifact.role in _SIDE_BY_SIDE

    # 1. Another track may share the file, or have pictures of it.
    own = {each.path for each in snapshot.artifacts if each.owner.track in closed and may_show_gold(each)}
    closed_cases = {each.owner[:2] for each in filter(_is_among(own), snapshot.artifacts)}
    gold = {
        each.path for each in snapshot.artifacts if each.owner[:2] in closed_cases and may_show_gold(each)
    }

    # 2. Say so where the author may have meant to show it.
    if open_tracks := {track for track, _ in closed_cases if snapshot.tracks[track].publish_answers}:
        problems.note(
            f"Track {name_some(map(repr, sorted(open_tracks)))} shares ground truths with a track that keeps "
            "them secret, so they and their error maps are not published. Set `publish_answers` on both."
        )
    if videos := {each.path for each in snapshot.artifacts if each.role in _SIDE_BY_SIDE} & gold:
        problems.note(
            f"These may show a ground truth, so they are not published: {name_some(sorted(videos))}. "
            "Remove them, or set the track's `publish_answers`."
        )

    withheld = gold.union(*(track.unshowable for track in tracks.values()))
    for path in withheld:
        mark_used(path)
    return replace(
        snapshot,
        artifacts=list(filterfalse(_is_among(withheld), snapshot.artifacts)),
        private_artifacts=[*snapshot.private_artifacts, *filter(_is_among(withheld), snapshot.artifacts)],
        derived=[each for each in snapshot.derived if each.owner[:2] not in closed_cases],
    )


def _is_among(paths: set[Path]) -> Callable[[Artifact], bool]:
    names = set(map(str, paths))
    return lambda artifact: str(artifact.file) in names
