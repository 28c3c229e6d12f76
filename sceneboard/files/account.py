"""Keeps account of the files that a build used, to set against those that are there."""

# Paths are text here: with 50,000 files, making a Path of each would take longer than all the rest.
# ruff: noqa: PTH112, PTH114, PTH115, PTH118, PTH120

import os
import stat
import unicodedata
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from operator import attrgetter
from pathlib import Path

from sceneboard.files.links import is_in_reach

Skipper = Callable[[str, os.DirEntry[str]], bool]
"""Says whether to pass over a file or folder, given its path from the snapshot's top and its entry."""


class Account:
    """Knows a file by its location: its folder with all links resolved, then its own name.

    So `a/../b.bin` is `b.bin`, while two links to one file, as the Hub's cache has them, stay two files.
    """

    def __init__(self) -> None:
        self._real_folders: dict[str, str] = {}
        self._used: set[str] = set()
        self._alike: dict[str, set[str]] = defaultdict(set)
        """The used locations that may be spelt as a person typed them, under their `_loosely` spelt form."""
        self._flat_folders: dict[str, list[str]] = {}
        """The locations in each listed folder that holds only ordinary files."""

    def add(self, path: str | Path) -> None:
        self._add_location(self._location(os.fspath(path)))

    def add_listed(self, paths: Iterable[str]) -> None:
        """The quick way to add paths that are spelt as their folders list them."""
        self._used.update(map(self._location, paths))

    def add_ordinary_files(self, paths: Iterable[str], folder: str) -> list[os.stat_result | None]:
        """Add each path that is no link, and whose location is in `folder`. Gives its status, or None."""
        top = self._real_folder(folder)
        statuses: list[os.stat_result | None] = []
        for path in paths:
            try:
                status = os.lstat(path)
            except (OSError, ValueError):
                status = None
            if status and stat.S_ISREG(status.st_mode) and (location := self._location(path)).startswith(top):
                self._add_location(location)
                statuses.append(status)
            else:
                statuses.append(None)
        return statuses

    def add_listing(self, folder: str, entries: list[os.DirEntry[str]]) -> None:
        """Keep what a folder holds, so that nothing in it need be looked at again."""
        real = self._real_folder(folder)
        others = [entry for entry in entries if not entry.is_file(follow_symlinks=False)]
        if not others:
            self._flat_folders[real] = [real + entry.name for entry in entries]
        for entry in others:
            if entry.is_dir(follow_symlinks=False):
                self._real_folders[entry.path] = real + entry.name + os.sep

    def locations(self) -> list[str]:
        """All that was used, to add to the account of another process."""
        return list(self._used)

    def unused(self, folder: Path, passes_over: Skipper) -> list[str]:
        """What lies in `folder` and was not used, as sorted paths from there with / between the names.

        A link that cannot be followed, and a folder that cannot be listed, are among them.
        """
        strays: dict[str, str] = {}
        used: set[str] = set()
        for relative, location, is_link, is_used in self._walk(folder, passes_over):
            if is_used:
                used.update(self._chain(location) if is_link else [location])
            else:
                strays.setdefault(location, relative)
        return sorted(relative for location, relative in strays.items() if location not in used)

    def _walk(self, folder: Path, passes_over: Skipper) -> Iterator[tuple[str, str, bool, bool]]:
        """Each file's path from `folder`, its location, whether it is a link, and whether it was used."""
        waiting = deque([("", os.path.realpath(folder), False)])
        seen = set()
        while waiting:
            prefix, real, all_used = waiting.popleft()
            if (real, all_used) in seen:
                continue
            seen.add((real, all_used))
            try:
                entries = _in_name_order(real)
            except OSError:
                yield prefix.rstrip("/"), real, False, all_used
                continue
            for entry in entries:
                relative, is_link = prefix + entry.name, entry.is_symlink()
                if self._is_used_up(entry.path + os.sep) or passes_over(relative, entry):
                    continue
                is_used = all_used or self._has(entry.path)
                if entry.is_dir(follow_symlinks=False):
                    waiting.append((f"{relative}/", entry.path, is_used))
                elif is_link and os.path.isdir(entry) and is_in_reach(entry.path, folder):
                    waiting.append((f"{relative}/", os.path.realpath(entry), is_used))
                else:
                    yield relative, entry.path, is_link, is_used

    def _add_location(self, location: str) -> None:
        self._used.add(location)
        self._alike[_loosely(location)].add(location)

    def _is_used_up(self, folder: str) -> bool:
        """Whether it is known to hold only used files. A large benchmark has 10,000 such folders."""
        locations = self._flat_folders.get(folder)
        return locations is not None and self._used.issuperset(locations)

    def _has(self, location: str) -> bool:
        if location in self._used:
            return True
        # macOS and Windows open a file under other spellings than the one that they list.
        for other in self._alike.get(_loosely(location), ()):
            with suppress(OSError):
                if os.path.samestat(os.lstat(other), os.lstat(location)):
                    return True
        return False

    def _chain(self, location: str) -> list[str]:
        """A link, and all that it leads through and to."""
        chain = []
        while location not in chain:
            chain.append(location)
            if os.path.islink(location):
                location = self._location(os.path.join(os.path.dirname(location), os.readlink(location)))
        return chain

    def _location(self, path: str) -> str:
        # The quick way, for a file in a folder that is known.
        folder, _, name = path.rpartition(os.sep)
        if not (folder and folder in self._real_folders) or (os.altsep and os.altsep in name):
            folder, name = os.path.split(path)
        if name in ("", os.curdir, os.pardir):
            return os.path.realpath(path)
        return self._real_folder(folder) + name

    def _real_folder(self, folder: str) -> str:
        """With all links resolved, and a separator at the end."""
        if (real := self._real_folders.get(folder)) is None:
            real = os.path.realpath(folder) if os.path.islink(folder) else self._location(folder)
            self._real_folders[folder] = real = os.path.join(real, "")
        return real


def _in_name_order(folder: str | Path) -> list[os.DirEntry[str]]:
    return sorted(os.scandir(folder), key=attrgetter("name"))


def _loosely(location: str) -> str:
    return unicodedata.normalize("NFC", location).lower()


# A new thread starts without it: hand it a `contextvars.copy_context()`.
_open_account: ContextVar[Account | None] = ContextVar("account of used files", default=None)


@contextmanager
def keeping_account() -> Iterator[Account]:
    """Gives an account that gains every file that is used within the block."""
    account = Account()
    token = _open_account.set(account)
    try:
        yield account
    finally:
        _open_account.reset(token)


def use_if_plainly_within(names: Collection[str], folder: Path) -> list[os.stat_result | None]:
    """The quick way to admit ordinary files inside `folder`: each counts as used, and gives its status.

    None says only that the whole rule must be asked.
    """
    account = _open_account.get()
    return account.add_ordinary_files(names, str(folder)) if account else [None] * len(names)


def entries_of(folder: str) -> list[os.DirEntry[str]]:
    """All that a folder holds, in name order."""
    entries = _in_name_order(folder)
    if account := _open_account.get():
        account.add_listing(folder, entries)
    return entries


def mark_listed_used(paths: Iterable[str]) -> None:
    """`mark_used` for thousands of files, spelt as their folders list them."""
    if account := _open_account.get():
        account.add_listed(paths)


def mark_used(path: Path) -> None:
    """Count a file as used, or everything in a folder, if an account is being kept."""
    account = _open_account.get()
    if account and "\0" not in str(path):
        account.add(path)
