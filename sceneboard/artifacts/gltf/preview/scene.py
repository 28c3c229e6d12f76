"""Builds the preview: coarse shapes without normals or UVs, merged by material unless they repeat."""

import math
from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from sceneboard.artifacts.gltf.batches import Batch
from sceneboard.artifacts.gltf.codes import CORNERS, POINTS, TRIANGLES
from sceneboard.artifacts.gltf.focus import diagonal
from sceneboard.artifacts.gltf.packed import Json
from sceneboard.artifacts.gltf.preview.clustering import Coarse, cluster
from sceneboard.artifacts.gltf.reading.materials import Material
from sceneboard.artifacts.gltf.writing import streams
from sceneboard.artifacts.gltf.writing.document import Document
from sceneboard.artifacts.gltf.writing.meshes import reorder
from sceneboard.artifacts.gltf.writing.nodes import instancing
from sceneboard.artifacts.transforms import Array, can_be_instances, decompose, transformed_by_each
from sceneboard.cache.memo import Memo

CELLS_ACROSS_FOCUS = 300
MOST_CELLS_ACROSS_OBJECT = 96
STEPS_PER_CELL = 8
PLACE_STEPS_PER_CELL = 24
REPEAT_POWER = 0.45
_CROWD = 1500
_FEWEST_FACES_SAVED = 100
_MOST_SHEARED_FACES = 20_000
"""Beyond this, sheared copies are drawn as instances without their shear."""
_BACKDROP_CELLS = 32


class Preview:
    """Its shapes are made while images still decode, and its materials come last."""

    def __init__(self, focus: Array, objects: int, memo: Memo) -> None:
        self.document, self._memo = Document(), memo
        self._span, self._middle = float(diagonal(focus)), focus.mean(0)
        # The more objects share the frame, the smaller each is in it.
        crowding = min(max(math.pow(objects / _CROWD, 0.2), 1), 1.5)
        self._cell = self._span / (CELLS_ACROSS_FOCUS * crowding)
        self._primitives: list[tuple[Json, int | None]] = []
        self._roots: list[int] = []

    def add_shapes(self, batches: list[Batch], materials: Mapping[int | None, Material]) -> None:
        cell = self._cell
        merged: dict[tuple[int | None, int, int, int], list[Coarse]] = defaultdict(list)
        for batch in batches:
            scale = float(np.linalg.norm(batch.matrices[:, :3, :3], axis=1).max(1).mean())
            size = float(diagonal(batch.local_box)) * scale
            if not size:
                continue
            own_cell = _cell_for(cell, size, self._span, len(batch.matrices))
            two_sided = materials[batch.material].json.get("doubleSided", False)
            coarse = cluster(batch.shape, batch.local_box, own_cell / scale, two_sided, self._memo)
            if not len(coarse.faces):
                continue
            matrices = batch.matrices.copy()
            matrices[:, :3, 3] -= self._middle
            if (
                batch.shape.mode == TRIANGLES
                and (len(matrices) - 1) * len(coarse.faces) >= _FEWEST_FACES_SAVED
            ):
                exponent = streams.exponent_for(min(own_cell, cell) / scale / STEPS_PER_CELL)
                reach = float(np.linalg.norm(np.abs(batch.local_box).max(0))) * scale
                matrices = self._add_instances(coarse, batch.material, exponent, matrices, reach)
            if len(matrices):
                colours = 0 if coarse.colours is None else coarse.colours.shape[1]
                # Floors, rugs and signs cost little, and would flicker if they fell on one step.
                steps = STEPS_PER_CELL * (64 if len(coarse.faces) <= 12 and size > 16 * cell else 1)
                merged[batch.material, batch.shape.mode, colours, steps].append(_placed(coarse, matrices))
        primitives = [
            self._primitive(_joined(shapes), material, streams.exponent_for(cell / steps))
            for (material, _, _, steps), shapes in merged.items()
        ]
        if primitives:
            self._node(self._mesh(primitives), {})

    def finish(self, materials: Mapping[int, Json]) -> Document:
        for primitive, material in self._primitives:
            if material is not None:
                primitive["material"] = self.document.intern("materials", materials[material])
        self.document.finish(self._roots)
        return self.document

    def _add_instances(
        self, shape: Coarse, material: int | None, exponent: int, matrices: Array, reach: float
    ) -> Array:
        """Return the placements that are left over. Mirrored ones hang from a mirrored node."""
        mirrored = np.linalg.det(matrices[:, :3, :3]) < 0
        unmirrored = matrices.copy()
        unmirrored[mirrored, 0] *= -1
        fit = can_be_instances(unmirrored)
        if (~fit).sum() * len(shape.faces) > _MOST_SHEARED_FACES:
            fit = np.linalg.det(unmirrored[:, :3, :3]) > 0
        if fit.any():
            mesh = self._mesh([self._primitive(shape, material, exponent)])
            for chosen, fields in ((fit & ~mirrored, {}), (fit & mirrored, {"scale": [-1, 1, 1]})):
                if chosen.any():
                    self._node(mesh, {"extensions": self._instances(unmirrored[chosen], reach), **fields})
        return np.asarray(matrices[~fit])

    def _primitive(self, shape: Coarse, material: int | None, exponent: int) -> Json:
        mode = next(mode for mode, corners in CORNERS.items() if corners == shape.faces.shape[1])
        indices, order = reorder(shape.faces.ravel(), mode == TRIANGLES)
        columns = {"POSITION": streams.stepped(shape.positions[order], exponent).with_bounds()}
        if shape.colours is not None:
            columns["COLOR_0"] = streams.stepped(shape.colours[order].clip(0, 1), -7)
        attributes = {
            name: self.document.pooled(column, name, in_mesh=True) for name, column in columns.items()
        }
        primitive: Json = {"attributes": attributes} | ({} if mode == TRIANGLES else {"mode": mode})
        if mode != POINTS:
            primitive["indices"] = self.document.pooled_indices(indices, mode == TRIANGLES)
        self._primitives.append((primitive, material))
        return primitive

    def _mesh(self, primitives: list[Json]) -> int:
        return self.document.append("meshes", {"primitives": primitives})

    def _node(self, mesh: int, fields: Json) -> None:
        node = {"mesh": mesh, "translation": self._middle.tolist(), **fields}
        self._roots.append(self.document.append("nodes", node))

    def _instances(self, matrices: Array, reach: float) -> Json:
        step = self._cell / PLACE_STEPS_PER_CELL
        translation, rotation, scale = decompose(matrices[np.lexsort(matrices[:, :3, 3].T)])
        # Turning or scaling moves a vertex by its `reach` from the shape's origin.
        bits = min(max(math.ceil(math.log2(reach / step)), 6), 16)
        columns = [
            streams.stepped(translation, streams.exponent_for(step)),
            streams.rotations(rotation, bits),
            streams.stepped(scale, streams.exponent_for(float(scale.min()) / 2 ** (bits - 1))),
        ]
        return instancing(columns, self.document)


def _cell_for(cell: float, size: float, span: float, repeats: int) -> float:
    if size > 2 * span:
        return size / _BACKDROP_CELLS
    # A repeated shape is paid for once and seen many times, so it earns finer cells.
    return max(cell / math.pow(repeats, REPEAT_POWER), size / MOST_CELLS_ACROSS_OBJECT)


def _placed(shape: Coarse, matrices: Array) -> Coarse:
    faces = shape.faces + len(shape.positions) * np.arange(len(matrices))[:, None, None]
    mirrored = np.linalg.det(matrices[:, :3, :3]) < 0
    faces[mirrored] = faces[mirrored, :, ::-1]
    colours = None if shape.colours is None else np.tile(shape.colours, (len(matrices), 1))
    positions = transformed_by_each(shape.positions, matrices).reshape(-1, 3)
    return Coarse(positions, faces.reshape(-1, shape.faces.shape[1]), colours)


def _joined(shapes: list[Coarse]) -> Coarse:
    starts = np.cumsum([0, *(len(shape.positions) for shape in shapes[:-1])])
    colours = [shape.colours for shape in shapes if shape.colours is not None]
    return Coarse(
        np.concatenate([shape.positions for shape in shapes]),
        np.concatenate([shape.faces + start for shape, start in zip(shapes, starts, strict=True)]),
        np.concatenate(colours) if colours else None,
    )
