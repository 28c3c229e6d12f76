"""Works out which nodes are drawn. It needs no numpy, so images can start while that loads."""

from dataclasses import dataclass

from sceneboard.artifacts.gltf.limits import MOST_DEPTH
from sceneboard.artifacts.gltf.packed import Json
from sceneboard.artifacts.gltf.reading.file import GltfFile


@dataclass(frozen=True)
class Tree:
    nodes: list[Json]
    parents: dict[int, int]
    levels: list[list[int]]
    """All the nodes, by depth."""
    kept: list[int]
    """The default scene's nodes and the skeletons that they use, parents first."""
    drawn: list[int]
    """The visible nodes that have a mesh."""
    moving: set[int]
    """Joints, animated nodes and all below them."""


def read_tree(source: GltfFile) -> Tree:
    """Work out which nodes the default scene draws, and which can move.

    Raises InputError if the nodes do not form trees.
    """
    # 1. Order the nodes by depth. One that no root reaches is in a cycle.
    nodes: list[Json] = source.json.get("nodes", [])
    parents = read_parents(source, nodes)
    roots = [index for index in range(len(nodes)) if index not in parents]
    levels = _levels(source, roots)
    if len(reached := {index for level in levels for index in level}) < len(nodes):
        index = min(set(range(len(nodes))) - reached)
        raise source.fault(f"nodes[{index}]", "the nodes form a cycle: a node is its own ancestor.")

    def below(tops: list[int]) -> list[int]:
        return [index for level in _levels(source, tops) for index in level]

    # 2. Find what the default scene draws.
    if source.json.get("scenes"):
        roots = source.item("scenes", source.json.get("scene", 0)).get("nodes", [])
    shown = below(roots)
    hidden = set(below([index for index in shown if _is_hidden(nodes[index])]))
    drawn = [index for index in shown if "mesh" in nodes[index] and index not in hidden]

    # 3. Keep the skeletons too, and note every node that can move.
    skins = {nodes[index]["skin"] for index in drawn if "skin" in nodes[index]}
    joints = [joint for skin in sorted(skins) for joint in source.item("skins", skin)["joints"]]
    animated = [
        channel["target"]["node"]
        for animation in source.json.get("animations", [])
        for channel in animation["channels"]
        if "node" in channel["target"]
    ]
    kept = below([*roots, *(_root_of(joint, parents) for joint in joints)])
    return Tree(nodes, parents, levels, kept, drawn, set(below(joints + animated)))


def read_parents(source: GltfFile, nodes: list[Json]) -> dict[int, int]:
    parents: dict[int, int] = {}
    for index, node in enumerate(nodes):
        for child in node.get("children", []):
            source.item("nodes", child)
            if parents.setdefault(child, index) != index:
                raise source.fault(f"nodes[{child}]", "this node has two parents, or is part of a cycle.")
    return parents


def _levels(source: GltfFile, tops: list[int]) -> list[list[int]]:
    levels: list[list[int]] = []
    seen: set[int] = set()
    while level := [index for index in dict.fromkeys(tops) if index not in seen]:
        if len(levels) == MOST_DEPTH:
            message = f"nodes are nested deeper than the limit of {MOST_DEPTH}."
            raise source.fault(f"nodes[{level[0]}]", message, "flatten the hierarchy.")
        levels.append(level)
        seen.update(level)
        tops = [child for index in level for child in source.item("nodes", index).get("children", [])]
    return levels


def _is_hidden(node: Json) -> bool:
    return not node.get("extensions", {}).get("KHR_node_visibility", {}).get("visible", True)


def _root_of(index: int, parents: dict[int, int]) -> int:
    while index in parents:
        index = parents[index]
    return index
