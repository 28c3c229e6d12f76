"""Settles each 3D file's up axis and unit, from the `scenes` setting and the other files of its case."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING, cast

from sceneboard.artifacts.kinds import KINDS
from sceneboard.artifacts.kinds.scene import SceneKind
from sceneboard.artifacts.listing import ArtifactFile, scene_files
from sceneboard.artifacts.submitted_frames import submitted_frames
from sceneboard.model.stated_frame import METRES, StatedFrame, UpAxis
from sceneboard.model.trial import GROUND_TRUTH, INPUT, plain_id
from sceneboard.problems import Problems

if TYPE_CHECKING:
    from sceneboard.model.scene_settings import SceneConfig

Frames = dict[Path, StatedFrame]
_LEADERS = {GROUND_TRUTH: 0, INPUT: 1}


def case_frames(
    folder: Path,
    patterns: Mapping[str, "SceneConfig"],
    problems: Problems,
    others: Collection[Path] = (),
    listed: list[ArtifactFile] | None = None,
) -> Frames:
    """The frame of every 3D file in the snapshot at `folder`. `patterns` is site.yaml's `scenes`.

    For example, `case_frames(folder, config.scenes, problems)[artifact.path].up`. No file is converted.
    A pattern that matches nothing is noted in `problems`. `others` are 3D files that belong to no case.
    `listed` are the snapshot's `artifact_files`, if the caller has them.
    """
    files = scene_files(folder) if listed is None else [file for file in listed if file.is_scene]
    # A volume's header is never overruled.
    turnable = [*others, *(file.path for file in files if file.kind != "volume")]
    stated = {file.path: StatedFrame() for file in files} | _by_pattern(turnable, folder, patterns, problems)
    frames = {path: stated[path] for path in others}
    for name, case in _cases(files).items():
        settled = _in_one_unit(case, _shared(case, stated))
        frames |= {path: frame._replace(case=name) for path, frame in settled.items()}
    return frames | submitted_frames(folder, files, frames)


def _by_pattern(
    paths: list[Path], folder: Path, patterns: Mapping[str, "SceneConfig"], problems: Problems
) -> Frames:
    """The last match wins, for the axis and the unit apart."""
    frames = dict.fromkeys(paths, StatedFrame())
    names = {path: plain_id(path.relative_to(folder).as_posix()) for path in (paths if patterns else ())}
    for pattern, setting in patterns.items():
        matches = [path for path, name in names.items() if fnmatchcase(name, plain_id(pattern))]
        if not matches:
            problems.note(
                f"{pattern!r} under `scenes` matches no mesh, points or splats. "
                "Write the path from the snapshot's folder, such as 'scenes/*/heron.ply'."
            )
        for path in matches:
            frames[path] = StatedFrame(setting.up or frames[path].up, setting.unit or frames[path].unit)
    return frames


def _cases(files: list[ArtifactFile]) -> dict[tuple[str, str], list[ArtifactFile]]:
    """The files of each case, references first. Tracks are apart, unless they share a file of that case."""
    owners = [file.named_owner for file in files]
    shared = {owner.case for owner in owners if not owner.track}
    cases = defaultdict(list)
    for file, owner in sorted(
        zip(files, owners, strict=True), key=lambda pair: _LEADERS.get(pair[1].model, 2)
    ):
        cases["" if owner.case in shared else owner.track, owner.case].append(file)
    return cases


def _shared(case: list[ArtifactFile], stated: Frames) -> Frames:
    """Files whose format has no axis or unit take the ground truth's, so that equal coordinates agree."""
    habits = {file.path: up for file in case if (up := _kind(file).usual_up(file.path))}
    frames = {file.path: stated[file.path] for file in case}
    unstated = [file for file in case if file.path in habits and not stated[file.path].up]
    truths = (file.path for file in case if file.path in habits and file.named_owner.model == GROUND_TRUTH)
    truth = next((stated[path] for path in truths), StatedFrame())
    up = truth.up or (_likeliest_up(unstated, habits) if unstated else None)
    for path in habits:
        own = stated[path]
        frames[path] = StatedFrame(own.up or up, own.unit or truth.unit, is_guess=not (own.up or truth.up))
    return frames


def _likeliest_up(files: list[ArtifactFile], habits: Mapping[Path, UpAxis]) -> UpAxis:
    counts = Counter(habits[file.path] for file in files)
    # Splats tell of a reconstruction from photographs, whose meshes and points are in the cameras' frame too.
    if "-Y" in counts:
        return "-Y"
    if files[0].named_owner.model in _LEADERS:
        return habits[files[0].path]
    return max(sorted(counts), key=counts.__getitem__)


def _in_one_unit(case: list[ArtifactFile], frames: Frames) -> Frames:
    """One camera serves the case, so a file of a stated unit is scaled to the others'."""
    stated = [frame.unit for frame in frames.values() if frame.unit]
    if not stated:
        return frames
    fixed = (_kind(file).format_unit(file.path) for file in case if not frames[file.path].unit)
    common = next(filter(None, fixed), stated[0])
    return {
        path: frame._replace(scale=METRES[frame.unit] / METRES[common]) if frame.unit else frame
        for path, frame in frames.items()
    }


def _kind(file: ArtifactFile) -> SceneKind:
    return cast(SceneKind, KINDS[file.kind])
