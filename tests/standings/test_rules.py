"""The rules for numbers, one behaviour a test."""

import pytest

from sceneboard.problems import InputError
from tests.standings.boards import reasons, scores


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
    result = board(
        "model,case,score,look\na,x,0.501,0.5\nb,x,0.4989,0.5\n", "tracks: {t: {weights: {look: 1}}}"
    )
    assert scores(result) == {"a": 0.501, "b": 0.4989}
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
    assert "unfinished: only-a (1 model), only-b (1 model)." in board.notes[0]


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


def test_head_to_head_counts_wins_and_ties_on_public_cases(board):
    rows = "model,case,score\na,x,1\na,y,0.5\na,z,0.2\nb,x,0\nb,y,0.5\nb,z,0.3\n"
    results = board(rows).results
    assert (results.wins.tolist(), results.ties[0, 1]) == ([[0, 1], [1, 0]], 1)


def test_labels_tell_configurations_apart(board):
    site = """models: {a: {name: Kite, effort: high}, b: {name: Kite, effort: low},
        c: {name: Owl}, d: {name: Owl}}"""
    result = board("model,case,score\na,x,4\nb,x,3\nc,x,2\nd,x,1\n", site)
    assert [row.model.label for row in result.rows] == ["Kite (high)", "Kite (low)", "Owl [c]", "Owl [d]"]


@pytest.mark.parametrize("numbers", ["0.9,", ",0.9"])
def test_a_blocked_trials_numbers_do_not_count(board, numbers):
    rows = f"model,case,run,status,score,look\na,x,1,,0.5,0.5\na,x,2,blocked,{numbers}\n"
    assert scores(board(rows, "tracks: {t: {weights: {look: 1}}}")) == {"a": 0.5}


@pytest.mark.parametrize(
    ("rows", "settings", "complaint"),
    [
        ("score,status\na,x,,scored\na,y,1,", "name: T", "row 2.*the score is blank"),
        ("score\na,x,5.1", "range: [1, 5]", "row 2.*outside the track's range"),
        ("score,weight\na,x,1,1\nb,x,1,2", "name: T", "row 3.*another weight"),
        ("score\na,x,0.5\nb,y,0.5", "missing: zero, better: lower", "invalid_score"),
    ],
)
def test_numbers_that_cannot_be_settled_are_refused(board, rows, settings, complaint):
    with pytest.raises(InputError, match=complaint):
        board(f"model,case,{rows}\n", f"tracks: {{t: {{{settings}}}}}")


def test_thirds_typed_short_still_give_a_perfect_score(board):
    site = "tracks: {t: {weights: {p: 0.3333333, q: 0.3333333, r: 0.3333333}}}"
    assert board("model,case,p,q,r\na,x,1,1,1\n", site).rows[0].score.text == "1.000"


@pytest.mark.parametrize(
    ("score", "settings", "bar"), [(27.25, "name: T", "27.250"), (0.5, "range: [0, 5]", "0.500")]
)
def test_only_a_track_from_0_to_1_has_bars_times_100(board, score, settings, bar):
    assert board(f"model,case,score\na,x,{score}\n", f"tracks: {{t: {{{settings}}}}}").rows[0].bar_text == bar


def test_under_blocked_zero_a_case_blocked_for_all_stays(board):
    assert scores(
        board("model,case,score,status\na,x,1,\na,y,,blocked\n", "tracks: {t: {blocked: zero}}")
    ) == {"a": 0.5}


def test_missing_zero_gives_the_invalid_score_and_only_to_missing_cases(board):
    rows = "model,case,score,status\na,x,3,\na,y,3,\nb,x,3,\nc,x,3,\nc,y,,blocked\n"
    result = board(rows, "tracks: {t: {missing: zero, range: [1, 5], invalid_score: 1}}")
    assert (scores(result), list(reasons(result))) == ({"a": 3, "b": 2}, ["c"])


def test_site_yaml_can_weigh_a_case(board):
    assert scores(board("model,case,score\na,x,1\na,y,0\n", "cases: {x: {weight: 3}}")) == {"a": 0.75}


def test_where_lower_is_better_it_wins_cases_and_leads_the_rank_ranges(board):
    rows = "model,case,score\n" + "".join(f"a,{n},0.1\nb,{n},0.2\n" for n in range(8))
    result = board(rows, "tracks: {t: {better: lower}}")
    assert [(row.model.id, row.rank_range) for row in result.rows] == [("a", (1, 1)), ("b", (2, 2))]
    assert result.results.wins.tolist() == [[0, 8], [0, 0]]
