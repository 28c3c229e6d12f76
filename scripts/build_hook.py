"""Hatch hook that bundles the browser code, so that users of the wheel need no Node."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        npm = shutil.which("npm")
        if npm is None:
            raise RuntimeError("Building Sceneboard from source needs Node.js 20 or later. A wheel does not.")
        if not (root / "node_modules").is_dir():
            subprocess.run([npm, "ci", "--omit=dev", "--silent"], cwd=root, check=True)
        subprocess.run([npm, "run", "--silent", "bundle"], cwd=root, check=True)

        # An editable install reads site_src from the checkout.
        if version != "editable":
            for folder in ("templates", "dist"):
                build_data["force_include"][f"site_src/{folder}"] = f"sceneboard/site_src/{folder}"
