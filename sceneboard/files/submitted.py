"""Tells which files are a submission's. They come from strangers, and may name nothing outside it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from sceneboard.files.links import allowing_links

SUBMISSIONS = "submissions"

# A new thread starts without it: hand it a `contextvars.copy_context()`.
_considered: ContextVar[Path | None] = ContextVar("the submission being read", default=None)


@contextmanager
def considering(submission: Path) -> Iterator[None]:
    """Within the block this folder, wherever it lies, is the snapshot's one submission."""
    token = _considered.set(submission)
    try:
        with allowing_links(submission):
            yield
    finally:
        _considered.reset(token)


def considered_submission() -> Path | None:
    """The folder given to `considering`, to hand on to another process."""
    return _considered.get()


def submission_folders(snapshot: Path) -> list[Path]:
    """In name order. A link is never one of them."""
    if considered := _considered.get():
        return [considered]
    top = snapshot / SUBMISSIONS
    if top.is_symlink() or not top.is_dir():
        return []
    visible = (path for path in sorted(top.iterdir()) if not path.name.startswith("."))
    return [path for path in visible if path.is_dir() and not path.is_symlink()]


def submission_of(path: Path, snapshot: Path) -> Path | None:
    """The folder of the submission that holds `path`, if any does."""
    if not _considered.get() and SUBMISSIONS not in os.path.abspath(path):  # noqa: PTH100
        return None  # The usual case, at a tenth of the cost.
    place, top = as_written(path), as_written(snapshot / SUBMISSIONS)
    if (considered := _considered.get()) and place.is_relative_to(as_written(considered)):
        return as_written(considered)
    return top / place.relative_to(top).parts[0] if place.parent.is_relative_to(top) else None


def as_written(path: Path) -> Path:
    """The absolute path, with `..` worked out and no look at the disk. A submission holds no links."""
    return Path(os.path.abspath(path))  # noqa: PTH100
