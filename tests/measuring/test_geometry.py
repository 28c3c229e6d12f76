"""The `geometry` scorer against closed forms."""

import math

import numpy as np
import pytest
from pytest import approx
from scipy.spatial.transform import Rotation

from sceneboard.artifacts.assembly_glb import assembly_frame, assembly_glb
from sceneboard.artifacts.geometry import Assembly, Part, Shape
from tests.measuring.shapes import ball, box, chair, joined, ply, square
from tests.splats import writers

ROOT_2 = math.sqrt(2)


def values(row, *names):
    return [row[name] for name in names]


def test_a_ground_truth_is_perfect_against_itself(measured):
    row = measured(chair(), chair())
    assert values(row, "chamfer", "hausdorff95", "fscore", "said", "notes") == [0, 0, 1, "", ""]
    assert values(row, "normal_consistency", "iou") == approx([1, 1])


@pytest.mark.parametrize(
    ("options", "mean", "percentile", "fscore"),
    [
        ({}, 0.012 / ROOT_2, 0.012 / ROOT_2, 1),
        ({"threshold": 0.008}, 0.012 / ROOT_2, 0.012 / ROOT_2, 0),
        ({"squared": True}, 0.012**2 / 2, 0.012 / ROOT_2, 1),
        ({"units": "source"}, 0.012, 0.012, 0),
        ({"units": "source", "squared": True, "threshold": 0.013}, 0.012**2, 0.012, 1),
    ],
)
def test_parallel_squares_are_their_gap_apart(measured, options, mean, percentile, fscore):
    row = measured(square(), square(0.012), **options)
    assert values(row, "chamfer", "accuracy", "completeness") == approx([mean] * 3)
    assert values(row, "hausdorff95", "fscore") == approx([percentile, fscore])


def test_half_a_square_is_accurate_but_incomplete(measured):
    row = measured(square(), square(width=0.5), units="source", threshold=0.1)
    assert values(row, "accuracy", "precision") == [0, 1]
    expected = {"completeness": 0.125, "chamfer": 0.0625, "recall": 0.6, "fscore": 0.75, "hausdorff95": 0.45}
    assert values(row, *expected) == approx(list(expected.values()), rel=0.02)


def test_points_are_drawn_by_area(measured):
    row = measured(square(), joined(square(), square(1, width=0.25)), units="source")
    assert values(row, "accuracy", "precision") == approx([0.2, 0.8], abs=0.01)


def test_the_floor_of_sampled_distances_is_that_of_independent_points(measured):
    row = measured(square(), square(), distance="samples", units="source")
    assert row["chamfer"] == approx(0.5 / math.sqrt(20_000), rel=0.02)


def test_the_seed_alone_changes_the_samples(measured):
    one, again, other = (measured(square(), square(width=0.5), seed=seed)["chamfer"] for seed in (0, 0, 1))
    assert one == again != other


def test_normals_agree_by_the_cosine_of_their_angle(measured):
    points, faces = square()
    tilted = Rotation.from_euler("x", 60, degrees=True).apply(points)
    assert measured(square(), (tilted, faces[:, ::-1]))["normal_consistency"] == approx(0.5)


def test_normals_are_matched_face_by_face(measured):
    points, faces = ball(levels=2)
    for distance in ("surface", "samples"):
        assert (
            measured((points, faces), (points * 1.01, faces[::-1]), distance=distance)["normal_consistency"]
            > 0.99
        )


def flipped(mesh, which=slice(None)):
    points, faces = mesh
    faces[which] = faces[which, ::-1]
    return points, faces


@pytest.mark.parametrize(
    ("output", "iou"),
    [
        (box((0.5, 0, 0), (1.5, 1, 1)), 1 / 3),
        (box((0.5, 0.5, 0.5), (1.5, 1.5, 1.5)), 1 / 15),
        (box((2, 0, 0), (3, 1, 1)), 0),
        (box((-1, -1, -1), (2, 2, 2)), 1 / 27),
        (flipped(box(high=(1, 1, 0.25))), 0.25),
        (flipped(box(high=(1, 1, 0.25)), slice(0, 9)), 0.25),
        (joined(box(high=(1, 1, 0.6)), box((0.1, 0.1, 0.4), (0.6, 0.6, 1))), 0.7),
        (joined(box(), flipped(box((0.25,) * 3, (0.75,) * 3))), 0.875),
        (box(high=(0.001, 1, 1)), 0.001),
        ((ball(0.5)[0] + 0.5, ball()[1]), math.pi / 6),
    ],
    ids=[
        "half",
        "corner",
        "apart",
        "around",
        "inside out",
        "mixed winding",
        "overlapping",
        "hollow",
        "thin",
        "ball",
    ],
)
def test_iou_is_the_share_of_volume(measured, output, iou):
    assert measured(box(), output, samples=100)["iou"] == approx(iou, rel=0.01, abs=3e-4)


def test_a_mesh_is_closed_even_if_its_faces_share_no_vertex(measured):
    points, faces = box()
    assert measured(box(), (points[faces.ravel()], np.arange(36).reshape(12, 3)))["iou"] == approx(1)


def test_a_cloud_is_measured_by_its_own_points(measured):
    row = measured(([[0, 0, 0], [3, 4, 0]],), ([[0, 0, 1], [0, 0, 2], [3, 4, 0]],), units="source")
    assert values(row, "accuracy", "completeness", "precision", "recall") == approx([1, 0.5, 1 / 3, 0.5])
    assert "iou" not in row and "normal_consistency" not in row and "has no normals" in row["said"]


def test_a_cloud_is_measured_to_a_meshs_surface_with_its_own_normals(scored):
    rows = "".join(f"{x / 50} 0.5 0.1 0 {3 * (x % 2)} {4 if x % 2 else 1}\n" for x in range(50))
    properties = "".join(f"property float {name}\n" for name in ("x", "y", "z", "nx", "ny", "nz"))
    cloud = f"ply\nformat ascii 1.0\nelement vertex 50\n{properties}end_header\n{rows}"
    files = {"scenes/c/ground-truth.ply": ply(*square()), "scenes/c/heron.ply": cloud}
    row = scored("geometry", files, units="source", samples=5000)[0]["heron"]
    assert (row["accuracy"], row["normal_consistency"]) == (approx(0.1), approx(0.9, abs=0.01))


def test_splats_are_measured_by_their_centres(scored):
    splats = writers.invented()
    truth = ply(splats["position"][1:], precision="float")
    splats["position"][0] = math.nan
    rows, _ = scored(
        "geometry", {"scenes/c/ground-truth.ply": truth, "scenes/c/heron.ply": writers.ply(splats)}
    )
    assert rows["heron"]["chamfer"] == 0 and "not finite: 1 Gaussian." in rows["heron"]["said"]


def glb(*parts):
    assembly = Assembly(list(parts), "Y")
    return assembly_glb(assembly, assembly_frame(assembly))


def test_node_transforms_and_instances_count(scored):
    shape, moved = Shape(*box()), np.diag([2.0, 1, 1, 1])
    moved[0, 3] = 3
    output = glb(Part("a", (shape,)), Part("b", (shape,), moved))
    files = {
        "scenes/c/ground-truth.ply": ply(*joined(box(), box((3, 0, 0), (5, 1, 1)))),
        "scenes/c/heron.glb": output,
    }
    assert values(scored("geometry", files, samples=500)[0]["heron"], "chamfer", "iou") == approx([0, 1])


def test_stated_axes_and_units_are_converted(scored):
    points, faces = chair()
    files = {
        "scenes/c/ground-truth.ply": ply(points * 1000, faces),
        "scenes/c/heron.glb": glb(Part("a", (Shape(points[:, [0, 2, 1]] * (1, 1, -1), faces),))),
    }
    site = {"scenes": {"*.ply": {"up": "z", "unit": "mm"}}}
    assert scored("geometry", files, site, samples=500)[0]["heron"]["chamfer"] < 1e-7


TURN = Rotation.from_euler("xz", [100, 170], degrees=True)


@pytest.mark.parametrize(
    ("align", "turn", "scale", "fits"),
    [
        ("box", Rotation.identity(), 1000, True),
        ("box", TURN, 1, False),
        ("rigid", TURN, 1, True),
        ("rigid", TURN, 2, False),
        ("similarity", TURN, 0.001, True),
    ],
)
def test_alignment_undoes_its_own_kind_of_motion_and_no_other(measured, align, turn, scale, fits):
    points, faces = chair()
    chamfer = measured(chair(), (turn.apply(points) * scale + 7, faces), samples=500, align=align)["chamfer"]
    assert chamfer < 1e-4 if fits else chamfer > 0.02


def test_several_shapes_of_a_case_are_averaged_and_none_may_be_missing(scored):
    files = {f"outputs/c/ground-truth/{name}.ply": ply(*square()) for name in "ab"}
    files |= {"outputs/c/heron/a.ply": ply(*square(0.1)), "outputs/c/heron/b.ply": ply(*square(0.3))}
    rows, _ = scored("geometry", files | {"outputs/c/tern/a.ply": ply(*square())}, units="source", samples=50)
    assert (rows["heron"]["chamfer"], rows["tern"]["status"]) == (approx(0.2), "invalid")


_CORNERS = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]
_SIDES = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]


def test_a_triangle_with_no_area_does_not_stretch_the_diagonal(measured):
    plain = np.array(_CORNERS, float), np.array(_SIDES)
    with_stray = np.array([*_CORNERS, [1000, 0, 0]], float), np.array([*_SIDES, [4, 4, 0]])
    moved = plain[0] + 0.1, plain[1]
    assert measured(with_stray, moved)["chamfer"] == approx(measured(plain, moved)["chamfer"])
    assert measured(plain, with_stray, align="box")["chamfer"] == approx(0, abs=1e-9)


def test_a_triangle_with_no_area_may_close_a_mesh(measured):
    plain = np.array(_CORNERS, float), np.array(_SIDES)
    split_side = [[0, 2, 4], [4, 2, 1], [0, 4, 1]]
    sealed = np.array([*_CORNERS, [0.5, 0, 0]]), np.array([*split_side, *_SIDES[1:]])
    assert measured(plain, sealed)["iou"] == approx(1)
