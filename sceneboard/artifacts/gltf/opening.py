"""The first look at a scene: what it draws. Images take longest, so they start here, before numpy loads."""

from collections.abc import Mapping
from concurrent.futures import Executor, Future
from typing import NamedTuple

from sceneboard.artifacts.gltf.packed import Json
from sceneboard.artifacts.gltf.reading.file import GltfFile
from sceneboard.artifacts.gltf.reading.materials import ImageUse, Material, read_material
from sceneboard.artifacts.gltf.reading.tree import Tree, read_tree
from sceneboard.artifacts.gltf.writing.image_jobs import start_images
from sceneboard.artifacts.gltf.writing.images import PackedImage
from sceneboard.cache import Cache
from sceneboard.executor.memory import reuse_large_blocks


class OpenScene(NamedTuple):
    source: GltfFile
    tree: Tree
    meshes: Mapping[int, Json]
    materials: Mapping[int | None, Material]
    """Only those that are drawn."""
    image_jobs: Mapping[ImageUse, Future[PackedImage]]


def open_scene(source: GltfFile, cache: Cache, pool: Executor, recipe: int, detail: bool) -> OpenScene:
    """`recipe` goes into cache keys, and `detail` adds the larger textures."""
    reuse_large_blocks()
    tree = read_tree(source)
    meshes = {
        tree.nodes[node]["mesh"]: source.item("meshes", tree.nodes[node]["mesh"]) for node in tree.drawn
    }
    used = dict.fromkeys(entry.get("material") for mesh in meshes.values() for entry in mesh["primitives"])
    materials = {index: read_material(source, index) for index in used}
    uses = dict.fromkeys(slot.use for material in materials.values() for slot in material.slots)
    return OpenScene(source, tree, meshes, materials, start_images(source, uses, cache, pool, recipe, detail))
