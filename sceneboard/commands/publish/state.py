"""What a Space holds at one commit."""

import hashlib
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from sceneboard.cache import NAME_DIGITS
from sceneboard.commands.publish.claims import Claims
from sceneboard.commands.publish.local import Upload
from sceneboard.output.paths import is_hashed


def hash_in_name(path: str) -> str | None:
    """The part of an asset's name that stands for its content. A file of the user's own has none."""
    match = re.fullmatch(rf"assets/.+/([0-9a-f]{{{NAME_DIGITS}}})\.[\w.]+", path)
    return match[1] if match else None


class StoredFile(NamedTuple):
    size: int
    git_id: str
    sha256: str | None
    """Known for a file in large-file storage, except in repositories that go by Xet hashes alone."""
    in_xet: bool


@dataclass(frozen=True)
class SpaceState:
    """The defaults stand for a Space that does not exist yet."""

    head: str = ""
    files: dict[str, StoredFile] = field(default_factory=dict)
    claims: Claims = field(default_factory=dict)
    private: bool = True
    used_storage: int = 0

    def holds(self, path: str, upload: Upload) -> bool:
        stored = self.files.get(path)
        if stored is None or stored.size != upload.facts.size:
            return False
        if stored.sha256:
            return stored.sha256 == upload.facts.sha256
        if stored.in_xet:
            return is_hashed(path) or self.claims.get(path) == upload.facts.sha256
        algorithm = "sha256" if len(stored.git_id) == 64 else "sha1"
        blob = b"blob %d\0%b" % (stored.size, upload.read())
        return stored.git_id == hashlib.new(algorithm, blob, usedforsecurity=False).hexdigest()
