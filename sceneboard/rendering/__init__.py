"""Draws a snapshot's missing pictures and videos with the page's own viewer."""

from sceneboard.rendering.run import RenderResult, render

__all__ = ["RenderResult", "render"]
