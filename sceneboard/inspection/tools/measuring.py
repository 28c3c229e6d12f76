from fnmatch import fnmatchcase
from typing import Annotated

import numpy as np
from pydantic import Field

from sceneboard.artifacts.geometry import Floats, Volume
from sceneboard.artifacts.transforms import extremes, unit_vectors
from sceneboard.inspection.catalogue import Json, Point, ToolError, tool
from sceneboard.inspection.geometry import refine_hit, vertices
from sceneboard.inspection.session import Session, names_of
from sceneboard.wording import name_some

MOST_MARKS = 200
Place = Annotated[
    Point | Annotated[str, Field(max_length=500)],
    Field(description="A point, or the name of an atom ('A/HEM 142/FE', 'C12'), link, part or mask."),
]
Pixel = Annotated[int, Field(ge=0)]


@tool
def pick(session: Session, x: Pixel, y: Pixel) -> Json:
    """What lies under a pixel of the last render, counted from its top left corner."""
    width, height = session.image_size
    if x >= width or y >= height:
        raise ToolError(f"The last render was {width} by {height} pixels.")
    hit = session.pick(x, y, width, height)
    if hit is None:
        return {"hit": False}
    if isinstance(session.asset, Volume):
        voxel = session.voxel_at(hit["point"])
        return {
            "hit": True,
            "point": hit["point"],
            "voxel": voxel.tolist(),
            "value": float(session.asset.voxels[tuple(voxel)]),
        }

    parts = [part for part in session.asset.parts if part.name == hit["name"]] or session.asset.parts
    camera = session.camera
    point, vertex = refine_hit(
        parts, camera.position, camera.ray(x, y, width, height), np.array(hit["point"])
    )
    result = {"hit": True, "part": hit["name"], "point": point.tolist(), "nearest_vertex": vertex.tolist()}
    landmarks = session.asset.landmarks
    if landmarks.names:
        closest = int(np.linalg.norm(landmarks.positions - point, axis=1).argmin())
        result["nearest_landmark"] = {
            "name": landmarks.names[closest],
            "point": landmarks.positions[closest].tolist(),
        }
    return result


@tool
def measure_distance(session: Session, a: Place, b: Place) -> Json:
    """The distance between two places, in the source's unit. It is drawn in later renders."""
    points = np.array([_locate(session, a), _locate(session, b)])
    distance = float(np.linalg.norm(points[1] - points[0]))
    _mark(session, points)
    return {"distance": distance, "unit": session.unit or None, "points": points.tolist()}


@tool
def measure_angle(session: Session, a: Place, vertex: Place, b: Place) -> Json:
    """The angle at `vertex`, in degrees. It is drawn in later renders."""
    points = np.array([_locate(session, place) for place in (a, vertex, b)])
    first, second = unit_vectors(points[[0, 2]] - points[1])
    if not first.any() or not second.any():
        raise ToolError("Both ends must differ from the vertex.")
    _mark(session, points)
    return {
        "degrees": float(np.degrees(np.arctan2(np.linalg.norm(np.cross(first, second)), first @ second))),
        "points": points.tolist(),
    }


@tool
def measure_dihedral(session: Session, a: Place, b: Place, c: Place, d: Place) -> Json:
    """The torsion about b-c, in degrees above -180 and up to 180. Seen from b toward c, it is positive if
    a must turn clockwise to cover d (IUPAC). It is drawn in later renders."""
    points = np.array([_locate(session, place) for place in (a, b, c, d)])
    near, middle, far = unit_vectors(np.diff(points, axis=0))
    near_plane, far_plane = np.cross(near, middle), np.cross(middle, far)
    if min(np.linalg.norm(near_plane), np.linalg.norm(far_plane)) <= 1e-9:
        raise ToolError("Three of the places lie on one line, so there is no dihedral angle.")
    degrees = float(np.degrees(np.arctan2(near @ far_plane, near_plane @ far_plane)))
    _mark(session, points)
    return {"degrees": 180.0 if degrees == -180 else degrees, "points": points.tolist()}


@tool
def annotate(
    session: Session,
    at: Place | None = None,
    text: Annotated[str, Field(max_length=120)] = "",
    clear: bool = False,
) -> Json:
    """Pin a note to a place. `clear` first removes every note and measurement."""
    if at is None and not clear:
        raise ToolError("Give a place as `at`, or `clear`.")
    place = None if at is None else _locate(session, at)
    if clear:
        session.display.marks = []
    if place is not None:
        _mark(session, place[None], text)
    return {"marks": session.display.marks}


def _mark(session: Session, points: Floats, text: str = "") -> None:
    session.display.marks = [*session.display.marks, {"points": points.tolist(), "text": text}][-MOST_MARKS:]


def _locate(session: Session, place: list[float] | str) -> Floats:
    if not isinstance(place, str):
        return np.array(place, float)
    if isinstance(session.asset, Volume):
        return np.array(session.regions(session.label(place))[0]["centroid_world"])
    landmarks = session.asset.landmarks
    found = [at for at, name in enumerate(landmarks.names) if name == place]
    found = found or [at for at, name in enumerate(landmarks.names) if fnmatchcase(name, place)]
    if len(found) == 1:
        return np.asarray(landmarks.positions[found[0]])
    parts = [] if found else session.parts_named([place])
    names = [landmarks.names[at] for at in found] or names_of(parts)
    if len(names) > 1:
        raise ToolError(f"'{place}' could be any of {name_some(names)}.")
    return np.asarray(extremes(vertices(parts)).mean(axis=0))
