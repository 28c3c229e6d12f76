"""Turns a row for each metric of a trial into one row, with a column for each metric."""

from pathlib import Path
from typing import Any

import pandas as pd

from sceneboard.commands.init.guesses import OTHER_NAMES
from sceneboard.commands.init.ids import VARIANT_WORDS
from sceneboard.commands.init.patterns import METRIC
from sceneboard.model.spelling import fold
from sceneboard.problems import InputError, Problem
from sceneboard.snapshot.cells import is_figure
from sceneboard.snapshot.columns import KEYS, NUMBERS, TEXTS


def _spellings(*columns: str) -> set[str]:
    return {fold(name) for column in columns for name in (column, *OTHER_NAMES.get(column, "").split())}


_SCORES = _spellings("score")
_IDS = _spellings(*KEYS, "name", *VARIANT_WORDS.split())
_OF_THE_TRIAL = _spellings(*TEXTS, *NUMBERS) - _SCORES
"""Such as its weight and its cost, which are the same whatever is measured."""


def a_column_for_each_metric(rows: pd.DataFrame, path: Path) -> pd.DataFrame:
    """A trial that is there twice stays two rows, for the build to name."""
    # 1. Number the trials.
    fields = rows.drop(columns=METRIC)
    ids = [header for header in fields if fold(str(header)) in _IDS]
    figures = [
        header for header in fields.columns if header not in ids and _is_measured(header, fields[header])
    ]
    texts = fields.drop(columns=figures).astype(str)
    keys = [
        header for header in texts if header in ids or _tells_rows_apart(header, texts, ids, rows[METRIC])
    ]
    by_key = [texts[header].fillna("") for header in keys]
    repeat = rows.groupby([*by_key, rows[METRIC]]).cumcount()
    trial = rows.groupby([*by_key, repeat], sort=False).ngroup()

    # 2. Any other field is the trial's if its metrics agree on it, and else each metric's.
    varying = [header for header in texts if texts[header].groupby(trial).nunique().max() > 1]
    for header in varying:
        if fold(str(header)) in _OF_THE_TRIAL:
            message = f"the metrics of one trial disagree on its '{header}'."
            fix = "make them agree, or write {track} in place of {metric}."
            raise InputError(Problem(path, "", message, fix))
    columns = dict(fields.drop(columns=[*figures, *varying]).items())
    for metric, own in rows.groupby(METRIC, sort=False):
        for header, cells in own[[*figures, *varying]].dropna(axis="columns", how="all").items():
            is_plain = figures == [header] or fold(str(header)) in _SCORES
            columns[metric if is_plain and metric not in columns else f"{metric} {header}"] = cells
    return pd.DataFrame(columns).groupby(trial, sort=False).first()


def _is_measured(header: str, cells: "pd.Series[Any]") -> bool:
    texts = cells.dropna().astype(str).unique()
    is_mostly_figures = sum(map(is_figure, texts)) > len(texts) / 2
    return fold(header) in _SCORES or (is_mostly_figures and fold(header) not in _OF_THE_TRIAL)


def _tells_rows_apart(header: object, texts: pd.DataFrame, ids: list[Any], metrics: "pd.Series[Any]") -> bool:
    """Whether rows of one metric and the same ids differ in this column, which is then an id too."""
    groups = [metrics, *(texts[name].fillna("") for name in ids)]
    return fold(str(header)) not in _OF_THE_TRIAL and texts[header].groupby(groups).nunique().max() > 1
