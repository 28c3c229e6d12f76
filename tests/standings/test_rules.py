"""The rules for numbers, one behaviour a test."""

import pytest

from sceneboard.problems import InputError
from tests.snapshots import standings_of, write_snapshot


@pytest.fixture
def board(tmp_path):
    def make(rows, site=None, files=None):
        standings, make.notes = standings_of(write_snapshot(tmp_path, rows, site, files))
        make.boards = {board.id: board for board in standings.boards}
        return standings.boards[0]

    return make


def scores(board):
    return {row.model.id: row.score.value for row in board.rows}


def reasons(board):
    return {out.model.id: out.reason for out in board.excluded}


def test_a_trial_scores_the_weighted_sum_of_its_components(board):
    result = board(
        "model,case,look,fit\na,x,1,0.5\na,y,0.5,0\n", "tracks: {t: {weights: {look: 0.2, fit: 0.8}}}"
    )
    assert scores(result) == {"a": 0.35}
    assert {name: part.text for name, part in result.rows[0].parts.items()} == {
        "component:look": "0.750",
        "component:fit": "0.250",
    }


def test_a_supplied_score_wins_and_a_difference_over_a_thousandth_is_reported(board):
    result = board("model,case,score,look\na,x,0.501,0.5\nb,x,0.6,0.5\n", "tracks: {t: {weights: {look: 1}}}")
    assert scores(result) == {"b": 0.6, "a": 0.501}
    (note,) = board.notes
    assert "row 3" in note and "'b'" in note


def test_invalid_scores_zero_even_if_a_score_is_supplied(board):
    assert scores(board("model,case,score,status\na,x,0.9,invalid\na,y,1,\n")) == {"a": 0.5}


def test_a_blank_score_or_component_is_pending_not_zero(board):
    result = board(
        "model,case,p,q\na,x,1,1\na,y,1,\nb,x,0,0\nb,y,0,0\n", "tracks: {t: {weights: {p: 0.5, q: 0.5}}}"
    )
    assert scores(result) == {"b": 0}
    assert reasons(result) == {"a": "1 of 2 cases scored"}


def test_a_pending_run_excludes_a_model_that_has_every_case(board):
    assert reasons(board("model,case,run,score\na,x,1,1\na,x,2,\nb,x,1,0\n")) == {"a": "1 trial pending"}


def test_runs_are_averaged_before_cases_and_a_blocked_run_does_not_count(board):
    result = board("model,case,run,score,status\na,x,1,1,\na,x,2,0,\na,x,3,,blocked\na,y,1,1,\n")
    assert scores(result) == {"a": 0.75}
    assert any("uneven" in note for note in result.notes)


def test_a_case_blocked_for_every_model_leaves_the_track(board):
    result = board("model,case,score,status\na,x,1,\na,y,,blocked\nb,x,0.5,\nb,y,,blocked\n")
    assert (scores(result), result.case_count) == ({"a": 1, "b": 0.5}, 1)
    assert "1 case blocked for every model left the track." in result.notes


def test_a_case_blocked_for_one_model_excludes_it(board):
    result = board("model,case,score,status\na,x,1,\na,y,,blocked\nb,x,0.5,\nb,y,0.5,\n")
    assert reasons(result) == {"a": "1 of 2 cases scored, 1 blocked"}


@pytest.mark.parametrize(("setting", "row"), [("missing", ""), ("blocked", "a,y,,blocked\n")])
def test_a_track_may_count_gaps_as_zero_and_says_so(board, setting, row):
    result = board(
        f"model,case,score,status\na,x,1,\nb,x,1,\nb,y,1,\n{row}", f"tracks: {{t: {{{setting}: zero}}}}"
    )
    assert scores(result) == {"b": 1, "a": 0.5}
    assert any(note.startswith(setting.title()) and "count as 0" in note for note in result.notes)


def test_the_listed_cases_are_the_track(board):
    result = board("model,case,score\na,x,1\na,extra,0\nb,x,0.5\n", "tracks: {t: {cases: [x]}}")
    assert scores(result) == {"a": 1, "b": 0.5}


def test_when_nobody_ranks_the_cases_responsible_are_named(board):
    assert board("model,case,score\na,x,1\na,only-a,1\nb,x,1\nb,only-b,1\n").rows == []
    assert "only-a" in board.notes[0] and "only-b" in board.notes[0]


def test_binary_noise_does_not_split_a_tie(board):
    result = board("model,case,score\na,x,0.1\na,y,0.2\nb,x,0.3\nb,y,0\nc,x,0.1\nc,y,0.1\n")
    assert [row.rank for row in result.rows] == [1, 1, 3]


def test_ranks_use_full_precision(board):
    result = board("model,case,score\na,x,0.7241\nb,x,0.7249\n")
    assert [(row.model.id, row.rank, row.score.text, row.bar_text) for row in result.rows] == [
        ("b", 1, "0.724", "72.4"),
        ("a", 2, "0.724", "72.4"),
    ]


def test_lower_is_better_reverses_ranks_and_rounds_up(board):
    result = board("model,case,score\na,x,0.2141\nb,x,0.3\n", "tracks: {lpips: {better: lower}}")
    assert [(row.model.id, row.score.text) for row in result.rows] == [("a", "0.215"), ("b", "0.300")]


@pytest.mark.parametrize(
    ("score", "settings"), [("0.2", "better: lower"), ("-3", "name: T"), ("2", "range: [1, 5]")]
)
def test_invalid_trials_need_a_stated_score_where_zero_is_not_the_worst(board, score, settings):
    rows = f"model,case,score,status\na,x,{score},\na,y,,invalid\n"
    with pytest.raises(InputError, match="invalid_score"):
        board(rows, f"tracks: {{t: {{{settings}}}}}")
    assert scores(board(rows, f"tracks: {{t: {{{settings}, invalid_score: 1}}}}")) == {
        "a": (float(score) + 1) / 2
    }


def test_cases_may_carry_weights(board):
    assert scores(board("model,case,score,weight\na,x,1,3\na,y,0,1\n")) == {"a": 0.75}


def test_groups_come_from_columns_or_from_site_yaml(board):
    result = board(
        "model,case,score,domain\na,x,1,in\na,y,0.5,in\na,z,0,out\n",
        "tracks: {t: {groups: domain}}\ncases: {x: {groups: {level: hard}}, z: {groups: {level: hard}}}",
    )
    assert {name: part.value for name, part in result.rows[0].parts.items()} == {
        "group:domain:in": 0.75,
        "group:domain:out": 0,
        "group:level:hard": 0.5,
    }


def test_repeated_runs_give_pass_at_k_only_to_models_with_k_runs_of_every_case(board):
    runs = {
        "a": {"x": "110", "y": "111", "z": "000", "w": "001"},
        "b": {"x": "111", "y": "111", "z": "111", "w": "11"},
    }
    rows = [
        {"model": model, "case": case, "run": run, "score": int(passed)}
        for model, cases in runs.items()
        for case, outcomes in cases.items()
        for run, passed in enumerate(outcomes)
    ]
    parts = {row.model.id: {name: part.value for name, part in row.parts.items()} for row in board(rows).rows}
    assert parts == {"a": {"mean@3": 0.5, "pass@3": 0.75, "pass^3": 0.25}, "b": {}}


def test_an_overall_track_weights_others_and_needs_all_of_them(board):
    result = board(
        "track,model,case,score\np,a,x,1\np,b,x,1\nq,a,y,0.5\nq,a,z,0\n",
        "tracks: {all: {combine: {p: 0.25, q: 0.75}}, p: {}, q: {}}",
    )
    assert (scores(result), reasons(result), result.case_count) == ({"a": 0.4375}, {"b": "Q: no results"}, 3)


def test_tracks_can_be_compared_side_by_side(tmp_path):
    rows = "track,model,case,score\np,a,x,1\np,b,x,0.5\nq,b,x,0.25\n"
    comparison = standings_of(write_snapshot(tmp_path, rows, "compare: [p, q]"))[0].comparison
    assert [
        (model.id, [figure.text for figure in figures.values()]) for model, figures in comparison.rows
    ] == [
        ("a", ["1.000"]),
        ("b", ["0.500", "0.250"]),
    ]
    assert [column.scale.text for column in comparison.columns] == ["0 to 1", "0 to 1"]


def test_a_table_of_totals_is_reported_and_has_no_intervals(board):
    result = board("model,score,cost\na,0.5,2\nb,0.7,0\n")
    assert result.kind == "reported" and result.results is None
    assert [(row.interval, row.rank_range, row.cost.basis) for row in result.rows] == [
        (None, None, "absent"),
        (None, None, "reported"),
    ]


def test_cases_win_over_a_total_that_disagrees(board):
    totals = "model,score\na,0.67\nb,0.45\nc,0.9\n"
    result = board("model,case,score\na,x,0.6666\nb,x,0.5\n", files={"totals.csv": totals})
    assert (scores(result), list(reasons(result))) == ({"a": 0.6666, "b": 0.5}, ["c"])
    (note,) = board.notes
    assert "'b' is 0.45" in note


def test_head_to_head_counts_wins_and_ties_on_public_cases(board):
    rows = "model,case,score\na,x,1\na,y,0.5\na,z,0.2\nb,x,0\nb,y,0.5\nb,z,0.3\n"
    results = board(rows).results
    assert (results.wins.tolist(), results.ties[0, 1]) == ([[0, 1], [1, 0]], 1)


def test_labels_tell_configurations_apart(board):
    site = """models: {a: {name: Kite, effort: high}, b: {name: Kite, effort: low},
        c: {name: Owl}, d: {name: Owl}}"""
    result = board("model,case,score\na,x,4\nb,x,3\nc,x,2\nd,x,1\n", site)
    assert [row.model.label for row in result.rows] == ["Kite (high)", "Kite (low)", "Owl [c]", "Owl [d]"]


def test_tracks_that_differ_by_one_private_case_give_it_away(board):
    rows = "model,case,score,other,private\n" + "".join(f"a,p{n},0.{n},0.0{n},true\n" for n in range(1, 5))

    def site(column, cases):
        return {"tracks": {"all": {"column": "score"}, "lite": {"column": column, "cases": cases}}}

    with pytest.raises(InputError, match="all, lite give away the score of private case 'p4'"):
        board(rows, site("score", ["p1", "p2", "p3"]))
    assert scores(board(rows, site("score", ["p1", "p2"]))) == {"a": 0.25}
    assert scores(board(rows, site("other", ["p1", "p2", "p3"]))) == {"a": 0.25}


def test_a_private_case_that_nobody_tried_hides_no_other(board):
    site = "tracks: {t: {missing: zero, cases: [x, p, q]}}\ncases: {p: {private: true}, q: {private: true}}"
    with pytest.raises(InputError, match="private case 'p'"):
        board("model,case,score\na,x,1\na,p,0.5\n", site)
