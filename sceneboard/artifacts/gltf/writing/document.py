"""A packed glTF document under construction.

Its buffer views name pieces of data by content hash. Which file holds a piece is settled later.
"""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import orjson

from sceneboard.artifacts.gltf.codes import INDEX_BUFFER, VERTEX_BUFFER
from sceneboard.artifacts.gltf.packed import Json
from sceneboard.artifacts.gltf.writing import streams
from sceneboard.artifacts.gltf.writing.builder import GltfBuilder
from sceneboard.artifacts.gltf.writing.glb import MESHOPT
from sceneboard.artifacts.gltf.writing.streams import StoredColumn, Stream
from sceneboard.artifacts.transforms import Array
from sceneboard.cache import content_hash


class _Pool(NamedTuple):
    """Columns that agree in all of this can share a buffer view."""

    kind: str
    in_mesh: bool
    storage: Hashable
    is_triangles: bool = False


class Document(GltfBuilder):
    """Adds meshopt compression, and stores equal data once."""

    def __init__(self) -> None:
        super().__init__()
        self._pooled: dict[_Pool, list[tuple[Json, StoredColumn]]] = defaultdict(list)

    def morph_targets(self, node: Json) -> int:
        """How many the mesh of a written node has."""
        if "mesh" not in node:
            return 0
        return len(self.json["meshes"][node["mesh"]]["primitives"][0].get("targets", ()))

    def view(self, data: bytes, kind: str, **fields: Any) -> int:
        """A buffer view of `data`. `kind` is a word for what it holds, which orders the file."""
        # Files hold pieces in key order, and like data gzips best side by side.
        return self.piece_view(data, f"{kind}-{content_hash(data)}", **fields)

    def mesh_stream(self, stream: Stream, kind: str) -> int:
        """An accessor with a view of its own, which other meshes and scenes can share."""
        view = self._stream_view(stream, kind, in_mesh=True)
        return self.intern(
            "accessors", {"bufferView": view, "count": stream.layout["count"], **stream.accessor}
        )

    def pooled(self, column: StoredColumn, kind: str, in_mesh: bool = False) -> int:
        """An accessor into one view for all columns of its kind. A view costs more than a short column."""
        accessor = {"count": len(column.rows), **column.accessor}
        key = kind, orjson.dumps([accessor, content_hash(column.rows.tobytes())])
        if key not in self._known:
            self._known[key] = self.append("accessors", accessor)
            pool = _Pool(kind, in_mesh, (column.filter, column.rows.dtype, column.rows.shape[1]))
            self._pooled[pool].append((accessor, column))
        return self._known[key]

    def pooled_indices(self, indices: Array, triangles: bool) -> int:
        """As `pooled`, for the indices of a small mesh."""
        accessor = {"count": len(indices)}
        fits_16_bits = bool(indices.max() < 0xFFFF)
        pool = _Pool("indices", in_mesh=True, storage=fits_16_bits, is_triangles=triangles)
        self._pooled[pool].append((accessor, StoredColumn(indices, {})))
        return self.append("accessors", accessor)

    def finish(self, roots: list[int]) -> None:
        """Compress what was pooled, make the scene of these nodes, and declare the extensions in use."""
        for pool, members in self._pooled.items():
            rows = np.concatenate([column.rows for _, column in members])
            if pool.kind == "indices":
                stream = streams.compress_indices(rows, pool.is_triangles)
            else:
                stream = replace(streams.compress(replace(members[0][1], rows=rows)), accessor={})
            view, offset = self._stream_view(stream, pool.kind, pool.in_mesh), 0
            for accessor, _ in members:
                accessor.update(stream.accessor, bufferView=view, byteOffset=offset)
                offset += accessor["count"] * stream.layout["byteStride"]
        super().finish(roots)
        if used := _extensions_in(self.json):
            self.json["extensionsUsed"] = sorted(used)
        if MESHOPT in used:
            self.json["extensionsUsed"].append("KHR_mesh_quantization")
            self.json["extensionsRequired"] = [MESHOPT, "KHR_mesh_quantization"]

    def _stream_view(self, stream: Stream, kind: str, in_mesh: bool) -> int:
        fields: Json = {"extensions": {MESHOPT: stream.layout}}
        if in_mesh and stream.layout["mode"] == "ATTRIBUTES":
            fields |= {"target": VERTEX_BUFFER, "byteStride": stream.layout["byteStride"]}
        elif in_mesh:
            fields["target"] = INDEX_BUFFER
        return self.view(stream.data, kind, **fields)


def _extensions_in(document: Json) -> set[str]:
    found: set[str] = set()
    waiting = [document]
    for kind in ("nodes", "materials", "bufferViews"):
        waiting += document.get(kind, [])
    while waiting:
        entry = waiting.pop()
        found.update(entry.get("extensions", ()))
        waiting += [value for value in entry.values() if isinstance(value, dict)]
    return found
