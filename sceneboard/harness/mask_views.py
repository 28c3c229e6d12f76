"""Views of a volume whose question is about what its mask marks: slices through that, with it in red."""

from pathlib import Path

from sceneboard.harness.exam import Exam
from sceneboard.inspection.access import Shelf, TaskAccess
from sceneboard.inspection.catalogue import ToolError
from sceneboard.inspection.tools import display, images
from sceneboard.inspection.workbench import Workbench
from sceneboard.problems import InputError, Problem
from sceneboard.suites.sciencevision.access import TargetMask

_PLANES = ("axial", "coronal", "sagittal")
_STEPS = (0, 1, -1, 2)
"""From the slice in which the region is largest. Each set of views adds to the one before."""


def mask_views(
    exam: Exam, mask: TargetMask, count: int, size: int, workbench: Workbench
) -> list[tuple[str, bytes]]:
    """Captioned pictures. No caption gives a slice's index, which may be the answer."""
    scan = exam.shelf.assets()[0]
    both = [{"repo_path": path, "public": True} for path in (scan, mask.repo_path)]
    workbench.shelf = shelf = Shelf(exam.shelf.root, TaskAccess.checked({"assets": both}, Path(exam.case)))
    try:
        session_id, session = workbench.open_session(shelf.file(scan), shelf.file(mask.repo_path), 3600)
        label = None if mask.label is None else session.label(mask.label)
        regions = session.regions(label)
        if not regions:
            raise ToolError("Its mask is empty.")
    except ToolError as error:
        raise InputError(
            Problem(shelf.root, exam.case, str(error), "correct its mask or `mask_id`.")
        ) from error

    largest = max(regions, key=lambda region: region["voxel_count"])["best_slices"]
    display.toggle_mask(session, visible=True, mask_id=label)
    pictures = []
    for step, plane in [(step, plane) for step in _STEPS for plane in _PLANES][:count]:
        display.set_render_mode(session, f"mpr_{plane}")  # type: ignore[arg-type]
        last = display.set_slice(session, plane, fraction=1)["index"]  # type: ignore[arg-type]
        display.set_slice(session, plane, index=min(max(largest[plane] + step, 0), last))  # type: ignore[arg-type]
        caption = f"One {plane} slice, with the target in red."
        pictures.append((caption, session.picture(session.camera, size, size, images.BACKGROUND)))
    workbench.close_session(session_id)
    return pictures
