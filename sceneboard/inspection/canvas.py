"""Packs open assets, and draws them with the page's own viewer."""

from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sceneboard.artifacts.converting import convert_model
from sceneboard.artifacts.geometry import Assembly, Volume
from sceneboard.artifacts.gltf import PackedScene
from sceneboard.artifacts.kinds.kind import PackJob
from sceneboard.artifacts.kinds.mesh import MeshKind
from sceneboard.artifacts.kinds.volume import VolumeKind
from sceneboard.artifacts.packing import pack_assets
from sceneboard.artifacts.source import Source
from sceneboard.artifacts.voxels import pack_volume
from sceneboard.browser.studio import Framing, Studio, open_studio
from sceneboard.cache import Cache
from sceneboard.problems import CheckFailed, Problems


class Canvas(ExitStack):
    """One browser, started when first needed, which holds one scene at a time. Use it from one thread."""

    def __init__(self) -> None:
        super().__init__()
        self._cache = Cache(Path(self.enter_context(TemporaryDirectory())))
        self.callback(self._cache.close)
        self._browser = self.enter_context(ExitStack())
        self._studio: Studio | None = None
        self._loaded: PackedScene | None = None

    def pack_file(self, source: Source) -> PackedScene:
        """Pack a file as a build would."""
        problems, frames = Problems(), {source.path: source.frame}
        packed = pack_assets(
            [source.path], root=source.root, cache=self._cache, problems=problems, detail=False, frames=frames
        )
        problems.raise_if_any()
        return packed[source.path]

    def pack_asset(self, path: Path, asset: Assembly | Volume, mask: Volume | None) -> PackedScene:
        """Pack what is in memory. `path` only names it in messages."""
        job = PackJob(path.parent, self._cache, Problems())
        if isinstance(asset, Volume):
            packed = VolumeKind().finish({path: pack_volume(asset, mask, self._cache).value}, job)
        else:
            packed = MeshKind().finish({path: convert_model(asset, self._cache).value}, job)
        job.problems.raise_if_any()
        return packed[path]

    def ask(self, path: Path, scene: PackedScene, function: str, **request: object) -> Any:
        """Load `scene` unless it is loaded, and call a function of site_src/scripts/studio.js."""
        try:
            if self._studio is None:
                self._studio = self._browser.enter_context(open_studio(self._cache))
            if self._loaded is not scene:
                self._loaded = scene
                self._studio.open(path, scene, Framing(scene.manifest["focus"], None))
            return self._studio.ask(function, **request)
        except CheckFailed:
            # The next call starts a new browser.
            self._studio = self._loaded = None
            with suppress(Exception):
                self._browser.close()
            raise
