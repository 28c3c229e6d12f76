"""How commands write into a snapshot: one command at a time, and whole files only.

Drafts and lock files have names that start with a dot, so a build ignores any that a killed command leaves.
"""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sceneboard.progress import say

_OUR_PREFIX = ".sceneboard-"


@contextmanager
def taking_turns(folder: Path) -> Iterator[None]:
    """Wait until no other command or thread is writing to `folder`, and keep them out during the block.

    Read what you are about to change inside the block too. The folder is made if need be. The lock ends
    with its process. It is not re-entrant: do not nest two blocks on one folder.

        with taking_turns(folder):
            write_whole(folder / "log.txt", (folder / "log.txt").read_bytes() + b"one more")
    """
    from filelock import FileLock, Timeout  # Slow to import, and a build never takes this lock.

    folder.mkdir(parents=True, exist_ok=True)
    # A lock on a file also holds between the machines of a cluster, where one on the folder does not.
    lock = FileLock(folder / f"{_OUR_PREFIX}turn.lock")
    try:
        held = lock.acquire(timeout=1)
    except Timeout:
        say(f"Waiting for another Sceneboard command to finish with {folder}.")
        held = lock.acquire()
    with held:
        yield


def is_vacant(folder: Path) -> bool:
    """Whether `folder` is absent, or holds nothing but this module's own locks and drafts."""
    if not folder.is_dir():
        return not os.path.lexists(folder)
    return all(entry.name.startswith(_OUR_PREFIX) for entry in folder.iterdir())


def write_whole(path: Path, data: bytes) -> None:
    """Make or replace a file, and its folders. Readers see the old content or the new, never a part."""
    with _drafted(path, data) as draft:
        # A file that names private cases may be for its owner's eyes only.
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        draft.replace(path)


def write_new(path: Path, data: bytes) -> bool:
    """As `write_whole`, but leave alone whatever has that name already. Returns whether it wrote.

    Call it inside `taking_turns`, so that no other command takes the name after it was found free.
    """
    with _drafted(path, data) as draft:
        is_free = not os.path.lexists(path)
        if is_free:
            draft.replace(path)
        return is_free


@contextmanager
def _drafted(path: Path, data: bytes) -> Iterator[Path]:
    # Beside the file, since only a rename within one file system is atomic.
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{_OUR_PREFIX}{secrets.token_hex(8)}.part")
    try:
        draft.write_bytes(data)
        yield draft
    finally:
        draft.unlink(missing_ok=True)
