"""What a kind of artifact must be able to do. A new one extends `SceneKind` or `FlatKind`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sceneboard.artifacts.raster import Raster
from sceneboard.artifacts.source import Source
from sceneboard.cache import Cache
from sceneboard.model.stated_frame import StatedFrame
from sceneboard.problems import Problems

if TYPE_CHECKING:
    from sceneboard.artifacts.gltf import PackedScene


@dataclass(frozen=True)
class PackJob:
    root: Path
    """Files may name others only in or below this folder."""
    cache: Cache
    problems: Problems
    detail: bool = False
    """Whether scenes get their last, largest stage."""
    frames: Mapping[Path, StatedFrame] = field(default_factory=dict)
    """From `case_frames`. A file that is not here keeps its format's axis and unit."""
    outputs: frozenset[Path] = frozenset()
    """The files that readers compare across models. Other flat files only illustrate."""


class PackedFile(NamedTuple):
    """A flat artifact as the page loads it. The names are those of blobs in the cache."""

    blob: str
    thumbnail: str | None = None
    width: int = 0
    height: int = 0
    """In pixels, or 0 where they are not known."""
    moves: bool = False
    """Whether it is a video or an animation."""
    raster: Raster | None = None
    exact: Sequence[str] = ()
    """A picture's lossless copy, or an animation's sheets. Only outputs have these two."""
    warning: str = ""
    """The start of a build's note. The names of the files that it concerns end the sentence."""

    @property
    def blobs(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.blob, self.thumbnail, *self.exact)))


class ArtifactKind(ABC):
    id: str
    """As both registries spell it."""
    suffixes: tuple[str, ...]
    """In lower case, each with its dot."""
    folder_suffix = ""
    """A folder whose name ends so is one artifact, as a DICOM series is."""
    is_output = True
    """Whether a file of this kind under scenes/ is a trial's output. A picture there is a scene's texture."""
    recipe = 1
    """Part of every cache key. Raise it whenever the same input would give other bytes."""

    def takes(self, path: Path) -> bool:
        return path.name.lower().endswith(self.suffixes)

    def stem(self, path: Path) -> str:
        """The name without this kind's suffix: 'scan' for scan.nii.gz."""
        name = path.name
        suffix = next(filter(name.lower().endswith, (*self.suffixes, self.folder_suffix)), "")
        return name[: len(name) - len(suffix)]

    def companions(self, path: Path) -> list[Path]:
        """The files beside `path` that belong to it by their names alone."""
        return []

    def own_files(self, path: Path) -> list[Path]:
        """An artifact's files that are known without opening any: itself or its folder's, and companions."""
        is_folder = self.folder_suffix and path.is_dir()
        inside = filter(Path.is_file, sorted(path.rglob("*"))) if is_folder else [path]
        return [*inside, *self.companions(path)]

    def companion_rule(self, stem: str) -> str:
        """If `stem` is a companion's, and so names no artifact, a sentence that says when it is used."""
        return ""

    @abstractmethod
    def open(self, source: Source) -> object:
        """Read the file at full precision, or raise an InputError."""

    @abstractmethod
    def pack(self, paths: Sequence[Path], job: PackJob) -> Mapping[Path, "PackedScene | PackedFile"]:
        """Make what the page loads. A file that fails is reported to `job.problems`, and left out."""
