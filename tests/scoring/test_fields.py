import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sceneboard.scoring import score_answer
from tests.scoring.samples import contract, marked

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=8,
)
NUMBERS = st.floats(-1e9, 1e9)
GOLDS = st.fixed_dictionaries(
    {"count": st.integers(), "side": st.text(max_size=12)},
    optional={
        "gap": NUMBERS,
        "bend_angle_deg": NUMBERS,
        "origin": st.lists(NUMBERS, max_size=4),
        "views": st.lists(st.text(max_size=4), max_size=4),
        "nearest_residue": st.text(max_size=10),
        "cited_clause": st.text(max_size=20),
        "open": st.booleans(),
        "part": st.dictionaries(st.sampled_from("abc"), st.none() | NUMBERS | st.text(max_size=4)),
    },
)
TOLERANCES = {"gap": 0.005, "bend_angle_deg": 1, "origin": 0.5}
EVERY_KIND = {
    "count": 3,
    "gap": 1.5,
    "bend_angle_deg": 10.0,
    "origin": [1.0, 2.0],
    "views": ["top"],
    "cited_clause": "GB 50016 Article 5.3.7",
    "nearest_residue": "A/TYR88",
    "ion": {"element": "Zn", "label": "Zn1"},
    "part": {"size": 2.5},
    "width": "450",
}


def score(gold, answer, **config):
    return score_answer("fields", contract(gold, **config), marked(answer))["score"]


@given(GOLDS)
def test_gold_scores_one(gold):
    assert score(gold, gold, tolerance=TOLERANCES) == 1


@given(GOLDS, GOLDS, st.randoms(use_true_random=False))
def test_the_order_of_fields_is_irrelevant(gold, other, rng):
    answer = {name: other.get(name, value) for name, value in gold.items()}
    shuffled = [dict(rng.sample(list(side.items()), len(side))) for side in (gold, answer)]
    assert score(*shuffled, tolerance=TOLERANCES) == score(gold, answer, tolerance=TOLERANCES)


@given(st.fixed_dictionaries(dict.fromkeys(EVERY_KIND, JSON)) | JSON)
def test_no_value_blocks_a_trial(answer):
    assert 0 <= score(EVERY_KIND, answer, tolerance=TOLERANCES, numeric_strings=True) <= 1


@pytest.mark.parametrize("field", EVERY_KIND)
def test_no_huge_or_deep_value_blocks_a_trial(field):
    task = contract(EVERY_KIND, tolerance=TOLERANCES, numeric_strings=True)
    long_texts = [json.dumps(unit * 100_000) for unit in ("9", "gb ", "1.", "a", " ", "\ud800")]
    deep = ["[" * levels + "]" * levels for levels in (90, 600, 100_000)]
    for value in ("9" * 400, "9" * 9000, f"[{'9' * 400}, 1]", "1e308", *long_texts, *deep):
        text = json.dumps(EVERY_KIND | {field: "@"}).replace('"@"', value)
        assert score_answer("fields", task, text)["score"] in (0, 0.9)


def test_a_number_too_large_for_a_float_scores_zero():
    assert score({"gap": 1.5, "count": 2}, {"gap": 10**400, "count": 2}, tolerance={"gap": 1}) == 0


def test_a_gold_that_is_not_finite_is_blocked():
    assert score({"origin": [1, float("nan")]}, {"origin": [1, 2]}, tolerance=1) is None


def test_long_integers_keep_every_digit():
    assert [score({"n": 10**25}, {"n": 10**25 + off}) for off in (0, 1)] == [1, 0]


@pytest.mark.parametrize("gold", [{"n": 3}, {"bend_angle_deg": 3}, {"part": {"n": 3}}])
def test_text_answers_a_number_only_under_numeric_strings(gold):
    answer = json.loads(json.dumps(gold).replace("3", '"3"'))
    assert score(gold, answer, tolerance={"bend_angle_deg": 1}) == 0
    assert score(gold, answer, tolerance={"bend_angle_deg": 1}, numeric_strings=True) == 1


@pytest.mark.parametrize(
    ("cited", "expected"),
    [
        ("gb 50016-2014, 5.3.7(2)", 1),
        ("GB50016 第5.3.7条第2款", 1),
        ("Clause 5.3.7, paragraph 2 of GB 50016", 1),
        ("依据GB 50016 第5.3.7条第2款", 0),
        ("GB 50016 Article 5.3.7", 0),
    ],
)
def test_citations(cited, expected):
    assert score({"cited_clause": "GB 50016-2014 Article 5.3.7 (2)"}, {"cited_clause": cited}) == expected


def item(name, **changes):
    return {"id": name, "pred_path": name, "gt_path": name, "comparator": "exact"} | changes


@pytest.mark.parametrize(
    ("config", "reason"),
    [
        ({"aggregation": "median"}, "unsupported_aggregation"),
        ({"required_gate": "yes"}, "invalid_required_gate"),
        ({"rubric": {}}, "rubric_must_be_array"),
        ({"rubric": []}, "empty_rubric"),
        ({"rubric": ["a"]}, "invalid_rubric_item_type"),
        ({"rubric": [item("a"), item("a")]}, "duplicate_rubric_item:a"),
        ({"rubric": [item("a", pred_path="")]}, "invalid_pred_path:a"),
        ({"rubric": [item("a", gt_path="z")]}, "invalid_gt_path:a"),
        ({"rubric": [item("a", required=1)]}, "invalid_required_flag:a"),
        ({"rubric": [item("a", comparator="abs_tolerance", tolerance=-1)]}, "missing_tolerance:a"),
        ({"rubric": [item("a", role="report_only")]}, "empty_rubric"),
        ({"tolerance": 10**400}, "task_contract_error"),
    ],
)
def test_a_faulty_contract_is_blocked(config, reason):
    result = score_answer("fields", contract({"a": 1}, **config), marked({"a": 1}))
    assert (result["status"], result["score"], result["reasons"]) == ("blocked", None, [reason])


@given(
    st.dictionaries(st.sampled_from(["rubric", "tolerance", "accepted", "report_only", "primary"]), JSON),
    JSON,
)
def test_no_contract_crashes_the_scorer(config, gold):
    assert score_answer("fields", contract({"a": gold}, **config), marked({"a": 1}))["score"] in (None, 0, 1)
