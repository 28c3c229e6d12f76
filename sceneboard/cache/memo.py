"""Results kept in memory, because reading them back from disk would cost about as much as the work."""

from collections import OrderedDict
from collections.abc import Callable, Iterable
from threading import Lock
from typing import Any, Protocol, TypeVar, cast

from blake3 import blake3

from sceneboard.cache.turns import Turns


class Weighed(Protocol):
    @property
    def nbytes(self) -> int: ...


Result = TypeVar("Result", bound=Weighed)


class Memo:
    """Holds the latest results, up to `most_bytes`. Callers share them, so none may change one."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes, self._bytes = most_bytes, 0
        self._results: OrderedDict[bytes, Weighed] = OrderedDict()
        self._lock = Lock()
        self._turns = Turns()

    def remember(self, settings: object, arrays: Iterable[Any], compute: Callable[[], Result]) -> Result:
        """What `compute` gives, which must depend only on the `repr` of `settings` and on the arrays."""
        if not self._most_bytes:
            return compute()
        digest = blake3(repr(settings).encode())
        for array in arrays:
            digest.update(repr((array.dtype.str, array.shape)).encode())
            digest.update(array.ravel().view("uint8"))
        key = digest.digest()
        with self._turns.at(key):
            with self._lock:
                if key in self._results:
                    self._results.move_to_end(key)
                    return cast(Result, self._results[key])
            result = compute()
            self._keep(key, result)
        return result

    def _keep(self, key: bytes, result: Weighed) -> None:
        with self._lock:
            if key not in self._results and _weight(result) <= self._most_bytes:
                self._results[key] = result
                self._bytes += _weight(result)
            while self._bytes > self._most_bytes:
                self._bytes -= _weight(self._results.popitem(last=False)[1])


def _weight(result: Weighed) -> int:
    """With about what Python's own objects take, which is most of a tiny result."""
    return result.nbytes + 4000
