"""CityJSON city models: a part for each city object, at its highest level of detail."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from sceneboard.artifacts.geometry import Assembly, Floats, Part, Shape, Surface, check_count, hex_surface
from sceneboard.artifacts.readers.polygons import MOST_CORNERS, clip_ears, with_faces
from sceneboard.artifacts.source import Source
from sceneboard.files.json_values import parse_json

_DEPTHS = {"MultiSurface": 1, "CompositeSurface": 1, "Solid": 2, "MultiSolid": 3, "CompositeSolid": 3}
"""How many lists lie around a geometry's surfaces. Points and lines are not drawn."""
_LOOKS = {
    "RoofSurface": "b5654d",
    "WallSurface": "dcd6c8",
    "Window": "8fb8d8",
    "Door": "7a5a3c",
    "Building": "dcd6c8",
    "BuildingPart": "dcd6c8",
    "LandUse": "cfc99a",
    "PlantCover": "7fa66a",
    "SolitaryVegetationObject": "5d8c4e",
    "TINRelief": "b3a684",
    "Road": "77797d",
    "WaterBody": "6f9fc8",
}
_SURFACES = {kind: hex_surface(colour, roughness=0.85) for kind, colour in _LOOKS.items()}
_IN_DEGREES = re.compile(r"EPSG\D+(0\D+)?(4326|4979|4258|4937|6668|6697)$|CRS84")


def read_cityjson(source: Source) -> Assembly:
    """Coloured by what each surface or object is. Materials and textures are not read."""
    city = parse_json(source.path.read_text(encoding="utf-8-sig").encode())
    if not isinstance(city, dict) or city.get("type") != "CityJSON":
        raise ValueError("its `type` is not CityJSON")
    system = str(city.get("metadata", {}).get("referenceSystem", ""))
    if _IN_DEGREES.search(system):
        raise ValueError("its coordinates are degrees. Reproject it to metres, as with `cjio crs_reproject`")
    scaling = city.get("transform", {"scale": 1, "translate": 0})
    vertices = _points(city["vertices"]) * scaling["scale"] + scaling["translate"]
    library = city.get("geometry-templates", {})
    corners = _points(library.get("vertices-templates", []))
    templates = [_shapes(template, corners, "") for template in library.get("templates", [])]

    def detail(geometry: Any) -> float:
        is_instance = geometry["type"] == "GeometryInstance"
        return float((library["templates"][geometry["template"]] if is_instance else geometry).get("lod", 0))

    parts = []
    for name, item in city["CityObjects"].items():
        drawn = [each for each in item.get("geometry", []) if each["type"] in (*_DEPTHS, "GeometryInstance")]
        highest = max(map(detail, drawn), default=0)
        for geometry in (each for each in drawn if detail(each) == highest):
            if geometry["type"] == "GeometryInstance":
                transform = np.array(geometry["transformationMatrix"], float).reshape(4, 4)
                transform[:3, 3] += vertices[_checked(geometry["boundaries"], vertices)[0]]
                parts.append(Part(name, templates[geometry["template"]], transform, item["type"]))
            else:
                parts.append(Part(name, _shapes(geometry, vertices, item["type"]), kind=item["type"]))
    facts = {"version": city.get("version"), "reference_system": system, "objects": len(city["CityObjects"])}
    # Only a registry of coordinate systems could say whether these are metres or feet.
    return Assembly(parts, "Z", "", facts)


def _points(rows: Any) -> Floats:
    return np.array(rows, float).reshape(len(rows), 3)


def _checked(indices: list[int], vertices: Floats) -> list[int]:
    if not 0 <= min(indices) <= max(indices) < len(vertices):
        raise ValueError("a surface refers to a vertex that is not there")
    return indices


def _shapes(geometry: Any, vertices: Floats, kind: str) -> tuple[Shape, ...]:
    if geometry["type"] not in _DEPTHS:
        return ()
    semantics = geometry.get("semantics") or {}
    triangles: dict[str, list[list[int]]] = defaultdict(list)
    for rings, meaning in _surfaces(
        geometry["boundaries"], semantics.get("values"), _DEPTHS[geometry["type"]]
    ):
        named = kind if meaning is None else semantics["surfaces"][meaning]["type"]
        triangles[named if named in _SURFACES else kind] += _triangles(rings, vertices)
    return tuple(
        with_faces(Shape(vertices, None, _SURFACES.get(look, Surface())), np.array(faces))
        for look, faces in triangles.items()
        if faces
    )


def _surfaces(boundaries: Any, meanings: Any, depth: int) -> Iterator[tuple[list[list[int]], Any]]:
    """Each surface's rings, with the index of its meaning. A null stands for all that lies below it."""
    if depth == 0:
        yield boundaries, meanings
        return
    for at, inner in enumerate(boundaries):
        yield from _surfaces(inner, meanings[at] if meanings else None, depth - 1)


def _triangles(rings: list[list[int]], vertices: Floats) -> list[list[int]]:
    """The first ring is the outline, and the others are holes."""
    if not rings or len(rings[0]) < 3:
        return []
    indices = _checked([index for ring in rings for index in ring], vertices)
    if len(indices) == 3:
        return [indices]
    check_count(len(indices), MOST_CORNERS, "corners in one face")
    points = vertices[indices] - vertices[indices[0]]
    outline = points[: len(rings[0])]
    normal = np.cross(outline[:-1], outline[1:]).sum(axis=0)
    ears = clip_ears(points, [len(ring) for ring in rings if ring], normal)
    return np.array(indices)[ears].tolist()  # type: ignore[no-any-return]
