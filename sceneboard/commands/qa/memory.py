"""Remembers what passed, by content, so that it is not checked again. A failure is never remembered."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from sceneboard import browser
from sceneboard.browser.chromium import chromium_identity
from sceneboard.browser.site_files import site_file
from sceneboard.bundle import bundle_entry
from sceneboard.cache import Cache, Entry, content_hash
from sceneboard.commands.qa import inventory
from sceneboard.commands.qa.findings import Outcome, Screenshot
from sceneboard.commands.qa.report import add_screenshot
from sceneboard.output.record import FileFacts

_CODE_FILES = (".js", ".css", ".js.gz", ".wasm")
# What in a page can change how a scene loads or shows. Data in a script element cannot.
_CODE_IN_PAGE = re.compile(
    rb"<script(?![^>]*json).*?</script>|<style.*?</style>|<(?:base|meta\s+http-equiv|link[^>]*stylesheet)[^>]*>",
    re.DOTALL | re.IGNORECASE,
)


class Recalled(NamedTuple):
    outcome: Outcome
    browser: str
    """The one in which it passed."""


@dataclass
class QaMemory:
    cache: Cache
    site: Path
    report_folder: Path
    timeout: float
    fresh: bool
    """Recall nothing, but remember as usual."""

    def recall_check(self, name: str, title: str) -> Recalled | None:
        """The check's outcome, with its screenshots back in the report, if this very site has passed it."""
        if not (entry := self._recall(name, self._site_print)):
            return None
        summary, skipped, shots, browser_name = entry.value
        outcome = Outcome(name, title, summary, skipped, remembered=True)
        for (caption, _, width, height), blob in zip(shots, entry.blobs, strict=True):
            picture = self.cache.blob_path(blob).read_bytes()
            add_screenshot(outcome, self.report_folder, picture, caption, (width, height))
        return Recalled(outcome, browser_name)

    def remember_check(self, outcome: Outcome, browser_name: str) -> None:
        value = [outcome.summary, outcome.skipped, [list(shot) for shot in outcome.screenshots], browser_name]
        self._remember([outcome.name, self._site_print], value, outcome.screenshots)

    def recall_scene(self, scene: inventory.ListedScene) -> bytes | None:
        """Its photograph, if the same files have loaded in the same viewer."""
        entry = self._recall("scene", self._scene_print(scene))
        return self.cache.blob_path(entry.blobs[0]).read_bytes() if entry else None

    def remember_scene(self, scene: inventory.ListedScene, photograph: Screenshot) -> None:
        self._remember(["scene", self._scene_print(scene)], None, [photograph])

    def _recall(self, *key: str) -> Entry | None:
        return None if self.fresh else self.cache.recall(["qa", self._checker_print, *key])

    def _remember(self, key: Sequence[str], value: object, shots: Iterable[Screenshot]) -> None:
        blobs = (self.cache.add_blob((self.report_folder / shot.file).read_bytes(), ".jpg") for shot in shots)
        self.cache.store(["qa", self._checker_print, *key], Entry(value, tuple(blobs)))

    @cached_property
    def _hashes(self) -> dict[str, str]:
        """Of the files as they are, and not as the build recorded them. A missing one has none."""
        return {path: _hash_of(site_file(self.site, path)) for path in inventory.servable_paths(self.site)}

    @cached_property
    def _site_print(self) -> str:
        return _print_of(self._hashes)

    @cached_property
    def _viewer_print(self) -> str:
        files = {path: digest for path, digest in self._hashes.items() if path.endswith(_CODE_FILES)}
        pages = filter(None, (site_file(self.site, page) for page in inventory.pages(self.site)))
        return _print_of(
            [files, sorted({code for page in pages for code in _CODE_IN_PAGE.findall(page.read_bytes())})]
        )

    def _scene_print(self, scene: inventory.ListedScene) -> str:
        paths = [scene.manifest, *(file for stage in scene.stages for file in stage.files)]
        return _print_of([self._viewer_print, [(path, self._hashes.get(path)) for path in paths]])

    @cached_property
    def _checker_print(self) -> str:
        """Another browser, or other checks, may find what these did not."""
        folders = (Path(__file__).parent, Path(browser.__file__).parent)
        code = sorted(
            file for folder in folders for file in folder.rglob("*") if file.suffix in (".py", ".js")
        )
        tools = [chromium_identity(), version("playwright"), bundle_entry("axe.js").files]
        return _print_of([[_hash_of(file) for file in code], tools, float(self.timeout)])


def _hash_of(file: Path | None) -> str:
    return FileFacts.of(file).sha256 if file else ""


def _print_of(value: object) -> str:
    return content_hash(repr(value).encode())
