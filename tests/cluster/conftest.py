import json
import os
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

import sceneboard


class Loopback:
    """A real scheduler and its workers, each a process, in another working folder than the tests."""

    def __init__(self, folder):
        from distributed import Client

        self.folder, self.processes, self.workers = folder, [], {}
        self.scheduler = self._start("scheduler", "--port", "0")
        file = folder / "scheduler.json"
        while not (file.exists() and file.read_text().endswith("}")):
            assert self.scheduler.poll() is None, (folder / "log").read_text()
            time.sleep(0.05)
        self.address = json.loads(file.read_text())["address"]
        self.client = Client(self.address, set_as_default=False)

    def _start(self, role, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *arguments, "--host", "127.0.0.1"]
        command += ["--scheduler-file", "scheduler.json", "--no-dashboard"]
        command += ["--dashboard-address", "127.0.0.1:0"]
        paths = {"PYTHONPATH": str(Path(sceneboard.__file__).parents[1]), "TMPDIR": str(self.folder)}
        with (self.folder / "log").open("a") as log:
            process = subprocess.Popen(command, cwd=self.folder, env=os.environ | paths, stderr=log)
        self.processes.append(process)
        return process

    def keep_workers(self, count):
        """Start workers in place of any that have died."""
        alive = sum(process.poll() is None for process in self.processes[1:])
        for _ in range(count - alive):
            self._start("worker", "--no-nanny", "--nthreads", "1")
        self.client.wait_for_workers(count, timeout=300)
        by_id = {process.pid: process for process in self.processes}
        self.workers = {address: by_id[pid] for address, pid in self.client.run(os.getpid).items()}

    def jobs_by_worker(self):
        """How many each has run."""
        return self.client.run(lambda dask_worker: dask_worker.state.executed_count)

    def close(self):
        self.client.close()
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def running_cluster(tmp_path_factory):
    with closing(Loopback(tmp_path_factory.mktemp("cluster"))) as cluster:
        yield cluster


@pytest.fixture
def cluster(running_cluster):
    running_cluster.keep_workers(2)
    return running_cluster


@pytest.fixture
def own_cluster(tmp_path_factory):
    """One with no workers, which a test may break."""
    with closing(Loopback(tmp_path_factory.mktemp("cluster"))) as cluster:
        yield cluster
