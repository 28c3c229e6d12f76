"""A robot's visual meshes, at the zero pose."""

from collections import Counter
from pathlib import Path
from typing import Any, cast
from xml.etree import ElementTree

import numpy as np
import trimesh
import yourdfpy

from sceneboard.artifacts.formats import GLTF
from sceneboard.artifacts.geometry import Assembly, Floats, Landmarks, Part, Shape, Surface
from sceneboard.artifacts.gltf.reading.file import GltfFile
from sceneboard.artifacts.readers.meshes import load_scene, shape_of
from sceneboard.artifacts.reading import read_asset
from sceneboard.artifacts.source import Source
from sceneboard.artifacts.srgb import linear
from sceneboard.artifacts.transforms import transformed


def read_urdf(source: Source) -> Assembly:
    """A robot with every joint at zero. Each link is a part, and its origin is a landmark."""
    # Meshes are loaded here, not by the library, so that none comes from outside the snapshot.
    urdf = yourdfpy.URDF.load(str(source.path), load_meshes=False, build_scene_graph=True)
    urdf.update_cfg(np.zeros(urdf.num_dofs))
    robot = urdf.robot
    palette = {material.name: material for material in robot.materials}
    frames = {link.name: np.array(urdf.get_transform(link.name)) for link in robot.links}
    parts = [
        Part(
            link.name,
            tuple(shape for visual in link.visuals for shape in _shapes(visual, palette, source)),
            frames[link.name],
            "link",
        )
        for link in robot.links
    ]
    facts = {"links": len(robot.links), "joints_by_type": dict(Counter(joint.type for joint in robot.joints))}
    origins = Landmarks(list(frames), np.array([frame[:3, 3] for frame in frames.values()]))
    return Assembly(parts, "Z", "m", facts, origins)


def _shapes(visual: Any, palette: dict[str, Any], source: Source) -> list[Shape]:
    geometry = visual.geometry
    placement = np.eye(4) if visual.origin is None else visual.origin
    if geometry.mesh:
        placed = _mesh_file(_mesh_path(geometry.mesh.filename, source), source)
        scale = np.broadcast_to(1 if geometry.mesh.scale is None else geometry.mesh.scale, 3)
        placement = placement @ np.diag([*scale, 1])
    elif geometry.box:
        placed = _solid(trimesh.creation.box(geometry.box.size))
    elif geometry.cylinder:
        placed = _solid(trimesh.creation.cylinder(geometry.cylinder.radius, geometry.cylinder.length))
    else:
        placed = _solid(trimesh.creation.icosphere(radius=geometry.sphere.radius))

    material = visual.material and (
        visual.material if visual.material.color else palette.get(visual.material.name)
    )
    rgba = material.color.rgba if material and material.color else None
    shapes = []
    for shape, transform in placed:
        matrix = placement @ transform
        # As in ROS's own viewers, a mesh's materials win over the URDF's.
        surface = (
            Surface(colour=(*linear(rgba[:3]).tolist(), rgba[3]))
            if rgba is not None and shape.surface == Surface()
            else shape.surface
        )
        normals = None if shape.normals is None else shape.normals @ np.linalg.inv(matrix[:3, :3])
        shapes.append(
            Shape(
                transformed(shape.positions, matrix), shape.faces, surface, normals, shape.colours, shape.uvs
            )
        )
    return shapes


def _solid(mesh: Any) -> list[tuple[Shape, Floats]]:
    return [(shape_of(mesh), np.eye(4))]


def _mesh_file(path: Path, source: Source) -> list[tuple[Shape, Floats]]:
    """Each shape, and its matrix. As in ROS, Collada's unit counts and its up axis does not."""
    suffix = path.suffix.lower()
    if suffix in (".obj", ".ply", ".off"):
        parts = cast(Assembly, read_asset(source.for_part(path))).parts
        return [(shape, part.transform) for part in parts for shape in part.shapes]
    scene, metres = load_scene(path, source), 1.0
    # trimesh gives Collada's faces their own vertices, so normals that it has to make keep hard edges.
    has_normals = suffix == ".dae" or (suffix in GLTF and _has_normals(GltfFile(path, source.root)))
    if suffix == ".dae" and (unit := ElementTree.parse(path).find("{*}asset/{*}unit")) is not None:
        metres = float(unit.get("meter", 1))
    nodes = (scene.graph[node] for node in sorted(scene.graph.nodes_geometry))
    to_metres = np.diag([metres, metres, metres, 1])
    return [(shape_of(scene.geometry[name], has_normals), to_metres @ matrix) for matrix, name in nodes]


def _has_normals(file: GltfFile) -> bool:
    meshes = file.json.get("meshes", [])
    return all("NORMAL" in entry["attributes"] for mesh in meshes for entry in mesh["primitives"])


def _mesh_path(reference: str, source: Source) -> Path:
    if not reference.startswith("package://"):
        return source.beside(reference.removeprefix("file://"))
    package, _, inside = reference.removeprefix("package://").partition("/")
    folders = [
        folder for folder in source.path.absolute().parents if folder.is_relative_to(source.root.absolute())
    ]
    # The package is a folder of that name beside or above the file, or a folder above it under another name.
    candidates = [folder / package / inside for folder in folders] + [folder / inside for folder in folders]
    return source.use(next(filter(source.exists, candidates), source.path.parent / package / inside))
