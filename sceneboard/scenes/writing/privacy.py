"""Keeps the author's files and notes out of what is published."""

import re
from typing import Any

from sceneboard.scenes.packed import Json

_PATH_OR_FILE = re.compile(
    r"(^|[\s|:=])([a-z]:[\\/]|\\\\|~/|file:|/(home|users|root|tmp|mnt|media|var|volumes|data|scratch)/)"
    r"|\w\.(fbx|obj|dae|blend|gltf|glb|stl|ply|max|3ds|skp|usd[acz]?|ste?p|ifc|png|jpe?g|tga|tiff?|psd|exr)(?![a-z])",
    re.IGNORECASE,
)


def public_name(entry: Json) -> Json:
    """The entry's name as a property, unless the exporter put a path or a file name there."""
    name = entry.get("name")
    return {"name": name} if isinstance(name, str) and name and not _PATH_OR_FILE.search(name) else {}


def settings_of(entry: Json) -> Json:
    """A deep copy without extras, extensions or private names."""

    def copy(value: Any) -> Any:
        return settings_of(value) if isinstance(value, dict) else value

    kept = {key: copy(value) for key, value in entry.items() if key not in ("extras", "extensions", "name")}
    return public_name(entry) | kept
