"""Collects the hashed files that pages refer to."""

from pathlib import Path

import orjson

from sceneboard.bundle import DIST, bundle_entry
from sceneboard.cache import content_hash


class Assets:
    """Each method records files and returns addresses relative to the top of the site."""

    def __init__(self) -> None:
        self.files: dict[str, bytes | Path] = {}

    def add(self, folder: str, data: bytes, suffix: str) -> str:
        return self.add_named(folder, content_hash(data) + suffix, data)

    def add_json(self, folder: str, value: object) -> str:
        return self.add(folder, orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY), ".json")

    def add_named(self, folder: str, hashed_name: str, content: bytes | Path) -> str:
        address = f"assets/{folder}/{hashed_name}"
        self.files[address] = content
        return address

    def bundled(self, entry_name: str) -> list[str]:
        """Ship a script or stylesheet with all it leads to. Returns its address, then those to preload."""
        entry = bundle_entry(entry_name)
        addresses = {name: self.add_named("app", name, DIST / name) for name in entry.files}
        return [addresses[name] for name in entry.eager]
