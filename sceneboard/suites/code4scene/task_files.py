"""Reads the benchmark's own folder of cases, copied to tasks/: each case's task.yaml, and the schedule."""

import hashlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from sceneboard.files import files_under, read_text
from sceneboard.files.data_files import read_id
from sceneboard.files.json_values import as_list, as_object
from sceneboard.model.trial import plain_id
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.snapshot.site_file import MOST_MEGABYTES, YamlText
from sceneboard.suites.code4scene.file_names import SCHEDULES, TASK_FILE
from sceneboard.suites.code4scene.snapshots import export_failed
from sceneboard.tasks.task import ListedCase

_TRACKS = {"scene_generation": "t2s", "scene_repair": "i2s"}
_FOR_THE_AGENT_ALONE = re.compile(r"=== (?:GROUND|ASSET PALETTE) ===")


class SceneTask(NamedTuple):
    file: Path
    track: str
    prompt: str
    """What the scene should be, without the sections on how to build it."""
    least_actors: int

    def checked(self, read_evidence: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        """A bundle's evidence, or the verdict that its candidate has too few actors."""
        evidence = read_evidence()
        candidate = evidence.get("candidate")
        if 0 < len(as_list(as_object(candidate).get("actors"))) < self.least_actors and not export_failed(
            candidate
        ):
            return {"invalid": f"it has fewer than {self.least_actors} actors"}
        return evidence

    def is_the_one_hashed(self, sha256: object) -> bool:
        return hashlib.sha256(self.file.read_bytes()).hexdigest() == str(sha256).lower()


def scene_prompt(prompt: str) -> str:
    """Without the sections on how to build the scene."""
    return _FOR_THE_AGENT_ALONE.split(prompt)[0].strip()


def scene_tasks(folder: Path, problems: Problems) -> dict[str, SceneTask]:
    """The tasks of the snapshot in `folder`, by case."""
    tasks: dict[str, SceneTask] = {}
    for path in files_under(folder / "tasks", folder, problems):
        with problems.collecting():
            stated = _read_yaml(path) if path.name == TASK_FILE else {}
            # Other benchmarks have a task.yaml too.
            if track := _TRACKS.get(str(stated.get("kind"))):
                case = plain_id(read_id(stated, "id", path.parent.name, path, 0))
                prompt = scene_prompt(str(as_object(stated.get("inputs")).get("prompt") or ""))
                task = SceneTask(path, track, prompt, _least_actors(stated, path))
                if tasks.setdefault(case, task) is not task:
                    problems.add(path, "id", f"task '{case}' is also in {tasks[case].file}.", "keep one.")
    return tasks


def listed_cases(folder: Path, problems: Problems) -> list[ListedCase]:
    """The scheduled cases in their order, then any others that have a task."""
    tasks, cases = scene_tasks(folder, problems), dict[str, ListedCase]()
    for path in files_under(folder / "tasks", folder, problems):
        if path.name not in SCHEDULES:
            continue
        track, groups = SCHEDULES[path.name]
        with problems.collecting():
            for case in _scheduled(path):
                if case in cases:
                    problems.add(path, "", f"case '{case}' is scheduled twice.", "list it once.")
                cases[case] = ListedCase(
                    track, case, True, groups, tasks[case].prompt if case in tasks else ""
                )
    others = (ListedCase(task.track, case, False, {}, task.prompt) for case, task in tasks.items())
    return [*cases.values(), *(other for other in others if other.case not in cases)]


def _scheduled(path: Path) -> list[str]:
    lines = read_text(path, MOST_MEGABYTES).splitlines()
    cases = [case for line in lines for case in line.partition("#")[0].split()]
    if unfit := [case for case in cases if not re.fullmatch(r"[\w.-]+", case)] or ([] if cases else [""]):
        message = f"{unfit[0][:60]!r} is not a case's id." if cases else "this lists no case."
        raise InputError(Problem(path, "", message, "write one id on each line, and nothing else."))
    return list(map(plain_id, cases))


def _read_yaml(path: Path) -> dict[str, Any]:
    document = YamlText(read_text(path, MOST_MEGABYTES), path)
    if document.problems:
        raise InputError(*document.problems)
    return as_object(document.value)


def _least_actors(task: dict[str, Any], path: Path) -> int:
    checks = (
        check
        for check in map(as_object, as_list(task.get("verifiers")))
        if check.get("name") == "candidate_integrity"
    )
    least = str(next(checks, {}).get("minimum_actor_count", 1))
    if not least.isdecimal():
        raise InputError(
            Problem(path, "minimum_actor_count", f"{least[:40]!r} is not a count.", "write a whole number.")
        )
    return int(least)
