"""Turns one table, long or wide, into typed rows under our own column names."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from sceneboard.model.spelling import bare, fold, suggestion
from sceneboard.model.trial import STATED, Status
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.snapshot.cells import (
    cells_where,
    is_figure,
    number_cells,
    report_rows,
    text_cells,
    without_units,
)
from sceneboard.snapshot.columns import (
    METHOD,
    TOKENS,
    TOTAL_TOKENS,
    VARIANT,
    ColumnKey,
    ColumnRole,
    Columns,
    cell_status_column,
    gives_scores,
    has_role,
    holds_scores,
    is_unnamed,
    metric_status_column,
)
from sceneboard.snapshot.joining import constant
from sceneboard.snapshot.score_cells import STATUS, score_cells
from sceneboard.snapshot.summaries import is_summary_name
from sceneboard.snapshot.tables import Table
from sceneboard.snapshot.tokens import count_tokens
from sceneboard.snapshot.unread import check_for_private_marks, flag, note_unread_columns, only_counts_rows
from sceneboard.snapshot.wide import cases_as_rows, models_as_rows
from sceneboard.wording import name_some

_COUNTS = (*TOKENS, TOTAL_TOKENS)
_USAGE = ("cost", *_COUNTS)
_PER_TRIAL = ("score", "status", *_USAGE)


def typed_rows(table: Table, columns: Columns, problems: Problems, note_unread: bool = True) -> pd.DataFrame:
    """The known columns that the table has, then `file` and `row` for messages. Unknown columns end here."""
    path, cells = table.path, table.frame
    problems.notes += table.notes

    # 1. Find our columns. With no model column, each model has a column of its own.
    found = _with_unnamed_ids(columns.find(cells.columns), cells)
    is_wide = "model" not in found
    if is_wide and (not {"case", "track"} & set(found) or any(name in found for name in _PER_TRIAL)):
        fix = "name the column `model`, or give its name in site.yaml, as in `columns: {model: method}`."
        message = f"there is no model column among {name_some(cells.columns, 12)}."
        raise InputError(Problem(path, "header", message, fix))

    # 2. Read them, in the rows that hold results.
    texts = {name: text_cells(cells[found[name]], path, problems) for name in columns.texts if name in found}
    keep = ~is_furniture(cells, texts, path, problems)
    cells, rows = cells[keep], pd.DataFrame(texts)[keep]
    for name in columns.numbers:
        if name in found and (not is_wide or name in ("weight", "private")):
            own = without_units(cells[found[name]], columns.units.get(name, ""))
            for key, column in _numbers(name, own, path, problems).items():
                rows[key] = column
    _check_values(rows, found, path, problems)
    if "status" in rows:
        rows["status"] = _statuses(rows["status"], path, problems)

    # 3. The other columns are models, cases, or unused.
    others = cells.drop(columns=[header for name, header in found.items() if name in rows])
    if note_unread:
        check_for_private_marks(others, rows, columns, path, problems)
    if TOTAL_TOKENS in rows and not problems.found:
        rows = _with_hidden_reasoning(rows)
    if is_wide:
        rows, others = models_as_rows(rows, others, columns, path, problems)
    elif "case" not in found and not gives_scores(found):
        rows, others = cases_as_rows(rows, others, columns, path, problems)
    if note_unread:
        note_unread_columns(others, columns, path, problems)

    if "private" in rows and "case" in rows:
        # On every row of the case, so that ignoring a model or a run undoes no mark.
        rows["private"] = rows["private"].mask(rows["case"].isin(rows["case"][rows["private"] == 1]), 1.0)
    if VARIANT in rows:
        rows[METHOD] = rows["model"]
        ids = rows["model"].astype(str) + " " + rows[VARIANT].astype(str)
        rows["model"] = text_cells(ids.where(rows["model"] != "", ""), path, problems)
    return rows.assign(file=constant(str(path), len(rows)), row=rows.index).reset_index(drop=True)


def _with_unnamed_ids(found: dict[ColumnKey, str], cells: pd.DataFrame) -> dict[ColumnKey, str]:
    """pandas writes its index with no header. Beside a score, names there are the ids still lacking."""
    unnamed = [header for header in cells.columns if is_unnamed(header) and header not in found.values()]
    if len(unnamed) != 1 or "score" not in found or only_counts_rows(cells[unnamed[0]]):
        return found
    if "model" not in found:
        return found if all(map(is_figure, cells[unnamed[0]].dropna())) else found | {"model": unnamed[0]}
    repeats = "case" not in found and cells[found["model"]].astype(str).duplicated().any()
    return found | {"case": unnamed[0]} if repeats and not {"track", "run", VARIANT} & set(found) else found


def _numbers(
    name: ColumnKey, cells: "pd.Series[Any]", path: Path, problems: Problems
) -> dict[ColumnKey, "pd.Series[Any]"]:
    """The column `name`, and for a score any statuses that stand in its cells."""
    if name == "private":
        return {name: private_marks(cells, path, problems)}
    is_metric = has_role(name, ColumnRole.METRIC)
    if name in _USAGE or is_metric:
        # As pandas and Python write an amount that is not known.
        cells = cells.mask(cells_where(cells, lambda text: bare(text) == "nan"))
    if name in _COUNTS:
        return {name: number_cells(cells, path, problems, whole=True)}

    numbers, statuses = score_cells({str(name): cells}, path, problems)[str(name)]
    if not (statuses != "").any():
        return {name: numbers}
    if holds_scores(name):
        return {name: numbers, cell_status_column(name): statuses}
    if is_metric:
        return {name: numbers, metric_status_column(str(name)): statuses}
    fix = "write a number, or leave the cell blank. A trial that failed has the `status` invalid."
    report_rows(problems, path, cells[statuses != ""], "'{}' is not a number.".format, fix)
    return {name: numbers}


def private_marks(cells: "pd.Series[Any]", path: Path, problems: Problems) -> "pd.Series[float]":
    """1 where a cell marks its case private, 0 where it says not, and NaN for a blank."""
    codes, texts = pd.factorize(cells.astype(str))
    # A lookup that failed gives #N/A, which elsewhere is a blank.
    said = [None if text.startswith("#") else flag(text) for text in texts]
    marks = pd.Series(np.array([*said, False], dtype=float)[codes], cells.index)
    message = "'{}' does not say whether the case is private."
    report_rows(problems, path, cells[marks.isna()], message.format, "write true or false.")
    return marks.mask(codes < 0)


def _with_hidden_reasoning(rows: pd.DataFrame) -> pd.DataFrame:
    """Some providers leave reasoning out of the output count, and show it only in the total."""
    counts = rows.reindex(columns=[*TOKENS, TOTAL_TOKENS])
    has_more = (counts[TOTAL_TOKENS] > counts["input_tokens"] + counts["output_tokens"]).to_numpy()
    if has_more.any():
        usages = counts[has_more].fillna(0).to_numpy().tolist()
        recounted = [count_tokens(dict(zip(counts.columns, usage, strict=True))) for usage in usages]
        for name in ("output_tokens", "reasoning_tokens"):
            counts.loc[has_more, name] = [getattr(tokens, name) for tokens in recounted]
            rows[name] = counts[name]
    return rows


def _check_values(rows: pd.DataFrame, found: dict[ColumnKey, str], path: Path, problems: Problems) -> None:
    def report(name: str, faulty: "pd.Series[bool]", message: str, fix: str) -> None:
        report_rows(problems, path, rows[name][faulty].rename(found[name]), message.format, fix)

    for name in rows.columns.intersection(["track", "model", "case"]):
        report(name, rows[name] == "", f"the {name} is blank.", "fill it in, or delete the row.")
    for name in rows.columns.intersection(list(_USAGE)):
        report(name, rows[name] < 0, "{:g} is negative.", "correct it, or leave the cell blank.")
    for name in rows.columns.intersection(list(_COUNTS)):
        report(name, rows[name] % 1 > 0, "{:g} is not a whole number.", "write the count with digits only.")
    if "weight" in rows:
        report("weight", rows["weight"] <= 0, "a case's weight must be above 0, not {:g}.", "correct it.")


def _statuses(texts: "pd.Series[Any]", path: Path, problems: Problems) -> "pd.Series[Any]":
    lowered = texts.map(str.lower).astype("category")
    for status in lowered.unique():
        if status not in STATUS.categories:
            fix = f"{suggestion(status, STATED)}use one of {', '.join(STATED)}."
            report_rows(problems, path, lowered[lowered == status], "'{}' is not a status.".format, fix)
    return lowered.cat.set_categories(STATUS.categories).fillna(Status.PENDING.value)


def is_furniture(
    cells: pd.DataFrame, texts: dict[ColumnKey, "pd.Series[Any]"], path: Path, problems: Problems
) -> "pd.Series[bool]":
    """Rows that hold no result: the header again, spaces, a comment, a code fence or a line of sums."""
    ids = [texts[name] for name in ("model", "case") if name in texts] or [texts["track"]]
    furniture = pd.Series(True, cells.index)
    for column in ids:
        furniture &= column.isin(
            [name for name in column.cat.categories if fold(name) == fold(str(column.name))]
        )
    if len(cells) and str(cells.iat[-1, 0]).strip() == "```":
        furniture.iat[-1] = True
    lacks_id = (ids[-1] == "").to_numpy()
    if lacks_id.any():
        unnamed = cells[lacks_id].astype(object).fillna("").map(lambda cell: str(cell).strip())
        first, is_empty = unnamed.iloc[:, 0], (unnamed == "").all(axis="columns")
        sums = first.map(is_summary_name)
        furniture[lacks_id] |= (is_empty | sums | first.str.startswith("#")).to_numpy()
        if sums.any():
            problems.note(
                f"{path}: these rows sum up the others, and are not read: {name_some(sums.index[sums])}."
            )
    return furniture
