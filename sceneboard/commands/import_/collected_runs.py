"""Reads runs_leaderboard.json, in which ScienceVision's collector gathers the trials of its jobs."""

from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean
from typing import Any

from sceneboard.commands.import_.trial import Request, Trial, expecting, finite, privacy_column
from sceneboard.model.trial import DEFAULT_TRACK, Status
from sceneboard.wording import counted

_MEANS = "by_harness_model_mean_reward"


def is_collected_runs(document: Any) -> bool:
    return isinstance(document, dict) and "rows" in document and "n_runs" in document


def collected_trials(board: Any, path: Path, request: Request) -> list[Trial]:
    """Each harness, which is an access setting, becomes a track."""
    with expecting(path, "ScienceVision leaderboard"):
        rows, seen, trials = board["rows"], Counter[tuple[str, ...]](), []
        for row in rows:
            ids = str(row.get("harness") or DEFAULT_TRACK), str(row.get("model") or ""), str(row["task_id"])
            seen[ids] += 1
            status = _status(row)
            score = finite(row[request.metric or "reward"]) if status == Status.SCORED else None
            status = Status.BLOCKED if status == Status.SCORED and score is None else status
            columns = {name: row.get(name) or None for name in ("domain", "sub_domain", "v_class")}
            columns |= privacy_column(row, ids[2], path)
            origin = f"sciencevision:{int(row.get('repeat') or seen[ids])}"
            is_void = status == Status.BLOCKED and row["status"] == "ok"
            trials.append(Trial(*ids, origin, status, score, columns, is_void=is_void))

        if len(rows) != board["n_runs"]:
            request.refuse_total(path, f"it counts {board['n_runs']!r} runs, but has {len(rows)} rows.")
        _check_means(board, path, request)
        if ungated := sum(row["status"] == "ok" and row.get("citable", True) is None for row in rows):
            request.problems.note(
                f"{path}: {counted(ungated, 'trial')} never met the process gate, and so count as blocked."
            )
    return trials


def _status(row: Any) -> str:
    if row["status"] not in ("ok", "error", "incomplete"):
        raise ValueError(f"{row['status']!r} is not a status")
    if row["status"] == "incomplete":
        return Status.PENDING
    # A file from before these two checks has neither key, and its own means count every trial.
    is_counted = all(row.get(check, True) is True for check in ("evaluation_eligible", "citable"))
    return Status.SCORED if row["status"] == "ok" and is_counted else Status.BLOCKED


def _check_means(board: Any, path: Path, request: Request) -> None:
    rewards = defaultdict(list)
    for row in board["rows"]:
        if _status(row) == Status.SCORED and row["reward"] is not None:
            rewards[f"{row.get('harness')} / {row.get('model')}"].append(row["reward"])
    for name, stated in (board.get(_MEANS) or {}).items():
        request.check_total(path, stated, fmean(rewards[name] or [0]))
