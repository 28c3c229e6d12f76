"""Makes an exam of a Grid3D scene: a row of its dataset, or a question file from its own generator."""

import json
from pathlib import Path
from typing import Any

from sceneboard.files import contained
from sceneboard.files.data_files import read_id, read_parquet
from sceneboard.files.json_values import as_object
from sceneboard.harness.exam import Exam
from sceneboard.harness.pictures import read_png
from sceneboard.inspection.access import Shelf, TaskAccess
from sceneboard.model.trial import plain_id
from sceneboard.problems import InputError, Problem
from sceneboard.suites.grid3d import views
from sceneboard.suites.grid3d.layout import is_question
from sceneboard.suites.grid3d.scenes import TRAIN_PER_LEVEL
from sceneboard.tasks.task import Task

_QUESTIONS = "questions"
_GENERATE_AGAIN = "generate the questions again."

Rows = dict[str, dict[str, Any]]
"""A Parquet file's, by case."""


def folder_of_tasks(folder: Path) -> Path:
    """The generator keeps its questions beside scenes and lists, which are JSON too but are no tasks."""
    is_generated = all((folder / name).is_dir() for name in (_QUESTIONS, "images/top"))
    return folder / _QUESTIONS if is_generated else folder


def splits_of(task: dict[str, Any]) -> list[str]:
    """A question's level, and `train` or `test`. Empty for any other task."""
    if not is_question(task):
        return []
    level, _, number = str(task["scene_id"]).rpartition("_")
    is_training = number.isdecimal() and int(number) < TRAIN_PER_LEVEL
    return [str(task.get("split") or level), "train" if is_training else "test"]


def question_exam(task: Task, question: dict[str, Any]) -> Exam:
    """Its pictures are the published generator's, so they get the corrected captions."""
    root = task.file.parent.resolve()
    root = root.parent if root.name == _QUESTIONS else root
    paths = {str(image.get("view")): image.get("path") for image in map(as_object, question["images"])}
    if absent := [view for view in views.VIEW_NAMES if not isinstance(paths.get(view), str)]:
        message = f"it has no picture of the {absent[0]} view."
        raise InputError(Problem(task.file, "images", message, _GENERATE_AGAIN))
    pictures = [
        (_published_caption(view), read_png(contained(root / str(paths[view]), root)))
        for view in views.VIEW_NAMES
    ]
    if not isinstance(question["ground_truth"], list):
        raise InputError(Problem(task.file, "ground_truth", "this is not a list.", _GENERATE_AGAIN))
    names = [str(as_object(item).get("object")) for item in question["ground_truth"]]
    shelf = Shelf(root, TaskAccess(task_id=task.case))
    return Exam(task.case, "grid3d", question, views.SYSTEM_PROMPT, views.question(names), shelf, pictures)


def read_rows(path: Path) -> Rows:
    """With the pictures, which the scorer's reader leaves out."""
    rows = read_parquet(path, lambda *_: True).to_pylist()
    return {plain_id(read_id(row, "scene_id", "", path, 0)): row for row in rows}


def row_exam(task: Task, contract: dict[str, Any], row: dict[str, Any], root: Path) -> Exam:
    try:
        pictures = _row_pictures(row)
        names = [item["desc"] for item in json.loads(row["objects"])]
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        message = "this scene's pictures, `objects` or `scene_metadata` are missing or cannot be read."
        fix = "use Grid3D's own files, with all of their columns."
        raise InputError(Problem(task.file, task.case, message, fix)) from error
    glb = f"scenes/{task.case}.glb"
    assets = [{"repo_path": glb}] if (root / glb).is_file() else []
    shelf = Shelf(root, TaskAccess.checked({"task_id": task.case, "assets": assets}, task.file))
    return Exam(task.case, "grid3d", contract, views.SYSTEM_PROMPT, views.question(names), shelf, pictures)


def _row_pictures(row: dict[str, Any]) -> list[tuple[str, bytes]]:
    described = json.loads(row["scene_metadata"]).get("views", [])
    captions = {view.get("view_id"): view.get("caption") for view in described}
    pictures = []
    for view in views.VIEW_NAMES:
        picture = row[f"image_{view}"]["bytes"]
        if not picture:
            raise ValueError("the picture is only named, and not stored")
        pictures.append((captions.get(view) or _published_caption(view), picture))
    return pictures


def _published_caption(view: str) -> str:
    return views.caption(view, views.PUBLISHED_LAYOUTS[view])
