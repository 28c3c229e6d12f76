"""Works out, without changing anything, what a build must write and remove in the output folder."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from sceneboard.files.look import Look, look_at
from sceneboard.files.looking_ahead import NO_FILES, Looking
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


class NotStanding(Exception):
    """A file that was to be left standing is missing, or has been touched."""


def plan_changes(
    files: Mapping[str, bytes | Path], out: Path, record: Record, standing: Looking = NO_FILES
) -> WritePlan:
    """Decide which of `files` to write into `out`, and which of the last build's to remove.

    `record` is what that build left. Nothing is changed yet. Raises InputError if a file that no build wrote
    is in the way, and NotStanding unless each of `standing` can be kept.
    """
    recorded = record.paths()
    folders, gone = folders_of([*files, *standing.paths]), recorded.difference(files, standing.paths)
    not_folders = _not_folders(out, folders | folders_of(gone))
    in_the_way = folders & not_folders
    recorded_at = (out / RECORD_NAME).stat().st_mtime_ns if recorded else 0
    plan = WritePlan(_standing_facts(standing, record, recorded_at))

    # 1. Each file is kept, written, left to its user, or blocked by something in the way.
    for path, content in files.items():
        found = look_at(f"{out}/{path}")  # Making a Path would take longer than the looking.
        if found is None:
            plan.to_write.append(path)
            continue
        is_file, size = found[:2]
        if not is_file:
            if path not in REPOSITORY_FILES:
                in_the_way.add(path)
        elif (facts := _untouched(path, found, record, recorded_at)) and _is_content(facts, path, content):
            plan.kept[path] = facts
        elif path in REPOSITORY_FILES and _is_users(path, content, out, record):
            continue
        elif facts := _facts_if_equal(out / path, size, content):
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


def _standing_facts(standing: Looking, record: Record, recorded_at: int) -> dict[str, FileFacts]:
    kept = {}
    for path, found in zip(standing.paths, standing.wait(), strict=True):
        if not (facts := _untouched(path, found, record, recorded_at)):
            raise NotStanding(path)
        kept[path] = facts
    return kept


def _not_folders(out: Path, folders: Iterable[str]) -> set[str]:
    """Files and symbolic links that stand where the site has a folder."""
    there = (name for name in folders if os.path.lexists(out / name))
    return {name for name in there if (out / name).is_symlink() or not (out / name).is_dir()}


def size_of(content: bytes | Path) -> int:
    """The size of a site's file, given as its bytes or as a path to copy."""
    return len(content) if isinstance(content, bytes) else content.stat().st_size


def _untouched(path: str, found: Look, record: Record, recorded_at: int) -> FileFacts | None:
    """What the record says of the file at `path`, if that is still the one that the last build left."""
    if not found or not (facts := record.files.get(path)) or path in record.unfinished:
        return None
    is_file, size, changed_at, _, _ = found
    return facts if is_file and size == facts.size and changed_at <= recorded_at else None


def _is_content(facts: FileFacts, path: str, content: bytes | Path) -> bool:
    # A hashed name vouches for the content, which then need not be read.
    return is_hashed(path) or FileFacts.of(content) == facts


def _facts_if_equal(file: Path, size: int, content: bytes | Path) -> FileFacts | None:
    if size != size_of(content):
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
    found = look_at(f"{out}/{path}")
    if found is None:
        # An interrupted build may have left the file's folder behind.
        return True
    is_file = found[0]
    return is_file and (is_hashed(path) or record.wrote(path, FileFacts.of(out / path).sha256))
