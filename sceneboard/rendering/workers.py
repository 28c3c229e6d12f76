"""Runs drawing jobs on this machine, in a few browsers at once."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue

from sceneboard.browser.studio import open_studio
from sceneboard.cache import Cache
from sceneboard.rendering.jobs import DrawingJob, OrbitJob

# One browser leaves cores idle while it loads, transforms vertices and encodes. Each holds a scene in memory.
MOST_BROWSERS = 4
LEAST_SCENES_FOR_A_BROWSER = 3

Finished = tuple[DrawingJob, str]
"""A job whose results are in the cache, and what drew it."""


def draw_in_one_browser(jobs: Iterable[DrawingJob], cache: Cache) -> Iterator[Finished]:
    """Run the jobs in turn."""
    with open_studio({}, cache) as studio:
        for job in jobs:
            studio.scenes = {job.subject.file: job.subject.scene}
            job.run(studio, cache)
            yield job, studio.driver


def draw(jobs: Sequence[DrawingJob], cache: Cache) -> Generator[Finished, None, None]:
    """Yield each job as it finishes. After a failure, or once this is closed, no further job starts."""
    if not jobs:
        return
    waiting = deque(jobs)
    news: SimpleQueue[Finished | Future[None]] = SimpleQueue()

    def work() -> None:
        for finished in draw_in_one_browser(_taken_from(waiting.popleft), cache):
            news.put(finished)

    orbits = sum(isinstance(job, OrbitJob) for job in jobs)
    worth = orbits + (len(jobs) - orbits) // LEAST_SCENES_FOR_A_BROWSER
    browsers = max(1, min(worth, os.cpu_count() or 1, MOST_BROWSERS))
    with ThreadPoolExecutor(browsers) as pool:
        for _ in range(browsers):
            pool.submit(work).add_done_callback(news.put)
        try:
            # Each job reports once, and so does each browser, when it ends.
            for _ in range(len(jobs) + browsers):
                if isinstance(item := news.get(), Future):
                    item.result()
                else:
                    yield item
        finally:
            waiting.clear()


def _taken_from(take: Callable[[], DrawingJob]) -> Iterator[DrawingJob]:
    """Until the shared queue is empty."""
    while True:
        try:
            job = take()
        except IndexError:
            return
        yield job
