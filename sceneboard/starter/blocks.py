"""Writes a structure of unit blocks as a glTF scene."""

import base64

import numpy as np
import orjson

Block = tuple[int, int, int]

HALF_WIDTH = 0.47
RIGHT_COLOUR = (0.16, 0.42, 0.36, 1)
WRONG_COLOUR = (0.85, 0.25, 0.08, 1)
_FLOAT = 5126


def blocks_gltf(blocks: set[Block], target: set[Block]) -> bytes:
    """Blocks that `target` lacks get a warning colour."""
    positions, normals = _cube()
    data = positions.tobytes() + normals.tobytes()
    accessor = {"componentType": _FLOAT, "count": len(positions), "type": "VEC3"}
    bounds = {"min": positions.min(axis=0).tolist(), "max": positions.max(axis=0).tolist()}
    return orjson.dumps(
        {
            "asset": {"version": "2.0"},
            "scene": 0,
            "scenes": [{"nodes": list(range(len(blocks)))}],
            "nodes": [{"mesh": int(block not in target), "translation": block} for block in sorted(blocks)],
            "meshes": [
                {"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1}, "material": material}]}
                for material in (0, 1)
            ],
            "materials": [
                {
                    "pbrMetallicRoughness": {
                        "baseColorFactor": colour,
                        "metallicFactor": 0,
                        "roughnessFactor": 0.7,
                    }
                }
                for colour in (RIGHT_COLOUR, WRONG_COLOUR)
            ],
            "accessors": [accessor | {"bufferView": 0} | bounds, accessor | {"bufferView": 1}],
            "bufferViews": [
                {"buffer": 0, "byteOffset": start, "byteLength": positions.nbytes}
                for start in (0, positions.nbytes)
            ],
            "buffers": [
                {
                    "byteLength": len(data),
                    "uri": "data:application/octet-stream;base64," + base64.b64encode(data).decode(),
                }
            ],
        }
    )


def _cube() -> tuple[np.ndarray, np.ndarray]:
    """The corners and normals of twelve triangles, anticlockwise from outside."""
    positions, normals = [], []
    for normal in (*np.eye(3), *-np.eye(3)):
        across = np.roll(normal, 1)
        up = np.cross(normal, across)
        for a, b in ((-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)):
            positions.append(HALF_WIDTH * (normal + a * across + b * up))
            normals.append(normal)
    return np.array(positions, "<f4"), np.array(normals, "<f4")
