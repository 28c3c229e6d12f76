"""Point clouds: LAS, LAZ and XYZ."""

import re
from typing import Any

import numpy as np

from sceneboard.artifacts.formats import is_xyz_molecule
from sceneboard.artifacts.geometry import MOST_POINTS, WHITE, Assembly, Part, Shape, check_count
from sceneboard.artifacts.readers.line_counts import check_lines
from sceneboard.artifacts.readers.units import unit_name
from sceneboard.artifacts.readers.vertices import as_cloud
from sceneboard.artifacts.source import MOST_MEGABYTES, Source
from sceneboard.artifacts.srgb import linear_bytes
from sceneboard.problems import require_extra

_LINEAR_UNITS_KEY = 3076
_GEOTIFF_UNITS = {9001: "m", 9002: "ft", 9003: "ft"}


def read_las(source: Source) -> Assembly:
    """A LAS or LAZ survey, with a part for each class of points."""
    import laspy

    with laspy.open(source.path) as reader:
        _check_las_header(reader.header, source.path.stat().st_size)
        cloud = reader.read()
    positions = np.asarray(cloud.xyz)
    levels = None
    if "red" in cloud.point_format.dimension_names:
        levels = np.column_stack([cloud.red, cloud.green, cloud.blue])
        # The fields have 16 bits, but many files keep 8-bit colour in them.
        levels = levels >> 8 if levels.max(initial=0) > 255 else levels
    colours = linear_bytes(levels) if levels is not None and levels.any() else None

    classes = np.asarray(cloud.classification)
    members = {int(code): classes == code for code in np.flatnonzero(np.bincount(classes))}
    parts = [
        Part(
            f"class {code}",
            (Shape(positions[inside], None, WHITE, colours=None if colours is None else colours[inside]),),
        )
        for code, inside in members.items()
    ]
    facts = {
        "version": str(cloud.header.version),
        "point_format": cloud.point_format.id,
        "points_by_class": {str(code): int(inside.sum()) for code, inside in members.items()},
    }
    return Assembly(parts, "Z", _las_unit([*cloud.header.vlrs, *(cloud.header.evlrs or [])]), facts)


def _check_las_header(header: Any, file_size: int) -> None:
    """laspy makes room for all that a header claims, and only logs that a file ended early."""
    count, size = header.point_count, header.point_count * header.point_format.size
    check_count(count, MOST_POINTS, "points")
    check_count(size // 10**6, MOST_MEGABYTES, "MB of points")
    if not header.are_points_compressed and header.offset_to_point_data + size > file_size:
        raise ValueError(f"it is truncated: it ends before the {count:,} points in its header")


def _las_unit(records: list[Any]) -> str:
    for record in records:
        for key in getattr(record, "geo_keys", ()):
            if key.id == _LINEAR_UNITS_KEY:
                return _GEOTIFF_UNITS.get(key.value_offset, "")
        # In WKT, a projected system's own unit follows its projection.
        if found := re.search(
            r'PROJECTION\[.*?UNIT\["[^"]*",\s*([\d.]+)', getattr(record, "string", ""), re.DOTALL
        ):
            return unit_name(float(found[1]))
    return ""


def read_xyz(source: Source) -> Assembly:
    """A molecule starts with its number of atoms. A point cloud has x, y, z and perhaps red, green, blue."""
    if is_xyz_molecule(source.path):
        require_extra("molecules", "ase", source.path)
        from sceneboard.artifacts.readers.molecules import read_xyz_molecule

        return read_xyz_molecule(source)

    check_lines(source.path)
    with source.path.open(encoding="utf-8-sig") as file:
        top = [file.readline(1000) for _ in range(2)]
    has_header = len(re.findall(r"(?i)(?:^|[\s,;])[-+]?(?:\.?\d|nan\b|inf\b)", top[0])) < 3
    separator = next((mark for mark in ";," if mark in top[has_header]), None)
    table = np.loadtxt(
        source.path, delimiter=separator, skiprows=int(has_header), ndmin=2, encoding="utf-8-sig"
    )
    if table.shape[1] < 3:
        raise ValueError("each line needs an x, a y and a z")
    # A missing return has no colour to judge by.
    rest = np.where(np.isfinite(table[:, :3]).all(axis=1, keepdims=True), table[:, 3:6], 0)
    is_colour = rest.shape[1] == 3 and (rest == rest.astype(np.uint8)).all() and rest.max(initial=0) > 1
    return as_cloud(table[:, :3], linear_bytes(rest) if is_colour else None)
