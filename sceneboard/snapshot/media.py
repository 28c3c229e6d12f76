"""Matches artifacts and usage logs to the trials that their paths name."""

import os
from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path

import pandas as pd
from pandas.api.extensions import ExtensionArray

from sceneboard.artifacts.listing import ArtifactFile
from sceneboard.files import files_under
from sceneboard.model.artifact import Artifact, ArtifactRole
from sceneboard.model.trial import REFERENCES, TrialId, model_and_run, path_id
from sceneboard.problems import Problems
from sceneboard.wording import name_some


class PathMatcher:
    """Reads `[<track>/]<case>/<model>[@<run>]`, with ids percent-encoded."""

    def __init__(
        self, folder: Path, trials: pd.DataFrame, tracks_share_rows: bool, problems: Problems
    ) -> None:
        self.folder = folder
        self.problems = problems
        self._trials = trials
        self._tracks_share_rows = tracks_share_rows
        self._by_case: dict[str, dict[tuple[str, str], set[str]]] = {}
        self._tracks: dict[str, list[str]] = {}
        self._matched: dict[tuple[str, ...], list[TrialId]] = {}

    def files(self, subfolder: str, suffixes: Collection[str]) -> Iterator[tuple[Path, tuple[str, ...]]]:
        """Each file with such a suffix, and the parts of its path below the subfolder, less the suffix."""
        top = self.folder / subfolder
        for path in files_under(top, self.folder, self.problems):
            if path.suffix.lower() in suffixes:
                yield path, path.relative_to(top).with_suffix("").parts

    def match(self, path: Path | str, parts: Sequence[str]) -> list[TrialId]:
        """The trials or references that `path` stands for: at most one for each track."""
        if len(parts) not in (2, 3):
            return []
        if known := self._matched.get(tuple(parts)):
            return known
        *level, case, subject = parts
        case, whole = path_id(case), path_id(subject)
        model, run = model_and_run(subject)
        runs = self._runs(case)
        keys = []
        for track in self.tracks_of(level, case):
            if whole in REFERENCES:
                keys.append(TrialId(track, case, whole))
            if (track, whole) in runs:
                keys.append(TrialId(track, case, whole))
            if run and run in runs.get((track, model), ()):
                keys.append(TrialId(track, case, model, run))

        tracks = {key.track for key in keys}
        if len(keys) > len(tracks):
            fix = "write a model's own @ as %40, and do not name a model input or ground-truth."
            self.problems.add(Path(path), "", f"'{subject}' can be read in two ways.", fix)
        elif len(tracks) > 1 and not self._tracks_share_rows and whole not in REFERENCES:
            message = f"this is ambiguous: it matches trials in the tracks {name_some(sorted(tracks))}."
            fix = "put a folder named for its track above the case's folder."
            self.problems.add(Path(path), "", message, fix)
        else:
            self._matched[tuple(parts)] = keys
            return keys
        return []

    def tracks_of(self, level: Sequence[str], case: str) -> list[str]:
        """The tracks that have the case and agree with the optional track level of a path."""
        if case not in self._tracks:
            self._tracks[case] = list(dict.fromkeys(track for track, _ in self._runs(case)))
        return [track for track in self._tracks[case] if not level or list(map(path_id, level)) == [track]]

    def _runs(self, case: str) -> dict[tuple[str, str], set[str]]:
        if case not in self._by_case:
            runs = self._by_case[case] = {}
            rows = self._rows_by_case.get(case, [])
            for track, model, run in zip(
                *(column[rows].tolist() for column in self._id_columns), strict=True
            ):
                runs.setdefault((track, model), set()).add(run)
        return self._by_case[case]

    @cached_property
    def _id_columns(self) -> list[ExtensionArray]:
        return [self._trials[name].array for name in ("track", "model", "run")]

    @cached_property
    def _rows_by_case(self) -> dict[str, list[int]]:
        return {str(case): list(rows) for case, rows in self._trials.groupby("case").indices.items()}


def find_artifacts(files: list[ArtifactFile], matcher: PathMatcher) -> list[Artifact]:
    """Give each of the snapshot's artifact files to its owners. A file that matches no trial is left out."""
    artifacts = []
    claims: dict[Hashable, str] = {}
    for _, together in groupby(files, key=_one_claim):
        first, *others = together
        # An owner has one folder of renders, and one file of each other name.
        path, is_render = str(first.file), first.role is ArtifactRole.RENDER
        slot, holder = ("", path.rpartition(os.sep)[0]) if is_render else (first.name, path)
        owners = []
        for owner in _owners(first, holder, matcher):
            rival = claims.setdefault((owner, first.role, slot), holder)
            if rival == holder:
                owners.append(owner)
            else:
                message = f"this is ambiguous: {rival} stands for the same thing."
                matcher.problems.add(Path(holder), "", message, "keep one.")
        artifacts += [file.owned_by(owner) for file in (first, *others) for owner in owners]
    return artifacts


def _one_claim(file: ArtifactFile) -> object:
    """Equal for the renders of one folder, which are matched once for all."""
    return file.place if file.role is ArtifactRole.RENDER else id(file)


def _owners(file: ArtifactFile, holder: str, matcher: PathMatcher) -> list[TrialId]:
    if file.role not in (ArtifactRole.COMPARISON, ArtifactRole.POSTER):
        return matcher.match(holder, file.place)
    case = file.named_owner.case
    return [TrialId(track, case, "") for track in matcher.tracks_of(file.place[:-2], case)]
