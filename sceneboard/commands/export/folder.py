"""Writes into the export's folder, which may also hold the author's own files."""

import re
from collections.abc import Mapping
from pathlib import Path

from sceneboard.output.destination import ANOTHER_FOLDER, SNAPSHOT_FOLDERS
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.site.exports import MARK
from sceneboard.wording import name_some
from sceneboard.writing import write_whole

_SUFFIXES = (".tex", ".md", ".svg", ".pdf")
_OPENING = re.compile(rb"(% |<!-- |<svg [^>]*>\s*<!-- |%PDF-[^<]*<</Title \()" + MARK.encode())
"""Further into a file, the mark may only mean that an author pasted a table there."""


def check_folder(out: Path, src: Path) -> None:
    """Refuse a folder from which the next build would read the export as results."""
    if out.exists() and not out.is_dir():
        raise InputError(Problem(out, "", "the output folder is a file.", ANOTHER_FOLDER))
    top, place = src.resolve(), out.resolve()
    if place == top or any(place.is_relative_to(top / name) for name in SNAPSHOT_FOLDERS):
        raise InputError(Problem(out, "", "a build reads this folder of the snapshot.", ANOTHER_FOLDER))


def write_files(files: Mapping[str, bytes], out: Path, problems: Problems) -> list[Path]:
    """Replace only what an export wrote. If any other file is in the way, write nothing."""
    paths = {out / name: data for name, data in sorted(files.items())}
    for path in paths:
        if path.exists() and not _is_exported(path):
            message = "the export has a file of this name, but this one is not from an export."
            problems.add(path, "", message, f"move it, or {ANOTHER_FOLDER}")
    problems.raise_if_any()
    for path, data in paths.items():
        write_whole(path, data)

    others = (path for path in sorted(out.iterdir()) if path.suffix in _SUFFIXES and path not in paths)
    if stale := [path.name for path in others if _is_exported(path)]:
        problems.note(f"These are from an earlier export, and may be out of date: {name_some(stale)}.")
    return list(paths)


def _is_exported(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return _OPENING.match(file.read(1000)) is not None
