"""Opens one of a snapshot's files."""

import os
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from sceneboard.files.account import mark_used, use_if_plainly_within
from sceneboard.files.links import is_in_reach, out_of_reach
from sceneboard.problems import InputError, Problem, Problems

_LFS_POINTER = b"version https://git-lfs"

Sought = dict[str, os.stat_result | None]
"""Paths as they were asked for, each with its status then, or None if it was refused."""
_sought: ContextVar[Sought | None] = ContextVar("files that `contained` was asked for", default=None)


def contained(path: Path, folder: Path) -> Path:
    """Return `path`, spelt `as_stored`, if it is a file that the snapshot in `folder` may use."""
    stored, status = as_stored(path), None
    try:
        status = use_if_plainly_within([str(stored)], folder)[0] or _use_by_the_whole_rule(stored, folder)
    finally:
        if (sought := _sought.get()) is not None:
            sought.setdefault(str(path), status)
    return stored


def _use_by_the_whole_rule(path: Path, folder: Path) -> os.stat_result:
    if "\0" not in str(path) and not is_in_reach(path, folder):
        raise InputError(out_of_reach([path]))
    if not os.path.isfile(path):  # noqa: PTH113 - unlike Path.is_file, it takes any name
        raise InputError(no_such_file(path))
    mark_used(path)
    return path.stat()


@contextmanager
def noting_sought() -> Iterator[Sought]:
    """Gives a record of what `contained` is asked for within the block."""
    token = _sought.set(sought := Sought())
    try:
        yield sought
    finally:
        _sought.reset(token)


def statuses_of(
    names: Collection[str], folder: Path, problems: Problems | None = None
) -> list[os.stat_result | None]:
    """`contained` for thousands of files: the status of each, or None for one that it would refuse."""
    statuses = use_if_plainly_within(names, folder)
    for at, name in enumerate(names):
        if not statuses[at]:
            with (problems or Problems()).collecting():
                statuses[at] = _use_by_the_whole_rule(as_stored(Path(name)), folder)
    return statuses


def each_contained(paths: Collection[Path], folder: Path, problems: Problems) -> dict[Path, os.stat_result]:
    """The status of each file that may be used. The rest are reported."""
    statuses = statuses_of(list(map(str, paths)), folder, problems)
    return {path: status for path, status in zip(paths, statuses, strict=True) if status}


def as_stored(path: Path) -> Path:
    """`path` as the disk spells it. An accent may be one character in a text and two in a file's name."""
    if str(path).isascii() or os.path.lexists(path):
        return path
    stored = Path()
    for name in path.parts:
        spellings = (name, unicodedata.normalize("NFC", name), unicodedata.normalize("NFD", name))
        stored /= next((spelling for spelling in spellings if os.path.lexists(stored / spelling)), name)
    return stored


def no_such_file(path: Path) -> Problem:
    """The problem to report for a missing file, or for a link that leads nowhere."""
    if os.path.islink(path):  # noqa: PTH114
        message = f"this link leads to {path.readlink()}, where there is no file."
        return Problem(path, "", message, "restore that file, or remove the link.")
    return Problem(path, "", "there is no such file.", "add the file, or correct the path.")


def check_readable(path: Path, most_megabytes: int) -> None:
    """Refuse a file that is too large, or that only stands in for the real one."""
    mark_used(path)
    if path.stat().st_size > most_megabytes * 10**6:
        message = f"the file is larger than the limit of {most_megabytes:,} MB."
        raise InputError(Problem(path, "", message, "remove what the site does not need."))
    with path.open("rb") as file:
        if file.read(len(_LFS_POINTER)) == _LFS_POINTER:
            message = "this is a Git LFS pointer, not the file itself."
            raise InputError(Problem(path, "", message, "run `git lfs pull`."))


def read_text(path: Path, most_megabytes: int) -> str:
    """A UTF-8 file's text. Raises InputError if it is not `check_readable`, or has another encoding."""
    check_readable(path, most_megabytes)
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise not_utf8(path) from error


def not_utf8(path: Path) -> InputError:
    """The error to raise when a file cannot be decoded."""
    fix = 'save it as UTF-8 (in a spreadsheet, choose "CSV UTF-8").'
    return InputError(Problem(path, "", "the text is not UTF-8.", fix))
