"""Encodes a scene's meshes, on several threads, and stores equal ones once."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from functools import cache, partial
from typing import NamedTuple

import orjson

from sceneboard.artifacts.gltf.batches import outline
from sceneboard.artifacts.gltf.clouds import visible_cloud
from sceneboard.artifacts.gltf.codes import POINTS, TRIANGLES
from sceneboard.artifacts.gltf.limits import MOST_STORED_VERTICES
from sceneboard.artifacts.gltf.packed import Json
from sceneboard.artifacts.gltf.reading.accessors import Accessors
from sceneboard.artifacts.gltf.reading.file import GltfFile
from sceneboard.artifacts.gltf.reading.graph import morph_weights
from sceneboard.artifacts.gltf.reading.materials import Material
from sceneboard.artifacts.gltf.reading.primitives import Primitive, read_primitive
from sceneboard.artifacts.gltf.reading.properties import public_name
from sceneboard.artifacts.gltf.writing.document import Document
from sceneboard.artifacts.gltf.writing.meshes import EncodedPrimitive, encode_primitive
from sceneboard.artifacts.gltf.writing.streams import Stream
from sceneboard.artifacts.transforms import Array
from sceneboard.cache.memo import Memo

# A smaller primitive spends its time in the interpreter, where threads only get in each other's way.
_VERTICES_FOR_A_THREAD = 10_000
_INDICES_FOR_A_VERTEX = 6


class _Finished(NamedTuple):
    encoded: EncodedPrimitive
    outline: Primitive

    @property
    def nbytes(self) -> int:
        return self.encoded.nbytes + sum(rows.nbytes for rows in self.outline.arrays)


_Result = _Finished | None


class Geometry:
    """Making one offers the large primitives to the pool. `write` does the rest and gathers all."""

    def __init__(
        self,
        source: GltfFile,
        accessors: Accessors,
        meshes: Mapping[int, Json],
        materials: Mapping[int | None, Material],
        ups: Mapping[int, Array],
        pool: Executor,
        memo: Memo,
    ) -> None:
        """`ups` has the direction that points up in each mesh's own axes. `memo` has other scenes' meshes."""
        self._memo = memo
        self._source, self._accessors, self._meshes, self._materials = source, accessors, meshes, materials
        self.shapes: dict[int, list[tuple[Primitive, int | None]]] = {}
        """For each written mesh, its primitives' outlines and their materials in the source."""
        self.repeatable: set[int] = set()
        # Beside surfaces or lines, white points are the author's choice.
        self._is_cloud = all(
            entry.get("mode") == POINTS for mesh in meshes.values() for entry in mesh["primitives"]
        )
        self._jobs: dict[int, list[tuple[Json, Callable[[], _Result]]]] = {index: [] for index in meshes}
        started: dict[bytes, Callable[[], _Result]] = {}
        self._small: list[Callable[[], _Result]] = []
        self._large: list[Callable[[], _Result]] = []
        vertices = 0
        for index, mesh in meshes.items():
            for number, entry in enumerate(mesh["primitives"]):
                place = f"meshes[{index}].primitives[{number}]"
                with source.reading(place):
                    if "POSITION" not in entry["attributes"]:
                        continue
                    count = int(source.item("accessors", entry["attributes"]["POSITION"])["count"])
                    stored = _stored_vertices(source, entry, count)
                    material = materials[entry.get("material")]
                    needs = sorted(material.attributes()), material.uv_scales()
                    key = orjson.dumps([entry | {"material": None}, needs])
                if key not in started:
                    if (vertices := vertices + stored) > MOST_STORED_VERTICES:
                        message = (
                            f"its count takes the scene over the limit of {MOST_STORED_VERTICES:,} vertices."
                        )
                        raise source.fault(place, message, "simplify the scene, or reuse repeated meshes.")
                    job = partial(self._encode, entry, material, ups[index], place)
                    if count >= _VERTICES_FOR_A_THREAD:
                        started[key] = _by_first_free_thread(job, pool)
                        self._large.append(started[key])
                    else:
                        started[key] = cache(job)
                        self._small.append(started[key])
                self._jobs[index].append((entry, started[key]))

    def write(self, document: Document, material_numbers: Mapping[int, int]) -> dict[int, int]:
        """Return each source mesh's new number. One that draws nothing has none."""
        # The pool takes the large ones from the front, once it is done with the images.
        for job in (*self._small, *reversed(self._large)):
            job()
        numbers: dict[int, int] = {}
        known: dict[bytes, int] = {}
        for index, jobs in self._jobs.items():
            primitives, shapes = [], []
            for entry, job in jobs:
                if result := job():
                    material = entry.get("material")
                    fields = {} if material is None else {"material": material_numbers[material]}
                    primitives.append(_primitive_json(*result, document) | fields)
                    shapes.append((result.outline, material))
            if not primitives:
                continue
            given = self._meshes[index]
            with self._source.reading(f"meshes[{index}]"):
                if len({len(shape.targets) for shape, _ in shapes}) > 1:
                    raise ValueError("its primitives have different numbers of morph targets")
                weights = morph_weights(given, len(shapes[0][0].targets))
            mesh = {"primitives": primitives} | ({"weights": weights} if weights else {})
            if (key := orjson.dumps(mesh)) not in known:
                known[key] = document.append("meshes", public_name(given) | mesh)
                self.shapes[known[key]] = shapes
                if all(self._can_repeat(shape, material) for shape, material in shapes):
                    self.repeatable.add(known[key])
            numbers[index] = known[key]
        return numbers

    def _can_repeat(self, shape: Primitive, material: int | None) -> bool:
        """Viewers do not sort see-through instances, and three.js instances only triangles."""
        blended = self._materials[material].json.get("alphaMode") == "BLEND"
        return shape.mode == TRIANGLES and not shape.targets and not blended

    def _encode(self, entry: Json, material: Material, up: Array, place: str) -> _Result:
        with self._source.reading(place):
            primitive = read_primitive(self._source, self._accessors, entry, _wanted(entry, material), place)
            if not len(primitive.indices):
                return None
            if self._is_cloud:
                primitive = visible_cloud(primitive, material, up)
            uv_scales = dict.fromkeys(primitive.attributes, 2.0**-8) | material.uv_scales()
            names = [list(group) for group in (primitive.attributes, *primitive.targets)]
            result = self._memo.remember(
                ("primitive", primitive.mode, names, uv_scales),
                primitive.arrays,
                lambda: _Finished(encode_primitive(primitive, uv_scales), outline(primitive)),
            )
        if len(primitive.indices) >= _VERTICES_FOR_A_THREAD:
            self._source.release_pages()
        return result


def _by_first_free_thread(job: Callable[[], _Result], pool: Executor) -> Callable[[], _Result]:
    """What gives the job's result. Its caller does the job itself, unless the pool has begun it."""
    queued = pool.submit(job)
    # One that was dropped, as by Ctrl-C, raises and so ends the scene.
    return cache(lambda: job() if not queued.done() and queued.cancel() else queued.result())


def _stored_vertices(source: GltfFile, entry: Json, count: int) -> int:
    """Morph targets and indices count too, since a small file can name the same data many times over."""
    indices = int(source.item("accessors", entry["indices"])["count"]) if "indices" in entry else 0
    return max(count * (1 + len(entry.get("targets", ()))), indices // _INDICES_FOR_A_VERTEX)


def _wanted(entry: Json, material: Material) -> set[str]:
    """UV sets must be numbered without gaps, so an unused one below a used one stays, very coarsely."""
    names = material.attributes()
    last = max((name for name in names if name.startswith("TEXCOORD_")), default="")
    return names | {name for name in entry["attributes"] if name.startswith("TEXCOORD_") and name < last}


def _primitive_json(encoded: EncodedPrimitive, shape: Primitive, document: Document) -> Json:
    def written(group: dict[str, Stream]) -> Json:
        return {name: document.mesh_stream(stream, name) for name, stream in group.items()}

    primitive: Json = {"attributes": written(encoded.attributes)}
    if encoded.indices:
        primitive["indices"] = document.mesh_stream(encoded.indices, "indices")
    if shape.mode != TRIANGLES:
        primitive["mode"] = shape.mode
    if encoded.targets:
        primitive["targets"] = [written(target) for target in encoded.targets]
    return primitive
