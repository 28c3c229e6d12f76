"""Reads a Harbor trial's result.json. Its paths and agent settings are never copied."""

from pathlib import Path
from typing import Any

from sceneboard.importing.trial import Trial, chosen_metric, expecting, finite, load_json

# After these the verifier's verdict stands. Any other exception is the infrastructure's doing.
_AGENT_FAULTS = (
    "AgentTimeoutError",
    "NonZeroAgentExitCodeError",
    "ContextWindowExceededError",
    "OutputTokenExceededError",
    "AgentSafetyRefusalError",
)
_USAGE = {
    "input_tokens": "n_input_tokens",
    "cached_tokens": "n_cache_tokens",
    "output_tokens": "n_output_tokens",
    "cost": "cost_usd",
}


def is_harbor_trial(document: Any) -> bool:
    return isinstance(document, dict) and "trial_name" in document and "agent_info" in document


def harbor_trial(result: Any, path: Path, metric: str) -> Trial:
    with expecting(path, "Harbor trial"):
        agent = result["agent_info"]["name"]
        model = (result["agent_info"].get("model_info") or {}).get("name")
        details_path = path.parent / "verifier" / "sci3d_scores.json"
        details = load_json(details_path) if details_path.is_file() else {}
        status, score = _outcome(result, details, metric, path)

        steps = [step.get("agent_result") or {} for step in result.get("step_results") or [result]]
        columns = {
            ours: sum(step[theirs] for step in steps)
            if all(step.get(theirs) is not None for step in steps)
            else None
            for ours, theirs in _USAGE.items()
        }
        return Trial(
            track=result.get("source") or "results",
            model=f"{agent}/{model}" if model else agent,
            case=result["task_name"].rpartition("/")[2],
            origin=result["trial_name"],
            status=status,
            score=score,
            columns=columns | {"agent": agent, "model_name": model, "domain": details.get("domain")},
        )


def _outcome(result: Any, details: Any, metric: str, path: Path) -> tuple[str, float | None]:
    failure = (result.get("exception_info") or {}).get("exception_type")
    rewards = (result.get("verifier_result") or {}).get("rewards")
    if failure == "CancelledError" or not (failure or rewards or result.get("finished_at")):
        return "pending", None
    # A reward of 0 alone does not tell a wrong answer from a trial that could not be judged.
    answer = details.get("answer_score") or {}
    ineligible = False in (details.get("evaluation_eligible"), (answer.get("raw") or {}).get("eligible"))
    if (
        ineligible
        or details.get("aggregate_excluded")
        or answer.get("degraded")
        or (failure and failure not in _AGENT_FAULTS)
    ):
        return "blocked", None
    if not rewards:
        return "invalid" if failure else "blocked", None
    return "scored", finite(chosen_metric(rewards, metric or ("reward" if "reward" in rewards else ""), path))
