"""An asset's fixed sets of 1, 3, 6 and 12 views."""

from pathlib import Path

from sceneboard.formats.kinds import default_root
from sceneboard.inspection.access import Shelf
from sceneboard.inspection.camera import ANGLES, Camera
from sceneboard.inspection.tools.images import BACKGROUND, view_in_3d
from sceneboard.inspection.workbench import Workbench
from sceneboard.problems import InputError, Problem

COUNTS = (1, 3, 6, 12)
_PLANE_FACING = {"front": "coronal", "back": "coronal", "left": "sagittal", "right": "sagittal"}


class _OwnFiles(Shelf):
    """The user named the file, so nothing under its folder is withheld."""

    def may_read(self, path: Path) -> bool:
        return True


def render_views(
    file: str | Path, out: str | Path, views: int = 6, *, size: int = 768, root: str | Path | None = None
) -> list[Path]:
    """Write view_00.png and so on: iso, front, top, right, back, left, bottom, then five all around.

    A volume also gets slice_00.png and so on: its middle slice in the plane that each view faces.
    Masks are never drawn. `root` is the folder in which the file may name others, by default its own.
    """
    file, out = Path(file).resolve(), Path(out)
    if views not in COUNTS:
        raise InputError(Problem("--views", "", f"there is no set of {views} views.", "use 1, 3, 6 or 12."))
    written = {}
    with Workbench(_OwnFiles(Path(root or default_root(file)))) as workbench:
        _, session = workbench.open_session(file, None, seconds=3600)
        for number, view in enumerate(list(ANGLES)[:views]):
            camera = Camera.named(view, session.box, session.up)
            written[out / f"view_{number:02}.png"] = view_in_3d(session, camera, size, size, BACKGROUND)
            if session.kind == "nifti":
                session.display.mode = f"mpr_{_PLANE_FACING.get(view, 'axial')}"
                written[out / f"slice_{number:02}.png"] = workbench.picture(
                    session, camera, size, size, BACKGROUND
                )
    out.mkdir(parents=True, exist_ok=True)
    for path, image in written.items():
        path.write_bytes(image)
    return list(written)
