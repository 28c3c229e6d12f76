"""Segmentation from a text prompt. These tools exist only on a server that has the models."""

import base64
import io
from typing import Annotated

import numpy as np
from PIL import Image
from pydantic import Field

from sceneboard.artifacts.geometry import Volume
from sceneboard.artifacts.transforms import transformed
from sceneboard.inspection.camera import CameraPose, ViewName
from sceneboard.inspection.catalogue import Json, Reply, ToolError, tool
from sceneboard.inspection.geometry import centroid_and_bounds
from sceneboard.inspection.segmenting.models import box_around
from sceneboard.inspection.segmenting.slices import Slices, follow
from sceneboard.inspection.segmenting.surfaces import sightings, surface_samples, things_in
from sceneboard.inspection.session import PLANES, Session
from sceneboard.inspection.tools.images import BACKGROUND
from sceneboard.inspection.tools.segments import with_mask
from sceneboard.inspection.workbench import Workbench

PIXELS = 768
MIN_SCORE = 0.1
_ALL_ROUND = ("iso", "azimuth-150", "azimuth-270", "front", "right", "back", "left", "top")
_TINTS = ((255, 64, 64), (64, 200, 255), (255, 200, 40), (90, 230, 110), (220, 110, 255), (255, 140, 40))

Text = Annotated[str, Field(min_length=1, max_length=60, description="A short name, such as 'a red roof'.")]
MinScore = Annotated[float, Field(ge=0.001, le=1, description="The least confidence that counts as a find.")]


@tool
def segment_2d(
    workbench: Workbench,
    session: Session,
    text_prompt: Text,
    view: ViewName = "iso",
    min_score: MinScore = MIN_SCORE,
) -> Reply:
    """Ask a model where a named view, or a volume's current slice, shows something. Returns the picture
    with each find tinted, and its box and mask in that picture's pixels. The model can be wrong."""
    segmenter = workbench.segmenter
    picture = _unmarked(session, CameraPose.named(view, session.box, session.up))
    found = segmenter.find(picture, text_prompt, min_score)
    tinted = np.array(picture)
    for number, (_, mask) in enumerate(found):
        tinted[mask] = (tinted[mask] + np.array(_TINTS[number % len(_TINTS)])) // 2
    masks = [
        {
            "label": text_prompt,
            "score": score,
            "bbox_2d": box_around(mask),
            "area_px": int(mask.sum()),
            "mask_b64": base64.b64encode(_png(mask)).decode(),
        }
        for score, mask in found
    ]
    return Reply({"view": view, "width": PIXELS, "height": PIXELS, "masks": masks}, [_png(tinted)])


@tool
def segment_3d_mesh(
    workbench: Workbench, session: Session, text_prompt: Text, min_score: MinScore = MIN_SCORE
) -> Json:
    """Ask a model where a mesh or cloud has something, from eight views. Each find is measured on
    `point_count` of `sampled_points` points of the surface, and covers only what shows from outside.
    The model can be wrong."""
    segmenter, clip, hidden = workbench.segmenter, session.display.clip, set(session.display.hidden)
    parts = [part for part in session.assembly.parts if part.name not in hidden]
    points, owners = surface_samples(parts)
    if clip["enabled"]:
        kept = (points - clip["origin"]) @ clip["normal"] <= 0
        points, owners = points[kept], owners[kept]
    if not len(points):
        raise ToolError("Everything is hidden or clipped away.")

    seen = []
    for view in _ALL_ROUND:
        camera = CameraPose.named(view, session.box, session.up)
        seen += sightings(points, camera, segmenter.find(_unmarked(session, camera), text_prompt, min_score))
    segments = []
    for thing in things_in(len(points), seen):
        inside = thing.confirmed
        counts = np.bincount(owners[inside])
        segments.append(
            {
                "label": text_prompt,
                "score": thing.score,
                "views": len(thing.sightings),
                "point_count": int(inside.sum()),
                **centroid_and_bounds(points[inside]),
                "main_part": parts[counts.argmax()].name,
            }
        )
    return {"segments": segments, "sampled_points": len(points)}


@tool
def segment_3d_volume(
    workbench: Workbench,
    session: Session,
    text_prompt: Text,
    min_score: MinScore = MIN_SCORE,
    show: bool = False,
) -> Json:
    """Ask a model for the best match in a volume, in the current plane and grey scale, and follow it from
    slice to slice. `show` makes it the scene's mask. The model can be wrong."""
    volume = session.volume
    slices = Slices(volume, PLANES.index(session.plane), session.display.window or (0, 1))
    current = session.planes()[session.plane]["index"]
    score, voxels = follow(slices, current, workbench.segmenter, text_prompt, min_score)
    if not voxels.any():
        return {"masks": []}
    if show:
        with_mask(session, Volume(voxels.view(np.uint8), volume.affine), "red")
    points = transformed(np.argwhere(voxels).astype(float), volume.affine)
    found = {"label": text_prompt, "score": score, "voxel_count": len(points), **centroid_and_bounds(points)}
    return {"masks": [found]}


def _unmarked(session: Session, camera: CameraPose) -> Image.Image:
    """The scene without the notes, highlights and overlay that a detector would take for things."""
    no_mask = session.display.mask | {"visible": False}
    png = session.picture(
        camera, PIXELS, PIXELS, BACKGROUND, marks=[], selected=[], crosshairShown=False, mask=no_mask
    )
    return Image.open(io.BytesIO(png)).convert("RGB")


def _png(pixels: np.ndarray) -> bytes:
    data = io.BytesIO()
    Image.fromarray(pixels).save(data, "PNG")
    return data.getvalue()
