"""The real Inspect against a judge on loopback."""

import csv
import hashlib
import json
import shutil
from pathlib import Path

import pytest
import trimesh
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import sceneboard
from sceneboard.commands.score import command
from sceneboard.judging.asking import object_in
from sceneboard.judging.questions import PROMPT_HASH
from sceneboard.judging.vote_table import VoteTable
from tests.judging.conftest import JUDGE, PROMPT, asked, fair_reply, picture
from tests.snapshots import write_snapshot

BUNDLE = Path(__file__).parents[1] / "scoring/data/bundle-t2s"
# Overview is 0.8 or 0.4. Of the three requirements, the dim outputs meet only the count: 0.40 of 0.80.
SCORES = {"heron": 0.25 * 1 + 0.75 * 0.8, "kite": 0.25 * 0.5 + 0.75 * 0.4, "tern": 0.25 * 0.5 + 0.75 * 0.4}


def judge(snapshot, owl, model=JUDGE, **options):
    return sceneboard.judge(snapshot, model, base_url=owl.url, cache=snapshot.parent / "cache", **options)


def rows(snapshot, column="score"):
    (track,) = sceneboard.score(snapshot, snapshot.parent / "cache").values()
    return {row["model"]: row[column] for row in track.rows}


def build(snapshot):
    result = sceneboard.build(snapshot, snapshot.parent / "site", snapshot.parent / "cache")
    return result, (snapshot.parent / "site/index.html").read_text()


def replying(key, content):
    """A fair judge, but for the question that names `key`."""
    return lambda request: {"content": content} if key in asked(request)[0] else fair_reply(request)


def test_verdicts_are_stored_scored_offline_and_named_on_the_page(snapshot, owl):
    arguments = ["--src", snapshot, "--judge", JUDGE, "--base-url", owl.url, "--cache", snapshot.parent / "c"]
    printed = CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)
    assert "3 of 3 trials judged, for $10.00" in printed.stderr
    assert {
        row["model"]: row["score"] for row in map(json.loads, printed.stdout.splitlines())
    } == pytest.approx(SCORES)
    sent = json.dumps(owl.requests)
    assert not any(word in sent for word in ("heron", 'tern"', "SM_Boat"))
    assert not any(PROMPT in asked(each)[0] for each in owl.requests if '"integrity"' in asked(each)[0])
    stored = "".join(path.read_text() for path in snapshot.glob("judging/**/*.json"))
    assert owl.url not in stored and "key-that" not in stored and str(snapshot) not in stored

    assert judge(snapshot, owl).coverage["judged"] == 3
    result, page = build(snapshot)
    assert len(owl.requests) == 10 and not result.notes
    for words in ("Model-judged score", f"<code>{JUDGE}</code>", PROMPT_HASH, "not comparable with"):
        assert words in page
    published = b"".join(path.read_bytes() for path in (snapshot.parent / "site").rglob("*.json"))
    assert b"two boats." not in published and b"Some " not in published


@pytest.mark.parametrize(
    "reply",
    [
        replying("Check the scene", "I cannot tell."),
        replying("Check the scene", '{"1": true, "2": "maybe", "3": true}'),
        replying(
            '"integrity"', '{"issues": [], "views": [], "integrity": 7, "severe": false, "confidence": 1}'
        ),
        replying("Split the brief", '{"requirements": []}'),
        lambda request: 400 if "Check the scene" in asked(request)[0] else fair_reply(request),
    ],
)
def test_a_judges_fault_blocks_and_a_second_sitting_asks_only_the_rest(snapshot, owl, reply):
    owl.reply = reply
    result = judge(snapshot, owl)
    assert result.coverage["blocked"] == 3 and result.failures
    assert set(rows(snapshot).values()) == {None} and set(rows(snapshot, "status").values()) == {"blocked"}

    owl.reply = fair_reply
    judge(snapshot, owl)
    assert rows(snapshot) == pytest.approx(SCORES)
    assert sum('"summary"' in asked(request)[0] for request in owl.requests) == 3


def test_the_spending_limit_counts_earlier_sittings(snapshot, owl):
    for _ in range(2):
        result = judge(snapshot, owl, max_cost=5, concurrency=1)
        assert (len(owl.requests), result.spent, result.coverage["pending"]) == (5, 5, 2)
    assert rows(snapshot, "status") == {"heron": "scored", "kite": "pending", "tern": "pending"}
    assert judge(snapshot, owl, max_cost=20).spent == 10
    with pytest.raises(sceneboard.InputError, match="needs the judge's price"):
        judge(snapshot, owl, "openai-api/local/other", max_cost=1)


def test_a_provider_that_only_fails_is_soon_left_alone(snapshot, owl):
    write_snapshot(snapshot, None, files={f"outputs/quay/m{n}/view.png": picture(n) for n in range(9)})
    owl.reply = lambda request: 401 if asked(request)[1] else fair_reply(request)
    coverage = judge(snapshot, owl, concurrency=1).coverage
    assert (coverage["blocked"], coverage["pending"]) == (8, 4)


def test_a_verdict_holds_only_for_what_was_judged_and_by_one_judge(snapshot, owl):
    judge(snapshot, owl)
    (snapshot / "outputs/quay/tern/view.png").write_bytes(picture(250))
    assert rows(snapshot, "status") == {"heron": "scored", "kite": "scored", "tern": "pending"}
    with pytest.raises(sceneboard.InputError, match="was judged by openai-api/local/owl"):
        judge(snapshot, owl, "openai-api/local/other")
    judge(snapshot, owl)
    assert rows(snapshot)["tern"] == pytest.approx(SCORES["heron"]) and len(owl.requests) == 13

    verdict = snapshot / "judging/verdicts/looks/quay/kite@1.json"
    original = verdict.read_text()
    verdict.write_text(original.replace("local/owl", "local/other"))
    with pytest.raises(sceneboard.InputError, match="not comparable"):
        rows(snapshot)
    verdict.write_text(original)
    checklist = snapshot / "judging/requirements/quay.json"
    checklist.write_text(checklist.read_text().replace("two boats", "three boats"))
    assert set(rows(snapshot, "status").values()) == {"pending"}


@pytest.mark.parametrize(
    ("views", "confidence", "overview"), [([1, 2], 0.8, 0.4), ([2, 2], 1, 0.6), ([1, 2], 0.7, 0.6)]
)
def test_severe_damage_caps_overview_only_on_sure_evidence(snapshot, owl, views, confidence, overview):
    for model in ("heron", "kite", "tern"):
        (snapshot / f"outputs/quay/{model}/other.png").write_bytes(picture(200))
    damage = {"issues": ["torn"], "views": views, "integrity": 0, "severe": True, "confidence": confidence}
    owl.reply = replying('"integrity"', json.dumps(damage))
    judge(snapshot, owl)
    assert rows(snapshot, "overview")["heron"] == overview


def test_a_bundle_is_judged_from_its_views_and_keeps_what_the_engine_settled(tmp_path, owl):
    task = json.dumps({"id": "quay", "kind": "scene_generation", "inputs": {"prompt": PROMPT}})
    snapshot = write_snapshot(tmp_path / "snapshot", None, files={"tasks/quay/task.yaml": task})
    for model, integrity in (("heron", "valid"), ("tern", "invalid")):
        folder = shutil.copytree(BUNDLE, snapshot / "bundles/quay" / model)
        manifest = json.loads((folder / "bundle.json").read_text())
        (folder / "view.png").write_bytes(picture(100))
        manifest["overview"]["views"] = ["view.png"]
        manifest["files"]["view.png"] = hashlib.sha256(picture(100)).hexdigest()
        manifest["candidate_integrity"]["status"] = integrity
        (folder / "bundle.json").write_text(json.dumps(manifest))
    physics = rows(snapshot, "physics")

    assert judge(snapshot, owl).coverage["expected"] == 1 and PROMPT in asked(owl.requests[0])[0]
    assert rows(snapshot, "physics") == physics and rows(snapshot, "overview") == {"heron": 0.4, "tern": 0}
    recorded = json.loads((BUNDLE / "semantic/decisions.json").read_text())["decisions"]
    stored = json.loads((snapshot / "judging/verdicts/t2s/quay/heron@1.json").read_text())["decisions"]
    assert {row["resolved_by"][:6] for row in recorded} >= {"stage1", "stage3"}
    for before, after in zip(recorded, stored, strict=True):
        assert after["clause_index"] == before["clause_index"]
        if before["resolved_by"].startswith("stage1"):
            assert after["effective_score"] == before["effective_score"]
        elif before["included"]:
            assert (after["resolved_by"], after["effective_score"]) == ("judge", 0)
    assert "model-judged" in build(snapshot)[1]


def test_comparisons_go_both_ways_and_leave_other_votes_alone(snapshot, owl):
    people = "judge,model_a,model_b,winner,case,track\nann,tern,heron,tie,quay,people\n"
    (snapshot / "votes.csv").write_text(people)
    for _ in range(2):
        assert judge(snapshot, owl, compare=True).coverage["judged"] == 3
        votes = [("heron,kite", "model_a"), ("heron,tern", "model_a"), ("kite,tern", "tie")]
        expected = "".join(f"{JUDGE},{pair},{winner},quay,looks-votes\n" for pair, winner in votes)
        assert (snapshot / "votes.csv").read_text() == people + expected and len(owl.requests) == 6
    assert "These ratings are model-judged" in build(snapshot)[1]

    (snapshot / "votes.csv").write_text("model_a,model_b,winner\ntern,heron,tie\n")
    with pytest.raises(sceneboard.InputError, match="cannot be added"):
        judge(snapshot, owl, compare=True)


def test_another_vote_may_have_a_very_long_cell(tmp_path):
    votes = f"model_a,model_b,winner,case,track,judge,why\ntern,heron,tie,quay,people,ann,{'x' * 200_000}\n"
    (tmp_path / "votes.csv").write_text(votes)
    csv.field_size_limit(2**17)  # As in a new process.
    VoteTable(tmp_path).replace("looks-votes", JUDGE, [])
    assert (tmp_path / "votes.csv").read_text() == votes


@pytest.mark.parametrize(("content", "judged"), [(' The answer is "B".', 3), ("A boat is in B.", 0)])
def test_a_bare_choice_counts_only_if_it_is_the_whole_reply(snapshot, owl, content, judged):
    owl.reply = lambda request: {"content": content}
    assert judge(snapshot, owl, compare=True).coverage["judged"] == judged
    assert (snapshot / "votes.csv").exists() == bool(judged)


@pytest.mark.parametrize(
    ("file", "content", "words"),
    [
        ("outputs/barn/heron/view.png", picture(9), "none for barn"),
        ("outputs/quay/tern/view.png", b"no picture", "cannot be shown"),
        (
            "judging/requirements/quay.json",
            b'{"requirements": [{"text": "a", "type": "b"}]}',
            "requirements.0.type",
        ),
        ("site.yaml", b"title: Plain", "no track is to be judged"),
    ],
)
def test_bad_input_is_refused_before_anything_is_paid_for(snapshot, owl, file, content, words):
    write_snapshot(snapshot, None, files={file: content})
    with pytest.raises(sceneboard.InputError, match=words):
        judge(snapshot, owl)
    assert not owl.requests


@pytest.mark.browser
def test_a_scene_is_drawn_from_four_sides(snapshot, owl):
    shutil.rmtree(snapshot / "outputs")
    write_snapshot(
        snapshot,
        None,
        files={"scenes/quay/heron.glb": trimesh.creation.box([1, 2, 3]).export(file_type="glb")},
    )
    assert judge(snapshot, owl).coverage["judged"] == 1
    assert len({view.tobytes() for view in asked(owl.requests[-1])[1]}) == 4
    with (snapshot / "site.yaml").open("a") as site:
        site.write('scenes: {"scenes/*": {up: z}}')
    assert rows(snapshot, "status") == {"heron": "pending"}


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.text(),
    st.dictionaries(st.text(), st.one_of(st.booleans(), st.text(), st.dictionaries(st.text(), st.none()))),
)
def test_the_last_object_of_a_reply_is_found(chatter, value):
    assert object_in(f"{chatter}\n{json.dumps(value)}\n```") == value
