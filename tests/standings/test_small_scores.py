"""A column's decimals suit its values, however small or large they are."""

from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sceneboard.commands.diff.published import diff
from sceneboard.site.feeds import standings_files
from sceneboard.standings.figures import figures, fitted
from sceneboard.standings.snapping import usual_size
from tests.snapshots import standings_of, write_snapshot
from tests.standings.boards import score_metric

LOWER = "tracks: {results: {better: lower, metric: Chamfer distance}}"
DISTANCES = {"heron": (21, 25, 23), "wren": (42, 48, 45), "tern": (88, 92, 90)}


def distances(exponent=-5):
    return "model,case,score\n" + "".join(
        f"{model},c{case},{value}e{exponent}\n"
        for model, values in DISTANCES.items()
        for case, value in enumerate(values)
    )


def test_scores_under_a_thousandth_keep_three_digits_everywhere(tmp_path):
    standings, _ = standings_of(write_snapshot(tmp_path, distances(), LOWER))
    (board,) = standings.boards
    expected = ["0.000230", "0.000450", "0.000900"]
    assert [row.score.text for row in board.rows] == [row.bar_text for row in board.rows] == expected
    assert board.rows[0].interval.text == "0.000180 to 0.000280"
    assert list(board.results.score.texts[0]) == ["0.000210", "0.000250", "0.000230"]
    assert (board.scale.text, board.bar_factor) == ("0 to 0.001", 1)
    assert b",0.000450," in standings_files(standings)["data/leaderboard.csv"]


def test_a_change_in_a_small_score_shows_in_the_diff(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    old = write_snapshot(tmp_path / "old", distances(), LOWER)
    new = write_snapshot(tmp_path / "new", distances().replace("21e", "24e"), LOWER)
    assert "score 0.000230 to 0.000240" in diff(old, new).as_text()


@pytest.mark.parametrize("exponent", [-9, -15, -27])
def test_scores_past_twelve_decimals_keep_their_digits_ranks_and_intervals(board, exponent):
    rows = board(distances(exponent), LOWER).rows
    assert [Decimal(row.score.text).scaleb(-exponent) for row in rows] == [23, 45, 90]
    assert [row.rank_range for row in rows] == [(1, 1), (2, 2), (3, 3)]
    assert rows[0].interval.high == pytest.approx(27.968 * 10.0**exponent, rel=1e-4, abs=0)


@pytest.mark.parametrize(
    ("scores", "texts"),
    [
        ([0.02, 0.01, 0.0004], ["0.020", "0.010", "0.000"]),
        ([0.5, 0.009999, 0.0004], ["0.50000", "0.00999", "0.00040"]),
        ([0.00123456, 0, 0], ["0.00123", "0.00000", "0.00000"]),
        ([0, 0], ["0.000", "0.000"]),
        ([-0.00012345], ["-0.000124"]),
        ([999.5], ["999.5"]),
        ([25000.9, 1000, 999.9], ["25000", "1000", "999"]),
    ],
)
def test_a_columns_median_sets_its_decimals(board, scores, texts):
    rows = "model,score\n" + "".join(f"m{at},{score}\n" for at, score in enumerate(scores))
    assert [row.score.text for row in board(rows).rows] == texts


def test_a_small_share_keeps_its_digits_on_the_bars(board):
    assert board("model,score\na,0.004567\n").rows[0].bar_text == "0.456"


def test_each_sub_score_has_its_own_decimals(board):
    site = "tracks: {t: {components: {gap: Gap, faces: Faces}}}"
    result = board("model,case,score,gap,faces\na,x,0.5,2.5e-14,48000.5\n", site)
    expected = ["0.0000000000000250", "48000"]
    assert [part.text for part in result.rows[0].parts.values()] == expected
    assert [figures.texts[0, 0] for figures in result.results.components.values()] == expected


def test_an_overall_track_of_small_scores_keeps_their_digits(board):
    site = "tracks: {all: {better: lower, combine: {p: 0.5, q: 0.5}}, p: {better: lower}, q: {better: lower}}"
    (row,) = board("track,model,case,score\np,a,x,0.0002\nq,a,x,0.004\n", site).rows
    assert [figure.text for figure in (row.score, *row.parts.values())] == ["0.00210", "0.000200", "0.00400"]


def test_scores_that_cancel_out_are_zero_and_not_a_tiny_score(board):
    assert board("model,case,score\na,x,0.1\na,y,0.2\na,z,-0.3\n").rows[0].score.text == "0.000"


def test_a_small_score_without_spread_gets_no_interval_as_wide_as_0_to_1(board):
    result = board("model,case,score\na,x,0.0002\nb,x,0.0004\n", LOWER)
    assert (result.rows[0].interval, result.scale.text) == (None, "0 to 0.0004")


def test_a_distance_under_1_is_not_taken_to_end_at_1(board):
    rows = "model,case,score\na,x,0.05\na,y,0.05\nb,x,0.1\nb,y,0.9\n"
    steady, uneven = (result := board(rows, LOWER)).rows
    assert (result.metric.range, steady.interval) == (None, None)
    assert (uneven.interval.text, uneven.gap.interval.text) == ("0.000 to 5.583", "-4.633 to 5.533")

    steady, uneven = board(rows, "tracks: {t: {better: lower, range: [0, 1]}}").rows
    assert (steady.interval.text, uneven.interval.text) == ("0.001 to 0.691", "0.000 to 1.000")


def test_an_interval_passes_0_only_for_an_error_that_can_be_negative(board):
    assert board("model,case,score\na,x,1\na,y,9\n", LOWER).rows[0].interval.low == 0
    assert board("model,case,score\na,x,-1\na,y,9\n", LOWER).rows[0].interval.low < -1


def test_a_rate_of_failures_keeps_wilsons_interval(board):
    result = board("model,case,score\na,x,0\na,y,0\na,z,1\n", LOWER)
    assert (result.metric.range, result.rows[0].interval.text) == ((0, 1), "0.061 to 0.793")
    assert "Whiskers are 95% intervals over cases (Wilson)." in result.notes


def test_a_total_within_1_is_checked_to_two_decimals(board):
    board("model,case,score\na,x,0.14\n", LOWER, {"totals.csv": "model,score\na,0.1\n"})
    assert "the reported total of 'a' is 0.1, but its cases give 0.14" in board.notes[0]


@given(st.lists(st.integers(-99999, 99999), min_size=1, max_size=9), st.integers(-30, 8), st.booleans())
def test_a_shown_score_is_the_nearest_that_does_not_flatter(digits, exponent, lower):
    exact = [Decimal(number).scaleb(exponent) for number in digits]
    values = np.array(exact, float)
    metric = fitted(score_metric(lower, None, usual_size(values)), values)
    for value, text in zip(exact, figures(metric, values).texts, strict=True):
        assert 0 <= (Decimal(text) - value) * (1 if lower else -1) < Decimal(1).scaleb(-metric.decimals)
