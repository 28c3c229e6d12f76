"""Segmentation that needs no model."""

from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import Field

from sceneboard.artifacts.geometry import Assembly, Volume
from sceneboard.artifacts.voxels import MOST_LABELS
from sceneboard.inspection.catalogue import Json, ToolError, tool
from sceneboard.inspection.geometry import connected_pieces, describe
from sceneboard.inspection.session import Session, names_of
from sceneboard.inspection.tools.parts import MOST_LISTED


@tool
def segment_parts(session: Session, pattern: str) -> Json:
    """Select and measure the parts whose name or kind matches `pattern` (with * and ?)."""
    parts = session.parts_named([pattern])
    session.display.selected = names = names_of(parts)
    segments = [
        {"label": name} | describe([part for part in parts if part.name == name])
        for name in names[:MOST_LISTED]
    ]
    return {"total": len(names), "together": describe(parts), "segments": segments}


@tool
def segment_label(session: Session, mask_id: int | str) -> Json:
    """Show and measure one label of the mask."""
    label = session.label(mask_id)
    session.display.mask |= {"visible": True, "label": label}
    return {"masks": session.regions(label)}


@tool
def segment_threshold(session: Session, low: float | None = None, high: float | None = None) -> Json:
    """Replace the mask with the voxels whose value lies from `low` to `high`, both included."""
    voxels = session.volume.voxels
    if low is None and high is None:
        raise ToolError("Give low, high or both.")
    inside = (voxels >= (-np.inf if low is None else low)) & (voxels <= (np.inf if high is None else high))
    return with_mask(session, Volume(inside.view(np.uint8), session.volume.affine), "red")


@tool
def segment_components(
    session: Session,
    mask_id: int | str | None = None,
    pattern: str = "*",
    min_voxels: Annotated[int, Field(ge=1)] = 1,
) -> Json:
    """Split into connected pieces, largest first. A volume's mask (or one `mask_id`) is relabelled by
    voxels that share a face, keeping the 255 largest. A mesh's parts that match `pattern` become one part
    for each body."""
    if isinstance(session.asset, Assembly):
        return _split_parts(session, session.asset, pattern)
    if session.mask is None:
        raise ToolError("This volume has no mask. Make one with sv3d_segment_threshold.")
    from scipy.ndimage import label

    voxels = session.mask.voxels
    pieces = np.empty(voxels.shape, np.int32)
    label(voxels != 0 if mask_id is None else voxels == session.label(mask_id), output=pieces)
    sizes = np.bincount(pieces.ravel())
    sizes[0] = 0
    total = int((sizes >= min_voxels).sum())
    largest = np.argsort(-sizes, kind="stable")[: min(total, MOST_LABELS)]
    numbers = np.zeros(len(sizes), np.uint8)
    numbers[largest] = np.arange(1, len(largest) + 1)
    return {"total": total} | with_mask(session, Volume(numbers[pieces], session.mask.affine), "glasbey")


def with_mask(session: Session, mask: Volume, colormap: str) -> Json:
    """Replace the session's mask, and describe the new one."""
    session.mask = mask
    session.display.mask = {"visible": True, "label": None, "colormap": colormap}
    session.repack()
    return {"masks": session.regions()}


def _split_parts(session: Session, assembly: Assembly, pattern: str) -> Json:
    if assembly.unit == "Å":
        raise ToolError("A molecule's surfaces are only a drawing. Use sv3d_segment_parts.")
    chosen = set(names_of(session.parts_named([pattern])))
    split = [
        (part, piece) for part in assembly.parts if part.name in chosen for piece in connected_pieces(part)
    ]
    pieces = [piece for _, piece in split]
    if set(names_of(pieces)) != chosen:
        untouched = [part for part in assembly.parts if part.name not in chosen]
        hidden = set(session.display.hidden)
        session.asset = replace(assembly, parts=untouched + pieces)
        session.display.hidden = sorted(
            (hidden - chosen) | {piece.name for part, piece in split if part.name in hidden}
        )
        session.repack()
    session.display.selected = names_of(pieces[:1])
    return {
        "total": len(pieces),
        "segments": [{"label": piece.name} | describe([piece]) for piece in pieces[:MOST_LISTED]],
    }
