"""An artifact is a file that a trial made, or that shows what it made."""

from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from sceneboard.model.trial import TrialId

SCENE = "scene"
"""The name of a trial's 3D output, whatever its kind."""


class ArtifactRole(StrEnum):
    """What an artifact is to its owner. A picture, for one, can play any of these parts."""

    OUTPUT = "output"
    """What a model made, or a reference itself."""
    RENDER = "render"
    """A view of that."""
    COMPARISON = "comparison"
    """Several models side by side. It belongs to the case, so its owner's model is ''."""
    DERIVED = "derived"
    """Made by a scorer from a trial's other artifacts. It may show the gold."""
    POSTER = "poster"
    """The picture that stands for a comparison, and has the same owner."""


class Artifact(NamedTuple):
    """One file of one owner. An owner may have several, and tracks that share a file have one each."""

    owner: TrialId
    role: ArtifactRole
    name: str
    """Tells an owner's artifacts of one role apart. Outputs of one name are compared across models."""
    kind: str
    """A key of `sceneboard.artifacts.kinds.KINDS`, such as 'mesh' or 'picture'."""
    file: Path | str
    """Its path. A render's is text, since making 50,000 Paths would slow every rebuild."""

    @property
    def path(self) -> Path:
        return as_path(self.file)


def as_path(file: Path | str) -> Path:
    return Path(file) if isinstance(file, str) else file
