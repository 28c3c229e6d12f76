"""An assembly, a building, a robot, a survey, a mesh and a USD stage."""

from pathlib import Path
from typing import Any

import ifcopenshell.api as ifc
import laspy
import numpy as np
import trimesh
from pxr import Usd, UsdGeom

from scripts.science_example.step import BOX_FACES, box_corners, step_of_boxes


def bracket(path: Path) -> None:
    boxes = {
        "base": ((0, 0, 0), (120, 80, 8)),
        "wall": ((0, 72, 8), (120, 80, 70)),
        "rib left": ((14, 30, 8), (20, 72, 44)),
        "rib right": ((100, 30, 8), (106, 72, 44)),
        "block": ((45, 14, 8), (75, 44, 26)),
    }
    path.write_text(step_of_boxes(boxes))


def pavilion(path: Path) -> None:
    model = ifc.run("project.create_file")

    def run(command: str, **arguments: Any) -> Any:
        return ifc.run(command, model, **arguments)

    project = run("root.create_entity", ifc_class="IfcProject", name="Pavilion")
    run("unit.assign_unit")
    context = run("context.add_context", context_type="Model")
    body = run(
        "context.add_context",
        context_type="Model",
        context_identifier="Body",
        target_view="MODEL_VIEW",
        parent=context,
    )
    storey = run("root.create_entity", ifc_class="IfcBuildingStorey", name="Ground floor")
    run("aggregate.assign_object", products=[storey], relating_object=project)
    elements = [
        ("IfcSlab", "Floor", (0, 0, -0.2), (8, 5, 0.2), (0.7, 0.68, 0.64)),
        ("IfcSlab", "Roof", (-0.3, 1.5, 2.8), (8.6, 3.8, 0.2), (0.45, 0.5, 0.56)),
        ("IfcWall", "Back wall", (0, 4.8, 0), (8, 0.2, 2.8), (0.76, 0.45, 0.34)),
        ("IfcWall", "Side wall", (0, 1.8, 0), (0.2, 3, 2.8), (0.76, 0.45, 0.34)),
        *(
            ("IfcColumn", f"Column {at}", (2.6 * at, 1.8, 0), (0.2, 0.2, 2.8), (0.9, 0.88, 0.82))
            for at in (1, 2, 3)
        ),
    ]
    for kind, name, corner, (length, thickness, height), colour in elements:
        element = run("root.create_entity", ifc_class=kind, name=name)
        run(
            "geometry.edit_object_placement",
            product=element,
            matrix=trimesh.transformations.translation_matrix(corner),
        )
        shape = run(
            "geometry.add_wall_representation",
            context=body,
            length=length,
            height=height,
            thickness=thickness,
        )
        run("geometry.assign_representation", product=element, representation=shape)
        run("spatial.assign_container", products=[element], relating_structure=storey)
        style = run("style.add_style", name=name)
        rgb = {"Name": None, **dict(zip(("Red", "Green", "Blue"), colour, strict=True))}
        run(
            "style.add_surface_style",
            style=style,
            ifc_class="IfcSurfaceStyleShading",
            attributes={"SurfaceColour": rgb},
        )
        run("style.assign_representation_styles", shape_representation=shape, styles=[style])
    model.write(str(path))


def arm(path: Path) -> None:
    def link(name: str, shape: str, length: float, colour: str) -> str:
        return (
            f'<link name="{name}"><visual><origin xyz="0 0 {length / 2}"/><geometry>{shape}</geometry>'
            f'<material name="{name}"><color rgba="{colour} 1"/></material></visual></link>'
        )

    def joint(parent: str, child: str, reach: float, bend: float) -> str:
        return (
            f'<joint name="to_{child}" type="revolute"><parent link="{parent}"/><child link="{child}"/>'
            f'<origin xyz="0 0 {reach}" rpy="0 {bend} 0"/><axis xyz="0 1 0"/>'
            '<limit lower="-2" upper="2" effort="1" velocity="1"/></joint>'
        )

    parts = [
        link("base", '<cylinder radius="0.16" length="0.1"/>', 0.1, "0.3 0.33 0.38"),
        link("upper_arm", '<box size="0.09 0.11 0.56"/>', 0.5, "0.93 0.55 0.2"),
        link("forearm", '<cylinder radius="0.04" length="0.44"/>', 0.4, "0.93 0.55 0.2"),
        link("tool", '<sphere radius="0.06"/>', 0, "0.3 0.33 0.38"),
        joint("base", "upper_arm", 0.1, 0.3),
        joint("upper_arm", "forearm", 0.5, 1.4),
        joint("forearm", "tool", 0.4, 0),
    ]
    path.write_text("\n".join(['<robot name="arm">', *parts, "</robot>", ""]))


def hill(path: Path) -> None:
    """Far from the origin, as surveys are."""
    x, y = np.random.default_rng(0).uniform(-60, 60, (2, 20_000))
    header = laspy.LasHeader(point_format=0)
    header.offsets, header.scales = (500_000, 5_600_000, 0), (0.01, 0.01, 0.01)
    cloud = laspy.LasData(header)
    cloud.x, cloud.y = x + 500_000, y + 5_600_000
    cloud.z = 200 + 32 * np.exp(-(x**2 + y**2) / 900) + 3 * np.sin(x / 9) * np.cos(y / 11)
    cloud.classification = np.full(len(x), 2)
    cloud.write(path)


def ring(path: Path) -> None:
    torus = trimesh.creation.torus(3, 1, major_sections=48, minor_sections=20)
    angle = np.arctan2(torus.vertices[:, 1], torus.vertices[:, 0])
    torus.visual.vertex_colors = (150 + 80 * np.cos(angle[:, None] + [0, 2, 4])).astype(np.uint8)
    torus.export(path, vertex_normal=True)


def stairs(path: Path) -> None:
    stage = Usd.Stage.CreateInMemory()
    UsdGeom.SetStageUpAxis(stage, "Z")
    UsdGeom.SetStageMetersPerUnit(stage, 0.01)
    for number in range(12):
        tread = UsdGeom.Mesh.Define(stage, f"/Stairs/Tread{number + 1}")
        tread.CreatePointsAttr(box_corners((0, -16, 0), (100, 16, 6)))
        tread.CreateFaceVertexCountsAttr([4] * 6)
        tread.CreateFaceVertexIndicesAttr([corner for face in BOX_FACES for corner in face])
        tread.CreateSubdivisionSchemeAttr("none")
        tread.CreateDisplayColorAttr([(0.5, 0.25 + number / 80, 0.12)])
        tread.AddTranslateOp().Set((0, 0, 18 * number))
        tread.AddRotateZOp().Set(24 * number)
    stage.GetRootLayer().Export(str(path))
