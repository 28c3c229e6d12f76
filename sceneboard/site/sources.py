"""Where an output came from: whom to credit, and its original file if the site offers those."""

from fnmatch import fnmatchcase
from pathlib import Path

from sceneboard.artifacts.gltf.packed import FileCredit
from sceneboard.artifacts.gltf.reading.file import GltfFile
from sceneboard.cache import NAME_DIGITS, Cache
from sceneboard.model.settings import Credit
from sceneboard.model.trial import plain_id
from sceneboard.problems import Problems
from sceneboard.site.assets import Assets
from sceneboard.snapshot import Snapshot

ORIGINALS = "originals"


def credit_for(path: Path, own: FileCredit | None, snapshot: Snapshot) -> Credit | None:
    """The last pattern under `credits` that matches, or else the notice in the file itself."""
    credits = snapshot.config.credits
    name = plain_id(path.relative_to(snapshot.folder).as_posix()) if credits else ""
    matches = [credit for pattern, credit in credits.items() if fnmatchcase(name, pattern)]
    return matches[-1] if matches else Credit(**own) if own else None


def original_url(
    path: Path, snapshot: Snapshot, cache: Cache, assets: Assets, problems: Problems
) -> str | None:
    """Publish the file as it is, if `originals` asks for that."""
    wanted = snapshot.config.originals
    if not wanted.download and not wanted.viewer:
        return None
    if path.suffix.lower() != ".glb" or GltfFile(path, snapshot.folder).links():
        problems.note(f"{path} is not offered as an original: only a .glb that needs no other file is.")
        return None
    return assets.add_named(ORIGINALS, cache.file_hash(path)[:NAME_DIGITS] + path.suffix.lower(), path)
