"""The Point Cloud Library's own format, as text, binary or compressed."""

import io
import struct
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sceneboard.artifacts.geometry import MOST_POINTS, Assembly, check_count
from sceneboard.artifacts.readers.headers import read_top
from sceneboard.artifacts.readers.text_numbers import read_rows
from sceneboard.artifacts.readers.vertices import as_cloud, packed_colours, read_colours
from sceneboard.artifacts.source import MOST_MEGABYTES, Source
from sceneboard.problems import require_extra

Columns = dict[str, NDArray[Any]]

_MOST_LZF_GAIN = 88
"""Three bytes of LZF stand for 264 at the most."""
_TYPES = {"F4", "F8", "I1", "I2", "I4", "I8", "U1", "U2", "U4", "U8"}
_PADDING = "_"


class _Field(NamedTuple):
    name: str
    type: np.dtype[Any]
    values: int

    @property
    def size(self) -> int:
        return self.type.itemsize * self.values


def read_pcd(source: Source) -> Assembly:
    """A cloud with any colours, less its missing returns. As in PCL, the viewpoint moves no point."""
    header, size = _header(read_top(source.path))
    fields, count = _fields(header), _point_count(header)
    with source.path.open("rb") as file:
        file.seek(size)
        match header["data"]:
            case ["ascii"]:
                columns = _from_text(file.read(), fields, count)
            case ["binary"]:
                columns = _from_rows(file.read(), fields, count)
            case ["binary_compressed"]:
                columns = _from_compressed(file.read(), fields, count, source.path)
            case _:
                raise ValueError("its DATA is not ascii, binary or binary_compressed")
    colours, words = None, columns.get("rgb", columns.get("rgba"))
    if words is not None and words.itemsize == 4:
        colours = packed_colours(words.view("<u4"))
    elif columns.keys() >= set("rgb"):
        colours = read_colours(np.column_stack([columns[name] for name in "rgb"]))
    return as_cloud(np.column_stack([columns[name] for name in "xyz"]).astype(float), colours)


def _header(top: bytes) -> tuple[dict[str, list[str]], int]:
    """The words of each line by its first, and where the data starts."""
    header, lines = {}, io.BytesIO(top)
    for line in lines:
        key, *words = line.decode("utf-8-sig", errors="replace").lower().split() or [""]
        header["fields" if key == "columns" else key] = words
        if key == "data":
            return header, lines.tell()
    raise ValueError("its header has no DATA line")


def _fields(header: dict[str, list[str]]) -> list[_Field]:
    """The oldest files give only names, and hold floats."""
    names = header.get("fields", [])
    if not set("xyz") <= set(names):
        raise ValueError("its FIELDS have no x, y and z")
    kinds, sizes, counts = (
        header.get(key, [usual] * len(names)) for key, usual in (("type", "f"), ("size", "4"), ("count", "1"))
    )
    if not len(names) == len(kinds) == len(sizes) == len(counts):
        raise ValueError("its FIELDS, SIZE, TYPE and COUNT differ in length")
    fields = []
    for name, kind, size, count in zip(names, kinds, sizes, counts, strict=True):
        if f"{kind.upper()}{size}" not in _TYPES or not count.isdecimal() or not int(count):
            raise ValueError(f"its field {name[:40]!r} has an unknown type or count")
        fields.append(_Field(name, np.dtype(f"<{kind}{size}"), int(count)))
    return fields


def _point_count(header: dict[str, list[str]]) -> int:
    words = header.get("points") or [*header.get("width", [""]), *header.get("height", ["1"])]
    if not all(map(str.isdecimal, words)):
        raise ValueError("its header does not say how many POINTS it has")
    count = int(words[0]) * (int(words[1]) if len(words) > 1 else 1)
    check_count(count, MOST_POINTS, "points")
    if not count:
        raise ValueError("it has no points")
    return count


def _from_text(text: bytes, fields: list[_Field], count: int) -> Columns:
    rows, width = read_rows(text.replace(b"\r", b"\n")), sum(field.values for field in fields)
    if len(rows.lengths) != count or (rows.lengths != width).any():
        raise ValueError(f"it does not have the {count:,} lines of {width} numbers that its header lists")
    table, columns, at = rows.values.reshape(count, width), {}, 0
    for field in fields:
        column = table[:, at]
        # PCL prints a packed colour as a whole number. Open3D prints the float that has the same bits.
        if field.name in ("rgb", "rgba"):
            is_word = (column % 1 == 0).all() and np.abs(column).max() < 2**32
            column = column.astype(np.int64).astype("<u4") if is_word else column.astype("<f4")
        columns[field.name], at = column, at + field.values
    return columns


def _from_rows(data: bytes, fields: list[_Field], count: int) -> Columns:
    size, columns, at = sum(field.size for field in fields), {}, 0
    if len(data) < count * size:
        raise ValueError(f"it is truncated: it ends before the {count:,} points in its header")
    for field in fields:
        columns[field.name], at = np.ndarray(count, field.type, data, at, (size,)), at + field.size
    return columns


def _from_compressed(data: bytes, fields: list[_Field], count: int, path: Path) -> Columns:
    """Two sizes, and then LZF of one whole field after another, without padding."""
    fields = [field for field in fields if field.name != _PADDING]
    size = count * sum(field.size for field in fields)
    check_count(size // 10**6, MOST_MEGABYTES, "MB of points")
    stored, stated = struct.unpack("<II", data[:8].ljust(8, b"\xff"))
    if len(data) < 8 + stored or stated != size or size > _MOST_LZF_GAIN * stored:
        raise ValueError(f"it is truncated or damaged: it does not hold the {count:,} points in its header")
    require_extra("meshes", "lzf", path)
    import lzf

    try:
        whole = lzf.decompress(data[8 : 8 + stored], size) or b""
    except ValueError:
        whole = b""
    if len(whole) != size:
        raise ValueError("its compressed data is damaged")
    columns, at = {}, 0
    for field in fields:
        columns[field.name] = np.ndarray(count, field.type, whole, at, (field.size,))
        at += count * field.size
    return columns
