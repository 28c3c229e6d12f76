"""Turns one table, long or wide, into typed rows under our own column names."""

from typing import Any

import pandas as pd

from sceneboard.problems import InputError, Problem, Problems
from sceneboard.snapshot.cells import number_cells, report_rows, text_cells
from sceneboard.snapshot.columns import STATUSES, SUMMARY_ROWS, TOKENS, VARIANT, Columns
from sceneboard.snapshot.joining import constant
from sceneboard.snapshot.spelling import fold, suggestion
from sceneboard.snapshot.tables import Table
from sceneboard.snapshot.wide import cases_as_rows, models_as_rows
from sceneboard.wording import name_some

_PER_TRIAL = ("score", "status", "cost", *TOKENS)


def typed_rows(table: Table, columns: Columns, problems: Problems) -> pd.DataFrame:
    """The known columns that the table has, then `file` and `row` for messages. Unknown columns end here."""
    path, cells = table.path, table.frame
    found = columns.find(cells.columns)
    if "model" not in found and ("case" not in found or any(name in found for name in _PER_TRIAL)):
        fix = "name the column `model`, or give its name in site.yaml, as in `columns: {model: method}`."
        raise InputError(
            Problem(path, "header", f"there is no model column among {name_some(cells.columns, 12)}.", fix)
        )

    texts = {name: text_cells(cells[found[name]], path, problems) for name in columns.texts if name in found}
    keep = ~_is_furniture(cells, texts)
    cells, rows = cells[keep], pd.DataFrame(texts)[keep]
    for name in columns.numbers:
        if name in found and ("model" in found or name in ("weight", "private")):
            rows[name] = number_cells(cells[found[name]], path, problems, whole=name in TOKENS)
    if "model" not in found:
        others = cells.drop(columns=[found[name] for name in rows.columns])
        rows = models_as_rows(rows, others, columns.models, path, problems)
    elif "case" not in found and not any(name.startswith(("score", "component:")) for name in found):
        rows = cases_as_rows(rows, cells, columns.cases, path, problems)
    if VARIANT in rows:
        ids = rows["model"].astype(str) + " " + rows[VARIANT].astype(str)
        rows["model"] = text_cells(ids.where(rows["model"] != "", ""), path, problems)

    def report(name: str, faulty: "pd.Series[bool]", message: str, fix: str) -> None:
        values = rows[name][faulty].rename(found.get(name, name))
        report_rows(problems, path, values, message.format, fix)

    for name in {"track", "model", "case"} & set(rows):
        report(name, rows[name] == "", f"the {name} is blank.", "fill it in, or delete the row.")
    for name in {"cost", *TOKENS} & set(rows):
        report(name, rows[name] < 0, "{:g} is negative.", "correct it, or leave the cell blank.")
    for name in set(TOKENS) & set(rows):
        report(name, rows[name] % 1 > 0, "{:g} is not a whole number.", "write the count with digits only.")
    if "weight" in rows:
        report("weight", rows["weight"] <= 0, "a case's weight must be above 0, not {:g}.", "correct it.")
    if "status" in rows:
        rows["status"] = rows["status"].map(str.lower).astype("category")
        for status in set(rows["status"].unique()) - {"", *STATUSES}:
            fix = f"{suggestion(status, STATUSES)}use one of {', '.join(STATUSES)}."
            report("status", rows["status"] == status, "'{}' is not a status.", fix)
        rows["status"] = rows["status"].cat.set_categories(["", *STATUSES]).fillna("pending")

    return rows.assign(file=constant(str(path), len(rows)), row=rows.index).reset_index(drop=True)


def _is_furniture(cells: pd.DataFrame, texts: dict[str, "pd.Series[Any]"]) -> "pd.Series[bool]":
    """Rows that hold no result: the header again, spaces, a comment, a code fence or a line of sums."""
    ids = [texts[name] for name in ("model", "case") if name in texts]
    furniture = pd.Series(True, cells.index)
    for column in ids:
        furniture &= column.isin(
            [name for name in column.cat.categories if fold(name) == fold(str(column.name))]
        )
    if len(cells) and str(cells.iat[-1, 0]).strip() == "```":
        furniture.iat[-1] = True
    unnamed = cells[ids[-1] == ""].astype(object).fillna("").map(lambda cell: str(cell).strip())
    if len(unnamed):
        first = unnamed.iloc[:, 0].str.lower()
        remark = first.str.startswith("#") | first.isin(SUMMARY_ROWS)
        furniture[unnamed.index[(unnamed == "").all(axis=1) | remark]] = True
    return furniture
