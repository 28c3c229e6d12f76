"""Reads a submission's results table, which may speak only of its own entry."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import pandas as pd

from sceneboard.model.settings import Ignored, SiteConfig
from sceneboard.model.trial import Status
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.snapshot import Snapshot
from sceneboard.snapshot.columns import (
    KEYS,
    TOKENS,
    TOTAL_TOKENS,
    ColumnKey,
    ColumnRole,
    Columns,
    gives_scores,
    has_role,
)
from sceneboard.snapshot.joining import report_trials
from sceneboard.snapshot.rows import typed_rows
from sceneboard.snapshot.table_files import with_blank_keys, without_ignored
from sceneboard.snapshot.tables import Table, read_table
from sceneboard.snapshot.track_metrics import with_metric_statuses
from sceneboard.snapshot.tracks import with_tracks
from sceneboard.submissions.rules import TrackRules
from sceneboard.wording import name_some

USAGE = ("cost", *TOKENS, TOTAL_TOKENS)
_PLAIN = (*KEYS, "status", "score", *USAGE)


def read_rows(
    path: Path, model_id: str, snapshot: Snapshot, rules: Mapping[str, TrackRules], problems: Problems
) -> pd.DataFrame:
    """Rows with every key, and a blank case for a total. Raises InputError at the first step that fails."""
    # 1. Only known columns: none may mark a case private, weigh it, or add to a board.
    config = snapshot.config.model_copy(update={"tracks": snapshot.tracks})
    table = read_table(path, Columns.of(config))
    columns = _allowed(Columns.of(config), table)
    found = columns.find(table.frame.columns)
    if unknown := [header for header in table.frame.columns if header not in found.values()]:
        message = f"a submission cannot have these columns: {name_some(unknown)}."
        fix = "remove them. The site's Submit section lists each track's columns."
        raise InputError(Problem(path, "header", message, fix))
    if table.frame.empty or not ("case" in found or gives_scores(found)):
        raise InputError(Problem(path, "", "the table has no results.", "add a row for each trial."))

    # 2. Only its own model.
    if "model" not in found:
        table = replace(table, frame=table.frame.assign(**{columns.texts["model"]: model_id}))
    rows = typed_rows(table, columns, problems, note_unread=False)
    fix = f"write '{model_id}', the folder's name, or remove the column."
    report_trials(problems, rows[rows["model"] != model_id], "this row is for another model.", fix)
    problems.raise_if_any()

    # 3. Only tracks that take submissions, and only finished trials.
    rows = without_ignored(rows, Ignored(cases=config.ignore.cases))
    rows = _on_tracks(rows, snapshot.tracks.keys() - rules.keys(), snapshot, config, path)
    fix = f"use one of {name_some(rules, 12)}."
    report_trials(problems, rows[~rows["track"].isin(rules)], "there is no such track to enter.", fix)
    fix = "run it again. A run that gave no valid answer has the status invalid."
    unfinished = rows["status"].isin([Status.BLOCKED, Status.PENDING])
    report_trials(problems, rows[unfinished], "a submission holds finished trials only.", fix)
    problems.raise_if_any()
    return rows


def _allowed(columns: Columns, table: Table) -> Columns:
    """A column may have the benchmark's own header, or ours."""
    found = columns.find(table.frame.columns)

    def kept(headers: dict[ColumnKey, str]) -> dict[ColumnKey, str]:
        return {
            key: header if key in found else str(key)
            for key, header in headers.items()
            if key in _PLAIN or has_role(key, *ColumnRole)
        }

    return Columns(kept(columns.texts), kept(columns.numbers))


def _on_tracks(
    rows: pd.DataFrame, closed: set[str], snapshot: Snapshot, config: SiteConfig, path: Path
) -> pd.DataFrame:
    names_tracks = "track" in rows
    rows = with_tracks(rows, config, path, closed)
    rows = with_metric_statuses(with_blank_keys(rows), snapshot.metrics)
    if names_tracks or rows["track"].nunique() == 1:
        return rows
    # Where tracks are columns of one table, a team enters those that it fills in.
    filled = [
        track
        for track, own in rows.groupby("track", observed=True)
        if snapshot.tracks[str(track)].weights
        or own.reindex(columns=[_leading(snapshot, str(track))]).notna().any(axis=None)
    ]
    return rows[rows["track"].isin(filled)].reset_index(drop=True)


def _leading(snapshot: Snapshot, track: str) -> ColumnKey:
    chosen = snapshot.metrics[track]
    return chosen.sources[chosen.leading]
