"""Versions of one level, as several models would hand it back after being asked to edit it."""

from pathlib import Path

import numpy as np

from benchmarks.compose_scene import Model, Scene, texture_variant

MOVED_SHARE = 0.2
RESHAPED_SHARE = 0.1


def level_version(level: Path, number: int) -> Path:
    """The level with a fifth of its objects moved, a tenth of its meshes reshaped and one new texture."""
    path = level.with_stem(f"{level.stem}-version-{number}")
    if not path.exists():
        rng, original, scene = np.random.default_rng(number), Model(level), Scene()
        scene.doc, scene.binary = original.doc, bytearray(original.binary)
        _move_objects(scene, rng)
        _reshape_meshes(scene, original, rng)
        _replace_texture(scene, original, rng)
        unfinished = path.with_suffix(".part")
        scene.write(unfinished)
        unfinished.replace(path)
    return path


def _move_objects(scene: Scene, rng: np.random.Generator) -> None:
    for node in scene.doc["nodes"]:
        if "rotation" in node and rng.random() < MOVED_SHARE:
            node["translation"] = (node["translation"] + rng.normal(0, 2, 3) * [1, 0, 1]).tolist()


def _reshape_meshes(scene: Scene, original: Model, rng: np.random.Generator) -> None:
    for mesh in scene.doc["meshes"]:
        if rng.random() < RESHAPED_SHARE:
            index = mesh["primitives"][0]["attributes"]["POSITION"]
            positions = (original.accessor(index) * rng.uniform(0.8, 1.2, 3)).astype("<f4")
            accessor = scene.doc["accessors"][index]
            accessor.update(min=positions.min(0).tolist(), max=positions.max(0).tolist())
            start = scene.doc["bufferViews"][accessor["bufferView"]]["byteOffset"]
            scene.binary[start : start + positions.nbytes] = positions.tobytes()


def _replace_texture(scene: Scene, original: Model, rng: np.random.Generator) -> None:
    image = scene.doc["images"][rng.integers(len(scene.doc["images"]))]
    shift = tuple(16 * rng.integers(1, 128, 2))
    data, _ = texture_variant(original.view(image["bufferView"]), shift, image["mimeType"] == "image/jpeg")
    # The old image's bytes stay in the buffer, but nothing names them.
    scene.view(data)
    scene.doc["bufferViews"][image["bufferView"]] = scene.doc["bufferViews"].pop()
