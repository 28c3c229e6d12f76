"""The marks in a table's `private` column, which must outlast the rows that carry them."""

import pandas as pd


def marked_private(rows: pd.DataFrame) -> set[str]:
    """The cases that any of `rows` marks."""
    if "private" not in rows or "case" not in rows:
        return set()
    return set(rows["case"][rows["private"].fillna(0) != 0].unique()) - {""}
