"""Works out which pictures and videos a snapshot should get from `render`, and where they belong."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from sceneboard.artifacts.kinds import stem_of
from sceneboard.artifacts.listing import COMPARISON_ENDING, GALLERY, GRIDS, SCENES
from sceneboard.files.submitted import submission_of
from sceneboard.model.artifact import SCENE, ArtifactRole
from sceneboard.model.settings import Camera
from sceneboard.model.trial import GROUND_TRUTH, REFERENCES, TrialId, path_part
from sceneboard.snapshot import Snapshot
from sceneboard.standings.board import Board, Standings

VIEWS = 4
MOST_TILES = 6
_TRUTH_FIRST = dict(reversed(REFERENCES.items()))

CaseScenes = dict[tuple[str, str], dict[TrialId, Path]]
"""By track and case."""


@dataclass(frozen=True)
class ComparisonVideo:
    tiles: list[tuple[str, Path]]
    """Each one's label and scene."""
    video: Path
    poster: Path | None
    """None where one is supplied."""


@dataclass(frozen=True)
class CasePlan:
    camera: Camera | None
    framed_on: list[Path]
    """The reference scene, or failing that every scene of the case."""
    pictures: dict[Path, dict[int, Path]]
    """For each scene, where its views go: those that are missing, and those drawn before."""
    comparison: ComparisonVideo | None

    @property
    def scenes(self) -> list[Path]:
        tiles = self.comparison.tiles if self.comparison else []
        return [*self.framed_on, *self.pictures, *(scene for _, scene in tiles)]

    @property
    def files(self) -> list[Path]:
        videos = [self.comparison.video, self.comparison.poster] if self.comparison else []
        return [*(path for views in self.pictures.values() for path in views.values()), *filter(None, videos)]


def plan_cases(
    snapshot: Snapshot, standings: Standings, *, videos: bool, drawn: Container[Path] = ()
) -> Iterator[CasePlan]:
    """The cases that are not wholly supplied. `drawn` holds the files that an earlier render made."""
    cases: CaseScenes = defaultdict(dict)
    renders = defaultdict(list)
    for artifact in snapshot.artifacts:
        key = artifact.owner
        if artifact.role is ArtifactRole.RENDER:
            renders[key].append(artifact.path)
        elif artifact.name == SCENE:
            cases[key.track, key.case][key] = artifact.path
    comparisons = dict(_comparisons(snapshot, standings, cases, drawn)) if videos else {}
    pictured = {scene for scenes in cases.values() for key, scene in scenes.items() if key in renders}
    planned: set[Path] = set()

    for (track, case), scenes in cases.items():
        pictures = {}
        for key, scene in scenes.items():
            # A file added to a submission would change its fingerprint, and the record would get it refused.
            if submission_of(scene, snapshot.folder):
                continue
            supplied = renders.get(key, [])
            folder = (
                supplied[0].parent if supplied else _folder(snapshot.folder, key, scene, scene in pictured)
            )
            # Tracks may share a scene, and then its folder too.
            views = _missing_views(folder, supplied) | _drawn_views(supplied, drawn)
            if folder not in planned and views:
                pictures[scene] = dict(sorted(views.items()))
            planned.add(folder)

        comparison = comparisons.get((track, case))
        if pictures or comparison:
            references = [
                scenes[key] for name in _TRUTH_FIRST if (key := TrialId(track, case, name)) in scenes
            ]
            camera = snapshot.config.cases[case].camera if case in snapshot.config.cases else None
            yield CasePlan(camera, references[:1] or list(scenes.values()), pictures, comparison)


def _comparisons(
    snapshot: Snapshot, standings: Standings, cases: CaseScenes, drawn: Container[Path]
) -> Iterator[tuple[tuple[str, str], ComparisonVideo | None]]:
    """Tracks that measure the same scenes share one video, in the first track's order."""
    supplied: dict[TrialId, dict[ArtifactRole, Path]] = defaultdict(dict)
    for artifact in snapshot.artifacts:
        if artifact.role in (ArtifactRole.COMPARISON, ArtifactRole.POSTER):
            supplied[artifact.owner][artifact.role] = artifact.path
    # Where the ground truth is secret, a build publishes no video of the case, since it might show it.
    secret = {each.owner[:2] for each in snapshot.private_artifacts if each.owner.model == GROUND_TRUTH}
    boards_with = defaultdict(list)
    for board in standings.boards:
        for result in board.results.cases if board.results else ():
            if (board.id, result.id) not in secret:
                boards_with[result.id].append(board)
    for case, boards in boards_with.items():
        scenes = {board.id: cases.get((board.id, case), {}) for board in boards}
        existing = {board.id: supplied[TrialId(board.id, case, "")] for board in boards}
        is_shared = (
            len({frozenset([*scenes[track].values(), *existing[track].values()]) for track in scenes}) == 1
        )
        for board in boards[:1] if is_shared else boards:
            grids = snapshot.folder / GRIDS / ("" if is_shared else path_part(board.id))
            tiles = _tiles(scenes[board.id], board)
            yield (board.id, case), _comparison(tiles, grids, case, existing[board.id], drawn)


def _folder(top: Path, key: TrialId, scene: Path, pictured_in_another_track: bool) -> Path:
    """The scene's own path, under the gallery."""
    home, *parts = scene.parent.relative_to(top).parts
    # Under outputs/, the last folder already names the model.
    if home == SCENES:
        parts.append(stem_of(scene))
    if pictured_in_another_track:
        parts = [path_part(key.track), *parts[-2:]]
    return top.joinpath(GALLERY, *parts)


def _missing_views(folder: Path, present: Sequence[Path]) -> dict[int, Path]:
    names = {path.name for path in present}
    if all(re.fullmatch(rf"view-[1-{VIEWS}]\.webp", name) for name in names):
        views = {index: folder / f"view-{index + 1}.webp" for index in range(VIEWS)}
        return {index: path for index, path in views.items() if path.name not in names}
    # These names sort after the supplied ones, so that the author's first picture stays the poster.
    stem = re.sub(r"_view-\d$", "", present[-1].stem)
    free = [index for index in range(1, VIEWS) if f"{stem}_view-{index + 1}.webp" not in names]
    return {index: folder / f"{stem}_view-{index + 1}.webp" for index in free[: max(0, VIEWS - len(names))]}


def _drawn_views(present: Sequence[Path], drawn: Container[Path]) -> dict[int, Path]:
    numbers = ((re.search(rf"view-([1-{VIEWS}])\.webp$", path.name), path) for path in present)
    return {int(number[1]) - 1: path for number, path in numbers if number and path in drawn}


def _tiles(scenes: Mapping[TrialId, Path], board: Board) -> list[tuple[str, Path]]:
    """The references, then the ranked models in order, each by its first run."""
    by_subject = {key.model: scenes[key] for key in sorted(scenes, reverse=True)}
    labels = _TRUTH_FIRST | {row.model.id: row.model.label for row in board.rows}
    return [(label, by_subject[name]) for name, label in labels.items() if name in by_subject][:MOST_TILES]


def _comparison(
    tiles: list[tuple[str, Path]],
    folder: Path,
    case: str,
    existing: Mapping[ArtifactRole, Path],
    drawn: Container[Path],
) -> ComparisonVideo | None:
    supplied = {role for role, path in existing.items() if path not in drawn}
    # A poster of our own drawing would misdescribe a supplied video.
    if len(tiles) < 2 or ArtifactRole.COMPARISON in supplied:
        return None
    name = path_part(case) + COMPARISON_ENDING
    video = existing.get(ArtifactRole.COMPARISON, folder / f"{name}.mp4")
    poster = existing.get(ArtifactRole.POSTER, folder / f"{name}.jpg")
    return ComparisonVideo(tiles, video, None if ArtifactRole.POSTER in supplied else poster)
