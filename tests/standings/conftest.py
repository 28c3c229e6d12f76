import pytest

from tests.snapshots import standings_of, write_snapshot


@pytest.fixture
def board(tmp_path):
    """Makes a snapshot and gives its first board. `board.notes` then holds the build's notes."""

    def make(rows, site=None, files=None):
        standings, make.notes = standings_of(write_snapshot(tmp_path, rows, site, files))
        return standings.boards[0]

    return make
