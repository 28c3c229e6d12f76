"""Drives site_src/scripts/studio.js in headless Chromium."""

from __future__ import annotations

import base64
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import orjson

from sceneboard.artifacts.gltf import PackedScene
from sceneboard.artifacts.manifest import Bounds
from sceneboard.browser.chromium import chromium
from sceneboard.browser.drivers import driver_named
from sceneboard.browser.host import host
from sceneboard.bundle import DIST, bundle_entry
from sceneboard.cache import Cache, content_hash
from sceneboard.problems import CheckFailed

if TYPE_CHECKING:
    from playwright.sync_api import Page

    from sceneboard.model.settings import Camera

_FRAMES_A_CALL = 8


@dataclass(frozen=True)
class Framing:
    """What all the scenes of a case are framed on, and from where. The light follows the camera."""

    focus: Bounds
    camera: Camera | None

    @property
    def camera_json(self) -> dict[str, Any] | None:
        return self.camera.model_dump(mode="json") if self.camera else None


class Studio:
    """A page that draws packed scenes on request. Get one from `open_studio`."""

    def __init__(self, page: Page, folder: Path, cache: Cache) -> None:
        self._page = page
        self._folder = folder
        self._cache = cache
        self._served: set[str] = set()

    @cached_property
    def driver(self) -> str:
        """What it draws with, for a message."""
        return str(driver_named(self.ask("driver")) or "an unknown driver")

    def open(self, file: Path, scene: PackedScene, framing: Framing) -> None:
        """Load a scene in full, in place of the one before. `file` only names it in a message."""
        source = self._serve(scene)
        if fault := self.ask("open", source=source, focus=framing.focus, camera=framing.camera_json):
            raise CheckFailed(f"{file}: it could not be drawn, because {fault}.")

    def picture(self, index: int, width: int, height: int) -> bytes:
        """A gallery view of the open scene, as a PNG with a transparent sky."""
        return decoded(self.ask("picture", index=index, width=width, height=height))

    def orbit(self, label: str, frames: int, width: int, height: int) -> Iterator[bytes]:
        """The open scene under its label, all the way round, as JPEGs."""
        shares = [frame / frames for frame in range(frames)]
        for start in range(0, frames, _FRAMES_A_CALL):
            some = shares[start : start + _FRAMES_A_CALL]
            yield from map(decoded, self.ask("tiles", shares=some, label=label, width=width, height=height))

    def ask(self, function: str, **request: object) -> Any:
        """Call one of studio.js's functions with `request`. Raises CheckFailed if the browser fails."""
        from playwright.sync_api import Error

        try:
            return self._page.evaluate(f"request => studio.{function}(request)", request)
        except Error as error:
            raise CheckFailed(f"Chromium stopped drawing: {error.message.splitlines()[0]}") from error

    def _serve(self, scene: PackedScene) -> str:
        """Put the scene's files in place of those before, and return its manifest's name."""
        blobs = set(scene.blobs)
        for blob in self._served - blobs:
            (self._folder / blob).unlink()
        for blob in blobs - self._served:
            shutil.copyfile(self._cache.blob_path(blob), self._folder / blob)
        self._served = blobs
        # Nobody watches it load, so a preview would be wasted.
        stages = [stage for stage in scene.manifest["stages"] if stage["name"] != "preview"]
        manifest = orjson.dumps({**scene.manifest, "stages": stages})
        name = f"{content_hash(manifest)}.json"
        (self._folder / name).write_bytes(manifest)
        return name


@contextmanager
def open_studio(cache: Cache) -> Iterator[Studio]:
    """Start Chromium on a blank page with the viewer, for the length of a `with` block.

    `cache` holds the files of the scenes that it will open.
    """
    files = bundle_entry("studio.js").files
    with TemporaryDirectory() as scratch, host(Path(scratch)) as address, chromium() as browser:
        folder = Path(scratch)
        for name in files:
            shutil.copyfile(DIST / name, folder / name)
        markup = f'<!doctype html><main></main><script type="module" src="{files[0]}"></script>'
        (folder / "index.html").write_text(markup, encoding="utf-8")
        page = browser.new_page(reduced_motion="reduce")
        page.goto(address)
        yield Studio(page, folder, cache)


def decoded(data_url: str) -> bytes:
    """The bytes of a base64 data URL, which is how the page returns a picture."""
    return base64.b64decode(data_url.partition(",")[2])
