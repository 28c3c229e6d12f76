import pytest

from sceneboard import CheckFailed, InputError, build, freeze
from tests.snapshots import standings_of, write_snapshot
from tests.submissions.entries import GOOD, SCORES, TABLE, checked, submit, with_private

WHOLE = GOOD + "held-1,0.1,1\nheld-2,0.2,1\n"


@pytest.fixture
def benchmarks(tmp_path):
    """Two that differ only in the ids and scores of their private cases."""
    other = with_private(1, 0.5, ("kept-8", "kept-9"))
    return write_snapshot(tmp_path / "one", *with_private()), write_snapshot(tmp_path / "other", *other)


@pytest.mark.parametrize(
    "sent",
    [
        {},
        {"results": GOOD + "held-1,1,1\n"},
        {"results": "case,score\na,1\n"},
        {"files": {"outputs/held-1/osprey/log.txt": "x"}},
        {"files": {"outputs/a/osprey/log.txt": "held-1"}},
        {"model": "name: held-1"},
    ],
)
def test_the_report_is_the_same_whatever_the_private_cases_are(tmp_path, benchmarks, sent):
    folder = submit(tmp_path, **sent)
    one, other = (checked(folder, src).as_markdown() for src in benchmarks)
    assert one == other


def test_private_results_count_on_the_site_and_not_in_the_report(tmp_path, benchmarks):
    src = benchmarks[0]
    report = checked(submit(src / "submissions", WHOLE), src).as_markdown()
    assert "| 0.600 |" in report and "| 0.800 |" in report and "held" not in report
    rows = standings_of(src)[0].boards[0].rows
    assert [row.score.text for row in rows if row.model.id == "osprey"] == ["0.420"]


def test_an_entry_without_them_waits_unranked(benchmarks):
    src = benchmarks[0]
    assert "not ranked" in checked(submit(src / "submissions"), src).as_markdown()
    board = standings_of(src)[0].boards[0]
    assert len(board.rows) == 3 and [out.model.id for out in board.excluded] == ["osprey"]


@pytest.mark.parametrize("files", [{"scenes/held-1/osprey.glb": "x"}, {"outputs/a/osprey/log.txt": "held-1"}])
def test_a_fault_does_not_name_one(tmp_path, benchmarks, files):
    report = checked(submit(tmp_path, WHOLE, files), benchmarks[0])
    assert not report.is_accepted and "held" not in report.as_markdown()


def test_nor_does_a_fault_of_the_benchmark(tmp_path):
    table, site = with_private()
    src = write_snapshot(tmp_path / "src", table + "heron,held-1,1\n", site)
    with pytest.raises(CheckFailed) as error:
        checked(submit(tmp_path), src)
    assert "held" not in str(error.value) and not error.value.notes


def test_no_file_of_the_site_names_one(tmp_path, benchmarks):
    src, site = benchmarks[0], tmp_path / "site"
    submit(src / "submissions", WHOLE, {"outputs/held-1/osprey/log.txt": "held-1"})
    build(src, site, tmp_path / "cache")
    assert "its 2 private cases" in (site / "index.html").read_text()
    assert not [path for path in site.rglob("*") if path.is_file() and b"held-" in path.read_bytes()]
    submit(src / "submissions", WHOLE, model="description: Best on held-2.")
    with pytest.raises(InputError, match="names private case"):
        build(src, site, tmp_path / "cache")


def test_submissions_cannot_make_two_tracks_seem_unrelated(tmp_path):
    """The tracks differ by two private cases, which the intervals of both would solve."""
    scores = {"a": 0.1, "b": 0.4, "c": 0.5, "held-1": 0.2, "held-2": 0.9, "held-3": 0.7}
    more = {"held-4": 0.3, "held-5": 0.6}

    def table(factor):
        own = [f"all,{case},{score}" for case, score in (scores | more).items()]
        return own + [f"most,{case},{score * factor}" for case, score in scores.items()]

    site = {"cases": {f"held-{n}": {"private": True} for n in range(1, 6)}}
    rows = "model,track,case,score\n" + "".join(f"heron,{line}\n" for line in table(1))
    src = write_snapshot(tmp_path, rows, site)
    assert [bool(board.rows[0].interval) for board in standings_of(src)[0].boards] == [True, False]
    for name in ("kite", "osprey"):
        submit(src / "submissions", "\n".join(["track,case,score", *table(0.5)]), model="", name=name)
    with pytest.raises(InputError, match="interval of 'heron'"):
        standings_of(src)


def test_the_report_does_not_rank_a_model_that_the_site_leaves_out(tmp_path):
    table, site = with_private()
    unfinished = "".join(f"secret,{case},0.61\n" for case in "abc")
    src = write_snapshot(tmp_path / "src", table + unfinished, site | {"unfinished": "hide"})
    report = checked(submit(tmp_path), src).as_markdown()
    assert "rank 2 of 4" in report and "secret" not in report


def held(models, count):
    """Rows for that many private cases."""
    return "".join(f"{model},held-{at},0.{at + 1}\n" for model in models for at in range(count))


def test_an_entry_that_a_stored_round_would_make_reveal_one_is_refused(tmp_path):
    """The round ranks only the entry, on one private case fewer, so nothing is wrong until it returns."""

    def write(table, count):
        write_snapshot(src, table, {"cases": {f"held-{at}": {"private": True} for at in range(count)}})

    src, own = tmp_path / "src", "model,case,score\nosprey,a,0.7\nosprey,b,0.6\nosprey,c,0.5\n"
    write(own + held(["osprey"], 5), 5)
    stored = freeze("v1", src, tmp_path / "cache").path
    write(TABLE + held(SCORES, 6), 6)
    folder = submit(tmp_path, own + held(["osprey"], 6))
    report = checked(folder, src).as_markdown()
    assert "cannot join the board" in report and "held" not in report

    submit(src / "submissions", own + held(["osprey"], 6))
    with pytest.raises(InputError, match=r"osprey.*round 'v1'.*'held-5'"):
        standings_of(src)
    stored.unlink()
    assert checked(folder, src).is_accepted


def test_a_damaged_round_is_no_fault_of_the_submission(tmp_path):
    src = write_snapshot(tmp_path / "src", TABLE, files={"rounds/v1.json": "{"})
    with pytest.raises(CheckFailed, match="does not build"):
        checked(submit(tmp_path), src)
