"""The runner behind scripts/mutate, on a project of one rule."""

import pytest

from scripts.mutation.proving import Break, prove

RULE = "def passes(score):\n    return score >= 5\n"


def verdicts(project, passing, *changes):
    (project / "rule.py").write_text(RULE)
    (project / "test_rule.py").write_text(f"import rule\ndef test_edge(): assert rule.passes({passing})\n")
    breaks = [Break("rule.py", ["test_rule.py"], "the mark", old, new) for old, new in changes]
    return [(verdict.caught, verdict.reason.partition(",")[0]) for _, verdict in prove(breaks, project)]


def test_only_a_test_that_ran_and_failed_catches_a_break(tmp_path):
    changes = [("5", "6"), ("5", "4"), ("7", "8"), (">=", "=>"), ("5", "five")]
    assert verdicts(tmp_path, 5, *changes) == [
        (True, "test_rule.py::test_edge"),
        (False, "survived"),
        (False, "no longer applies"),
        (False, "proves nothing"),
        (False, "proves nothing"),
    ]
    assert (tmp_path / "rule.py").read_text() == RULE


def test_nothing_is_judged_while_the_unbroken_tests_fail(tmp_path):
    with pytest.raises(SystemExit, match="with nothing broken"):
        verdicts(tmp_path, 4, ("5", "6"))
