"""Makes a task contract from the files of ScienceVision's dataset package, as its tree builder does."""

from typing import Any

from sceneboard.files.json_values import as_object, is_number
from sceneboard.suites.sciencevision.contract import schema_fields
from sceneboard.suites.sciencevision.text import is_numeric_list, number_in

FLOAT_TOLERANCE = 0.005
UNUSABLE_GOLD = ("needs_expert_annotation", "needs_regeneration", "unverified", "seed")
_BASE_SCORER = {"primary": "exact_match", "secondary": []}


def packaged_task(
    answer_file: dict[str, Any], description: dict[str, Any], rubric_file: dict[str, Any], folder: str
) -> dict[str, Any]:
    """Takes answer.json, normalized.json, the task's scoring file and the name of its domain's folder."""
    gold = answer_file.get("answer")
    asked = description.get("answer_fields") or (
        list(as_object(gold)) if answer_file is description else None
    )
    schema = answer_file.get("shape") or {"fields": asked}
    fields = schema_fields(schema)
    if fields and isinstance(gold, dict):
        gold = {name: value for name, value in gold.items() if name in fields}
    named_gold = gold if isinstance(gold, dict) else dict.fromkeys(fields, gold)
    scorer = (as_object(description.get("scorer")) or _BASE_SCORER) | as_object(rubric_file.get("scorer"))
    return {
        "evaluation_eligible": gold is not None and answer_file.get("status") not in UNUSABLE_GOLD,
        "answer_schema": schema,
        "ground_truth": {"value": gold, "axis_order": answer_file.get("axis_order")},
        "terminal_answer": description.get("terminal_answer"),
        "scorer": scorer | {"tolerance": derive_tolerances(named_gold, scorer.get("tolerance"))},
        "question": description.get("question"),
        "groups": {"domain": folder} | groups_of(description),
    }


def groups_of(task: dict[str, Any]) -> dict[str, Any]:
    return {name: task[name] for name in ("domain", "sub_domain") if task.get(name)}


def derive_tolerances(gold: dict[str, Any], declared: Any) -> dict[str, Any]:
    tolerances = {name: _derived(name.casefold(), value) for name, value in gold.items()}
    tolerances |= {
        name: value for name, value in as_object(declared).items() if name in gold and is_number(value)
    }
    return {name: tolerance for name, tolerance in tolerances.items() if tolerance is not None}


def _derived(name: str, gold: Any) -> Any:
    gold = number_in(gold) if isinstance(gold, str) else gold
    if type(gold) is int:
        return 1 if name == "representative_axial_index" else None
    if "_vox" in name or name == "longest_axes":
        return (2 if name == "extent_vox" else 1) if is_numeric_list(gold) else None
    if type(gold) is float:
        return FLOAT_TOLERANCE
    if not is_numeric_list(gold):
        return None
    return 0 if name == "ids" or name.endswith(("_id", "_ids")) or "_id_" in name else _by_component(gold)


def _by_component(gold: Any) -> Any:
    if isinstance(gold, list):
        return [_by_component(part) for part in gold]
    return 1 if type(gold) is int else FLOAT_TOLERANCE
