"""Finds what there is to judge, and tells whether it has changed since it was judged."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from sceneboard.artifacts.case_frames import Frames, case_frames
from sceneboard.artifacts.listing import ArtifactFile
from sceneboard.cache import Cache
from sceneboard.files import contained
from sceneboard.model.artifact import ArtifactRole
from sceneboard.model.settings import TrackConfig
from sceneboard.model.trial import FIRST_RUN, REFERENCES, TrialId
from sceneboard.problems import Problems
from sceneboard.scoring.bundles import BundledTrack, BundledTrial, bundle_scorer
from sceneboard.scoring.judged import JUDGE
from sceneboard.scoring.measuring.cases import without_textures
from sceneboard.snapshot.reader import SnapshotFiles
from sceneboard.suites.code4scene.task_files import SceneTask, scene_prompt, scene_tasks
from sceneboard.suites.judge.briefs import Checklist
from sceneboard.suites.judge.records import Ruling

BUNDLE_SCORER = "code4scene"


@dataclass
class JudgedTrial:
    """One trial's files."""

    id: TrialId
    scenes: list[Path] = field(default_factory=list)
    pictures: list[Path] = field(default_factory=list)
    """Its own outputs, and then its gallery's."""
    bundle: BundledTrial | None = None

    @property
    def path(self) -> Path:
        """For messages."""
        return self.bundle.manifest if self.bundle else [*self.scenes, *self.pictures][0]


class Docket:
    """A snapshot's trials, as a judge meets them."""

    def __init__(self, files: SnapshotFiles, cache: Cache) -> None:
        self.folder, self.config, self.cache, self._files = files.folder, files.config, cache, files

    @cached_property
    def bundled(self) -> dict[str, BundledTrack]:
        """The tracks of Text-to-Scene bundles. Raises InputError if any bundle is faulty."""
        problems, paths = Problems(), self._files.to_score.bundles.get(BUNDLE_SCORER, [])
        tracks = bundle_scorer(BUNDLE_SCORER).open_bundles(paths, self.folder, problems)
        problems.raise_if_any()
        return {name: own for name, own in tracks.items() if own.trials[0].task["setting"] == "text-to-scene"}

    @property
    def naming_the_judge(self) -> list[str]:
        """The tracks that have `scorer: judge`."""
        return [name for name, own in self.config.tracks.items() if own.scorer == JUDGE]

    @cached_property
    def frames(self) -> Frames:
        return case_frames(self.folder, self.config.scenes, Problems())

    def prompt(self, case: str) -> str:
        """As the judge reads it: from site.yaml, or else the case's task.yaml. '' if neither has one."""
        stated = self.config.cases[case].prompt if case in self.config.cases else ""
        return scene_prompt(stated or (self._tasks[case].prompt if case in self._tasks else ""))

    def entries(self, track: str) -> list[JudgedTrial]:
        """A track's bundles, if it has any; else its outputs, found by their paths. In name order."""
        found: dict[TrialId, JudgedTrial] = {}
        for file in self._artifacts:
            named = file.named_owner
            if named.track in ("", track) and named.model not in REFERENCES:
                trial = named._replace(track=track, run=named.run or FIRST_RUN)
                entry = found.setdefault(trial, JudgedTrial(trial))
                (entry.pictures if file.kind == "picture" else entry.scenes).append(file.path)
        if track in self.bundled:
            bundles = self.bundled[track].trials
            found = {each.id: found.get(each.id) or JudgedTrial(each.id) for each in bundles}
            for each in bundles:
                found[each.id].bundle = each
        return [found[trial] for trial in sorted(found) if self._counts(trial)]

    def inputs_hash(self, case: str, files: Sequence[str], checklist: Checklist | None = None) -> str:
        """A ruling's `inputs`, or '' if one of its files is gone."""
        paths = [self.folder / name for name in files]
        if not all(map(Path.is_file, paths)):
            return ""
        inputs = [
            self.prompt(case),
            [[each.text, each.type, each.quote] for each in checklist.requirements] if checklist else None,
            [self.cache.file_hash(contained(path, self.folder)) for path in paths],
            [frame.up for path in paths if (frame := self.frames.get(path)) and frame.up],
        ]
        return hashlib.sha256(json.dumps(inputs).encode()).hexdigest()

    def still_holds(self, ruling: Ruling, case: str, checklist: Checklist | None = None) -> bool:
        return self.inputs_hash(case, ruling.files, checklist) == ruling.inputs

    def names(self, paths: Iterable[Path]) -> list[str]:
        """As a ruling's `files` has them."""
        return [path.relative_to(self.folder).as_posix() for path in paths]

    @cached_property
    def _tasks(self) -> dict[str, SceneTask]:
        problems = Problems()
        tasks = scene_tasks(self.folder, problems)
        problems.raise_if_any()
        return tasks

    @cached_property
    def _artifacts(self) -> list[ArtifactFile]:
        listed = without_textures(self._files.to_score.artifacts(), self.folder, self.cache)
        # The listing has the outputs before the gallery's pictures, which is the order that a judge needs.
        roles = (ArtifactRole.OUTPUT, ArtifactRole.RENDER)
        return [file for file in listed if file.role in roles and (file.kind == "picture" or file.is_scene)]

    def _counts(self, trial: TrialId) -> bool:
        ignored, listed = self.config.ignore, self.config.tracks.get(trial.track, TrackConfig()).cases
        if trial.case in ignored.cases or trial.model in ignored.models or trial.run in ignored.runs:
            return False
        return not listed or trial.case in listed
