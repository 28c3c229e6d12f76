"""Decides where a snapshot's links and paths may lead.

Only the user widens that, by allowing a folder or by naming a snapshot that lies in the Hub's cache.
Nothing inside a snapshot has a say.
"""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path

from sceneboard.problems import InputError, Problem

Folders = str | Path | Iterable[str | Path]
"""One folder, or several."""

# As huggingface_hub lays out its cache: <cache>/datasets--owner--name/snapshots/<revision>/.
_HUB_REPOSITORY = re.compile(r"[a-z]+s--.+")
_SHARED_BLOB = re.compile(r"blobs/([0-9a-f]{2})/\1[0-9a-f]{62}")

# A new thread starts without it, and so refuses links: hand it a `contextvars.copy_context()`.
_allowed: ContextVar[tuple[Path, ...]] = ContextVar("folders that links may lead to", default=())


@contextmanager
def allowing_links(folders: Folders) -> Iterator[None]:
    """Within the block, in this thread, a snapshot's links may also lead into these folders.

    For example:

        with sceneboard.allowing_links("/scratch/runs"):
            sceneboard.render("snapshot")
    """
    folders = [folders] if isinstance(folders, str | Path) else list(folders)
    for folder in folders:
        # Path("") is the current folder, which an unset shell variable must not allow.
        if not os.path.isdir(folder):  # noqa: PTH112
            fix = "give --allow-links the folder that the links lead into."
            raise InputError(Problem(folder or "--allow-links", "", "there is no such folder.", fix))
    token = _allowed.set((*_allowed.get(), *map(_real, folders)))
    try:
        yield
    finally:
        _allowed.reset(token)


def allowed_folders() -> tuple[Path, ...]:
    """Those that `allowing_links` has allowed, to hand on to another process."""
    return _allowed.get()


def is_in_reach(path: str | Path, folder: Path) -> bool:
    """Whether the snapshot in `folder` may use what `path` leads to."""
    target, places = _real(path), (_real(folder), *_allowed.get())
    return any(target.is_relative_to(place) or _is_hub_file(Path(path), target, place) for place in places)


def is_hub_link(link: Path, folder: Path) -> bool:
    """Whether `link` is only the way in which the Hub's cache stores a file of `folder`."""
    return _is_hub_file(link, _real(link), _real(folder))


def out_of_reach(paths: Sequence[Path]) -> Problem:
    """One problem for any number of paths that are not in reach."""
    first, others = paths[0], len(paths) - 1
    if not first.is_symlink():
        message = "this leads outside the snapshot."
    elif not others:
        message = f"this link leads outside the snapshot, to {_real(first)}."
    else:
        message = f"this link and {others:,} more lead outside the snapshot, this one to {_real(first)}."
    fix = "copy it into the snapshot or, if you trust the snapshot, name that place with --allow-links DIR."
    return Problem(first, "", message, fix)


def _real(path: str | Path) -> Path:
    return Path(os.path.realpath(path))  # Unlike Path.resolve, it takes a link that loops.


def _is_hub_file(link: Path, target: Path, place: Path) -> bool:
    """Whether `link` lies in `place`, and is how the Hub's cache stores a file of the repository around it.

    Resolved paths are compared with unresolved ones, so a `blobs` that is itself a link matches nothing.
    """
    repository = _hub_repository(place)
    if repository is None or not link.is_symlink():
        return False
    beside = _real(link.parent)
    blob = beside / link.readlink()
    if not beside.is_relative_to(place) or _real(blob.parent) != repository / "blobs":
        return False
    if target.parent == repository / "blobs":
        return True
    # A large file's blob is a link in turn, into a store that all the cache's repositories share.
    cache = repository.parent
    return target.is_relative_to(cache) and bool(_SHARED_BLOB.fullmatch(target.relative_to(cache).as_posix()))


@lru_cache(maxsize=64)
def _hub_repository(place: Path) -> Path | None:
    """The cached repository of which `place` is a revision, or a folder in one."""
    for above in place.parents:
        if above.name == "snapshots" and _HUB_REPOSITORY.fullmatch(above.parent.name):
            return above.parent
    return None
