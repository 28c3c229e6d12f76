"""The threads that packing uses."""

import os
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager

# Each thread may hold a decoded 8K image.
_MOST_WORKERS = 8


@contextmanager
def worker_pool() -> Iterator[Executor]:
    """Threads for meshes and images, one for each core. Waiting jobs are dropped on leaving."""
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_WORKERS))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
