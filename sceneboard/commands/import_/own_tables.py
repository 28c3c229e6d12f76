"""Reads a table in the snapshot's own columns, as the build would read its data table."""

from dataclasses import replace
from typing import Any

import pandas as pd

from sceneboard.commands.import_.trial import TABLE, Request, Trial, finite
from sceneboard.model.settings import SiteConfig
from sceneboard.model.trial import FIRST_RUN, Status
from sceneboard.problems import InputError, Problem
from sceneboard.snapshot.columns import KEYS, TOKENS, VARIANT, ColumnKey, Columns, gives_scores
from sceneboard.snapshot.joining import constant
from sceneboard.snapshot.marks.table_rows import marked_private
from sceneboard.snapshot.rows import typed_rows
from sceneboard.snapshot.summaries import without_summaries
from sceneboard.snapshot.table_files import without_ignored
from sceneboard.snapshot.tables import Table
from sceneboard.snapshot.tracks import with_tracks
from sceneboard.wording import name_some

_NOT_CELLS = (*KEYS, "status", "score", VARIANT, "file", "row")


def own_table_trials(table: Table, config: SiteConfig, request: Request) -> list[Trial] | None:
    """None unless the table has one row for each trial, with its model, its case and a score."""
    columns, problems = Columns.of(config), request.problems
    if request.model and "model" not in columns.find(table.frame.columns):
        table = replace(table, frame=table.frame.assign(**{columns.texts["model"]: request.model}))
    found = columns.find(table.frame.columns)
    if not ({"model", "case"} <= set(found) and gives_scores(found)):
        return None

    given = typed_rows(table, columns, problems)
    rows = without_ignored(given, config.ignore)
    # This table stays outside the snapshot, so only the rows that are taken in can carry a mark.
    if lost := marked_private(given) - marked_private(rows) - set(config.ignore.cases):
        message = f"`ignore` leaves out every row that marks these cases private: {name_some(sorted(lost))}."
        fix = "delete those rows, and mark the cases in site.yaml if other tables have them."
        raise InputError(Problem(table.path, "", message, fix))
    if request.track:
        rows["track"] = constant(request.track, len(rows))
    rows = without_summaries(with_tracks(rows, config, table.path, ()), config, problems)
    is_total = rows["case"] == ""
    if only_totals := set(rows["model"][is_total]) - set(rows["model"][~is_total]):
        problems.note(
            f"{table.path} has only a total for {name_some(sorted(only_totals))}. Put it in totals.csv."
        )
    return [_trial(row, config) for row in rows[~is_total].to_dict("records")]


def _trial(row: dict[Any, Any], config: SiteConfig) -> Trial:
    # imported.jsonl calls a group or a component by its name in site.yaml.
    cells = {str(name): _cell(name, value) for name, value in row.items() if name not in _NOT_CELLS}
    score = finite(row["score"])
    if (track := config.tracks.get(row["track"])) and track.column:
        cells[track.column] = score
    status = row.get("status") or (Status.PENDING if score is None and not (track and track.weights) else "")
    origin = f"{TABLE}:{row.get('run') or FIRST_RUN}"
    return Trial(row["track"], row["model"], row["case"], origin, status, score, cells)


def _cell(name: ColumnKey, value: Any) -> Any:
    if pd.isna(value) or value == "":
        return None
    return int(value) if name in TOKENS else value
