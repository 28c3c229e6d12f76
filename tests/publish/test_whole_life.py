"""The sample benchmark from review to its second round, through the commands that its authors would type."""

import json
import shutil
from pathlib import Path

import pytest

from sceneboard.cli import main
from tests.publish.hub import CLIENT_WARNING, SPACE
from tests.rounds.reading import prose, scores, tables, tracks, tree
from tests.snapshots import write_snapshot

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings(CLIENT_WARNING)]

SAMPLE = Path(__file__).parents[2] / "snapshot"
RESULTS = """\
case,detailed,overview,physical,cost
harbour,0.97,0.96,1,1.20
village,0.95,0.94,1,1.05
reading-room,0.98,0.97,1,0.95
winter-camp,0.96,0.95,1,1.40
"""
GOOD = {"model.yaml": "name: Osprey 2\n", "results.csv": RESULTS}
BAD = {
    "winter-camp": {"results.csv": RESULTS.rpartition("winter")[0]},
    "out of range": {"results.csv": RESULTS.replace("0.97,0.96", "0.97,9.6")},
    "verified": {"model.yaml": "name: Osprey 2\nverified: true\n"},
    "Marlin Pro": {"model.yaml": "name: Marlin Pro\n"},
    "site.yaml": {"site.yaml": "title: Mine now\n"},
}
"""How each differs from the good one, by a word that the report on it must have."""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command beside the snapshot, checks its exit status, and returns what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(command, status=0):
        with pytest.raises(SystemExit) as ending:
            main(command.split())
        printed = capsys.readouterr()
        assert ending.value.code == status, printed.err + printed.out
        return printed.out

    return run


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def rerun_of(src):
    """Text-to-Scene again: the same tokens, but every scene a tenth worse as a whole."""
    rows = [row for row in json.loads((src / "components.json").read_text()) if row["model"] != "quillet"]
    return json.dumps(
        [row | {"overview": round(row["overview"] * 0.9, 4)} for row in rows if "overview" in row]
    )


def cost_of(track, model):
    return next(row["cost"] for row in track["rows"] if row["model"] == model)


def test_the_first_round_outlives_a_rerun_submissions_and_a_second_round(tmp_path, site, hub, run):
    src = Path(shutil.copytree(SAMPLE, tmp_path / "snapshot"))
    edit(src / "site.yaml", "The Sceneboard contributors", "Ada Quillfeather")

    # 1. Review, and the paper.
    run("build --anonymous --out review")
    assert not [path for path, data in tree(tmp_path / "review").items() if b"Quillfeather" in data]
    run("export --no-figures --out paper")
    run("build --strict")
    assert "Ada Quillfeather" in (site / "index.html").read_text()
    first_tables, first_tracks = tables(site / "index.html"), tracks(site / "data/leaderboard.json")
    first_takeaways, exported = prose(site / "index.html")[:2], tree(tmp_path / "paper")
    assert tables(tmp_path / "review/index.html") == first_tables
    assert scores(first_tracks["t2s"])["heron-high"] in exported["t2s.tex"].decode()
    assert scores(first_tracks["t2s"])["heron-high"] in first_takeaways[0]
    run("freeze v1 --name Paper")

    # 2. One track is run again, after Heron has halved its prices.
    november = "    - {date: 2026-11-01, input: 5, cached_input: 0.5, output: 30}\n"
    february = "    - {date: 2027-02-01, input: 2.5, cached_input: 0.25, output: 15}\n"
    edit(src / "site.yaml", november, november + february)
    (tmp_path / "rerun.json").write_text(rerun_of(src))
    media = tree(src / "scenes") | tree(src / "gallery")
    run("replace t2s rerun.json --date 2027-03-01")
    assert tree(src / "scenes") | tree(src / "gallery") == media

    # 3. Submissions.
    for at, (word, fault) in enumerate(BAD.items()):
        write_snapshot(tmp_path / f"bad-{at}/osprey", None, files=GOOD | fault)
        assert word in run(f"check bad-{at}/osprey", status=2)
    write_snapshot(tmp_path / "osprey", None, files=GOOD)
    assert "osprey" in run("check osprey").lower()
    shutil.copytree(tmp_path / "osprey", src / "submissions/osprey")

    # 4. The second round goes to the Hub.
    run("freeze v2")
    assert "Joined         osprey: rank 1" in run("diff v1 v2")
    run("build")
    run(f"publish site {SPACE}")
    space = write_snapshot(tmp_path / "space", None, files=hub.files)

    today = tracks(space / "data/leaderboard.json")
    leader = today["t2s"]["rows"][0]
    assert (leader["model"], leader["score_text"], leader["provenance"]) == (
        "osprey",
        "0.966",
        "self-reported",
    )
    assert scores(today["t2s"])["heron-high"] < scores(first_tracks["t2s"])["heron-high"]
    assert cost_of(today["t2s"], "heron-high") == pytest.approx(
        cost_of(first_tracks["t2s"], "heron-high") / 2
    )
    assert today["i2s"]["rows"] == first_tracks["i2s"]["rows"]
    assert tracks(space / "rounds/v2/leaderboard.json") == today

    # 5. The first round's page, prose and exported tables have not moved.
    assert tables(space / "rounds/v1/index.html") == first_tables != tables(space / "index.html")
    assert tracks(space / "rounds/v1/leaderboard.json") == first_tracks
    label = "Describes an earlier evaluation round: Paper ."
    assert prose(space / "index.html")[:2] == [f"{label} {text}" for text in first_takeaways]
    run("export --no-figures --round v1 --out paper-again")
    assert tree(tmp_path / "paper-again") == exported
    run("export --no-figures --out paper-today")
    assert tree(tmp_path / "paper-today")["t2s.tex"] != exported["t2s.tex"]
