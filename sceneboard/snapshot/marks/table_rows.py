"""The marks in a table's `private` column, which must outlast the rows that carry them."""

from pathlib import Path

import pandas as pd

from sceneboard.model.settings import SiteConfig
from sceneboard.problems import InputError, Problem
from sceneboard.wording import name_some


def marked_private(rows: pd.DataFrame) -> set[str]:
    """The cases that any of `rows` marks."""
    if "private" not in rows or "case" not in rows:
        return set()
    return set(rows["case"][rows["private"].fillna(0) != 0].unique()) - {""}


def refuse_lost_marks(
    marked: set[str], kept: pd.DataFrame, setting: str, config: SiteConfig, path: Path | str
) -> None:
    """Raise InputError if `setting` has left no mark on a case that was `marked`.

    Another table, or a track's list of cases, could then publish it.
    """
    settled = {*config.ignore.cases, *(name for name, case in config.cases.items() if case.private)}
    if lost := marked - marked_private(kept) - settled:
        message = (
            f"`{setting}` leaves out every row that marks these cases private: {name_some(sorted(lost))}."
        )
        fix = (
            "if other results or a track's `cases` have them, write `private: true` under `cases.<id>` "
            "in site.yaml. If not, list them under `ignore.cases`."
        )
        raise InputError(Problem(path, "", message, fix))
