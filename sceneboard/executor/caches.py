"""Views of the cache for a cluster. Its blobs are files, which any machine may add. Its index is one SQLite
file, which only the command's own machine may open.
"""

from collections.abc import Callable, Iterable
from pathlib import Path

import orjson

from sceneboard.cache import Cache, Entry

EncodedEntries = dict[bytes, bytes]
"""Keys and entries, as JSON."""
_SMALL_BYTES = 2000


class NotCached(Exception):
    pass


class RecallingCache(Cache):
    """Raises NotCached where the real one would start slow work."""

    def __init__(self, real: Cache) -> None:
        super().__init__(real.folder)
        self._real = real

    def remember(self, key: Iterable[object], compute: Callable[[], Entry]) -> Entry:
        if entry := self._real.recall(key):
            return entry
        raise NotCached

    def file_hash(self, path: Path) -> str:
        return self._real.file_hash(path)


class WorkerCache(Cache):
    """Keeps one job's entries in memory, to be sent back and stored by `store_all`.

    `earlier` holds the small entries of this worker's other jobs, such as a texture that scenes share.
    """

    def __init__(self, folder: Path, earlier: EncodedEntries) -> None:
        super().__init__(folder)
        self._earlier = earlier
        self.entries: EncodedEntries = {}

    def recall(self, key: Iterable[object]) -> Entry | None:
        name = orjson.dumps(list(key))
        if not (encoded := self.entries.get(name) or self._earlier.get(name)):
            return None
        entry = _decoded(encoded)
        if not all(self.blob_path(blob).exists() for blob in entry.blobs):
            return None
        self.entries[name] = encoded
        return entry

    def store(self, key: Iterable[object], entry: Entry) -> None:
        name = orjson.dumps(list(key))
        self.entries[name] = orjson.dumps([entry.value, entry.blobs])
        if len(self.entries[name]) <= _SMALL_BYTES:
            self._earlier[name] = self.entries[name]

    def file_hash(self, path: Path) -> str:
        # Its key holds a device's number, which means nothing to another machine, so it is not sent back.
        return Cache.file_hash(WorkerCache(self.folder, self._earlier), path)


def store_all(entries: EncodedEntries, cache: Cache) -> None:
    for key, encoded in entries.items():
        cache.store(orjson.loads(key), _decoded(encoded))


def _decoded(encoded: bytes) -> Entry:
    value, blobs = orjson.loads(encoded)
    return Entry(value, tuple(blobs))
