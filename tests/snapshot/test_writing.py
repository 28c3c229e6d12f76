import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from sceneboard.writing import is_vacant, taking_turns, write_new, write_whole


def visible(folder):
    return [path.name for path in folder.iterdir() if not path.name.startswith(".")]


def test_writers_that_take_turns_lose_nothing(tmp_path):
    log = tmp_path / "log"
    write_whole(log, b"")

    def append(_):
        with taking_turns(tmp_path):
            before = log.read_bytes()
            time.sleep(0.01)
            write_whole(log, before + b"x")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(append, range(4)))
    assert (log.read_bytes(), visible(tmp_path)) == (b"xxxx", ["log"])


def test_a_writer_killed_mid_file_leaves_nothing_visible_and_frees_the_folder(tmp_path):
    script = """
import os, pathlib, sys
from sceneboard.writing import taking_turns, write_new
pathlib.Path.write_bytes = lambda path, data: (path.touch(), os._exit(9))
with taking_turns(pathlib.Path(sys.argv[1])):
    write_new(pathlib.Path(sys.argv[1], "view.webp"), b"picture")
"""
    assert subprocess.run([sys.executable, "-c", script, tmp_path], check=False).returncode == 9
    assert visible(tmp_path) == []
    with taking_turns(tmp_path):
        assert is_vacant(tmp_path)


def test_a_full_disk_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def fill_up(path, data):
        path.touch()
        raise OSError("no space")

    write_whole(tmp_path / "a", b"old")
    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(OSError, match="no space"):
        write_whole(tmp_path / "a", b"new")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("a", b"old")]


def test_a_new_file_replaces_nothing_not_even_a_dangling_link(tmp_path):
    (tmp_path / "link").symlink_to("nowhere")
    wrote = [write_new(tmp_path / name, data) for name, data in [("a", b"1"), ("a", b"2"), ("link", b"3")]]
    assert (wrote, (tmp_path / "a").read_bytes()) == ([True, False, False], b"1")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "link"]


def test_a_folder_with_someone_elses_hidden_file_is_not_vacant(tmp_path):
    (tmp_path / ".git").touch()
    assert [is_vacant(path) for path in (tmp_path, tmp_path / ".git", tmp_path / "new")] == [
        False,
        False,
        True,
    ]


def test_a_replaced_file_keeps_its_permissions(tmp_path):
    path = tmp_path / "site.yaml"
    path.write_text("old")
    path.chmod(0o600)
    write_whole(path, b"new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)
