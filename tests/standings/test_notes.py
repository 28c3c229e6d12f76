"""What the note under a board says of rounding and dates."""

from tests.snapshots import standings_of, write_snapshot

ROWS = "track,model,case,score\np,a,x,1\nq,a,x,1\nr,a,x,1\n"


def test_the_note_on_rounding_is_true_of_costs(board):
    result = board("model,case,score,cost\na,x,0.7249,1.236\n")
    assert (result.rows[0].score.text, result.rows[0].cost.figures["median"].text) == ("0.724", "$1.24")
    cost, scores = (note for note in result.notes if "rounded" in note)
    assert cost.startswith("Cost is") and "nearest cent" in cost
    assert scores == "Scores are cut, never rounded up."


def test_each_board_gives_the_date_of_its_own_results(tmp_path):
    site = """
date: 2026-03-02
tracks:
  p: {date: 2025-01-05}
  q: {}
  r: {date: 2025-01-05}
  mixed: {combine: {p: 0.5, q: 0.5}}
  old: {combine: {p: 0.5, r: 0.5}}
  own: {combine: {p: 0.5, q: 0.5}, date: 2026-04-01}
"""
    boards = standings_of(write_snapshot(tmp_path, ROWS, site))[0].boards
    assert {board.id: board.notes[-1].removeprefix("Results as of ") for board in boards} == {
        "p": "5 January 2025.",
        "q": "2 March 2026.",
        "r": "5 January 2025.",
        "mixed": "5 January 2025 for P, and 2 March 2026 for Q.",
        "old": "5 January 2025.",
        "own": "1 April 2026.",
    }


def test_the_note_names_wilson_only_where_it_was_used(board):
    result = board("model,case,score\na,x,1\na,y,0\na,z,1\n", "metrics: {score: {unit: hits}}")
    assert "Whiskers are 95% intervals over cases (Student's t)." in result.notes
