"""Gives a scorer the files of a trial, or of its case's ground truth."""

from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock
from typing import Any

from sceneboard.artifacts.kinds import KINDS
from sceneboard.artifacts.kinds.scene import SceneKind
from sceneboard.artifacts.source import Source
from sceneboard.model.artifact import Artifact
from sceneboard.model.stated_frame import StatedFrame
from sceneboard.problems import InputError, MissingExtra, Problem

_READ_SIDE_BY_SIDE = (".glb", ".gltf", ".obj", ".ply", ".stl")
_ONE_READER = Lock()
"""Libraries for CAD, buildings and the like make no promise about threads."""
_REASONS = {
    "is empty": ("has no bytes", "holds no geometry", "nothing to draw", "has no vertices"),
    "has a value that is not a finite number, or is vast": ("not a finite number", "is NaN"),
    "has a face that refers to a vertex that is not there": ("vertex that is not there",),
}
"""What may be published of a reader's message, which can quote the file, by the words that it holds."""


class UnreadableFile(Exception):
    """A file's content is at fault: an output's trial is invalid, and a ground truth's case is blocked."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.reason = next(
            (reason for reason, signs in _REASONS.items() if any(sign in problem.message for sign in signs)),
            "",
        )
        """Completes 'The output ...', if the fault is one that models often make. Otherwise ''."""


@dataclass(eq=False)
class Artifacts(Mapping[str, Artifact]):
    """One owner's files, by name. A file under scenes/ is named 'scene'."""

    by_name: dict[str, Artifact]
    root: Path
    """The snapshot's folder."""
    frames: Mapping[Path, StatedFrame]
    wants_maps: bool = False
    """Whether error maps would be published. If not, making them is wasted work."""
    inputs: "Artifacts | None" = None
    """On a ground truth, the case's `input` files."""
    used: dict[Path, None] = field(default_factory=dict)
    """Every file that has been read, with its buffers and textures."""
    material_faults: list[str] = field(default_factory=list)
    """What `open_shape` passed over."""

    def __getitem__(self, name: str) -> Artifact:
        return self.by_name[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.by_name)

    def __len__(self) -> int:
        return len(self.by_name)

    def frame(self, name: str) -> StatedFrame:
        """The up axis and unit that site.yaml or the case gives a 3D file."""
        return self.frames.get(self[name].path, StatedFrame())

    def companions(self, name: str) -> list[Path]:
        return KINDS[self[name].kind].companions(self[name].path)

    def read(self, name: str) -> bytes:
        """A file's bytes, for a scorer that decodes them itself."""
        path = self._path(name)
        self.used[path] = None
        return Source(path, self.root).use(path).read_bytes()

    def open(self, name: str, companion: Path | None = None) -> Any:
        """Read the source, never the packed copy: an Assembly, Splats, a Volume or a Pillow image.

        If there is no such file, or it cannot be read, the trial is invalid or the case is blocked.
        """
        return self._opened(name, Source(companion or self._path(name), self.root, frame=self.frame(name)))

    def open_shape(self, name: str) -> Any:
        """As `open`, but an OBJ or PLY file whose materials are absent or damaged is read without them."""
        try:
            return self.open(name)
        except UnreadableFile as error:
            path = self._path(name)
            if path.suffix.lower() not in (".obj", ".ply"):
                raise
            bare = self._opened(name, Source(path, self.root, frame=self.frame(name), wants_materials=False))
            self.material_faults.append(error.problem.fault)
            return bare

    def _opened(self, name: str, source: Source) -> Any:
        path, kind = source.path, KINDS[self[name].kind]
        # A forbidden link or a Git LFS pointer is no fault of the model's, and stops the build.
        is_blank = not path.is_dir() and not source.use(path).stat().st_size
        if is_blank and self[name].kind != "text":
            raise UnreadableFile(Problem(path, "", "the file has no bytes.", "export it again."))
        is_guarded = isinstance(kind, SceneKind) and path.suffix.lower() not in _READ_SIDE_BY_SIDE
        try:
            with _ONE_READER if is_guarded else nullcontext():
                return kind.open(source)
        except InputError as error:
            if isinstance(error, MissingExtra) or isinstance(error.__cause__, MemoryError):
                raise
            raise UnreadableFile(error.problems[0]) from error
        finally:
            self.used.update(source.used)

    def _path(self, name: str) -> Path:
        if name not in self:
            raise UnreadableFile(Problem(self.root, "", f"there is no file named '{name}'.", "add it."))
        return self[name].path
