"""Brings the rows of several tables together, one row per trial."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals

from sceneboard.problems import Problems
from sceneboard.snapshot.cells import MOST_LISTED
from sceneboard.snapshot.columns import KEYS


def constant(text: str, length: int) -> "pd.Categorical[Any]":
    """A column that holds one text in every row."""
    return pd.Categorical.from_codes(np.zeros(length, np.int8), pd.Index([text], dtype=object))


def stack(frames: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Concatenate, keeping text categorical. A column that a frame lacks is blank there."""
    if len(frames) == 1:
        return frames[0].reset_index(drop=True)
    texts = dict.fromkeys(name for frame in frames for name in frame.select_dtypes("category"))
    stacked = pd.concat(
        [frame.drop(columns=list(texts), errors="ignore") for frame in frames], ignore_index=True
    )
    for name in texts:
        pieces = [frame[name].array if name in frame else constant("", len(frame)) for frame in frames]
        stacked[name] = union_categoricals([_with_plain_categories(piece) for piece in pieces])
    return stacked


def _with_plain_categories(column: Any) -> "pd.Categorical[Any]":
    return pd.Categorical.from_codes(column.codes, column.categories.astype(object))


def report_trials(problems: Problems, rows: pd.DataFrame, message: str, fix: str) -> None:
    """Report a fault that `rows` share. `message` may name their columns in braces."""
    for row in rows.head(MOST_LISTED).to_dict("records"):
        problems.add(row["file"], f"row {row['row']}", message.format_map(row), fix)
    if len(rows) > MOST_LISTED:
        problems.add(rows["file"].iloc[-1], "", f"{len(rows) - MOST_LISTED:,} more rows are like this.", fix)


def literal(text: object) -> str:
    """An author's text as part of a message for `report_trials`, which would take its braces for a column."""
    return str(text).replace("{", "{{").replace("}", "}}")


def without_duplicates(rows: pd.DataFrame, problems: Problems) -> pd.DataFrame:
    """Keep the first row of each trial. Any later one is reported as a fault."""
    keys = [key for key in KEYS if key in rows]
    repeated = rows.duplicated(keys)
    if not repeated.any():
        return rows
    first = rows.loc[~repeated, [*keys, "file", "row"]]
    later = rows.loc[repeated, first.columns]
    clashes = later.merge(first, on=keys, suffixes=("", "_first")).drop_duplicates(["file", "row"])
    if "case" in keys:
        message = "this duplicates {file_first}, row {row_first}: model '{model}' on case '{case}'."
        fix = "delete one, or tell them apart with a `run` or `track` column."
    else:
        message = "this duplicates row {row_first}: model '{model}'."
        fix = (
            "delete one, or map the column that tells them apart under `columns` in site.yaml: "
            "as `case`, or as `variant` if they are settings of one model. "
            "With `only_listed_models: true`, variants with no name become points on a curve."
        )
    report_trials(problems, clashes, message, fix)
    return rows[~repeated].reset_index(drop=True)


def join_columns(trials: pd.DataFrame, extra: pd.DataFrame, problems: Problems) -> pd.DataFrame:
    """Add `extra`'s columns to the one trial that each of its rows names."""
    # 1. Pair each row with its trial, and report those that name none or several.
    extra = without_duplicates(extra, problems)
    keys = [key for key in KEYS if key in extra and key in trials]
    pairs = extra[keys].reset_index(names="source").merge(trials[keys].reset_index(names="target"), on=keys)
    matches = np.bincount(pairs["source"], minlength=len(extra))
    fix = "correct the ids, or add the trial to the data table."
    named = " and ".join(f"{key} '{{{key}}}'" for key in keys)
    report_trials(problems, extra[matches == 0], f"this row, for {named}, matches no trial.", fix)
    fix = "add the `track`, `case` or `run` column that tells them apart."
    report_trials(problems, extra[matches > 1], "this row, for model '{model}', matches several trials.", fix)

    # 2. Of two rows that name one trial, report the later.
    pairs = pairs[matches[pairs["source"]] == 1]
    repeated = pairs["target"].duplicated()
    message = "this row, for model '{model}', matches the same trial as an earlier one."
    fix = "give the data table the `track`, `case` or `run` column that tells them apart."
    report_trials(problems, extra.iloc[pairs["source"][repeated]], message, fix)
    pairs = pairs[~repeated]

    # 3. Copy the columns. Where both tables have a value, they must agree.
    aligned = extra.iloc[pairs["source"]].set_axis(pd.Index(pairs["target"]))
    joined = trials.copy()
    for name in aligned.columns.difference([*KEYS, "file", "row"], sort=False):
        is_text = isinstance(aligned[name].dtype, pd.CategoricalDtype)
        theirs = _blank_as_nan(aligned[name], is_text).reindex(trials.index)
        if name in trials:
            ours = _blank_as_nan(trials[name], is_text)
            differs = ours.notna() & theirs.notna() & (ours != theirs)
            message = f"its '{literal(name)}' differs from the data table's, for model '{{model}}'."
            report_trials(
                problems, aligned.loc[trials.index[differs]], message, "keep the value in one file."
            )
            theirs = ours.fillna(theirs)
        joined[name] = theirs.fillna("").astype("category") if is_text else theirs
    return joined


def _blank_as_nan(column: "pd.Series[Any]", is_text: bool) -> "pd.Series[Any]":
    return column.astype(object).mask(column == "") if is_text else column
