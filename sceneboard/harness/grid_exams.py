"""Makes an exam of a Grid3D scene: a row of its dataset, or a question file from its own generator."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from sceneboard.files import contained
from sceneboard.files.json_values import as_list, as_object
from sceneboard.harness.exam import Exam
from sceneboard.harness.pictures import read_png
from sceneboard.inspection.access import Shelf, TaskAccess
from sceneboard.problems import InputError, Problem
from sceneboard.suites.grid3d import views
from sceneboard.suites.grid3d.layout import is_question
from sceneboard.tasks.task import Task

_QUESTIONS = "questions"
_FIRST_TEST_SCENE = 15
"""Of each level, as in the published dataset."""


def folder_of_tasks(folder: Path) -> Path:
    """The generator keeps its questions beside scenes and lists, which are JSON too but are no tasks."""
    is_generated = all((folder / name).is_dir() for name in (_QUESTIONS, "images/top"))
    return folder / _QUESTIONS if is_generated else folder


def splits_of(task: dict[str, Any]) -> list[str]:
    """A question's level, and `train` or `test`. Empty for any other task."""
    if not is_question(task):
        return []
    level, _, number = str(task["scene_id"]).rpartition("_")
    is_training = number.isdecimal() and int(number) < _FIRST_TEST_SCENE
    return [str(task.get("split") or level), "train" if is_training else "test"]


def question_exam(task: Task, question: dict[str, Any]) -> Exam:
    """Its pictures are the published generator's, so they get the corrected captions."""
    root = task.file.parent.resolve()
    root = root.parent if root.name == _QUESTIONS else root
    paths = {image.get("view"): image.get("path") for image in map(as_object, question["images"])}
    if absent := [view for view in views.VIEW_NAMES if not isinstance(paths.get(view), str)]:
        message = f"it has no picture of the {absent[0]} view."
        raise InputError(Problem(task.file, "images", message, "generate the questions again."))
    pictures = [
        (_published_caption(view), read_png(contained(root / str(paths[view]), root)))
        for view in views.VIEW_NAMES
    ]
    names = [str(as_object(item).get("object")) for item in as_list(question["ground_truth"])]
    shelf = Shelf(root, TaskAccess(task_id=task.case))
    return Exam(task.case, "grid3d", question, views.SYSTEM_PROMPT, views.question(names), shelf, pictures)


def row_exam(task: Task, contract: dict[str, Any], root: Path) -> Exam:
    row = _rows(task.file)[task.case]
    stated = {
        view.get("view_id"): view.get("caption")
        for view in json.loads(row["scene_metadata"]).get("views", [])
    }
    pictures = [
        (stated.get(view) or _published_caption(view), row[f"image_{view}"]["bytes"])
        for view in views.VIEW_NAMES
    ]
    glb = f"scenes/{task.case}.glb"
    assets = [{"repo_path": glb}] if (root / glb).is_file() else []
    shelf = Shelf(root, TaskAccess.checked({"task_id": task.case, "assets": assets}, task.file))
    question = views.question([item["desc"] for item in json.loads(row["objects"])])
    return Exam(task.case, "grid3d", contract, views.SYSTEM_PROMPT, question, shelf, pictures)


def forget_rows() -> None:
    _rows.cache_clear()


@cache
def _rows(path: Path) -> dict[str, dict[str, Any]]:
    from pyarrow import parquet

    return {row["scene_id"]: row for row in parquet.read_table(path).to_pylist()}


def _published_caption(view: str) -> str:
    return views.caption(view, views.PUBLISHED_LAYOUTS[view])
