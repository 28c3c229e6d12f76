"""The record, kept in the output folder, of which files there a build wrote."""

import hashlib
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

import msgspec

from sceneboard.output.paths import misplaced
from sceneboard.problems import InputError, Problem

RECORD_NAME = ".sceneboard-files.json"
VERSION = 1


class FileFacts(msgspec.Struct, gc=False):
    size: int
    sha256: str

    @classmethod
    def of(cls, content: bytes | Path) -> "FileFacts":
        if isinstance(content, bytes):
            return cls(len(content), hashlib.sha256(content).hexdigest())
        with content.open("rb") as file:
            sha256 = hashlib.file_digest(file, "sha256").hexdigest()
            return cls(file.tell(), sha256)


class UnusableRecord(InputError):
    """The record is missing or damaged, so nothing in the folder is known to be a build's."""


@dataclass(frozen=True)
class Record:
    files: dict[str, FileFacts] = field(default_factory=dict)
    """What the last finished build wrote."""
    card: str = ""
    """The generated Space card, kept here for the folder whose README is the user's own."""
    unfinished: dict[str, list[str]] = field(default_factory=dict)
    """The hashes that interrupted builds may have left at each path."""

    def paths(self) -> set[str]:
        return self.files.keys() | self.unfinished.keys()

    def wrote(self, path: str, sha256: str) -> bool:
        finished = path in self.files and self.files[path].sha256 == sha256
        return finished or sha256 in self.unfinished.get(path, ())

    def to_bytes(self, *, tidy: bool = True) -> bytes:
        """`tidy` sorts and indents it, for people and for Git."""
        stored = _Stored(self.card, self.files, self.unfinished, VERSION)
        if not tidy:
            return msgspec.json.encode(stored)
        return msgspec.json.format(msgspec.json.encode(stored, order="deterministic")) + b"\n"


class _Stored(msgspec.Struct):
    card: str
    files: dict[str, FileFacts]
    unfinished: dict[str, list[str]]
    version: int


class _OfAnyRelease(msgspec.Struct):
    version: int


def read_record(site: Path) -> Record:
    """Read a built site's record. Raises InputError if it is missing, damaged or from a later release."""
    file = site / RECORD_NAME
    if not file.is_file():
        fix = "name the folder that `sceneboard build` wrote."
        raise UnusableRecord(Problem(site, "", f"this is not a built site: it has no {RECORD_NAME}.", fix))
    data = file.read_bytes()
    try:
        if msgspec.json.decode(data, type=_OfAnyRelease).version > VERSION:
            message = "a later release of Sceneboard built this site."
            raise InputError(Problem(file, "", message, "upgrade Sceneboard, or build into another folder."))
        stored = msgspec.json.decode(data, type=_Stored)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise UnusableRecord(Problem(file, "", "the record is damaged.", "build the site again.")) from None
    record = Record(stored.files, stored.card, stored.unfinished)
    if foreign := sorted(misplaced(chain(record.files, record.unfinished))):
        message = f"the record lists {foreign[0]!r}, which no build writes."
        raise UnusableRecord(Problem(file, "", message, "build the site again."))
    return record
