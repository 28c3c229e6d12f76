"""Runs the slow work of packing, measuring and drawing: in threads here, or on a Dask cluster.

A job is a function of the cache, and leaves what it makes there. For a cluster it must be picklable, as a
`partial` of a top-level function is, and running it twice must do no harm.
"""

from sceneboard.executor.choice import is_on_cluster, open_executor, run_cached, using_cluster
from sceneboard.executor.threads import Job, JobExecutor

__all__ = ["Job", "JobExecutor", "is_on_cluster", "open_executor", "run_cached", "using_cluster"]
