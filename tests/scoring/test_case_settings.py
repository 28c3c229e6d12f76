"""What a task says of its case holds even if nobody answered it."""

import json

import sceneboard
from tests.snapshots import standings_of, write_snapshot


def task(objects, **more):
    truth = [{"object": f"thing {at}", "cell": f"A{at + 1}-1"} for at in range(objects)]
    return json.dumps({"ground_truth": truth, **more})


def test_an_unanswered_case_keeps_its_weight_and_its_privacy(tmp_path):
    files = {
        "tasks/open.json": task(1),
        "tasks/hush-1.json": task(3, private=True),
        "tasks/hush-2.json": task(4, private=True),
        "answers/open/a.txt": '[{"object": "thing 0", "cell": "A1-1"}]',
    }
    snapshot = write_snapshot(tmp_path / "snapshot", None, "tracks: {t: {missing: zero}}", files)
    (board,) = sceneboard.build(snapshot, tmp_path / "site", tmp_path / "cache").standings.boards
    assert board.rows[0].score.value == 1 / 8
    assert not any(b"hush" in path.read_bytes() for path in (tmp_path / "site").rglob("*.*"))


def test_a_scorers_weights_hold_on_its_own_track_alone(tmp_path):
    files = {
        "tasks/grid/1.json": task(1),
        "tasks/grid/2.json": task(3),
        "answers/grid/1/a.txt": '[{"object": "thing 0", "cell": "A1-1"}]',
        "answers/grid/2/a.txt": "[]",
    }
    write_snapshot(tmp_path, "track,model,case,score\nother,a,1,1\nother,a,2,0\n", None, files)
    scores = {board.id: board.rows[0].score.value for board in standings_of(tmp_path)[0].boards}
    assert scores == {"grid": 0.25, "other": 0.5}
