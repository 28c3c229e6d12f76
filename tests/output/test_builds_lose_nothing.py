"""The promises of `sceneboard build` about its output, through the real command."""

import os
import resource
import shutil
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from sceneboard.cache import Cache
from sceneboard.cli import main
from sceneboard.commands.init.folder import init
from sceneboard.output.record import RECORD_NAME
from tests.output.sites import broken_pages, tree
from tests.snapshots import write_snapshot

SCENEBOARD = [sys.executable, "-m", "sceneboard"]
STOPPED = [sys.executable, Path(__file__).with_name("stopped_build.py")]
SECRET = "outside-the-snapshot"


def arguments(src, out, cache):
    return ["build", "--src", str(src), "--out", str(out), "--cache", str(cache)]


def run(command, **options):
    return subprocess.run(command, capture_output=True, text=True, **options)


def build(src, out, cache):
    """The exit code of the command, run in this process."""
    with pytest.raises(SystemExit) as stopped:
        main(arguments(src, out, cache))
    return stopped.value.code


def make_edition(folder, *, later):
    """Two cases of the sample, with a render. The later edition has other scores, scenes and pictures."""
    init(folder)
    for case in ("stairs", "tower", "courtyard", "table", "pyramid" if later else "arch"):
        shutil.rmtree(folder / "scenes" / case)
    with (folder / "data.csv").open("a", encoding="utf-8") as table:
        for case in ("arch", "stairs", "pyramid", "tower", "courtyard", "table"):
            table.write(f"Iğdır-Ü,{case},{0.9 if later else 0.1},1.25,scored\n")
    with (folder / "site.yaml").open("a", encoding="utf-8") as settings:
        settings.write("date: 2026-03-01\n")
    (folder / "gallery/img/arch/heron").mkdir(parents=True)
    Image.new("RGB", (64, 48), "red" if later else "blue").save(folder / "gallery/img/arch/heron/1.png")
    return folder


@pytest.fixture(scope="module")
def editions(tmp_path_factory):
    """A folder with the snapshots old/ and new/, their sites old-site/ and new-site/, and cache/."""
    folder = tmp_path_factory.mktemp("editions")
    for name in ("old", "new"):
        make_edition(folder / name, later=name == "new")
        assert build(folder / name, folder / f"{name}-site", folder / "cache") == 0
    assert tree(folder / "old-site").keys() - tree(folder / "new-site").keys()
    return folder


@pytest.fixture
def snapshot(editions, tmp_path):
    return shutil.copytree(editions / "new", tmp_path / "snapshot")


@pytest.mark.parametrize(
    "settings",
    [
        {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "TZ": "XXX-14", "PYTHONHASHSEED": "1"},
        pytest.param({"LC_ALL": "C.UTF-8", "TZ": "XXX+12", "PYTHONHASHSEED": "2"}, marks=pytest.mark.slow),
        pytest.param(
            {"LC_ALL": "tr_TR.UTF-8", "TZ": "XXX-5:45", "PYTHONHASHSEED": "3"}, marks=pytest.mark.slow
        ),
    ],
)
def test_the_same_snapshot_gives_the_same_bytes_anywhere(editions, tmp_path, settings):
    # Copied file by file in reverse, so that dates and the order on disk differ too.
    files = dict(sorted(tree(editions / "new").items(), reverse=True))
    folder = write_snapshot(tmp_path / "another place" / "round #2", None, files=files)
    done = run([*SCENEBOARD, "build", "--src", "."], cwd=folder, env=os.environ | settings)
    assert done.returncode == 0, done.stderr
    assert tree(folder / "site") == tree(editions / "new-site")
    assert not any(str(editions).encode() in data for data in tree(editions / "new-site").values())


def test_the_check_for_broken_pages_sees_each_kind_of_missing_file(editions):
    site = tree(editions / "new-site")
    assert broken_pages(site) == []
    for ending in (".css", ".js", ".webp", ".json"):
        rest = {path: data for path, data in site.items() if not path.endswith(ending)}
        assert broken_pages(rest), ending


@pytest.mark.parametrize(
    ("fault", "place", "points"),
    [
        ("kill", "site", 1),
        pytest.param("kill", "site", 12, marks=pytest.mark.slow),
        pytest.param("kill", "cache", 5, marks=pytest.mark.slow),
        pytest.param("full", "site", 3, marks=pytest.mark.slow),
        pytest.param("full", "cache", 3, marks=pytest.mark.slow),
    ],
)
def test_a_stopped_build_leaves_working_pages_and_the_next_succeeds(editions, tmp_path, fault, place, points):
    old, new = tree(editions / "old-site"), tree(editions / "new-site")

    def stopped(name, fault, number):
        site, cache = (
            shutil.copytree(editions / "old-site", tmp_path / name / "site"),
            tmp_path / name / "cache",
        )
        command = [*STOPPED, fault, str(number), tmp_path / name / place]
        return run([*command, *arguments(editions / "new", site, cache)]), site, cache

    changes = int(stopped("whole", "count", 0)[0].stdout.split()[-1])
    # Only the first half of the changes need room. A lone kill falls in the second, among the renames.
    last = changes if fault == "kill" else changes // 3
    for number in np.linspace(1, last, points, dtype=int) if points > 1 else [last * 3 // 4]:
        done, site, cache = stopped(str(number), fault, number)
        assert done.returncode == (-signal.SIGKILL if fault == "kill" else 1), done.stderr
        assert "Traceback" not in done.stderr
        left = tree(site)
        assert broken_pages(left) == []
        assert all(
            left[path] in (old[path], new.get(path)) for path in old if not path.startswith(("assets", "."))
        )
        assert fault == "kill" or left == old
        assert build(editions / "new", site, cache) == 0
        assert tree(site) == new


def test_a_write_that_the_system_cuts_short_changes_nothing(editions, tmp_path):
    site = shutil.copytree(editions / "old-site", tmp_path / "site")
    # While the cache is open here, SQLite's own files exist, and the limit meets the site's files first.
    with closing(Cache(editions / "cache")) as cache:
        cache.recall(["anything"])
        done = run(
            [*SCENEBOARD, *arguments(editions / "new", site, editions / "cache")],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000)),
            env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        )
    assert done.returncode == 1 and "no room" in done.stderr
    assert tree(site) == tree(editions / "old-site")


@pytest.mark.parametrize("rounds", [1, pytest.param(3, marks=pytest.mark.slow)])
def test_two_builds_at_once_leave_one_whole_site(editions, tmp_path, rounds):
    for number in range(rounds):
        site, cache = tmp_path / f"site-{number}", tmp_path / f"cache-{number}"
        builds = [
            subprocess.Popen([*SCENEBOARD, *arguments(editions / n, site, cache)]) for n in ("old", "new")
        ]
        assert [process.wait() for process in builds] == [0, 0]
        assert tree(site) in (tree(editions / "old-site"), tree(editions / "new-site"))


def test_a_build_at_the_top_of_a_checkout_leaves_the_checkout_as_it_was(editions, snapshot, tmp_path):
    theirs = {"README.md": "# Mine", ".gitattributes": "* text", "build.py": "pass", "data/raw.csv": "a,b"}
    before = tree(write_snapshot(tmp_path, None, files=theirs))
    for src in (editions / "old", snapshot):
        assert build(src, tmp_path, editions / "cache") == 0
    assert tree(tmp_path) | {RECORD_NAME: b""} == tree(editions / "new-site") | before | {RECORD_NAME: b""}


@pytest.mark.parametrize(
    "out", ["snapshot", "snapshot/gallery", "snapshot/scenes/site", "link", "theirs", "file"]
)
def test_an_output_folder_that_is_not_ours_to_use_is_refused_untouched(editions, snapshot, tmp_path, out):
    write_snapshot(tmp_path, None, files={"theirs/index.html": "by hand", "file": "a file"})
    (tmp_path / "link").symlink_to(snapshot)
    before = tree(tmp_path)
    assert build(snapshot, tmp_path / out, editions / "cache") == 2
    assert tree(tmp_path) == before


@pytest.fixture
def outside(snapshot, tmp_path):
    """Files that would be valid in a snapshot, beside it."""
    folder = shutil.copytree(snapshot, tmp_path / "outside")
    shutil.copy(folder / "gallery/img/arch/heron/1.png", folder / "picture.png")
    return write_snapshot(
        folder, None, files={"secret.md": SECRET, "templates/index.html": SECRET, "b.bin": bytes(864)}
    )


@pytest.mark.parametrize(
    ("link", "target"),
    [
        ("data.csv", "data.csv"),
        ("site.yaml", "site.yaml"),
        ("scenes", "scenes"),
        ("scenes/arch", "scenes/arch"),
        ("scenes/arch/heron.glb", "scenes/arch/heron.glb"),
        ("gallery", "gallery"),
        ("gallery/img/arch/heron/1.png", "picture.png"),
        ("content/method.md", "secret.md"),
        ("templates", "templates"),
    ],
)
def test_a_link_cannot_pull_in_a_file_from_outside(
    editions, snapshot, outside, tmp_path, capsys, link, target
):
    if (snapshot / link).exists():
        (snapshot / link).rename(tmp_path / "replaced")
    (snapshot / link).symlink_to(outside / target)
    assert build(snapshot, tmp_path / "site", editions / "cache") == 2
    assert "outside the snapshot" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


GLTF_WITH_BUFFER = """{{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0}}],
"meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
"accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}}],
"bufferViews": [{{"buffer": 0, "byteLength": 36}}], "buffers": [{{"byteLength": 36, "uri": "{}"}}]}}"""


@pytest.mark.parametrize("rooted", [False, True])
@pytest.mark.parametrize(
    ("file", "anchor", "text", "target"),
    [
        ("site.yaml", "# logo: logo.svg", "logo: '{}'", "picture.png"),
        ("site.yaml", "name: Pyramid", "images: ['{}']", "picture.png"),
        ("content/method.md", "Misplaced blocks", "![A figure]({})\n\n", "picture.png"),
        ("scenes/arch/input.gltf", "", GLTF_WITH_BUFFER, "b.bin"),
        ("templates/index.html", "", "{{% include '{}' %}}", "secret.md"),
    ],
)
def test_a_path_cannot_pull_in_a_file_from_outside(
    editions, snapshot, outside, tmp_path, capsys, file, anchor, text, target, rooted
):
    path = outside / target if rooted else os.path.relpath(outside / target, (snapshot / file).parent)
    source = (snapshot / file).read_text(encoding="utf-8") if anchor else ""
    assert anchor in source
    write_snapshot(snapshot, None, files={file: source.replace(anchor, text.format(path))})
    assert build(snapshot, tmp_path / "site", editions / "cache") == 2
    assert target in capsys.readouterr().err
    assert not (tmp_path / "site").exists()
