"""Recognises Grid3D's tasks, and its dataset of Parquet files as it comes."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sceneboard.cache import content_hash
from sceneboard.files.data_files import read_id, read_parquet
from sceneboard.files.json_values import as_list, as_object
from sceneboard.problems import InputError, Problem
from sceneboard.tasks.task import Parts, SuiteLayout, Task, TaskSource


def is_question(task: dict[str, Any]) -> bool:
    """Whether this is a question file from the benchmark's own generator."""
    return "scene_id" in task and "ground_truth" in task and isinstance(task.get("images"), list)


class ParquetLayout(SuiteLayout):
    """`[<track>/][data/]*.parquet`, with a row for each scene."""

    scorer = "grid3d"

    def recognises(self, task: dict[str, Any]) -> bool:
        truth = task.get("ground_truth")
        if isinstance(truth, str):  # The dataset's column holds JSON as text.
            return '"object"' in truth and '"cell"' in truth
        return any({"object", "cell"} <= as_object(item).keys() for item in as_list(truth))

    def prepared(self, task: dict[str, Any], source: TaskSource) -> dict[str, Any]:
        has_level = is_question(task) and task.get("split") and self.recognises(task)
        return {"groups": {"level": task["split"]}} | task if has_level else task

    def in_file(self, parts: Parts, path: Path) -> TaskSource | None:
        if path.suffix.lower() != ".parquet":
            return None
        return TaskSource(_rows, (path,), parts[:-2] if parts[-2:-1] == ("data",) else parts[:-1])


def _rows(path: Path) -> Iterator[Task]:
    # The images are nearly all of the file, and are never read.
    table = read_parquet(path, lambda name, _: name in ("scene_id", "split", "ground_truth"))
    if "ground_truth" not in table.column_names:
        raise InputError(Problem(path, "", "there is no column `ground_truth`.", "use Grid3D's own files."))
    for row in table.to_pylist():
        task = row | {"groups": {"level": row["split"]} if row.get("split") else {}}
        yield Task(
            read_id(row, "scene_id", "", path, 0), path, 0, task.copy, content_hash(ascii(row).encode())
        )
