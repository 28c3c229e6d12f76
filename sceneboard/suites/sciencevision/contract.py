"""Checks a task's contract. Any fault in it blocks the task."""

import math
import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from sceneboard.files.json_values import as_object
from sceneboard.scoring.scorer import Blocked
from sceneboard.suites.sciencevision.extent import extent_items, read_extent
from sceneboard.suites.sciencevision.extraction import read_fields
from sceneboard.suites.sciencevision.rubric import Item, Rubric

_VERSIONED = ("deterministic_structured_v2_1", "deterministic_answer_v2_1")
_UNVERSIONED = ("answer_score", "exact_match", "tolerance_match", "expert_rubric")
_GENERIC = "structured_deterministic_rubric_v1"
_EXTENT = "extent_voxel_tolerance_v1"
_VERSIONS = ("sciencevision.deterministic_structured.v2.1", "2.1", "v2.1")
_GENERIC_VERSION = "sciencevision.generic_deterministic_rubric.v1"
_AGGREGATIONS = (None, "", "weighted", "weighted_mean", "all_required_with_partial_credit")
_REASON_CODE = re.compile(r"[a-z]+([_:][a-z]+)+")
# TOML has no null.
_NULL = "__sv_null__"


class Contract(NamedTuple):
    items: list[Item]
    read: Callable[[Any], dict[str, Any]]
    """Parses an answer, or raises Unreadable."""
    gold: dict[str, Any]
    required_gate: bool
    report_only: list[str]


def read_contract(task: dict[str, Any]) -> Contract:
    if "evaluation_eligible" not in task:
        task = as_object(task.get("metadata"))
    eligible = task.get("evaluation_eligible")
    if eligible is False:
        reason = task.get("evaluation_ineligible_reason")
        # Reasons are published, and prose could tell of the gold.
        is_code = isinstance(reason, str) and _REASON_CODE.fullmatch(reason)
        raise Blocked("task_marked_ineligible", *([reason] if is_code else []))
    if eligible is not True:
        raise Blocked("missing_explicit_evaluation_eligible")
    scorer = as_object(task.get("scorer"))
    primary = scorer.get("primary")
    if primary not in (*_VERSIONED, *_UNVERSIONED, _GENERIC, _EXTENT):
        raise Blocked("unsupported_or_non_deterministic_scorer")
    config = _with_nulls(scorer | as_object(task.get("scorer_config")))
    if primary == _EXTENT:
        items = extent_items(task | {"scorer": config})
        return Contract(items, read_extent, task["ground_truth"]["value"], False, [])

    fields = schema_fields(task.get("answer_schema"))
    rubric = Rubric(_gold(task.get("ground_truth"), fields), config)
    if primary == _GENERIC:
        _read_generic(rubric, config)
    else:
        _read_structured(rubric, config, primary in _VERSIONED)
    if rubric.errors:
        raise Blocked(*rubric.errors)
    report_only = [] if primary == _GENERIC else rubric.report_only()
    items = [item for item in rubric.items.values() if item.id not in report_only]
    if not items:
        raise Blocked("empty_rubric")
    gate = primary != _GENERIC and config.get("required_gate") is True
    return Contract(items, partial(read_fields, fields=frozenset(fields)), rubric.gold, gate, report_only)


def has_stated_rubric(task: dict[str, Any]) -> bool:
    """Whether the task has a rubric, or names a versioned contract."""
    scorer, config = as_object(task.get("scorer")), as_object(task.get("scorer_config"))
    return (
        scorer.get("primary") in (*_VERSIONED, _GENERIC)
        or isinstance(scorer.get("rubric"), list)
        or _version(scorer) in _VERSIONS
        or config.get("schema_version") == _GENERIC_VERSION
    )


def _version(config: dict[str, Any]) -> str:
    keys = ("rubric_version", "contract_version", "version")
    return next((str(config[key]) for key in keys if key in config), "")


def schema_fields(schema: Any) -> list[str]:
    fields = as_object(schema).get("fields")
    return list(map(str, fields)) if isinstance(fields, list | dict) else []


def _gold(stated: Any, fields: list[str]) -> dict[str, Any]:
    value = stated.get("value") if isinstance(stated, dict) else stated
    if value is None or not _is_finite(value):
        raise Blocked("ground_truth_unavailable")
    if isinstance(value, dict):
        if fields and value.keys() != set(fields):
            raise Blocked("answer_schema_ground_truth_fields_mismatch")
    elif len(fields) == 1:
        value = {fields[0]: value}
    else:
        raise Blocked("scalar_ground_truth_requires_one_answer_field")
    return as_object(_with_nulls(value))


def _read_structured(rubric: Rubric, config: dict[str, Any], versioned: bool) -> None:
    if versioned and _version(config) not in _VERSIONS:
        rubric.errors.append("unsupported_or_missing_rubric_version")
    if config.get("aggregation") not in _AGGREGATIONS:
        rubric.errors.append("unsupported_aggregation")
    if not isinstance(config.get("required_gate", False), bool):
        rubric.errors.append("invalid_required_gate")
    if config.get("rubric") is None:
        rubric.add_inferred()
    else:
        _add_each(rubric, config["rubric"], rubric.add_stated)


def _read_generic(rubric: Rubric, config: dict[str, Any]) -> None:
    if config.get("schema_version") != _GENERIC_VERSION:
        rubric.errors.append("unsupported_or_missing_rubric_version")
    if config.get("strict_json_object") is not True:
        rubric.errors.append("strict_json_object_required")
    _add_each(rubric, config.get("fields", []), rubric.add_generic)


def _add_each(rubric: Rubric, entries: Any, add: Callable[[dict[str, Any]], None]) -> None:
    if not isinstance(entries, list):
        rubric.errors.append("rubric_must_be_array")
        return
    if not entries:
        rubric.errors.append("empty_rubric")
    for entry in entries:
        if isinstance(entry, dict):
            add(entry)
        else:
            rubric.errors.append("invalid_rubric_item_type")


def _is_finite(value: Any) -> bool:
    """No answer may hold NaN or infinity, so none could match such a gold."""
    if isinstance(value, dict | list):
        return all(map(_is_finite, value.values() if isinstance(value, dict) else value))
    return not isinstance(value, float) or math.isfinite(value)


def _with_nulls(value: Any) -> Any:
    if isinstance(value, str):
        return None if value == _NULL else value
    if isinstance(value, dict):
        return {key: _with_nulls(part) for key, part in value.items()}
    return [_with_nulls(part) for part in value] if isinstance(value, list) else value
