"""The header of a PLY file: which tables follow, and how they are stored."""

import re
from pathlib import Path
from typing import NamedTuple

from sceneboard.artifacts.geometry import MOST_POINTS, check_count
from sceneboard.artifacts.readers.headers import read_top

_END = re.compile(rb"^[ \t]*end_header[ \t]*\r?\n", re.MULTILINE)
_ORDERS = {"ascii": None, "binary_little_endian": "<", "binary_big_endian": ">"}
_TYPES = {
    "char": "i1", "int8": "i1", "uchar": "u1", "uint8": "u1", "short": "i2", "int16": "i2",
    "ushort": "u2", "uint16": "u2", "int": "i4", "int32": "i4", "uint": "u4", "uint32": "u4",
    "float": "f4", "float32": "f4", "double": "f8", "float64": "f8",
    # Not in the standard, but written from numpy arrays.
    "int64": "i8", "uint64": "u8", "float16": "f2", "half": "f2",
}  # fmt: skip


class Property(NamedTuple):
    name: str
    type: str
    """As numpy writes it, such as "f4"."""
    length: str = ""
    """For a list, the type of its length."""


class Element(NamedTuple):
    name: str
    count: int  # type: ignore[assignment]
    properties: list[Property]


class PlyHeader(NamedTuple):
    order: str | None
    """The byte order of binary data, < or >. None for text."""
    elements: list[Element]
    textures: list[str]
    """The pictures that MeshLab names in comments."""
    size: int


def read_header(path: Path) -> PlyHeader:
    """Raises ValueError for a line that cannot be read, or a count past the limit."""
    top = read_top(path)
    if top.removeprefix(b"\xef\xbb\xbf").lstrip()[:3].lower() != b"ply":
        raise ValueError("it does not start with `ply`")
    if not (end := _END.search(top)):
        raise ValueError("its header has no `end_header` line")
    order, textures = "", []
    elements: list[Element] = []
    for number, line in enumerate(top[: end.start()].decode(errors="replace").split("\n"), start=1):
        match line.lower().split():
            case ["format", name, *_] if name in _ORDERS:
                order = name
            case ["comment", "texturefile", _, *_]:
                textures.append(line.split(maxsplit=2)[2].strip())
            case ["element", name, count] if count.isdecimal():
                check_count(int(count), MOST_POINTS * (1 if name == "vertex" else 2), f"{name} rows")
                elements.append(Element(name, int(count), []))
            case ["property", "list", length, value, name] if elements and {length, value} <= _TYPES.keys():
                elements[-1].properties.append(Property(name, _TYPES[value], _TYPES[length]))
            # CloudCompare's scalar fields may have spaces in their names.
            case ["property", value, _, *_] as words if elements and value in _TYPES:
                elements[-1].properties.append(Property(" ".join(words[2:]), _TYPES[value]))
            case ["format" | "element" | "property", *_]:
                raise ValueError(f"line {number} of its header, {line.strip()[:60]!r}, is not PLY")
    if not order:
        raise ValueError("its header has no `format` line")
    return PlyHeader(_ORDERS[order], elements, textures, end.end())
