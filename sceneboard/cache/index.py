"""The cache's entries, as rows of one SQLite file. A file for each would soon be hundreds of thousands."""

import sqlite3
import time
import weakref
from collections.abc import Iterable
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from sceneboard.problems import SceneboardError

_NAME = "index.sqlite"
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_PATIENCE_SECONDS = 60
_TABLE = """CREATE TABLE IF NOT EXISTS entries (
    key TEXT PRIMARY KEY, used INTEGER, weight INTEGER, blobs TEXT, body BLOB)"""


class EntryUse(NamedTuple):
    key: str
    used: int
    """The day on which it was last stored or read."""
    size: int
    """Of the row itself."""
    blobs: list[str]


def today() -> int:
    return int(time.time() // 86_400)


class Index:
    """For the threads and processes of one machine. It makes no file until something is stored."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = Lock()
        self._connection: sqlite3.Connection | None = None

    def exists(self) -> bool:
        return self._connection is not None or (self.folder / _NAME).exists()

    def get(self, key: str) -> bytes | None:
        found = self._run("SELECT used, body FROM entries WHERE key = ?", key) if self.exists() else []
        if found and found[0][0] != today():
            self._run("UPDATE entries SET used = ? WHERE key = ?", today(), key)
        return bytes(found[0][1]) if found else None

    def put(self, key: str, body: bytes, blobs: Iterable[str], weight: int) -> None:
        self._run("REPLACE INTO entries VALUES (?, ?, ?, ?, ?)", key, today(), weight, " ".join(blobs), body)

    def weight(self) -> int:
        """At least the cache's size in bytes: a blob counts once for each entry that names it."""
        return sum(int(total) for (total,) in self._run("SELECT total(weight) FROM entries"))

    def rows(self) -> list[EntryUse]:
        """The most lately used come first."""
        found = self._run("SELECT key, used, length(body), blobs FROM entries ORDER BY used DESC")
        return [EntryUse(key, used, size, blobs.split()) for key, used, size, blobs in found]

    def drop_through(self, day: int) -> None:
        """Remove the entries that were last used on that day or before."""
        self._run("DELETE FROM entries WHERE used <= ?", day)
        self._run("VACUUM")

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _run(self, statement: str, *values: object) -> list[Any]:
        with self._lock:
            try:
                self._connection = self._connection or self._connect()
                return self._connection.execute(statement, values).fetchall()
            except sqlite3.DatabaseError as error:
                if getattr(error, "sqlite_errorcode", 0) & 255 not in _DAMAGED:
                    raise SceneboardError(
                        f"{self.folder.parent}: the cache cannot be used ({error}).\n"
                        "  Fix: free some space, delete that folder, or give another as --cache."
                    ) from error
                self._start_again()
                return []

    def _connect(self) -> sqlite3.Connection:
        from filelock import FileLock

        self.folder.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(
            self.folder / _NAME, _PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
        )
        weakref.finalize(self, connection.close)
        # Each entry has a checksum, so a power cut costs only work.
        connection.execute("PRAGMA synchronous = OFF")
        if connection.execute("PRAGMA journal_mode").fetchone() != ("wal",):
            # SQLite does not wait for its turn to change this.
            with FileLock(self.folder / f"{_NAME}.lock"):
                connection.execute("PRAGMA journal_mode = WAL")
        connection.execute(_TABLE)
        # Every build adds these up, which would otherwise read the whole file.
        connection.execute("CREATE INDEX IF NOT EXISTS weights ON entries (weight)")
        return connection

    def _start_again(self) -> None:
        self.close()
        for path in self.folder.glob(f"{_NAME}*"):
            path.unlink(missing_ok=True)
