"""Writes an assembly as a plain GLB, for the packer. One node for each part, under its name."""

from typing import Any

import numpy as np

from sceneboard.artifacts.frame import Frame
from sceneboard.artifacts.geometry import Assembly, Floats, Shape, Surface
from sceneboard.artifacts.gltf.codes import POINTS, TRIANGLES
from sceneboard.artifacts.gltf.writing.builder import GltfBuilder
from sceneboard.artifacts.transforms import transformed


def assembly_frame(assembly: Assembly) -> Frame:
    """The frame in which the page shows an assembly. Its origin moves only if the parts lie far from it."""
    # Each part's first vertex and some of the first part's say well enough whether the assembly is far away.
    first = assembly.parts[0]
    positions = first.shapes[0].positions
    sample = np.concatenate(
        [
            transformed(positions[:: len(positions) // 1000 + 1], first.transform),
            *(part.transform[None, :3] @ [*part.shapes[0].positions[0], 1] for part in assembly.parts),
        ]
    )
    return Frame.around(assembly.up, assembly.unit, sample.min(axis=0), sample.max(axis=0))


def assembly_glb(assembly: Assembly, frame: Frame) -> bytes:
    """The assembly as an uncompressed GLB, in the page's coordinates.

    Parts that share their shapes share a mesh, so that the packer can instance them.
    """
    writer, to_page = _Writer(), frame.to_page
    for part in assembly.parts:
        mesh, centre = writer.mesh(part.shapes)
        matrix = to_page @ part.transform
        matrix[:3, 3] = transformed(centre, matrix)
        writer.append("nodes", {"name": part.name, "mesh": mesh, "matrix": matrix.T.ravel().tolist()})
    writer.finish(list(range(len(assembly.parts))))
    return writer.glb()


class _Writer(GltfBuilder):
    def __init__(self) -> None:
        super().__init__()
        self._meshes: dict[tuple[Shape, ...], tuple[int, Floats]] = {}
        self._materials: dict[Surface, int] = {}

    def mesh(self, shapes: tuple[Shape, ...]) -> tuple[int, Floats]:
        """Positions are stored relative to one of them, so that float32 keeps their detail."""
        if shapes not in self._meshes:
            centre = shapes[0].positions[0]
            self._meshes[shapes] = (
                self.append("meshes", {"primitives": [self._primitive(shape, centre) for shape in shapes]}),
                centre,
            )
        return self._meshes[shapes]

    def _primitive(self, shape: Shape, centre: Floats) -> dict[str, Any]:
        # Points are drawn unlit. Their normals serve only for measuring.
        normals = None if shape.faces is None else shape.normals
        if normals is not None:
            lengths = np.linalg.norm(normals, axis=1, keepdims=True)
            normals = np.where(lengths > 0, normals / np.maximum(lengths, 1e-30), (0, 0, 1))
        arrays = {
            "POSITION": shape.positions - centre,
            "NORMAL": normals,
            "COLOR_0": shape.colours,
            "TEXCOORD_0": shape.uvs,
        }
        primitive = {
            "attributes": {
                name: self.accessor(values.astype("<f4"), with_bounds=name == "POSITION")
                for name, values in arrays.items()
                if values is not None
            },
            "material": self._material(shape.surface),
            "mode": POINTS if shape.faces is None else TRIANGLES,
        }
        if shape.faces is not None:
            primitive["indices"] = self.accessor(shape.faces.astype("<u4").reshape(-1, 1))
        return primitive

    def _material(self, surface: Surface) -> int:
        if surface not in self._materials:
            pbr: dict[str, Any] = {
                "baseColorFactor": [float(level) for level in surface.colour],
                "roughnessFactor": surface.roughness,
                "metallicFactor": surface.metallic,
            }
            if surface.texture:
                pbr["baseColorTexture"] = self._texture(surface.texture)
            # Scans and CAD exports seldom wind their faces consistently, and a clip plane shows the inside.
            material: dict[str, Any] = {
                "pbrMetallicRoughness": pbr,
                "doubleSided": True,
                "alphaMode": "BLEND" if surface.colour[3] < 1 else "MASK" if surface.is_cut_out else "OPAQUE",
            }
            if any(surface.glow):
                material["emissiveFactor"] = [float(level) for level in surface.glow]
            if surface.glow_texture:
                material["emissiveTexture"] = self._texture(surface.glow_texture)
            if surface.normal_texture:
                material["normalTexture"] = self._texture(surface.normal_texture)
            self._materials[surface] = self.append("materials", material)
        return self._materials[surface]

    def _texture(self, picture: bytes) -> dict[str, int]:
        kind = "image/png" if picture.startswith(b"\x89PNG") else "image/jpeg"
        image = self.append("images", {"bufferView": self.piece_view(picture), "mimeType": kind})
        return {"index": self.append("textures", {"source": image})}
