"""The elements of a splat's PLY file, as tables that are read a run of rows at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from sceneboard.artifacts.readers.headers import read_top
from sceneboard.artifacts.readers.ply_header import read_header
from sceneboard.artifacts.splats.gaussians import blocks, checked_count
from sceneboard.artifacts.transforms import Array


@dataclass(frozen=True)
class PlyTable:
    count: int
    names: tuple[str, ...]
    rows: Callable[[slice], Array]
    """Gives records, with a field for each name."""

    def columns(self, names: Sequence[str], rows: slice | None = None, dtype: Any = np.float32) -> Array:
        """A row for each name. Raises ValueError if the table lacks one."""
        if missing := [name for name in names if name not in self.names]:
            raise ValueError(f"it has no property {missing[0]}")
        if rows is not None:
            records = self.rows(rows)
            return np.array([records[name] for name in names], dtype)
        whole = np.empty((len(names), self.count), dtype)
        for block in blocks(self.count):
            whole[:, block] = self.columns(names, block, dtype)
        return whole


def read_tables(path: Path) -> tuple[dict[str, PlyTable], str]:
    """Each element by its name, and the header's text. Raises ValueError if the file is not whole."""
    header = read_header(path)
    checked_count(next((element.count for element in header.elements if element.name == "vertex"), 0))
    text = read_top(path)[: header.size].decode("latin-1")

    tables, offset, lines = {}, header.size, text.count("\n")
    # Some writers always declare faces, and give none.
    for name, count, properties in (element for element in header.elements if element.count):
        if any(each.length for each in properties):
            raise ValueError("it holds faces or other lists as well as Gaussians")
        record = np.dtype([(each.name, (header.order or "=") + each.type) for each in properties])
        # A number in text takes a digit and a space at the least.
        size = count * (record.itemsize if header.order else 2 * len(properties))
        is_whole = offset + size <= path.stat().st_size + (not header.order)
        rows: Callable[[slice], Array] = partial(_binary_rows, path, record, offset)
        if is_whole and not header.order:
            records = np.loadtxt(path, record, skiprows=lines, max_rows=count, ndmin=1, encoding="latin-1")
            is_whole, rows = len(records) == count, records.__getitem__
        if not is_whole:
            raise ValueError(f"it is cut short, before the last of its {count:,} '{name}' rows")
        tables[name] = PlyTable(count, record.names or (), rows)
        offset, lines = offset + size, lines + count
    return tables, text


def _binary_rows(path: Path, record: np.dtype[Any], offset: int, rows: slice) -> Array:
    return np.fromfile(path, record, rows.stop - rows.start, offset=offset + rows.start * record.itemsize)
