"""Hands jobs to a Dask scheduler, which queues them and runs again those of a worker that dies."""

import secrets
from concurrent.futures import CancelledError, Future
from contextvars import copy_context
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any

import distributed

from sceneboard.cache import Cache
from sceneboard.executor.caches import store_all
from sceneboard.executor.likeness import sighting, software
from sceneboard.executor.parcels import unwrap, wrap
from sceneboard.executor.threads import Job, Result
from sceneboard.executor.worker import JobReport, Terms, run_job
from sceneboard.files import mark_used
from sceneboard.files.links import allowed_folders
from sceneboard.files.submitted import as_written, considered_submission
from sceneboard.problems import InputError, Problem, SceneboardError
from sceneboard.progress import say
from sceneboard.writing import write_whole

_AGAIN = "then run the command again; finished work is in the cache."


class Cluster:
    """A connection to a scheduler. Closing it leaves the scheduler and its workers running."""

    def __init__(self, address: str) -> None:
        fix = "give a running Dask scheduler's address, such as tcp://10.0.0.5:8786."
        # Without an address, Dask would start a cluster of its own here.
        if not address.strip():
            raise InputError(Problem("--cluster", "", "the address is empty.", fix))
        try:
            self.client = distributed.Client(address, set_as_default=False, name="sceneboard")
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise InputError(
                Problem(address, "", f"no scheduler could be reached ({error}).", fix)
            ) from error
        self.address = address
        if not self.client.nthreads():
            say(f"The scheduler at {address} has no workers yet. Any slow work will wait for them.")

    def executor(self, cache: Cache, at_once: int) -> "ClusterExecutor":
        return ClusterExecutor(self, cache, at_once)

    def close(self) -> None:
        self.client.close()


class ClusterExecutor:
    """Stores each job's entries as soon as it ends, so a command that is stopped has lost none."""

    shares_memory = False

    def __init__(self, cluster: Cluster, cache: Cache, at_once: int) -> None:
        self._cluster, self._cache = cluster, cache
        marker = cache.folder.absolute() / f".sceneboard-{secrets.token_hex(8)}.part"
        submission = considered_submission()
        self._terms = Terms(
            marker, at_once, allowed_folders(), submission and as_written(submission), software()
        )
        self._running: dict[Future[Any], distributed.Future] = {}
        """Dask drops a job once nothing refers to it."""
        self._lock = Lock()

    def submit(self, job: Job[Result], subject: object) -> Future[Result]:
        terms = self._terms
        if not terms.marker.exists():
            write_whole(terms.marker, b"")
        parcel, spellings = wrap(job)
        needed = (str(terms.marker), *map(str, terms.allowed_folders), *spellings)
        sightings = {path: sighting(path) for path in needed}
        if self._cluster.client.status != "running":
            raise self._lost()
        # Dask looks inside arguments for tasks of its own, but not inside a function.
        task = partial(run_job, parcel, sightings, terms)
        remote = self._cluster.client.submit(task, key=f"sceneboard-{secrets.token_hex(16)}")
        future: Future[Result] = Future()
        self._running[future] = remote
        # Dask calls back in a thread of its own, which lacks the account of used files.
        context = copy_context()
        remote.add_done_callback(lambda done: context.run(self._settle, future, subject, spellings, done))
        return future

    def close(self) -> None:
        with self._lock:
            for future, remote in self._running.items():
                future.cancel()
                remote.release()
            self._running.clear()
        self._terms.marker.unlink(missing_ok=True)

    def _settle(
        self, future: Future[Any], subject: object, spellings: dict[str, Path], remote: distributed.Future
    ) -> None:
        try:
            report = self._report(remote, subject)
            store_all(report.entries, self._cache)
            for location in report.used:
                mark_used(Path(location))
            result, failure = unwrap(report.outcome, self._cache, spellings)
        except Exception as error:
            result, failure = None, error
        with self._lock:
            if self._running.pop(future, None) is None:
                return
        if failure:
            future.set_exception(failure)
        else:
            future.set_result(result)

    def _report(self, remote: distributed.Future, subject: object) -> JobReport:
        try:
            report: JobReport = remote.result()
        except distributed.KilledWorker as error:
            message = f"{error.allowed_failures + 1} workers died while they had this, perhaps for memory."
            fix = f"look at their logs, and give them more memory or time, {_AGAIN}"
            raise SceneboardError(str(Problem(str(subject), "", message, fix))) from error
        except (CancelledError, OSError, distributed.client.ClosedClientError) as error:
            raise self._lost() from error
        return report

    def _lost(self) -> SceneboardError:
        problem = Problem(self._cluster.address, "", "the scheduler was lost.", f"start it, {_AGAIN}")
        return SceneboardError(str(problem))
