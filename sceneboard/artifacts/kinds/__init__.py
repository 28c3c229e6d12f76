"""The registry of kinds. site_src/scripts/artifacts/kinds.js is its twin in the page.

A kind's module imports its libraries inside its methods, so that asking for a file's kind costs nothing.
"""

from functools import lru_cache
from pathlib import Path

from sceneboard.artifacts.kinds.kind import ArtifactKind
from sceneboard.artifacts.kinds.mesh import MeshKind
from sceneboard.artifacts.kinds.picture import PictureKind
from sceneboard.artifacts.kinds.scene import SceneKind
from sceneboard.artifacts.kinds.splats import SplatsKind
from sceneboard.artifacts.kinds.text import TextKind
from sceneboard.artifacts.kinds.video import VideoKind
from sceneboard.artifacts.kinds.volume import VolumeKind

KINDS: dict[str, ArtifactKind] = {
    kind.id: kind for kind in (SplatsKind(), MeshKind(), VolumeKind(), PictureKind(), VideoKind(), TextKind())
}
SCENE_KINDS = frozenset(name for name, kind in KINDS.items() if isinstance(kind, SceneKind))


def kind_of(path: Path) -> ArtifactKind | None:
    """The first kind that takes this file or folder, or None."""
    if path.is_dir():
        # A DICOM series has nothing to be known by, so it comes last.
        whole = [kind for kind in KINDS.values() if kind.folder_suffix]
        return next((kind for kind in whole if kind.takes(path)), KINDS["volume"])
    return kind_of_file(path)


def kind_of_file(path: Path) -> ArtifactKind | None:
    """`kind_of`, for what is known not to be a folder."""
    name = path.name.lower()
    return next((kind for kind in KINDS.values() if name.endswith(kind.suffixes) and kind.takes(path)), None)


def stem_of(path: Path) -> str:
    """The name without its kind's suffix: 'scan' for scan.nii.gz."""
    kind = kind_of(path)
    return kind.stem(path) if kind else path.name


@lru_cache(maxsize=2**14)
def companion_rule(stem: str) -> str:
    """If a file of this stem only goes with another, as a mask does, the sentence that says so. Else ''."""
    return next(filter(None, (kind.companion_rule(stem) for kind in KINDS.values())), "")
