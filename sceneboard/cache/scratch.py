"""The cache of a command that keeps nothing."""

from collections.abc import Iterable
from pathlib import Path

import orjson

from sceneboard.cache.memo import Memo
from sceneboard.cache.store import Cache, Entry


class ScratchCache(Cache):
    """For one scene, in a folder that is then removed. It opens no database."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.memo = Memo(0)
        self._entries: dict[bytes, Entry] = {}

    def recall(self, key: Iterable[object]) -> Entry | None:
        return self._entries.get(orjson.dumps(list(key)))

    def store(self, key: Iterable[object], entry: Entry) -> None:
        self._entries[orjson.dumps(list(key))] = entry
