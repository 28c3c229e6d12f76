import numpy as np
import pytest
import trimesh
from hypothesis import given
from hypothesis import strategies as st

from sceneboard.artifacts.geometry import Assembly, Part, Shape
from sceneboard.inspection.access import Shelf
from sceneboard.inspection.camera import CameraPose
from sceneboard.inspection.geometry import assembly_summary, connected_pieces
from sceneboard.inspection.workbench import Workbench
from tests.inspection.conftest import Agent

pytestmark = pytest.mark.browser
BOX = np.array([[0.0, 0, 0], [2, 4, 4]])
angles = st.floats(-400, 400)


def differing(before, after):
    return (np.abs(before - after).max(axis=-1) > 12).sum()


def each_shows(agent, *calls):
    before = agent.picture()
    for name, arguments in calls:
        agent(name, **arguments)
        after = agent.picture()
        assert differing(before, after) > 12, (name, arguments)
        before = after


def test_every_mesh_setting_shows_in_the_picture(agent):
    agent.open("assembly/input.step")
    each_shows(
        agent,
        ("camera_orbit", {"d_azimuth_deg": -20, "d_elevation_deg": 10}),
        ("camera_orbit", {"d_azimuth_deg": 0, "d_elevation_deg": 0, "d_roll_deg": 20}),
        ("camera_dolly", {"factor": 0.8}),
        ("camera_pan", {"dx_frac": 0.05, "dy_frac": 0}),
        ("select", {"parts": ["rib*"]}),
        ("hide", {"parts": ["block"]}),
        ("set_clip_plane", {"enabled": True, "normal": [0, -1, 0], "origin": [0, 50, 0]}),
        ("set_clip_plane", {"enabled": True, "cap": True}),
        ("set_opacity", {"layer": "clip_cap", "alpha": 0.2}),
        ("measure_distance", {"a": "base", "b": "wall"}),
        ("annotate", {"at": [120, 80, 70], "text": "corner"}),
        ("set_opacity", {"layer": "base", "alpha": 0.4}),
        ("isolate", {"parts": ["wall"]}),
        ("set_render_mode", {"mode": "points"}),
    )


def test_every_volume_setting_shows_in_the_picture(agent):
    agent.open("scan/input.nii.gz", mask_path="scan/input.mask.nii.gz")
    each_shows(
        agent,
        ("toggle_mask", {"colormap": "viridis"}),
        ("toggle_mask", {"alpha": 1}),
        ("toggle_mask", {"mask_id": 1}),
        ("set_slice", {"axis": "axial", "window": 400, "level": 40}),
        ("set_slice", {"axis": "axial", "fraction": 0.8}),
        ("set_slice", {"axis": "coronal"}),
        ("set_crosshair", {"mask_id": 1}),
        ("set_opacity", {"layer": "base", "alpha": 0.7}),
        ("set_render_mode", {"mode": "planes"}),
        ("set_render_mode", {"mode": "volume"}),
        ("set_clip_plane", {"enabled": True}),
        ("segment_threshold", {"low": 800}),
    )


def test_a_pick_has_the_sources_precision(agent):
    agent.open("assembly/input.step")
    agent("camera_set_view", view="top")
    agent("camera_look_at", target=[61.2345, 30.4321, 26])
    agent.picture(129)
    hit = agent("pick", x=64, y=64)
    assert (hit["part"], hit["point"]) == ("block", pytest.approx([61.2345, 30.4321, 26], abs=1e-5))
    agent("hide", parts=["block"])
    assert agent("pick", x=64, y=64)["point"][2] == pytest.approx(8, abs=1e-5)
    assert agent("pick", x=0, y=0) == {"hit": False}


def test_a_survey_keeps_its_coordinates(agent):
    low, high = agent.open("terrain/input.laz")["bbox"]
    assert (round(low[0]), round(high[1])) == (499_940, 5_600_060)
    agent("camera_set_view", view="top")
    agent.picture(129)
    assert agent("pick", x=64, y=64)["point"][:2] == pytest.approx([500_000, 5_600_000], abs=8)


def test_slices_put_the_subjects_right_on_the_right(agent):
    agent.open("scan/input.nii.gz", mask_path="scan/input.mask.nii.gz")
    (lesion,) = agent("segment_label", mask_id=1)["masks"]
    assert lesion["centroid_world"] == pytest.approx([32, -22, 2], abs=0.5)
    red, green, _ = np.moveaxis(agent.picture(), -1, 0)
    row, column = np.median(np.nonzero(red - green > 60), axis=1).astype(int).tolist()
    assert column > 80 and row > 72
    assert agent("pick", x=column, y=row)["value"] == 420


def test_measurements_by_name(agent):
    agent.open("crystal/input.cif")
    assert agent("measure_distance", a="Na1", b="Cl1")["distance"] == pytest.approx(5.64 * 3**0.5 / 2)
    assert agent("measure_angle", a=[1, 0, 0], vertex="Na1", b="Cl1")["degrees"] == pytest.approx(
        54.7356, abs=1e-4
    )
    assert "could be any of" in agent.reply("measure_distance", a="Na*", b="Cl1").result["error"]


def test_segmentation_by_threshold_and_component(agent):
    opened = agent.open("scan/input.nii.gz", mask_path="scan/input.mask.nii.gz")
    agent("segment_threshold", low=400, high=450)
    pieces = agent("segment_components")["masks"]
    assert [piece["voxel_count"] for piece in pieces] == [mask["voxel_count"] for mask in opened["masks"]]


def test_a_summary_measures_the_source(agent):
    agent.open("assembly/input.step")
    assert agent("summary")["volume"] == pytest.approx(
        120 * 80 * 8 + 120 * 8 * 62 + 2 * 6 * 42 * 36 + 30 * 30 * 18
    )
    assert agent("segment_parts", pattern="RIB*")["together"]["bbox_world"][1] == pytest.approx([106, 72, 44])


def test_canonical_views_differ_and_leave_the_camera(agent):
    agent.open("building/input.ifc")
    camera = agent("get_state")["camera"]
    images = agent.reply(
        "render_canonical_views", views=["front", "top"], width=64, height=64, tile=True
    ).images
    assert len(set(images)) == 3 and agent("get_state")["camera"] == camera


@pytest.mark.parametrize(
    ("view", "up", "eye", "screen_up"),
    [
        ("front", "Z", [0, -1, 0], [0, 0, 1]),
        ("right", "Z", [1, 0, 0], [0, 0, 1]),
        ("top", "Z", [0, 0, 1], [0, 1, 0]),
        ("bottom", "Z", [0, 0, -1], [0, 1, 0]),
        ("iso", "Z", np.array([1, -1, 1]) / 3**0.5, [0, 0, 1]),
        ("front", "Y", [0, 0, 1], [0, 1, 0]),
        ("top", "Y", [0, 1, 0], [0, 0, -1]),
        ("bottom", "Y", [0, -1, 0], [0, 0, 1]),
    ],
)
def test_named_views(view, up, eye, screen_up):
    camera = CameraPose.named(view, BOX, up)
    assert camera.position == pytest.approx(BOX.mean(axis=0) + 1.4 * 6 * np.array(eye))
    assert camera.up.tolist() == screen_up


@given(st.lists(st.tuples(angles, angles, angles), max_size=4))
def test_orbits_keep_the_distance_and_never_reach_the_pole(moves):
    camera = CameraPose.named("top", BOX, "Z")
    for move in moves:
        camera = camera.orbited(*move)
    assert camera.distance == pytest.approx(8.4) and abs(camera.axes[2] @ camera.up) < 0.9999


def test_an_orbit_is_right_handed_about_up():
    assert CameraPose.named("front", BOX, "Z").orbited(90, 0, 0).axes[2] == pytest.approx([1, 0, 0])


def test_a_dihedral_has_the_sign_that_gemmi_gives_it(agent):
    import gemmi

    agent.open("protein/input.pdb")
    for points in np.random.default_rng(0).normal(size=(20, 4, 3)).tolist():
        expected = np.degrees(gemmi.calculate_dihedral(*(gemmi.Position(*point) for point in points)))
        measured = agent("measure_dihedral", **dict(zip("abcd", points, strict=True)))
        assert measured["degrees"] == pytest.approx(expected)
    assert agent("measure_dihedral", a=[0, 1, 0], b=[0, 0, 0], c=[1, 0, 0], d=[1, -1, 0])["degrees"] == 180
    in_line = agent.reply("measure_dihedral", a=[-1, 0, 0], b=[0, 0, 0], c=[1, 0, 0], d=[1, 1, 0])
    assert "one line" in in_line.result["error"]
    agent("annotate", clear=True)


def two_boxes(offset):
    pair = trimesh.creation.box([0.2] * 3) + trimesh.creation.box([0.2] * 3).apply_translation([0.3, 0, 0])
    return pair.vertices + offset, pair.faces


@pytest.mark.parametrize("offset", [[0, 0, 0], [500_000, 5_600_000, 100]])
def test_bodies_and_holes_are_found_at_survey_coordinates_too(offset):
    positions, faces = two_boxes(offset)
    assert len(connected_pieces(Part("pair", (Shape(positions, faces),)))) == 2
    holed = Assembly([Part("pair", (Shape(positions, faces[1:]),))], "Z")
    assert assembly_summary(holed)["volume"] is None


def test_the_pieces_of_a_hidden_part_stay_hidden(tmp_path):
    trimesh.Scene({"pair": trimesh.Trimesh(*two_boxes(0))}).export(tmp_path / "pair.glb")
    with Workbench(Shelf(tmp_path)) as workbench:
        agent = Agent(workbench)
        agent.open("pair.glb")
        agent("hide", parts=["pair"])
        agent("segment_components")
        assert [part["visible"] for part in agent("list_parts")["parts"]] == [False, False]
