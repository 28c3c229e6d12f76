"""Turn benchmark results into a project page, leaderboard, 3D case explorer and gallery."""

from importlib import import_module
from typing import TYPE_CHECKING

from sceneboard.problems import CheckFailed, InputError, Problem, SceneboardError

if TYPE_CHECKING:
    from sceneboard.comparing import diff
    from sceneboard.importing import import_results
    from sceneboard.pipeline import build

__version__ = "0.1.0"
__all__ = ["CheckFailed", "InputError", "Problem", "SceneboardError", "build", "diff", "import_results"]

# Each command is imported on first use, so that none pays for another's libraries.
_HOMES = {"build": "pipeline", "diff": "comparing", "import_results": "importing"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'sceneboard' has no attribute {name!r}")
    return getattr(import_module(f"sceneboard.{_HOMES[name]}"), name)
