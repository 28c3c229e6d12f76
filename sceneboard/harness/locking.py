"""Keeps two commands from paying a provider for the same work."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from sceneboard.problems import InputError, Problem


@contextmanager
def sole_holder(lock: Path, refusal: str) -> Iterator[None]:
    """Hold the lock file during the block. A second command is refused with that message, not queued."""
    lock.parent.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(lock).acquire(timeout=0)
    except Timeout as error:
        raise InputError(Problem(lock.parent, "", refusal, "wait for that to end.")) from error
    with held:
        yield
