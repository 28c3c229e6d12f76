import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sceneboard.scoring import score_answer

CELL = st.builds("{}{}-{}".format, st.sampled_from("ABCD"), st.integers(1, 4), st.integers(1, 2))
OBJECTS = st.dictionaries(st.sampled_from("uvwxyz"), CELL, min_size=1).map(
    lambda cells: [{"object": name, "cell": cell} for name, cell in cells.items()]
)
ONE = [{"object": "red metal cube", "cell": "A1-1"}]


def metrics(truth, response):
    return score_answer("grid3d", {"ground_truth": truth}, response)["metrics"]


@given(OBJECTS)
def test_gold_scores_one(truth):
    found = {name: value for name, value in metrics(truth, json.dumps(truth)).items() if value}
    assert found == dict.fromkeys(("exact", "structural", "aligned", "row", "column", "layer"), 1)


@given(OBJECTS, OBJECTS)
def test_structural_is_never_below_exact_and_order_is_irrelevant(truth, answer):
    found = metrics(truth, json.dumps(answer))
    assert found["structural"] >= found["exact"]
    assert metrics(truth[::-1], json.dumps(answer[::-1])) == found


@given(
    st.lists(st.sampled_from([*'[]{},:" 1', "```", "<think>", "</think>", '"object"', '"cell"'])).map("".join)
)
def test_no_response_blocks_a_trial(response):
    assert metrics(ONE, response)["exact"] == 0


@pytest.mark.parametrize("unit", ["[", "]", '{"a":', ", ", "] ", "9", '[{"object": []}]', "\ud800"])
def test_no_huge_response_blocks_a_trial(unit):
    assert metrics(ONE, unit * 100_000)["exact"] == 0


@pytest.mark.parametrize("truth", [[], None, [{"object": "cube", "cell": "E1-1"}]])
def test_a_faulty_truth_is_blocked(truth):
    assert score_answer("grid3d", {"ground_truth": truth}, "[]")["status"] == "blocked"


@pytest.mark.parametrize("image", ["A2-1", "B4-1", "D3-1", "C1-1", "A3-1", "D2-1", "B1-1", "C4-1"])
def test_each_of_the_eight_transforms_is_structurally_right(image):
    truth, answer = ([{"object": "cube", "cell": cell}] for cell in ("A2-1", image))
    assert metrics(truth, json.dumps(answer))["structural"] == 1
