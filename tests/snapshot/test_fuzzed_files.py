"""A snapshot with one damaged file builds or is refused. `attempt(seed, folder)` repeats one."""

import json
import random
import shutil
import warnings
from pathlib import Path

import pytest

import sceneboard
from sceneboard.problems import InputError
from tests.formats.specimens import city
from tests.fuzzing import faults_of, spoil_json, spoil_text
from tests.snapshots import write_snapshot

TABLE = "model,case,score\nheron,barn,0.5\nheron,quay,0.7\nkite,barn,0.4\nkite,quay,0.9\n"
ROUND = Path(__file__).parents[1] / "stored/round-1"
METRICS = "metrics: {psnr: {unit: dB}, time: {unit: min, better: lower}, size: {unit: MB, better: lower}}"
TRIANGLE = "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n"

# The first file of each is the one that gets damaged.
SNAPSHOTS = {
    "markdown": {
        "data.md": "| model | psnr | time | size |\n|---|---|---|---|\n"
        "| heron | **27.4** ± 0.1 | 5h 30m | 26.8 GB |\n| kite | 26.1<sup>1</sup> | 12m | 700 MB |\n",
        "site.yaml": METRICS,
    },
    "pivot": {"data.csv": "case,barn,quay\nmodel,,\nheron,0.5,0.7\nkite,0.4,failed\n"},
    "votes": {
        "votes.csv": "model_a,model_b,winner,case\nheron,tern,a,quay\ntern,kite,tie,quay\n"
        "kite,heron,heron,barn\nheron,tern,b,barn\n"
    },
    "entry": {
        "submissions/osprey/results.csv": "case,score,cost\nbarn,0.81,1.20\nquay,0.79,1.05\n",
        "submissions/osprey/model.yaml": "name: Osprey",
        "data.csv": TABLE,
    },
    "material": {
        "scenes/barn/m.mtl": "newmtl m\nKd 0.5 0.2 0.1\nKe 0 0 1\nNs 30\nd -halo 0.5\nPr 0.3\nPm 1\n",
        "scenes/barn/heron.obj": TRIANGLE,
        "data.csv": TABLE,
    },
    "city": {"scenes/barn/heron.city.json": city(), "data.csv": TABLE},
    "round": {
        name: (ROUND / name).read_text(encoding="utf-8")
        for name in ("rounds/every-kind.json", "data.csv", "site.yaml")
    },
}


def build(folder, files):
    shutil.rmtree(folder / "snapshot", ignore_errors=True)
    with warnings.catch_warnings(action="error", category=RuntimeWarning):
        sceneboard.build(
            write_snapshot(folder / "snapshot", None, files=files), folder / "site", folder / "cache"
        )


def attempt(seed, folder):
    rng = random.Random(seed)
    files = SNAPSHOTS[rng.choice(sorted(SNAPSHOTS))]
    name, text = next(iter(files.items()))
    if name.endswith(".json"):
        value = json.loads(text)
        spoil_json(value, rng)
        damaged = json.dumps(value)
    else:
        damaged = spoil_text(text.encode(), rng)
    try:
        build(folder, files | {name: damaged})
    except InputError as error:
        assert error.problems


@pytest.mark.parametrize("kind", SNAPSHOTS)
def test_the_whole_files_build(tmp_path, kind):
    build(tmp_path, SNAPSHOTS[kind])
    assert (tmp_path / "site/data/leaderboard.json").is_file()


@pytest.mark.parametrize("seeds", [range(40), pytest.param(range(40, 1000), marks=pytest.mark.slow)], ids=str)
def test_a_damaged_file_builds_or_is_refused(tmp_path, seeds):
    assert faults_of("tests.snapshot.test_fuzzed_files", seeds, tmp_path) == {}
