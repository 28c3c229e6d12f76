"""The seven ways in which a model can be given a task's 3D data, and the prompt under each."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sceneboard.harness.exam import Exam
from sceneboard.harness.mask_views import mask_views
from sceneboard.inspection.access import Shelf
from sceneboard.inspection.view_sets import COUNTS, view_set
from sceneboard.inspection.workbench import Workbench
from sceneboard.problems import InputError, Problem
from sceneboard.progress import progress

VIEW_PIXELS = 768
_GRID_AXES = (
    "In the 3D file the grid spans -3 to 3 in x and z, and 0 to 6 in y. "
    "Columns rise with x, layers rise with y, and row A has the highest z."
)

Prompt = list[str | bytes]


class AccessSetting(NamedTuple):
    views: int = 0
    tools: bool = False
    sources: bool = False
    """Whether the model gets the files themselves, which takes a container to work in."""


SETTINGS = {
    **{f"views-{count}": AccessSetting(views=count) for count in COUNTS},
    "tools": AccessSetting(tools=True),
    "code": AccessSetting(sources=True),
    "code-tools": AccessSetting(tools=True, sources=True),
}


class Paper(NamedTuple):
    exam: Exam
    prompt: Prompt
    """Its captions and pictures, then its question."""


def local_setting(name: str) -> AccessSetting:
    here = {name: setting for name, setting in SETTINGS.items() if not setting.sources}
    if name not in here:
        fix = f"use one of {', '.join(here)}, or --harbor."
        raise InputError(Problem("--setting", "", f"'{name}' does not run here.", fix))
    return here[name]


def papers_for(exams: Sequence[Exam], setting: AccessSetting) -> Iterator[Paper]:
    """A browser starts only to draw a view."""
    with Workbench(Shelf(Path())) as workbench, progress("Preparing", len(exams)) as advance:
        for exam in exams:
            workbench.shelf = exam.shelf
            yield Paper(exam, [*_evidence(exam, setting, workbench), exam.question])
            advance()


def _parts(captioned: list[tuple[str, bytes]]) -> Prompt:
    return [part for picture in captioned for part in picture]


def _evidence(exam: Exam, setting: AccessSetting, workbench: Workbench) -> Prompt:
    if exam.views_from:
        return _parts(exam.views)
    if 0 < setting.views <= len(exam.views):
        return _parts(exam.views[: setting.views])
    assets = exam.shelf.assets()
    if not assets:
        message = "this task has no 3D asset that may be shown."
        raise InputError(Problem(exam.shelf.root, exam.case, message, "list one under `assets`."))
    if setting.views and exam.mask:
        return _parts(mask_views(exam, exam.mask, setting.views, VIEW_PIXELS, workbench))
    evidence: Prompt = [_GRID_AXES] if exam.scorer == "grid3d" else _parts(exam.drawings)
    if setting.tools:
        evidence.append(
            f"Inspect the task's 3D data with the sv3d tools. Open it by these paths: {', '.join(assets)}"
        )
    if setting.sources:
        evidence.append(f"The task's 3D files are here: {', '.join(f'/data/{asset}' for asset in assets)}")
    for number, asset in enumerate(assets if setting.views else [], start=1):
        for picture in view_set(workbench, exam.shelf.file(asset), setting.views, VIEW_PIXELS):
            evidence += [f"Asset {number}, {picture.caption}.", picture.png]
    return evidence
