"""Runs drawing jobs in a few browsers at once, on this machine or on each of a cluster's."""

import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, as_completed
from contextlib import suppress
from functools import partial
from queue import SimpleQueue

from sceneboard.browser.studio import open_studio
from sceneboard.cache import Cache
from sceneboard.executor import JobExecutor, open_executor
from sceneboard.rendering.jobs import DrawingJob, OrbitJob
from sceneboard.wording import name_some

# One browser leaves cores idle while it loads, transforms vertices and encodes. Each holds a scene in memory.
MOST_BROWSERS = 4
LEAST_SCENES_FOR_A_BROWSER = 3
MOST_SCENES_FOR_A_WORKER = 8
"""Each batch starts a browser, and is lost whole if its worker dies."""

Finished = tuple[DrawingJob, str]
"""A job whose results are in the cache, and what drew it."""


def draw_in_one_browser(jobs: Iterable[DrawingJob], cache: Cache) -> Iterator[Finished]:
    """Run the jobs in turn."""
    with open_studio(cache) as studio:
        for job in jobs:
            job.run(studio, cache)
            yield job, studio.driver


def draw(jobs: Sequence[DrawingJob], cache: Cache) -> Generator[Finished, None, None]:
    """Yield each job as it finishes. After a failure, or once this is closed, no further job starts."""
    if not jobs:
        return
    orbits = sum(isinstance(job, OrbitJob) for job in jobs)
    worth = orbits + (len(jobs) - orbits) // LEAST_SCENES_FOR_A_BROWSER
    browsers = max(1, min(worth, os.cpu_count() or 1, MOST_BROWSERS))
    with open_executor(cache, browsers) as pool:
        yield from _from_one_queue(jobs, pool, browsers) if pool.shares_memory else _in_batches(jobs, pool)


def _from_one_queue(jobs: Sequence[DrawingJob], pool: JobExecutor, browsers: int) -> Iterator[Finished]:
    waiting = deque(jobs)
    news: SimpleQueue[Finished | Future[None]] = SimpleQueue()

    def work(cache: Cache) -> None:
        for finished in draw_in_one_browser(_taken_from(waiting), cache):
            news.put(finished)

    for _ in range(browsers):
        pool.submit(work, "a browser").add_done_callback(news.put)
    try:
        # Each job reports once, and so does each browser, when it ends.
        for _ in range(len(jobs) + browsers):
            if isinstance(item := news.get(), Future):
                item.result()
            else:
                yield item
    finally:
        waiting.clear()


def _in_batches(jobs: Sequence[DrawingJob], pool: JobExecutor) -> Iterator[Finished]:
    """An orbit is long enough to be worth a browser of its own."""
    pictures, size = [job for job in jobs if not isinstance(job, OrbitJob)], MOST_SCENES_FOR_A_WORKER
    batches: list[Sequence[DrawingJob]] = [pictures[at : at + size] for at in range(0, len(pictures), size)]
    batches += [[job] for job in jobs if isinstance(job, OrbitJob)]
    sent = {
        pool.submit(partial(_drivers, batch), name_some([job.subject.file for job in batch])): batch
        for batch in batches
    }
    for future in as_completed(sent):
        yield from zip(sent[future], future.result(), strict=True)


def _drivers(batch: Sequence[DrawingJob], cache: Cache) -> list[str]:
    """Run the jobs, and say what drew each."""
    return [driver for _, driver in draw_in_one_browser(batch, cache)]


def _taken_from(waiting: deque[DrawingJob]) -> Iterator[DrawingJob]:
    """Until it is empty. Asking first would not do, since other threads take from it too."""
    with suppress(IndexError):
        while True:
            yield waiting.popleft()
