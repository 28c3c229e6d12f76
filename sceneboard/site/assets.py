"""Collects the hashed files that pages refer to."""

from pathlib import Path

import orjson

from sceneboard.bundle import DIST, bundle_entry
from sceneboard.cache import content_hash

MOST_IN_ONE_FOLDER = 4000
"""A Space takes under 10,000, and holds an update's old and new files together for a while."""


class Assets:
    """Each method records files and returns addresses relative to the top of the site."""

    def __init__(self) -> None:
        self.files: dict[str, bytes | Path] = {}
        self.standing: list[str] = []
        """The addresses of files that the last build left in the site, and that stay as they are."""
        self.spread: set[str] = set()
        """The folders that have 16 below them."""

    def update(self, other: "Assets") -> None:
        self.files |= other.files
        self.standing += other.standing
        self.spread |= other.spread

    def expect(self, folder: str, count: int) -> None:
        """Say how many files a folder will get, before the first. Too many are spread over 16 below it."""
        if count > MOST_IN_ONE_FOLDER:
            self.spread.add(folder)

    def relative(self, folder: str, hashed_name: str) -> str:
        """How one file of a folder names another."""
        return f"../{hashed_name[0]}/{hashed_name}" if folder in self.spread else hashed_name

    def add(self, folder: str, data: bytes, suffix: str) -> str:
        return self.add_named(folder, content_hash(data) + suffix, data)

    def add_json(self, folder: str, value: object) -> str:
        return self.add(folder, orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY), ".json")

    def add_named(self, folder: str, hashed_name: str, content: bytes | Path) -> str:
        below = f"{hashed_name[0]}/" if folder in self.spread else ""
        address = f"assets/{folder}/{below}{hashed_name}"
        self.files[address] = content
        return address

    def bundled(self, entry_name: str) -> list[str]:
        """Ship a script or stylesheet with all it leads to. Returns its address, then those to preload."""
        entry = bundle_entry(entry_name)
        addresses = {name: self.add_named("app", name, DIST / name) for name in entry.files}
        return [addresses[name] for name in entry.eager]
