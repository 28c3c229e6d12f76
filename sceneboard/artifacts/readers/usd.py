"""USD meshes at the stage's first time code, with their UsdPreviewSurface colours."""

import zipfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pxr import Ar, Sdf, Usd, UsdGeom, UsdShade, UsdUtils

from sceneboard.artifacts.geometry import WHITE, Assembly, Floats, Part, Shape, Surface
from sceneboard.artifacts.readers.polygons import triangulate
from sceneboard.artifacts.readers.units import unit_name
from sceneboard.artifacts.readers.vertices import top_down
from sceneboard.artifacts.source import Source
from sceneboard.model.stated_frame import UpAxis


def read_usd(source: Source) -> Assembly:
    """A USD stage at its start time, with a part for each visible mesh.

    Raises ValueError for other visible geometry, which would otherwise be missing from the picture.
    """
    _claim_dependencies(source)
    stage = Usd.Stage.Open(str(source.path))
    time = Usd.TimeCode(stage.GetStartTimeCode())
    transforms = UsdGeom.XformCache(time)
    parts, polygons = [], 0
    for prim in stage.Traverse(Usd.TraverseInstanceProxies()):
        if prim.IsA(UsdGeom.PointInstancer) or (prim.IsA(UsdGeom.Gprim) and not prim.IsA(UsdGeom.Mesh)):
            if _is_shown(prim, time):
                raise ValueError(f"{prim.GetPath()} is a {prim.GetTypeName()}; convert it to a mesh")
        elif prim.IsA(UsdGeom.Mesh) and _is_shown(prim, time):
            mesh = UsdGeom.Mesh(prim)
            counts = np.array(mesh.GetFaceVertexCountsAttr().Get(time) or [], dtype=np.intp)
            polygons += len(counts)
            transform = np.array(transforms.GetLocalToWorldTransform(prim)).T
            if len(counts):
                parts.append(Part(str(prim.GetPath()).lstrip("/"), _shapes(mesh, counts, time), transform))
    metres = UsdGeom.GetStageMetersPerUnit(stage)
    up: UpAxis = "Z" if UsdGeom.GetStageUpAxis(stage) == "Z" else "Y"
    return Assembly(parts, up, unit_name(metres), {"metres_per_unit": metres, "polygons": polygons})


def _claim_dependencies(source: Source) -> None:
    layers, assets, missing = UsdUtils.ComputeAllDependencies(Sdf.AssetPath(str(source.path)))
    for path in (*(layer.realPath for layer in layers), *assets):
        source.use(Path(Ar.SplitPackageRelativePathOuter(path)[0]))
    if lacking := [path for path in missing if not path.endswith(".mdl")]:
        raise ValueError(f"it refers to {Path(lacking[0]).name}, which is not there")


def _is_shown(prim: Any, time: Any) -> bool:
    imageable = UsdGeom.Imageable(prim)
    is_visible = imageable.ComputeVisibility(time) != "invisible"
    return is_visible and imageable.ComputePurpose() in ("default", "render")


def _shapes(mesh: Any, counts: NDArray[np.intp], time: Any) -> tuple[Shape, ...]:
    """One vertex for each polygon's corner, since attributes may differ there. The packer welds them."""
    corners = np.array(mesh.GetFaceVertexIndicesAttr().Get(time))
    polygon_of_corner = np.repeat(np.arange(len(counts)), counts)
    points = np.array(mesh.GetPointsAttr().Get(time), dtype=float)

    faces, polygons = triangulate(points, counts, corners)
    if mesh.GetOrientationAttr().Get() == "leftHanded":
        faces = faces[:, ::-1]

    def at_corners(values: Any, interpolation: str) -> Floats | None:
        if not values:
            return None
        index = {
            "constant": corners * 0,
            "uniform": polygon_of_corner,
            "faceVarying": np.arange(len(corners)),
        }
        return np.asarray(np.array(values, dtype=float)[index.get(interpolation, corners)])

    def primvar(*names: str) -> Floats | None:
        for name in names:
            found = UsdGeom.PrimvarsAPI(mesh).FindPrimvarWithInheritance(name)
            if found.HasAuthoredValue():
                return at_corners(found.ComputeFlattened(time), found.GetInterpolation())
        return None

    normals = primvar("normals")
    if normals is None:
        normals = at_corners(mesh.GetNormalsAttr().Get(time), mesh.GetNormalsInterpolation())
    if normals is None and mesh.GetSubdivisionSchemeAttr().Get() != "none":
        normals = _smooth_normals(points, corners[faces])[corners]
    uvs, colours = primvar("st", "st0", "UVMap", "uv"), primvar("displayColor")

    subsets = UsdShade.MaterialBindingAPI(mesh).GetMaterialBindSubsets()
    owner = np.zeros(len(counts), np.intp)
    for number, subset in enumerate(subsets, start=1):
        owner[np.array(subset.GetIndicesAttr().Get(time) or [], dtype=np.intp)] = number
    shapes = []
    for number, holder in enumerate([mesh, *subsets]):
        surface = _surface(holder.GetPrim(), uvs is not None)
        shapes.append(
            Shape(
                points[corners],
                faces[owner[polygons] == number],
                surface or (Surface() if colours is None else WHITE),
                normals,
                None if surface else colours,
                None if uvs is None else top_down(uvs),
            )
        )
    return tuple(shapes)


def _smooth_normals(points: Floats, faces: NDArray[np.intp]) -> Floats:
    """A subdivision cage is drawn as it stands, but shaded as the smooth surface that it stands for."""
    normals = np.zeros_like(points)
    a, b, c = points[faces.T]
    np.add.at(normals, faces, np.cross(b - a, c - a)[:, None])
    return normals


def _surface(prim: Any, has_uvs: bool) -> Surface | None:
    material = UsdShade.MaterialBindingAPI(prim).ComputeBoundMaterial()[0]
    shader = material.ComputeSurfaceSource()[0] if material else None
    if not shader:
        return None

    def producer(name: str) -> Any:
        wired = shader.GetInput(name)
        return next(iter(wired.GetValueProducingAttributes()), None) if wired else None

    def value(name: str, default: Any) -> Any:
        attribute = producer(name)
        return default if attribute is None or attribute.Get() is None else attribute.Get()

    diffuse = producer("diffuseColor")
    file = UsdShade.Shader(diffuse.GetPrim()).GetInput("file") if diffuse and has_uvs else None
    path = file.GetValueProducingAttributes()[0].Get().resolvedPath if file else ""
    colour = (1, 1, 1) if path else value("diffuseColor", (0.18, 0.18, 0.18))
    texture = _read_texture(path) if path else None
    return Surface(
        material.GetPrim().GetName(),
        (*colour, value("opacity", 1)),
        texture,
        value("roughness", 0.5),
        value("metallic", 0),
    )


def _read_texture(resolved: str) -> bytes:
    package, inside = Ar.SplitPackageRelativePathOuter(resolved)
    if not inside:
        return Path(package).read_bytes()
    with zipfile.ZipFile(package) as archive:
        return archive.read(inside)
