"""What the kinds that `<scene-view>` draws have in common: a cached conversion into stages."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from sceneboard.artifacts.kinds.kind import ArtifactKind, PackJob
from sceneboard.artifacts.manifest import Manifest
from sceneboard.artifacts.remembering import remember_reading
from sceneboard.artifacts.source import Source, within_memory
from sceneboard.cache import Cache, Entry
from sceneboard.executor import run_cached
from sceneboard.model.stated_frame import StatedFrame, UpAxis

if TYPE_CHECKING:
    from sceneboard.artifacts.gltf import PackedScene


class SceneKind(ArtifactKind):
    """A 3D artifact. It loads in stages, under one camera with the other scenes of its case."""

    def usual_up(self, path: Path) -> UpAxis | None:
        """If the format states no axis, the one that its writers mostly use. Such files share a frame."""
        return None

    def format_unit(self, path: Path) -> str:
        """The unit that every file of this format is read in, or ''."""
        return ""

    @abstractmethod
    def convert(self, source: Source, cache: Cache) -> Entry:
        """Store the stages' files as blobs. The entry's value is the manifest, which names the kind."""

    def finish(self, converted: Mapping[Path, Any], job: PackJob) -> dict[Path, "PackedScene"]:
        """Turn the values that `convert` gave into scenes. Override it for work on many files at once."""
        from sceneboard.artifacts.gltf import PackedScene

        return {path: PackedScene(cast(Manifest, value), None) for path, value in converted.items()}

    def pack(self, paths: Sequence[Path], job: PackJob) -> dict[Path, "PackedScene"]:
        return self.finish(self.convert_all(paths, job), job)

    def convert_all(self, paths: Sequence[Path], job: PackJob) -> dict[Path, Any]:
        """The value that `convert` gives for each file, from the cache if it is there."""
        jobs = {
            path: partial(self._cached_conversion, path, job.root, job.frames.get(path, StatedFrame()))
            for path in paths
        }
        return run_cached("Converting", jobs, job.cache, job.problems)

    def _cached_conversion(self, path: Path, root: Path, frame: StatedFrame, cache: Cache) -> Any:
        def convert(source: Source) -> Entry:
            with within_memory(path):
                return self.convert(source, cache)

        guard = Source(path, root)
        hashes = {str(file.absolute()): cache.file_hash(guard.use(file)) for file in self.own_files(path)}
        key = (self.id, self.recipe, frame.up, frame.unit, frame.scale, frame.origin, hashes)
        return remember_reading(cache, key, Source(path, root, frame=frame), convert).value
