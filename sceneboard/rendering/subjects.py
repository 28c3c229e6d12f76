"""Packs the scenes that are to be drawn, and names each by its own content."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from sceneboard.artifacts.case_frames import case_frames
from sceneboard.artifacts.gltf import PackedScene
from sceneboard.artifacts.kinds import kind_of
from sceneboard.artifacts.kinds.mesh import MeshKind
from sceneboard.artifacts.packing import pack_assets
from sceneboard.artifacts.side_files import side_files
from sceneboard.cache import Cache
from sceneboard.problems import Problems
from sceneboard.rendering.jobs import Subject, fingerprint
from sceneboard.snapshot import Snapshot


def pack_subjects(
    files: Iterable[Path], snapshot: Snapshot, cache: Cache, problems: Problems
) -> dict[Path, Subject]:
    """A scene that cannot be packed is reported to `problems`, and left out."""
    root = snapshot.folder
    frames = case_frames(root, snapshot.config.scenes, problems, listed=snapshot.listed)
    # No picture shows the detail, but a build packs it, and this way neither repeats the other's work.
    packed = pack_assets(files, root=root, cache=cache, problems=problems, detail=True, frames=frames)
    return {
        file: Subject(file, _without_detail(scene), _content(file, scene, root, cache))
        for file, scene in packed.items()
    }


def _without_detail(scene: PackedScene) -> PackedScene:
    staged = {name for stage in scene.manifest["stages"] for name in stage["files"]}
    unused = set(scene.manifest["detail"]) - staged
    sizes = {name: size for name, size in scene.manifest["bytes"].items() if name not in unused}
    return replace(scene, manifest={**scene.manifest, "detail": [], "bytes": sizes})


def _content(file: Path, scene: PackedScene, root: Path, cache: Cache) -> str:
    # A manifest names files by their content. But meshes share files, so theirs change with their neighbours.
    if not isinstance(kind_of(file), MeshKind):
        return fingerprint(scene.manifest)
    sources = [file, *side_files(file, root, cache)]
    return fingerprint([cache.file_hash(source) for source in sources], scene.manifest.get("frame"))
