"""PLY meshes and point clouds."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sceneboard.artifacts.geometry import WHITE, Assembly, Floats, Shape, Surface
from sceneboard.artifacts.readers.ply_elements import Table, read_elements
from sceneboard.artifacts.readers.ply_header import read_header
from sceneboard.artifacts.readers.polygons import Triangles, at_vertices, grouped, triangulate, with_faces
from sceneboard.artifacts.readers.text_numbers import Indices, Rows, run_starts
from sceneboard.artifacts.readers.textures import find_named, read_texture
from sceneboard.artifacts.readers.vertices import (
    one_part,
    packed_colours,
    read_colours,
    top_down,
    usable_normals,
    with_face_colours,
)
from sceneboard.artifacts.source import Source

_COLOURS = ("red green blue", "diffuse_red diffuse_green diffuse_blue", "r g b")
_UVS = ("s t", "u v", "texture_u texture_v", "texture_s texture_t")


def read_ply(source: Source) -> Assembly:
    """A mesh if the file has faces, and otherwise points. It states no axis or unit."""
    header = read_header(source.path)
    tables = read_elements(source.path, header, ("vertex", "face", "tristrips"))
    vertex, face = tables.get("vertex", {}), tables.get("face", {})
    if (positions := _floats(vertex, "x y z")) is None:
        raise ValueError("it has no vertices with an x, a y and a z")
    colours = _colours(vertex)
    normals = usable_normals(_floats(vertex, "nx ny nz", "normal_x normal_y normal_z"))
    shape = Shape(positions, None, Surface() if colours is None else WHITE, normals, colours)

    polygons = _corners(face) if face else _strips(tables.get("tristrips"))
    if polygons is None:
        return one_part(shape)
    triangles = triangulate(positions, polygons.lengths, polygons.values)
    if not len(triangles.corners):
        return one_part(shape)
    shape = replace(shape, faces=polygons.values[triangles.corners])
    is_textured = header.textures and source.wants_materials
    if is_textured and (textured := _with_uvs(shape, vertex, face, polygons, triangles)):
        return one_part(*_by_texture(textured, face, triangles, header.textures, source))
    # MeshLab writes both kinds of colour, and leaves the unused one plain.
    own = _colours(face)
    if own is not None and (colours is None or (_varies(own) and not _varies(colours))):
        shape = with_face_colours(shape, own[triangles.polygons])
    return one_part(shape)


def _varies(colours: Floats) -> bool:
    return bool(np.ptp(colours, axis=0).any())


def _columns(table: Table, *spellings: str) -> NDArray[Any] | None:
    for spelling in spellings:
        columns = [column for name in spelling.split() if isinstance(column := table.get(name), np.ndarray)]
        if len(columns) == len(spelling.split()):
            return np.column_stack(columns)
    return None


def _floats(table: Table, *spellings: str) -> Floats | None:
    columns = _columns(table, *spellings)
    return None if columns is None else columns.astype(float, copy=False)


def _colours(table: Table) -> Floats | None:
    if (levels := _columns(table, *_COLOURS)) is not None:
        return read_colours(levels)
    words = _columns(table, "rgb", "rgba")
    if words is None or words.itemsize != 4:
        return None
    return packed_colours(words[:, 0].astype(words.dtype.newbyteorder("=")).view(np.uint32))


def _corners(table: Table) -> Rows:
    corners = table.get("vertex_indices", table.get("vertex_index"))
    if not isinstance(corners, Rows):
        raise ValueError("its faces have no list called vertex_indices")
    numbers = corners.values.astype(np.intp)
    if corners.values.dtype.kind == "f" and (numbers != corners.values).any():
        raise ValueError("a face refers to a vertex by something other than a whole number")
    return Rows(numbers, corners.lengths)


def _strips(table: Table | None) -> Rows | None:
    """In a strip, each vertex closes a triangle with the two before it. A -1 starts a new strip."""
    if not table:
        return None
    strips = _corners(table)
    vertices = np.insert(strips.values, run_starts(strips.lengths), -1)
    places = np.arange(len(vertices))
    steps = places - np.maximum.accumulate(np.where(vertices < 0, places, 0))
    last = np.flatnonzero(steps >= 3)
    is_flipped = steps[last] % 2 == 0
    corners = np.column_stack([last - 2 + is_flipped, last - 1 - is_flipped, last])
    return Rows(vertices[corners].ravel(), np.full(len(last), 3))


def _with_uvs(shape: Shape, vertex: Table, face: Table, polygons: Rows, triangles: Triangles) -> Shape | None:
    """MeshLab gives each corner of a face its own UV. Blender gives each vertex one."""
    at_corners = face.get("texcoord")
    if isinstance(at_corners, Rows) and np.array_equal(at_corners.lengths, 2 * polygons.lengths):
        corners = triangles.corners.ravel()
        uvs = at_corners.values.reshape(-1, 2)[corners].astype(float)
        faces = np.arange(len(corners)).reshape(-1, 3)
        return replace(at_vertices(shape, polygons.values[corners]), faces=faces, uvs=top_down(uvs))
    at_each_vertex = _floats(vertex, *_UVS)
    return None if at_each_vertex is None else replace(shape, uvs=top_down(at_each_vertex))


def _by_texture(
    shape: Shape, face: Table, triangles: Triangles, names: list[str], source: Source
) -> list[Shape]:
    assert shape.faces is not None
    listed = _columns(face, "texnumber")
    numbers: Indices = np.zeros(len(shape.faces), np.intp)
    if listed is not None:
        numbers = listed[triangles.polygons, 0].astype(np.intp)
    shapes = []
    for members in grouped(numbers):
        own = with_faces(shape, shape.faces[members])
        if 0 <= (number := numbers[members[0]]) < len(names):
            texture = read_texture(find_named(names[number], source))
            own = replace(own, surface=replace(WHITE, texture=texture), colours=None)
        shapes.append(own)
    return shapes
