"""Checks a Harbor job's trials against the job's own result.json."""

import math
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from sceneboard.commands.import_.harbor_jobs import rewards_of
from sceneboard.commands.import_.trial import Request, expecting, finite
from sceneboard.wording import counted, name_some


class _Counted(NamedTuple):
    """What a job's totals take from one trial."""

    eval_name: str
    rewards: dict[str, Any]
    is_valid: bool


class HarborTotals:
    """Gathers jobs and trials as a search comes upon them, so that no file is read twice."""

    def __init__(self) -> None:
        self._jobs: dict[Path, Any] = {}
        self._trials: dict[Path, dict[str, _Counted]] = defaultdict(dict)
        """By the job's folder and the trial's name."""

    def add_job(self, job: Any, path: Path) -> None:
        self._jobs[path] = job

    def add_trial(self, result: Any, path: Path) -> None:
        with expecting(path, "Harbor trial"):
            own = _Counted(_eval_name(result), rewards_of(result), result.get("reward_valid") is not False)
            self._trials[path.parent.parent][result["trial_name"]] = own

    def check(self, request: Request) -> None:
        """Report a job that counted a reward which is missing from its folder, or is another there."""
        for path, job in self._jobs.items():
            with request.problems.collecting(), expecting(path, "Harbor job"):
                _check_job(job, self._trials[path.parent], path, request)


def is_harbor_job(document: Any) -> bool:
    return isinstance(document, dict) and "n_total_trials" in document and "stats" in document


def _check_job(job: Any, trials: dict[str, _Counted], path: Path, request: Request) -> None:
    if (absent := job["n_total_trials"] - len(trials)) > 0:
        request.problems.note(f"{path} plans {counted(absent, 'more trial')} than have a result so far.")
    for name, stats in (job["stats"].get("evals") or {}).items():
        if stats.get("reward_stats"):
            _check_rewards(stats["reward_stats"], trials, path, request)
        elif absent <= 0:
            _check_mean(stats, [trial for trial in trials.values() if trial.eval_name == name], path, request)


def _check_rewards(reward_stats: Any, trials: dict[str, _Counted], path: Path, request: Request) -> None:
    """`reward_stats` lists, for each reward and value, the trials that got it."""

    def has(name: str, reward: str, value: float) -> bool:
        return name in trials and math.isclose(value, trials[name].rewards.get(reward, math.nan))

    differing = dict.fromkeys(
        name
        for reward, by_value in reward_stats.items()
        for value, names in by_value.items()
        if finite(value) is not None
        for name in names
        if not has(name, reward, float(value))
    )
    if differing:
        message = (
            f"its total counts trials that are missing here, or have another reward: {name_some(differing)}."
        )
        request.refuse_total(path, message)


def _check_mean(stats: Any, trials: list[_Counted], path: Path, request: Request) -> None:
    """Harbor's mean counts a trial without a valid reward as 0."""
    means = [metric["mean"] for metric in stats.get("metrics") or [] if "mean" in metric]
    if means and trials:
        total = sum(next(iter(trial.rewards.values()), 0) for trial in trials if trial.is_valid)
        request.check_total(path, means[0], total / len(trials))


def _eval_name(result: Any) -> str:
    agent = result["agent_info"]
    parts = (agent["name"], (agent.get("model_info") or {}).get("name"), result.get("source") or "adhoc")
    return "__".join(filter(None, parts))
