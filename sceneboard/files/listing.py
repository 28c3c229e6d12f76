"""Lists the files in one of a snapshot's folders."""

from collections.abc import Iterator
from pathlib import Path

from sceneboard.files.account import entries_of
from sceneboard.files.links import is_in_reach, out_of_reach
from sceneboard.files.opening import no_such_file
from sceneboard.problems import Problems


def files_under(subfolder: Path, folder: Path, problems: Problems) -> Iterator[Path]:
    """Every visible file below `subfolder`, in name order. Being listed does not make a file used."""
    outside: list[Path] = []

    def walk(here: Path) -> Iterator[Path]:
        for entry in entries_of(here):
            if entry.name.startswith("."):
                continue
            path = here / entry.name
            if entry.is_file(follow_symlinks=False):
                yield path
            elif entry.is_dir(follow_symlinks=False):
                yield from walk(path)
            else:
                yield from follow(path)

    def follow(path: Path) -> Iterator[Path]:
        if not (path.is_file() or path.is_dir()):
            problems.found.append(no_such_file(path))
        elif not is_in_reach(path, folder):
            outside.append(path)
        elif path.is_file():
            yield path
        elif any(path.samefile(above) for above in path.parents if above.is_relative_to(folder)):
            problems.add(path, "", "this link leads back to a folder above it.", "remove the link.")
        else:
            yield from walk(path)

    if subfolder.is_dir():
        yield from follow(subfolder)
    if outside:
        problems.found.append(out_of_reach(outside))
