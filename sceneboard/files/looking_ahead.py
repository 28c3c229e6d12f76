"""Looks at tens of thousands of files in another process, while this one does other work.

A thread would not do: after each file it would wait for its turn to run Python.
"""

import marshal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from tempfile import TemporaryFile
from typing import NamedTuple

from sceneboard.files import look
from sceneboard.files.look import Look, look_at_each

LEAST_FILES = 5000
"""Fewer take less time than starting a process does."""


class Looking(NamedTuple):
    paths: list[str]
    wait: Callable[[], list[Look]]
    """Gives what is at each path."""


NO_FILES = Looking([], list)


@contextmanager
def looking_ahead(paths: list[str], top: str = "") -> Iterator[Looking]:
    """Start looking at each of `top + path`."""
    look_here = partial(look_at_each, top, paths)
    if len(paths) < LEAST_FILES:
        yield Looking(paths, look_here)
        return
    with TemporaryFile() as question, TemporaryFile() as answer:
        question.write(marshal.dumps((top, paths)))
        question.seek(0)
        command = [sys.executable, "-I", "-S", look.__file__]
        with subprocess.Popen(command, stdin=question, stdout=answer, stderr=subprocess.DEVNULL) as helper:

            def wait() -> list[Look]:
                if helper.wait():
                    return look_here()  # Whatever stopped the helper is raised here, in the usual way.
                answer.seek(0)
                looks: list[Look] = marshal.loads(answer.read())
                return looks

            yield Looking(paths, wait)
