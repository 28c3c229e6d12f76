"""A row that is left out may hold the only mark of a case that another table has."""

import json

import pytest

from sceneboard.problems import InputError
from tests.scoring.layouts import lines
from tests.scoring.samples import contract, marked
from tests.snapshots import standings_of, write_snapshot

UNMARKED = "model,case,score\na,x,0.1\na,s1,0.2\na,s2,0.3\nb,x,0.4\nb,s1,0.5\nb,s2,0.7\n"
VOTES = "model_a,model_b,winner,case,private\na,b,tie,x,false\na,old,a,s1,true\na,old,a,s2,true\n"
MARKING = "model,case,score,private\na,x,1,false\nold,s1,1,true\nold,s2,0,true\n"
LEFT_OUT = {
    "ignore": ("ignore: {models: [old]}", {"data.csv": UNMARKED, "votes.csv": VOTES}),
    "ignore, in a table": (
        "ignore: {models: [old]}\ntracks: {p: {table: p.csv}, q: {table: q.csv}}",
        {"p.csv": UNMARKED, "q.csv": MARKING},
    ),
    "only_listed_models": (
        "only_listed_models: true\nmodels: {a: {}, b: {}}\ntracks: {p: {table: p.csv}, q: {table: q.csv}}",
        {"p.csv": UNMARKED, "q.csv": MARKING},
    ),
}


@pytest.mark.parametrize("setting", LEFT_OUT)
def test_a_mark_holds_although_its_row_is_left_out(tmp_path, setting):
    site, files = LEFT_OUT[setting]
    standings, _ = standings_of(write_snapshot(tmp_path, None, site, files))
    assert [case.id for case in standings.boards[0].results.cases] == ["x"]


@pytest.mark.parametrize("ignored", ["", "ignore: {cases: [s1, s2]}"])
def test_an_unlisted_models_answers_mark_the_cases_of_a_scorer(tmp_path, ignored):
    cases = ("x", "s1", "s2")
    files = {f"tasks/{case}.json": json.dumps(contract({"n": 1})) for case in cases}
    for model in ("a", "old"):
        records = [
            {"case": case, "answer": marked({"n": 1}), "private": model == "old" and case != "x"}
            for case in cases
        ]
        files[f"answers/{model}.jsonl"] = lines(records)
    site = f"only_listed_models: true\nmodels: {{a: {{}}}}\n{ignored}"
    standings, _ = standings_of(write_snapshot(tmp_path, None, site, files))
    assert [case.id for case in standings.boards[0].results.cases] == ["x"]


def test_a_case_that_only_an_unlisted_model_has_may_be_ignored(tmp_path):
    site = "only_listed_models: true\nmodels: {a: {}}\nignore: {cases: [s1, s2]}"
    standings, _ = standings_of(write_snapshot(tmp_path, MARKING, site))
    assert standings.boards[0].case_count == 1


def test_an_unclear_mark_in_a_table_that_was_replaced_stops_the_build(tmp_path):
    site = "tracks: {results: {replaced_by: [reruns/1.csv, reruns/2.csv]}}"
    files = {"reruns/1.csv": MARKING.replace("true", "until June"), "reruns/2.csv": UNMARKED}
    with pytest.raises(InputError, match="'until June' does not say whether the case is private"):
        standings_of(write_snapshot(tmp_path, UNMARKED, site, files))


def test_a_listed_case_that_a_rerun_lacks_does_not_lose_its_mark(tmp_path):
    rows = "track,model,case,score,private\np,a,x,1,false\np,a,s1,1,true\np,a,s2,0,true\nq,a,x,1,false\n"
    site = "tracks: {p: {cases: [x, s1, s2], missing: zero, replaced_by: [reruns/1.csv]}, q: {}}"
    files = {"reruns/1.csv": "model,case,score\na,x,0.5\n"}
    standings, _ = standings_of(write_snapshot(tmp_path, rows, site, files))
    assert [case.id for case in standings.boards[0].results.cases] == ["x"]
