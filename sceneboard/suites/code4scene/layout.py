"""Recognises Code4Scene's repair tasks and evidence bundles."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from sceneboard.files import files_under
from sceneboard.files.data_files import read_object
from sceneboard.files.json_values import as_object
from sceneboard.model.trial import path_id
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.suites.code4scene.file_names import SCHEDULES, TASK_FILE
from sceneboard.tasks.task import ListedCase, Parts, SuiteLayout, Task, TaskSource

_SETTING_FOLDERS = {"text-to-scene", "image-to-scene"}
_MANIFEST = "bundle.json"
_TRUTH_SCENES = ("ground_truth.scene.json", "ground_truth.scene.json.gz")
_INPUT_SCENES = ("input.scene.json", "input.scene.json.gz")


class SceneLayout(SuiteLayout):
    """`[<track>/]<case>/ground_truth.scene.json` beside its input; and bundles/."""

    scorer = "repair"
    bundle_scorer = "code4scene"

    def recognises(self, task: dict[str, Any]) -> bool:
        roles = ("input", "ground_truth")
        return all(role in task for role in roles) and any(
            "actors" in as_object(task[role]) for role in roles
        )

    def in_folder(
        self, parts: Parts, paths: Mapping[Parts, Path], tracks: Collection[str]
    ) -> TaskSource | None:
        own = parts[:-1]
        if parts[-1] not in _TRUTH_SCENES or len(own) > 2:
            return None
        inputs = [paths[(*own, name)] for name in _INPUT_SCENES if (*own, name) in paths]
        return TaskSource(_scenes, (paths[parts], *inputs[:1]), own[:-1], paths[parts].parent, is_bulky=True)

    def listed_cases(self, folder: Path, problems: Problems) -> list[ListedCase]:
        # Whatever is wrong with the folder is reported where its tasks are looked for.
        paths = files_under(folder / "tasks", folder, Problems())
        if not any(path.name == TASK_FILE or path.name in SCHEDULES for path in paths):
            return []
        from sceneboard.suites.code4scene.task_files import listed_cases

        return listed_cases(folder, problems)

    def lists_cases(self, path: Path) -> bool:
        in_a_setting = not _SETTING_FOLDERS.isdisjoint(path.parts[-5:-1])
        return path.name in SCHEDULES or (
            in_a_setting and any((above / TASK_FILE).is_file() for above in path.parents[:2])
        )

    def find_bundles(self, folder: Path, problems: Problems) -> list[Path]:
        if (folder / _MANIFEST).is_file():
            return [folder / _MANIFEST]
        return [path for path in files_under(folder / "bundles", folder, problems) if path.name == _MANIFEST]

    def bundle_task(self, path: Path) -> dict[str, Any]:
        return as_object(read_object(path).get("task"))


def _scenes(truth: Path, scene: Path | None = None) -> Iterator[Task]:
    if scene is None:
        raise InputError(Problem(truth.parent, "", "there is no input scene.", f"add {_INPUT_SCENES[0]}."))

    def read() -> dict[str, Any]:
        return {"input": read_object(scene), "ground_truth": read_object(truth)}

    yield Task(path_id(truth.parent.name), truth, 0, read, scorer=SceneLayout.scorer)
