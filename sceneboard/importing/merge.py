"""Finds trials in other tools' files and merges them into a snapshot's imported.jsonl."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sceneboard.cache import write_whole
from sceneboard.importing.case_scores import case_row_trials, case_score_trial, is_case_score
from sceneboard.importing.harbor_jobs import harbor_trial, is_harbor_trial
from sceneboard.importing.inspect_logs import eval_file_trials, is_inspect_log, log_trials
from sceneboard.importing.trial import Trial, expecting, load_json
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.scoring.answers import UNFINISHED
from sceneboard.snapshot.results import IMPORTED, table_path
from sceneboard.snapshot.tables import read_table
from sceneboard.snapshot.tables.records import read_json_lines

_KEY = ("track", "model", "case", "origin")


@dataclass(frozen=True)
class ImportResult:
    path: Path
    added: int
    updated: int
    unchanged: int
    notes: list[str]


def import_results(
    sources: Iterable[str | Path],
    into: str | Path = "snapshot",
    *,
    track: str = "",
    model: str = "",
    metric: str = "",
) -> ImportResult:
    """Add trials to a snapshot. Importing twice changes nothing, and bad input adds nothing."""
    problems = Problems()
    trials: dict[tuple[str, ...], Trial] = {}
    for path, found in _read_sources(map(Path, sources), metric, problems):
        for trial in (
            replace(trial, track=track or trial.track, model=model or trial.model) for trial in found
        ):
            key = (trial.track, trial.model, trial.case, trial.origin)
            earlier = trials.get(key)
            if not trial.model:
                problems.add(path, "", "it names no model.", "give one with --model.")
            elif earlier and trial.origin == "code4scene" and earlier.score != trial.score:
                problems.add(
                    path,
                    "",
                    f"this is a second score of '{trial.model}' on '{trial.case}'.",
                    "import one of them.",
                )
            elif earlier is None or _supersedes(trial.status, earlier.status):
                trials[key] = trial
    problems.raise_if_any()
    return _merge(trials, Path(into), problems.notes)


def _supersedes(new_status: str, old_status: str) -> bool:
    return new_status not in UNFINISHED or old_status in UNFINISHED


def _read_sources(
    sources: Iterable[Path], metric: str, problems: Problems
) -> Iterator[tuple[Path, list[Trial]]]:
    for source in sources:
        faults_before, any_found = len(problems.found), False
        for path in _candidates(source):
            with problems.collecting():
                if found := _trials_in(path, metric, problems):
                    any_found = True
                    yield path, found
        if not any_found and len(problems.found) == faults_before:
            message = "there are no per-case results here." if source.exists() else "there is no such file."
            problems.add(
                source,
                "",
                message,
                "give an Inspect log with samples, a Harbor job or Code4Scene case scores.",
            )


def _candidates(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path] if path.is_file() else []
    # A Harbor trial's other files are the agent's own, and can be anything.
    if (path / "result.json").is_file() and any(
        (path / name).exists() for name in ("trial.log", "agent", "verifier")
    ):
        return [path / "result.json"]
    children = sorted(child for child in path.iterdir() if not (child.is_symlink() and child.is_dir()))
    return [file for child in children if not child.name.startswith(".") for file in _candidates(child)]


def _trials_in(path: Path, metric: str, problems: Problems) -> list[Trial] | None:
    suffix = path.suffix.lower()
    if suffix == ".eval":
        return eval_file_trials(path, metric, problems)
    if suffix in (".json", ".jsonl"):
        document: Any = (
            load_json(path) if suffix == ".json" else list(read_json_lines(path, json.JSONDecoder()).values())
        )
        if is_inspect_log(document):
            return log_trials(document, document.get("samples") or [], path, metric, problems)
        if is_harbor_trial(document):
            return [harbor_trial(document, path, metric)]
        records = document if isinstance(document, list) else [document]
        if records and all(map(is_case_score, records)):
            return [case_score_trial(record, path, problems) for record in records]
        if not records or not all(isinstance(record, dict) and "case_id" in record for record in records):
            return None
    elif suffix not in (".csv", ".tsv"):
        return None
    return case_row_trials(read_table(path), problems)


def _merge(trials: dict[tuple[str, ...], Trial], folder: Path, notes: list[str]) -> ImportResult:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{IMPORTED}.jsonl"
    if (existing := table_path(folder, IMPORTED)) not in (None, path):
        raise InputError(
            Problem(existing or path, "", f"`import` keeps its rows in {path.name}.", "rename this file.")
        )
    with expecting(path, "table of imported trials"):
        stored = read_json_lines(path, json.JSONDecoder()).values() if existing else ()
        rows: dict[tuple[str, ...], dict[str, Any]] = {
            tuple(row[name] for name in _KEY): row for row in stored
        }
        last_run: Counter[tuple[str, ...]] = Counter()
        for key, row in rows.items():
            last_run[key[:3]] = max(last_run[key[:3]], int(row["run"]))

    tally: Counter[str] = Counter()
    for key, trial in trials.items():
        old = rows.get(key)
        last_run[key[:3]] += old is None
        row = dict(zip(_KEY, key, strict=True)) | {
            "run": old["run"] if old else last_run[key[:3]],
            "status": trial.status,
        }
        row |= {"score": trial.score} | {
            name: value for name, value in trial.columns.items() if value is not None
        }
        if old is not None and (row == old or not _supersedes(trial.status, old.get("status", ""))):
            tally["unchanged"] += 1
        else:
            tally["updated" if old else "added"] += 1
            rows[key] = row

    if tally["added"] or tally["updated"]:
        lines = (json.dumps(row, ensure_ascii=False) + "\n" for row in rows.values())
        write_whole(path, "".join(lines).encode())
    return ImportResult(path, tally["added"], tally["updated"], tally["unchanged"], notes)
