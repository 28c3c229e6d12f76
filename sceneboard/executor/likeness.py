"""Facts by which a worker knows that it would do a job just as the command's own machine would."""

import os
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path

from sceneboard.cache import content_hash

_PACKAGE = Path(__file__).parents[1]
# Each has a say in a packed file's bytes, or in a measurement.
_LIBRARIES = (
    "ase", "cascadio", "deflate", "DracoPy", "gemmi", "ifcopenshell", "laspy", "mapbox-earcut", "meshopt",
    "nibabel", "numba", "numpy", "opengl-basisu", "pillow", "pydicom", "pygments", "pynrrd", "pyvips-binary",
    "rdkit", "scipy", "trimesh", "usd-core", "yourdfpy",
)  # fmt: skip


@cache
def software() -> dict[str, str]:
    """The version of each library that is installed. Ours is a hash, since many commits share a number."""
    code = b"".join(path.read_bytes() for path in sorted(_PACKAGE.rglob("*.py")))
    versions = {"Sceneboard": content_hash(code)[:8]}
    for name in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            versions[name] = metadata.version(name)
    return versions


def software_differences(theirs: Mapping[str, str]) -> list[str]:
    """A library that only one side has is reported by the job that needs it."""
    ours = software()
    return [
        f"{name} {ours[name]}, not {version}"
        for name, version in theirs.items()
        if ours.get(name, version) != version
    ]


def sighting(path: str) -> str:
    """What is at a path, in terms that are the same on all the machines of a shared file system."""
    if not os.path.isfile(path):  # noqa: PTH113 - unlike Path.is_file, it takes any name
        return "folder" if os.path.isdir(path) else ""  # noqa: PTH112
    try:
        # Opening a file makes NFS ask the server. A mere look may be a minute old.
        with Path(path).open("rb") as file:
            found = os.fstat(file.fileno())
    except OSError:
        return ""
    return f"{found.st_size} {int(found.st_mtime)}"
