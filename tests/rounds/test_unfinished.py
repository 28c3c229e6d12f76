from tests.rounds.kinds import SITE, every_kind
from tests.rounds.reading import tracks, tree
from tests.snapshots import write_snapshot

ROWS = """\
model,case,run,score,status
heron,a,1,0.9,
heron,b,1,0.7,
crake,a,1,0.4321,
crake,a,2,0.5,
crake,b,1,,pending
"""
FILES = {"outputs/a/heron/log.txt": "Done.", "outputs/a/crake/log.txt": "Half-way there."}


def leaks(site, *words):
    return [path for path, data in tree(site).items() if any(word in data for word in words)]


def test_an_unfinished_run_is_in_no_file_of_the_site_or_of_a_round(src, site, freeze, build):
    words = (b"crake", b"0.432", b"Half-way")
    write_snapshot(src, ROWS, {"models": {"crake": {"name": "crake two"}}}, FILES)
    build()
    assert all(leaks(site, word) for word in words)
    rows = tracks(site / "data/leaderboard.json")["results"]["rows"]

    write_snapshot(src, None, {"unfinished": "hide", "models": {"crake": {"name": "crake two"}}})
    stored = freeze("v1").path
    assert build().notes == ["Track 'results' leaves these off the page: crake (1 of 2 cases scored)."]
    assert leaks(site, *words) == [] and leaks(site, b"Done.") and "crake" not in stored.read_text()
    assert tracks(site / "data/leaderboard.json")["results"]["rows"] == rows


def test_it_holds_on_every_kind_of_board(src, site, build):
    every_kind(src)
    with (src / "votes.csv").open("a") as votes:
        votes.write("arena,crake,heron,a\n")
    write_snapshot(src, None, SITE + "unfinished: hide\n")
    assert [len(board.rows) for board in build().standings.boards] == [3] * 6
    assert leaks(site, b"crake") == []


def test_a_track_on_which_nobody_has_finished_shows_nobody(src, site, build):
    write_snapshot(src, "model,case,score\nheron,a,0.9\ncrake,b,0.5\n", "unfinished: hide", FILES)
    build()
    assert leaks(site, b"crake", b"heron", b"Done.") == []
