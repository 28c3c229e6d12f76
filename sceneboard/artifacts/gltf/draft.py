"""Does all the work on one scene that does not depend on the site's other scenes."""

from collections.abc import Mapping
from concurrent.futures import Executor, Future

import numpy as np
import orjson

from sceneboard.artifacts.gltf.batches import Batch, place_shapes
from sceneboard.artifacts.gltf.codes import TRIANGLES
from sceneboard.artifacts.gltf.credit import read_credit
from sceneboard.artifacts.gltf.focus import diagonal, focus_box, union
from sceneboard.artifacts.gltf.layout import Draft
from sceneboard.artifacts.gltf.opening import OpenScene
from sceneboard.artifacts.gltf.preview.scene import Preview
from sceneboard.artifacts.gltf.reading.accessors import Accessors
from sceneboard.artifacts.gltf.reading.graph import place_nodes
from sceneboard.artifacts.gltf.reading.materials import ImageUse, Material
from sceneboard.artifacts.gltf.texture_means import slot_means
from sceneboard.artifacts.gltf.writing.document import Document
from sceneboard.artifacts.gltf.writing.geometry import Geometry
from sceneboard.artifacts.gltf.writing.images import PackedImage
from sceneboard.artifacts.gltf.writing.materials import image_name, untextured, with_stand_ins
from sceneboard.artifacts.gltf.writing.nodes import write_nodes
from sceneboard.artifacts.manifest import Bounds
from sceneboard.artifacts.transforms import Array
from sceneboard.cache import Cache, Entry
from sceneboard.problems import Problems
from sceneboard.progress import progress

# Below this, the geometry itself arrives about as soon as a preview would.
_PREVIEW_ABOVE_BYTES = 60_000
_EMPTY_SCENE = np.array([[[-1.0] * 3, [1.0] * 3]])
_WEIGHTS = {"colour": 8, "normal": 2, "data": 1, "gloss": 1}


def draft_scene(scene: OpenScene, cache: Cache, pool: Executor, show: bool) -> Entry:
    """Compress one scene into `cache`, ready to be laid out as files. The entry's value is a `Draft`.

    With `show`, a terminal gets a progress bar.
    """
    # 1. Place the nodes, and start compressing meshes.
    source, tree, meshes, materials, image_jobs = scene
    accessors, graph = Accessors(source), place_nodes(source, tree)
    ups = {graph.nodes[node]["mesh"]: graph.world[node, 1, :3] for node in graph.drawn}
    geometry = Geometry(source, accessors, meshes, materials, ups, pool, cache.memo)

    # 2. Write meshes and nodes. Where they stand gives the bounds, the focus and the preview.
    document = Document()
    distinct, material_numbers = _distinct(materials)
    with progress("Packing", len(image_jobs) + 2 if show else 0) as advance:
        for job in image_jobs.values():
            job.add_done_callback(lambda _: advance())
        new_meshes = geometry.write(document, material_numbers)
        advance()
        old_meshes = {node: graph.nodes[node]["mesh"] for node in graph.drawn}
        drawn = {node: new_meshes[mesh] for node, mesh in old_meshes.items() if mesh in new_meshes}
        batches = place_shapes(source, accessors, graph, geometry.shapes, drawn)
        roots = write_nodes(source, accessors, graph, drawn, geometry.repeatable, document)
        boxes = np.concatenate([batch.boxes for batch in batches]) if batches else _EMPTY_SCENE
        focus = focus_box(np.concatenate([batch.subject_boxes for batch in batches]) if batches else boxes)
        preview = Preview(focus, len(boxes), cache.memo)
        if document.size > _PREVIEW_ABOVE_BYTES and diagonal(focus) > 0:
            preview.add_shapes(batches, materials)
        advance()
        images = _gathered(image_jobs)

    # 3. Write the materials, each texture as one pixel of its mean colour until the real one loads.
    means = slot_means(batches, materials, images)
    for index in distinct:
        document.append("materials", with_stand_ins(materials[index], means[index], images, document))
    notice, credit = read_credit(source.json["asset"])
    if notice:
        document.json["asset"]["copyright"] = notice
    document.finish(roots)

    # 4. Store the preview and the document, and list the images with the most visible first.
    small = preview.finish({index: untextured(materials[index], means[index]) for index in means})
    preview_blob = None
    if small.size:
        preview_blob = cache.add_gzipped(small.glb(), ".glb")

    ranked = _most_visible_first(batches, materials, images)
    value: Draft = {
        "document": cache.add_blob(orjson.dumps(document.json), ".json"),
        "data": cache.add_blob(b"".join(document.pieces.values()), ".bin"),
        "pieces": {key: len(data) for key, data in document.pieces.items()},
        "preview": preview_blob,
        "textures": {image.card: image_name(image) for image in ranked},
        "detail": {image.detail: image_name(image) for image in ranked if image.detail},
        "facts": {
            "bounds": _as_bounds(union(boxes)),
            "focus": _as_bounds(focus),
            "triangles": sum(
                len(batch.shape.indices) // 3 * len(batch.matrices)
                for batch in batches
                if batch.shape.mode == TRIANGLES
            ),
        },
        "copyright": notice,
        "credit": credit,
        "empty": not batches,
    }
    blobs = [value["document"], value["data"], preview_blob, *value["textures"], *value["detail"]]
    return Entry(value, tuple(filter(None, blobs)))


def _distinct(materials: Mapping[int | None, Material]) -> tuple[list[int], dict[int, int]]:
    """Exporters often give each copy of an object its own copy of a material, which would stop instancing."""
    distinct: list[int] = []
    known: dict[bytes, int] = {}
    numbers = {}
    for index, material in materials.items():
        if index is not None:
            numbers[index] = known.setdefault(orjson.dumps(material.json | {"name": None}), len(distinct))
            if numbers[index] == len(distinct):
                distinct.append(index)
    return distinct, numbers


def _gathered(jobs: Mapping[ImageUse, Future[PackedImage]]) -> dict[ImageUse, PackedImage]:
    """Report every bad image, not just the first."""
    problems = Problems()
    for job in dict.fromkeys(jobs.values()):
        with problems.collecting():
            job.result()
    problems.raise_if_any()
    return {use: job.result() for use, job in jobs.items()}


def _most_visible_first(
    batches: list[Batch],
    materials: Mapping[int | None, Material],
    images: Mapping[ImageUse, PackedImage],
) -> list[PackedImage]:
    """By the surface that an image covers, and by how much its kind shows."""
    shown = dict.fromkeys(images, 0.0)
    for batch in batches:
        for slot in materials[batch.material].slots:
            shown[slot.use] += batch.area * _WEIGHTS[slot.use.content]
    return [images[use] for use in sorted(images, key=lambda use: -shown[use])]


def _as_bounds(box: Array) -> Bounds:
    return {"min": box[0].tolist(), "max": box[1].tolist()}
