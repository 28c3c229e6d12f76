import json
from pathlib import Path

import pytest

from sceneboard.cli import main
from sceneboard.scoring import score_batch
from sceneboard.scoring.registry import find_any_scorer, find_scorer
from tests.scoring.samples import DATA, actor, contract, marked, scene
from tests.snapshots import write_snapshot

EXAMPLE = Path(__file__).parents[2] / "examples" / "fields"
TASK = contract({"n": 3})
OWN_SCORER = """
from sceneboard.scoring import Result, Scorer

class Words(Scorer):
    version = "2"

    def prepare(self, task):
        return task["word"]

    def score(self, task, answer):
        return Result(float(answer == task))

    def gold(self, task):
        return task
"""


@pytest.fixture
def score(capsys, tmp_path):
    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main(["score", "--cache", str(tmp_path / "cache"), *map(str, arguments)])
        output = capsys.readouterr()
        return stopped.value.code, [json.loads(line) for line in output.out.splitlines()], output.err

    return run


def write_lines(path, *records):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def test_a_batch_gives_one_line_for_each_in_order(score, tmp_path):
    truth, fixed = [{"object": "cube", "cell": "A1-1"}], scene(actor("crate"))
    batch = write_lines(
        tmp_path / "batch.jsonl",
        {"scorer": "fields", "task": TASK, "answer": marked({"n": 3})},
        {"scorer": "fields", "task": contract({"n": 3.0}), "answer": marked({"n": 3})},
        {"scorer": "fields", "task": TASK, "answer": "\ud800"},
        {"scorer": "fields", "task": {}, "answer": ""},
        {"scorer": "grid3d", "task": {"ground_truth": truth}, "answer": json.dumps(truth)},
        {"scorer": "repair", "task": {"input": scene(), "ground_truth": fixed}, "answer": fixed},
    )
    code, results, _ = score("--batch", batch)
    assert code == 0
    assert [result["score"] for result in results] == [1, 0, 0, None, 1, 1]
    assert results[3]["status"] == "blocked"
    assert list(results[4]["metrics"])[:6] == ["exact", "structural", "row", "column", "layer", "aligned"]
    assert results[5]["metrics"] == {"precision": 1, "recall": 1}
    assert list(results[0]["scorer"]) == ["name", "version", "hash"]


@pytest.mark.parametrize(("golds", "prepared"), [("111222", "12"), ("12121212", "1212"), ("123", "123")])
def test_a_batch_prepares_a_task_at_most_twice(tmp_path, monkeypatch, golds, prepared):
    scorer, seen = find_scorer("fields")[0], []
    prepare = scorer.prepare

    def noting(_, task):
        seen.append(task["ground_truth"]["value"]["n"])
        return prepare(task)

    monkeypatch.setattr(type(scorer), "prepare", noting)
    lines = ({"scorer": "fields", "task": contract({"n": gold}), "answer": {"n": "1"}} for gold in golds)
    results = score_batch(write_lines(tmp_path / "batch.jsonl", *lines))
    assert [result["score"] for result in results] == [gold == "1" for gold in golds]
    assert "".join(seen) == prepared


def test_an_unknown_scorer_is_bad_input(score, tmp_path):
    code, _, said = score(
        "--batch", write_lines(tmp_path / "b.jsonl", {"scorer": "x", "task": {}, "answer": 1})
    )
    assert code == 2
    assert "line 1: there is no scorer named 'x'" in said


def test_the_example_passes_its_self_test_and_replay(score):
    assert score("--src", EXAMPLE, "--self-test") == (0, [], "8 of 8 golds score 1.\n")
    code, mismatches, said = score("--src", EXAMPLE, "--replay")
    assert (code, mismatches) == (0, [])
    assert "72 of 72" in said


def test_the_self_test_names_each_gold_that_fails(score, tmp_path):
    tasks = {
        "good": TASK,
        "misread": contract({"structure_is_open": True}),
        "blocked": contract({"xyz": [1, 2]}),
    }
    write_lines(tmp_path / "tasks" / "all.jsonl", *(task | {"case": case} for case, task in tasks.items()))
    code, failures, _ = score("--src", tmp_path, "--self-test")
    assert code == 1
    assert [(failure["case"], failure["reasons"]) for failure in failures] == [
        ("misread", ["comparison_failed:structure_is_open"]),
        ("blocked", ["missing_tolerance:xyz"]),
    ]


def test_the_self_test_gives_no_task_to_a_judged_track(score, tmp_path):
    site = "tracks: {looks: {scorer: judge}, questions: {scorer: fields}}"
    write_snapshot(tmp_path, None, site, {"tasks/q.json": json.dumps(TASK)})
    assert score("--src", tmp_path, "--self-test") == (0, [], "1 of 1 golds score 1.\n")


def test_the_self_test_reaches_the_ground_truth_in_a_bundle(score):
    assert score("--src", DATA / "bundle-i2s", "--self-test") == (0, [], "1 of 1 golds score 1.\n")


def test_replay_lists_each_mismatch(score, tmp_path):
    write_lines(tmp_path / "tasks" / "q.json", TASK)
    records = [("q", 1, 3), ("q", 2, "3"), ("gone", 1, 3)]
    write_lines(
        tmp_path / "answers" / "heron.jsonl",
        *({"case": case, "run": run, "answer": marked({"n": n}), "score": 1} for case, run, n in records),
    )
    code, mismatches, _ = score("--src", tmp_path, "--replay")
    assert code == 1
    assert [(m["case"], m["run"], m["archived"], m["score"]) for m in mismatches] == [
        ("q", "2", 1, 0),
        ("gone", "1", 1, None),
    ]


def test_replay_against_an_earlier_output(score, tmp_path):
    write_snapshot(
        tmp_path, None, files={"tasks/q.json": json.dumps(TASK), "answers/q/heron.txt": marked({"n": 3})}
    )
    assert score("--src", tmp_path, "--replay")[0] == 2
    earlier = write_lines(tmp_path / "earlier.jsonl", *score("--src", tmp_path)[1])
    assert score("--src", tmp_path, "--replay", "--against", earlier)[:2] == (0, [])
    write_lines(tmp_path / "tasks" / "q.json", contract({"n": 40}))
    assert score("--src", tmp_path, "--replay", "--against", earlier)[0] == 1


def test_replay_of_a_batch(score, tmp_path):
    line = {"scorer": "fields", "task": TASK, "answer": marked({"n": 3})}
    batch = write_lines(tmp_path / "batch.jsonl", line | {"score": 1}, line | {"score": 0.5})
    assert score("--batch", batch, "--replay")[:2] == (
        1,
        [{"line": 2, "archived": 0.5, "score": 1, "status": "scored"}],
    )


def test_an_installed_scorer_runs_until_it_is_edited_under_a_pin(score, tmp_path, monkeypatch):
    files = {
        "lib/words.py": OWN_SCORER,
        "lib/words-1.dist-info/METADATA": "Name: words\nVersion: 1\n",
        "lib/words-1.dist-info/entry_points.txt": "[sceneboard.scorers]\nwords = words:Words\n",
        "tasks/q.json": '{"word": "quay"}',
        "answers/q/heron.txt": "quay",
    }

    write_snapshot(tmp_path, None, files=files)
    monkeypatch.syspath_prepend(tmp_path / "lib")

    def run(**track):
        find_any_scorer.cache_clear()
        return score(
            "--src", write_snapshot(tmp_path, None, {"tracks": {"main": {"scorer": "words", **track}}})
        )

    _, (row,), _ = run()
    assert (row["score"], row["scorer"], row["scorer_version"]) == (1, "words", "2")
    assert run(scorer_hash=row["scorer_hash"])[0] == 0
    (tmp_path / "lib" / "words.py").write_text(OWN_SCORER.replace("==", "!="))
    code, rows, said = run(scorer_hash=row["scorer_hash"])
    assert (code, rows) == (2, [])
    assert "pinned" in said


def test_a_replay_runs_under_a_stale_pin_and_prints_the_new_one(score, tmp_path):
    files = {
        "tasks/q.json": json.dumps(contract({"n": 3})),
        "answers/q/heron.trial.json": '{"answer": {"n": 3}, "score": 1}',
    }
    write_snapshot(tmp_path, None, "tracks: {main: {scorer_hash: old}}", files)
    code, _, said = score("--src", tmp_path, "--replay")
    pin = f'scorer_hash: "{find_scorer("fields")[1].hash}"'
    assert (code, pin in said) == (0, True)
    assert score("--src", tmp_path)[0] == 2
    write_snapshot(tmp_path, None, f"tracks: {{main: {{{pin}}}}}")
    assert score("--src", tmp_path)[0] == 0
