"""The threads to which a job hands parts of its work, such as a scene's images."""

import os
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar

# Each thread may hold a decoded 8K image.
_MOST_HELPERS = 8

shared_helpers: ContextVar[Executor | None] = ContextVar("the helpers that jobs share", default=None)


def new_helpers() -> ThreadPoolExecutor:
    """One for each core. None starts before it is needed."""
    return ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_HELPERS))


@contextmanager
def helper_threads() -> Iterator[Executor]:
    """Jobs that run side by side share theirs. Others get their own, whose queue is dropped on leaving."""
    if shared := shared_helpers.get():
        yield shared
        return
    own = new_helpers()
    try:
        yield own
    finally:
        own.shutdown(cancel_futures=True)
