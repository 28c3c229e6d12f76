"""Sorts evidence bundles into tracks, and names their trials."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from sceneboard.files.data_files import read_id
from sceneboard.files.json_values import as_object
from sceneboard.model.trial import FIRST_RUN, TrialId, model_and_run, path_id, plain_id
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.scoring.bundles import BundledTrack, BundledTrial
from sceneboard.scoring.scorer import TrackDefaults
from sceneboard.suites.code4scene.bundle import TEXT_TO_SCENE, Bundle, open_bundle, why_invalid
from sceneboard.suites.code4scene.cases import IMAGE_WEIGHTS, TEXT_WEIGHTS
from sceneboard.suites.code4scene.task_files import SceneTask, scene_tasks
from sceneboard.tasks.task import Task


def bundled_tracks(
    paths: list[Path], folder: Path, labels: Mapping[str, str], problems: Problems
) -> dict[str, BundledTrack]:
    """`labels` names the components."""
    tasks = scene_tasks(folder, problems)
    return {
        track: BundledTrack(
            _defaults(_is_from_text(next(iter(bundles.values()))), labels),
            [_trial(trial, bundle, tasks.get(trial.case), problems) for trial, bundle in bundles.items()],
        )
        for track, bundles in _by_track(paths, folder, problems).items()
    }


def repair_tasks(paths: list[Path], folder: Path, problems: Problems) -> dict[str, dict[str, Task]]:
    """By track and case, the task in one valid Image-to-Scene bundle."""
    tasks: dict[str, dict[str, Task]] = {}
    for track, bundles in _by_track(paths, folder, problems).items():
        for bundle in bundles.values():
            if not _is_from_text(bundle) and not why_invalid(bundle.manifest):
                tasks.setdefault(track, {})[bundle.case] = Task(bundle.case, bundle.path, 0, bundle.evidence)
    return tasks


def _is_from_text(bundle: Bundle) -> bool:
    return bundle.setting == TEXT_TO_SCENE


def _by_track(paths: list[Path], folder: Path, problems: Problems) -> dict[str, dict[TrialId, Bundle]]:
    by_track: dict[str, dict[TrialId, Bundle]] = {}
    for path in paths:
        with problems.collecting():
            bundle = open_bundle(path, folder)
            trial = _trial_id(bundle, path.parent.relative_to(folder).parts[1:])
            others = by_track.setdefault(trial.track, {})
            if _is_from_text(bundle) != _is_from_text(next(iter(others.values()), bundle)):
                message = f"track '{trial.track}' has both Text-to-Scene and Image-to-Scene bundles."
                problems.add(path, "task.setting", message, "give each its own track.")
            elif others.setdefault(trial, bundle) is not bundle:
                message = f"'{trial.model}' already has a bundle for '{bundle.case}'."
                problems.add(path, "", message, "name its folder <case>/<model>@<run>.")
    return by_track


def _trial_id(bundle: Bundle, parts: tuple[str, ...]) -> TrialId:
    """From the bundle's path, or from the bundle itself if the path is too short to say."""
    case = plain_id(bundle.case)
    track = path_id(parts[0]) if len(parts) == 3 else "t2s" if _is_from_text(bundle) else "i2s"
    if len(parts) < 2:
        model = read_id(as_object(bundle.manifest.get("run")), "model", "", bundle.path, 0)
        return TrialId(track, case, plain_id(model), FIRST_RUN)
    if len(parts) > 3 or path_id(parts[-2]) != case:
        message = f"this bundle is for case '{bundle.case}', which its path does not say."
        raise InputError(
            Problem(bundle.path, "task.id", message, "move it to bundles/[<track>/]<case>/<model>/.")
        )
    model, run = model_and_run(parts[-1])
    return TrialId(track, case, model, run or FIRST_RUN)


def _trial(trial: TrialId, bundle: Bundle, task: SceneTask | None, problems: Problems) -> BundledTrial:
    _, _, environment = bundle.setting.partition("/")
    groups = {"environment": environment} if environment else {}
    files = [*bundle.files.values(), *([task.file] if task else [])]
    stated_hash = as_object(bundle.manifest.get("task")).get("sha256")
    if task and stated_hash and not task.is_the_one_hashed(stated_hash):
        problems.note(f"{bundle.path} was made for another version of {task.file}.")
    read = partial(task.checked, bundle.evidence) if task else bundle.evidence
    return BundledTrial(trial, bundle.path, files, groups, {"setting": bundle.setting}, read)


def _defaults(from_text: bool, labels: Mapping[str, str]) -> TrackDefaults:
    weights = TEXT_WEIGHTS if from_text else IMAGE_WEIGHTS
    return {
        "name": "Text-to-Scene" if from_text else "Image-to-Scene",
        "range": [0, 1],
        "weights": weights,
        "components": {name: labels[name] for name in weights},
        "groups": [] if from_text else ["environment"],
    }
