"""Packs a site's scenes, skipping whatever the cache already holds."""

import os
from collections.abc import Collection, Iterable, Mapping
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from sceneboard.artifacts.gltf.keys import content_keys
from sceneboard.artifacts.gltf.layout import Draft, assemble
from sceneboard.artifacts.gltf.packed import PackedScene
from sceneboard.artifacts.gltf.reading.file import GltfFile
from sceneboard.artifacts.source import within_memory
from sceneboard.cache import Cache, Entry
from sceneboard.executor import run_cached
from sceneboard.executor.helpers import helper_threads
from sceneboard.problems import Problems

if TYPE_CHECKING:
    from sceneboard.artifacts.frame import Frame

RECIPE = 13
"""Part of every cache key. Raise it whenever the same input would give other bytes."""
_TINY_BYTES = 100_000
_SCENES_AT_ONCE_BELOW_BYTES = {16_000_000: 4, 250_000_000: 2}
"""By the largest file, which stands for the memory that a scene needs."""


def pack_scenes(
    paths: Iterable[Path],
    *,
    root: Path,
    cache: Cache,
    problems: Problems,
    detail: bool,
    frames: Mapping[Path, "Frame"] | None = None,
) -> dict[Path, PackedScene]:
    """Pack glTF files that lie in `root` into `cache`. A bad one is left out and added to `problems`.

    Scenes in one folder are taken for versions of one case. `detail` adds textures of up to 2048 px.
    A scene that is in `frames` is turned and scaled as its frame says.
    """
    frames = frames or {}
    # 1. Key each scene by its content, and by that of the files that it names.
    in_order = sorted(set(paths), key=lambda path: path.parts)
    keys = {
        path: [*hashes, repr(frames.get(path))]
        for path, hashes in content_keys(in_order, root, cache, problems, RECIPE).items()
    }
    parents = [path.parts[:-1] for path in keys]
    folders = {folder: number for number, folder in enumerate(dict.fromkeys(parents))}
    packed: dict[Path, PackedScene] = {}

    # 2. Draft each scene alone, then lay them out together. The cache holds the drafts and the whole.
    def pack_all() -> Entry:
        faults = Problems()
        # One scene shows its own steps instead.
        alone = len(keys) == 1
        jobs = {
            path: partial(_cached_draft, path, root, key, frames.get(path), detail, alone)
            for path, key in keys.items()
        }
        drafts = run_cached("" if alone else "Scenes", jobs, cache, faults, _scenes_at_once(keys))
        manifests = assemble(list(drafts.values()), [path.parent for path in drafts], cache, RECIPE)
        for (path, draft), manifest in zip(drafts.items(), manifests, strict=True):
            packed[path] = PackedScene(manifest, draft["copyright"], draft["credit"])
        faults.raise_if_any()
        value = [
            [packed[path].manifest, draft["copyright"], draft["credit"], draft["empty"]]
            for path, draft in drafts.items()
        ]
        return Entry(value, tuple({blob: None for scene in packed.values() for blob in scene.blobs}))

    # 3. If a scene is bad, the whole is not cached, but `packed` already has the good ones.
    with problems.collecting():
        site = [[key, folders[parent]] for parent, key in zip(parents, keys.values(), strict=True)]
        results = cache.remember(("scenes", RECIPE, site, detail), pack_all).value if keys else []
        for path, (manifest, notice, credit, empty) in zip(keys, results, strict=True):
            packed[path] = PackedScene(manifest, notice, credit)
            if empty:
                problems.note(f"{path} has nothing to draw.")
    return packed


def _scenes_at_once(paths: Collection[Path]) -> int:
    """Much of a scene's work keeps only one core busy, so several are drafted together.

    Tiny ones are all Python, which threads only slow down.
    """
    sizes = [path.stat().st_size for path in paths]
    if len(sizes) < 2 or sum(sizes) < _TINY_BYTES * len(sizes):
        return 1
    allowed = (count for limit, count in _SCENES_AT_ONCE_BELOW_BYTES.items() if max(sizes) < limit)
    return min(os.cpu_count() or 1, max(allowed, default=1))


def _cached_draft(
    path: Path, root: Path, key: list[str], frame: "Frame | None", detail: bool, show: bool, cache: Cache
) -> Draft:
    def draft() -> Entry:
        with helper_threads() as pool:
            return draft_file(path, root, cache, pool, detail, show, frame)

    return cast(Draft, cache.remember(("scene", RECIPE, key, detail), draft).value)


def draft_file(
    path: Path,
    root: Path,
    cache: Cache,
    pool: Executor,
    detail: bool,
    show: bool,
    frame: "Frame | None" = None,
) -> Entry:
    """Open a glTF file and `draft_scene` it. Raises InputError if it is malformed."""
    from sceneboard.artifacts.gltf.opening import open_scene

    source = GltfFile(path, root)
    with source.reading(""), within_memory(path):
        if frame:
            from sceneboard.artifacts.gltf.reading.graph import put_under_one_root

            put_under_one_root(source, frame.to_page)
        scene = open_scene(source, cache, pool, RECIPE, detail)
        # Only now, since images are decoded while this loads numpy.
        from sceneboard.artifacts.gltf.draft import draft_scene

        draft = draft_scene(scene, cache, pool, show)
    if frame:
        draft.value["frame"] = frame.as_json()
    return draft
