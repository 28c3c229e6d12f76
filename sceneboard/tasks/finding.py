"""Finds and reads the tasks in a snapshot's tasks/ folder, in any of the layouts that it may have."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from sceneboard.cache import content_hash
from sceneboard.files import files_under
from sceneboard.files.data_files import (
    fingerprint,
    parse_object,
    place_of,
    read_id,
    read_object,
    read_raw_lines,
    read_toml,
)
from sceneboard.model.trial import path_id, plain_id
from sceneboard.problems import Problems
from sceneboard.tasks.task import Parts, SuiteLayout, Task, TaskSource, layouts

EVERY_TRACK = ""
"""Stands for the track of files that have no track level."""


def find_tasks(
    folder: Path, tracks: Collection[str], problems: Problems, top: Path | None = None
) -> dict[str, list[TaskSource]]:
    """By track, without opening a file. `tracks` tells a track's folder from a domain's."""
    top = top or folder / "tasks"
    return tasks_among(files_under(top, folder, problems), top, tracks)


def tasks_among(files: Iterable[Path], top: Path, tracks: Collection[str]) -> dict[str, list[TaskSource]]:
    """As `find_tasks`, given the files below the folder `top`."""
    paths = {path.parts[len(top.parts) :]: path for path in files}
    known = [*layouts(), _PlainLayout()]
    sources: list[TaskSource] = []
    task_folders: set[Parts] = set()

    def is_asset(parts: Parts) -> bool:
        return any(parts[:depth] in task_folders for depth in range(1, len(parts)))

    # 1. Tasks that have a folder each, shallowest first, since all below such a folder is its assets.
    for parts in sorted(paths, key=len):
        if len(parts) == 1 or is_asset(parts):
            continue
        if source := next(filter(None, (each.in_folder(parts, paths, tracks) for each in known)), None):
            task_folders.add(parts[:-1])
            sources.append(source)

    # 2. Files that are tasks by themselves, unless they belong to a dataset found above.
    reserved = {folder for source in sources for folder in source.reserves}
    for parts, path in paths.items():
        source = next(filter(None, (each.in_file(parts, path) for each in known)), None)
        if source and len(source.level) <= 1 and source.level not in reserved and not is_asset(parts):
            sources.append(source)

    # 3. The files that a task may name, by the folder of the task that has them, or under ().
    suffixes = tuple(suffix for layout in known for suffix in layout.side_suffixes)
    side_files: dict[Parts, list[Path]] = {}
    for parts, path in paths.items():
        if parts[-1].endswith(suffixes):
            above = (parts[:depth] for depth in range(1, len(parts)))
            side_files.setdefault(next(filter(task_folders.__contains__, above), ()), []).append(path)
    shared = {own: tuple(files) for own, files in side_files.items()}

    by_track: dict[str, list[TaskSource]] = {}
    for source in sources:
        own = source.folder.parts[len(top.parts) :] if source.folder else ()
        with_files = source._replace(side_files=shared.get(own, ()))
        by_track.setdefault(path_id("".join(source.level)), []).append(with_files)
    return by_track


def files_of(sources: Iterable[TaskSource]) -> list[Path]:
    """All that the tasks depend on."""
    sources = list(sources)
    # Loose tasks share one tuple, which may be long.
    side_files = {id(source.side_files): source.side_files for source in sources}.values()
    return [file for files in (*(source.files for source in sources), *side_files) for file in files]


def read_tasks(sources: list[TaskSource], problems: Problems) -> dict[str, Task]:
    """The tasks by case, each with its `revision`. A case that comes twice is a fault."""
    tasks: dict[str, Task] = {}
    side_revisions: dict[int, str] = {}
    for source in sources:
        with problems.collecting():
            if (side := id(source.side_files)) not in side_revisions:
                side_revisions[side] = content_hash("".join(fingerprint(source.side_files)).encode())
            for found in source.reader(*source.files):
                task = found._replace(
                    case=plain_id(found.case),
                    read=partial(_prepared, found.read, source),
                    revision=(found.revision or "".join(fingerprint(source.files))) + side_revisions[side],
                )
                if task.case in tasks:
                    message = f"task '{task.case}' is also in {tasks[task.case].file}."
                    problems.add(task.file, place_of(task.line), message, "keep one.")
                tasks[task.case] = task
    return tasks


def _prepared(read: Callable[[], dict[str, Any]], source: TaskSource) -> dict[str, Any]:
    task = read()
    for layout in layouts():
        task = layout.prepared(task, source)
    return task


class _PlainLayout(SuiteLayout):
    """The layouts that any benchmark may use."""

    def in_folder(
        self, parts: Parts, paths: Mapping[Parts, Path], tracks: Collection[str]
    ) -> TaskSource | None:
        if parts[-1] != "task.json" or len(parts) > 3:
            return None
        return TaskSource(_in_folder, (paths[parts],), parts[:-2], paths[parts].parent)

    def in_file(self, parts: Parts, path: Path) -> TaskSource | None:
        reader = {".json": _json, ".toml": _toml, ".jsonl": _lines}.get(path.suffix.lower())
        return TaskSource(reader, (path,), parts[:-1]) if reader else None


def _json(path: Path) -> Iterator[Task]:
    yield Task(path_id(path.stem), path, 0, partial(read_object, path))


def _in_folder(path: Path) -> Iterator[Task]:
    yield Task(path_id(path.parent.name), path, 0, partial(read_object, path))


def _toml(path: Path) -> Iterator[Task]:
    yield Task(path_id(path.stem), path, 0, read_toml(path).copy)


def _lines(path: Path) -> Iterator[Task]:
    for line, data in read_raw_lines(path):
        task = parse_object(data, path, line)
        key = next((key for key in ("task_id", "scene_id") if key in task and "case" not in task), "case")
        yield Task(read_id(task, key, "", path, line), path, line, task.copy, content_hash(data))
