"""Searches files and folders for trials, and hands each file to the reader of its kind."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from sceneboard.commands.import_.case_scores import case_row_trials, case_score_trial, is_case_score
from sceneboard.commands.import_.collected_runs import collected_trials, is_collected_runs
from sceneboard.commands.import_.grid_reports import grid_report_trials, is_grid_report
from sceneboard.commands.import_.harbor_jobs import harbor_trial, is_harbor_trial
from sceneboard.commands.import_.harbor_totals import HarborTotals, is_harbor_job
from sceneboard.commands.import_.inspect_logs import eval_file_trials, is_inspect_log, log_trials
from sceneboard.commands.import_.own_tables import own_table_trials
from sceneboard.commands.import_.trial import Request, Trial, load_json, load_json_lines
from sceneboard.model.settings import SiteConfig
from sceneboard.problems import InputError
from sceneboard.snapshot.columns import Columns
from sceneboard.snapshot.site_file import read_site_config
from sceneboard.snapshot.tables import SUFFIXES, read_table
from sceneboard.wording import name_some

MOST_NAMED = 20
# In a folder, these are likelier a tool's settings or a page of prose than a table.
_TABLES_ONLY_IF_NAMED = (".yaml", ".yml", ".md")
_SNAPSHOTS_TABLES = ("data", "imported", "totals", "components")


def read_sources(sources: Iterable[Path], request: Request) -> Iterator[tuple[Path, list[Trial]]]:
    """Each file that holds trials, with them. Every other file is named in a note."""
    problems = request.problems
    for source in sources:
        faults_before, any_found = len(problems.found), False
        passed_over, totals = [], HarborTotals()
        for path in _files_in(source) if source.is_dir() else [source]:
            is_named = path == source
            if not _is_worth_reading(path, is_named, request.into):
                passed_over.append(path)
                continue
            with problems.collecting():
                found = _trials_in(path, is_named, request, totals)
                if found is None:
                    passed_over.append(path)
                elif found:
                    any_found = True
                    yield path, found
        totals.check(request)
        if any_found and passed_over:
            names = name_some((path.relative_to(source) for path in passed_over), MOST_NAMED)
            problems.note(
                f"In {source}, these files are not logs or tables of results, and are left out: {names}."
            )
        elif not any_found and len(problems.found) == faults_before:
            problems.add(
                source,
                "",
                "nothing here can be imported." if source.exists() else "there is no such file.",
                "give an Inspect log with samples, a Harbor job, Code4Scene case scores, "
                "ScienceVision's runs_leaderboard.json, a Grid3D report, or a table with the "
                "snapshot's model, case and score columns. "
                "For any other table, use `sceneboard init DIR --from TABLE`.",
            )


def _files_in(folder: Path) -> Iterator[Path]:
    """In name order, without hidden ones. A link to a folder could lead back here, and is not followed."""
    entries = {entry.name: entry for entry in os.scandir(folder) if not entry.name.startswith(".")}
    # A Harbor trial's other files are the agent's own, and can be anything.
    if "result.json" in entries and not entries.keys().isdisjoint(("trial.log", "agent", "verifier")):
        yield folder / "result.json"
        return
    for name, entry in sorted(entries.items()):
        if entry.is_dir(follow_symlinks=False):
            yield from _files_in(folder / name)
        else:
            yield folder / name


def _is_worth_reading(path: Path, is_named: bool, into: Path) -> bool:
    if not path.is_file():
        return False
    if path.stem.lower() in _SNAPSHOTS_TABLES and into.is_dir() and path.parent.samefile(into):
        return False
    return is_named or path.suffix.lower() not in _TABLES_ONLY_IF_NAMED


def _trials_in(path: Path, is_named: bool, request: Request, totals: HarborTotals) -> list[Trial] | None:
    """None if the file is of no kind that can be imported."""
    suffix = path.suffix.lower()
    if suffix == ".eval":
        return eval_file_trials(path, request)
    if suffix in (".json", ".jsonl"):
        document: Any = load_json(path) if suffix == ".json" else load_json_lines(path)
        if is_inspect_log(document):
            return log_trials(document, document.get("samples") or [], path, request)
        if is_harbor_trial(document):
            totals.add_trial(document, path)
            return [harbor_trial(document, path, request.metric)]
        if is_harbor_job(document):
            totals.add_job(document, path)
            return []
        if is_collected_runs(document):
            return collected_trials(document, path, request)
        if is_grid_report(document):
            return grid_report_trials(document, path, request)
        records = document if isinstance(document, list) else [document]
        if records and all(map(is_case_score, records)):
            return [case_score_trial(record, path, request.problems) for record in records]
        if not (isinstance(document, list) and records and all(isinstance(row, dict) for row in records)):
            return None
    return _table_trials(path, is_named, request) if suffix in SUFFIXES else None


def _table_trials(path: Path, is_named: bool, request: Request) -> list[Trial] | None:
    config = read_site_config(request.into) if request.into.is_dir() else SiteConfig()
    try:
        table = read_table(path, Columns.of(config))
    except InputError:
        # A folder of logs holds all kinds of JSON and workbooks that were never meant as tables.
        if is_named or path.suffix.lower() in (".csv", ".tsv"):
            raise
        return None
    return case_row_trials(table, request.problems) or own_table_trials(table, config, request)
