"""Recognises ScienceVision's contracts and task records, and its dataset package as it comes."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from sceneboard.files.data_files import read_object
from sceneboard.files.json_values import as_list, as_object
from sceneboard.model.explanation import EXPERT_STEPS
from sceneboard.model.trial import path_id
from sceneboard.tasks.task import Parts, SuiteLayout, Task, TaskSource

_BESIDE_THE_DOMAINS = ("data", "harbor", "oracles", "verifier")
_ANSWER, _DESCRIPTION = "answer.json", "normalized.json"
_SESSIONS = ("task_and_trajectory.json", "题目与轨迹.json", "trajectory.jsonl")


def is_record(task: dict[str, Any]) -> bool:
    """Whether this is one of the benchmark's own task records, not a contract that stands as it is."""
    if "task_id" not in task or "answer_schema" not in task or "ground_truth" not in task:
        return False
    assets = as_list(task.get("assets"))
    is_theirs = isinstance(task.get("asset"), dict) or any("viewer" in as_object(asset) for asset in assets)
    return is_theirs or (bool(assets) and "evaluation_eligible" not in task and "scorer" in task)


class PackageLayout(SuiteLayout):
    """`[<track>/][<domain>/]<case>/answer.json`, with its description and rubric; and task records."""

    scorer = "fields"
    side_suffixes = (".nii", ".nii.gz", ".png")

    def recognises(self, task: dict[str, Any]) -> bool:
        # Harbor's task.toml keeps the contract under `metadata`.
        return any(
            "evaluation_eligible" in contract
            or ("answer_schema" in contract and "primary" in as_object(contract.get("scorer")))
            for contract in (task, as_object(task.get("metadata")))
        )

    def prepared(self, task: dict[str, Any], source: TaskSource) -> dict[str, Any]:
        if is_record(task):
            from sceneboard.suites.sciencevision.records import record_contract

            return record_contract(task, partial(_mask_file, source))
        if source.reader is _packaged and source.files[-1].name in _SESSIONS:
            from sceneboard.suites.sciencevision.sessions import expert_steps

            return task | {EXPERT_STEPS: expert_steps(source.files[-1], source.side_files)}
        return task

    def in_folder(
        self, parts: Parts, paths: Mapping[Parts, Path], tracks: Collection[str]
    ) -> TaskSource | None:
        own = parts[:-1]
        # In older packages, some tasks have their gold only in the description.
        is_lead = parts[-1] == _ANSWER or (
            parts[-1] == _DESCRIPTION and (*own, _ANSWER) not in paths and (*own, "task.json") not in paths
        )
        if not is_lead or len(own) > 3 or set(own[:-1]) & set(_BESIDE_THE_DOMAINS):
            return None

        def first_present(*candidates: Parts) -> list[Path]:
            return [paths[candidate] for candidate in candidates if candidate in paths][:1]

        level = own[:1] if len(own) == 3 or (len(own) == 2 and path_id(own[0]) in tracks) else ()
        files = (
            *first_present((*own, _ANSWER)),
            *first_present((*own, _DESCRIPTION)),
            *first_present((*own, "scoring.json"), (*level, "verifier", "scoring", f"{own[-1]}.json")),
            *first_present(*((*own, name) for name in _SESSIONS)),
        )
        package = (level, *((*level, name) for name in _BESIDE_THE_DOMAINS))
        return TaskSource(_packaged, files, level, paths[parts].parent, reserves=package)


def _packaged(*files: Path) -> Iterator[Task]:
    from sceneboard.suites.sciencevision.dataset import packaged_task

    folder = files[0].parent

    def read() -> dict[str, Any]:
        contents = {path: read_object(path) for path in files if path.name not in _SESSIONS}
        description = contents.pop(folder / _DESCRIPTION, {})
        answer = contents.pop(folder / _ANSWER, description)
        return packaged_task(answer, description, next(iter(contents.values()), {}), folder.parent.name)

    yield Task(path_id(folder.name), files[0], 0, read)


def _mask_file(source: TaskSource, stated: str) -> Path | None:
    """The path is from the record's own folder, or from one above it among the tasks."""
    candidates = (folder / stated.lstrip("/") for folder in source.files[0].parents)
    return next((path for path in candidates if path in source.side_files and path.suffix != ".png"), None)
