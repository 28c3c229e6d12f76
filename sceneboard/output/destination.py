"""Checks and locks the output folder."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sceneboard.output.paths import SITE_FOLDERS
from sceneboard.problems import InputError, Problem
from sceneboard.progress import say

SNAPSHOT_FOLDERS = (
    "scenes", "outputs", "gallery", "grids", "content", "templates", "tasks", "answers", "submissions",
    "rounds",
)  # fmt: skip
ANOTHER_FOLDER = "choose another output folder with --out."


def check_destination(out: Path, sources: Path) -> None:
    """Refuse an output folder in which the site and the snapshot would mix.

    A snapshot in a folder of its own inside the output is fine, and so is the reverse.
    """
    if out.exists() and not out.is_dir():
        raise InputError(Problem(out, "", "the output folder is a file.", ANOTHER_FOLDER))
    if _same_folder(out, sources):
        raise InputError(Problem(out, "", "the output folder is the snapshot itself.", ANOTHER_FOLDER))
    for name in SNAPSHOT_FOLDERS:
        if _lies_in(out, sources / name):
            message = f"the output folder lies in the snapshot's {name}/, which the build reads."
            raise InputError(Problem(out, "", message, ANOTHER_FOLDER))
    for name in (*SITE_FOLDERS, "rounds"):
        if _lies_in(sources, out / name):
            message = f"the snapshot lies in the output folder's {name}/, which the build writes."
            raise InputError(Problem(sources, "", message, f"move the snapshot, or {ANOTHER_FOLDER}"))


def _same_folder(one: Path, other: Path) -> bool:
    try:
        # Only the file system knows whether it ignores letter case.
        return one.samefile(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)  # Path.resolve raises on a link that loops.


def _lies_in(path: Path, folder: Path) -> bool:
    real = Path(os.path.realpath(path))
    return any(_same_folder(above, folder) for above in (real, *real.parents))


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Take turns with other builds and publishes. The lock ends with its process and leaves no file."""
    if sys.platform == "win32":
        from filelock import FileLock

        with FileLock(folder / ".sceneboard-lock"):
            yield
    else:
        import fcntl

        handle = os.open(folder, os.O_RDONLY)
        try:
            try:
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                say(f"Waiting for another Sceneboard command to finish with {folder}.")
                fcntl.flock(handle, fcntl.LOCK_EX)
            yield
        finally:
            os.close(handle)
