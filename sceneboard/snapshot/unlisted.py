"""Under `only_listed_models`, sets aside the rows of the models that site.yaml does not list."""

import pandas as pd

from sceneboard.model.settings import SiteConfig
from sceneboard.problems import Problems
from sceneboard.snapshot.columns import METHOD
from sceneboard.wording import name_some

MOST_NAMED = 20


def split_unlisted(
    rows: pd.DataFrame, config: SiteConfig, problems: Problems
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows of the listed models, and those of their methods' other variants. A note names the rest."""
    if not config.only_listed_models:
        return rows, rows.iloc[:0]
    is_listed = rows["model"].isin(config.models)
    is_variant = pd.Series(False, rows.index)
    if METHOD in rows:
        is_variant = ~is_listed & rows[METHOD].isin(rows[METHOD][is_listed & (rows[METHOD] != "")].unique())
    left_out = rows["model"][~is_listed & ~is_variant]
    if len(left_out):
        names = name_some(left_out.unique(), MOST_NAMED)
        problems.note(
            f"These models are not listed under `models`, so they are left out: {names}. "
            "List them there, or under `ignore.models`."
        )
    return rows[is_listed].reset_index(drop=True), rows[is_variant].reset_index(drop=True)
