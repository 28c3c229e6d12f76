"""Builds on a real Dask scheduler with two workers, all on the loopback interface."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest
import trimesh

import sceneboard
from sceneboard.cache import Cache
from sceneboard.cli import main
from sceneboard.executor import likeness, open_executor
from sceneboard.problems import InputError, SceneboardError
from tests.measuring.shapes import box, ply, png
from tests.snapshots import write_snapshot

MODELS = ("heron", "ibis", "tern")


def mask(width):
    levels = np.zeros((32, 32), np.uint8)
    levels[:, :width] = 255
    return png(levels)


def snapshot_files():
    """Pictures to measure, and scenes: glTF, a format to convert, and one that names another file."""
    files = {}
    for number, case in enumerate(("barn", "mill")):
        files[f"outputs/{case}/ground-truth/mask.png"] = mask(16 + number)
        for rank, model in enumerate(MODELS):
            files[f"outputs/{case}/{model}/mask.png"] = mask(12 - 3 * rank + number)
        shape = box(high=(1, 2 + number, 1))
        files[f"scenes/{case}/heron.glb"] = trimesh.Trimesh(*shape).export(file_type="glb")
        files[f"scenes/{case}/ibis.ply"] = ply(*shape)
        corners = f"v 0 0 0\nv 1 0 0\nv 0 {1 + number} 0\n"
        files[f"scenes/{case}/tern.obj"] = f"mtllib tern.mtl\nusemtl red\n{corners}f 1 2 3\n".encode()
        files[f"scenes/{case}/tern.mtl"] = b"newmtl red\nKd 1 0 0\n"
    return files


@pytest.fixture
def snapshot(tmp_path, monkeypatch):
    """By a relative path, which means nothing in a worker's folder."""
    monkeypatch.chdir(tmp_path)
    site = {"tracks": {"t": {"scorer": "masks", "publish_answers": True}}}
    return write_snapshot(Path("snapshot"), None, site, snapshot_files())


def built(snapshot, name, cluster=None, **options):
    """The site's files, and all that the build said."""
    build = partial(sceneboard.build, snapshot, f"site-{name}", f"cache-{name}", **options)
    if cluster:
        with sceneboard.using_cluster(cluster.address):
            result = build()
    else:
        result = build()
    site = Path(f"site-{name}")
    files = {path.relative_to(site): path.read_bytes() for path in site.rglob("*") if path.is_file()}
    return files, result.notes, result.unused


def jobs_run(cluster):
    return sum(cluster.jobs_by_worker().values())


def test_the_site_is_the_same_and_is_then_in_the_cache(snapshot, cluster):
    def watch_for_databases():
        sys.opened = []
        sys.addaudithook(lambda event, what: event == "sqlite3.connect" and sys.opened.append(str(what)))

    cluster.client.run(watch_for_databases)
    before = cluster.jobs_by_worker()
    here = built(snapshot, "here")
    assert built(snapshot, "there", cluster) == here
    assert here[2] == []

    # Two cases to measure, eight pictures, four conversions and six drafts.
    shares = [count - before[worker] for worker, count in cluster.jobs_by_worker().items()]
    assert sum(shares) == 20
    assert all(shares)
    assert list(cluster.client.run(lambda: sys.opened).values()) == [[], []]
    assert not list(Path("cache-there").glob(".sceneboard-*"))

    before = jobs_run(cluster)
    assert built(snapshot, "there", cluster) == here
    assert jobs_run(cluster) == before
    Path("snapshot/outputs/barn/ibis/mask.png").write_bytes(mask(2))
    assert built(snapshot, "there", cluster) == built(snapshot, "here")
    assert jobs_run(cluster) == before + 2


def test_links_lead_only_where_the_user_allows(snapshot, cluster):
    Path("elsewhere").mkdir()
    shutil.move("snapshot/scenes/barn/tern.mtl", "elsewhere")
    Path("snapshot/scenes/barn/tern.mtl").symlink_to(Path("elsewhere/tern.mtl").absolute())
    with pytest.raises(InputError, match="outside the snapshot"):
        built(snapshot, "there", cluster)
    allowed = {"allow_links": "elsewhere"}
    assert built(snapshot, "there", cluster, **allowed) == built(snapshot, "here", **allowed)


def test_bad_files_are_all_reported_as_they_are_here(snapshot, cluster):
    Path("snapshot/scenes/barn/ibis.ply").write_bytes(b"ply\nnonsense")
    Path("snapshot/scenes/mill/ibis.ply").write_bytes(b"ply\nformat")
    Path("snapshot/scenes/mill/heron.glb").write_bytes(b"glTF")
    with pytest.raises(InputError) as here:
        built(snapshot, "here")
    with pytest.raises(InputError) as there:
        built(snapshot, "there", cluster)
    assert len(here.value.problems) == 3
    assert str(there.value) == str(here.value)


def test_a_worker_with_other_code_is_refused(snapshot, cluster, monkeypatch):
    monkeypatch.setitem(likeness.software(), "numpy", "0.1")
    with pytest.raises(SceneboardError, match=r"it has numpy [\d.]+, not 0\.1.\n  Fix: start the workers"):
        built(snapshot, "there", cluster)


@pytest.mark.parametrize(("hidden", "named"), [(".part", "cache-there"), ("ibis.ply", "ibis.ply")])
def test_a_worker_without_the_same_files_is_refused(snapshot, cluster, monkeypatch, hidden, named):
    def seen_here(path):
        return "another" if path.endswith(hidden) else likeness.sighting(path)

    monkeypatch.setattr("sceneboard.executor.cluster.sighting", seen_here)
    with pytest.raises(SceneboardError, match=f"does not see .*{named} as this machine does"):
        built(snapshot, "there", cluster)


@pytest.mark.parametrize(
    "during",
    [".bin.gz", *(pytest.param(suffix, marks=pytest.mark.slow) for suffix in (".webp", ".glb"))],
    ids=["measuring", "pictures", "scenes"],
)
def test_a_killed_worker_loses_nothing(snapshot, cluster, during):
    def die_in_the_middle_of_a_job():
        from sceneboard.executor.caches import WorkerCache

        def add_blob(cache, data, suffix):
            name = Cache.add_blob(cache, data, suffix)
            if suffix == during:
                os.kill(os.getpid(), signal.SIGKILL)
            return name

        WorkerCache.add_blob = add_blob

    address, victim = next(iter(cluster.workers.items()))
    cluster.client.run(die_in_the_middle_of_a_job, workers=[address])
    assert built(snapshot, "there", cluster) == built(snapshot, "here")
    assert victim.wait(60) == -signal.SIGKILL


@pytest.mark.slow
@pytest.mark.browser
def test_a_render_draws_the_same_pictures(snapshot, cluster, capsys):
    def pictures(folder):
        return {path.relative_to(folder): path.read_bytes() for path in Path(folder).glob("g*/**/*.*")}

    shutil.copytree(snapshot, "copy")
    sceneboard.render("copy", width=64, cache="cache-here")
    before = jobs_run(cluster)
    with pytest.raises(SystemExit, match="0"):
        main(["render", "--width", "64", "--cache", "cache-there", "--cluster", cluster.address])
    assert "Files drawn" in capsys.readouterr().err
    assert len(pictures("copy")) >= 24
    assert pictures("snapshot") == pictures("copy")
    # Measuring and packing are 12.
    assert jobs_run(cluster) > before + 12


@pytest.mark.slow
def test_geometry_is_measured_the_same_in_several_jobs_a_case(tmp_path, cluster):
    files = {f"scenes/c/m{rank}.ply": ply(*box(high=(1, 1, 1 + rank / 10))) for rank in range(10)}
    files |= {"scenes/c/ground-truth.ply": ply(*box()), "scenes/c/empty.ply": b""}
    files |= {"scenes/blocked/ground-truth.ply": b"", "scenes/blocked/m1.ply": ply(*box())}
    site = {"tracks": {"t": {"scorer": "geometry", "options": {"samples": 2000}}}}
    snapshot = write_snapshot(tmp_path / "snapshot", None, site, files)
    here = list(sceneboard.score(snapshot, tmp_path / "here")["t"].table())
    before = jobs_run(cluster)
    with sceneboard.using_cluster(cluster.address):
        assert list(sceneboard.score(snapshot, tmp_path / "there")["t"].table()) == here
    assert {row["status"] for row in here} == {"scored", "invalid", "blocked"}
    assert jobs_run(cluster) == before + 3


def exit_at_once(cache):
    os._exit(1)


@pytest.mark.slow
def test_a_job_that_kills_every_worker_is_named(tmp_path, own_cluster):
    own_cluster.client.run_on_scheduler(lambda dask_scheduler: setattr(dask_scheduler, "allowed_failures", 1))
    own_cluster.keep_workers(2)
    with (
        sceneboard.using_cluster(own_cluster.address),
        open_executor(Cache(tmp_path), 1) as executor,
        pytest.raises(SceneboardError, match=r"huge\.glb: 2 workers died"),
    ):
        executor.submit(exit_at_once, "huge.glb").result()


@pytest.mark.slow
def test_a_lost_scheduler_is_said(tmp_path, own_cluster, capsys):
    with sceneboard.using_cluster(own_cluster.address), open_executor(Cache(tmp_path), 1) as executor:
        assert "no workers yet" in capsys.readouterr().err
        waiting = executor.submit(exit_at_once, "a.glb")
        own_cluster.client.close()
        own_cluster.scheduler.kill()
        with pytest.raises(SceneboardError, match="the scheduler was lost"):
            waiting.result()


@pytest.mark.parametrize("address", ["", "nonsense://127.0.0.1:{}", "tcp://127.0.0.1:{}"])
def test_a_bad_address_is_bad_input(address, capsys):
    import dask

    # A port of our own, on which nothing listens.
    with socket.socket() as deaf, dask.config.set({"distributed.comm.timeouts.connect": "0.1s"}):
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(SystemExit, match="2"):
            main(["build", "--cluster", address.format(deaf.getsockname()[1])])
    assert "Fix: give a running Dask scheduler's address" in capsys.readouterr().err


def test_a_build_on_this_machine_imports_no_dask(snapshot):
    script = "import sys, sceneboard; sceneboard.build('snapshot'); print(*sys.modules)"
    environment = os.environ | {"PYTHONPATH": str(Path(sceneboard.__file__).parents[1])}
    modules = subprocess.check_output([sys.executable, "-c", script], text=True, env=environment).split()
    assert "sceneboard.executor" in modules
    assert not {"dask", "distributed", "sceneboard.executor.cluster"} & set(modules)
