"""What an executor does, and the one that does it on this machine."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import Protocol, TypeVar

from sceneboard.cache import Cache
from sceneboard.executor.helpers import new_helpers, shared_helpers

Result = TypeVar("Result")
Job = Callable[[Cache], Result]


class JobExecutor(Protocol):
    @property
    def shares_memory(self) -> bool:
        """Whether jobs run in this process, and so may share what they have opened."""

    def submit(self, job: Job[Result], subject: object) -> Future[Result]:
        """Start a job. `subject`, such as its file, names it in a message."""

    def close(self) -> None:
        """Drop the jobs that have not started."""


class ThreadExecutor:
    shares_memory = True

    def __init__(self, cache: Cache, at_once: int) -> None:
        self._cache, self._pool, self._helpers = cache, ThreadPoolExecutor(at_once), new_helpers()

    def submit(self, job: Job[Result], subject: object) -> Future[Result]:
        # The context holds the allowed links, and the account of used files.
        context = copy_context()
        context.run(shared_helpers.set, self._helpers)
        return self._pool.submit(context.run, job, self._cache)

    def close(self) -> None:
        # A job that loses its helpers ends early, so Ctrl-C need not wait for the whole of a scene.
        self._pool.shutdown(wait=False, cancel_futures=True)
        self._helpers.shutdown(cancel_futures=True)
        self._pool.shutdown()
