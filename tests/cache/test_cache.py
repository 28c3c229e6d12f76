"""What the cache keeps, what it drops, and that damage costs only work."""

import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import sceneboard
from sceneboard.cache import Cache, Entry
from sceneboard.problems import InputError, SceneboardError


@pytest.fixture
def on_day(monkeypatch):
    start = time.time()
    return lambda day: monkeypatch.setattr(time, "time", lambda: start + day * 86_400)


def put(cache, key, data):
    blob = cache.add_blob(data, ".bin")
    cache.store([key], Entry(key, (blob,)))
    return cache.blob_path(blob)


def kept(cache, keys):
    return [key for key in keys if cache.recall([key])]


def test_many_entries_make_few_files(tmp_path):
    cache = Cache(tmp_path)
    for number in range(500):
        cache.store([number], Entry(number))
    assert Cache(tmp_path).recall([499]) == Entry(499)
    assert len(list(tmp_path.rglob("*"))) < 10


def test_a_cache_that_stores_nothing_makes_no_folder(tmp_path):
    cache = Cache(tmp_path / "cache")
    assert cache.recall(["a"]) is None
    cache.prune()
    assert not cache.folder.exists()


def test_work_unused_for_a_month_goes_but_a_shared_blob_stays(tmp_path, on_day):
    cache = Cache(tmp_path)
    own, shared = put(cache, "old", b"own"), put(cache, "also old", b"shared")
    put(cache, "in use", b"shared")
    on_day(20)
    cache.recall(["in use"])
    on_day(32)
    cache.prune()
    assert (own.exists(), shared.exists()) == (False, True)
    assert kept(cache, ["old", "also old", "in use"]) == ["in use"]


def test_a_build_drops_old_work(tmp_path, on_day):
    old = put(Cache(tmp_path / "cache"), "old", b"old")
    (tmp_path / "snapshot").mkdir()
    (tmp_path / "snapshot/data.csv").write_text("model,score\nheron,0.5\n")
    on_day(32)
    sceneboard.build(tmp_path / "snapshot", tmp_path / "site", tmp_path / "cache")
    assert not old.exists()


@pytest.mark.parametrize(
    ("limit", "wanted"), [("0.001", [0, 2, 4, 5]), ("0.00035", [2, 4, 5]), ("0", [4, 5])]
)
def test_the_oldest_work_goes_until_the_rest_fits_but_never_yesterdays(
    tmp_path, on_day, monkeypatch, limit, wanted
):
    monkeypatch.setenv("SCENEBOARD_CACHE_GB", limit)
    cache = Cache(tmp_path)
    for day in (0, 2, 4, 5):
        on_day(day)
        put(cache, day, bytes([day]) * 100_000)
    cache.prune()
    assert len(list((tmp_path / "blobs").iterdir())) == len(wanted)
    assert kept(cache, [0, 2, 4, 5]) == wanted


def test_pruning_spares_a_blob_in_the_making_and_other_peoples_files(tmp_path, on_day):
    cache = Cache(tmp_path)
    put(cache, "a", b"a")
    new = cache.blob_path(cache.add_blob(b"no entry yet", ".bin"))
    others = [tmp_path / "blobs" / ("ab" * 32), tmp_path / "entries/notes.txt"]
    leftover = tmp_path / "entries" / ("ab" * 10)
    for path in (*others, leftover):
        path.write_text("x")
    cache.prune()
    assert (new.exists(), leftover.exists()) == (True, False)
    on_day(2)
    cache.prune()
    assert not new.exists() and all(path.exists() for path in others)


def test_a_changed_blob_counts_as_absent_but_a_copied_one_does_not(tmp_path):
    cache = Cache(tmp_path)
    changed, copied = put(cache, "changed", b"one"), put(cache, "copied", b"two")
    changed.write_bytes(b"uno")
    for path in (changed, copied):
        os.utime(path, (5, 5))
    assert kept(cache, ["changed", "copied"]) == ["copied"]
    assert put(cache, "changed", b"one").read_bytes() == b"one"


@pytest.mark.parametrize("damage", [lambda data: b"junk" * 500, lambda data: data[:5000]])
def test_a_damaged_index_starts_again(tmp_path, damage):
    put(Cache(tmp_path), "a", b"a")
    index = tmp_path / "entries/index.sqlite"
    index.write_bytes(damage(index.read_bytes()))
    cache = Cache(tmp_path)
    assert cache.remember(["a"], lambda: Entry("again")).value == "again"
    assert Cache(tmp_path).recall(["a"]) == Entry("again")


def test_commands_that_start_at_once_share_a_cache(tmp_path):
    def fill(start):
        cache = Cache(tmp_path)
        for number in range(start, start + 20):
            cache.store([number], Entry(number))

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(fill, range(0, 120, 20)))
    assert len(kept(Cache(tmp_path), range(120))) == 120


def test_threads_that_want_one_entry_compute_it_once(tmp_path):
    cache, computed = Cache(tmp_path), []

    def compute():
        computed.append(1)
        time.sleep(0.05)
        return Entry("texture")

    with ThreadPoolExecutor(4) as pool:
        entries = list(pool.map(lambda _: cache.remember(["shared"], compute), range(4)))
    assert (entries, len(computed)) == ([Entry("texture")] * 4, 1)


def test_an_unusable_cache_or_limit_is_named(tmp_path, monkeypatch):
    (tmp_path / "entries/index.sqlite").mkdir(parents=True)
    with pytest.raises(SceneboardError, match="the cache cannot be used"):
        Cache(tmp_path).recall(["a"])
    monkeypatch.setenv("SCENEBOARD_CACHE_GB", "lots")
    with pytest.raises(InputError, match="SCENEBOARD_CACHE_GB"):
        Cache(tmp_path)
