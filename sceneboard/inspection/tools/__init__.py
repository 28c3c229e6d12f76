"""The tools, by subject. Importing a module enters its tools in the catalogue."""

from sceneboard.inspection.tools import (
    camera,
    display,
    folder,
    images,
    measuring,
    parts,
    prompted,
    scene,
    segments,
)

__all__ = ["camera", "display", "folder", "images", "measuring", "parts", "prompted", "scene", "segments"]
