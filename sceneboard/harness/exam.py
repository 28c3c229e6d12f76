"""One task as the harness holds it, and as a snapshot stores it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from sceneboard.cache import content_hash
from sceneboard.inspection.access import Shelf
from sceneboard.model.explanation import EXPERT_STEPS
from sceneboard.scoring import Blocked
from sceneboard.scoring.registry import find_scorer
from sceneboard.suites.sciencevision.access import TargetMask
from sceneboard.suites.sciencevision.layout import is_record
from sceneboard.suites.sciencevision.records import record_contract


@dataclass(frozen=True)
class Exam:
    case: str
    scorer: str
    contract: dict[str, Any]
    """What the scorer reads. It holds the gold, so nothing of it goes to a model."""
    system: str
    question: str
    shelf: Shelf
    """The assets that the task offers, and its allowed tools."""
    views: list[tuple[str, bytes]] = field(default_factory=list)
    """Captioned pictures that come with the task."""
    folder: Path | None = None
    """The task's own folder, if it has one."""
    files: list[Path] = field(default_factory=list)
    """Those in that folder."""
    mask: TargetMask | None = None
    frames: dict[str, Path] = field(default_factory=dict)
    """The screenshots of its expert's session, by the path that each gets in a snapshot."""

    views_from: str = ""
    """It and the rest depend on the setting. This names the folder whose whole set `views` is."""
    drawings: list[tuple[str, bytes]] = field(default_factory=list)
    has_mapped_tools: bool = False

    @cached_property
    def blocked(self) -> str:
        """Why no answer could be scored, or ''. Such a task is not put to a model."""
        try:
            find_scorer(self.scorer)[0].prepare(self.contract)
        except Blocked as error:
            return str(error).removeprefix("task_marked_ineligible, ")
        return ""


def tasks_text(exams: list[Exam]) -> str:
    """The tasks as a snapshot stores them. `inputs` changes whenever what the model is shown does."""
    lines = (
        exam.contract | {"case": exam.case, "inputs": content_hash(b"".join(_inputs(exam)))} for exam in exams
    )
    return "".join(json.dumps(line, default=str) + "\n" for line in lines)


def are_same_tasks(stored: str, text: str) -> bool:
    """Whether two `tasks_text`s show and grade the same. Earlier releases stored records unprepared."""

    def essentials(line: str) -> dict[str, Any]:
        task = json.loads(line)
        task = record_contract(task, lambda _: None) if is_record(task) else task
        return {key: value for key, value in task.items() if key not in ("groups", EXPERT_STEPS)}

    try:
        return stored == text or [*map(essentials, stored.splitlines())] == [
            *map(essentials, text.splitlines())
        ]
    except (AttributeError, TypeError, ValueError):
        return False


def _inputs(exam: Exam) -> Iterator[bytes]:
    yield (exam.system + exam.question).encode()
    yield from (picture for _, picture in (*exam.views, *exam.drawings))
    if exam.has_mapped_tools:
        # Earlier releases gave such a task other tools, or none, so their runs of it must not resume.
        yield b"mapped tools"
    for name in dict.fromkeys([*exam.shelf.assets(), *([exam.mask.repo_path] if exam.mask else [])]):
        asset = exam.shelf.root / name
        files = sorted(asset.rglob("*")) if asset.is_dir() else [asset]
        yield from (content_hash(file.read_bytes()).encode() for file in files if file.is_file())
