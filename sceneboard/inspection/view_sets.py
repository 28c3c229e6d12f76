"""An asset's fixed sets of 1, 3, 6 and 12 views."""

from pathlib import Path
from typing import NamedTuple

from sceneboard.artifacts.formats import default_root
from sceneboard.inspection.access import Shelf
from sceneboard.inspection.camera import ANGLES, CameraPose
from sceneboard.inspection.tools.images import BACKGROUND, view_in_3d
from sceneboard.inspection.workbench import Workbench
from sceneboard.problems import InputError, Problem

COUNTS = (1, 3, 6, 12)
_PLANE_FACING = {"front": "coronal", "back": "coronal", "left": "sagittal", "right": "sagittal"}


class FixedView(NamedTuple):
    file_name: str
    caption: str
    png: bytes


class _OwnFiles(Shelf):
    """The user named the file, so nothing under its folder is withheld."""

    def may_read(self, path: Path) -> bool:
        return True


def render_views(file: str | Path, out: str | Path, views: int = 6, *, size: int = 768) -> list[Path]:
    """Write view_00.png and so on: iso, front, top, right, back, left, bottom, then five all around.

    A volume also gets slice_00.png and so on: its middle slice in the plane that each view faces.
    Masks are never drawn.
    """
    file, out = Path(file).resolve(), Path(out)
    if views not in COUNTS:
        raise InputError(Problem("--views", "", f"there is no set of {views} views.", "use 1, 3, 6 or 12."))
    with Workbench(_OwnFiles(default_root(file))) as workbench:
        pictures = view_set(workbench, file, views, size)
    out.mkdir(parents=True, exist_ok=True)
    for picture in pictures:
        (out / picture.file_name).write_bytes(picture.png)
    return [out / picture.file_name for picture in pictures]


def view_set(workbench: Workbench, file: Path, count: int, size: int) -> list[FixedView]:
    """Draw a file from the first `count` fixed angles, `size` px square. A volume adds a slice to each."""
    session_id, session = workbench.open_session(file, None, seconds=3600)
    pictures = []
    for number, view in enumerate(list(ANGLES)[:count]):
        camera = CameraPose.named(view, session.box, session.up)
        whole = view_in_3d(session, camera, size, size)
        pictures.append(FixedView(f"view_{number:02}.png", f"{view} view", whole))
        if session.kind == "nifti":
            plane = _PLANE_FACING.get(view, "axial")
            flat = session.picture(camera, size, size, BACKGROUND, mode=f"mpr_{plane}")
            pictures.append(FixedView(f"slice_{number:02}.png", f"middle {plane} slice", flat))
    workbench.close_session(session_id)
    return pictures
