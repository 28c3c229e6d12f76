"""Release 0.2.0, taken from git, to measure against."""

import compileall
import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks.measure import ROOT, SCRATCH

RELEASE = "c96b769"


def released_checkout() -> Path:
    """Its files, with its browser code bundled. It uses this checkout's libraries."""
    folder = SCRATCH / f"release-{RELEASE}"
    if not folder.is_dir():
        draft = folder.with_suffix(".part")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, capture_output=True)
        subprocess.run(["tar", "x"], cwd=draft, input=archive.stdout, check=True)
        (draft / "node_modules").symlink_to(ROOT / "node_modules")
        subprocess.run(["node", "scripts/bundle.mjs"], cwd=draft, check=True, capture_output=True)
        draft.rename(folder)
    # Python may be set not to save what it compiles, which would slow each of its runs.
    compileall.compile_dir(folder / "sceneboard", quiet=1)
    return folder


def python_of(checkout: Path, *arguments: str | Path) -> list[str | Path]:
    """A command in which `sceneboard` is that checkout's, wherever it is run from."""
    return ["env", f"PYTHONPATH={checkout}", sys.executable, "-P", *arguments]
