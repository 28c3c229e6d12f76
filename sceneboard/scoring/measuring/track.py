"""Turns a snapshot's files into the trials of the tracks whose scorers measure files."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from sceneboard.artifacts.kinds import KINDS
from sceneboard.artifacts.kinds.scene import SceneKind
from sceneboard.cache import Cache
from sceneboard.model.artifact import Artifact, ArtifactRole
from sceneboard.model.metric_settings import MetricConfig
from sceneboard.model.trial import FIRST_RUN, Status, TrialId
from sceneboard.problems import Problems
from sceneboard.scoring import error_maps
from sceneboard.scoring.measuring.declaring import definitions, metric_settings
from sceneboard.scoring.measuring.outcomes import CaseMeasurer, Measurement
from sceneboard.scoring.measuring.running import CaseOutcomes, measure_cases
from sceneboard.scoring.measuring.setup import TrackToMeasure, tracks_to_measure
from sceneboard.scoring.trial_artifacts import Artifacts, UnreadableFile
from sceneboard.scoring.trials import CheckedTask, ScoredTrack, ScoredTrial
from sceneboard.snapshot.reader import SnapshotFiles
from sceneboard.wording import counted, name_some


@dataclass
class MeasuredTrack(ScoredTrack):
    metrics: dict[str, MetricConfig] = field(default_factory=dict)
    definitions: str = ""
    """Each metric's, and the options, in Markdown."""
    unshowable: set[Path] = field(default_factory=set)
    """Faulty files, which the site must not try to pack."""


def measure_tracks(files: SnapshotFiles, cache: Cache, problems: Problems) -> dict[str, MeasuredTrack]:
    """Measure every trial that has changed. Notes go to `problems`, which is raised if a track fails."""
    known_faults, tracks = len(problems.found), {}
    for track in tracks_to_measure(files, cache, problems):
        with problems.collecting():
            tracks[track.id] = _measure_track(track, cache, problems)
    if len(problems.found) > known_faults:
        problems.raise_if_any()
    return tracks


def _measure_track(track: TrackToMeasure, cache: Cache, problems: Problems) -> MeasuredTrack:
    measurer_of = partial(CaseMeasurer, scorer=track.scorer, stamp=track.stamp, cache=cache)
    cases = list(measure_cases(f"Measuring {track.id}", track.cases, measurer_of, cache))
    outcomes = {trial: outcome for case in cases for trial, outcome in case.trials.items()}

    metrics = metric_settings(track, outcomes, problems)
    measured = MeasuredTrack(track.stamp, {"metrics": list(metrics)}, metrics=metrics)
    measured.definitions = definitions(track.scorer)
    models = dict.fromkeys(trial.model for case in track.cases for trial in case.outputs)
    for case in cases:
        files = case.files
        measured.tasks[files.id] = CheckedTask("", {}, None, bool(case.check.problem), "")
        if case.check.problem:
            problems.note(f"Track '{track.id}': case '{files.id}' is blocked: {_said(case.check)}")
            measured.trials += _blocked(track.id, case, list(models))
            measured.unshowable.update(file.path for file in files.truth.values())
            measured.unshowable.update(path for own in files.outputs.values() for path in _unreadable(own))
        for trial, outcome in case.trials.items():
            measured.trials.append(_trial(trial, files.outputs[trial], outcome, next(iter(metrics)), cache))
            if outcome.problem or outcome.cause:
                measured.unshowable.update(_unreadable(files.outputs[trial], with_scenes=True))
    _note_invalid(track.id, outcomes, problems)
    _note_misfits(track.id, outcomes, problems)
    return measured


def _trial(
    trial: TrialId, output: Artifacts, outcome: Measurement, first_metric: str, cache: Cache
) -> ScoredTrial:
    status = Status.INVALID if outcome.problem else Status.SCORED
    remark = outcome.problem or outcome.remark
    return ScoredTrial(
        trial,
        file=str(next(iter(output.values())).path),
        line=0,
        revision="",
        groups={},
        status=status,
        score=outcome.metrics.get(first_metric),
        metrics=outcome.metrics or None,
        explanation={"kind": str(status), "problem": remark} if remark else None,
        derived=tuple(
            Artifact(trial, ArtifactRole.DERIVED, name, error_maps.KIND, cache.blob_path(blob))
            for name, blob in outcome.maps.items()
        ),
    )


def _blocked(track: str, case: CaseOutcomes, models: list[str]) -> Iterator[ScoredTrial]:
    """The case is blocked for every model, whether or not it has an output, and so leaves them all ranked."""
    files = case.files
    tried = {trial.model for trial in files.outputs}
    untried = (TrialId(track, files.id, model, FIRST_RUN) for model in models if model not in tried)
    path = next(file.path for own in (files.truth, *files.outputs.values()) for file in own.values())
    for trial_id in (*files.outputs, *untried):
        trial = ScoredTrial(trial_id, str(path), 0, "", {}, status=Status.BLOCKED)
        trial.explanation = {
            "kind": "blocked",
            "problem": f"The case cannot be scored: {case.check.problem}.",
        }
        yield trial


def _unreadable(files: Artifacts, with_scenes: bool = False) -> Iterator[Path]:
    """`with_scenes` counts every 3D file: the packer refuses some that a reader takes, as for a NaN."""
    for name, file in files.items():
        try:
            if with_scenes and isinstance(KINDS[file.kind], SceneKind):
                yield file.path
            else:
                files.open(name)
        except UnreadableFile:
            yield file.path


def _said(outcome: Measurement) -> str:
    return f"{outcome.problem.rstrip('.')}. {outcome.cause}".strip()


def _note_invalid(track: str, outcomes: dict[TrialId, Measurement], problems: Problems) -> None:
    """An empty output is a result like any other. A file that cannot be read may be the author's mistake."""
    faulty = [outcome for outcome in outcomes.values() if outcome.cause]
    if causes := [outcome.cause for outcome in faulty if outcome.problem]:
        count = counted(len(causes), "invalid trial")
        problems.note(f"Track '{track}' has {count} whose files cannot be read. {' '.join(causes[:5])}")
    if causes := [outcome.cause for outcome in faulty if not outcome.problem]:
        problems.note(
            f"Track '{track}' measures {counted(len(causes), 'output')} that it cannot show, for lack of a "
            f"material or texture. {' '.join(causes[:5])}"
        )


def _note_misfits(track: str, outcomes: dict[TrialId, Measurement], problems: Problems) -> None:
    by_model: dict[str, list[str]] = defaultdict(list)
    for trial, outcome in outcomes.items():
        if not outcome.problem:
            by_model[trial.model].append(outcome.misfit)
    for model, misfits in by_model.items():
        if all(misfits):
            problems.note(
                f"Track '{track}': every output of '{model}' seems to be in another frame or unit than its "
                f"ground truth ({name_some(dict.fromkeys(misfits), 2)}). It is measured as it is. "
                "Export it again. For a mesh, `up` and `unit` under `scenes`, or `options.align`, may do."
            )
