"""Works out, without changing anything, what a build must write and remove in the output folder."""

import os
import stat
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from sceneboard.output.destination import ANOTHER_FOLDER
from sceneboard.output.paths import REPOSITORY_FILES, folders_above, folders_of, is_hashed, writing_order
from sceneboard.output.record import RECORD_NAME, FileFacts, Record
from sceneboard.problems import InputError, Problem
from sceneboard.wording import name_some


@dataclass
class WritePlan:
    kept: dict[str, FileFacts] = field(default_factory=dict)
    to_write: list[str] = field(default_factory=list)
    to_remove: list[str] = field(default_factory=list)
    rechecked: bool = False
    """Whether a kept file had to be read, because it was touched after the record was written."""


def plan_changes(files: Mapping[str, bytes | Path], out: Path, record: Record) -> WritePlan:
    """Decide which of `files` to write into `out`, and which of the last build's to remove.

    `record` is what that build left. Nothing is changed yet. Raises InputError if a file that no build wrote
    is in the way.
    """
    recorded = record.paths()
    folders, gone = folders_of(files), recorded - files.keys()
    not_folders = _not_folders(out, folders | folders_of(gone))
    in_the_way = folders & not_folders
    recorded_at = (out / RECORD_NAME).stat().st_mtime_ns if recorded else 0
    plan = WritePlan()

    # 1. Each file is kept, written, left to its user, or blocked by something in the way.
    for path, content in files.items():
        found = _look_at(out, path)
        if found is None:
            plan.to_write.append(path)
        elif not stat.S_ISREG(found.st_mode):
            if path not in REPOSITORY_FILES:
                in_the_way.add(path)
        elif _is_as_recorded(path, content, found, record) and found.st_mtime_ns <= recorded_at:
            plan.kept[path] = record.files[path]
        elif path in REPOSITORY_FILES and _is_users(path, content, out, record):
            continue
        elif facts := _facts_if_equal(out / path, found, content):
            # Taking over an identical file loses nothing, and mends a folder whose record was lost.
            plan.kept[path] = facts
            plan.rechecked = True
        elif path in recorded:
            plan.to_write.append(path)
        else:
            in_the_way.add(path)
    plan.to_write.sort(key=writing_order)

    # 2. Refuse before anything changes.
    if in_the_way:
        message = f"the site would replace what no build wrote here: {name_some(sorted(in_the_way))}."
        raise InputError(Problem(out, "", message, f"move that out of the way, or {ANOTHER_FOLDER}"))

    # 3. What an earlier build wrote, and this one does not, goes.
    for path in sorted(gone, key=writing_order, reverse=True):
        if not_folders.isdisjoint(folders_above(path)) and _is_leftover(path, out, record):
            plan.to_remove.append(path)
    return plan


def _look_at(out: Path, path: str) -> os.stat_result | None:
    try:
        return os.lstat(f"{out}/{path}")  # Making a Path would take longer than the looking.
    except (FileNotFoundError, NotADirectoryError):
        return None


def _not_folders(out: Path, folders: Iterable[str]) -> set[str]:
    """Files and symbolic links that stand where the site has a folder."""
    found = {name: _look_at(out, name) for name in folders}
    return {name for name, facts in found.items() if facts and not stat.S_ISDIR(facts.st_mode)}


def size_of(content: bytes | Path) -> int:
    """The size of a site's file, given as its bytes or as a path to copy."""
    return len(content) if isinstance(content, bytes) else content.stat().st_size


def _is_as_recorded(path: str, content: bytes | Path, found: os.stat_result, record: Record) -> bool:
    facts = record.files.get(path)
    if facts is None or path in record.unfinished or facts.size != found.st_size:
        return False
    # A hashed name vouches for the content, so a large source need not be read.
    return (is_hashed(path) and isinstance(content, Path)) or FileFacts.of(content) == facts


def _facts_if_equal(file: Path, found: os.stat_result, content: bytes | Path) -> FileFacts | None:
    if found.st_size != size_of(content):
        return None
    facts = FileFacts.of(content)
    return facts if FileFacts.of(file) == facts else None


def _is_users(path: str, content: bytes | Path, out: Path, record: Record) -> bool:
    """A README or .gitattributes is the user's if they wrote it, or edited the generated one."""
    present = FileFacts.of(out / path)
    emptied = present.size == 0 and path in record.paths()
    return not (emptied or record.wrote(path, present.sha256) or present == FileFacts.of(content))


def _is_leftover(path: str, out: Path, record: Record) -> bool:
    """Whether to remove a file that the site no longer has: not if the user has since made it their own."""
    found = _look_at(out, path)
    if found is None:
        # An interrupted build may have left the file's folder behind.
        return True
    if not stat.S_ISREG(found.st_mode):
        return False
    return is_hashed(path) or record.wrote(path, FileFacts.of(out / path).sha256)
