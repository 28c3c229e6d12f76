"""Works out where each node is."""

from dataclasses import dataclass

import numpy as np

from sceneboard.artifacts.gltf.packed import Json
from sceneboard.artifacts.gltf.reading.accessors import Accessors, bounded
from sceneboard.artifacts.gltf.reading.file import GltfFile
from sceneboard.artifacts.gltf.reading.properties import checked
from sceneboard.artifacts.gltf.reading.tree import Tree, read_parents, read_tree
from sceneboard.artifacts.transforms import Array, Trs, compose

INSTANCING = "EXT_mesh_gpu_instancing"
REST = {"translation": [0, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]}


@dataclass(frozen=True)
class Graph(Tree):
    world: Array
    """Each node's matrix."""


def read_graph(source: GltfFile) -> Graph:
    """Raises InputError if the nodes do not form trees."""
    return place_nodes(source, read_tree(source))


def place_nodes(source: GltfFile, tree: Tree) -> Graph:
    """Multiply the matrices down, a level at a time."""
    with source.reading("nodes"):
        world = _local_matrices(tree.nodes)
        for level in tree.levels[1:]:
            above = world[[tree.parents[index] for index in level]]
            world[level] = bounded(above @ world[level], "a transform")
    return Graph(**vars(tree), world=world)


def put_under_one_root(source: GltfFile, matrix: Array) -> None:
    """Move the whole default scene by `matrix`, with a new node above all the others."""
    nodes = source.json.setdefault("nodes", [])
    parents = read_parents(source, nodes)
    scene = source.item("scenes", source.json.get("scene", 0)) if source.json.get("scenes") else {}
    listed = scene.get("nodes", []) if source.json.get("scenes") else range(len(nodes))
    roots = [index for index in listed if index not in parents]
    scene["nodes"] = [len(nodes)]
    nodes.append({"matrix": matrix.T.ravel().tolist(), "children": roots})


def morph_weights(holder: Json, count: int) -> list[float]:
    """A mesh's or a node's weights, one for each of `count` targets; or none."""
    given = holder.get("weights")
    return checked([*given, *[0] * count][:count], [float] * count, "weights") if given else []


def own_instances(accessors: Accessors, node: Json) -> Trs | None:
    """The GPU instances that the file itself gives a node."""
    attributes = node.get("extensions", {}).get(INSTANCING, {}).get("attributes", {})
    given = {
        name: accessors.checked(attributes[name.upper()], f"VEC{len(rest)}")
        for name, rest in REST.items()
        if name.upper() in attributes
    }
    if not given:
        return None
    count = len(next(iter(given.values())))
    if any(len(rows) != count for rows in given.values()):
        raise ValueError("a node's instance attributes differ in count")
    return Trs(*(given.get(name, np.tile(np.array(rest, "f4"), (count, 1))) for name, rest in REST.items()))


def _local_matrices(nodes: list[Json]) -> Array:
    parts = (
        np.array([node.get(name, rest) for node in nodes], np.float64).reshape(len(nodes), len(rest))
        for name, rest in REST.items()
    )
    matrices = compose(Trs(*(bounded(part, "a transform") for part in parts)))
    for index, node in enumerate(nodes):
        if "matrix" in node:
            matrices[index] = np.reshape(node["matrix"], (4, 4)).T
    return bounded(matrices, "a transform")
