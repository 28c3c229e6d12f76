import numpy as np
import pytest

from sceneboard.cache.memo import Memo

ROWS = np.arange(6, dtype=np.int32).reshape(2, 3)


def result():
    return np.zeros(10_000, np.uint8)


def test_equal_input_gives_the_same_result_however_it_lies_in_memory():
    memo = Memo(10**6)
    assert memo.remember("a", [ROWS], result) is memo.remember("a", [np.asfortranarray(ROWS)], result)


@pytest.mark.parametrize(
    ("settings", "arrays"),
    [("b", [ROWS]), ("a", [ROWS + 1]), ("a", [ROWS.reshape(3, 2)]), ("a", [ROWS.view("f4")]), ("a", ROWS)],
)
def test_any_other_input_gives_its_own(settings, arrays):
    memo = Memo(10**6)
    assert memo.remember("a", [ROWS], result) is not memo.remember(settings, arrays, result)


def test_the_result_that_was_used_longest_ago_makes_room():
    memo = Memo(30_000)
    kept, dropped, *_ = (memo.remember(name, [], result) for name in "abac")
    assert memo.remember("a", [], result) is kept
    assert memo.remember("b", [], result) is not dropped
