"""Tells the files that `render` drew from supplied ones, and remembers what each was drawn from.

Each folder that it draws into has a hidden record. A file is ours only while it has the very bytes that the
record lists under its name. So an edited, replaced or renamed file counts as supplied, and so does any file
whose record is lost.
"""

import os
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from sceneboard.cache import content_hash
from sceneboard.problems import Problems
from sceneboard.writing import write_new, write_whole

RECORD_NAME = ".drawn.json"


class DrawnFile(BaseModel, frozen=True):
    """Three hashes, which give nothing of a scene away."""

    content: str
    """Of the file."""
    inputs: str
    """Of all that decided it."""
    framing: str
    """Of its camera alone."""


_RECORD = TypeAdapter(dict[str, list[DrawnFile]])


class DrawnFiles:
    """Looks files up in their folders' records, reading each once."""

    def __init__(self, problems: Problems) -> None:
        self._problems = problems
        self._records: dict[Path, dict[str, list[DrawnFile]]] = {}
        self._found: dict[Path, DrawnFile | None] = {}

    def __contains__(self, path: object) -> bool:
        return isinstance(path, Path) and self.get(path) is not None

    def get(self, path: Path) -> DrawnFile | None:
        """None unless `render` drew the file as it is now."""
        if path not in self._found:
            versions = self._record(path.parent).get(path.name)
            is_plain = versions and path.is_file() and not path.is_symlink()
            content = content_hash(path.read_bytes()) if is_plain else None
            self._found[path] = next((each for each in versions or () if each.content == content), None)
        return self._found[path]

    def write(self, path: Path, data: bytes, inputs: str, framing: str) -> bool:
        """Write a file, unless a supplied one has its name. Returns whether it did.

        Call it inside `taking_turns`.
        """
        # Drawing is slow, and meanwhile anything may have changed.
        self._records.pop(path.parent, None)
        self._found.pop(path, None)
        before = self.get(path)
        if not before and os.path.lexists(path):
            return False
        # The record goes first, and lists both versions, so that a killed run leaves no file of ours unknown.
        record = self._record(path.parent)
        after = DrawnFile(content=content_hash(data), inputs=inputs, framing=framing)
        record[path.name] = [after, before] if before else [after]
        write_whole(path.with_name(RECORD_NAME), _RECORD.dump_json(dict(sorted(record.items())), indent=1))
        del self._found[path]
        if before:
            write_whole(path, data)
        return bool(before) or write_new(path, data)

    def _record(self, folder: Path) -> dict[str, list[DrawnFile]]:
        if folder not in self._records:
            file = folder / RECORD_NAME
            try:
                self._records[folder] = _RECORD.validate_json(file.read_bytes()) if file.is_file() else {}
            except ValidationError:
                self._problems.note(
                    f"{file} is damaged, so the files beside it count as supplied. "
                    "Delete those that should be drawn again."
                )
                self._records[folder] = {}
        return self._records[folder]
