"""Runs on tasks in the benchmarks' own shapes, against a loopback provider."""

import base64
import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from PIL import Image

import sceneboard
from sceneboard.commands import mcp
from sceneboard.harness.conditions import offered_tools, under_setting
from sceneboard.harness.exams import read_exams
from sceneboard.harness.settings import SETTINGS, papers_for
from sceneboard.problems import InputError, Problems
from sceneboard.suites.grid3d import views
from tests.harness.sciencevision import MASK, WATER, lesion, nifti, packaged, png, record, session
from tests.scoring.layouts import lines
from tests.scoring.samples import contract, marked, scored
from tests.snapshots import write_snapshot

SCAN = {
    "ct/scan.nii.gz": nifti(np.arange(960, dtype=np.int16).reshape(12, 10, 8)),
    "ct/lesion.nii.gz": lesion(),
}


def of_records(*records):
    return {"all.jsonl": lines(records), "data/water.xyz": WATER, **SCAN}


def fitted(folder, files, setting, split="test"):
    problems = Problems()
    exams = read_exams(write_snapshot(folder, None, files=files), split)
    return under_setting(exams, SETTINGS[setting], problems), problems.notes


def pictures(exam, setting):
    ((_, prompt),) = papers_for([exam], SETTINGS[setting])
    return [part for part in prompt if isinstance(part, bytes)]


def tools_of(folder, files):
    (exam,), notes = fitted(folder, files, "tools")
    return {name.removeprefix("sv3d_") for name in offered_tools(exam)}, notes


@pytest.fixture
def run(provider, tmp_path):
    def start(files, setting):
        tasks = write_snapshot(tmp_path / "tasks", None, files=files)
        options = {"setting": setting, "name": "heron", "base_url": provider.url, "logs": tmp_path / "logs"}
        return sceneboard.run(tasks, "openai-api/local/heron", tmp_path / "snapshot", **options)

    return start


@pytest.mark.parametrize(
    ("policy", "given", "kept_back"),
    [
        (
            {"allowed_tools": ["viewer_rotate"]},
            "camera_orbit camera_dolly",
            "measure_distance summary set_slice",
        ),
        ({"allowed_tools": []}, "camera_orbit", "measure_distance"),
        ({"allowed_tools": ["viewer_measure_distance"]}, "measure_distance pick", "measure_angle"),
        ({"allowed_tools": ["sv3d_render", "sv3d_reslice"]}, "set_slice camera_pan", "summary"),
        ({"allowed_tools": ["viewer_bbox"], "forbidden_tools": ["viewer_zoom"]}, "summary", "camera_dolly"),
    ],
)
def test_a_record_gets_its_viewers_tools_and_those_of_its_capabilities(tmp_path, policy, given, kept_back):
    tools, notes = tools_of(tmp_path, of_records(record(tool_policy=policy)))
    assert tools >= {"open_scene", "render", *given.split()} and not tools & set(kept_back.split())
    assert not notes


def test_the_tool_server_takes_a_record_as_a_run_does(tmp_path):
    task = record(tool_policy={"allowed_tools": ["viewer_measure_dihedral"]})
    (exam,), _ = fitted(tmp_path / "tasks", of_records(task), "tools")
    (tmp_path / "task.json").write_text(json.dumps(task))
    printed = CliRunner().invoke(mcp.command, ["--task", str(tmp_path / "task.json"), "--surface"]).stdout
    assert json.loads(printed)["tool_names"] == offered_tools(exam) and "sv3d_measure_dihedral" in printed


def test_a_capability_that_no_tool_gives_is_named(tmp_path):
    _, (note,) = tools_of(tmp_path, of_records(record(tool_policy={"allowed_tools": ["viewer_explode"]})))
    assert "viewer_explode" in note


@pytest.mark.parametrize(
    "policy",
    [
        ["viewer_measure_distance"],
        {"allowed_tools": ["mcp__sciencevision__sv3d_measure_distance"]},
        {"tool_policy": {"allowed_tools": ["viewer_measure_distance"]}},
        {"tools": [{"name": "sv3d_measure_distance"}]},
    ],
)
def test_a_packaged_tasks_policy_file_is_obeyed(tmp_path, policy):
    tools, _ = tools_of(tmp_path, packaged("a", more={"allow_mcp.json": policy}))
    assert "measure_distance" in tools and "measure_angle" not in tools


def test_a_policy_file_of_another_shape_stops_only_a_run_with_tools(tmp_path):
    files = packaged("a", more={"allow_mcp.json": {"grants": "some"}})
    assert fitted(tmp_path, files, "views-1")[0]
    with pytest.raises(InputError, match="Its keys are grants"):
        fitted(tmp_path, files, "tools")


@pytest.mark.parametrize("allowed", [[], ["shell"], ["sv3d_render"]])
def test_a_tools_setting_with_no_tool_is_refused_before_anything_is_written(run, tmp_path, provider, allowed):
    task = contract({"n": 1}) | {"task_id": "a", "question": "?", "assets": [{"repo_path": "data/water.xyz"}]}
    with pytest.raises(InputError, match="leaves no tool"):
        run(of_records(task | {"tool_policy": {"allowed_tools": allowed}}), "tools")
    with pytest.raises(InputError, match="leaves no tool"):
        sceneboard.export_harbor(tmp_path / "tasks", tmp_path / "trees")
    assert not provider.requests and [path.name for path in tmp_path.iterdir()] == ["tasks"]


def test_the_receipt_has_the_tools_that_the_model_got_and_blocked_tasks_are_not_asked(
    run, provider, tmp_path
):
    provider.reply = lambda request: {"content": marked({"length": 2.756})}
    unsure = record("unsure", ground_truth={"status": "seed", "value": 1}, asset={"repo_path": "gone.xyz"})
    result = run(of_records(record(), unsure, record("masked", asset=MASK)), "tools")
    (request,), receipt = provider.requests, json.loads(result.receipt.read_text())
    offered = sorted(tool["function"]["name"] for tool in request["tools"])
    assert receipt["tools"] == [{"names": offered, "tasks": 1}] and "sv3d_camera_orbit" in offered
    assert receipt["left_out"] == {"ground_truth_unavailable": 1, "needs_a_withheld_mask": 1}
    assert "Left out 2 tasks" in result.notes[0]
    rows = scored(tmp_path / "snapshot")[0]["tools"].rows
    assert {row["case"]: row["score"] for row in rows} == {"bond": 1, "unsure": None, "masked": None}


def test_a_mask_is_opened_only_where_the_record_makes_it_public(tmp_path):
    version = "sciencevision.asset_visibility_contract.v1"
    public = {"schema_version": version, "public_input_roles": ["Mask"]}
    (exam,), _ = fitted(tmp_path, of_records(record(asset=MASK, asset_visibility_contract=public)), "code")
    assert exam.shelf.assets() == list(SCAN)
    with pytest.raises(InputError, match="needs_a_withheld_mask"):
        fitted(tmp_path, of_records(record(asset=MASK)), "code")


@pytest.mark.browser
def test_drawn_views_of_a_masked_volume_show_its_target(tmp_path):
    (exam,), _ = fitted(tmp_path, of_records(record(asset=MASK)), "views-3")
    drawn = [
        np.asarray(Image.open(io.BytesIO(each)).convert("RGB"), int) for each in pictures(exam, "views-3")
    ]
    assert [(each[..., 0] - each[..., 1] > 60).mean() > 0.02 for each in drawn] == [True] * 3


def test_a_tasks_own_views_are_sent_as_they_are(run, provider, tmp_path):
    provider.reply = lambda request: {"content": marked({"length": 0.96})}
    aligned = {f"views-aligned/cc2d-1/view_0{at}.png": png(at) for at in range(2)}
    around = {"views/cc2d-1/view_00.png": png(9), "drawings/plan.png": png(8)}
    recorded = {"task_and_trajectory.json": session("Turn it"), "images/step012.png": png(7)}
    files = packaged("both", more=aligned | around | recorded) | packaged("around", more=around)
    result = run(files | packaged("short", more={"views/cc2d-3/view_00.png": png(5)}), "views-1")
    sent = [
        [
            base64.b64decode(part["image_url"]["url"].partition(",")[2])
            for part in content
            if "image_url" in part
        ]
        for content in (request["messages"][0]["content"] for request in provider.requests)
    ]
    assert sorted(sent, key=len) == [[png(9)], [png(0), png(1)]] and "Turn it" not in str(provider.requests)
    receipt = json.loads(result.receipt.read_text())
    assert receipt["views"] == {"views-aligned": 1, "views": 1}
    assert receipt["left_out"] == {"own_views_lack_this_set": 1}

    stored = (tmp_path / "snapshot/tasks/views-1/tasks.jsonl").read_text()
    (frame,) = (tmp_path / "snapshot/frames").iterdir()
    assert f"frames/{frame.name}" in stored and str(tmp_path) not in stored


def test_drawings_go_with_the_files_and_loose_views_are_nested(tmp_path):
    more = {f"views/view_0{at}.png": png(at) for at in range(6)}
    files = packaged("a", more=more | {"drawings/plan.png": png(8), "drawings/answer.png": png(9)})
    assert pictures(fitted(tmp_path, files, "tools")[0][0], "tools") == [png(8)]
    assert pictures(fitted(tmp_path, files, "views-3")[0][0], "views-3") == [png(0), png(1), png(2)]


def test_a_harbor_agent_with_only_tools_gets_the_drawings_that_its_instruction_names(tmp_path):
    files = packaged("drawn", more={"drawings/plan.png": png(8)}) | packaged("bare")
    tasks = write_snapshot(tmp_path / "tasks", None, files=files)
    (tree,) = sceneboard.export_harbor(tasks, tmp_path / "trees", settings=["tools"])
    assert "/data/view_00.png" in (tree / "drawn/instruction.md").read_text()
    assert [path.name for path in (tree / "drawn/environment/data").iterdir()] == ["view_00.png"]
    assert "COPY data /data" in (tree / "drawn/environment/Dockerfile").read_text()
    assert "COPY" not in (tree / "bare/environment/Dockerfile").read_text()


def test_a_run_that_release_0_2_0_began_is_resumed_and_kept_whole(run, provider, tmp_path):
    stored = json.loads((Path(__file__).parent / "run-0.2.0.json").read_text())
    snapshot = write_snapshot(tmp_path / "snapshot", None, files=stored["snapshot"])
    provider.reply = lambda request: {"content": marked({"length": 0.5})}
    result = run(packaged("a") | packaged("b"), "tools")
    assert result.coverage["answered"] == 2 and len(provider.requests) == 1
    assert {row["case"]: row["score"] for row in scored(snapshot)[0]["tools"].rows} == {"a": 1, "b": 0}
    assert (
        json.loads(stored["snapshot"]["receipts/tools/heron.json"]).keys()
        < json.loads(result.receipt.read_text()).keys()
    )

    with pytest.raises(InputError, match="run on other tasks"):
        run(packaged("a", more={"allow_mcp.json": ["viewer_zoom"]}), "tools")


def generated(*scenes):
    """The folder that Grid3D's own generator writes."""
    files = {"dataset.json": "{}"}
    for scene in scenes:
        paths = {view: f"images/{view}/{scene}.png" for view in sorted(views.VIEW_NAMES)}
        question = {
            "scene_id": scene,
            "split": scene[:3],
            "images": [{"view": view, "label": "wrong", "path": path} for view, path in paths.items()],
            "ground_truth": [{"object": "red metal cube", "cell": "B3-4"}],
        }
        files |= {f"questions/{scene}.json": json.dumps(question), f"scenes/{scene}.json": "{}"}
        files |= {path: png(views.VIEW_NAMES.index(view)) for view, path in paths.items()}
    return files


@pytest.mark.parametrize("given", ["", "questions"])
def test_grid3d_question_files_are_run_with_corrected_captions(tmp_path, given):
    folder = write_snapshot(tmp_path, None, files=generated("g04_000014", "g04_000015", "g05_000019")) / given
    cases = {split: [exam.case for exam in read_exams(folder, split)] for split in ("train", "g04", "test")}
    assert list(cases.values()) == [
        ["g04_000014"],
        ["g04_000014", "g04_000015"],
        ["g04_000015", "g05_000019"],
    ]
    exam = read_exams(folder, "all")[0]
    ((_, prompt),) = papers_for([exam], SETTINGS["views-6"])
    assert prompt[1:12:2] == list(map(png, range(6))) and "B3-4" not in str(prompt)
    assert views.read_caption(prompt[0]) == views.PUBLISHED_LAYOUTS["top"]
    assert exam.contract["groups"] == {"level": "g04"}
    with pytest.raises(InputError, match="no split 'g09'"):
        read_exams(folder, "g09")


def test_a_question_whose_ground_truth_is_text_is_not_asked_about_no_objects(tmp_path):
    files = generated("g04_000015")
    question = json.loads(files["questions/g04_000015.json"])
    question["ground_truth"] = json.dumps(question["ground_truth"])
    write_snapshot(tmp_path, None, files=files | {"questions/g04_000015.json": json.dumps(question)})
    with pytest.raises(InputError, match="ground_truth: this is not a list"):
        read_exams(tmp_path, "test")


def grid_dataset(folder, **changes):
    """One scene, with a number as its id. A column that is changed to None is left out."""
    row = {
        "scene_id": 7,
        "ground_truth": json.dumps([{"object": "red metal cube", "cell": "B3-4"}]),
        "objects": json.dumps([{"desc": "red metal cube"}]),
        "scene_metadata": "{}",
        **{f"image_{view}": {"bytes": png(1), "path": "a.png"} for view in views.VIEW_NAMES},
    }
    table = pd.DataFrame([row | changes]).dropna(axis="columns")
    return write_snapshot(folder, None, files={"data/test.parquet": table.to_parquet()})


def test_a_scene_may_have_a_number_as_its_id(tmp_path):
    (exam,) = read_exams(grid_dataset(tmp_path), "test")
    assert (exam.case, len(exam.views)) == ("7", 6) and "red metal cube" in exam.question


@pytest.mark.parametrize(
    "changes",
    [
        {"image_top": None},
        {"image_top": {"bytes": None, "path": "a.png"}},
        {"objects": "["},
        {"scene_metadata": "[]"},
    ],
)
def test_a_dataset_that_lacks_what_a_model_is_shown_is_refused(tmp_path, changes):
    with pytest.raises(InputError, match="missing or cannot be read"):
        read_exams(grid_dataset(tmp_path, **changes), "test")


def test_a_record_that_was_marked_invalid_counts_as_answered(run, provider, tmp_path):
    provider.reply = lambda request: {"content": "No idea."}
    files = packaged("a", more={"views/cc2d-1/view_00.png": png(1)})
    run(files, "views-1")
    (tmp_path / "snapshot/answers/views-1/a/heron@1.trial.json").write_text('{"status": "invalid"}')
    assert run(files, "views-1").coverage == {"expected": 1, "answered": 1, "blocked": 0, "pending": 0}
