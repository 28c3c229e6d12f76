"""Prepares the process for jobs that each need a few large arrays."""

import functools


@functools.cache
def reuse_large_blocks() -> None:
    """Spare most page faults: glibc hands large blocks back to the system, until it has freed a larger one.

    mallopt(3) describes this under M_MMAP_THRESHOLD. The block is never touched, so it costs nothing.
    """
    bytes(32_000_000)
