"""Keeps the cache from growing without end."""

import os
import re
import time
from itertools import groupby
from pathlib import Path

from sceneboard.cache.index import EntryUse, Index, today
from sceneboard.problems import InputError, Problem

VARIABLE = "SCENEBOARD_CACHE_GB"
USUAL_GIGABYTES = 5
MOST_DAYS = 30
BLOCK = 4096
"""The least that a file takes on disk."""
_DAY_SECONDS = 86_400
_OURS = re.compile(r"[0-9a-f]{20}(\.[\w.]+)?|\.sceneboard-\w+\.part")
"""The user may name any folder as the cache, so no other file is ever removed."""


def most_bytes() -> float:
    stated = os.environ.get(VARIABLE, "").strip() or str(USUAL_GIGABYTES)
    if not re.fullmatch(r"\d*\.?\d+", stated):
        raise InputError(Problem(VARIABLE, "", f"{stated!r} is not a number.", "give gigabytes, such as 20."))
    return float(stated) * 1e9


def prune(index: Index, blobs: Path, limit: float) -> None:
    """Drop what has not been used for MOST_DAYS, and then the oldest days' work until the rest fits.

    What was used today or yesterday stays, since another command may be at work on it.
    """
    stamp = index.folder / "pruned"
    is_done_today = stamp.exists() and stamp.read_bytes() == str(today()).encode()
    if not index.exists() or (is_done_today and index.weight() <= limit):
        return
    files = {entry.name: entry.stat() for entry in _our_files(blobs)}
    rows = index.rows()
    sizes = {name: max(found.st_size, BLOCK) for name, found in files.items()}
    if (day := _latest_day_to_drop(rows, sizes, limit)) is not None:
        index.drop_through(day)

    # A new blob may belong to an entry that is yet to be stored.
    needed, long_ago = {name for row in index.rows() for name in row.blobs}, time.time() - _DAY_SECONDS
    for name in files.keys() - needed:
        if files[name].st_mtime < long_ago:
            (blobs / name).unlink(missing_ok=True)
    # A cache from before the index has a file for each entry.
    for entry in _our_files(index.folder):
        Path(entry).unlink(missing_ok=True)
    stamp.write_text(str(today()))


def _our_files(folder: Path) -> list[os.DirEntry[str]]:
    entries = os.scandir(folder) if folder.is_dir() else ()
    return [entry for entry in entries if _OURS.fullmatch(entry.name) and entry.is_file()]


def _latest_day_to_drop(rows: list[EntryUse], sizes: dict[str, int], limit: float) -> int | None:
    """Takes each blob out of `sizes` as it is counted, so that one that entries share counts once."""
    total = 0
    for day, own in groupby(rows, key=lambda row: row.used):
        total += sum(row.size + sum(sizes.pop(name, 0) for name in row.blobs) for row in own)
        if day < today() - MOST_DAYS or (total > limit and day < today() - 1):
            return int(day)
    return None
