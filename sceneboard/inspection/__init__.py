"""The page's viewer as tools for agents, and as fixed sets of views."""

from sceneboard.inspection.server import serve_tools, tool_surface
from sceneboard.inspection.view_sets import render_views

__all__ = ["render_views", "serve_tools", "tool_surface"]
