"""Renders every page that has something to show."""

from importlib import import_module
from importlib.util import find_spec
from types import SimpleNamespace

from sceneboard.site.assets import Assets
from sceneboard.site.content import Content
from sceneboard.site.templates import Templates


def page_files(content: Content, assets: Assets, templates: Templates) -> dict[str, bytes]:
    modules = {
        name: import_module(f"sceneboard.site.{name}")
        for name in ("home", "explorer", "gallery", "layout")
        if find_spec(f"sceneboard.site.{name}")
    }
    makers = [
        getattr(module, f"{name}_page") for name, module in modules.items() if hasattr(module, f"{name}_page")
    ]
    pages = [page for make in makers if (page := make(content, assets))]
    shared = {"site": content.config, "assets": SimpleNamespace(bundled=assets.bundled)}
    if "layout" in modules:
        shared |= modules["layout"].layout_context(content, assets, [page.path for page in pages])
    return {page.path: templates.render(page, shared) for page in pages}
