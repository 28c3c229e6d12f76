"""Gives a submission's 3D files the axis and unit of their case, in which they have no say."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import cast

from sceneboard.artifacts.kinds import KINDS
from sceneboard.artifacts.kinds.scene import SceneKind
from sceneboard.artifacts.listing import ArtifactFile, scene_files
from sceneboard.files.submitted import submission_folders
from sceneboard.model.stated_frame import StatedFrame, UpAxis
from sceneboard.model.trial import GROUND_TRUTH


def submitted_frames(
    folder: Path, own: list[ArtifactFile], frames: Mapping[Path, StatedFrame]
) -> dict[Path, StatedFrame]:
    """`own` are the benchmark's 3D files, and `frames` theirs. A submitted file copies the most alike."""
    submitted = [
        file
        for submission in submission_folders(folder)
        for file in scene_files(submission)
        if file.kind != "volume"
    ]
    by_case = defaultdict(list)
    for file in own if submitted else ():
        by_case[file.named_owner.case].append(file)
    return {file.path: _frame(file, by_case[file.named_owner.case], frames) for file in submitted}


def _frame(file: ArtifactFile, case: list[ArtifactFile], frames: Mapping[Path, StatedFrame]) -> StatedFrame:
    track, habit = file.named_owner.track, _habit(file)
    case = [peer for peer in case if not track or peer.named_owner.track in ("", track)]
    # Formats that state no axis share one frame. Any other format is only like itself.
    peers = [
        peer
        for peer in case
        if (_habit(peer) if habit else peer.path.suffix.lower() == file.path.suffix.lower())
    ]
    if peers:
        return frames[min(peers, key=lambda peer: peer.named_owner.model != GROUND_TRUTH).path]
    return StatedFrame(habit, is_guess=bool(habit), case=frames[case[0].path].case if case else ())


def _habit(file: ArtifactFile) -> UpAxis | None:
    return cast(SceneKind, KINDS[file.kind]).usual_up(file.path)
