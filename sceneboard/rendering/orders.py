"""Compares what a case should have with what was drawn, and orders the difference."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from sceneboard.artifacts.manifest import Bounds
from sceneboard.browser.studio import Framing
from sceneboard.rendering.encoding import FRAME_RATE
from sceneboard.rendering.jobs import FramedScene, OrbitJob, PicturesJob, Subject, VideoJob, framing_print
from sceneboard.rendering.plan import CasePlan
from sceneboard.rendering.record import DrawnFiles

ORBIT_SECONDS = 6
FRAMING_SLACK = 0.25
"""How far the corners of a case's framing may lie from the median scene's, as a share of its size."""


@dataclass(frozen=True)
class Order:
    """A job, and where its results belong in the snapshot."""

    job: PicturesJob | VideoJob
    files: dict[Path, str]
    """Each one's result. Files that are up to date are left out."""
    framing: Framing


def orders_for(
    plan: CasePlan, packed: Mapping[Path, Subject], drawn: DrawnFiles, width: int, ffmpeg: str | None
) -> Iterator[Order]:
    """For the case's files that are missing, or were drawn from something else."""
    earlier = {each.framing for each in map(drawn.get, plan.files) if each}
    boxes = [packed[scene].scene.manifest["focus"] for scene in plan.framed_on]
    framing = _framing([Framing(box, plan.camera) for box in boxes], earlier)

    def subject(scene: Path) -> FramedScene:
        return FramedScene(scene, packed[scene].scene, packed[scene].content, framing)

    def is_due(path: Path, result: str) -> bool:
        found = drawn.get(path)
        return not found or found.inputs != result

    for scene, paths in plan.pictures.items():
        results = PicturesJob(subject(scene), tuple(paths), width).results
        due = {view: each for view, each in zip(paths, results, strict=True) if is_due(paths[view], each)}
        if due:
            files = {paths[view]: result for view, result in due.items()}
            yield Order(PicturesJob(subject(scene), tuple(due), width), files, framing)

    if (wanted := plan.comparison) and ffmpeg:
        # H.264 needs even sides.
        size, frames = (width // 16 * 8, width // 16 * 6), ORBIT_SECONDS * FRAME_RATE
        job = VideoJob(
            [OrbitJob(subject(scene), label, size, frames, ffmpeg) for label, scene in wanted.tiles]
        )
        pairs = zip((wanted.video, wanted.poster), job.results, strict=True)
        if files := {path: result for path, result in pairs if path and is_due(path, result)}:
            yield Order(job, files, framing)


def _framing(choices: list[Framing], earlier: set[str]) -> Framing:
    """That of the scene of median size, so that one wild result does not spoil the others' pictures.

    A new scene may move the median. The earlier choice stays if it is about as good, which saves
    drawing the whole case again. `earlier` holds the fingerprints of the framings used before.
    """
    choices = sorted(choices, key=lambda choice: _size(choice.focus))
    median = choices[len(choices) // 2]

    def is_near(box: Bounds) -> bool:
        gap = max(math.dist(box["min"], median.focus["min"]), math.dist(box["max"], median.focus["max"]))
        return gap <= FRAMING_SLACK * _size(median.focus)

    kept = (choice for choice in choices if is_near(choice.focus) and framing_print(choice) in earlier)
    return next(kept, median)


def _size(box: Bounds) -> float:
    return math.dist(box["min"], box["max"])
