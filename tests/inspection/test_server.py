"""The SDK's own client against the real command."""

import asyncio
import base64
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import trimesh
from mcp import Client, StdioServerParameters

from sceneboard.inspection.access import Shelf, TaskAccess
from sceneboard.inspection.catalogue import TOOLS
from sceneboard.inspection.server import answer, tool_surface
from sceneboard.inspection.view_sets import render_views
from sceneboard.inspection.workbench import Workbench

SCENES = Path(__file__).parents[2] / "examples/science/scenes"
COMMAND = ["-m", "sceneboard", "mcp"]


async def call(client, name, **arguments):
    reply = await client.call_tool(f"sv3d_{name}", arguments)
    result = json.loads(reply.content[0].text)
    assert reply.is_error == ("error" in result)
    return result, [base64.b64decode(image.data) for image in reply.content[1:]]


@pytest.mark.browser
def test_a_client_opens_moves_renders_and_measures_each_kind(tmp_path):
    shutil.copytree(SCENES, tmp_path, dirs_exist_ok=True)
    (tmp_path / "broken.step").write_text("ISO-10303-21;")
    measurements = {
        "ring/input.ply": ([-2, 0, 0], [2, 0, 0], 4),
        "protein/input.pdb": ("A/GLY 1/CA", "A/GLY 19/CA", 27),
        "assembly/input.step": ("rib left", "rib right", 86),
        "scan/input.nii.gz": ([0, 0, 0], [3, 4, 0], 5),
    }

    async def session():
        async with Client(
            StdioServerParameters(command=sys.executable, args=[*COMMAND, str(tmp_path)])
        ) as client:
            assert "broken.step" in (await call(client, "open_scene", asset_path="broken.step"))[0]["error"]
            for path, (a, b, distance) in measurements.items():
                scene = {
                    "session_id": (await call(client, "open_scene", args={"asset_path": path}))[0][
                        "session_id"
                    ]
                }
                assert (
                    "less than or equal to 20"
                    in (await call(client, "camera_dolly", factor=99, **scene))[0]["error"]
                )
                await call(client, "set_render_mode", mode="planes", **scene)
                _, (before,) = await call(client, "render", width=96, height=64, **scene)
                await call(client, "camera_orbit", d_azimuth_deg=50, d_elevation_deg=20, **scene)
                _, (after,) = await call(client, "render", width=96, height=64, **scene)
                assert after.startswith(b"\x89PNG") and after != before
                assert (await call(client, "measure_distance", a=a, b=b, **scene))[0][
                    "distance"
                ] == pytest.approx(distance, abs=1e-3)
            assert (
                "open already" in (await call(client, "open_scene", asset_path="ring/input.ply"))[0]["error"]
            )

    asyncio.run(session())


def test_over_http_only_the_tasks_tools_exist(tmp_path):
    task = tmp_path / "task.json"
    policy = {
        "allowed_tools": ["sv3d_open_scene", "sv3d_camera_*", "Bash"],
        "forbidden_tools": ["sv3d_camera_[dplo]*"],
    }
    task.write_text(
        json.dumps({"task_id": "t", "assets": [{"repo_path": "ring/input.ply"}], "tool_policy": policy})
    )

    async def session(address):
        async with Client(address) as client:
            assert [tool.name for tool in (await client.list_tools()).tools] == [
                "sv3d_camera_set_view",
                "sv3d_open_scene",
            ]
            opened, _ = await call(client, "open_scene", qid="t")
            assert "no tool" in (await call(client, "summary", session_id=opened["session_id"]))[0]["error"]

    with subprocess.Popen(
        [sys.executable, *COMMAND, SCENES, "--task", task, "--port", "0"], stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            asyncio.run(session(server.stderr.readline().split()[-1]))
        finally:
            server.terminate()
    assert (
        tool_surface(task)["gated"]
        and tool_surface(task)["catalog_sha256"] != tool_surface()["catalog_sha256"]
    )


def test_families_narrow_the_catalogue():
    volume_tools = tool_surface(viewer_family="niivue.v1")["tool_names"]
    assert "sv3d_set_slice" in volume_tools and not any("camera" in name for name in volume_tools)


def test_tools_that_need_weights_exist_only_when_asked_for():
    prompted = {name for name, tool in TOOLS.items() if "text_prompt" in tool.arguments.model_fields}
    plain, full = tool_surface(), tool_surface(segmentation=True)
    assert set(full["tool_names"]) - set(plain["tool_names"]) == prompted and len(prompted) == 3
    assert not plain["gated"] and not full["gated"]
    assert prompted - set(tool_surface(None, "niivue.v1", True)["tool_names"]) == {"sv3d_segment_3d_mesh"}


@pytest.mark.parametrize(
    ("task", "arguments"),
    [
        (None, {"asset_path": "../outside.stl"}),
        (None, {"asset_path": "link.stl"}),
        (None, {"asset_path": "ground-truth.stl"}),
        (None, {"asset_path": "borrower.urdf"}),
        ({}, {"asset_path": "open.stl"}),
        ({"assets": [{"repo_path": "open.stl", "role": "answer_key"}]}, {"asset_path": "open.stl"}),
        (
            {
                "assets": [
                    {"repo_path": "input.nii.gz"},
                    {"repo_path": "input.mask.nii.gz", "role": "segmentation_mask"},
                ]
            },
            {"asset_path": "input.nii.gz", "mask_path": "input.mask.nii.gz"},
        ),
    ],
)
def test_withheld_and_outside_files_stay_closed(tmp_path, task, arguments):
    root = shutil.copytree(SCENES / "scan", tmp_path / "root")
    for name in ("../outside.stl", "ground-truth.stl", "open.stl"):
        trimesh.creation.box().export(root / name)
    (root / "link.stl").symlink_to(tmp_path / "outside.stl")
    visual = '<visual><geometry><mesh filename="ground-truth.stl"/></geometry></visual>'
    (root / "borrower.urdf").write_text(f'<robot name="r"><link name="a">{visual}</link></robot>')
    with Workbench(Shelf(root, None if task is None else TaskAccess.model_validate(task))) as workbench:
        message = answer(workbench, TOOLS, "sv3d_open_scene", arguments).result["error"]
    assert ("can be opened here" in message or "withheld" in message) and str(tmp_path) not in message


def test_a_mask_beside_a_scan_is_not_opened_unasked():
    with Workbench(Shelf(SCENES)) as workbench:
        assert (
            answer(workbench, TOOLS, "sv3d_open_scene", {"asset_path": "scan/input.nii.gz"}).result["masks"]
            == []
        )


@pytest.mark.browser
def test_a_gltf_is_measured_and_split_into_its_bodies(tmp_path):
    pair = trimesh.creation.box() + trimesh.creation.icosphere(1).apply_translation([3, 0, 0])
    trimesh.Scene({"pair": pair}).export(tmp_path / "pair.glb")
    with Workbench(Shelf(tmp_path)) as workbench:
        scene = {
            "session_id": workbench.call("sv3d_open_scene", {"asset_path": "pair.glb"}).result["session_id"]
        }
        before = workbench.call("sv3d_render", scene | {"width": 64, "height": 64}).images
        ball, box = workbench.call("sv3d_segment_components", scene).result["segments"]
        assert workbench.call("sv3d_render", scene | {"width": 64, "height": 64}).images != before
    assert (ball["label"], box["bbox_world"]) == ("pair/piece 1", [[-0.5] * 3, [0.5] * 3])


@pytest.mark.browser
def test_view_sets_grow_by_adding_views(tmp_path):
    three = render_views(SCENES / "robot/input.urdf", tmp_path / "three", 3, size=64)
    twelve = [
        path.read_bytes()
        for path in render_views(SCENES / "robot/input.urdf", tmp_path / "twelve", 12, size=64)
    ]
    assert [path.read_bytes() for path in three] == twelve[:3] and len(set(twelve)) == 12
