"""The tools, by subject. Importing a module enters its tools in the catalogue."""

from sceneboard.inspection.tools import camera, display, images, measuring, parts, scene, segments

__all__ = ["camera", "display", "images", "measuring", "parts", "scene", "segments"]
