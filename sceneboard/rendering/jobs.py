"""The slow work of a render, as jobs that can be pickled.

A job reads packed scenes from the cache and leaves its results there, each under a fingerprint of all that
decides it. So it may run in any process that sees the cache's folder, and running it twice does no harm.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import orjson

from sceneboard.artifacts.gltf import PackedScene
from sceneboard.browser.studio import Framing, Studio
from sceneboard.cache import Cache, Entry, content_hash
from sceneboard.problems import CheckFailed
from sceneboard.rendering.encoding import side_by_side, to_clip, to_webp

RECIPE = 1
"""Raise it when the same scene would look different. Every picture that `render` drew is then drawn again."""


def fingerprint(*inputs: object) -> str:
    """A short name for JSON values."""
    return content_hash(orjson.dumps([RECIPE, *inputs], option=orjson.OPT_SORT_KEYS))


def framing_print(framing: Framing) -> str:
    return fingerprint(framing.focus, framing.camera_json)


def result_file(cache: Cache, result: str) -> Path | None:
    """Where a job left the result with this fingerprint, if one has."""
    entry = cache.recall(("drawn", result))
    return cache.blob_path(entry.blobs[0]) if entry else None


def _keep(cache: Cache, result: str, data: bytes, suffix: str) -> None:
    cache.store(("drawn", result), Entry(None, (cache.add_blob(data, suffix),)))


@dataclass(frozen=True)
class Subject:
    file: Path
    """Only to name it in a message."""
    scene: PackedScene
    content: str
    """Changes when the scene does, whatever happens to the others."""


@dataclass(frozen=True)
class FramedScene(Subject):
    framing: Framing

    def result(self, *how: object) -> str:
        return fingerprint(self.content, framing_print(self.framing), *how)


@dataclass(frozen=True)
class PicturesJob:
    """Some of a scene's gallery views."""

    subject: FramedScene
    views: tuple[int, ...]
    width: int

    @property
    def results(self) -> list[str]:
        return [self.subject.result("view", view, self.width) for view in self.views]

    def run(self, studio: Studio, cache: Cache) -> None:
        studio.open(self.subject.file, self.subject.scene, self.subject.framing)
        frames = (studio.picture(view, self.width, self.width * 3 // 4) for view in self.views)
        # Each is encoded while the browser draws the next.
        with ThreadPoolExecutor(1) as encoder:
            for result, webp in zip(self.results, encoder.map(to_webp, frames), strict=True):
                _keep(cache, result, webp, ".webp")


@dataclass(frozen=True)
class OrbitJob:
    """One tile of a comparison video: a clip of one labelled scene, all the way round."""

    subject: FramedScene
    label: str
    size: tuple[int, int]
    frames: int
    ffmpeg: str

    @property
    def results(self) -> list[str]:
        return [self.subject.result("orbit", self.label, self.size, self.frames)]

    def run(self, studio: Studio, cache: Cache) -> None:
        studio.open(self.subject.file, self.subject.scene, self.subject.framing)
        clip = to_clip(self.ffmpeg, studio.orbit(self.label, self.frames, *self.size))
        _keep(cache, self.results[0], clip, ".mp4")


DrawingJob = PicturesJob | OrbitJob
"""One that needs a browser."""


@dataclass(frozen=True)
class VideoJob:
    """Puts finished orbits side by side. Its results are the video and its poster. It needs no browser."""

    tiles: Sequence[OrbitJob]

    @property
    def results(self) -> list[str]:
        return [fingerprint(part, [tile.results for tile in self.tiles]) for part in ("video", "poster")]

    def run(self, cache: Cache) -> None:
        clips = [finished_file(cache, tile.results[0]) for tile in self.tiles]
        made = side_by_side(self.tiles[0].ffmpeg, clips, self.tiles[0].size)
        for result, data, suffix in zip(self.results, made, (".mp4", ".jpg"), strict=True):
            _keep(cache, result, data, suffix)


def finished_file(cache: Cache, result: str) -> Path:
    """As `result_file`, for a job that has run."""
    if file := result_file(cache, result):
        return file
    raise CheckFailed(f"{cache.folder} lost a file during the render.\n  Fix: run it again.")
