import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sceneboard.problems import InputError
from sceneboard.site.feeds import standings_files
from tests.snapshots import standings_of, write_snapshot

PRICES = """
date: 2026-06-01
prices:
  a:
    - {date: 2026-01-01, input: 2, cached_input: 0.5, cache_write: 3, output: 10}
    - {date: 2026-09-01, input: 200, output: 1000}
  small: {input: 1, output: 1, reasoning: 4}
"""


def costs(folder, rows, site=None, files=None):
    return {
        row.model.id: row.cost
        for row in standings_of(write_snapshot(folder, rows, site, files))[0].boards[0].rows
    }


def test_cost_is_the_median_over_cases_of_the_mean_over_runs_with_a_cost(tmp_path):
    rows = "model,case,run,score,cost\na,x,1,1,1\na,x,2,1,3\na,x,3,1,\na,y,1,1,1\na,z,1,1,9\n"
    cost = costs(tmp_path, rows)["a"]
    assert (cost.basis, cost.figures["median"].text, cost.figures["mean"].text) == (
        "recorded",
        "$2.00",
        "$4.00",
    )


def test_a_recorded_cost_wins_and_a_zero_falls_back_to_tokens(tmp_path):
    rows = "model,case,score,cost,input_tokens,output_tokens\na,x,1,5,1000000,0\na,y,1,0,1000000,100000\n"
    cost = costs(tmp_path, rows, PRICES)["a"]
    assert (cost.basis, cost.figures["mean"].value) == ("mixed", 4)


def test_no_token_is_priced_twice(tmp_path):
    header = "model,case,score,input_tokens,cached_tokens,cache_write_tokens,output_tokens,reasoning_tokens\n"
    found = costs(tmp_path, header + "a,x,1,1e6,6e5,1e5,1e5,4e4\nsmall,x,1,1e6,5e5,,1e6,25e4\n", PRICES)
    assert found["a"].figures["mean"].value == pytest.approx(0.6 + 0.3 + 0.3 + 1)
    assert found["small"].figures["mean"].value == 1 + 0.75 + 1


def test_cached_tokens_beyond_the_input_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"row 2.*cached"):
        costs(tmp_path, "model,case,score,input_tokens,cached_tokens,output_tokens\na,x,1,10,900,5\n", PRICES)


def test_every_absent_cost_says_why(tmp_path):
    rows = [
        {"model": model, "case": case, "score": 1} | (extra if case in cases else {})
        for model, cases, extra in [
            ("half", "wx", {"cost": 1}),
            ("few", "w", {"cost": 1}),
            ("free", "wxyz", {"cost": 0}),
            ("unpriced", "wxyz", {"input_tokens": 5, "output_tokens": 5}),
            ("own", "wxyz", {"input_tokens": 5, "output_tokens": 5}),
        ]
        for case in "wxyz"
    ]
    found = costs(tmp_path, rows, "models: {own: {self_hosted: true}}")
    assert {model: (cost.note, bool(cost.figures)) for model, cost in found.items()} == {
        "half": ("Recorded, 2 of 4 cases", True),
        "few": ("Cost known for only 1 of 4 cases", False),
        "free": ("No usage recorded", False),
        "unpriced": ("No list price for its usage", False),
        "own": ("Self-hosted and unpriced", False),
    }


def log(*records):
    return {"usage/x/a.jsonl": "\n".join(map(json.dumps, records))}


def test_usage_logs_price_each_call_at_its_own_models_rate(tmp_path):
    anthropic = {
        "input_tokens": 300_000,
        "cache_read_input_tokens": 600_000,
        "cache_creation_input_tokens": 100_000,
    }
    openai = {
        "prompt_tokens": 1_000_000,
        "prompt_tokens_details": {"cached_tokens": 500_000},
        "completion_tokens": 1_000_000,
        "completion_tokens_details": {"reasoning_tokens": 250_000},
    }
    files = log(
        {"type": "user", "message": {"content": "no usage here"}},
        {"message": {"id": "m1", "usage": anthropic | {"output_tokens": 1}}},
        {"message": {"id": "m1", "usage": anthropic | {"output_tokens": 100_000}}},
        {"model": "small", "usage": openai},
    )
    cost = costs(tmp_path, "model,case,score\na,x,1\n", PRICES, files)["a"]
    assert (cost.basis, cost.figures["mean"].value) == ("estimated", 2.2 + 2.75)


def test_one_unpriced_call_leaves_the_cost_unknown_not_low(tmp_path):
    usage = {"input_tokens": 10, "output_tokens": 10}
    files = log({"usage": usage}, {"model": "stranger", "usage": usage})
    assert costs(tmp_path, "model,case,score\na,x,1\n", PRICES, files)["a"].basis == "absent"


def test_a_log_that_could_be_either_run_is_refused(tmp_path):
    with pytest.raises(InputError, match="several runs"):
        costs(
            tmp_path, "model,case,run,score\na,x,1,1\na,x,2,1\n", PRICES, log({"usage": {"input_tokens": 1}})
        )


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=7))
def test_dominators_follow_the_definition(tmp_path_factory, points):
    rows = [
        {"model": str(at), "case": "x", "score": score, "cost": cost}
        for at, (score, cost) in enumerate(points)
    ]
    for row in standings_of(write_snapshot(tmp_path_factory.mktemp("s"), rows))[0].boards[0].rows:
        score, cost = points[int(row.model.id)]
        expected = {
            str(at)
            for at, (s, c) in enumerate(points)
            if 0 < c <= cost and s >= score and (s, c) != (score, cost)
        }
        assert {name: set(ids) for name, ids in row.dominators.items()} == (
            {"median": expected, "mean": expected} if cost else {}
        )


def test_a_null_count_in_a_log_is_not_read_as_zero(tmp_path):
    files = log({"usage": {"prompt_tokens": None, "completion_tokens": 5}})
    with pytest.raises(InputError, match="usage cannot be read"):
        costs(tmp_path, "model,case,score\na,x,1\n", PRICES, files)


def test_two_costs_in_five_are_too_few(tmp_path):
    rows = "model,case,score,cost\na,v,1,1\na,w,1,1\na,x,1,\na,y,1,\na,z,1,\n"
    assert costs(tmp_path, rows)["a"].basis == "absent"


@pytest.mark.parametrize(("recorded", "logged", "usd"), [(7, 1e6, 7), ("", 1e6, 2), ("", 0, 10)])
def test_the_first_positive_of_recorded_logged_and_counted_wins(tmp_path, recorded, logged, usd):
    rows = f"model,case,score,cost,input_tokens,output_tokens\na,x,1,{recorded},0,1000000\n"
    files = log({"usage": {"input_tokens": int(logged), "output_tokens": 0}})
    assert costs(tmp_path, rows, PRICES, files)["a"].figures["mean"].value == usd


@pytest.mark.parametrize(("date", "usd"), [("2025-01-01", 2), ("2026-08-31", 2), ("2026-09-01", 200)])
def test_the_price_in_force_applies_or_else_the_earliest(tmp_path, date, usd):
    rows = "model,case,score,input_tokens,output_tokens\na,x,1,1000000,0\n"
    assert costs(tmp_path, rows, PRICES.replace("2026-06-01", date))["a"].figures["mean"].value == usd


def test_the_frontier_follows_the_tracks_direction_and_each_statistic(board):
    rows = "model,case,score,cost\na,x,0.1,1\na,y,0.1,1\na,z,0.1,10\nb,x,0.2,2\nb,y,0.2,2\nb,z,0.2,2\n"
    assert [row.dominators for row in board(rows, "tracks: {t: {better: lower}}").rows] == [
        {"median": (), "mean": ()},
        {"median": ("a",), "mean": ()},
    ]


def test_the_data_file_has_the_statistic_that_the_track_chose(tmp_path):
    rows = "model,case,score,cost\na,x,1,1\na,y,1,1\na,z,1,10\n"
    files = standings_files(standings_of(write_snapshot(tmp_path, rows, "tracks: {t: {cost: mean}}"))[0])
    assert json.loads(files["data/leaderboard.json"])["tracks"][0]["rows"][0]["cost_text"] == "$4.00"
