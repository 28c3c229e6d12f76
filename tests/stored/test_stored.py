"""What users stored with a release opens in every later one. Never edit these folders."""

from pathlib import Path

import sceneboard


def test_a_snapshot_with_imports_and_run_records_from_0_1(tmp_path):
    result = sceneboard.build(Path(__file__).parent / "0.1", tmp_path / "site", tmp_path / "cache")
    found = {
        board.id: (board.rows[0].score.value, board.rows[0].cost.figures["mean"].value)
        for board in result.standings.boards
    }
    assert (found, result.notes) == ({"table": (0.3125, 1.5), "views-6": (1, 2.5), "imported": (0.5, 2)}, [])
