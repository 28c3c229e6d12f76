"""Gives each step the executor that the user chose. Dask is imported only for a cluster."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from sceneboard.cache import Cache
from sceneboard.executor.caches import NotCached, RecallingCache
from sceneboard.executor.threads import Job, JobExecutor, Result, ThreadExecutor
from sceneboard.problems import InputError, Problems, require_extra
from sceneboard.progress import progress

if TYPE_CHECKING:
    from sceneboard.executor.cluster import Cluster

_cluster: ContextVar["Cluster | None"] = ContextVar("the cluster that runs jobs", default=None)


@contextmanager
def using_cluster(address: str) -> Iterator[None]:
    """Within the block, in this thread, the Dask scheduler at `address` does the slow work.

    Its workers must see the snapshot and the cache at the same paths. For example:

        with sceneboard.using_cluster("tcp://10.0.0.5:8786"):
            sceneboard.build("snapshot")
    """
    require_extra("cluster", "distributed", "--cluster")
    from sceneboard.executor.cluster import Cluster

    with closing(Cluster(address)) as cluster:
        token = _cluster.set(cluster)
        try:
            yield
        finally:
            _cluster.reset(token)


def is_on_cluster() -> bool:
    return _cluster.get() is not None


def open_executor(cache: Cache, at_once: int) -> "closing[JobExecutor]":
    """An executor for a `with` block. No process, here or in a cluster, runs more than `at_once` jobs."""
    cluster = _cluster.get()
    return closing(cluster.executor(cache, at_once) if cluster else ThreadExecutor(cache, at_once))


def run_cached(
    label: str, jobs: Mapping[Path, Job[Result]], cache: Cache, problems: Problems, at_once: int = 1
) -> dict[Path, Result]:
    """Each file's result, in order. One that fails is reported to `problems`, and left out.

    The jobs do all their slow work in `cache.remember`, so the executor gets only those with some to do.
    With no `label`, there is no progress bar.
    """
    results, recalling = {}, RecallingCache(cache)
    with open_executor(cache, at_once) as executor, progress(label, len(jobs) if label else 0) as advance:

        def start(path: Path, job: Job[Result]) -> Callable[[], Result]:
            if executor.shares_memory and at_once == 1:
                # In this thread, Ctrl-C stops a long job at once.
                return partial(job, cache)
            return _recalled(job, recalling) or executor.submit(job, path).result

        started = {path: start(path, job) for path, job in jobs.items()}
        for path in jobs:
            with problems.collecting():
                # A failed job holds all that it had read, for as long as it is kept.
                results[path] = started.pop(path)()
            advance()
    return results


def _recalled(job: Job[Result], cache: RecallingCache) -> Callable[[], Result] | None:
    """What gives the job's outcome, if that takes no slow work."""
    attempt = partial(job, cache)
    try:
        result = attempt()
    except NotCached:
        return None
    except InputError:
        return attempt
    return lambda: result
