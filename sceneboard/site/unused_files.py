"""Finds the files in a snapshot that a build did not use. docs/snapshot.md states the rules."""

import os
import re
from pathlib import Path

from sceneboard.artifacts.side_files import collision_meshes
from sceneboard.cache import Cache
from sceneboard.files import Account
from sceneboard.model.trial import FRAMES
from sceneboard.output.record import RECORD_NAME
from sceneboard.snapshot import Snapshot
from sceneboard.snapshot.withheld_files import mark_side_files, mark_withheld_files

_NOT_RESULTS = re.compile(
    "|".join(
        (
            # Hidden files, and what Office, Windows and macOS leave behind.
            r"(.*/)?(\.[^/]*|~\$[^/]*|Thumbs\.db|desktop\.ini|__MACOSX)",
            # A repository's own papers.
            r"(?i:README|LICEN[CS]E|NOTICE|CITATION|CHANGELOG)(?i:\.(md|txt|rst|cff|bib))?",
            # What `run` keeps, and what commands write by default when they are run inside the snapshot.
            rf"receipts/[^/]+/[^/]+\.json|{FRAMES}/[^/]+\.(png|jpe?g|webp)|build/(cache|logs|preview|qa)",
        )
    ),
    re.DOTALL,
)
_SCORERS_FOLDERS = ("tasks", "answers")
"""The scorer names the files that it leaves out of these."""


def unused_files(snapshot: Snapshot, account: Account, cache: Cache) -> list[str]:
    """Their paths from the top of the snapshot. Call it once every step has read what it needs."""
    for folder in filter(Path.is_dir, (snapshot.folder / name for name in _SCORERS_FOLDERS)):
        account.add(folder)
    mark_withheld_files(snapshot)
    caches = {os.path.realpath(cache.folder / name) for name in ("blobs", "entries")}

    def passes_over(relative: str, entry: os.DirEntry[str]) -> bool:
        if _NOT_RESULTS.fullmatch(relative):
            return True
        return entry.is_dir(follow_symlinks=False) and (entry.path in caches or _is_built_site(entry))

    unused = account.unused(snapshot.folder, passes_over)
    if unused and snapshot.private_artifacts:
        # This opens scenes that the site does not need, so it waits until there is something to explain.
        mark_side_files(snapshot, cache)
        unused = account.unused(snapshot.folder, passes_over)
    return _without_collision_meshes(unused, snapshot) if unused else []


def _without_collision_meshes(unused: list[str], snapshot: Snapshot) -> list[str]:
    paths = {each.path for each in (*snapshot.artifacts, *snapshot.private_artifacts) if each.kind == "mesh"}
    robots = [path for path in paths if path.suffix.lower() == ".urdf"]
    endings = tuple({f"/{mesh}" for robot in robots for mesh in collision_meshes(robot)})
    return [name for name in unused if not f"/{name}".endswith(endings)]


def _is_built_site(folder: os.DirEntry[str]) -> bool:
    return os.path.lexists(f"{folder.path}/{RECORD_NAME}")
