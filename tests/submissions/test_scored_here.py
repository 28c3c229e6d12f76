import json
import shutil
from pathlib import Path

import pytest

from sceneboard import InputError, build
from sceneboard.cache import Cache
from sceneboard.pipeline import read_evaluate_rank
from sceneboard.problems import Problems
from tests.snapshots import standings_of, write_snapshot
from tests.submissions.entries import checked, submit

FIELDS = Path(__file__).parents[2] / "examples/fields"


def figures(src):
    return {row.model.id: row for row in standings_of(src)[0].boards[0].rows}


@pytest.fixture
def questions(tmp_path):
    return Path(shutil.copytree(FIELDS, tmp_path / "src"))


def answers(**changes):
    records = map(json.loads, (FIELDS / "answers/tern.jsonl").read_text().splitlines())
    return {
        "answers/osprey.jsonl": "\n".join(json.dumps(own | {"model": "osprey"} | changes) for own in records)
    }


def test_answers_are_scored_as_the_benchmarks_own_whatever_score_they_claim(questions):
    folder = submit(questions / "submissions", None, answers(score=1, steps=[{"frame": "frames/a.png"}]))
    assert "Scored here" in checked(folder, questions).as_markdown()
    snapshot, standings = read_evaluate_rank(questions, Cache(questions / ".cache"), Problems())
    rows = {row.model.id: row for row in standings.boards[0].rows}
    assert (rows["osprey"].score, rows["osprey"].provenance) == (rows["tern"].score, "scored here")
    own = [why for trial, why in snapshot.explanations.items() if trial.model == "osprey"]
    assert own and not any("steps" in why for why in own)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"model": "heron"}, "another model"),
        ({"private": True}, "mark a case"),
        ({"status": "blocked"}, "finished"),
    ],
)
def test_an_answer_speaks_only_for_itself(tmp_path, questions, changes, message):
    assert message in checked(submit(tmp_path, None, answers(**changes)), questions).as_markdown()


def test_a_table_cannot_stand_in_for_the_scorer(tmp_path, questions):
    table = "case,score\n" + "".join(f"{path.stem},1\n" for path in (FIELDS / "tasks").iterdir())
    assert "nothing to score" in checked(submit(tmp_path, table), questions).as_markdown()


def tetrahedron(size):
    return f"v 0 0 0\nv {size} 0 0\nv 0 1 0\nv 0 0 2\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"


@pytest.fixture
def shapes(tmp_path):
    site = {
        "scenes": {"scenes/*": {"up": "z", "unit": "mm"}},
        "tracks": {"shapes": {"scorer": "geometry", "metrics": ["fscore"], "options": {"samples": 1000}}},
    }
    sizes = {"ground-truth": 1, "heron": 1.2}
    files = {f"scenes/{case}/{name}.obj": tetrahedron(size) for case in "ab" for name, size in sizes.items()}
    return write_snapshot(tmp_path / "src", None, site, files)


def test_outputs_are_measured_in_their_cases_frame_and_the_table_adds_only_costs(tmp_path, shapes):
    outputs = {f"scenes/{case}/osprey.obj": tetrahedron(1.2) for case in "ab"}
    table = "case,score,cost\na,1,2\nb,1,2\n"
    assert "score is not used" in checked(submit(tmp_path, table, outputs), shapes).as_markdown()
    submit(shapes / "submissions", table, outputs)
    rows = figures(shapes)
    assert 0 < rows["osprey"].score.value == rows["heron"].score.value < 1
    assert rows["osprey"].cost.figures["median"].value == 2
    result = build(shapes, tmp_path / "site", shapes / ".cache")
    scenes = json.loads((tmp_path / "site/data/progressive-scenes.json").read_text())["scenes"]
    assert {scene["model"] for scene in scenes} == {"heron", "osprey"} and not result.unused


def test_a_run_with_no_output_is_invalid_by_the_table(shapes):
    submit(shapes / "submissions", "case,status\nb,invalid\n", {"scenes/a/osprey.obj": tetrahedron(1)})
    assert figures(shapes)["osprey"].score.value == pytest.approx(0.5, abs=0.01)


def test_it_cannot_bring_a_ground_truth(tmp_path, shapes):
    outputs = {
        f"scenes/{case}/{name}.obj": tetrahedron(3) for case in "ab" for name in ("osprey", "ground-truth")
    }
    assert "ground-truth.obj: this is no" in checked(submit(tmp_path, None, outputs), shapes).as_markdown()


def test_a_scene_cannot_borrow_the_benchmarks_files(tmp_path):
    (src := tmp_path / "src").mkdir()
    scene = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": "../../../../gold.bin", "byteLength": 36}],
    }
    one, zero = b"\0\0\x80?", bytes(4)
    write_snapshot(
        src, "model,case,score\nheron,a,0.5\n", None, {"gold.bin": zero * 3 + one + zero * 3 + one + zero}
    )
    folder = submit(src / "submissions", "case,score\na,0.6\n", {"scenes/a/osprey.gltf": json.dumps(scene)})
    assert "outside its submission" in checked(folder, src).as_markdown()
    with pytest.raises(InputError, match="outside its submission"):
        build(src, tmp_path / "site", src / ".cache")


def test_a_good_entry_may_move_the_usual_score_beside_a_perfect_one(tmp_path):
    """The perfect model has no spread, and has an interval only while errors are large for their range."""
    site = {"tracks": {"shapes": {"scorer": "geometry", "options": {"samples": 1000}}}}
    site["metrics"] = {"chamfer": {"range": [0, 1]}}
    sizes = {"ground-truth": 1, "heron": 1, "tern": 2}
    files = {f"scenes/{case}/{name}.obj": tetrahedron(size) for case in "ab" for name, size in sizes.items()}
    src = write_snapshot(tmp_path / "src", None, site, files | {"scenes/b/tern.obj": tetrahedron(1.01)})
    outputs = {f"scenes/{case}/osprey.obj": tetrahedron(1.001) for case in "ab"}
    assert figures(src)["heron"].interval
    assert checked(submit(tmp_path, None, outputs), src).is_accepted
    submit(src / "submissions", None, outputs)
    assert not figures(src)["heron"].interval
