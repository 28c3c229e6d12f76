"""The Code4Scene benchmark's rules (github.com/SimWorld-AI/Code4Scene)."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar

import orjson

from sceneboard.files.json_values import as_object
from sceneboard.problems import Problems
from sceneboard.scoring.bundles import BundledTrack, BundleScorer
from sceneboard.scoring.scorer import Blocked, Result, Scorer, files_beside
from sceneboard.suites.code4scene.bundle_tracks import bundled_tracks, repair_tasks
from sceneboard.suites.code4scene.cases import (
    IMAGE_WEIGHTS,
    TEXT_WEIGHTS,
    Evidence,
    score_image_case,
    score_text_case,
)
from sceneboard.suites.code4scene.looks import Malformed
from sceneboard.suites.code4scene.repair import judge_repair
from sceneboard.suites.code4scene.snapshots import read_candidate
from sceneboard.suites.code4scene.targets import RepairTask, find_targets
from sceneboard.tasks.task import Task

_NOT_SCORING = ("bundle_tracks", "explanation", "file_names", "layout")


def _invalid(reason: object, metrics: Any) -> Result:
    return Result(0.0, dict.fromkeys(metrics, 0.0), f"The scene is not valid: {reason}.")


class RepairScorer(Scorer[RepairTask]):
    """Repair F1 alone. The task holds the input and the ground truth, and the answer is the candidate."""

    version = "1.0"
    score_range = (0, 1)
    metric = "Repair F1"
    components: ClassVar = {"precision": "Precision", "recall": "Recall"}
    answer_is_shown = False

    def prepare(self, task: dict[str, Any]) -> RepairTask:
        return find_targets(task.get("input"), task.get("ground_truth"))

    def score(self, task: RepairTask, answer: Any) -> Result:
        if isinstance(answer, str):
            with suppress(orjson.JSONDecodeError):
                answer = orjson.loads(answer)
        try:
            candidate = read_candidate(answer, task.scene.looks, need_bounds=task.has_bounds)
        except Malformed as error:
            return _invalid(error, self.components)
        repair = judge_repair(task, candidate)
        figures = repair.figures()
        return Result(figures.pop("f1"), figures, explain=repair.explain)

    def gold(self, task: RepairTask) -> Any:
        return {"actors": task.wanted.records}

    def sources(self) -> list[Path]:
        return files_beside(__file__, but=_NOT_SCORING)


class CaseScorer(BundleScorer[bool]):
    """Case scores. The task is {"setting": ...}, and the answer is the evidence, by role."""

    version = "1.0"
    score_range = (0, 1)
    gold_scorer = "repair"
    components: ClassVar = {
        "detailed": "Detailed Alignment",
        "overview": "Overview Alignment",
        "repair_f1": "Repair F1",
        "physics": "Physical Safety",
    }

    def prepare(self, task: dict[str, Any]) -> bool:
        """Whether the case is Text-to-Scene."""
        if task.get("setting") not in ("text-to-scene", "image-to-scene/indoor", "image-to-scene/outdoor"):
            raise Blocked("unknown_setting")
        return bool(task["setting"] == "text-to-scene")

    def score(self, task: bool, answer: Any) -> Result:
        """Raises Blocked where the evidence that the benchmark itself recorded is unusable."""
        evidence: Evidence = dict.fromkeys(
            ("report",) if task else ("report", "input", "ground_truth", "candidate")
        )
        evidence |= as_object(answer)
        try:
            if "invalid" in evidence:
                raise Malformed(evidence["invalid"])
            return score_text_case(evidence) if task else score_image_case(evidence)
        except Malformed as error:
            return _invalid(error, TEXT_WEIGHTS if task else [*IMAGE_WEIGHTS, "precision", "recall"])

    def gold(self, task: bool) -> Any:
        raise Blocked("a_judged_case_has_no_gold_answer")

    def open_bundles(self, paths: list[Path], folder: Path, problems: Problems) -> dict[str, BundledTrack]:
        return bundled_tracks(paths, folder, self.components, problems)

    def gold_tasks(self, paths: list[Path], folder: Path, problems: Problems) -> dict[str, dict[str, Task]]:
        return repair_tasks(paths, folder, problems)

    def notes_on(self, explanation: Mapping[str, Any]) -> list[str]:
        missing = explanation.get("missing", ())
        return [f"there is no `{part}` verdict, so that part counts as 0." for part in missing]

    def sources(self) -> list[Path]:
        return files_beside(__file__, but=_NOT_SCORING)
