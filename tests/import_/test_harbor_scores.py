"""Harbor's error policy, reruns and the job's own total."""

import json

import pytest

from sceneboard.commands.import_.merge import import_results
from sceneboard.problems import InputError
from tests.import_.logs import harbor_trial, scores, stored, stored_by_0_2

RATE_LIMITED = [{"exception_info": {"exception_type": "ApiRateLimitError"}}]
OVERRIDDEN = {"exception_type": "AgentTimeoutError", "policy_override": {"has_valid_reward": False}}


@pytest.mark.parametrize(
    ("reward", "error", "more", "status"),
    [
        (0, "ContextLengthExceededError", {}, "scored"),
        (None, "OutputLengthExceededError", {"reward_valid": False}, "invalid"),
        (0, "ContentPolicyViolationError", {"reward_valid": True}, "scored"),
        (0, None, {"step_results": RATE_LIMITED}, "blocked"),
        (0, None, {"reward_valid": False}, "blocked"),
        (1, "KeyError", {"reward_valid": True}, "scored"),
        (1, "KeyError", {}, "blocked"),
        (None, None, {"exception_info": OVERRIDDEN}, "blocked"),
        (float("nan"), None, {}, "blocked"),
    ],
)
def test_harbors_error_policy_decides_what_counts(tmp_path, reward, error, more, status):
    import_results([harbor_trial(tmp_path / "job", "a__1", reward, error, **more)], tmp_path)
    assert stored(tmp_path, "status") == [(status,)]


def test_a_void_reward_that_0_2_stored_is_withdrawn(tmp_path):
    stored_by_0_2(tmp_path, "otter/heron", ("a", "a__1", 1, 0))
    import_results([harbor_trial(tmp_path / "job", "a__1", 0, reward_valid=False)], tmp_path)
    assert stored(tmp_path, "status", "score") == [("blocked", None)]


def test_a_cancelled_trial_is_pending_until_its_rerun(imported, tmp_path):
    harbor_trial(tmp_path / "first", "a__1", 1)
    first = harbor_trial(tmp_path / "first", "b__1", None, "CancelledError")
    assert imported(first) == {"marsh": {"otter/heron": "pending"}}
    assert imported(first, harbor_trial(tmp_path / "second", "b__2", 0)) == {"marsh": {"otter/heron": 0.5}}

    other = harbor_trial(tmp_path / "other", "b__3", 0, config={"agent": {"kwargs": {"max_turns": 5}}})
    assert imported(first, other)["marsh"]["otter/heron (max_turns=default)"] == "pending"


@pytest.mark.parametrize("also_stored", [[], [("b", "b__2", 2, 0)]])
def test_a_rerun_completes_what_0_2_stored(tmp_path, also_stored):
    stored_by_0_2(tmp_path, "otter/heron", ("a", "a__1", 1, 1), ("b", "b__1", 1, None), *also_stored)
    import_results([harbor_trial(tmp_path / "second", "b__2", 0)], tmp_path)
    assert scores(tmp_path) == {"marsh": {"otter/heron": 0.5}}


@pytest.mark.parametrize(
    ("stats", "fault"),
    [
        ({"reward_stats": {"reward": {"1.0": ["a__1"]}}}, None),
        ({"metrics": [{"mean": 0.5}]}, None),
        ({"reward_stats": {"reward": {"0.0": ["a__1", "c__1"]}}}, "another reward: a__1, c__1"),
        ({"metrics": [{"mean": 0.75}]}, "total is 0.75"),
    ],
)
def test_a_job_is_checked_against_its_own_total(tmp_path, stats, fault):
    harbor_trial(tmp_path / "job", "a__1", 1)
    job = harbor_trial(tmp_path / "job", "b__1", 1, "ApiError", reward_valid=False)
    summary = {"n_total_trials": 2, "stats": {"evals": {"otter__heron__marsh": stats}}}
    (job / "result.json").write_text(json.dumps(summary))
    if fault:
        with pytest.raises(InputError, match=fault):
            import_results([job], tmp_path)
    else:
        assert import_results([job], tmp_path).notes == []


def test_a_job_counts_only_the_trials_that_were_imported(tmp_path):
    job = harbor_trial(tmp_path / "job", "a__1", 1)
    (job / "b__1").symlink_to(harbor_trial(tmp_path / "elsewhere", "b__1", 1) / "b__1")
    stats = {"evals": {"otter__heron__marsh": {"reward_stats": {"reward": {"1.0": ["a__1", "b__1"]}}}}}
    (job / "result.json").write_text(json.dumps({"n_total_trials": 2, "stats": stats}))
    with pytest.raises(InputError, match=r"missing here.*b__1"):
        import_results([job], tmp_path)
