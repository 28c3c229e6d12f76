"""Tells a spreadsheet's averages and totals from its cases, models and runs.

A name alone proves nothing, since a case may be called `total` and a baseline `Mean`. So the figures are
checked too. Where both say that it is a summary it is left out, and where only one does the build asks.
"""

from collections.abc import Collection

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sceneboard.model.settings import SiteConfig
from sceneboard.model.spelling import flow_yaml, words
from sceneboard.problems import Problems
from sceneboard.snapshot.columns import KEYS, ColumnRole, has_role, listed_cases
from sceneboard.snapshot.joining import constant, stack
from sceneboard.snapshot.summary_figures import Floats, Summary, find_summaries

_AVERAGES = ("mean", "average", "avg", "total", "overall")
_SPREADS = ("std", "stdev", "stderr")
_DEVIATIONS = ("standard deviation", "population standard deviation", "standard error")
# The statistics that a name may stand for, as a whole or by its last word.
_BY_LAST_WORD = dict.fromkeys(_AVERAGES, ("mean", "sum", "geometric mean")) | dict.fromkeys(
    _SPREADS, _DEVIATIONS
)
_BY_NAME = {
    "all": ("mean", "sum"),
    "sum": ("sum",),
    "sd": _DEVIATIONS,
    "geomean": ("geometric mean",),
    "median": ("median",),
    "min": ("minimum",),
    "max": ("maximum",),
    "best": ("minimum", "maximum"),
}
_MOST_TYPED = 60
"""More ids than this come from a program, and may well end in such a word, as `rolling_mean` does."""
_MOST_LINES = 100
"""How many models are enough to judge a case by, or cases a model."""


def is_summary_name(name: str) -> bool:
    """Whether the whole name is one such as 'Average' or 'std'."""
    return " ".join(words(name)) in (*_AVERAGES, *_SPREADS)


def without_summaries(rows: pd.DataFrame, config: SiteConfig, problems: Problems) -> pd.DataFrame:
    """`rows` is one table, with its tracks. A mean over all cases becomes a total, to check the cases by."""
    listed = {"run": (), "model": config.models, "case": {*config.cases, *listed_cases(config)}}
    totals = []
    for key in filter(rows.__contains__, listed):
        is_summary = np.zeros(len(rows), bool)
        for positions in rows.groupby("track", sort=False).indices.values():
            own = rows if len(positions) == len(rows) else rows.iloc[positions]
            found = _summaries(own, key, listed[key], problems)
            if not found:
                continue
            is_summary[positions] = own[key].isin(found)
            means = [name for name, summary in found.items() if summary == Summary("mean", of_all=True)]
            if key == "case" and means:
                totals.append(own[own[key] == means[0]].drop_duplicates("model"))
        if is_summary.any():
            rows = rows[~is_summary].reset_index(drop=True)
    return stack([rows, *(own.assign(case=constant("", len(own))) for own in totals)])


def summary_columns(figures: pd.DataFrame) -> list[str]:
    """The headers whose figures are a statistic of other columns'."""
    headers = list(figures.columns)
    return [
        headers[at] for at in find_summaries(figures.head(_MOST_LINES).to_numpy(float), _named(headers, ()))
    ]


def _named(names: list[str], listed: Collection[str]) -> dict[int, tuple[str, ...]]:
    """By position, the statistics that a name suggests."""
    hints = {}
    for at, name in enumerate(names):
        *first, last = words(name) or [""]
        if name not in listed and (not first or len(names) <= _MOST_TYPED):
            hints[at] = _BY_LAST_WORD.get(last, () if first else _BY_NAME.get(last, ()))
    return {at: statistics for at, statistics in hints.items() if statistics}


def _summaries(
    rows: pd.DataFrame, key: str, listed: Collection[str], problems: Problems
) -> dict[str, Summary]:
    """The ids under `key` that sum up the others, in the rows of one track."""
    column, ids = pd.factorize(rows[key])
    names = list(ids)
    named = _named(names, listed)
    if key == "run" and not named:
        return {}
    figures = _figures(rows, key, column, len(names))
    found = find_summaries(figures, named)

    summaries = {}
    for at in sorted({*named, *found}):
        name = names[at]
        if name in listed or (at not in found and words(name)[-1] not in _BY_LAST_WORD):
            continue
        is_alone = is_summary_name(name) and (len(named) == len(names) or np.isnan(figures[:, at]).all())
        if at not in found and key == "model" and words(name)[-1] == "mean":
            continue  # A baseline that predicts the mean.
        summaries[name] = found.get(at, Summary("mean", of_all=True))
        first = rows.iloc[np.argmax(column == at)]
        place = f"row {first['row']}"
        keep = "rename it" if key == "run" else f"list it under `{key}s` in site.yaml"
        fix = f"if it is a {key}, {keep}. If not, add `{flow_yaml({'ignore': {f'{key}s': [name]}})}`."
        statistic = f"the {summaries[name].statistic} of other {key}s"
        if at in found and at in named:
            problems.note(f"{first['file']}: '{name}' is {statistic}, so it is left out; {fix}")
        elif at in found:
            problems.add(first["file"], place, f"the numbers of {key} '{name}' are {statistic}.", fix)
        elif is_alone:
            problems.note(f"{first['file']}: '{name}' is read as a total; {fix}")
        else:
            message = f"'{name}' is named like a summary of the {key}s, but its numbers are none."
            problems.add(first["file"], place, message, fix)
    return summaries


def _figures(rows: pd.DataFrame, key: str, column: NDArray[np.intp], count: int) -> Floats:
    """Scores, with a column for each id under `key`, and a line for each of the first other ids."""
    line = np.zeros(len(rows), np.int64)
    for other in KEYS:
        if other != key and other in rows:
            line = line * len(rows[other].cat.categories) + rows[other].cat.codes.to_numpy()
    line = pd.factorize(line)[0]
    chosen = line < _MOST_LINES
    figures = np.full((line[chosen].max() + 1, count), np.nan)
    figures[line[chosen], column[chosen]] = _scores(rows)[chosen]
    return figures


def _scores(rows: pd.DataFrame) -> Floats:
    """Where there is no score, the first metric that has values stands in."""
    columns = (rows[name] for name in ("score", *(key for key in rows if has_role(key, ColumnRole.METRIC))))
    return next((own for own in columns if own.notna().any()), rows["score"]).to_numpy()
