"""Opens a .glb or .gltf file and the files that it names."""

import base64
import json
import math
import mmap
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from sceneboard.artifacts.gltf.limits import MOST_JSON_MEGABYTES
from sceneboard.artifacts.gltf.packed import Json
from sceneboard.artifacts.gltf.reading.properties import MATERIAL_EXTENSIONS
from sceneboard.artifacts.source import MOST_MEGABYTES, Source
from sceneboard.files import check_readable
from sceneboard.problems import InputError, Problem
from sceneboard.wording import name_some

EXPORT_AGAIN = "export the scene again; the Khronos glTF validator lists what is wrong with it."
MESHOPT_EXTENSIONS = ("EXT_meshopt_compression", "KHR_meshopt_compression")
IMAGE_EXTENSIONS = ("EXT_texture_webp", "EXT_texture_avif", "KHR_texture_basisu")
_KNOWN_EXTENSIONS = {
    *MESHOPT_EXTENSIONS,
    *MATERIAL_EXTENSIONS,
    *IMAGE_EXTENSIONS,
    "EXT_mesh_gpu_instancing",
    "KHR_draco_mesh_compression",
    "KHR_gaussian_splatting",
    "KHR_lights_punctual",
    "KHR_materials_variants",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
}
_MAY_HAVE_A_URI = re.compile(rb'"uri"|\\u00')
"""JSON may spell a letter of the key as an escape."""
_MALFORMED = (KeyError, IndexError, TypeError, ValueError, AttributeError, OverflowError, RecursionError)


class GltfFile:
    """One glTF file, mapped into memory. It may name only files inside `root`."""

    def __init__(self, path: Path, root: Path) -> None:
        self.path, self._guard = path, Source(path, root)
        self._maps: dict[Path, mmap.mmap] = {}
        self._buffers: dict[int, memoryview] = {}
        with self.reading(""):
            self._text, self._binary = self._split(self._map(path))

    @cached_property
    def json(self) -> Json:
        with self.reading(""):
            return self._parse(self._text)

    def fault(self, place: str, message: str, fix: str = EXPORT_AGAIN) -> InputError:
        """An error to raise about `place` in this file, such as "nodes[3]"."""
        return InputError(Problem(self.path, place, message, fix))

    @contextmanager
    def reading(self, place: str) -> Iterator[None]:
        """Report a missing property, or one of the wrong type or shape, as a fault at `place`."""
        try:
            yield
        except _MALFORMED as error:
            reason = f"{error} is missing or unknown" if isinstance(error, KeyError) else error
            raise self.fault(place, f"this is not valid glTF: {reason}.") from error

    def item(self, kind: str, index: Any) -> Json:
        """An entry of a top-level list, such as "meshes". Raises InputError for a bad index."""
        items = self.json.get(kind, [])
        if type(index) is not int or not 0 <= index < len(items):
            raise self.fault(f"{kind}[{index}]", f"this index is out of range: the file has {len(items):,}.")
        entry: Json = items[index]
        return entry

    def span(self, view: Json, place: str) -> memoryview:
        """The stored bytes of a buffer view, or of its compressed form."""
        index = view["buffer"]
        buffer = self.item("buffers", index)
        if index not in self._buffers:
            uri = buffer.get("uri")
            self._buffers[index] = self.resolve(uri, f"buffers[{index}]") if uri else self._binary
        data, start = self._buffers[index], view.get("byteOffset", 0)
        end = start + view["byteLength"]
        if not 0 <= start <= end <= len(data):
            message = f"the data is truncated: this needs {end:,} bytes, and its buffer has {len(data):,}."
            raise self.fault(place, message)
        return data[start:end]

    def resolve(self, uri: str, place: str) -> memoryview:
        """The bytes of a data URI, or of the file that a relative one names."""
        if uri.startswith("data:"):
            return memoryview(base64.b64decode(uri.partition(",")[2]))
        return self._map(self._guard.locate(uri, place))

    def links(self) -> list[str]:
        """The URIs of all the other files that this one names."""
        # Most .glb files name none, and their JSON may be megabytes long.
        if not _MAY_HAVE_A_URI.search(self._text):
            return []
        with self.reading(""):
            entries = [*self.json.get("buffers", []), *self.json.get("images", [])]
            return sorted(
                {uri for entry in entries if (uri := entry.get("uri")) and not uri.startswith("data:")}
            )

    def linked_files(self) -> list[Path]:
        """The files of those `links` that can be followed."""
        return list(self._guard.locate_all(self.links()).values())

    def release_pages(self) -> None:
        """Let go of the pages read so far, which would otherwise add the whole file to peak memory."""
        if hasattr(mmap, "MADV_DONTNEED"):
            for mapped in list(self._maps.values()):
                mapped.madvise(mmap.MADV_DONTNEED)

    def _map(self, path: Path) -> memoryview:
        if path not in self._maps:
            check_readable(path, MOST_MEGABYTES)
            if not path.stat().st_size:
                raise InputError(Problem(path, "", "the file is empty.", "export or copy it again."))
            with path.open("rb") as file:
                self._maps[path] = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        return memoryview(self._maps[path])

    def _split(self, data: memoryview) -> tuple[memoryview, memoryview]:
        if bytes(data[:4]) != b"glTF":
            return data, data[:0]
        version, length, text_length = struct.unpack_from("<III", bytes(data[:16]).ljust(16, b"\xff"), 4)
        if len(data) < max(length, 20 + text_length):
            message = f"the file is truncated: it ends after {len(data):,} bytes."
            raise self.fault("", message, "copy or export it again.")
        if version != 2:
            raise self.fault("", f"this is glTF version {version}.", "export it as glTF 2.0.")
        return data[20 : 20 + text_length], data[28 + text_length : length]

    def _parse(self, text: memoryview) -> Json:
        if len(text) > MOST_JSON_MEGABYTES * 10**6:
            raise self.fault("", f"the JSON is over the limit of {MOST_JSON_MEGABYTES} MB.", "export a .glb.")
        try:
            decoded = str(text, "utf-8-sig").rstrip("\0")
            document: Json = json.loads(decoded, parse_float=_number, parse_constant=_number)
        except UnicodeDecodeError as error:
            raise self.fault(
                "", "this is neither a GLB nor text in UTF-8.", "export the scene as glTF 2.0."
            ) from error
        except json.JSONDecodeError as error:
            message = f"this is neither a GLB nor glTF's JSON: {error.msg}."
            raise self.fault(f"line {error.lineno}", message, "export the scene as glTF 2.0.") from error
        if not str(version := document["asset"]["version"]).startswith("2"):
            raise self.fault("asset", f"this is glTF version {version}.", "export it as glTF 2.0.")
        if unknown := sorted(set(document.get("extensionsRequired", [])) - _KNOWN_EXTENSIONS):
            message = f"the file requires {name_some(unknown)}, which Sceneboard cannot read."
            raise self.fault("extensionsRequired", message, "export the scene without that extension.")
        return document


def _number(text: str) -> float:
    """glTF lets a whole number, such as an index, be written as 1.0."""
    number = float(text)
    if not math.isfinite(number):
        raise ValueError(f"{text} is not a finite number")
    return int(number) if number.is_integer() and abs(number) < 2**53 else number
