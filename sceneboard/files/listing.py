"""Lists the files in one of a snapshot's folders."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sceneboard.files.account import entries_of
from sceneboard.files.links import is_in_reach, out_of_reach
from sceneboard.files.opening import no_such_file
from sceneboard.problems import Problems


class Neighbours(NamedTuple):
    """Files that follow one another in one folder."""

    folder: str
    names: list[str]


def files_under(subfolder: Path, folder: Path, problems: Problems) -> Iterator[Path]:
    """Every visible file below `subfolder`, in name order. Being listed does not make a file used."""
    for here, names in neighbours_under(subfolder, folder, problems):
        yield from map(Path(here).joinpath, names)


def neighbours_under(subfolder: Path, folder: Path, problems: Problems) -> Iterator[Neighbours]:
    """`files_under` as text, for tens of thousands of files. A Path costs more than its listing does."""
    outside: list[Path] = []

    def walk(here: str) -> Iterator[Neighbours]:
        names: list[str] = []
        for entry in entries_of(here):
            if entry.name.startswith("."):
                continue
            is_plain = entry.is_file(follow_symlinks=False) or entry.is_dir(follow_symlinks=False)
            if not (is_plain or may_follow(Path(entry.path))):
                continue
            if entry.is_file():
                names.append(entry.name)
                continue
            if names:
                yield Neighbours(here, names)
                names = []
            yield from walk(entry.path)
        if names:
            yield Neighbours(here, names)

    def may_follow(path: Path) -> bool:
        if not (path.is_file() or path.is_dir()):
            problems.found.append(no_such_file(path))
        elif not is_in_reach(path, folder):
            outside.append(path)
        elif path.is_dir() and any(path.samefile(up) for up in path.parents if up.is_relative_to(folder)):
            problems.add(path, "", "this link leads back to a folder above it.", "remove the link.")
        else:
            return True
        return False

    if subfolder.is_dir() and may_follow(subfolder):
        yield from walk(str(subfolder))
    if outside:
        problems.found.append(out_of_reach(outside))
