"""A bad mesh gets a right figure, or an invalid trial with its reason."""

import math

import numpy as np
import pytest
from pytest import approx

from sceneboard.problems import InputError
from sceneboard.scoring.geometry import nearest
from tests.measuring.shapes import ball, box, chair, joined, ply, square

CORNERS, FACES = box()
TRUTH = {"scenes/c/ground-truth.ply": ply(*box())}
LINE = np.array([[0, 0, 0], [0.1, 0.2, 0.3], [0.3, 0.6, 0.9]])


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("heron.ply", b"", "is empty"),
        ("heron.obj", "# nothing\n", "is empty"),
        ("heron.glb", b"glTF but not", "cannot be read"),
        ("heron.ply", ply(CORNERS, FACES)[:-30], "cannot be read"),
        ("heron.ply", ply(CORNERS * [1, math.nan, 1], FACES), "not a finite number"),
        ("heron.ply", ply(CORNERS, FACES + 5), "not there"),
        ("heron.ply", ply(LINE, [[0, 1, 2]]), "no surface"),
        ("heron.ply", ply(CORNERS * 0, FACES), "no surface"),
        ("heron.ply", ply(CORNERS * 1e200, FACES), "vast"),
    ],
    ids=["no bytes", "no vertices", "junk", "cut short", "NaN", "bad index", "a line", "a point", "vast"],
)
def test_an_unusable_output_is_an_invalid_trial(scored, name, content, reason):
    row = scored("geometry", TRUTH | {f"scenes/c/{name}": content}, samples=50)[0]["heron"]
    assert (row["status"], row["score"]) == ("invalid", None)
    assert reason in row["said"] and "heron" not in row["said"]


@pytest.mark.parametrize("suffix", ["ply", "xyz"])
def test_points_that_are_not_finite_are_counted(scored, suffix):
    points = np.vstack([CORNERS, np.full((2, 3), math.nan)])
    own = ply(points) if suffix == "ply" else "".join(f"{x} {y} {z}\n" for x, y, z in points)
    rows, _ = scored("geometry", {"scenes/c/ground-truth.ply": ply(CORNERS), f"scenes/c/heron.{suffix}": own})
    assert rows["heron"]["chamfer"] == 0 and "not finite: 2 points." in rows["heron"]["said"]


def test_an_open_mesh_has_distances_but_no_iou(measured):
    row = measured(box(), (CORNERS, FACES[1:]))
    assert (row["accuracy"], "iou" in row, row["said"]) == (0, False, "No IoU: the output is not closed.")
    assert "ground truth is not a closed" in measured(square(), box())["said"]


def test_a_sheet_with_two_sides_encloses_nothing(measured):
    points, faces = square(0.5)
    assert "encloses no volume" in measured(box(), joined((points, faces), (points, faces[:, ::-1])))["said"]


def test_a_speck_between_the_rays_has_an_iou_of_nothing(measured):
    assert measured(box(), box((0.5,) * 3, (0.500001,) * 3), samples=50)["iou"] == 0


def test_triangles_with_no_area_cover_nothing(measured):
    wires = (np.array([[0.5, 0.5, 0], [1, 0.5, 0], [0.75, 0.5, 0]]), np.array([[0, 1, 2], [1, 1, 1]]))
    plain, wired = (
        measured(square(), mesh) for mesh in (square(width=0.5), joined(square(width=0.5), wires))
    )
    assert wired["completeness"] == plain["completeness"]


def test_an_unused_vertex_does_not_stretch_the_diagonal(measured):
    points, faces = square()
    assert measured(([*points, [99, 0, 0]], faces), square(0.1))["chamfer"] == approx(0.1 / math.sqrt(2))


def test_far_from_the_origin_nothing_is_lost(measured):
    (points, faces), far = square(), np.array([5e6, 4e7, 300])
    row = measured((points + far, faces), (square(1e-4)[0] + far, faces), units="source")
    assert row["chamfer"] == approx(1e-4, rel=1e-5)


def test_a_ball_a_thousand_times_too_large_is_measured_and_noted(measured):
    row = measured(ball(levels=3), ball(1000, levels=3), samples=3000, units="source")
    assert (row["chamfer"], row["fscore"], row["iou"]) == (approx(999, rel=0.01), 0, approx(1e-9, rel=0.05))
    assert "every output of 'heron'" in row["notes"] and "about 1,000 times as large" in row["notes"]


def test_work_without_end_is_an_invalid_trial(measured, monkeypatch):
    monkeypatch.setattr(nearest, "MOST_TESTS", 1000)
    assert "too tangled" in measured(ball(levels=3), ball(1000, levels=3))["said"]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda points: points[:, [0, 2, 1]] * (1, 1, -1), "turned to other axes"),
        (lambda points: points + 0.3, "about another origin"),
        (lambda points: points + 1e6, "about another origin"),
        (lambda points: points * 2.54, "times as large"),
        (lambda points: points + 0.08 * np.sin(40 * points), ""),
    ],
)
def test_another_frame_is_noted_but_a_poor_shape_is_not(measured, change, said):
    points, faces = chair()
    notes = measured(chair(), (change(points), faces), samples=3000)["notes"]
    assert said in notes if said else not notes


def test_one_misplaced_output_among_good_ones_is_not_noted(scored):
    files = TRUTH | {"scenes/c/heron.ply": ply(CORNERS * 1000, FACES)}
    files |= {f"scenes/d/{name}.ply": ply(*box()) for name in ("ground-truth", "heron")}
    assert scored("geometry", files, samples=500)[1] == []


@pytest.mark.parametrize("truth", [b"junk", ply(CORNERS * 0, FACES), ply(LINE, [[0, 1, 2]]), None])
def test_a_faulty_ground_truth_blocks_its_case_for_every_model(scored, truth):
    files = TRUTH | {"scenes/c/tern.ply": ply(*box()), "scenes/d/heron.ply": ply(*box())}
    rows, notes = scored(
        "geometry", files | ({"scenes/d/ground-truth.ply": truth} if truth else {}), samples=50
    )
    assert [(row["case"], row["status"]) for row in rows.values()] == [("d", "blocked")] * 2
    assert "case 'd' is blocked" in notes[0]


def test_a_git_lfs_pointer_is_not_blamed_on_the_model(scored):
    with pytest.raises(InputError, match="git lfs pull"):
        scored("geometry", TRUTH | {"scenes/c/heron.ply": "version https://git-lfs.github.com/spec/v1"})


def test_a_missing_extra_is_not_blamed_on_the_model(scored, monkeypatch):
    monkeypatch.setattr("sceneboard.problems.find_spec", lambda name: None if name == "cascadio" else name)
    with pytest.raises(InputError, match="'cad' extra"):
        scored("geometry", TRUTH | {"scenes/c/heron.step": "ISO-10303-21;"})
