"""Searches files and folders for trials, and hands each file to the reader of its kind."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from sceneboard.importing.case_scores import case_row_trials, case_score_trial, is_case_score
from sceneboard.importing.harbor_jobs import harbor_trial, is_harbor_trial
from sceneboard.importing.inspect_logs import eval_file_trials, is_inspect_log, log_trials
from sceneboard.importing.trial import Trial, load_json
from sceneboard.problems import Problems
from sceneboard.snapshot.tables import read_table
from sceneboard.snapshot.tables.records import read_json_lines


def read_sources(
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
            message = "nothing here can be imported." if source.exists() else "there is no such file."
            problems.add(
                source,
                "",
                message,
                "give an Inspect log with samples, a Harbor job or Code4Scene case scores. "
                "For a table of your own, use `sceneboard init DIR --from TABLE`.",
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
