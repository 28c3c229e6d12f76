from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from sceneboard.artifacts.splats.recognising import holds_splats
from sceneboard.artifacts.voxels import anatomical_axes
from sceneboard.inspection.catalogue import Json, Point, Share, ToolError, tool
from sceneboard.inspection.session import PLANES, Session

Mode = Literal["surface", "points", "volume", "planes", "mpr_axial", "mpr_sagittal", "mpr_coronal"]


@tool
def set_render_mode(
    session: Session, mode: Mode, point_size: float | None = None, shading: str | None = None
) -> Json:
    """Meshes take surface or points. Volumes take volume, planes (three slices in 3D) or one mpr slice.
    `point_size` and `shading` are accepted and have no effect."""
    if (mode in ("surface", "points")) != (session.kind == "mesh"):
        raise ToolError(f"A {'mesh' if session.kind == 'mesh' else 'volume'} cannot be drawn as '{mode}'.")
    if mode == "points" and holds_splats(session.path):
        raise ToolError("A splat cannot be drawn as 'points'.")
    session.display.mode = mode
    if mode.startswith("mpr_"):
        session.plane = mode.removeprefix("mpr_")
    return {"mode": mode, "applied": True}


@tool
def set_opacity(session: Session, layer: Literal["base", "mask", "clip_cap"], alpha: Share) -> Json:
    """Set the opacity of the asset, its mask, or the cap on a clipped solid."""
    session.display.opacity[layer] = alpha
    return {"layer": layer, "alpha": alpha}


@tool
def toggle_mask(
    session: Session,
    visible: bool | None = None,
    mask_id: int | str | None = None,
    colormap: Literal["red", "jet", "viridis", "glasbey", "label"] | None = None,
    alpha: Share | None = None,
) -> Json:
    """Change how the mask is drawn; what is left out stays. `mask_id` shows one label, or "all"."""
    if session.mask is None:
        raise ToolError("This scene has no mask.")
    mask = session.display.mask
    if mask_id is not None:
        mask["label"] = None if mask_id == "all" else session.label(mask_id)
    if visible is not None:
        mask["visible"] = visible
    if colormap is not None:
        mask["colormap"] = colormap
    if alpha is not None:
        session.display.opacity["mask"] = alpha
    return mask_state(session)


@tool
def set_slice(
    session: Session,
    axis: Literal["axial", "coronal", "sagittal"],
    index: int | None = None,
    fraction: Share | None = None,
    window: Annotated[float, Field(gt=0)] | None = None,
    level: float | None = None,
) -> Json:
    """Choose a volume's slice, by `index` or `fraction`, and the width and centre of its grey scale."""
    along, _ = anatomical_axes(session.volume)[PLANES.index(axis)]
    count = session.volume.voxels.shape[along]
    if index is not None and fraction is not None:
        raise ToolError("Give index or fraction, not both.")
    if index is not None and not 0 <= index < count:
        raise ToolError(f"The {axis} index runs from 0 to {count - 1}.")
    if fraction is not None:
        index = round(fraction * (count - 1))
    if index is not None:
        voxel = session.voxel_at(session.display.crosshair)
        voxel[along] = index
        session.move_crosshair(voxel)

    low, high = slice_state(session)["window"]
    middle = (low + high) / 2 if level is None else level
    half = (window or high - low) / 2
    session.display.window = (middle - half, middle + half)
    session.plane = axis
    if session.display.mode.startswith("mpr_"):
        session.display.mode = f"mpr_{axis}"
    return slice_state(session)


@tool
def set_clip_plane(
    session: Session,
    enabled: bool,
    origin: Point | None = None,
    normal: Point | None = None,
    cap: bool | None = None,
) -> Json:
    """Cut away the side that `normal` points to. `cap` fills the cut through closed solids."""
    if normal is not None:
        if np.linalg.norm(normal) < 1e-12:
            raise ToolError("The normal cannot be zero.")
        normal = (np.array(normal) / np.linalg.norm(normal)).tolist()
    given = {"enabled": enabled, "origin": origin, "normal": normal, "cap": cap}
    session.display.clip |= {name: value for name, value in given.items() if value is not None}
    return dict(session.display.clip)


@tool
def set_crosshair(
    session: Session,
    point_world: Point | None = None,
    voxel: Point | None = None,
    mask_id: int | str | None = None,
    set_mode: bool = False,
) -> Json:
    """Put all three slices through a RAS point, a voxel or a mask's centroid, and read the value there."""
    volume = session.volume
    if sum(given is not None for given in (point_world, voxel, mask_id)) != 1:
        raise ToolError("Give exactly one of point_world, voxel and mask_id.")
    if mask_id is not None:
        point_world = session.regions(session.label(mask_id))[0]["centroid_world"]
    session.move_crosshair(session.voxel_at(point_world) if voxel is None else np.round(voxel))
    session.display.crosshairShown = True
    if set_mode:
        session.display.mode, session.plane = "mpr_axial", "axial"
    at = session.voxel_at(session.display.crosshair)
    return {
        "voxel": at.tolist(),
        "point_world": session.display.crosshair,
        "value": float(volume.voxels[tuple(at)]),
        "active_axis": session.plane,
        "planes": session.planes(),
        "mode": session.display.mode,
    }


def mask_state(session: Session) -> Json:
    """How the mask is drawn, as replies give it."""
    mask = session.display.mask
    shown = mask["visible"] and session.mask is not None
    return {
        "visible": shown,
        "mask_id": mask["label"],
        "colormap": mask["colormap"],
        "alpha": session.display.opacity["mask"],
    }


def slice_state(session: Session) -> Json:
    """A volume's current slice and grey scale, as replies give them."""
    low, high = session.display.window or (0, 1)
    return {
        "axis": session.plane,
        **session.planes()[session.plane],
        "window": [low, high],
        "level": (low + high) / 2,
    }
