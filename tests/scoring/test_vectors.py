"""The worked examples of the three benchmarks."""

import json
import shutil

import pytest

from sceneboard.scoring import Blocked, score_answer
from sceneboard.scoring.code4scene.decisions import decision_rows
from sceneboard.scoring.registry import find_scorer
from sceneboard.suites.code4scene.alignment import detailed_alignment, overview_alignment
from sceneboard.suites.code4scene.cases import image_case_score, text_case_score
from sceneboard.suites.code4scene.looks import Looks
from sceneboard.suites.code4scene.physics import find_floating, image_to_scene_physics, text_to_scene_physics
from sceneboard.suites.code4scene.snapshots import read_scene
from sceneboard.suites.grid3d.scorer import TRANSFORMS
from sceneboard.suites.sciencevision.comparators import COMPARATORS
from sceneboard.suites.sciencevision.dataset import derive_tolerances
from tests.scoring.samples import DATA, by_id, scored, vectors

FIELDS, GRID, SCENES = vectors("sciencevision"), vectors("grid3d"), vectors("code4scene")["vectors"]


def of_kind(*kinds):
    return pytest.mark.parametrize("vector", [v for v in SCENES if v["kind"] in kinds], ids=by_id)


def near(value):
    return pytest.approx(value, abs=1e-9)


def grade(name, task, answer):
    scorer, _ = find_scorer(name)
    return scorer.score(scorer.prepare(task), answer)


@pytest.mark.parametrize("vector", FIELDS["vectors"], ids=by_id)
def test_fields_vector(vector):
    task, answer, expected = vector["task"], vector["answer_text"], vector["expected"]
    if vector.get("lenient_numeric_string"):
        assert score_answer("fields", task, answer)["score"] == 0
        task = task | {"scorer_config": {"numeric_strings": True}}
    if vector.get("upstream_defect"):
        expected = {"status": "scored", "score": 1, "parse_error": None}
    line = score_answer("fields", task, answer)
    assert (line["status"], line["score"]) == (expected["status"], near(expected["score"]))
    if expected["status"] == "blocked":
        assert line["reasons"] == expected["reasons"]
        return

    explanation = grade("fields", task, answer).explain(False)
    verdicts = explanation["fields"]
    assert explanation["report_only"] == expected.get("report_only", [])
    if expected["parse_error"]:
        assert {verdict["reason"] for verdict in verdicts} == {expected["parse_error"]}
    if "items" in expected:
        assert {
            v["id"]: {"comparator": v["comparator"], "passed": v["passed"]} for v in verdicts
        } == expected["items"]
    if "axes" in expected:
        assert [verdict["passed"] for verdict in verdicts] == expected["axes"]


def test_the_vectors_reach_all_twenty_comparators():
    items = [item for v in FIELDS["vectors"] for item in v["expected"].get("items", {}).values()]
    assert {item["comparator"] for item in items} == set(COMPARATORS)
    assert len(COMPARATORS) == 20


@pytest.mark.parametrize("vector", FIELDS["tolerance_derivation"])
def test_derived_tolerances(vector):
    assert derive_tolerances(vector["gold"], vector["declared"]) == vector["expected"]


@pytest.mark.parametrize("vector", GRID["cases"], ids=by_id)
def test_grid_vector(vector):
    result, expected = grade("grid3d", vector, vector["response"]), vector["expected"]
    best = expected["best_transform"]
    shares = {"aligned": best == "identity"} | {name: name == best for name in TRANSFORMS[1:]}
    assert result.metrics == near(
        {name: expected[name] for name in expected["correct"]}
        | {name: int(is_best) for name, is_best in shares.items()}
    )
    assert (result.weight, result.metric_weights["row"]) == (expected["n_objects"], expected["n_valid"])
    explanation = result.explain(True)
    assert explanation["transform"] == expected["best_transform"]
    assert [item["answer"] and item["answer"]["cell"] for item in explanation["objects"]] == expected[
        "predicted"
    ]


@of_kind("repair_f1")
def test_repair_vector(vector):
    given, expected = vector["input"], vector["expected"]
    if "error" in expected:
        with pytest.raises(Blocked, match=expected["error"]):
            grade("repair", given, given["candidate"])
        return
    result = grade("repair", given, given["candidate"])
    counts = result.explain(False)["counts"]
    found = {
        "true_positive": counts["repaired"],
        "false_positive": counts["wrong"],
        "false_negative": counts["missed"],
    }
    assert found | result.metrics | {"f1": result.score} == near(expected)


@of_kind("floating")
def test_floating_vector(vector):
    floating = find_floating(read_scene(vector["input"]["scene"], Looks()))
    labels = [box["label"] for box in floating.actors.boxes("floating")]
    assert {"actor_count": floating.eligible, "floating_labels": labels, "rate": floating.rate} == vector[
        "expected"
    ]


@of_kind("t2s_physics", "i2s_physics")
def test_physics_vector(vector):
    given = vector["input"]
    if "scene" in given:
        physics = text_to_scene_physics(given["report"], find_floating(read_scene(given["scene"], Looks())))
    else:
        physics = image_to_scene_physics(given["report"])
    assert physics.score == vector["expected"]["score"]


@of_kind("detailed", "decision_rows")
def test_detailed_vector(vector):
    given, expected = vector["input"], vector["expected"]
    rows = given.get("decisions") or decision_rows(given["prompt"], given["requirements"])
    for row, wanted in zip(rows, expected.get("decisions", rows), strict=True):
        assert {key: row[key] for key in wanted} == wanted
    detailed = detailed_alignment(rows)
    assert (detailed.score, detailed.families) == (expected["score"], expected["families"])


@of_kind("overview")
def test_overview_vector(vector):
    overview = overview_alignment(vector["input"])
    assert {"score": overview.score, "severe_cap_applied": overview.capped} == vector["expected"]


@of_kind("t2s_case", "i2s_case")
def test_case_vector(vector):
    parts = dict(vector["input"])
    if parts.pop("valid"):
        score = (text_case_score if vector["kind"] == "t2s_case" else image_case_score)(**parts)
    else:
        score = grade("code4scene", {"setting": "text-to-scene"}, {"invalid": "it failed"}).score
    assert score == vector["expected"]["score"]


@pytest.mark.parametrize("track", ["t2s", "i2s"])
def test_an_example_bundle_gives_its_stated_case_score(track, tmp_path):
    stated = json.loads((DATA / f"case-score.{track}.json").read_text())
    shutil.copytree(DATA / f"bundle-{track}", tmp_path / "bundles" / "one")
    (row,) = scored(tmp_path)[0][track].rows
    assert (row["case"], row["model"], row["score"]) == (stated["task_id"], stated["model"], stated["score"])
    for name in stated["case"].keys() & {"detailed", "overview", "physics", "repair_f1"}:
        assert row[name] == stated["case"][name]
