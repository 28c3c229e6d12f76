"""Lets threads that want the same result take turns, so that only the first computes it."""

from collections.abc import Hashable
from threading import Lock
from weakref import WeakValueDictionary


class Turns:
    def __init__(self) -> None:
        self._lock = Lock()
        self._by_key: WeakValueDictionary[Hashable, Lock] = WeakValueDictionary()

    def at(self, key: Hashable) -> Lock:
        """The one lock for `key`, for as long as any thread holds it or waits for it."""
        with self._lock:
            return self._by_key.setdefault(key, Lock())
