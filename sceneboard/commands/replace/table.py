"""Brings the table of a re-run into the snapshot."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from sceneboard.files.links import is_in_reach, out_of_reach
from sceneboard.files.opening import no_such_file
from sceneboard.model.trial import path_part
from sceneboard.problems import InputError
from sceneboard.writing import write_new

FOLDER = "reruns"


@contextmanager
def table_in_snapshot(table: Path, src: Path, track: str, date: datetime.date) -> Iterator[Path]:
    """Its path under `src`. A table from elsewhere is copied there, and removed again if the block fails."""
    if not table.is_file():
        raise InputError(no_such_file(table))
    if table.resolve().is_relative_to(src.resolve()):
        yield src / table.resolve().relative_to(src.resolve())
        return
    folder, stem, data = src / FOLDER, f"{path_part(track)}-{date}", table.read_bytes()
    if not is_in_reach(folder, src):
        raise InputError(out_of_reach([folder]))
    names = (folder / f"{stem}{f'-{at}' if at > 1 else ''}{table.suffix}" for at in count(1))
    copy = next(path for path in names if write_new(path, data))
    try:
        yield copy
    except BaseException as error:
        copy.unlink()
        with suppress(OSError):
            folder.rmdir()
        if isinstance(error, InputError):
            # The user has the original to correct.
            error.problems = tuple(
                problem._replace(file=table) if Path(problem.file) == copy else problem
                for problem in error.problems
            )
        raise
