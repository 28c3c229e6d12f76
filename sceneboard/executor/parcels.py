"""Pickles jobs and their outcomes for a process with another working folder, and a cache of its own."""

import io
import pickle
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sceneboard.cache import Cache

_CACHE = ""
"""No absolute path is spelt so."""


def wrap(value: object) -> tuple[bytes, dict[str, Path]]:
    """The value with its paths made absolute, and how each of those was spelt."""
    spellings: dict[str, Path] = {}

    class Wrapper(pickle.Pickler):
        def persistent_id(self, part: object) -> str | None:
            if isinstance(part, Path):
                spellings[absolute := str(part.absolute())] = part
                return absolute
            return _CACHE if isinstance(part, Cache) else None

    Wrapper(file := io.BytesIO(), pickle.HIGHEST_PROTOCOL).dump(value)
    return file.getvalue(), spellings


def unwrap(parcel: bytes, cache: Cache, spellings: Mapping[str, Path]) -> Any:
    """The value, with `cache` in place of the sender's, and with the paths in `spellings` as they were."""

    class Unwrapper(pickle.Unpickler):
        def persistent_load(self, name: str) -> Cache | Path:
            return cache if name == _CACHE else spellings.get(name, Path(name))

    return Unwrapper(io.BytesIO(parcel)).load()
