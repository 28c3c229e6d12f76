import pytest

from sceneboard.problems import InputError
from tests.standings.boards import scores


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
