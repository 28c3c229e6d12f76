"""What the explorer is told about an answer's fields. Nothing here decides a score."""

from collections.abc import Iterable
from math import fsum
from typing import Any, NotRequired, TypedDict

from sceneboard.files.json_values import clipped, is_number, json_text
from sceneboard.model.explanation import Explanation
from sceneboard.suites.sciencevision.contract import Contract
from sceneboard.suites.sciencevision.extraction import PROBLEMS, extract
from sceneboard.suites.sciencevision.rubric import MISSING, Item, value_at
from sceneboard.suites.sciencevision.text import number_in

_MOST_NAMED = 8
_OTHER_FIELDS = ("unexpected_answer_fields", "answer_fields_mismatch")
_TYPE_NAMES = {
    type(None): "null",
    bool: "true or false",
    int: "an integer",
    float: "a decimal number",
    str: "text",
    list: "a list",
    dict: "an object",
}


class FieldVerdict(TypedDict):
    id: str
    passed: bool
    reason: str
    comparator: str
    weight: float
    required: bool
    weight_text: NotRequired[str]
    """Absent where every weight is 1."""
    fault: NotRequired[str]
    """Why it failed, if not simply by its value."""
    answer: NotRequired[str | None]
    """JSON text, so that "3" and 3 differ. It and the next two are there only under `publish_answers`."""
    gold: NotRequired[str]
    tolerance: NotRequired[str | None]


class WeightTally(TypedDict):
    """The score is `passed` over `total`, unless the task is gated and a required field failed."""

    passed: str
    total: str
    gated: bool


class FieldsExplanation(Explanation):
    tally: NotRequired[WeightTally]
    fields: list[FieldVerdict]
    report_only: list[str]
    """The fields that must be present, but are not graded."""


BROWSER_TYPES = (FieldsExplanation,)


def diagnose(why: FieldsExplanation, task: Contract, answer: Any, reveal: bool) -> None:
    """Add the sum, the gate and each fault to `why`. Only with `reveal` is the answer or the gold quoted."""
    verdicts = why["fields"]
    passed = fsum(verdict["weight"] for verdict in verdicts if verdict["passed"])
    why["tally"] = {
        "passed": f"{passed:g}",
        "total": f"{fsum(verdict['weight'] for verdict in verdicts):g}",
        "gated": task.required_gate,
    }
    if any(verdict["weight"] != 1 for verdict in verdicts):
        for verdict in verdicts:
            verdict["weight_text"] = f"{verdict['weight']:g}"

    reasons = {verdict["reason"] for verdict in verdicts}
    if not reasons.isdisjoint(_OTHER_FIELDS):
        _name_other_fields(why, task, extract(answer), reveal)
    elif "comparison_failed" in reasons:
        given = task.read(answer)
        for item, verdict in zip(task.items, verdicts, strict=True):
            has_failed = verdict["reason"] == "comparison_failed"
            if has_failed and (fault := _wrong_type(item, value_at(given, item.path), reveal)):
                verdict["fault"] = fault


def _name_other_fields(why: FieldsExplanation, task: Contract, given: dict[str, Any], reveal: bool) -> None:
    """The answer's fields are not those asked for, so none of them was compared."""
    missing = [name for name in task.gold if name not in given]
    extra = [name for name in given if name not in task.gold]
    sentences = []
    if missing:
        sentences.append(f"The answer lacks {_named(missing)}.")
    if extra:
        # A name that the model made up is part of its answer.
        named = f": {_named(extra)}" if reveal else ""
        sentences.append(PROBLEMS["unexpected_answer_fields"].removesuffix(".") + f"{named}.")
    why["problem"] = " ".join([*sentences, "So no field counts."])
    for item, verdict in zip(task.items, why["fields"], strict=True):
        value = value_at(given, item.path)
        if value is MISSING:
            verdict["fault"] = "missing from the answer"
        elif reveal:
            verdict["answer"] = json_text(value)


def _named(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(f"“{clipped(name, 60)}”" for name in names[:_MOST_NAMED]) + more


def _wrong_type(item: Item, value: Any, reveal: bool) -> str:
    """Says so if no value of this one's type could have passed."""
    if type(value) is type(item.gold) or item.gold is None:
        return ""
    # Every other comparator's name, which is published, already tells the gold's type.
    if item.comparator == "exact" and not reveal:
        return ""
    if _takes_several_types(item, value) or any(map(item.test, _gold_as(type(value), item.gold))):
        return ""
    given = _TYPE_NAMES.get(type(value), "another type")
    if not reveal:
        return f"wrong type: {given}"
    return f"wrong type: {given}, not {_TYPE_NAMES.get(type(item.gold), 'that of the gold')}"


def _takes_several_types(item: Item, value: Any) -> bool:
    """Whether the type may pass though the gold cannot be written in it, as 3 may for 2.9 ± 0.2."""
    if item.comparator == "voxel_member_of_set":
        return isinstance(value, list)
    has_fraction = is_number(item.gold) and item.gold % 1 != 0
    return is_number(value) and has_fraction


def _gold_as(wanted: type, gold: Any) -> Iterable[Any]:
    """The ways to write the gold as that type."""
    if wanted is bool:
        return (True, False)
    if wanted is str:
        return (json_text(gold),)
    number = gold if is_number(gold) else number_in(gold)
    # An integer past this has no float.
    if wanted in (int, float) and number is not None and abs(number) < 1e308:
        return (wanted(number), number) if isinstance(gold, str) else (wanted(number),)
    return ()
