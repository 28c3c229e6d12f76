"""The cache of a command that keeps nothing."""

from collections.abc import Callable, Iterable
from pathlib import Path

from sceneboard.cache.memo import Memo
from sceneboard.cache.store import Cache, Entry


class ScratchCache(Cache):
    """Holds one scene's blobs in a folder that is then removed. It needs no database, and no keys."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.memo = Memo(0)

    def remember(self, key: Iterable[object], compute: Callable[[], Entry]) -> Entry:
        return compute()

    def data_hash(self, data: bytes | memoryview) -> str:
        return ""
