"""Strips what editors and cameras leave in SVG and MP4 files: paths, places and scripts."""

import struct
from xml.etree import ElementTree

_SVG = "{http://www.w3.org/2000/svg}"
_KEPT_NAMESPACES = ("{http://www.w3.org/1999/xlink}", "{http://www.w3.org/XML/1998/namespace}")
_DESCRIPTIVE_BOXES = (b"udta", b"meta", b"uuid")
_NEXT_CONTAINER = {b"": b"moov", b"moov": b"trak"}


def clean_svg(data: bytes) -> bytes:
    try:
        root = ElementTree.fromstring(data)
    except ElementTree.ParseError as error:
        raise ValueError(error) from error
    if root.tag != f"{_SVG}svg":
        raise ValueError('it does not start with <svg xmlns="http://www.w3.org/2000/svg">')
    for element in list(root.iter()):
        element[:] = [
            child
            for child in element
            if child.tag.startswith(_SVG) and child.tag not in (f"{_SVG}metadata", f"{_SVG}script")
        ]
        element.attrib = {
            name: value
            for name, value in element.attrib.items()
            if name.startswith(_KEPT_NAMESPACES) or not (name.startswith(("{", "on")))
            if "javascript:" not in value.lower()
        }
    ElementTree.register_namespace("", _SVG.strip("{}"))
    return bytes(ElementTree.tostring(root, encoding="utf-8"))


def clean_mp4(data: bytes) -> bytes:
    """Descriptive boxes become free space of the same size, so that the offsets of frames still hold."""
    if data[4:8] != b"ftyp":
        raise ValueError("it is not an MP4 file")
    movie = bytearray(data)
    _blank_boxes(movie, 0, len(movie), b"")
    return bytes(movie)


def _blank_boxes(movie: bytearray, start: int, end: int, parent: bytes) -> None:
    while start + 8 <= end:
        size, kind = struct.unpack_from(">I4s", movie, start)
        header = 16 if size == 1 else 8
        size = int.from_bytes(movie[start + 8 : start + 16]) if size == 1 else size or end - start
        if size < header or start + size > end:
            raise ValueError("it is cut short")
        if kind in _DESCRIPTIVE_BOXES:
            movie[start + 4 : start + 8] = b"free"
            movie[start + header : start + size] = bytes(size - header)
        elif kind == _NEXT_CONTAINER.get(parent):
            _blank_boxes(movie, start + header, start + size, kind)
        start += size
