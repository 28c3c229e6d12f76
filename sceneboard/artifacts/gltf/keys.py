"""Tells glTF files apart by their content, and by that of the files that they name."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import partial
from pathlib import Path

from sceneboard.artifacts.gltf.reading.file import GltfFile
from sceneboard.artifacts.source import Source
from sceneboard.cache import Cache, Entry
from sceneboard.cache.batches import remember_batch
from sceneboard.executor.helpers import helper_threads
from sceneboard.files import as_stored, each_contained
from sceneboard.problems import Problems

_BYTES_FOR_A_THREAD = 4_000_000


def content_keys(
    paths: Sequence[Path], root: Path, cache: Cache, problems: Problems, recipe: int
) -> dict[Path, list[str]]:
    """Each file's hash, then those of the files that it names. A bad one is reported instead.

    A link that cannot be followed has '', since it matters only if it is used.
    """
    keys = {}
    for path, (own, uris) in _hashes_and_links(paths, root, cache, problems, recipe).items():
        if not uris:
            keys[path] = [own]
            continue
        with problems.collecting():
            files = Source(path, root).locate_all(uris)
            keys[path] = [own, *(cache.file_key(files[uri]) if uri in files else "" for uri in uris)]
    return keys


def _hashes_and_links(
    paths: Sequence[Path], root: Path, cache: Cache, problems: Problems, recipe: int
) -> dict[Path, tuple[str, list[str]]]:
    known = each_contained(paths, root, problems)
    found: dict[Path, tuple[str, list[str]]] = {}

    def links(path: Path, own: str) -> list[str]:
        entry = cache.remember(("links", recipe, own), lambda: Entry(GltfFile(path, root).links()))
        return list(entry.value)

    def look_at_each() -> Entry:
        faults = Problems()
        with helper_threads() as pool:
            hashing = {path: _start_hashing(path, known[path].st_size, cache, pool) for path in known}
            for path, finish in hashing.items():
                with faults.collecting():
                    found[path] = (own := finish(), links(path, own))
        faults.raise_if_any()
        return Entry(list(found.values()))

    # If a file is bad, the batch is not kept, but `found` already has the good ones.
    with problems.collecting():
        values = remember_batch(cache, f"glTF keys in {root}", known.values(), recipe, look_at_each)
        found = dict(zip(known, values, strict=True))
    return found


def _start_hashing(path: Path, size: int, cache: Cache, pool: Executor) -> Callable[[], str]:
    """What gives a file's hash. For a small file, a thread would cost more than it saves."""
    job = partial(cache.file_key, as_stored(path))
    return pool.submit(job).result if size >= _BYTES_FOR_A_THREAD else job
