"""Finds the templates and the bundled browser code: in the wheel, or in the checkout."""

import json
from dataclasses import dataclass
from pathlib import Path

from sceneboard.problems import SceneboardError

_PACKAGE = Path(__file__).parent
SITE_SRC = _PACKAGE / "site_src" if (_PACKAGE / "site_src").is_dir() else _PACKAGE.parent / "site_src"
DIST = SITE_SRC / "dist"


@dataclass(frozen=True)
class BundleEntry:
    """The files in DIST that one top-level script or stylesheet became. Each list starts with the entry."""

    eager: list[str]
    """What the entry imports at once, and so is worth preloading."""
    files: list[str]
    """Everything it can lead to, lazy imports and fonts included."""


def bundle_entry(name: str) -> BundleEntry:
    """Look up a source file, such as 'home.js' or 'site.css'."""
    manifest = DIST / "manifest.json"
    if not manifest.is_file():
        raise SceneboardError("The browser code is not bundled. Run scripts/setup in the checkout.")
    return BundleEntry(**json.loads(manifest.read_bytes())[name])
