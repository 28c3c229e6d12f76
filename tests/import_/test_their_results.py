"""ScienceVision's collected runs and trajectories, and Grid3D's report, with invented values."""

import json

import pytest

import sceneboard
from sceneboard.problems import InputError
from tests.harness.sciencevision import packaged, png
from tests.scoring.samples import marked, scored
from tests.snapshots import write_snapshot

GRID_BOARD = "tracks: {grid3d: {components: {structural: S, aligned: A, rot90_cw: F, row: R}}}"


def imported(tmp_path, files, **options):
    texts = {
        name: value if isinstance(value, str | bytes) else json.dumps(value) for name, value in files.items()
    }
    source = write_snapshot(tmp_path / "source", None, files=texts)
    return sceneboard.import_results([source], tmp_path / "snapshot", **options)


def stored(result):
    return [json.loads(line) for line in result.path.read_text().splitlines()]


def run(task, reward, **more):
    row = {"task_id": task, "harness": "cc", "model": "heron", "domain": "biology", "status": "ok"}
    return row | {"evaluation_eligible": True, "citable": True, "reward": reward} | more


def collected(rows, mean):
    board = {"n_runs": len(rows), "by_harness_model_mean_reward": {"cc / heron": mean}, "rows": rows}
    return {"runs_leaderboard.json": board}


def test_only_eligible_and_citable_runs_count(tmp_path):
    rows = [
        run("a", 1),
        run("a", 0.5),
        run("b", 1, citable=False),
        run("c", 1, citable=None),
        run("d", 0, evaluation_eligible=False),
        run("e", None, status="error"),
        run("f", None, status="incomplete"),
    ]
    result = imported(tmp_path, collected(rows, 0.75))
    assert [(row["case"], row["run"], row["status"], row["score"]) for row in stored(result)] == [
        ("a", 1, "scored", 1),
        ("a", 2, "scored", 0.5),
        *((case, 1, "blocked", None) for case in "bcde"),
        ("f", 1, "pending", None),
    ]
    assert "1 trial never met the process gate" in result.notes[0] and stored(result)[0]["track"] == "cc"
    assert imported(tmp_path, collected(rows, 0.75)).unchanged == 7
    with pytest.raises(InputError, match=r"its own total is 0\.8"):
        imported(tmp_path, collected(rows, 0.8))


def test_runs_from_before_the_process_gate_all_count(tmp_path):
    rows = [{"task_id": "a", "harness": "cc", "model": "heron", "status": "ok", "reward": 0.25}]
    assert stored(imported(tmp_path, collected(rows, 0.25)))[0]["score"] == 0.25


def job(name, reward, final, details=None, effort="low"):
    result = {
        "trial_name": name,
        "task_name": f"sci3d/{name[0]}",
        "agent_info": {"name": "cli", "model_info": {"name": "heron"}},
        "config": {"agent": {"kwargs": {"effort": effort}}},
        "agent_result": {"cost_usd": 0.5},
        "verifier_result": {"rewards": {"reward": reward}},
    }
    picture = {"type": "image", "source": {"media_type": "image/png", "path": "images/1.png"}}
    calls = [
        {"tool_call_id": "1", "function_name": "mcp__sciencevision__sv3d_render", "arguments": {"width": 64}},
        {"tool_call_id": "2", "function_name": "Bash", "arguments": {}},
    ]
    results = [
        {"source_call_id": "2", "content": "done"},
        {"source_call_id": "1", "content": [{"type": "text", "text": "drawn"}, picture]},
    ]
    steps = [
        {"source": "agent", "message": "Looking.", "tool_calls": calls, "observation": {"results": results}},
        {"source": "agent", "message": [{"type": "text", "text": final}]},
        {"source": "agent", "message": " "},
        {"source": "user", "message": "Thanks."},
    ]
    files = {"result.json": result, "agent/trajectory.json": {"steps": steps}, "agent/images/1.png": png(1)}
    files["verifier/sci3d_scores.json"] = details or {}
    return {f"{name}/{path}": content for path, content in files.items()}


def test_a_jobs_answers_are_scored_again_and_its_steps_kept(tmp_path):
    right = marked({"length": 0.961})
    files = job("a__1", 1, right) | job("a__2", 0, "No idea.") | job("a__3", 1, "-")
    files |= {"a__3/agent/sci3d_answer.json": {"answer": {"length": 0.96}}}
    files |= job("b__1", 0, right, {"answer_score": {"route_contract_noncompliant": True, "degraded": True}})
    files |= job("b__2", 1, right, {"process_gate": {"citable": False}})
    snapshot = write_snapshot(
        tmp_path / "snapshot", None, files=packaged("a", top="tasks/") | packaged("b", top="tasks/")
    )
    assert imported(tmp_path, files, answers=True).added == 5
    trials = scored(snapshot)[0]["results"].trials
    assert [trial.score for trial in trials] == [1, 0, 1, 0, None] == [trial.archived for trial in trials]
    assert trials[0].id.model == "cli/heron" and trials[0].usage == {"cost": 0.5}

    (frame,) = (snapshot / "frames").iterdir()
    assert json.loads((snapshot / "answers/results/a/cli%2Fheron@1.trial.json").read_text())["steps"] == [
        {
            "tool": "sv3d_render",
            "arguments": {"width": 64},
            "result": "drawn",
            "frame": f"frames/{frame.name}",
        },
        {"tool": "Bash", "arguments": {}, "result": "done"},
    ]
    assert imported(tmp_path, files, answers=True).unchanged == 5


def test_answers_never_join_other_settings_or_count_twice(tmp_path):
    imported(tmp_path, job("a__1", 1, "x"), answers=True)
    with pytest.raises(InputError, match="other settings"):
        imported(tmp_path, job("a__1", 1, "x", effort="high"), answers=True)
    with pytest.raises(InputError, match="count twice"):
        imported(tmp_path, job("a__1", 1, "x"))
    imported(tmp_path, job("a__1", 1, "x"), track="scores")
    with pytest.raises(InputError, match="count twice"):
        imported(tmp_path, job("a__1", 1, "x"), track="scores", answers=True)


def test_a_source_with_no_answers_adds_none(tmp_path):
    with pytest.raises(InputError, match="but no answer"):
        imported(tmp_path, job("a__1", 1, "x") | collected([run("a", 1)], 1), answers=True)
    assert not (tmp_path / "snapshot/answers").exists()


def test_a_trajectory_cannot_name_a_picture_outside_its_trial(tmp_path):
    files = job("a__1", 1, "x") | {"secret.png": png(2)}
    files["a__1/agent/trajectory.json"] = json.dumps(files["a__1/agent/trajectory.json"]).replace(
        "images/1", "../../secret"
    )
    with pytest.raises(InputError, match="leads outside"):
        imported(tmp_path, files, answers=True)


def grid_report(exact=0.2):
    cells = {
        "g04_000001": [("A1-1", "A1-1"), ("B1-1", None)],
        "g04_000002": [("A1-1", "A4-1"), ("B2-2", "B3-2"), ("C1-3", "D4-3")],
    }
    scenes = [
        {
            "scene_id": scene,
            "per_object": [
                {"object": f"o{at}", "gt": gt, "predicted": said} for at, (gt, said) in enumerate(own)
            ],
        }
        for scene, own in cells.items()
    ]
    summary = {"exact_accuracy": exact, "structural_accuracy": 0.6}
    return {"report.json": {"summary": summary, "transform_distribution": {}, "scenes": scenes}}


@pytest.mark.parametrize("answers", [False, True])
def test_a_grid3d_report_gives_its_own_pooled_figures(tmp_path, answers):
    questions = {
        f"tasks/{scene['scene_id']}.json": json.dumps(
            {"ground_truth": [item | {"cell": item["gt"]} for item in scene["per_object"]]}
        )
        for scene in grid_report()["report.json"]["scenes"]
    }
    snapshot = write_snapshot(tmp_path / "snapshot", None, GRID_BOARD, questions if answers else {})
    imported(tmp_path, grid_report(), model="heron", answers=answers)
    (board,) = sceneboard.build(snapshot, tmp_path / "site", tmp_path / "cache").standings.boards
    (row,) = board.rows
    assert row.score.value == pytest.approx(0.2)
    assert [figure.value for figure in row.parts.values()] == pytest.approx([0.6, 0.5, 0.5, 0.75])


def test_a_grid3d_report_needs_a_model_and_its_own_total(tmp_path):
    with pytest.raises(InputError, match="names no model"):
        imported(tmp_path, grid_report())
    with pytest.raises(InputError, match=r"its own total is 0\.5"):
        imported(tmp_path, grid_report(exact=0.5), model="heron")


def test_a_tables_trials_beside_a_report_pool_by_their_cases_weights(tmp_path):
    table = "track,model,case,score,weight,row\ngrid3d,tern,g04_000001,0,2,1\ngrid3d,tern,g04_000002,0,3,0\n"
    snapshot = write_snapshot(tmp_path / "snapshot", table, "tracks: {grid3d: {components: {row: R}}}")
    imported(tmp_path, grid_report(), model="heron")
    (board,) = sceneboard.build(snapshot, tmp_path / "site", tmp_path / "cache").standings.boards
    assert [figure.value for row in board.rows for figure in row.parts.values()] == pytest.approx([0.75, 0.4])
