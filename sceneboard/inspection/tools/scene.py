from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import Field

from sceneboard.artifacts.geometry import Assembly
from sceneboard.inspection.assets import read_for_inspection
from sceneboard.inspection.catalogue import Json, ToolError, tool
from sceneboard.inspection.geometry import assembly_summary
from sceneboard.inspection.session import Session
from sceneboard.inspection.tools.display import mask_state, slice_state
from sceneboard.inspection.workbench import Workbench
from sceneboard.wording import name_some


@tool
def open_scene(
    workbench: Workbench,
    asset_path: str = "",
    qid: str = "",
    mask_path: str = "",
    asset_kind: str = "",
    ttl_seconds: Annotated[int, Field(ge=30, le=7200)] = 600,
) -> Json:
    """Open a mesh, point cloud, splat, assembly, building, molecule or volume. Give `asset_path`, or the
    task's id as `qid` for its first asset. The file decides its kind, whatever `asset_kind` says."""
    shelf = workbench.shelf
    if not asset_path:
        if not qid or shelf.task is None or qid != shelf.task.task_id or not shelf.assets():
            raise ToolError("Give asset_path, or this task's id as qid.")
        asset_path = shelf.assets()[0]
    session_id, session = workbench.open_session(
        shelf.file(asset_path), shelf.file(mask_path) if mask_path else None, ttl_seconds
    )
    return {
        "session_id": session_id,
        **_identity(session),
        "bbox": session.box.tolist(),
        "default_mode": session.display.mode,
        "masks": [{"mask_id": label, "voxel_count": count} for label, count in session.labels().items()],
    }


@tool
def close_scene(workbench: Workbench, session_id: str) -> Json:
    """Close a scene. Four can be open at once."""
    return (
        {"closed": True}
        if workbench.close_session(session_id)
        else {"closed": False, "reason": "no such scene"}
    )


@tool
def get_state(workbench: Workbench, session: Session) -> Json:
    """The camera, display settings, selection, measurements and masks, and a scan's other sequences."""
    return {
        "session_id": session.lease.id,
        **_identity(session),
        **display_state(session),
        "ttl_remaining_s": round(session.lease.remaining),
        "masks_info": session.regions(),
        **_sequence_state(workbench, session),
    }


@tool
def switch_sequence(workbench: Workbench, session: Session, sequence: str) -> Json:
    """Show another scan of the same space, such as T2 after T1: one of `sequences` in sv3d_get_state or,
    outside a task, a volume's path. The crosshair, camera, mode and mask stay. The grey scale is reset."""
    shelf = workbench.shelf
    if session.kind != "nifti":
        raise ToolError("Only a volume has sequences.")
    known = _sequences_of(workbench, session)
    if shelf.task and sequence not in known:
        listed = name_some(known, 30) or "none"
        raise ToolError(f"There is no sequence '{sequence[:200]}'. The sequences are: {listed}.")
    path = known.get(sequence) or shelf.file(sequence)
    if path != session.path:
        volume, _ = read_for_inspection(workbench.source(path))
        if isinstance(volume, Assembly):
            raise ToolError(f"'{sequence[:200]}' is not a volume.")
        session.change_volume(path, volume)
    return {
        "state": get_state(workbench, session),
        "replay_input": {"session_id": session.lease.id, "sequence": sequence},
    }


@tool
def summary(session: Session) -> Json:
    """What the file holds: counts, bounds, area and enclosed volume; atoms, chains or a unit cell; storeys or
    joints; or a volume's grid and value range. Lengths are in `unit`, which is null if the file has none."""
    common = _identity(session) | {"bbox": session.box.tolist()}
    if isinstance(session.asset, Assembly):
        return common | assembly_summary(session.asset)
    volume = session.asset
    return common | {
        "shape": volume.voxels.shape,
        "spacing": volume.spacing.tolist(),
        "affine": volume.affine.tolist(),
        "value_range": [float(np.nanmin(volume.voxels)), float(np.nanmax(volume.voxels))],
    }


def display_state(session: Session) -> Json:
    """The camera and all display settings, as replies give them."""
    display = session.display
    return {
        "camera": session.camera.as_json(),
        "mode": display.mode,
        "mask_state": mask_state(session),
        "slice": slice_state(session) if session.kind == "nifti" else None,
        "clip_plane": dict(display.clip),
        "opacity": display.opacity,
        "selected": display.selected[:100],
        "hidden_count": len(display.hidden),
        "marks": display.marks,
    }


def _sequences_of(workbench: Workbench, session: Session) -> dict[str, Path]:
    """Empty unless the open scan is one of several."""
    known = workbench.shelf.sequences()
    return known if len(known) > 1 and session.path in known.values() else {}


def _sequence_state(workbench: Workbench, session: Session) -> Json:
    known = _sequences_of(workbench, session)
    if not known:
        return {}
    return {
        "sequence": next(name for name, path in known.items() if path == session.path),
        "sequence_focus_world": session.focus_world.tolist(),
        "sequences": [{"name": name, "file": path.name} for name, path in known.items()],
    }


def _identity(session: Session) -> Json:
    return {
        "kind": session.kind,
        "axis_up": "RAS" if session.kind == "nifti" else session.up,
        "unit": session.unit or None,
    }
