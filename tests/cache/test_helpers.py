"""The threads to which jobs hand parts of their work."""

from concurrent.futures import CancelledError
from threading import Event

import pytest

from sceneboard.cache import Cache
from sceneboard.executor import open_executor
from sceneboard.executor.helpers import helper_threads

PATIENCE = 30


def its_helpers(_cache):
    with helper_threads() as helpers:
        assert helpers.submit(int, "7").result() == 7
        return helpers


def test_jobs_of_one_executor_share_their_helpers(tmp_path):
    with open_executor(Cache(tmp_path), 2) as executor:
        first, second = (executor.submit(its_helpers, "a job").result() for _ in range(2))
    assert first is second
    assert its_helpers(None) is not first


def test_closing_drops_what_a_running_job_has_queued(tmp_path, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    queued, dropped = Event(), Event()

    def job(_cache):
        with helper_threads() as helpers:
            helpers.submit(dropped.wait, PATIENCE)
            second = helpers.submit(str, "never needed")
            second.add_done_callback(lambda _: dropped.set())
            queued.set()
            return second.result()

    with open_executor(Cache(tmp_path), 2) as executor:
        running = executor.submit(job, "a job")
        assert queued.wait(PATIENCE)
    with pytest.raises(CancelledError):
        running.result()
