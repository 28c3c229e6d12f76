"""Puts packed files among the site's assets, and gives their addresses."""

from collections.abc import Iterable, Mapping, Set
from pathlib import Path
from typing import cast

from sceneboard.artifacts.case_frames import Frames
from sceneboard.artifacts.gltf import PackedScene
from sceneboard.artifacts.kinds import KINDS
from sceneboard.artifacts.kinds.flat import FlatKind
from sceneboard.artifacts.kinds.kind import PackedFile, PackJob
from sceneboard.cache import Cache
from sceneboard.output.size import MOST_FILES
from sceneboard.problems import Problems
from sceneboard.site.assets import Assets
from sceneboard.site.drawings import DrawingKind
from sceneboard.site.media import Published
from sceneboard.site.review.scenes import without_notice
from sceneboard.site.sources import own_credit

MOST_WITH_ALL_THUMBNAILS = MOST_FILES // 2
"""Beyond this many files, an update's old and new ones may not fit a Space together."""
_SCENE_FOLDER = "scenes"


def _renamed(value: object, names: Mapping[str, str]) -> object:
    """Each kind lists its files in its own part of a manifest. No other text there is a content's hash."""
    if isinstance(value, dict):
        return {names.get(key, key): _renamed(part, names) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [_renamed(part, names) for part in value]
    return names.get(value, value) if isinstance(value, str) else value


def _has_text_name(path: Path, problems: Problems) -> bool:
    try:
        str(path).encode()
    except UnicodeEncodeError:
        problems.add(path, "", "this file's name is not UTF-8.", "rename it.")
        return False
    return True


class MediaPublisher:
    """Publishes files under the snapshot's folder, and remembers which."""

    def __init__(
        self, snapshot_folder: Path, cache: Cache, assets: Assets, frames: Frames, anonymous: bool = False
    ) -> None:
        self._frames, self._anonymous = frames, anonymous
        self._folder, self._cache, self._assets = snapshot_folder, cache, assets
        self._addresses: dict[tuple[str, str], str] = {}
        self.published: set[Path] = set()
        """Every file that it has been given."""
        self.scenes: dict[Path, PackedScene] = {}
        """Those that were packed in stages."""
        self.trial_scenes: Mapping[Path, Published] = {}
        """Those that the site has already, as some trial's output."""

    def files(
        self, kind: str, paths: Iterable[Path], problems: Problems, outputs: frozenset[Path] = frozenset()
    ) -> dict[Path, Published]:
        """Publish many files of one kind. One that fails is reported to `problems`, and left out."""
        packed = self._pack(kind, paths, problems, outputs)
        return {path: self._publish(kind, path, result) for path, result in packed.items()}

    def artifacts(
        self,
        by_kind: Mapping[str, Iterable[Path]],
        problems: Problems,
        outputs: frozenset[Path],
        further_views: Set[Path],
    ) -> dict[Path, Published]:
        """As `files`, for the bulk of a site, whose number decides how it is laid out. Call it first.

        `further_views` are the renders that no card shows. A very large site does without their thumbnails.
        """
        packed = {kind: self._pack(kind, paths, problems, outputs) for kind, paths in by_kind.items()}
        results = [result for own in packed.values() for result in own.values()]
        scenes = [result for result in results if isinstance(result, PackedScene)]
        scene_files = len(scenes) + len({blob for scene in scenes for blob in scene.blobs})
        flat = (result for result in results if isinstance(result, PackedFile))
        flat_files = len({blob for file in flat for blob in file.blobs})
        self._assets.expect(_SCENE_FOLDER, scene_files)
        is_vast = scene_files + flat_files > MOST_WITH_ALL_THUMBNAILS

        published = {}
        for kind, own in packed.items():
            for path, result in own.items():
                if is_vast and path in further_views and isinstance(result, PackedFile):
                    result = result._replace(thumbnail=result.blob)
                published[path] = self._publish(kind, path, result)
        return published

    def stages(self, path: Path) -> dict[str, list[str]]:
        """The addresses of a published scene's files, by stage, in loading order."""
        return {
            stage["name"]: [self._blob(_SCENE_FOLDER, name) for name in stage["files"]]
            for stage in self.scenes[path].manifest["stages"]
        }

    def picture(self, path: Path) -> Published:
        """Publish one picture, whatever its suffix, or raise an InputError."""
        return self._one(cast(FlatKind, KINDS["picture"]), path)

    def illustration(self, path: Path) -> Published:
        """Publish an SVG, or any other picture."""
        return self._one(DrawingKind(), path) if DrawingKind().takes(path) else self.picture(path)

    def scene(self, kind: str, path: Path, problems: Problems) -> Published | None:
        """Publish one 3D file, unless that has been done: packed alone, it would have other files."""
        return self.trial_scenes.get(path) or self.files(kind, [path], problems).get(path)

    def _pack(
        self, kind: str, paths: Iterable[Path], problems: Problems, outputs: frozenset[Path]
    ) -> Mapping[Path, PackedScene | PackedFile]:
        paths = [path for path in dict.fromkeys(paths) if _has_text_name(path, problems)]
        self.published.update(paths)
        job = PackJob(self._folder, self._cache, problems, detail=True, frames=self._frames, outputs=outputs)
        return KINDS[kind].pack(paths, job)

    def _publish(self, kind: str, path: Path, packed: PackedScene | PackedFile) -> Published:
        return (
            self._scene(kind, path, packed) if isinstance(packed, PackedScene) else self._flat(kind, packed)
        )

    def _one(self, kind: FlatKind, path: Path) -> Published:
        self.published.add(path)
        return self._flat(kind.id, kind.pack_file(path, self._folder, self._cache))

    def _flat(self, kind: str, packed: PackedFile) -> Published:
        # The Hub allows 10,000 entries in a folder.
        url, thumbnail, *exact = (
            self._blob(f"media/{blob[0]}", blob) if blob else ""
            for blob in (packed.blob, packed.thumbnail, *packed.exact)
        )
        return Published(
            kind,
            url,
            thumbnail_url=thumbnail,
            width=packed.width,
            height=packed.height,
            moves=packed.moves,
            raster=packed.raster,
            exact_urls=exact,
        )

    def _scene(self, kind: str, path: Path, packed: PackedScene) -> Published:
        self.scenes[path] = packed = without_notice(packed, self._cache) if self._anonymous else packed
        for blob in packed.blobs:
            self._blob(_SCENE_FOLDER, blob)
        moved = {
            blob: new for blob in packed.blobs if (new := self._assets.relative(_SCENE_FOLDER, blob)) != blob
        }
        url = self._assets.add_json(
            _SCENE_FOLDER, _renamed(packed.manifest, moved) if moved else packed.manifest
        )
        first, focus = next(iter(self.stages(path).values())), packed.manifest["focus"]
        return Published(kind, url, is_scene=True, first_urls=first, focus=focus, credit=own_credit(packed))

    def _blob(self, folder: str, name: str) -> str:
        if (address := self._addresses.get((folder, name))) is None:
            address = self._assets.add_named(folder, name, self._cache.blob_path(name))
            self._addresses[folder, name] = address
        return address
