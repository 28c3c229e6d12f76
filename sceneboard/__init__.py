"""Turn benchmark results into a project page, leaderboard, 3D case explorer and gallery."""

from importlib import import_module
from typing import TYPE_CHECKING

from sceneboard.problems import CheckFailed, InputError, Problem, SceneboardError

if TYPE_CHECKING:
    from sceneboard.artifacts.folder import pack as pack
    from sceneboard.commands.check.checking import check_submission as check_submission
    from sceneboard.commands.diff.published import diff as diff
    from sceneboard.commands.export.steps import export as export
    from sceneboard.commands.freeze.storing import freeze as freeze
    from sceneboard.commands.import_.merge import import_results as import_results
    from sceneboard.commands.init.folder import init as init
    from sceneboard.commands.publish.steps import publish as publish
    from sceneboard.commands.qa.runner import check_site as check_site
    from sceneboard.commands.replace.steps import replace_results as replace_results
    from sceneboard.commands.serve.preview import serve as serve
    from sceneboard.executor import using_cluster as using_cluster
    from sceneboard.files import allowing_links as allowing_links
    from sceneboard.harness.harbor import export_harbor as export_harbor
    from sceneboard.harness.running import run as run
    from sceneboard.inspection.server import serve_tools as serve_tools
    from sceneboard.inspection.view_sets import render_views as render_views
    from sceneboard.judging.running import judge as judge
    from sceneboard.pipeline import build as build
    from sceneboard.rendering import render as render
    from sceneboard.scoring.snapshot_scores import score as score
    from sceneboard.suites.grid3d.dataset import generate_grid3d as generate_grid3d

__version__ = "0.3.4"
__all__ = ["CheckFailed", "InputError", "Problem", "SceneboardError"]

# Each command is imported on first use, so that none pays for another's libraries.
_HOMES = {
    "allowing_links": "files",
    "build": "pipeline",
    "check_site": "commands.qa.runner",
    "check_submission": "commands.check.checking",
    "diff": "commands.diff.published",
    "export": "commands.export.steps",
    "export_harbor": "harness.harbor",
    "freeze": "commands.freeze.storing",
    "generate_grid3d": "suites.grid3d.dataset",
    "import_results": "commands.import_.merge",
    "init": "commands.init.folder",
    "judge": "judging.running",
    "pack": "artifacts.folder",
    "publish": "commands.publish.steps",
    "render": "rendering",
    "render_views": "inspection.view_sets",
    "replace_results": "commands.replace.steps",
    "run": "harness.running",
    "score": "scoring.snapshot_scores",
    "serve": "commands.serve.preview",
    "serve_tools": "inspection.server",
    "using_cluster": "executor",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'sceneboard' has no attribute {name!r}")
    return getattr(import_module(f"sceneboard.{_HOMES[name]}"), name)
