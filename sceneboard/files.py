"""Opens a snapshot's files, and only those."""

import os
from collections.abc import Iterator
from pathlib import Path

from sceneboard.problems import InputError, Problem, Problems

_LFS_POINTER = b"version https://git-lfs"


def contained(path: Path, folder: Path) -> Path:
    """Return `path` if it is a file that lies in `folder` once links are followed."""
    if "\0" not in str(path) and not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
        fix = "copy the file into the snapshot. Links and paths may not lead out of it."
        raise InputError(Problem(path, "", "this leads outside the snapshot.", fix))
    if not os.path.isfile(path):  # noqa: PTH113 - unlike Path.is_file, it takes any name
        raise InputError(Problem(path, "", "there is no such file.", "add the file, or correct the path."))
    return path


def files_under(subfolder: Path, folder: Path, problems: Problems) -> Iterator[Path]:
    """Every visible file below `subfolder`, in name order."""
    if not subfolder.is_dir():
        return
    real = subfolder.resolve()
    if not real.is_relative_to(folder.resolve()):
        problems.add(subfolder, "", "this leads outside the snapshot.", "copy the folder into the snapshot.")
        return
    if any(parent.resolve() == real for parent in subfolder.parents if parent.is_relative_to(folder)):
        problems.add(subfolder, "", "this link leads back to a folder above it.", "remove the link.")
        return
    for entry in sorted(os.scandir(subfolder), key=lambda entry: entry.name):
        if entry.name.startswith("."):
            continue
        if entry.is_dir():
            yield from files_under(Path(entry), folder, problems)
        elif entry.is_file(follow_symlinks=False):
            yield Path(entry)
        else:
            with problems.collecting():
                yield contained(Path(entry), folder)


def check_readable(path: Path, most_megabytes: int) -> None:
    """Refuse a file that is too large, or that only stands in for the real one."""
    if path.stat().st_size > most_megabytes * 10**6:
        message = f"the file is larger than the limit of {most_megabytes:,} MB."
        raise InputError(Problem(path, "", message, "remove what the site does not need."))
    with path.open("rb") as file:
        if file.read(len(_LFS_POINTER)) == _LFS_POINTER:
            message = "this is a Git LFS pointer, not the file itself."
            raise InputError(Problem(path, "", message, "run `git lfs pull`."))


def read_text(path: Path, most_megabytes: int) -> str:
    check_readable(path, most_megabytes)
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise not_utf8(path) from error


def not_utf8(path: Path) -> InputError:
    fix = 'save it as UTF-8 (in a spreadsheet, choose "CSV UTF-8").'
    return InputError(Problem(path, "", "the text is not UTF-8.", fix))
