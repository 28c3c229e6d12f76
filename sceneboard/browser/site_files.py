"""Decides which of a folder's files belong to the site."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from sceneboard.cache import content_hash
from sceneboard.output.paths import REPOSITORY_FILES
from sceneboard.output.record import RECORD_NAME, read_record
from sceneboard.problems import InputError, Problem


class _Build(NamedTuple):
    paths: frozenset[str]
    version: str


def require_site(folder: Path) -> None:
    """Raise InputError unless the folder holds a built site."""
    if not (folder / "index.html").is_file():
        fault = "it has no index.html" if folder.is_dir() else "there is no such folder"
        fix = "name the folder that `sceneboard build` wrote."
        raise InputError(Problem(folder, "", f"this is not a built site: {fault}.", fix))
    if (folder / RECORD_NAME).exists():
        read_record(folder)


def site_file(folder: Path, path: str) -> Path | None:
    """The file that a visitor gets for a site-relative path, if any.

    A site may sit among its sources, so where a build left its record, only recorded files count.
    """
    if any(not name or name.startswith(".") or {"\\", ":", "\0"} & set(name) for name in path.split("/")):
        return None
    build = _last_build(folder)
    if build and path not in build.paths:
        return None
    try:
        file = folder.resolve() / path
        # A symbolic link could lead to a source or out of the folder.
        return file if file.resolve() == file and file.is_file() else None
    except (OSError, RuntimeError):
        return None


def site_version(folder: Path) -> str:
    """A text that changes whenever a finished build has changed the site."""
    build = _last_build(folder)
    return build.version if build else ""


def _last_build(folder: Path) -> _Build | None:
    try:
        stat = (folder / RECORD_NAME).stat()
    except FileNotFoundError:
        return None
    return _read_build(folder, (stat.st_ino, stat.st_size, stat.st_mtime_ns))


@lru_cache(maxsize=4)
def _read_build(folder: Path, _record_identity: tuple[int, ...]) -> _Build:
    try:
        record = read_record(folder)
    except InputError:
        return _Build(frozenset(), "")
    version = content_hash(repr(sorted(record.files.items())).encode())
    return _Build(frozenset(record.paths() - set(REPOSITORY_FILES)), version)
