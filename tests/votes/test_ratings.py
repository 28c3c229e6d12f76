import shutil

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sceneboard.commands.init.folder import init
from sceneboard.pipeline import build
from sceneboard.standings.verdicts import rank_ranges, told_apart
from sceneboard.standings.votes.ratings import rate
from sceneboard.standings.votes.strengths import fit_strengths, win_chances
from sceneboard.standings.votes.tally import Tally
from tests.snapshots import standings_of, write_snapshot
from tests.standings.boards import reasons, scores
from tests.votes.arenas import as_csv, invented_votes, true_ratings

HEAD = "model_a,model_b,winner\n"
RING = HEAD + "heron,tern,a\ntern,kite,a\nkite,heron,a\n"


def arena(seed=0, models=6, cases=12, votes=1500):
    return invented_votes(np.random.default_rng(seed), np.linspace(-1.5, 1.5, models), cases, votes)


def files_of(tmp_path, name, votes, site=None):
    out = tmp_path / f"{name}-site"
    build(write_snapshot(tmp_path / name, None, site, {"votes.csv": votes}), out, tmp_path / "cache")
    paths = (path for path in out.rglob("*") if path.is_file() and not path.name.startswith("."))
    return {path.relative_to(out): path.read_bytes() for path in paths}


def test_llmfao_has_its_published_ratings(corpus, tmp_path):
    shutil.copyfile(corpus / "results/llmfao/crowd-comparisons.csv", tmp_path / "crowd.csv")
    init(tmp_path / "arena", tmp_path / "crowd.csv")
    board = standings_of(tmp_path / "arena")[0].boards[0]
    expected = 400 * np.log10(
        pd.read_csv(corpus / "results/llmfao/expected.csv", index_col="model")["strength"]
    )
    expected = (expected - expected.mean() + 1000).to_dict()
    assert scores(board) == pytest.approx(expected, abs=0.01)
    assert {row.model.id: float(row.score.text) for row in board.rows} == pytest.approx(expected, abs=0.1001)
    assert "8,931 votes by 124 judges on 13 cases" in board.notes[0]


@given(st.integers(0, 10**6), st.integers(2, 12), st.sampled_from([1, 100, 10**6]))
def test_at_the_fit_each_model_wins_as_often_as_expected(seed, models, most):
    rng = np.random.default_rng(seed)
    points = np.triu(rng.integers(0, most + 1, (models, models)) * (rng.random((models, models)) < 0.5), 1)
    points = points + np.roll(np.eye(models), 1, axis=1) / 2  # One thin ring holds them together.
    expected = (points + points.T) * win_chances(fit_strengths(points))
    assert expected.sum(axis=1) == pytest.approx(points.sum(axis=1), rel=1e-6)


def test_the_order_of_votes_and_of_sides_changes_no_byte(tmp_path):
    votes = arena(votes=300).assign(track=["looks", "fit"] * 150)
    turned = votes.assign(model_a=votes["model_b"], model_b=votes["model_a"], share=1 - votes["share"])
    assert files_of(tmp_path, "one", as_csv(votes)) == files_of(tmp_path, "two", as_csv(turned[::-1]))


def test_equal_records_share_a_rank(rated):
    assert [(row.rank, row.score.text) for row in rated(RING)[0].boards[0].rows] == [(1, "1000.0")] * 3


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("owl,heron,a\n", {"owl": "won every one"}),
        ("owl,heron,b\n", {"owl": "lost every one"}),
        ("owl,wren,tie\n", {"owl": "never met", "wren": "never met"}),
        ("owl,wren,tie\nowl,tern,a\n", {"owl": "never lost to", "wren": "never lost to"}),
        ("owl,wren,tie\nowl,tern,b\n", {"owl": "never beat", "wren": "never beat"}),
    ],
)
def test_a_model_that_the_votes_cannot_rate_gets_a_reason_and_moves_no_rating(rated, more, expected):
    board = rated(RING + more)[0].boards[0]
    assert scores(board) == dict.fromkeys(["heron", "kite", "tern"], 1000)
    assert reasons(board).keys() == expected.keys()
    assert all(words in reasons(board)[model] for model, words in expected.items())
    assert [model.id for model in board.matchups.models][3:] == list(expected)


def test_a_site_builds_where_no_model_can_be_rated(tmp_path):
    files = files_of(tmp_path, "chain", HEAD + "heron,tern,a\ntern,kite,a\n")
    home = next(page for path, page in files.items() if str(path) == "index.html").decode()
    assert "No model can be rated" in home
    assert "in one direction only" in home


def test_each_criterion_has_a_board_and_they_can_be_combined(rated):
    rows = "".join(
        f"heron,tern,{won},{on}\n" for on, wins in [("looks", "aaab"), ("fit", "ab")] for won in wins
    )
    site = "tracks: {overall: {combine: {looks: 0.5, fit: 0.5}}}"
    boards = rated("model_a,model_b,winner,track\n" + rows, site)[0].boards
    leads = {board.id: round(scores(board)["heron"] - 1000, 1) for board in boards}
    assert leads == {"overall": 47.7, "fit": 0, "looks": 95.4}
    assert boards[0].kind == "overall"
    assert (boards[0].metric.name, boards[0].rows[0].score.text) == ("Rating", "1047.7")


def test_win_rates_count_a_tie_as_half(rated):
    matchups = rated(RING + "heron,tern,tie\nowl,kite,tie\n")[0].boards[0].matchups
    at = {model.id: at for at, model in enumerate(matchups.models)}
    pairs = [("heron", "tern"), ("tern", "heron"), ("heron", "kite"), ("heron", "owl")]
    assert [matchups.percent[at[one], at[other]] for one, other in pairs] == [75, 25, 0, -1]


@pytest.mark.parametrize("marked_in", ["settings", "table"])
def test_private_cases_count_toward_ratings_and_appear_nowhere(tmp_path, marked_in):
    mark = "true" if marked_in == "table" else ""
    rows = ["heron,tern,a,open,", "heron,tern,b,open,", *(f"heron,tern,a,zebra-{at},{mark}" for at in (1, 2))]
    site = "cases: {zebra-1: {private: true}, zebra-2: {private: true}}" if marked_in == "settings" else None
    files = files_of(tmp_path, "held", "\n".join(["model_a,model_b,winner,case,private", *rows]), site)
    assert not any(b"zebra" in content for content in files.values())
    board = standings_of(tmp_path / "held")[0].boards[0]
    assert board.rows[0].score.text == "1095.4"
    assert board.matchups.wins.tolist() == [[0, 1], [1, 0]]
    assert [figure.value for figure in board.rows[0].parts.values()] == [0.5, 2]
    assert "4 votes" not in " ".join(board.notes)


def test_repeating_the_votes_of_each_case_does_not_narrow_an_interval():
    votes = arena()
    once, tenfold = (rate(Tally.of(each)).spread for each in (votes, pd.concat([votes] * 10)))
    assert tenfold.over_cases == pytest.approx(once.over_cases)
    assert (tenfold.reach > 3 * 1.96 * tenfold.over_votes).all()


def test_votes_on_one_case_give_no_interval_and_say_why(rated):
    board = rated(as_csv(arena(cases=1)))[0].boards[0]
    assert {(row.interval, row.rank_range) for row in board.rows} == {(None, None)}
    assert any("no intervals or rank ranges" in note for note in board.notes)


def test_without_cases_the_interval_is_the_textbook_one_and_the_page_says_so(rated):
    board = rated(HEAD + "heron,tern,a\n" * 75 + "heron,tern,b\n" * 25)[0].boards[0]
    error_of_gap = 400 / np.log(10) * np.sqrt(1 / 75 + 1 / 25)
    assert board.rows[0].interval.standard_error == pytest.approx(error_of_gap / 2)
    assert board.rows[1].gap.interval.standard_error == pytest.approx(error_of_gap)
    assert [row.rank_range for row in board.rows] == [(1, 1), (2, 2)]
    assert any("every vote as independent" in note for note in board.notes)


@pytest.mark.parametrize("seed", range(5))
def test_a_pair_has_one_verdict(seed):
    ratings = rate(Tally.of(arena(seed, models=10, cases=20, votes=3000)))
    beats = told_apart(ratings.p_values(), ratings.values)
    assert beats.any() and not (beats & beats.T).any()
    ranks = 1 + (ratings.values > ratings.values[:, None]).sum(axis=1)
    assert all(best <= rank <= worst for rank, (best, worst) in zip(ranks, rank_ranges(beats), strict=True))


@pytest.mark.parametrize(("cases", "skew"), [(3, 0), (13, 0), (13, 1.2), (50, 0)])
def test_intervals_hold_the_truth_95_times_in_100(cases, skew):
    rng, strengths = np.random.default_rng(cases), np.linspace(-1, 1, 8)
    truth, shares = true_ratings(strengths), np.arange(1, cases + 1.0) ** -skew
    held = []
    for _ in range(150):
        ratings = rate(
            Tally.of(invented_votes(rng, strengths, cases, 2000, case_shares=shares / shares.sum()))
        )
        held += list(np.abs(ratings.values - truth) <= ratings.spread.reach)
    assert 0.93 <= np.mean(held) <= 0.98
