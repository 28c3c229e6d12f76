"""A folder of tasks, with what a model may see of each kept apart from its gold."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sceneboard.cache import Cache
from sceneboard.harness import grid_exams
from sceneboard.harness.exam import Exam
from sceneboard.harness.fields_exams import fields_exam
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.snapshot.marks import Cases, Mark, MarkKind, task_marks
from sceneboard.snapshot.marks.records import marks_in, unanswered
from sceneboard.tasks.finding import find_tasks, read_tasks
from sceneboard.tasks.task import Task, own_scorer
from sceneboard.wording import name_some


def read_exams(folder: Path, split: str) -> list[Exam]:
    """`split` picks among Grid3D's scenes: a Parquet file by its name, or question files by their ids."""
    if not folder.is_dir():
        fault = "this is a file, not a folder." if folder.exists() else "there is no such folder."
        fix = "give the folder that holds the tasks. For Grid3D, --split picks among its files."
        raise InputError(Problem(folder, "", fault, fix))
    problems, top = Problems(), grid_exams.folder_of_tasks(folder)
    found = [source for sources in find_tasks(folder, (), problems, top=top).values() for source in sources]
    sources = [source for source in found if _is_in_split(source.files[0], split)]
    exams, splits = [], [source.files[0].name for source in found if not _is_in_split(source.files[0], split)]
    marks, rows_of = _marks_by_case(folder, problems), cache(grid_exams.read_rows)
    for task in read_tasks(sources, problems).values():
        with problems.collecting():
            contract = task.read()
            own = grid_exams.splits_of(contract)
            if own and split not in (*own, "all"):
                splits += own
            else:
                exam = _exam(task, contract, folder.resolve(), rows_of, problems)
                exams.append(_with_mark(exam, marks.get(task.case, []), task.file))
    problems.raise_if_any()
    if splits and not exams:
        fix = f"give --split the start of one of {name_some(dict.fromkeys(splits))}, or `all`."
        raise InputError(Problem(folder, "", f"there is no split '{split}' here.", fix))
    if not exams:
        fix = "give a folder of tasks, such as `sceneboard grid3d` writes."
        raise InputError(Problem(folder, "", "there are no tasks here.", fix))
    return exams


def _exam(
    task: Task,
    contract: dict[str, Any],
    root: Path,
    rows_of: Callable[[Path], grid_exams.Rows],
    problems: Problems,
) -> Exam:
    scorer = own_scorer(task, contract)
    if scorer == "grid3d" and task.file.suffix == ".parquet":
        return grid_exams.row_exam(task, contract, rows_of(task.file)[task.case], root)
    if scorer == "grid3d" and grid_exams.splits_of(contract):
        return grid_exams.question_exam(task, contract)
    question = contract.get("instruction") or contract.get("question")
    if scorer != "fields" or not isinstance(question, str):
        fix = "give a fields task with an `instruction` or `question`, or Grid3D's Parquet or question files."
        raise InputError(Problem(task.file, task.case, "this task cannot be run.", fix))
    return fields_exam(task, contract, question, root, problems)


def _is_in_split(file: Path, split: str) -> bool:
    return file.suffix != ".parquet" or split == "all" or file.name.startswith(split)


def _marks_by_case(folder: Path, problems: Problems) -> dict[str, list[Mark]]:
    with TemporaryDirectory() as scratch:
        found = task_marks(folder, folder, (), Cache(Path(scratch)), problems)
    cases, marks = Cases({names[0] for names in found.tasks}, found.tasks), defaultdict(list)
    for mark in found.marks:
        for case in cases.meant_by(mark):
            marks[case].append(mark)
    return marks


def _with_mark(exam: Exam, marks: list[Mark], file: Path) -> Exam:
    """A snapshot stores only the contract, so a mark of privacy from any other place must go into it."""
    own = {mark.kind for mark in unanswered(marks_in(exam.contract, (exam.case,), file))}
    if MarkKind.PRIVATE in own or {mark.kind for mark in marks} <= own:
        return exam
    # A doubt stays one, so that the build asks.
    is_private = any(mark.kind == MarkKind.PRIVATE for mark in marks)
    return replace(exam, contract=exam.contract | {"private": is_private or f"unclear: {marks[0].text}"})
