"""Typed answer fields, graded by ScienceVision's rules (github.com/UniPat-AI/ScienceVision)."""

import json
from collections.abc import Mapping
from itertools import compress
from math import fsum
from pathlib import Path
from typing import Any

from sceneboard.files.json_values import clipped, json_text
from sceneboard.scoring.scorer import Blocked, Result, Scorer, TrackDefaults, files_beside
from sceneboard.suites.sciencevision.contract import Contract, read_contract
from sceneboard.suites.sciencevision.explanation import FieldsExplanation, FieldVerdict
from sceneboard.suites.sciencevision.extraction import MARKER, PROBLEMS, Unreadable
from sceneboard.suites.sciencevision.rubric import MISSING, value_at


class FieldsScorer(Scorer[Contract]):
    """The weighted share of an answer's fields that pass."""

    version = "1.0"
    score_range = (0, 1)
    metric = "Answer score"

    def prepare(self, task: dict[str, Any]) -> Contract:
        try:
            contract = read_contract(task)
            # Weights that overflow must block the task here, not fail its answers later.
            fsum(item.weight for item in contract.items)
        except (OverflowError, RecursionError, TypeError) as error:
            raise Blocked("task_contract_error") from error
        return contract

    def score(self, task: Contract, answer: Any) -> Result:
        given: dict[str, Any] = {}
        error = None
        try:
            given = task.read(answer)
            passed = [
                (value := value_at(given, item.path)) is not MISSING and item.test(value)
                for item in task.items
            ]
        except (Unreadable, OverflowError) as fault:
            error = str(fault) if isinstance(fault, Unreadable) else "non_finite_number"
            passed = [False] * len(task.items)

        weights = [item.weight for item in task.items]
        score = fsum(compress(weights, passed)) / fsum(weights)
        if task.required_gate and any(
            item.required and not ok for item, ok in zip(task.items, passed, strict=True)
        ):
            score = 0.0
        problem = PROBLEMS[error] if error else None
        return Result(
            score,
            {"answer_score": score},
            problem,
            lambda reveal: _explain(task, given, passed, error, reveal),
        )

    def gold(self, task: Contract) -> Any:
        return f"{MARKER} {json.dumps(task.gold, default=str)}"

    def failed_checks(self, explanation: Mapping[str, Any]) -> list[str]:
        return [f"{field['reason']}:{field['id']}" for field in explanation["fields"] if not field["passed"]]

    def track_defaults(self) -> TrackDefaults:
        return super().track_defaults() | {"pass_score": 1}

    def sources(self) -> list[Path]:
        return files_beside(__file__, but=("access", "capabilities", "explanation", "layout", "sessions"))


def _explain(
    task: Contract, given: dict[str, Any], passed: list[bool], error: str | None, reveal: bool
) -> FieldsExplanation:
    verdicts = []
    for item, ok in zip(task.items, passed, strict=True):
        value = value_at(given, item.path)
        verdict: FieldVerdict = {
            "id": clipped(item.id, 200),
            "passed": ok,
            "reason": error
            or ("pass" if ok else "missing_pred_path" if value is MISSING else "comparison_failed"),
            "comparator": item.comparator,
            "weight": float(item.weight),
            "required": item.required,
        }
        if reveal:
            verdict |= {
                "answer": None if value is MISSING else json_text(value),
                "gold": json_text(item.gold),
                "tolerance": None if item.tolerance is None else json_text(item.tolerance),
            }
        verdicts.append(verdict)
    return {"kind": "fields", "fields": verdicts, "report_only": task.report_only}
