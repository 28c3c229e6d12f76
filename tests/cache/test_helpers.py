"""The threads to which jobs hand parts of their work."""

import gc
from concurrent.futures import CancelledError
from threading import Event, current_thread
from weakref import WeakSet

import pytest

from sceneboard.artifacts.gltf.writing.geometry import _by_first_free_thread
from sceneboard.cache import Cache
from sceneboard.executor import open_executor, run_cached
from sceneboard.executor.helpers import helper_threads
from sceneboard.problems import InputError, Problem, Problems

PATIENCE = 30


@pytest.fixture(autouse=True)
def one_helper(monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 1)


def its_helper(_cache):
    with helper_threads() as helpers:
        return helpers.submit(current_thread).result()


def test_jobs_of_one_executor_share_their_helpers(tmp_path):
    with open_executor(Cache(tmp_path), 2) as executor:
        first, second = (executor.submit(its_helper, "a job").result() for _ in range(2))
    assert first is second
    assert its_helper(None) is not first


def test_a_job_that_ends_drops_what_it_has_queued(tmp_path):
    ended = Event()

    def job(_cache):
        with helper_threads() as helpers:
            helpers.submit(ended.wait, PATIENCE)
            return helpers.submit(str, "never needed")

    with open_executor(Cache(tmp_path), 2) as executor:
        was_dropped = executor.submit(job, "a job").result().cancelled()
        ended.set()
    assert was_dropped


def test_closing_ends_a_running_job_that_needs_what_it_queued(tmp_path):
    queued, dropped = Event(), Event()

    def job(_cache):
        with helper_threads() as helpers:
            helpers.submit(dropped.wait, PATIENCE)
            mesh = _by_first_free_thread(lambda: "never needed", helpers)
            helpers.submit(str).add_done_callback(lambda _: dropped.set())
            queued.set()
            assert dropped.wait(PATIENCE)
            return mesh()

    with open_executor(Cache(tmp_path), 2) as executor:
        running = executor.submit(job, "a job")
        assert queued.wait(PATIENCE)
    with pytest.raises(CancelledError):
        running.result()


def test_a_failed_job_does_not_keep_what_it_had_read(tmp_path):
    class Scene:
        pass

    alive, counts = WeakSet(), []

    def bad(cache):
        def read():
            alive.add(scene := Scene())
            raise InputError(Problem(tmp_path, "", f"{scene} is bad.", "mend it."))

        cache.remember(["scene"], read)

    class Counting(Problems):
        def collecting(self):
            gc.collect()
            counts.append(len(alive))
            return super().collecting()

    jobs = {tmp_path / str(number): bad for number in range(6)}
    run_cached("", jobs, Cache(tmp_path), Counting(), at_once=2)
    assert counts[-1] <= 3
