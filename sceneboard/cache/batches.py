"""One entry for the results of thousands of files, which is far quicker to read than an entry for each."""

import os
from collections.abc import Callable, Collection
from typing import Any

import orjson

from sceneboard.cache.index import today
from sceneboard.cache.store import Cache, Entry, content_hash, file_identity

LEAST_FILES = 500
"""Fewer are looked up quickly enough one by one."""


def remember_batch(
    cache: Cache, name: str, files: Collection[os.stat_result], settings: object, compute: Callable[[], Entry]
) -> Any:
    """The value that `compute` gives, which must depend only on `settings` and the content of `files`.

    Only the latest batch of a name is kept, and only for a day. So `compute` still runs daily, and the
    entries that it reads for each file are not pruned as unused.
    """
    if len(files) < LEAST_FILES:
        return compute().value
    stamp = content_hash(orjson.dumps([today(), settings, list(map(file_identity, files))]))
    key = ("batch", name)
    if (kept := cache.recall(key)) and kept.value[0] == stamp:
        return kept.value[1]
    entry = compute()
    cache.store(key, Entry([stamp, entry.value], entry.blobs))
    return entry.value
