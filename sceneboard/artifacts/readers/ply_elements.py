"""Reads the tables of a PLY file, whatever they hold."""

import struct
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sceneboard.artifacts.readers.ply_header import Element, PlyHeader, Property
from sceneboard.artifacts.readers.text_numbers import Rows, read_numbers, run_members

Table = dict[str, NDArray[Any] | Rows]
"""An element's properties by name. A list is Rows."""


class _Stored(NamedTuple):
    """How a property lies in the data."""

    value: np.dtype[Any]
    length: np.dtype[Any] | None


def read_elements(path: Path, header: PlyHeader, wanted: Collection[str]) -> dict[str, Table]:
    """The `wanted` elements that have rows. Raises ValueError if the data does not fit the header."""
    is_text = header.order is None
    # Text is read as binary data in which every value is a double.
    data = np.fromfile(path, np.uint8, offset=header.size)
    data = read_numbers(data.tobytes()).view(np.uint8) if is_text else data

    def stored(code: str) -> np.dtype[Any]:
        return np.dtype(f"{header.order}{code}" if header.order else float)

    elements = [element for element in header.elements if element.count and element.properties]
    while elements and not is_text and elements[-1].name not in wanted:
        elements.pop()
    tables: dict[str, Table] = {}
    offset = 0
    for element in elements:
        layout = [
            _Stored(stored(own.type), stored(own.length) if own.length else None)
            for own in element.properties
        ]
        least = sum((own.value if own.length is None else own.length).itemsize for own in layout)
        if offset + element.count * least > len(data):
            raise _truncated(element)
        columns, offset = _even_rows(data, offset, element, layout) or _uneven_rows(
            data, offset, element, layout
        )
        if element.name in wanted:
            if is_text:
                columns = list(map(_bytes_as_bytes, element.properties, columns))
            names = (own.name for own in element.properties)
            tables.setdefault(element.name, dict(zip(names, columns, strict=True)))
    if is_text and offset < len(data):
        raise ValueError(f"it has {(len(data) - offset) // 8:,} more numbers than its header lists")
    return tables


def _bytes_as_bytes(declared: Property, column: Any) -> Any:
    """A colour's type says whether 1 is white or nearly black."""
    if declared.type != "u1" or declared.length:
        return column
    levels = column.astype(np.uint8)
    return levels if np.array_equal(levels, column) else column


def _even_rows(
    data: NDArray[np.uint8], offset: int, element: Element, layout: list[_Stored]
) -> tuple[list[Any], int] | None:
    """Nearly always, every row's lists are as long as the first row's. Then the rows are one array."""
    lengths, end = _walk(data, offset, element, layout, 1)
    size, sizes, at = end - offset, iter(lengths), offset
    if offset + element.count * size > len(data):
        return None
    columns: list[Any] = []
    for value, length in layout:
        if length is None:
            columns.append(np.ndarray(element.count, value, data, at, (size,)))
            at += value.itemsize
            continue
        count = next(sizes)
        if (np.ndarray(element.count, length, data, at, (size,)) != count).any():
            return None
        at += length.itemsize
        values = np.ndarray((element.count, count), value, data, at, (size, value.itemsize))
        columns.append(Rows(values.ravel(), np.full(element.count, count)))
        at += count * value.itemsize
    return columns, offset + element.count * size


def _uneven_rows(
    data: NDArray[np.uint8], offset: int, element: Element, layout: list[_Stored]
) -> tuple[list[Any], int]:
    """Only the lists' lengths are read row by row. They say where everything else is."""
    found, end = _walk(data, offset, element, layout, element.count)
    lists = iter(np.array(found, np.intp).reshape(element.count, -1).T)
    counts = [np.ones(element.count, np.intp) if length is None else next(lists) for _, length in layout]
    leads = [0 if length is None else length.itemsize for _, length in layout]
    sizes = sum(
        lead + own * value.itemsize for lead, own, (value, _) in zip(leads, counts, layout, strict=True)
    )
    at = offset + np.cumsum(sizes) - sizes
    columns: list[Any] = []
    for lead, own, (value, length) in zip(leads, counts, layout, strict=True):
        at_any_byte: NDArray[Any] = np.ndarray(max(len(data) - value.itemsize + 1, 0), value, data, 0, (1,))
        values = at_any_byte[run_members(at + lead, own, value.itemsize)]
        columns.append(values if length is None else Rows(values, own))
        at = at + lead + own * value.itemsize
    return columns, end


def _walk(
    data: NDArray[np.uint8], offset: int, element: Element, layout: list[_Stored], rows: int
) -> tuple[list[int], int]:
    """The length of each list in the first `rows` rows, and where those rows end."""
    steps, fixed = [], 0
    for value, length in layout:
        if length is None:
            fixed += value.itemsize
        else:
            steps.append((fixed, _as_struct(length).unpack_from, length.itemsize, value.itemsize))
            fixed = 0
    lengths, view = [], data.data
    try:
        for _ in range(rows):
            for before, read, lead, size in steps:
                (count,) = read(view, offset + before)
                if not 0 <= count <= len(data) or count % 1:
                    raise ValueError(f"a list of its {element.name} element has the length {count}")
                lengths.append(int(count))
                offset += before + lead + lengths[-1] * size
            offset += fixed
    except struct.error:
        raise _truncated(element) from None
    if offset > len(data):
        raise _truncated(element)
    return lengths, offset


def _as_struct(number: np.dtype[Any]) -> struct.Struct:
    """For one value at a time, struct is far faster. It takes l for 32 bits, where numpy may mean 64."""
    order = number.str[0].replace("|", "<")
    return struct.Struct(order + number.char.replace("l", "q").replace("L", "Q"))


def _truncated(element: Element) -> ValueError:
    return ValueError(
        f"it is truncated: it ends before the {element.count:,} {element.name} rows in its header"
    )
