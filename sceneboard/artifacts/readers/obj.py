"""OBJ meshes and point clouds, with their materials and vertex colours."""

from collections import defaultdict
from dataclasses import replace
from functools import cache

import numpy as np

from sceneboard.artifacts.geometry import WHITE, Assembly, Floats, Part, Shape, Surface
from sceneboard.artifacts.readers.line_counts import check_lines
from sceneboard.artifacts.readers.mtl import MtlMaterial, read_materials
from sceneboard.artifacts.readers.obj_lines import ABSENT, ObjLines
from sceneboard.artifacts.readers.polygons import at_vertices, grouped, triangulate, with_faces
from sceneboard.artifacts.readers.text_numbers import Indices, Rows
from sceneboard.artifacts.readers.vertices import one_part, read_colours, top_down, usable_normals
from sceneboard.artifacts.source import Source


def read_obj(source: Source) -> Assembly:
    """A part for each object, with a shape for each of its materials. OBJ states no axis or unit."""
    # 1. Read the vertices, and cut the faces into triangles.
    check_lines(source.path, "v ")
    text = ObjLines(source.path.read_bytes())
    vertices, faces = text.rows(b"v"), text.faces()
    points = Shape(vertices.columns(0, 3), None, colours=_colours(vertices))
    triangles = triangulate(points.positions, faces.sizes, faces.corners[0])
    if not len(triangles.corners):
        return replace(one_part(_painted(points)), up="Y")

    # 2. A vertex is repeated for each normal and texture coordinate that it has.
    numbers, examples = _distinct_corners(faces.corners)
    own, uv, normal = faces.corners[:, examples]
    whole = replace(
        at_vertices(points, own),
        normals=_looked_up(text.rows(b"vn"), normal, 3),
        uvs=_looked_up(text.rows(b"vt"), uv, 2),
    )
    corners = numbers[triangles.corners]

    # 3. Each face belongs to the last object and material that were named above it.
    materials: dict[str, MtlMaterial] = {}
    for library in dict.fromkeys(filter(None, text.names(b"mtllib") if source.wants_materials else ())):
        materials |= read_materials(library, source)
    lines = faces.lines[triangles.polygons]
    objects, object_of = _in_force(text, b"o", lines)
    used, material_of = _in_force(text, b"usemtl", lines)
    if used == [""] and len(materials) == 1:
        used = list(materials)
    surface = cache(lambda name, has_uvs: materials[name].surface(source, has_uvs))

    shapes = defaultdict(list)
    for members in grouped(object_of * len(used) + material_of):
        shape, name = with_faces(whole, corners[members]), used[material_of[members[0]]]
        uvs = None if shape.uvs is None or np.isnan(shape.uvs).all() else np.nan_to_num(shape.uvs)
        shape = replace(shape, normals=usable_normals(shape.normals), uvs=None)
        if name in materials:
            shape = replace(shape, surface=surface(name, uvs is not None))
            if uvs is not None and shape.surface.needs_uvs:
                colours = None if shape.surface.texture else shape.colours
                shape = replace(shape, uvs=top_down(materials[name].placed(uvs)), colours=colours)
        part = objects[object_of[members[0]]] or (name if len(materials) > 1 else "")
        # A mesh that is named after its file would publish that name.
        shapes[part if part and source.path.name not in part else "mesh"].append(_painted(shape))
    parts = [Part(name, tuple(own)) for name, own in shapes.items()]
    named = [name for name in used if name in materials]
    return Assembly(parts, "Y", facts={"materials": named} if named else {})


def _colours(vertices: Rows) -> Floats | None:
    """A colour may follow a position, on some vertices only. The others get NaN."""
    painted = vertices.lengths >= 6
    if not painted.any():
        return None
    return np.where(painted[:, None], read_colours(vertices.columns(3, 3)), np.nan)


def _painted(shape: Shape) -> Shape:
    """Vertex colours replace a material's colour, unless they are all a placeholder's white."""
    if (
        shape.colours is None
        or np.isnan(shape.colours).all()
        or (shape.surface.name and shape.colours.min() == 1)
    ):
        return replace(shape, colours=None)
    colours = np.where(np.isnan(shape.colours), shape.surface.colour[:3], shape.colours)
    surface: Surface = replace(shape.surface, colour=(*WHITE.colour[:3], shape.surface.colour[3]))
    return replace(shape, surface=surface, colours=colours)


def _distinct_corners(corners: Indices) -> tuple[Indices, Indices]:
    """A number for each corner, equal for equal corners, and one corner that has each number."""
    numbers = corners[0]
    for other in corners[1:]:
        # Often a vertex has only one normal, and then nothing need be sorted.
        only = np.zeros(numbers.max() + 1, np.intp)
        only[numbers] = other
        if (only[numbers] != other).any():
            numbers = np.unique(numbers * (other.max() + 2) + other + 1, return_inverse=True)[1]
    examples = np.zeros(numbers.max() + 1, np.intp)
    examples[numbers] = np.arange(len(numbers))
    return numbers, examples


def _looked_up(rows: Rows, numbers: Indices, width: int) -> Floats | None:
    if (numbers == ABSENT).all():
        return None
    return np.where((numbers == ABSENT)[:, None], np.nan, rows.columns(0, width, missing=0)[numbers])


def _in_force(text: ObjLines, keyword: bytes, lines: Indices) -> tuple[list[str], Indices]:
    """The distinct names that a keyword gives, after "", and which of them holds at each line."""
    given = ["", *text.names(keyword)]
    numbers = {name: number for number, name in enumerate(dict.fromkeys(given))}
    return list(numbers), np.array([numbers[name] for name in given])[text.lines(keyword).searchsorted(lines)]
