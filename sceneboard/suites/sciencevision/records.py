"""Makes a contract of one of ScienceVision's task records, as its tree builder does.

A record states no eligibility and few tolerances. Preparing a contract a second time changes nothing.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from sceneboard.files.json_values import as_object
from sceneboard.scoring.scorer import Blocked
from sceneboard.suites.sciencevision.contract import has_stated_rubric, schema_fields
from sceneboard.suites.sciencevision.dataset import UNUSABLE_GOLD, derive_tolerances, groups_of
from sceneboard.suites.sciencevision.membership import names_a_mask, with_mask_rubric


def record_contract(record: dict[str, Any], find_file: Callable[[str], Path | None]) -> dict[str, Any]:
    """`find_file` gives the file at a path that the record names. A `false` flag is never overruled."""
    record = record | {"groups": groups_of(record) | as_object(record.get("groups"))}
    if record.get("evaluation_eligible") is False:
        return record
    truth = record.get("ground_truth")
    if _gold_of(record) is None or as_object(truth).get("status") in UNUSABLE_GOLD:
        return as_ineligible(record, "ground_truth_unavailable")
    if names_a_mask(truth):
        try:
            record = with_mask_rubric(record, find_file)
        except Blocked as fault:
            return as_ineligible(record, str(fault))

    gold, scorer = _gold_of(record), as_object(record.get("scorer"))
    schema = as_object(record.get("answer_schema"))
    if isinstance(gold, dict):
        if isinstance(schema.get("fields"), list) and not has_stated_rubric(record):
            schema = schema | {"fields": [name for name in schema_fields(schema) if name in gold]}
        if tolerances := derive_tolerances(gold, scorer.get("tolerance")):
            scorer = scorer | {"tolerance": tolerances}
    if schema.get("fields") == ["laterality"] and not has_stated_rubric(record):
        # Such a question offers only two sides, although its gold may be the third.
        schema = schema | {"enum": ["left", "right", "midline"]}
    return record | {"evaluation_eligible": True, "answer_schema": schema, "scorer": scorer}


def as_ineligible(task: dict[str, Any], reason: str) -> dict[str, Any]:
    return task | {"evaluation_eligible": False, "evaluation_ineligible_reason": reason}


def _gold_of(record: dict[str, Any]) -> Any:
    truth = record.get("ground_truth")
    return truth.get("value") if isinstance(truth, dict) else truth
