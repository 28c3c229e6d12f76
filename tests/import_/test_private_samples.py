"""A case that its log marks private stays private once it is imported."""

import json

import pytest

import sceneboard
from sceneboard.harness.verifier import verify
from sceneboard.problems import InputError
from tests.import_.logs import graded, harbor_trial, inspect_json, stored
from tests.scoring.samples import contract
from tests.snapshots import write_snapshot

HELD = {"held-out-C", "held-out-I", "held-out-P"}


def log(path, mark, key="private", **spec):
    held = [graded(grade, id=f"held-out-{grade}", metadata={key: mark}) for grade in "CIP"]
    return inspect_json(path, ["C", "I", *held], ["C", "C", *held], dataset={}, **spec)


def private_cases(snapshot):
    return {case for case, private in stored(snapshot, "case", "private") if private}


@pytest.mark.parametrize(
    ("key", "mark", "config"), [("private", True, {}), ("is_private", "yes", {"epochs_reducer": ["max"]})]
)
def test_a_private_sample_is_in_no_published_file(tmp_path, key, mark, config):
    sceneboard.import_results([log(tmp_path / "a.json", mark, key, config=config)], tmp_path / "snapshot")
    assert private_cases(tmp_path / "snapshot") == HELD
    sceneboard.build(tmp_path / "snapshot", tmp_path / "site", tmp_path / "cache")
    files = [path for path in (tmp_path / "site").rglob("*") if path.is_file()]
    assert not [path for path in files if b"held-out" in path.read_bytes()]


@pytest.mark.parametrize("marks", [(True, False), (False, True)])
def test_no_other_log_of_the_same_run_undoes_the_mark(tmp_path, marks):
    for name, mark, created in zip("ab", marks, ("2026-02-01", "2026-01-01"), strict=True):
        source = log(tmp_path / f"{name}.json", mark, task_id="same", created=created)
        sceneboard.import_results([source], tmp_path / "snapshot")
    assert private_cases(tmp_path / "snapshot") == HELD


@pytest.mark.parametrize("answers", [False, True])
@pytest.mark.parametrize("name", ["held__1", "held__2"], ids=["the same trial", "another run"])
def test_a_cancelled_trial_that_is_not_kept_leaves_its_mark(tmp_path, name, answers):
    done = harbor_trial(tmp_path / "done", "held__1", 1)
    write_snapshot(done, None, files={"held__1/agent/sci3d_answer.json": "1"})
    cancelled = harbor_trial(tmp_path / "cancelled", name, None, "CancelledError")
    write_snapshot(cancelled, None, files={f"{name}/verifier/sci3d_scores.json": '{"private": true}'})
    snapshot = tmp_path / "snapshot"
    for source in (done, cancelled, done):
        sceneboard.import_results([source], snapshot, answers=answers)
    if answers:
        records = [json.loads(path.read_text()) for path in sorted(snapshot.rglob("*.trial.json"))]
        assert records[0]["score"] == 1 and any(record.get("private") for record in records)
    else:
        assert stored(snapshot, "score", "private") == [(1, True)]


def test_an_unclear_mark_stops_the_import(tmp_path):
    with pytest.raises(InputError, match=r"held-out.*until June"):
        sceneboard.import_results([log(tmp_path / "a.json", "until June")], tmp_path / "snapshot")


def test_the_verifier_of_an_exported_harbor_task_passes_the_mark_on(tmp_path):
    task = {"scorer": "fields", "task": contract({"count": 1}), "private": True}
    (tmp_path / "task.json").write_text(json.dumps(task))
    harbor_trial(tmp_path / "job", "open__1", 1)
    harbor_trial(tmp_path / "job", "held__1", 0)
    verify(tmp_path / "task.json", tmp_path / "answer.txt", tmp_path / "job/held__1/verifier")
    sceneboard.import_results([tmp_path / "job"], tmp_path / "snapshot")
    assert private_cases(tmp_path / "snapshot") == {"held"}


def test_a_table_whose_only_marks_are_on_ignored_rows_is_not_imported(tmp_path):
    snapshot = write_snapshot(tmp_path / "snapshot", None, "ignore: {models: a}")
    (tmp_path / "runs.csv").write_text("model,case,score,private\nb,x,0.2,\na,held,1,true\n")
    with pytest.raises(InputError, match="marks these cases private: held"):
        sceneboard.import_results([tmp_path / "runs.csv"], snapshot)
