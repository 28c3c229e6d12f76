"""Joins the results that a pattern finds into one table."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from sceneboard.commands.init.metric_columns import a_column_for_each_metric
from sceneboard.commands.init.patterns import PRIVATE, Ids, ResultsPattern
from sceneboard.files import read_text
from sceneboard.files.json_values import MOST_LEVELS, nests_deeper
from sceneboard.model.spelling import fold, yes_or_no
from sceneboard.problems import InputError, Problem
from sceneboard.snapshot.tables import read_table
from sceneboard.snapshot.tables.layout import MOST_MEGABYTES
from sceneboard.snapshot.tables.records import parse_json
from sceneboard.wording import name_some


def gathered_csv(pattern: ResultsPattern) -> bytes:
    """One CSV of all that matches. A part such as {model} becomes a column, and each {metric} does."""
    found = list(pattern.matching_files())
    if not found:
        fix = "check its folders and ending."
        raise InputError(Problem(pattern.files, "", "no file matches this pattern.", fix))
    rows = pd.concat(
        [_with_ids(_rows_of(path, pattern), ids, path) for path, ids in found], ignore_index=True
    )
    if pattern.names_metrics and len(rows):
        rows = a_column_for_each_metric(rows, pattern.files)
    return rows.to_csv(index=False, lineterminator="\n").encode()


def _rows_of(path: Path, pattern: ResultsPattern) -> pd.DataFrame:
    """Besides a table, a JSON file may hold one trial, or an object of trials by case."""
    document = parse_json(read_text(path, MOST_MEGABYTES), path) if path.suffix.lower() == ".json" else None
    if nests_deeper(document, MOST_LEVELS):
        raise InputError(Problem(path, "", f"it is nested more than {MOST_LEVELS} deep.", "flatten it."))
    if pattern.steps is not None:
        records = list(_records_inside(document, pattern, path))
    elif not isinstance(document, dict):
        frame = read_table(path).frame
        # Left alone, float32 would gain digits when joined with other files' numbers.
        return frame.astype(dict.fromkeys(frame.select_dtypes("float32"), str))
    elif all(isinstance(value, dict) for value in document.values()):
        records = [{"case": case} | _flat(trial, path) for case, trial in document.items()]
    else:
        records = [_flat(document, path)]
    return pd.DataFrame(records, dtype=object)


def _records_inside(document: object, pattern: ResultsPattern, path: Path) -> Iterator[dict[str, Any]]:
    """At each place there is a score, a trial, or an array of trials."""
    if not (places := pattern.places_in(document)):
        top = f" Its top has {name_some(document, 12)}." if isinstance(document, dict) else ""
        fix = f"after the #, give the keys that lead to the results, with / between them.{top}"
        raise InputError(Problem(path, "", "nothing in it matches the pattern.", fix))
    for value, ids, marks in places:
        if isinstance(value, list) and not all(isinstance(trial, dict) for trial in value):
            fix = "say what its positions stand for, by ending the pattern with /{case} or /{run}."
            raise InputError(Problem(path, "", "the pattern leads to an array of plain values.", fix))
        for trial in value if isinstance(value, list) else [value]:
            record = _flat(trial, path) if isinstance(trial, dict) else {"score": trial}
            _refuse_second_ids(record, ids, path)
            yield ids | record | _inherited_mark(marks, record)


def _inherited_mark(marks: list[object], record: dict[str, Any]) -> dict[str, object]:
    """A mark holds for all below it. The build reads it as it would any cell, and asks if it is unclear."""
    stated = [
        mark for mark in marks if mark is not None and yes_or_no(str(mark)) is not False and mark != "0"
    ]
    header = next((name for name in record if fold(name) == PRIVATE), PRIVATE)
    return {header: stated[0]} if stated else {}


def _flat(trial: dict[str, Any], path: Path) -> dict[str, Any]:
    """{"mean": {"iou": 1}} has the column 'mean iou'."""
    flat: dict[str, Any] = {}
    for key, value in trial.items():
        inner = _flat(value, path).items() if isinstance(value, dict) else [("", value)]
        for name, cell in inner:
            if (header := f"{key} {name}".strip()) in flat:
                raise InputError(Problem(path, "", f"two of its keys read as '{header}'.", "rename one."))
            flat[header] = cell
    return flat


def _with_ids(rows: pd.DataFrame, ids: Ids, path: Path) -> pd.DataFrame:
    _refuse_second_ids(rows.columns, ids, path)
    return rows.assign(**ids)[[*ids, *rows.columns]]


def _refuse_second_ids(headers: Iterable[str], ids: Ids, path: Path) -> None:
    for header in headers if ids else ():
        if (name := fold(header)) in ids:
            message = f"it has a {name} of its own, and the pattern gives one too."
            raise InputError(Problem(path, "", message, f"write * in place of {{{name}}}."))
