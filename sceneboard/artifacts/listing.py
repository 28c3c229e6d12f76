"""Lists a snapshot's artifacts by their paths alone, so it needs no table of trials and opens no file."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from sceneboard.artifacts.kinds import KINDS, SCENE_KINDS, companion_rule, kind_of, kind_of_file
from sceneboard.artifacts.kinds.kind import ArtifactKind
from sceneboard.artifacts.kinds.scene import SceneKind
from sceneboard.artifacts.output_names import output_names
from sceneboard.files import files_under
from sceneboard.files.listing import neighbours_under
from sceneboard.model.artifact import SCENE, Artifact, ArtifactRole, as_path
from sceneboard.model.trial import TrialId, model_and_run, path_id
from sceneboard.problems import Problems

SCENES = "scenes"
OUTPUTS = "outputs"
GALLERY = "gallery/img"
GRIDS = "grids"
WITH_A_FOLDER_PER_CASE = (SCENES, OUTPUTS, GALLERY)
COMPARISON_ENDING = "-compare"


class ArtifactFile(NamedTuple):
    """An artifact whose owner is not settled yet."""

    file: Path | str
    """As an Artifact has it."""
    role: ArtifactRole
    name: str
    kind: str
    place: tuple[str, ...]
    """`[<track>,] <case>, <model>[@<run>]` as the path spells them. A case's own file has the model ''."""

    @property
    def path(self) -> Path:
        return as_path(self.file)

    @property
    def named_owner(self) -> TrialId:
        """The owner, taken at the path's word. The track is '' if the path names none."""
        *level, case, subject = self.place
        return TrialId(path_id(level[0]) if level else "", path_id(case), *model_and_run(subject))

    @property
    def is_scene(self) -> bool:
        return self.kind in SCENE_KINDS

    def owned_by(self, owner: TrialId) -> Artifact:
        return Artifact(owner, self.role, self.name, self.kind, self.file)


def artifact_files(folder: Path, problems: Problems) -> list[ArtifactFile]:
    """Outputs, then renders, then comparisons, each in name order. Those of private cases are among them."""
    return _listed((_scenes, _outputs, _renders, _comparisons), folder, problems)


def scene_files(folder: Path) -> list[ArtifactFile]:
    """The 3D ones alone. It leaves faults for `artifact_files` to report."""
    outputs = _listed((_scenes, _outputs), folder, Problems())
    return [file for file in outputs if file.is_scene]


def _listed(
    places: tuple[Callable[[Path, Problems], Iterator[ArtifactFile]], ...], folder: Path, problems: Problems
) -> list[ArtifactFile]:
    return [file for place in places for file in place(folder, problems) if len(file.place) in (2, 3)]


def _folders_below(top: Path, path: Path) -> tuple[str, ...]:
    # Path.relative_to takes ten times as long, and a large benchmark has 50,000 files.
    return path.parts[len(top.parts) : -1]


def _scenes(folder: Path, problems: Problems) -> Iterator[ArtifactFile]:
    """scenes/[<track>/]<case>/<model>.<suffix>"""
    top = folder / SCENES
    for path, kind in of_known_kinds(top, folder, problems):
        if kind.is_output:
            name = SCENE if isinstance(kind, SceneKind) else kind.id
            place = (*_folders_below(top, path), kind.stem(path))
            yield ArtifactFile(path, ArtifactRole.OUTPUT, name, kind.id, place)


def _outputs(folder: Path, problems: Problems) -> Iterator[ArtifactFile]:
    """outputs/[<track>/]<case>/<model>/<name>.<suffix>"""
    top = folder / OUTPUTS
    files = dict(of_known_kinds(top, folder, problems))
    for path, name in output_names(files).items():
        yield ArtifactFile(path, ArtifactRole.OUTPUT, name, files[path].id, _folders_below(top, path))


def of_known_kinds(top: Path, folder: Path, problems: Problems) -> Iterator[tuple[Path, ArtifactKind]]:
    """A folder that is one artifact comes once, and a companion, such as a mask, not at all."""
    whole_folders = tuple(kind.folder_suffix for kind in KINDS.values() if kind.folder_suffix)
    seen = set()
    for path in files_under(top, folder, problems):
        if not path.parts[-2].lower().endswith(whole_folders):
            kind = kind_of_file(path)
        elif (path := path.parent) not in seen:
            seen.add(path)
            kind = kind_of(path)
        else:
            continue
        if kind and not (isinstance(kind, SceneKind) and companion_rule(kind.stem(path))):
            yield path, kind


def _renders(folder: Path, problems: Problems) -> Iterator[ArtifactFile]:
    """gallery/img/[<track>/]<case>/<model>/<any name>.<suffix>"""
    top, kind = folder / GALLERY, KINDS["picture"]
    role, depth = ArtifactRole.RENDER, len(str(top)) + 1
    for here, names in neighbours_under(top, folder, problems):
        place = tuple(here[depth:].split(os.sep))  # noqa: PTH206
        for name in names:
            if name.lower().endswith(kind.suffixes):
                yield ArtifactFile(f"{here}{os.sep}{name}", role, name, kind.id, place)


def _comparisons(folder: Path, problems: Problems) -> Iterator[ArtifactFile]:
    """grids/[<track>/]<case>-compare.mp4, and its poster."""
    top = folder / GRIDS
    for path in files_under(top, folder, problems):
        for role, kind in (
            (ArtifactRole.COMPARISON, KINDS["video"]),
            (ArtifactRole.POSTER, KINDS["picture"]),
        ):
            if kind.takes(path) and path.stem.endswith(COMPARISON_ENDING):
                place = (*_folders_below(top, path), path.stem.removesuffix(COMPARISON_ENDING), "")
                yield ArtifactFile(path, role, role.value, kind.id, place)
