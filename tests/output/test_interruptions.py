"""A build can stop between any two changes to the folder. These tests stop it at each."""

import errno
import itertools
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from sceneboard.problems import SceneboardError
from tests.output.sites import broken_pages, site_files, tree, write

EDITIONS = {"one": {}, "two": {"gallery": False}, "three": {"scenes": 0}}


def build(edition, out):
    return write(site_files(edition, **EDITIONS[edition]), out, title=edition)


@pytest.fixture
def finished(tmp_path):
    """What each edition's folder holds after an undisturbed build."""
    for edition in EDITIONS:
        build(edition, tmp_path / edition)
    return {edition: listing(tmp_path / edition) for edition in EDITIONS}


def listing(folder):
    return tree(folder), sorted(path.relative_to(folder) for path in folder.rglob("*"))


def states_during(edition, out):
    """Build, and return a copy of the folder from before each change: what a kill there would leave."""
    copies, copying = [], False

    def watched(real):
        def call(*arguments, **options):
            nonlocal copying
            if not copying and out.exists():
                copying = True
                copies.append(shutil.copytree(out, out.with_name(f"{out.name}-{len(copies)}")))
                copying = False
            return real(*arguments, **options)

        return call

    with pytest.MonkeyPatch.context() as patch:
        for name in ("replace", "unlink", "mkdir", "rmdir"):
            patch.setattr(os, name, watched(getattr(os, name)))
        build(edition, out)
    assert len(copies) > 5
    return copies


@pytest.mark.parametrize("following", EDITIONS)
@pytest.mark.parametrize("earlier", [None, "one"])
def test_a_kill_at_any_point_leaves_working_pages_and_any_build_can_follow(
    tmp_path, finished, earlier, following
):
    out = tmp_path / "site"
    if earlier:
        build(earlier, out)
    for state in states_during("two", out):
        assert not broken_pages(tree(state)), state
        assert (state / "index.html").exists() or not earlier
        build(following, state)
        assert listing(state) == finished[following], state


@pytest.mark.slow
def test_two_kills_in_a_row_lose_nothing(tmp_path, finished):
    build("one", tmp_path / "site")
    for first in states_during("two", tmp_path / "site"):
        for second in states_during("three", first):
            assert not broken_pages(tree(second)), second
            build("one", second)
            assert listing(second) == finished["one"], second


def test_a_full_disk_at_any_write_changes_nothing(tmp_path, finished, monkeypatch):
    out, real = tmp_path / "one", Path.write_bytes
    room = 0

    def write_bytes(path, data):
        nonlocal room
        room -= 1
        if room < 0:
            real(path, data[:3])
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return real(path, data)

    monkeypatch.setattr(Path, "write_bytes", write_bytes)
    for writes in itertools.count():
        room = writes
        try:
            build("two", out)
            break
        except SceneboardError as error:
            assert "no room" in str(error)
            assert listing(out) == finished["one"]
    assert writes > 5
    assert listing(out) == finished["two"]


def test_builds_at_once_take_turns(tmp_path, finished):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(build, [*EDITIONS] * 10, itertools.repeat(tmp_path / "site")))
    assert listing(tmp_path / "site") in finished.values()
