"""What the tools make of a folder: its listing, its site.yaml, and a task's sequences."""

import nibabel
import numpy as np
import pytest
import trimesh

from sceneboard.inspection.access import Shelf, TaskAccess, permitted_tools
from sceneboard.inspection.catalogue import TOOLS
from sceneboard.inspection.workbench import Workbench
from tests.inspection.conftest import Agent


def task_of(*assets):
    listed = [{"repo_path": path, "role": role} for path, role in assets]
    return TaskAccess.model_validate({"task_id": "t", "assets": listed})


def write_scan(path, value, shape, spacing, origin=0):
    affine = np.diag([spacing, spacing, spacing, 1.0])
    affine[:3, 3] = origin
    voxels = np.indices(shape).sum(axis=0).astype(np.float32) + value
    path.parent.mkdir(exist_ok=True)
    nibabel.save(nibabel.Nifti1Image(voxels, affine), path)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "cad").mkdir()
    for name in ("cad/a.stl", "cad/b.ply", "cad/ground-truth.stl", "top.glb"):
        trimesh.creation.box([1, 2, 6]).export(tmp_path / name)
    (tmp_path / "cad/notes.txt").write_text("no asset")
    write_scan(tmp_path / "mri/T1.nii.gz", 0, (12, 12, 12), 1)
    write_scan(tmp_path / "mri/T2.nii.gz", 1000, (4, 4, 4), 3)
    write_scan(tmp_path / "mri/knee.nii", 0, (4, 4, 4), 1, origin=500)
    return tmp_path


def test_the_listing_has_only_what_may_be_opened(folder):
    with Workbench(Shelf(folder)) as workbench:
        agent = Agent(workbench)
        counts = {each["domain"]: each["count"] for each in agent("sv_list_domains")["domains"]}
        assert counts == {".": 1, "cad": 2, "mri": 3}
        page = agent("sv_list_assets", format=".NII.GZ", offset=1)
        assert (page["total"], [each["path"] for each in page["records"]]) == (2, ["mri/T2.nii.gz"])
        record = agent("sv_get_asset", path="/cad/a.stl")["record"]
        assert record == {"path": "cad/a.stl", "domain": "cad", "format": "stl", "kind": "mesh", "bytes": 684}
        for path in ("cad/ground-truth.stl", "cad/notes.txt", "../x.stl"):
            assert "error" in agent.reply("sv_get_asset", path=path).result

        workbench.shelf = Shelf(folder, task_of(("cad/a.stl", ""), ("mri/T2.nii.gz", "mask")))
        assert [each["path"] for each in agent("sv_list_assets")["records"]] == ["cad/a.stl"]


def test_switching_keeps_the_place_and_takes_only_declared_sequences(folder):
    scans = [("mri/T2.nii.gz", "sequence"), ("mri/T1.nii.gz", "primary"), ("mri/knee.nii", "sequence")]
    with Workbench(Shelf(folder, task_of(*scans, ("cad/a.stl", "")))) as workbench:
        agent = Agent(workbench)
        agent.open("", qid="t")
        assert agent("get_state")["sequence"] == "T1"
        agent("set_crosshair", voxel=[4, 7, 2])

        state = agent("switch_sequence", sequence="T2")["state"]
        assert (state["sequence"], state["sequence_focus_world"]) == ("T2", [4, 7, 2])
        assert state["slice"]["index"] == 1 and state["slice"]["window"][0] >= 1000
        agent("set_slice", axis="axial", index=3)
        assert agent("switch_sequence", sequence="T1")["state"]["sequence_focus_world"] == [4, 7, 9]

        assert "outside" in agent.reply("switch_sequence", sequence="knee").result["error"]
        assert "T2, T1, knee" in agent.reply("switch_sequence", sequence="cad/a.stl").result["error"]
        assert agent("get_state")["sequence"] == "T1"
    assert "sv3d_switch_sequence" in permitted_tools(TOOLS, task_of(*scans), "niivue.v1")
    assert "sv3d_switch_sequence" not in permitted_tools(TOOLS, task_of(scans[1]), "")


@pytest.mark.browser
def test_the_picture_follows_a_switch_and_a_stated_axis(folder):
    (folder / "site.yaml").write_text('scenes: {"top.glb": {up: z}}')
    with Workbench(Shelf(folder)) as workbench:
        agent = Agent(workbench)
        agent.open("mri/T1.nii.gz")
        before = agent.picture(64)
        agent("switch_sequence", sequence="mri/T2.nii.gz")
        assert (agent.picture(64) != before).any()

        agent.open("top.glb")
        agent("camera_set_view", view="front")
        drawn = agent.picture(64, background="#000000").any(axis=2)
        assert drawn.any(axis=1).sum() > 45, "the long side stands upright"


@pytest.mark.parametrize("served", [".", "cad"])
def test_a_stated_axis_and_unit_apply(folder, served):
    (folder / "site.yaml").write_text('scenes: {"cad/*.stl": {up: -y, unit: mm}}')
    with Workbench(Shelf(folder / served)) as workbench:
        agent = Agent(workbench)
        prefix = "cad/" if served == "." else ""
        assert agent.open(f"{prefix}b.ply")["axis_up"] == "Z"
        assert agent.open(f"{prefix}a.stl")["axis_up"] == "-Y"
        measured = agent("measure_distance", a=[0, 0, 0], b=[3, 4, 0])
        assert (measured["distance"], measured["unit"]) == (5, "mm")


@pytest.mark.browser
def test_a_gltf_is_drawn_from_the_shelf_that_it_was_opened_on(folder):
    with Workbench(Shelf(folder / "cad")) as workbench:
        workbench.shelf = Shelf(folder)
        agent = Agent(workbench)
        agent.open("top.glb")
        assert agent.picture(64, background="#000000").any()
