"""The rows of a snapshot's imported.jsonl."""

import json
from pathlib import Path
from typing import Any

from sceneboard.commands.import_.setup import Setup
from sceneboard.commands.import_.trial import Trial, expecting, load_json_lines
from sceneboard.commands.import_.variants import Named
from sceneboard.problems import InputError, Problem
from sceneboard.snapshot.table_files import IMPORTED, table_path
from sceneboard.writing import write_whole

Row = dict[str, Any]

DETAILS = "origin_details"
"""What a later import needs to know of the trial. It is JSON in a string, so that the table stays flat."""
_OWN_KEYS = ("track", "model", "case", "origin", "run", "status", "score", DETAILS)


def stored_path(folder: Path) -> Path:
    return folder / f"{IMPORTED}.jsonl"


def read_stored(folder: Path) -> list[tuple[Trial, Row]]:
    """Each stored row, and the trial that it was made from."""
    path, existing = stored_path(folder), table_path(folder, IMPORTED)
    if existing is None:
        return []
    if existing != path:
        message = f"`import` keeps its rows in {path.name}."
        raise InputError(Problem(existing, "", message, "rename this file, and import it."))
    with expecting(path, "table of imported trials"):
        return [(_trial_of(row), row) for row in load_json_lines(path)]


def write_stored(folder: Path, rows: list[Row]) -> None:
    encoder = json.JSONEncoder(ensure_ascii=False)
    lines = (encoder.encode(row) + "\n" for row in rows)
    write_whole(stored_path(folder), "".join(lines).encode(errors="backslashreplace"))


def row_of(named: Named, run: int | str) -> Row:
    trial = named.trial
    row = {"track": named.track, "model": named.model, "case": trial.case, "origin": trial.origin, "run": run}
    cells = {name: value for name, value in trial.columns.items() if value is not None}
    if "model_name" in cells:
        cells["model_name"] = f"{cells['model_name']}{named.model_suffix}"
    details = {
        "setup": trial.setup and [dict(settings) for settings in trial.setup],
        "time": trial.time,
        "is_void": trial.is_void,
        "track_is_given": trial.track_is_given and bool(trial.setup),
        "track_suffix": named.track_suffix,
        "model_suffix": named.model_suffix,
    }
    if details := {name: value for name, value in details.items() if value}:
        cells[DETAILS] = json.dumps(details)
    return row | {"status": trial.status, "score": trial.score} | cells


def _trial_of(row: Row) -> Trial:
    details = json.loads(row.get(DETAILS) or "{}")
    model_suffix, setup = details.get("model_suffix", ""), details.get("setup")
    columns = {name: value for name, value in row.items() if name not in _OWN_KEYS}
    if isinstance(columns.get("model_name"), str):
        columns["model_name"] = columns["model_name"].removesuffix(model_suffix)
    return Trial(
        track=row["track"].removesuffix(details.get("track_suffix", "")),
        model=row["model"].removesuffix(model_suffix),
        case=str(row["case"]),
        origin=str(row["origin"]),
        status=row.get("status", ""),
        score=row.get("score"),
        columns=columns,
        setup=Setup(*(tuple(settings.items()) for settings in setup)) if setup else None,
        time=details.get("time", ""),
        is_void=details.get("is_void", False),
        track_is_given=details.get("track_is_given", False),
    )
