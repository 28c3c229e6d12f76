"""Reads Inspect AI logs: JSON, or .eval, which is a zip of JSON files."""

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from sceneboard.importing.trial import Trial, chosen_metric, expecting, finite
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.wording import name_some

# Recent logs are compressed with Zstandard.
if sys.version_info >= (3, 14):
    import zipfile
else:
    from backports.zstd import zipfile

MOST_SAMPLE_MEGABYTES = 1000
_COUNTED = ("input_tokens", "output_tokens", "reasoning_tokens", "total_")
_GRADES = {"c": 1.0, "p": 0.5, "i": 0.0, "n": 0.0, "yes": 1.0, "true": 1.0, "no": 0.0, "false": 0.0}


def is_inspect_log(document: Any) -> bool:
    return isinstance(document, dict) and isinstance(document.get("eval"), dict)


def eval_file_trials(path: Path, metric: str, problems: Problems) -> list[Trial]:
    try:
        with zipfile.ZipFile(path) as archive, expecting(path, "Inspect log"):

            def member(name: str) -> Any:
                if archive.getinfo(name).file_size > MOST_SAMPLE_MEGABYTES * 10**6:
                    raise ValueError(f"{name} is larger than {MOST_SAMPLE_MEGABYTES:,} MB")
                return json.loads(archive.read(name))

            names = dict.fromkeys(archive.namelist())
            # A run that was killed never wrote its header.
            header = member("header.json" if "header.json" in names else "_journal/start.json")
            samples = (
                member(name) for name in names if name.startswith("samples/") and name.endswith(".json")
            )
            return log_trials(header, samples, path, metric, problems)
    except zipfile.BadZipFile as error:
        raise InputError(
            Problem(path, "", f"this is not a whole .eval file: {error}.", "copy it again.")
        ) from error


def log_trials(
    header: Any, samples: Iterable[Any], path: Path, metric: str, problems: Problems
) -> list[Trial]:
    with expecting(path, "Inspect log"):
        spec = header["eval"]
        others: set[str] = set()
        trials = {}
        for sample in samples:
            others |= set(sample.get("model_usage") or {}) - {spec["model"]}
            status, score = _outcome(sample, metric, path)
            trials[str(sample["id"]), sample["epoch"]] = (status, score, _usage(sample, spec))
        if not trials:
            problems.note(f"{path} holds no samples, so it is left out. Its total cannot be checked.")
            return []
        if header.get("status") != "success":
            problems.note(
                f"{path} did not finish ({header.get('status', 'killed')}); missing samples are pending."
            )
        if others:
            problems.note(
                f"{path} also used other models, whose usage is left out: {name_some(sorted(others))}."
            )
        for planned in _planned(spec):
            trials.setdefault(planned, ("pending", None, {}))
        # A retry keeps the task's id, so its samples replace those of the log that it repeats.
        return [
            Trial(spec["task"], spec["model"], case, f"{spec['task_id']}:{epoch}", *outcome)
            for (case, epoch), outcome in sorted(
                trials.items(), key=lambda item: (item[0][1], item[0][0].zfill(20))
            )
        ]


def _planned(spec: Any) -> Iterator[tuple[str, int]]:
    for epoch in range(1, min(spec.get("config", {}).get("epochs") or 1, 1000) + 1):
        yield from ((str(case), epoch) for case in spec.get("dataset", {}).get("sample_ids") or [])


def _outcome(sample: Any, metric: str, path: Path) -> tuple[str, float | None]:
    values: dict[str, Any] = {}
    for scorer, score in (sample.get("scores") or {}).items():
        value = score["value"]
        values |= (
            {f"{scorer}.{key}": item for key, item in value.items()}
            if isinstance(value, dict)
            else {scorer: value}
        )
    if not values:
        failed = sample.get("error") and "CancelledError" not in str(sample["error"].get("message"))
        return "blocked" if failed else "pending", None
    value = chosen_metric(values, metric, path)
    score = finite(_GRADES.get(value.lower(), value) if isinstance(value, str) else value)
    return "blocked" if score is None else "scored", score


def _usage(sample: Any, spec: Any) -> dict[str, Any]:
    usage = (sample.get("model_usage") or {}).get(spec["model"])
    if not usage:
        return {}
    grader = (spec.get("model_roles") or {}).get("grader") or {}
    grading = (
        (sample.get("role_usage") or {}).get("grader", {}) if grader.get("model") == spec["model"] else {}
    )

    own = {name: (usage[name] or 0) - (grading.get(name) or 0) for name in usage if name.startswith(_COUNTED)}
    return token_columns(own) | {"cost": own.get("total_cost") or None}


def token_columns(usage: dict[str, Any]) -> dict[str, Any]:
    """From Inspect's token counts to the results table's."""

    def spent(name: str) -> Any:
        return usage.get(name) or 0

    cached, written = spent("input_tokens_cache_read"), spent("input_tokens_cache_write")
    # Versions and providers differ on whether the input count holds the cache and the output count the
    # reasoning. The total holds each token once, so it settles both.
    rest = spent("total_tokens") - spent("input_tokens") - spent("output_tokens")
    apart = cached + written if rest >= cached + written else 0
    reasoning = spent("reasoning_tokens")
    return {
        "input_tokens": spent("input_tokens") + apart,
        "cached_tokens": cached,
        "cache_write_tokens": written,
        "output_tokens": spent("output_tokens") + (reasoning if rest - apart >= reasoning else 0),
        "reasoning_tokens": reasoning,
    }
