"""Code4Scene's own task.yaml, schedule and linked bundles."""

import hashlib
import json

import pytest
import yaml

import sceneboard
from sceneboard.problems import InputError
from tests.scoring.layouts import SOUND
from tests.scoring.samples import actor, bundle_files, scene, scored
from tests.snapshots import write_snapshot

SCHEDULE = {
    "tasks/public-t2s-cases.txt": "marsh\n",
    "tasks/public-indoor-cases.txt": "hall\r\nloft\r\n",
    "tasks/public-outdoor-cases.txt": "yard\nquay\n",
}
TASK = "tasks/public/image-to-scene/indoor/hall/task.yaml"


def task(least=1, **more):
    prompt = "Mend the hall.\n=== ASSET PALETTE ===\nCrates"
    verifiers = [{"name": "candidate_integrity", "minimum_actor_count": least}]
    return yaml.safe_dump(
        {"id": "hall", "kind": "scene_repair", "inputs": {"prompt": prompt}, "verifiers": verifiers} | more
    )


def bundle(case, setting="indoor"):
    scenes = {"input": scene(), "ground_truth": scene(actor("a")), "candidate": scene(actor("a"))}
    contents = {("scenes", role): value for role, value in scenes.items()} | {("physics", "report"): SOUND}
    return bundle_files(f"bundles/{case}/heron", case, setting, contents)


def built(tmp_path, files, settings=None):
    snapshot = write_snapshot(tmp_path / "snapshot", None, settings, files)
    return sceneboard.build(snapshot, tmp_path / "site", tmp_path / "cache")


@pytest.mark.parametrize("is_imported", [False, True])
def test_a_scheduled_case_with_no_result_counts_as_zero(tmp_path, is_imported):
    results = bundle("hall") | bundle("yard", "outdoor") | bundle("quay", "outdoor")
    if is_imported:
        rows = (
            "model,setting,case_id,score\nheron,indoor,hall,1\nheron,outdoor,yard,1\nheron,outdoor,quay,1\n"
        )
        sceneboard.import_results([write_snapshot(tmp_path / "rows", rows)], tmp_path / "snapshot")
    result = built(tmp_path, SCHEDULE | {TASK: task()} | ({} if is_imported else results))
    (board,) = result.standings.boards
    assert (board.id, board.rows[0].score.value, result.notes) == ("i2s", 0.75, [])
    assert [figure.value for figure in board.rows[0].parts.values()][-2:] == [0.5, 1]


def test_site_yaml_overrules_the_schedule_and_a_case_off_it_is_named(tmp_path):
    files = SCHEDULE | bundle("hall") | bundle("shed")
    result = built(tmp_path, files, "tracks: {i2s: {cases: [hall]}}")
    assert result.standings.boards[0].rows[0].score.value == 1 and "shed" in str(result.notes)
    with pytest.raises(InputError, match="scheduled twice"):
        built(tmp_path, {"tasks/public-outdoor-cases.txt": "hall"})


@pytest.mark.parametrize("is_published", [False, True])
def test_a_prompt_is_shown_only_with_the_answers(tmp_path, is_published):
    built(tmp_path, bundle("hall") | {TASK: task()}, f"tracks: {{i2s: {{publish_answers: {is_published}}}}}")
    pages = "".join(
        path.read_text() for path in (tmp_path / "site").rglob("*") if path.suffix in (".json", ".html")
    )
    assert ("Mend the hall." in pages) == is_published and "Crates" not in pages


def test_a_task_sets_the_least_number_of_actors_and_a_changed_one_is_noted(tmp_path):
    files = bundle("hall")
    manifest = json.loads(files["bundles/hall/heron/bundle.json"])
    manifest["task"]["sha256"] = hashlib.sha256(task().encode()).hexdigest()
    write_snapshot(tmp_path, None, files=files | {"bundles/hall/heron/bundle.json": json.dumps(manifest)})
    for least, score in ((1, 1), (2, 0)):
        tracks, notes = scored(write_snapshot(tmp_path, None, files={TASK: task(least)}))
        assert tracks["i2s"].trials[0].score == score and ("another version" in str(notes)) == (least == 2)


def test_a_linked_bundle_may_lead_anywhere_in_the_snapshot_and_further_only_if_allowed(tmp_path):
    snapshot = write_snapshot(tmp_path / "snapshot", None, files=bundle("hall"))
    link = snapshot / "bundles/hall/heron/candidate.json"

    def lead_to(folder):
        folder.mkdir()
        target = link.resolve().rename(folder / "candidate.scene.json")
        link.unlink(missing_ok=True)
        link.symlink_to(target)

    lead_to(snapshot / "evidence")
    result = built(tmp_path, {})
    assert (result.standings.boards[0].rows[0].score.value, result.notes) == (1, [])
    lead_to(tmp_path / "runs")
    with pytest.raises(InputError, match="--allow-links"):
        scored(snapshot)
    with sceneboard.allowing_links(tmp_path / "runs"):
        assert scored(snapshot)[0]["i2s"].trials[0].score == 1
