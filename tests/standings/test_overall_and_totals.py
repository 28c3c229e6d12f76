import pytest

from sceneboard.problems import InputError
from tests.snapshots import standings_of, write_snapshot
from tests.standings.boards import reasons, scores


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


def test_an_overall_track_joins_each_models_own_scores_and_costs(board):
    rows = "track,model,case,score,cost\np,a,x,1,1\np,b,x,0,2\n"
    rows += "q,b,y,0.5,4\nq,a,y,0.25,7\nq,b,z,0.5,9\nq,a,z,0.25,8\n"
    result = board(rows, "tracks: {all: {combine: {p: 0.5, q: 0.5}}}")
    assert scores(result) == {"a": 0.625, "b": 0.25}
    assert [row.cost.figures["median"].value for row in result.rows] == [7, 4]


def test_tracks_of_opposite_directions_cannot_be_combined(board):
    with pytest.raises(InputError, match="same `better`"):
        board(
            "track,model,case,score\np,a,x,1\nq,a,x,1\n",
            "tracks: {all: {combine: {p: 0.5, q: 0.5}}, q: {better: lower}}",
        )


@pytest.mark.parametrize(
    ("better", "score", "total", "agrees"),
    [
        ("higher", 0.668, 0.66, True),
        ("higher", 0.665, 0.67, True),
        ("higher", 0.662, 0.67, False),
        ("higher", 0.67, 0.66, False),
        ("lower", 0.662, 0.67, True),
        ("lower", 0.662, 0.66, True),
        ("lower", 0.66, 0.67, False),
    ],
)
def test_a_total_agrees_if_it_is_the_score_rounded_or_cut(board, better, score, total, agrees):
    board(
        f"model,case,score\na,x,{score}\n",
        f"tracks: {{t: {{better: {better}}}}}",
        {"totals.csv": f"model,score\na,{total}\n"},
    )
    assert (board.notes == []) == agrees


@pytest.mark.parametrize(
    "site",
    [
        "tracks: {all: {combine: {p: 0.5, q: 0.5}}, p: {}, q: {}}",
        "tracks: {all: {weights: {p: 0.5, q: 0.5}}}",
        "metrics: {score: {name: Rating}}\ntracks: {all: {weights: {p: 0.5, q: 0.5}}}",
    ],
)
def test_a_sum_of_reported_ratings_has_their_decimals(board, site):
    result = board("model,p,q\na,1050.3,1001.2\nb,990.1,999.9\nc,950,980.2\n", site)
    assert [row.figures[result.ranked_by].text for row in result.rows] == ["1025.7", "995.0", "965.1"]
    assert result.rows[0].score.text == "1025.7"
