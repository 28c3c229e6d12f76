"""The threads to which a job hands parts of its work, such as a scene's images."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from typing import Any

# Each thread may hold a decoded 8K image.
_MOST_HELPERS = 8

shared_helpers: ContextVar[Executor | None] = ContextVar("the helpers that jobs share", default=None)


def new_helpers() -> ThreadPoolExecutor:
    """One for each core. None starts before it is needed."""
    return ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_HELPERS))


class _Share(Executor):
    """One job's use of some helpers, which may serve other jobs too."""

    def __init__(self, helpers: Executor) -> None:
        self._helpers = helpers
        self._submitted: list[Future[Any]] = []

    def submit(self, work: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        self._submitted.append(future := self._helpers.submit(work, *args, **kwargs))
        return future

    def drop_queued(self) -> None:
        for future in self._submitted:
            future.cancel()


@contextmanager
def helper_threads() -> Iterator[Executor]:
    """Jobs that run side by side share the threads. What a job has queued is dropped on leaving."""
    shared = shared_helpers.get()
    with nullcontext(shared) if shared else new_helpers() as helpers:
        share = _Share(helpers)
        try:
            yield share
        finally:
            share.drop_queued()
