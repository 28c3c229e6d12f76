"""Reads a Harbor trial's result.json. Its paths, and any text of its agent's settings, are never copied."""

from functools import partial
from pathlib import Path
from typing import Any

from sceneboard.commands.import_.setup import Setup
from sceneboard.commands.import_.trajectories import trial_answer
from sceneboard.commands.import_.trial import (
    RawAnswer,
    Trial,
    chosen_metric,
    expecting,
    finite,
    load_json,
    privacy_column,
    sortable_time,
)
from sceneboard.model.trial import Status
from sceneboard.snapshot.tokens import count_tokens
from sceneboard.tasks.answers import USAGE

# Harbor's error policy holds the agent to blame for these, so the verifier's verdict stands.
_AGENT_FAULTS = (
    "AgentSafetyRefusalError",
    "AgentTimeoutError",
    "ContentPolicyViolationError",
    "ContextLengthExceededError",
    "ContextWindowExceededError",
    "NonZeroAgentExitCodeError",
    "OutputLengthExceededError",
    "OutputTokenExceededError",
)
_COUNTS = ("n_input_tokens", "n_cache_tokens", "n_output_tokens")
_AGENT_SETTINGS = ("env", "skills", "mcp_servers", "override_timeout_sec", "max_timeout_sec")
_TRIAL_SETTINGS = ("agent_timeout_multiplier", "extra_instructions")


def is_harbor_trial(document: Any) -> bool:
    return isinstance(document, dict) and "trial_name" in document and "agent_info" in document


def harbor_trial(result: Any, path: Path, metric: str) -> Trial:
    with expecting(path, "Harbor trial"):
        agent = result["agent_info"]["name"]
        model = (result["agent_info"].get("model_info") or {}).get("name")
        details_path = path.parent / "verifier" / "sci3d_scores.json"
        details = load_json(details_path) if details_path.is_file() else {}
        status = _status(result, details)
        score = None
        if status == Status.SCORED:
            score = _reward(result, metric, path)
            status = Status.BLOCKED if score is None else status
        case = result["task_name"].rpartition("/")[2]
        labels = {"agent": agent, "model_name": model, "domain": details.get("domain")}
        return Trial(
            track=result.get("source") or "results",
            model=f"{agent}/{model}" if model else agent,
            case=case,
            origin=result["trial_name"],
            status=status,
            score=score,
            columns=_usage(result) | labels | privacy_column(details, case, details_path),
            setup=_setup(result),
            time=sortable_time(result.get("finished_at")),
            is_void=status == Status.BLOCKED,
            read_answer=partial(_answer, path.parent, result["task_name"], _skipped_its_tools(details)),
        )


def _answer(folder: Path, task_name: str, skipped_its_tools: bool) -> RawAnswer:
    record, frames = trial_answer(folder, is_our_task=task_name.startswith("sceneboard/"))
    if skipped_its_tools:
        record["status"] = str(Status.INVALID)  # Scoring the answer again must not undo that 0.
    return RawAnswer(record, frames)


def _skipped_its_tools(details: Any) -> bool:
    """ScienceVision scores 0 where a setting demands a tool call and none succeeded."""
    return bool((details.get("answer_score") or {}).get("route_contract_noncompliant"))


def rewards_of(result: Any) -> dict[str, Any]:
    return (result.get("verifier_result") or {}).get("rewards") or {}


def _reward(result: Any, metric: str, path: Path) -> float | None:
    """The one of the trial's rewards that is its score."""
    rewards = rewards_of(result)
    return finite(rewards[chosen_metric(rewards, metric or ("reward" if "reward" in rewards else ""), path)])


def _status(result: Any, details: Any) -> str:
    # A trial with several steps records a failure on the step.
    holders = [result, *(result.get("step_results") or [])]
    failures = [holder["exception_info"] for holder in holders if holder.get("exception_info")]
    rewards = rewards_of(result)
    is_cancelled = any(failure["exception_type"] == "CancelledError" for failure in failures)
    if is_cancelled or not (failures or rewards or result.get("finished_at")):
        return Status.PENDING

    # A reward of 0 alone does not tell a wrong answer from a trial that could not be judged.
    answer = details.get("answer_score") or {}
    ineligible = False in (details.get("evaluation_eligible"), (answer.get("raw") or {}).get("eligible"))
    is_degraded = answer.get("degraded") and not _skipped_its_tools(details)
    broke_a_rule = (details.get("process_gate") or {}).get("citable") is False
    if ineligible or details.get("aggregate_excluded") or is_degraded or broke_a_rule:
        return Status.BLOCKED

    to_blame = all(map(_is_agents_fault, failures))
    if not rewards:
        return Status.INVALID if failures and to_blame else Status.BLOCKED
    is_valid = to_blame if result.get("reward_valid") is None else result["reward_valid"]
    return Status.SCORED if is_valid else Status.BLOCKED


def _is_agents_fault(failure: Any) -> bool:
    """A job may override the policy for a type of error."""
    overridden = (failure.get("policy_override") or {}).get("has_valid_reward")
    return failure["exception_type"] in _AGENT_FAULTS if overridden is None else bool(overridden)


def _usage(result: Any) -> dict[str, Any]:
    """A sum that lacks one step would be too low, so it is left blank."""
    steps = [result] if result.get("agent_result") else result.get("step_results") or [result]
    spent: dict[str, list[Any]] = {
        name: [(step.get("agent_result") or {}).get(name) for step in steps]
        for name in (*_COUNTS, "cost_usd")
    }
    sums = {name: None if None in values else sum(values) for name, values in spent.items()}
    has_tokens = None not in (sums["n_input_tokens"], sums["n_output_tokens"])
    return (
        dict.fromkeys(USAGE)
        | (count_tokens(sums).columns() if has_tokens else {})
        | {"cost": sums["cost_usd"]}
    )


def _setup(result: Any) -> Setup:
    """The agent's own version is left out: it can change between the trials of one job."""
    config = result.get("config") or {}
    agent, multiplier = config.get("agent") or {}, config.get("timeout_multiplier")
    settings = {
        **{name: value for name, value in (agent.get("kwargs") or {}).items() if name != "seed"},
        **{name: agent.get(name) for name in _AGENT_SETTINGS},
        **{name: config.get(name) for name in _TRIAL_SETTINGS},
        "timeout_multiplier": None if multiplier == 1 else multiplier,
        "provider": (result["agent_info"].get("model_info") or {}).get("provider"),
        # A regraded trial repeats an earlier one's work, and is no second run.
        "regraded": True if config.get("source_trial") else None,
    }
    return Setup.of({}, settings)
