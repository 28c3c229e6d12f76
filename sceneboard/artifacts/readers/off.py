"""OFF meshes, as Geomview defines them and as Open3D, MeshLab and the ModelNet data set write them."""

import re
from dataclasses import replace

import numpy as np

from sceneboard.artifacts.geometry import MOST_POINTS, WHITE, Assembly, Shape, Surface, check_count
from sceneboard.artifacts.readers.headers import read_top
from sceneboard.artifacts.readers.polygons import triangulate
from sceneboard.artifacts.readers.text_numbers import (
    Rows,
    read_rows,
    run_members,
    run_starts,
    without_comments,
)
from sceneboard.artifacts.readers.vertices import one_part, read_colours, usable_normals, with_face_colours
from sceneboard.artifacts.source import Source

# ModelNet has no line break, or even a space, between the keyword and the counts.
_HEADER = re.compile(rb"\s*(?P<has>[STCN]{0,4})OFF\s*(?P<vertices>\d{1,18})\s+(?P<faces>\d{1,18})[^\n]*")


def read_off(source: Source) -> Assembly:
    """A mesh with any vertex or face colours, or points if it has no faces. OFF states no axis or unit."""
    # A file past the limit is refused before it is loaded.
    _checked_header(_plain(read_top(source.path)))
    text = _plain(source.path.read_bytes())
    header = _checked_header(text)
    vertex_count, face_count = int(header["vertices"]), int(header["faces"])
    rows = read_rows(text[header.end() :])
    if len(rows.lengths) != vertex_count + face_count:
        raise ValueError(
            f"its header lists {vertex_count:,} vertices and {face_count:,} faces, "
            f"but {len(rows.lengths):,} lines follow"
        )
    middle = rows.lengths[:vertex_count].sum()
    shape = _vertices(Rows(rows.values[:middle], rows.lengths[:vertex_count]), header["has"])
    return one_part(_with_polygons(shape, Rows(rows.values[middle:], rows.lengths[vertex_count:])))


def _plain(text: bytes) -> bytes:
    return without_comments(text.removeprefix(b"\xef\xbb\xbf").replace(b"\r", b"\n"))


def _checked_header(text: bytes) -> re.Match[bytes]:
    if not (header := _HEADER.match(text)):
        raise ValueError("it does not start with OFF and the numbers of vertices and faces, as text")
    check_count(int(header["vertices"]), MOST_POINTS, "vertices")
    return header


def _vertices(rows: Rows, has: bytes) -> Shape:
    """After a position, CNOFF has a normal and then a colour. MeshLab's NCOFF has RGBA and then a normal."""
    if (rows.lengths < 3).any():
        raise ValueError("a vertex has too few numbers")
    normal_at, colour_at = (7, 3) if b"NC" in has else (3, 6 if b"N" in has else 3)
    normals = usable_normals(rows.columns(normal_at, 3)) if b"N" in has and len(rows.lengths) else None
    if b"C" in has and (rows.lengths >= colour_at + 3).all():
        return Shape(rows.columns(0, 3), None, WHITE, normals, read_colours(rows.columns(colour_at, 3)))
    return Shape(rows.columns(0, 3), None, normals=normals)


def _with_polygons(shape: Shape, rows: Rows) -> Shape:
    """A line has the number of corners, the corners, and then perhaps a colour."""
    starts = run_starts(rows.lengths)
    sizes = rows.values[starts].astype(np.intp)
    if ((sizes != rows.values[starts]) | (sizes < 0) | (sizes >= rows.lengths)).any():
        raise ValueError("a face has fewer corners than it says")
    corners = rows.values[run_members(starts + 1, sizes)]
    if ((vertices := corners.astype(np.intp)) != corners).any():
        raise ValueError("a face refers to a vertex by something other than a whole number")
    triangles = triangulate(shape.positions, sizes, vertices)
    if not len(triangles.corners):
        return replace(shape, normals=None)
    shape = replace(shape, faces=vertices[triangles.corners])
    painted = rows.lengths >= sizes + 4
    if shape.colours is not None or not painted.any():
        return shape
    colours = np.tile(Surface().colour[:3], (len(sizes), 1))
    colours[painted] = read_colours(rows.values[(starts + sizes + 1)[painted, None] + np.arange(3)])
    return with_face_colours(shape, colours[triangles.polygons])
