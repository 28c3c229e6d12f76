"""Makes an exam of a contract, a ScienceVision record or a task of its dataset package."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from sceneboard.artifacts.formats import scene_suffix
from sceneboard.cache import content_hash
from sceneboard.files import files_under
from sceneboard.files.json_values import as_list, as_object
from sceneboard.harness.exam import Exam
from sceneboard.inspection.access import Shelf, TaskAccess
from sceneboard.model.explanation import EXPERT_STEPS
from sceneboard.model.trial import FRAMES
from sceneboard.problems import Problems
from sceneboard.suites.sciencevision.access import record_assets, target_mask
from sceneboard.suites.sciencevision.contract import schema_fields
from sceneboard.suites.sciencevision.extraction import MARKER
from sceneboard.suites.sciencevision.layout import is_record
from sceneboard.tasks.task import Task

_IN_ITS_OWN_FOLDER = ("answer.json", "normalized.json", "task.json")


def fields_exam(task: Task, contract: dict[str, Any], question: str, root: Path, problems: Problems) -> Exam:
    folder = task.file.parent.resolve() if task.file.name in _IN_ITS_OWN_FOLDER else None
    files = list(files_under(folder, root, problems)) if folder else []
    own = [
        {"repo_path": path.relative_to(root).as_posix()}
        for path in files
        if folder and path.relative_to(folder).parts[0] in ("assets", "drawings") and scene_suffix(path)
    ]
    access = {"assets": own, **contract, "task_id": task.case}
    mask = None
    if is_record(contract):
        access |= {"assets": record_assets(contract), "tool_policy": contract.get("tool_policy") or {}}
        mask = target_mask(contract)
    shelf = Shelf(root, TaskAccess.checked(access, task.file))
    asked = f"{question}\n\n{_request(contract)}"
    return _with_frames(Exam(task.case, "fields", contract, "", asked, shelf, [], folder, files, mask))


def _request(contract: dict[str, Any]) -> str:
    schema = contract.get("answer_schema")
    blanks = json.dumps(dict.fromkeys(schema_fields(schema) or ["answer"]))
    choices = as_list(as_object(schema).get("enum")) if is_record(contract) else []
    among = f"The answer is one of: {', '.join(map(str, choices))}.\n" if choices else ""
    ending = "End your reply with this marker and one JSON object, with each null filled in:"
    return f"{among}{ending}\n{MARKER} {blanks}"


def _with_frames(exam: Exam) -> Exam:
    """A snapshot does not get the task's folder, so the expert's steps must name copies of its pictures."""
    frames: dict[str, Path] = {}

    def copied(step: Any) -> Any:
        if "frame" not in as_object(step):
            return step
        stated = Path(str(step["frame"]))
        picture = stated.parent.resolve() / stated.name
        if picture not in exam.files:
            return step | {"frame": None}
        name = f"{FRAMES}/{content_hash(picture.read_bytes())}.webp"
        frames[name] = picture
        return step | {"frame": name}

    steps = list(map(copied, as_list(exam.contract.get(EXPERT_STEPS))))
    return replace(exam, contract=exam.contract | {EXPERT_STEPS: steps}, frames=frames) if steps else exam
