"""Whatever is made of triangles and points: glTF, and the formats that are converted to it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from sceneboard.artifacts.formats import FORMAT_UNITS, GLTF, MESH_FORMATS, USUAL_UP, is_xyz_molecule
from sceneboard.artifacts.kinds.kind import PackJob
from sceneboard.artifacts.kinds.scene import SceneKind
from sceneboard.artifacts.manifest import Manifest
from sceneboard.artifacts.source import Source
from sceneboard.cache import Cache, Entry
from sceneboard.model.stated_frame import StatedFrame, UpAxis
from sceneboard.problems import Problems

if TYPE_CHECKING:
    from sceneboard.artifacts.frame import Frame
    from sceneboard.artifacts.geometry import Assembly
    from sceneboard.artifacts.gltf import PackedScene


class MeshKind(SceneKind):
    id = "mesh"
    suffixes = (*GLTF, *MESH_FORMATS)
    recipe = 3

    def usual_up(self, path: Path) -> UpAxis | None:
        # A file that cannot be opened is reported when it is packed.
        with suppress(OSError):
            if path.suffix.lower() == ".xyz" and is_xyz_molecule(path):
                return None
        return USUAL_UP.get(path.suffix.lower())

    def format_unit(self, path: Path) -> str:
        return FORMAT_UNITS.get(path.suffix.lower(), "")

    def open(self, source: Source) -> "Assembly":
        """Named parts, in the file's own coordinates. `up` and `unit` are the stated ones, if any."""
        from sceneboard.artifacts.reading import read_asset

        return cast("Assembly", read_asset(source))

    def pack(self, paths: Sequence[Path], job: PackJob) -> dict[Path, "PackedScene"]:
        """glTF goes straight to the packer, and any other format by way of a GLB."""
        converted = super().pack([path for path in paths if not _is_gltf(path)], job)
        return _pack_gltf(list(filter(_is_gltf, paths)), job.root, job.problems, job) | converted

    def convert_all(self, paths: Sequence[Path], job: PackJob) -> dict[Path, Any]:
        """Files far from their origin are moved. Those of one case must move alike, or they would part."""
        converted = super().convert_all(paths, job)
        origins: dict[tuple[str, ...], list[float]] = {}
        again = {}
        for path, stated in job.frames.items():
            if path in converted and any(own := converted[path]["frame"]["origin"]):
                scaled = [value * stated.scale for value in own]
                if (shared := origins.setdefault(stated.case, scaled)) != scaled:
                    again[path] = stated._replace(origin=tuple(value / stated.scale for value in shared))
        return (
            converted | super().convert_all(list(again), replace(job, frames=again)) if again else converted
        )

    def convert(self, source: Source, cache: Cache) -> Entry:
        from sceneboard.artifacts.converting import convert_model

        return convert_model(self.open(source), cache, source.frame)

    def finish(self, converted: Mapping[Path, Any], job: PackJob) -> dict[Path, "PackedScene"]:
        """Pack the GLBs together, so that they share what they have in common."""
        from sceneboard.artifacts.gltf import PackedScene

        glbs = {path: job.cache.blob_path(value["glb"]) for path, value in converted.items()}
        faults = Problems()
        by_glb = _pack_gltf(list(glbs.values()), job.cache.folder, faults, job)
        # The author knows the source, and not the GLB in the cache.
        sources = {glb: path for path, glb in glbs.items()}
        job.problems.found += [
            fault._replace(file=sources.get(Path(fault.file), fault.file)) for fault in faults.found
        ]
        return {
            path: PackedScene(_with_gains(by_glb[glb].manifest, converted[path]), None)
            for path, glb in glbs.items()
            if glb in by_glb
        }


def _is_gltf(path: Path) -> bool:
    return path.name.lower().endswith(GLTF)


def _pack_gltf(paths: list[Path], root: Path, problems: Problems, job: PackJob) -> dict[Path, "PackedScene"]:
    from sceneboard.artifacts.gltf import pack_scenes

    frames = {
        path: _gltf_frame(stated)
        for path in paths
        if (stated := job.frames.get(path)) and (stated.up or stated.unit)
    }
    return pack_scenes(paths, root=root, cache=job.cache, problems=problems, detail=job.detail, frames=frames)


def _gltf_frame(stated: StatedFrame) -> "Frame":
    from sceneboard.artifacts.frame import Frame

    return Frame(stated.up or "Y", stated.unit or "m", scale=stated.scale)


def _with_gains(manifest: Manifest, converted: dict[str, Any]) -> Manifest:
    """Add what a GLB cannot hold: the source's frame, and a molecule's atoms."""
    gains = {key: value for key, value in converted.items() if key != "glb"}
    return cast(Manifest, {**manifest, **gains, "bytes": manifest["bytes"] | gains["bytes"]})
