"""Tells a spreadsheet's averages and totals from its cases and models."""

import numpy as np
import pandas as pd

from sceneboard.problems import Problems
from sceneboard.snapshot.columns import SUMMARY_ROWS, listed_cases
from sceneboard.snapshot.config import SiteConfig
from sceneboard.snapshot.joining import constant, stack
from sceneboard.wording import name_some


def summaries_as_totals(rows: pd.DataFrame, config: SiteConfig, problems: Problems) -> pd.DataFrame:
    listed = {*config.cases, *listed_cases(config)}
    cases = rows["case"].cat.categories
    summaries = [case for case in cases if case.lower() in SUMMARY_ROWS and case not in listed]
    if not summaries:
        return rows
    problems.note(
        f"The rows named {name_some(summaries)} are read as totals, not as cases. "
        "If one is a case, list it under `cases` in site.yaml."
    )
    is_summary = rows["case"].isin(summaries)
    totals = rows[is_summary].drop_duplicates(["track", "model"])
    return stack([rows[~is_summary], totals.assign(case=constant("", len(totals)))])


def without_summary_models(rows: pd.DataFrame, config: SiteConfig, problems: Problems) -> pd.DataFrame:
    """An average over the models is no model. A baseline named Mean is one, so the figures decide."""
    named = [
        name for name in rows["model"].unique() if name.lower() in SUMMARY_ROWS and name not in config.models
    ]
    if not named:
        return rows
    keys = ["track", "case", "run"]
    others = rows[~rows["model"].isin(named)].groupby(keys)["score"].agg(["mean", "sum"])
    for name in named:
        own = rows[rows["model"] == name].join(others, on=keys).dropna(subset="score")
        if len(own) and any(np.allclose(own["score"], own[kind], 0.005, 0.005) for kind in others.columns):
            problems.note(
                f"'{name}' sums up the other models' scores, so it is left out. "
                "If it is a model, list it under `models` in site.yaml."
            )
            rows = rows[rows["model"] != name]
    return rows.reset_index(drop=True)
