"""The one guard on which other files a scene may name."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import copy_context
from pathlib import Path
from urllib.parse import unquote

from sceneboard.files import as_stored, check_readable, contained
from sceneboard.files.submitted import as_written, submission_of
from sceneboard.model.stated_frame import StatedFrame
from sceneboard.problems import InputError, Problem

MOST_MEGABYTES = 4000
_NOT_RELATIVE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|[/\\]")


class Source:
    """A scene's file, and the only way for its reader to reach other files.

    They must lie in `root`, or where the user has allowed links to lead. `may_read` withholds some even so,
    such as answers from an agent. A submission's file may name only those of its own folder. For example:

        texture = source.beside("textures/oak.png").read_bytes()
    """

    def __init__(
        self,
        path: Path,
        root: Path,
        may_read: Callable[[Path], bool] = lambda _: True,
        frame: StatedFrame | None = None,
        wants_materials: bool = True,
    ) -> None:
        self.path, self.root, self.may_read = path, root, may_read
        self.frame = frame or StatedFrame()
        """The axis and unit that replace the file's own."""
        self.wants_materials = wants_materials
        """If not, an OBJ or PLY file is read without the materials and textures that it names."""
        self.used: dict[Path, None] = {}
        """Every file that was read, in order."""
        self.sought: dict[Path, None] = {}
        """Those, and any that were missing or refused: what a cached conversion depends on."""
        self._context = copy_context()
        """Holds the links that the user allowed, for the threads that read textures."""
        self._submission = submission_of(path, root)

    def use(self, path: Path) -> Path:
        """Call this before reading a file. Raises InputError if it is out of bounds, missing or too large."""
        path = as_stored(path)
        self.sought[path] = None
        if not self.may_read(path):
            raise InputError(
                Problem(self.path, "", "this names a file that is withheld.", "open another asset.")
            )
        check_readable(self._contained(path), MOST_MEGABYTES)
        self.used[path] = None
        return path

    def exists(self, path: Path) -> bool:
        """For choosing among places. A cached conversion lapses when a file appears in one that was empty."""
        is_there = as_stored(path).exists()
        if not is_there:
            self.sought[path] = None
        return is_there

    def beside(self, reference: str, folder: Path | None = None) -> Path:
        """`use` a path that the file names, from its own folder unless another is given."""
        return self.use((folder or self.path.parent) / _with_slashes(reference.strip()))

    def for_part(self, path: Path) -> "Source":
        """For a file that has a reader of its own, such as a robot's mesh. What it reads counts here too."""
        part = Source(path, self.root, self.may_read)
        part.used, part.sought = self.used, self.sought
        return part

    def locate(self, uri: str, place: str = "") -> Path:
        """The file that a relative URI names, as in glTF. A fault is reported at `place` in the scene."""
        relative = _with_slashes(unquote(uri))
        if _NOT_RELATIVE.match(relative) or "\0" in relative:
            message = (
                f"{uri[:200]!r} is not a relative path. Network addresses and absolute paths are never read."
            )
            raise InputError(
                Problem(self.path, place, message, "put the file beside the scene, and name it from there.")
            )
        try:
            return self._contained(self.path.parent / relative)
        except InputError as error:
            cause = error.problems[0]
            message = f"{relative!r}: {cause.message}"
            raise InputError(Problem(self.path, place, message, cause.fix)) from error

    def locate_all(self, uris: Iterable[str]) -> dict[str, Path]:
        """The file of each URI that can be followed. One that cannot matters only if the scene uses it."""
        found = {}
        for uri in uris:
            with suppress(InputError):
                found[uri] = self.locate(uri)
        return found

    def _contained(self, path: Path) -> Path:
        if self._submission and not as_written(path).is_relative_to(self._submission):
            # Before any look at the disk, so that the message tells nothing of what is there.
            message = "this names a file outside its submission."
            raise InputError(Problem(self.path, "", message, "put the file beside the scene."))
        return self._context.copy().run(contained, path, self.root)


@contextmanager
def within_memory(path: Path) -> Iterator[None]:
    """Name the file if work on it runs out of memory, as one within every limit may on a small machine."""
    try:
        yield
    except MemoryError as error:
        message = "this needs more memory than the machine has free."
        raise InputError(Problem(path, "", message, "thin it out, or use a larger machine.")) from error


def _with_slashes(reference: str) -> str:
    """Tools on Windows write backslashes."""
    return reference.replace("\\", "/")
