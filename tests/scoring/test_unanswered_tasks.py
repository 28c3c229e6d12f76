"""Tasks that some or all models have no answer to, as the board counts them."""

import json

import pytest

from sceneboard.problems import InputError
from tests.snapshots import standings_of, write_snapshot


def question(**extra):
    contract = {"answer_schema": {"fields": ["n"]}, "ground_truth": {"value": {"n": 1}}}
    return json.dumps({"evaluation_eligible": True, "scorer": {"primary": "answer_score"}} | contract | extra)


def objects(count):
    return [{"object": f"cube {at}", "cell": f"A{at + 1}-1"} for at in range(count)]


ANSWERED = {"tasks/x.json": question(), "answers/x/a.txt": '{"n": 1}'}


def boards(folder, files, site=None):
    return standings_of(write_snapshot(folder, None, site, files))[0].boards


def test_an_ineligible_task_that_nobody_was_asked_leaves_the_track(tmp_path):
    (board,) = boards(tmp_path, ANSWERED | {"tasks/y.json": question(evaluation_eligible=False)})
    assert [row.score.value for row in board.rows] == [1]
    assert "1 case blocked for every model left the track." in board.notes


def test_a_sound_task_that_nobody_answered_leaves_them_unranked(tmp_path):
    (board,) = boards(tmp_path, ANSWERED | {"tasks/y.json": question()})
    assert [out.reason for out in board.excluded] == ["1 of 2 cases scored"]


def test_a_blocked_run_counted_as_zero_keeps_its_objects_in_the_pool(tmp_path):
    files = {
        "tasks/x.json": json.dumps({"ground_truth": objects(1)}),
        "tasks/y.json": json.dumps({"ground_truth": objects(3)}),
        "answers/x/a.txt": json.dumps(objects(1)),
        "answers/y/a.trial.json": '{"status": "blocked"}',
    }
    assert boards(tmp_path, files, "tracks: {t: {blocked: zero}}")[0].rows[0].score.value == 0.25


def test_an_accent_matches_however_the_file_system_stores_it(tmp_path):
    files = {"tasks/cafe\u0301.json": question(groups={"domain": None}), "answers/caf\xe9/a.txt": '{"n": 1}'}
    (board,) = boards(tmp_path, files)
    assert [case.id for case in board.results.cases] == ["caf\xe9"]


def test_totals_without_a_track_are_checked_against_the_scored_one(tmp_path):
    (board,) = boards(tmp_path, ANSWERED | {"totals.csv": "model,score\na,0.5\n"}, "tracks: {t: {}}")
    assert "The cases overrule a reported total for 1 model." in board.notes


def test_a_fault_is_listed_once(tmp_path):
    with pytest.raises(InputError) as caught:
        boards(tmp_path, ANSWERED | {"tasks/y.json": "[]"})
    assert len(caught.value.problems) == 1
