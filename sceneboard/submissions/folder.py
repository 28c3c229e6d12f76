"""Looks over a submission's files before any is opened."""

import os
import re
from pathlib import Path

from sceneboard.cache import Cache, content_hash
from sceneboard.files.links import is_hub_link
from sceneboard.problems import InputError, Problem, Problems

MODEL_FILE = "model.yaml"
_TABLE_NAMES = tuple(
    stem + suffix for stem in ("results", "data", "totals") for suffix in (".csv", ".tsv", ".json", ".jsonl")
)
MOST_FILES = 20_000
DEEPEST = 8
_FOLDERS = ("answers", "outputs", "scenes", "gallery")
_PAPERS = re.compile(r"(?i:README|LICEN[CS]E)(?i:\.md|\.txt)?")
_LITTER = (".DS_Store", ".gitkeep", "Thumbs.db", "desktop.ini")
# Their libraries look for the files that they name before any guard of ours can.
_ASSEMBLED = (".usd", ".usda", ".usdc", ".usdz", ".urdf")
_WHAT_BELONGS = (
    f"remove it. A submission holds {MODEL_FILE}, results.csv, a README.md, "
    "and the folders answers/, outputs/, scenes/ and gallery/img/."
)


def submitted_files(folder: Path, most_megabytes: int) -> list[Path]:
    """The files that must each find a use, in name order. Raises InputError for any that has no place."""
    if folder.is_symlink() or not folder.is_dir():
        message = "this is a link." if folder.is_symlink() else "there is no such folder."
        raise InputError(Problem(folder, "", message, f"give the folder that holds {MODEL_FILE}."))
    problems, files, size, count = Problems(), [], 0, 0
    waiting = [folder]
    while waiting:
        for entry in os.scandir(waiting.pop()):
            path, count = Path(entry.path), count + 1
            if fault := _fault(path, folder):
                problems.add(path, "", *fault)
            elif entry.is_dir():
                waiting.append(path)
            else:
                size += entry.stat().st_size
                if path.name not in _LITTER and not (path.parent == folder and _PAPERS.fullmatch(path.name)):
                    files.append(path)
            if count > MOST_FILES or size > most_megabytes * 10**6:
                message = f"this is over the limit of {most_megabytes:,} MB, or of {MOST_FILES:,} files."
                raise InputError(Problem(folder, "", message, "send fewer or smaller files."))
    problems.found.sort(key=str)
    problems.raise_if_any()
    return sorted(files)


def is_table(path: Path) -> bool:
    """Whether it is named as a results table. Only text formats are, since a reviewer can read those."""
    return path.name.lower() in _TABLE_NAMES


def _fault(path: Path, folder: Path) -> tuple[str, str] | None:
    if path.is_symlink() and not is_hub_link(path, folder):
        return "this is a link.", "put the file itself here."
    if not (path.is_file() or path.is_dir()) or not path.name.isprintable() or "\\" in path.name:
        return "this is not an ordinary file with an ordinary name.", "remove or rename it."
    if len(path.relative_to(folder).parts) > DEEPEST:
        return f"this lies over {DEEPEST} folders deep.", "move it up."
    if path.suffix.lower() in _ASSEMBLED:
        return "a submission takes no USD or URDF files.", "export the scene as GLB."
    if path.is_file() and path.name in _LITTER:
        return None
    if path.parent != folder:
        belongs = not path.name.startswith(".")
    elif path.is_dir():
        belongs = path.name in _FOLDERS
    else:
        belongs = path.name == MODEL_FILE or is_table(path) or bool(_PAPERS.fullmatch(path.name))
    return None if belongs else ("this has no place in a submission.", _WHAT_BELONGS)


def fingerprint(folder: Path, files: list[Path], cache: Cache) -> str:
    """Changes with the name or the content of any of the files."""
    lines = sorted(f"{path.relative_to(folder).as_posix()} {cache.file_hash(path)}" for path in files)
    return content_hash("\n".join(lines).encode())
