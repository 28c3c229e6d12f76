"""Does all the work on one scene that does not depend on the site's other scenes."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor

import numpy as np
import orjson

from sceneboard.cache import Cache, Entry
from sceneboard.problems import Problems
from sceneboard.scenes.framing import diagonal, focus_box, union
from sceneboard.scenes.glb import gzipped, scene_glb
from sceneboard.scenes.packed import Json
from sceneboard.scenes.parts import Part, place_parts
from sceneboard.scenes.preview.scene import Preview
from sceneboard.scenes.reading.accessors import Accessors, Array
from sceneboard.scenes.reading.graph import read_graph
from sceneboard.scenes.reading.materials import Material, read_material
from sceneboard.scenes.reading.primitives import TRIANGLES
from sceneboard.scenes.reading.source import Source
from sceneboard.scenes.writing.document import Document
from sceneboard.scenes.writing.geometry import Geometry
from sceneboard.scenes.writing.images import ImageUse, PackedImage, pack_image
from sceneboard.scenes.writing.materials import image_name, untextured, with_stand_ins
from sceneboard.scenes.writing.nodes import write_nodes

# Below this, the geometry itself arrives about as soon as a preview would.
_PREVIEW_ABOVE_BYTES = 60_000
_WEIGHTS = {"colour": 8, "normal": 2, "data": 1, "gloss": 1}


def draft_scene(source: Source, cache: Cache, pool: Executor, recipe: int, detail: bool) -> Entry:
    """The entry's value is an `assembly.Draft`."""
    accessors, graph = Accessors(source), read_graph(source)
    meshes = {
        graph.nodes[node]["mesh"]: source.item("meshes", graph.nodes[node]["mesh"]) for node in graph.drawn
    }
    used = dict.fromkeys(entry.get("material") for mesh in meshes.values() for entry in mesh["primitives"])
    materials = {index: read_material(source, index) for index in used}

    geometry = Geometry(source, accessors, meshes, materials, pool)
    uses = dict.fromkeys(slot.use for material in materials.values() for slot in material.slots)
    image_jobs = {use: pool.submit(pack_image, source, use, cache, recipe, detail) for use in uses}

    document = Document()
    distinct, material_numbers = _distinct(materials)
    mesh_numbers = geometry.write(document, material_numbers)
    drawn = {
        node: mesh_numbers[mesh]
        for node in graph.drawn
        if (mesh := graph.nodes[node]["mesh"]) in mesh_numbers
    }
    roots = write_nodes(source, accessors, graph, drawn, geometry.repeatable, document)
    parts = place_parts(source, accessors, graph, geometry.shapes, drawn)
    boxes = np.concatenate([part.boxes for part in parts]) if parts else np.array([[[-1.0] * 3, [1.0] * 3]])
    focus = focus_box(boxes)
    preview = None
    if sum(map(len, document.pieces.values())) > _PREVIEW_ABOVE_BYTES and diagonal(focus) > 0:
        preview = Preview()
        preview.add_shapes(parts, materials, focus)

    images = _gathered({use: job.result for use, job in image_jobs.items()})
    for material in distinct:
        document.append("materials", with_stand_ins(material, images, document))
    credit = source.json["asset"].get("copyright")
    if credit := credit.strip() if isinstance(credit, str) else None:
        document.json["asset"]["copyright"] = credit
    document.finish(roots)

    preview_blob = None
    if preview:
        plain = {index: untextured(each, images) for index, each in materials.items() if index is not None}
        small = preview.finish(plain)
        if 0 < 2 * sum(map(len, small.pieces.values())) < sum(map(len, document.pieces.values())):
            preview_blob = cache.add_blob(gzipped(scene_glb(small.json, small.pieces, []), pool), ".glb.gz")

    ranked = _most_visible_first(parts, materials, images, focus)
    value: Json = {
        "document": cache.add_blob(orjson.dumps(document.json), ".json"),
        "data": cache.add_blob(b"".join(document.pieces.values()), ".bin"),
        "pieces": {key: len(data) for key, data in document.pieces.items()},
        "preview": preview_blob,
        "textures": {image.card: image_name(image) for image in ranked},
        "detail": {image.detail: image_name(image) for image in ranked if image.detail},
        "facts": {
            "bounds": _box_json(union(boxes)),
            "focus": _box_json(focus),
            "triangles": sum(
                len(part.shape.indices) // 3 * len(part.matrices)
                for part in parts
                if part.shape.mode == TRIANGLES
            ),
        },
        "copyright": credit or None,
        "empty": not parts,
    }
    blobs = [value["document"], value["data"], preview_blob, *value["textures"], *value["detail"]]
    return Entry(value, tuple(filter(None, blobs)))


def _distinct(materials: Mapping[int | None, Material]) -> tuple[list[Material], dict[int, int]]:
    """Exporters often give each copy of an object its own copy of a material, which would stop instancing."""
    distinct: list[Material] = []
    known: dict[bytes, int] = {}
    numbers = {}
    for index, material in materials.items():
        if index is not None:
            numbers[index] = known.setdefault(orjson.dumps(material.json | {"name": None}), len(distinct))
            if numbers[index] == len(distinct):
                distinct.append(material)
    return distinct, numbers


def _gathered(jobs: Mapping[ImageUse, Callable[[], PackedImage]]) -> dict[ImageUse, PackedImage]:
    """Report every bad image, not just the first."""
    images, problems = {}, Problems()
    for use, result in jobs.items():
        with problems.collecting():
            images[use] = result()
    problems.raise_if_any()
    return images


def _most_visible_first(
    parts: list[Part],
    materials: Mapping[int | None, Material],
    images: Mapping[ImageUse, PackedImage],
    focus: Array,
) -> list[PackedImage]:
    """By the area of the boxes that an image covers within the focus, and by how much its kind shows."""
    shown = dict.fromkeys(images, 0.0)
    for part in parts:
        boxes = part.boxes.clip(focus[0], focus[1])
        sides = boxes[:, 1] - boxes[:, 0]
        area = float((sides * sides[:, [1, 2, 0]]).sum())
        for slot in materials[part.material].slots:
            shown[slot.use] += area * _WEIGHTS[slot.use.content]
    return [images[use] for use in sorted(images, key=lambda use: -shown[use])]


def _box_json(box: Array) -> Json:
    return {"min": box[0].tolist(), "max": box[1].tolist()}
