"""What is added to the built-in scorers' verdicts, and what it keeps private."""

import json
from pkgutil import resolve_name

import pytest

from sceneboard.scoring.registry import DIAGNOSES, find_scorer
from tests.scoring.samples import contract, marked


def diagnosed(name, task, answer, reveal):
    scorer, _ = find_scorer(name)
    prepared = scorer.prepare(task)
    result = scorer.score(prepared, answer)
    why = {**result.explain(reveal), "problem": result.problem}
    resolve_name(DIAGNOSES[name])(why, prepared, answer, reveal)
    return why


def fault(comparator, gold, value, reveal=True, **config):
    item = {"id": "n", "pred_path": "n", "gt_path": "n", "comparator": comparator, "tolerance": 0.2}
    task = contract({"n": gold}, rubric=[item], **config)
    (field,) = diagnosed("fields", task, marked({"n": value}), reveal)["fields"]
    assert not field["passed"]
    return field.get("fault")


@pytest.mark.parametrize(
    ("comparator", "gold", "value", "said"),
    [
        ("integer_equal", 3, "3", "wrong type: text, not an integer"),
        ("integer_equal", 3, 3.0, "wrong type: a decimal number, not an integer"),
        ("integer_equal", 1, True, "wrong type: true or false, not an integer"),
        ("vector_abs_tolerance", [1, 2], "1, 2", "wrong type: text, not a list"),
        ("canonical_string_equal", "left", None, "wrong type: null, not text"),
        ("integer_equal", 3, 4, None),
        ("integer_equal", "3", 4, None),
        ("abs_tolerance", 2.9, 7, None),
        ("abs_tolerance", 3, 7.5, None),
        ("boolean_equal", True, "no", None),
        ("boolean_equal", "yes", False, None),
        ("exact", None, 3, None),
    ],
)
def test_a_type_is_wrong_only_if_no_value_of_it_could_pass(comparator, gold, value, said):
    assert fault(comparator, gold, value) == said


def test_text_is_no_wrong_type_where_the_task_takes_numbers_as_text():
    assert fault("integer_equal", 3, "4", numeric_strings=True) is None


def test_by_default_no_diagnosis_quotes_an_answer_or_tells_the_type_of_a_gold():
    assert fault("integer_equal", 3, "3", reveal=False) == "wrong type: text"
    assert fault("exact", "none", 3, reveal=False) is None

    fields = diagnosed("fields", contract({"n": 731, "m": 2}), marked({"n": 731, "hush": 2}), False)
    assert "lacks “m”" in fields["problem"]
    task = {"ground_truth": [{"object": "red cube", "cell": "A1-1"}]}
    entries = [{"object": "red cube", "cell": "hush"}, {"object": "hush", "cell": "A1-1"}, 7]
    grid = diagnosed("grid3d", task, entries, False)
    assert (grid["objects"][0]["bad_cell"], grid["unknown_names"]["count"]) == ("", 2)
    assert not any(secret in json.dumps([fields, grid]) for secret in ("hush", "731"))
