"""ScienceVision's task records and package, graded as its tree builder prepares them."""

import json

import pytest

import sceneboard
from sceneboard.scoring import TrackScoring
from sceneboard.suites.sciencevision.records import record_contract
from tests.harness.sciencevision import lesion, packaged, png, record, session
from tests.scoring.layouts import lines
from tests.scoring.samples import contract, marked, scored
from tests.snapshots import write_snapshot

IN_MASK = {"value": {"mask_path": "ct/lesion.nii.gz", "mask_id": 2}}
POINT = {"answer_schema": {"fields": ["point_vox"]}, "ground_truth": IN_MASK}


def outcome(folder, task, answer, files=None):
    """The score, or why there is none."""
    files = {"tasks/all.jsonl": lines([task]), "answers/bond/heron.txt": marked(answer), **(files or {})}
    (trial,) = scored(write_snapshot(folder, None, files=files))[0]["results"].trials
    return trial.explanation["problem"] if trial.score is None else trial.score


@pytest.mark.parametrize(
    ("task", "answer", "score"),
    [
        (record(), {"length": 2.756}, 1),
        (record(), {"length": 2.761}, 0),
        (record(evaluation_eligible=True), {"length": 2.756}, 1),
        (record(scorer={"primary": "exact_match", "tolerance": {"length": 0.1}}), {"length": 2.8}, 1),
        (record(gold={"point_vox": [5, 6, 7]}), {"point_vox": [6, 5, 7]}, 1),
        (record(gold={"point_vox": [5, 6, 7]}), {"point_vox": [7, 6, 7]}, 0),
        (record(gold={"count": 4}), {"count": 5}, 0),
        (record(answer_schema={"fields": ["length", "reasoning"]}), {"length": 2.755}, 1),
        (record(ground_truth={"value": "anti"}, answer_schema={"fields": ["kind"]}), {"kind": "Anti"}, 1),
        (contract({"length": 2.755}) | {"task_id": "bond"}, {"length": 2.756}, 0),
    ],
)
def test_a_record_gets_derived_tolerances_and_a_contract_stands_as_it_is(tmp_path, task, answer, score):
    assert outcome(tmp_path, task, answer) == score


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"ground_truth": {"status": "seed", "value": {"length": 2.755}}}, "ground_truth_unavailable"),
        ({"ground_truth": {"status": "unverified", "value": 1}, "evaluation_eligible": True}, "unavailable"),
        ({"ground_truth": {"value": None}}, "ground_truth_unavailable"),
        ({"evaluation_eligible": False, "evaluation_ineligible_reason": "It is 2.7"}, "marked_ineligible."),
        ({"scorer": {"primary": "expert_reference_match"}}, "unsupported"),
        ({"scorer": {"primary": "mechanical_structured_v1"}}, "unsupported"),
        (
            {
                "scorer": {"primary": "deterministic_structured_v2_1", "rubric_version": "2.1"},
                "answer_schema": {"fields": ["length", "reasoning"]},
            },
            "fields_mismatch",
        ),
        (POINT | {"ground_truth": {"value": {"mask_path": "../../ct.nii.gz", "mask_id": 2}}}, "mask_missing"),
        (POINT | {"ground_truth": {"value": IN_MASK["value"] | {"mask_id": 7}}}, "mask_empty"),
        (POINT | {"ground_truth": {"value": IN_MASK["value"] | {"point_vox": [0, 0, 0]}}}, "outside_mask"),
        (POINT | {"ground_truth": {"value": IN_MASK["value"] | {"point_vox": [-11, 6, 5]}}}, "outside_mask"),
    ],
)
def test_what_upstream_does_not_score_is_blocked(tmp_path, changes, reason):
    assert reason in outcome(
        tmp_path, record(**changes), {"length": 2.755}, {"tasks/ct/lesion.nii.gz": lesion()}
    )


def test_any_voxel_of_the_mask_is_right_until_the_mask_changes(tmp_path):
    def score(voxel, mask=None):
        files = {"tasks/ct/lesion.nii.gz": mask} if mask else {}
        return outcome(tmp_path, record(**POINT), {"point_vox": voxel}, files)

    assert [score([3, 8, 6], lesion()), score([4, 8, 6]), score([8, 1, 1]), score([1, 6, 5])] == [1, 0, 0, 1]
    (tmp_path / "tasks/ct/lesion.nii.gz").write_bytes(lesion(label=3))
    (trial,) = scored(tmp_path)[0]["results"].trials
    assert trial.status == "blocked"


@pytest.mark.parametrize(
    "task", [record(), record(**POINT), record(gold={"laterality": "left", "at": [1.5, 2]})]
)
def test_preparing_twice_changes_nothing(tmp_path, task):
    (tmp_path / "m.nii.gz").write_bytes(lesion())
    once = json.loads(json.dumps(record_contract(task, lambda _: tmp_path / "m.nii.gz")))
    assert once["evaluation_eligible"] and record_contract(once, lambda _: None) == once


def test_a_package_gives_sub_domains_and_may_have_its_gold_in_the_description(tmp_path):
    older = {"tasks/chemistry/b/normalized.json": json.dumps({"answer": {"length": 0.96}, "sub_domain": "x"})}
    answers = {f"answers/{case}/heron.txt": marked({"length": 0.961}) for case in "ab"}
    track = scored(write_snapshot(tmp_path, None, files=packaged("a", top="tasks/") | older | answers))[0][
        "results"
    ]
    assert [(row["sub_domain"], row["score"]) for row in track.rows] == [("conformers", 1), ("x", 1)]
    assert track.defaults["groups"] == ["sub_domain"]


@pytest.mark.parametrize("is_published", [False, True])
def test_an_experts_session_is_published_only_with_the_answers_of_a_public_case(tmp_path, is_published):
    files = {}
    for level, case in enumerate(("open", "shut", "shut2")):
        recorded = {
            "task_and_trajectory.json": session(f"note of {case}"),
            "images/step012.png": png(level * 99),
        }
        files |= packaged(case, more=recorded, top="tasks/") | {
            f"answers/{case}/heron.txt": marked({"length": 1})
        }
    private = "{shut: {private: true}, shut2: {private: true}}"
    settings = f"tracks: {{results: {{publish_answers: {is_published}}}}}\ncases: {private}"
    site = tmp_path / "site"
    sceneboard.build(write_snapshot(tmp_path / "snapshot", None, settings, files), site, tmp_path / "cache")
    data = b"".join(path.read_bytes() for path in site.rglob("*") if path.suffix in (".json", ".html"))
    assert (b"note of open" in data) == is_published
    assert not any(secret in data for secret in (b"note of shut", b"who-it-was", str(tmp_path).encode()))
    assert len({path.name.partition(".")[0] for path in site.rglob("*.webp")}) == is_published


def test_a_session_in_an_unknown_shape_is_noted(tmp_path):
    files = packaged("a", more={"trajectory.jsonl": lines([{"did": "x"}])}, top="tasks/")
    write_snapshot(tmp_path, None, files=files | {"answers/a/heron.txt": marked({"length": 0.96})})
    tracks, (note,) = scored(tmp_path, {"results": TrackScoring(publish_answers=True)})
    assert tracks["results"].trials[0].score == 1 and "not replayed" in note
