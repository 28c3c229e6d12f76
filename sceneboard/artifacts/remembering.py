"""Caches work on a scene whose side files are known only once it has been read."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from sceneboard.artifacts.source import Source
from sceneboard.cache import Cache, Entry, content_hash
from sceneboard.problems import InputError


class RememberedReading(NamedTuple):
    value: Any
    files: list[Path]
    """Those that were read, as absolute paths."""


def remember_reading(
    cache: Cache, key: Iterable[object], source: Source, read: Callable[[Source], Entry]
) -> RememberedReading:
    """What `read` gives. It stands until a file that it read changes, or one that it did without appears."""
    guard = Source(source.path, source.root)

    def hash_of(file: Path) -> str:
        try:
            return cache.file_hash(guard.use(file))
        except (InputError, OSError):
            return ""

    def compute() -> Entry:
        entry = read(source)
        return Entry(
            [entry.value, {str(file.absolute()): hash_of(file) for file in source.sought}], entry.blobs
        )

    key = list(key)
    while True:
        value, hashes = cache.remember(key, compute).value
        # In the order of reading, and only up to the first change. The scene may no longer name the files
        # after that, and a look would count them as used.
        changed = next((name for name, known in hashes.items() if hash_of(Path(name)) != known), None)
        if changed is None:
            return RememberedReading(value, [Path(name) for name, known in hashes.items() if known])
        key = [content_hash(repr(key).encode()), changed, hash_of(Path(changed))]
