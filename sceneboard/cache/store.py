"""Entries by key, and the blobs that they refer to by content."""

import hashlib
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import deflate
import orjson
from blake3 import blake3

from sceneboard.cache.index import Index
from sceneboard.cache.memo import Memo
from sceneboard.cache.pruning import BLOCK, most_bytes, prune
from sceneboard.cache.turns import Turns
from sceneboard.writing import write_whole

DEFAULT_CACHE = Path("build/cache")
NAME_DIGITS = 20
_MEMO_BYTES = 256_000_000


def content_hash(data: bytes | memoryview) -> str:
    return hashlib.sha256(data).hexdigest()[:NAME_DIGITS]


def file_identity(stat: os.stat_result) -> str:
    """A text that changes whenever the file does, found without reading it."""
    return f"{stat.st_dev} {stat.st_ino} {stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns}"


@dataclass(frozen=True)
class Entry:
    """A cached result: a JSON value, and the names of the blobs that it refers to."""

    value: Any
    blobs: tuple[str, ...] = ()


class Cache:
    """For all the threads and processes of a machine. A damaged entry or blob counts as absent."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._blobs, self._index = folder / "blobs", Index(folder / "entries")
        self._limit = most_bytes()
        self.memo, self._turns = Memo(_MEMO_BYTES), Turns()

    def add_blob(self, data: bytes, suffix: str) -> str:
        """Store bytes and return their name: the content's hash, then `suffix`."""
        name = content_hash(data) + suffix
        path = self.blob_path(name)
        # Entries know a blob by its size and date, so one that is there is left as it is.
        if not (path.exists() and path.read_bytes() == data):
            write_whole(path, data)
        return name

    def add_gzipped(self, data: bytes, suffix: str) -> str:
        """The host does not compress. libdeflate is twice as fast as zlib, and gives smaller files."""
        return self.add_blob(bytes(deflate.gzip_compress(data, 6)), f"{suffix}.gz")

    def blob_path(self, name: str) -> Path:
        return self._blobs / name

    def remember(self, key: Iterable[object], compute: Callable[[], Entry]) -> Entry:
        """Return the entry for `key`, computing it if need be. The key names the step and its input."""
        key = list(key)
        if entry := self.recall(key):
            return entry
        with self._turns.at(_hashed(key)):
            # Another thread may have computed it meanwhile.
            if not (entry := self.recall(key)):
                entry = compute()
                self.store(key, entry)
        return entry

    def recall(self, key: Iterable[object]) -> Entry | None:
        """The entry for `key`, if there is a whole one."""
        stored = self._index.get(_hashed(key)) or b""
        checksum, body = stored[:NAME_DIGITS], stored[NAME_DIGITS:]
        if checksum != content_hash(body).encode():
            return None
        value, blobs = orjson.loads(body)
        try:
            touched = [name for name, seen in blobs if self._look_at(name) != seen]
            is_whole = all(
                name.startswith(content_hash(self.blob_path(name).read_bytes())) for name in touched
            )
        except OSError:
            return None
        return Entry(value, tuple(name for name, _ in blobs)) if is_whole else None

    def store(self, key: Iterable[object], entry: Entry) -> None:
        """Put an entry in place of any that `key` has."""
        blobs = [(name, self._look_at(name)) for name in entry.blobs]
        body = orjson.dumps([entry.value, blobs])
        weight = len(body) + sum(max(size, BLOCK) for _, (size, _) in blobs)
        self._index.put(_hashed(key), content_hash(body).encode() + body, entry.blobs, weight)

    def prune(self) -> None:
        """Drop old work. Call it when a command has used all that it needs."""
        prune(self._index, self._blobs, self._limit)

    def close(self) -> None:
        """Needed only before the folder is removed, which Windows refuses while a file in it is open."""
        self._index.close()

    def data_hash(self, data: bytes | memoryview) -> str:
        """What stands for `data` in a key. BLAKE3 is several times as fast as SHA-256."""
        return blake3(data).hexdigest()

    def file_key(self, path: Path) -> str:
        """`data_hash` for a file that may be very large. Keep it out of anything that users store."""
        return self._digest(path, "file key", blake3)

    def file_hash(self, path: Path) -> str:
        """A file's SHA-256."""
        return self._digest(path, "file hash", hashlib.sha256)

    def _digest(self, path: Path, name: str, algorithm: Callable[[], Any]) -> str:
        """The file is not read again while its size and change times stay the same."""

        def read() -> Entry:
            with path.open("rb") as file:
                return Entry(hashlib.file_digest(file, algorithm).hexdigest())

        return str(self.remember((name, str(path), file_identity(path.stat())), read).value)

    def size(self, name: str) -> int:
        return self.blob_path(name).stat().st_size

    def _look_at(self, name: str) -> list[int]:
        # A large site has 50,000 blobs, and a Path for each would take longer than the looking.
        found = os.stat(f"{self._blobs}/{name}")  # noqa: PTH116
        return [found.st_size, found.st_mtime_ns]


def _hashed(key: Iterable[object]) -> str:
    return content_hash(orjson.dumps(list(key)))
