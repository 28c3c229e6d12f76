"""Each comparator at the edge between passing and failing."""

import base64
import zlib

import pytest

from sceneboard.scoring import score_answer
from tests.scoring.samples import contract, marked

CLAUSE = "GB 50016 Article 5.3.7"
FULL_MASK = {"member_shape": [2, 2, 2], "member_set": base64.b64encode(zlib.compress(b"\xff")).decode()}


@pytest.mark.parametrize(
    ("comparator", "parameters", "gold", "passing", "failing"),
    [
        ("abs_tolerance", {"tolerance": 0.1}, 0.7, 0.8, 0.800000001),
        ("abs_tolerance", {"tolerance": 0.1}, 0.7, 0.6, 0.599999999),
        ("circular_tolerance", {"tolerance": 2}, 359, 1, 179),
        ("circular_tolerance", {"tolerance": 2, "periodic_modulus": 180}, 179, 1, 2),
        ("vector_abs_tolerance", {"tolerance": [1, 5]}, [0, 0], [1, 5], [5, 1]),
        ("voxel_member_of_set", FULL_MASK, [0, 0, 0], [1, 1, 1], [0, 0, 2]),
        ("voxel_member_of_set", FULL_MASK, [0, 0, 0], [0, 0, 0], [1, 0, -1]),
        ("cited_clause_equal", {}, CLAUSE, "gb50016, 5.3.7", "GB 50016 Article 5.3.8"),
        ("cited_clause_equal", {"accepted": ["fire code"]}, CLAUSE, "Fire Code", "water code"),
        ("canonical_residue_equal", {}, "A/TYR88", "TYR 88 A", "A/TYR89"),
        ("object_leafwise", {}, {"origin": [1.0, 2.0]}, {"origin": [1, 2]}, {"origin": [1, 2.001]}),
    ],
)
def test_a_comparator_passes_up_to_its_edge(comparator, parameters, gold, passing, failing):
    item = {"id": "a", "pred_path": "a", "gt_path": "a", "comparator": comparator} | parameters
    task = contract({"a": gold}, rubric=[item])
    assert [score_answer("fields", task, marked({"a": given}))["score"] for given in (passing, failing)] == [
        1,
        0,
    ]
