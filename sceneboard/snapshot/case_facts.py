"""Tells the columns that describe the cases from the models, where each model has a column."""

import math
from collections.abc import Collection, Mapping

import pandas as pd

from sceneboard.snapshot.spelling import fold, words

# A header made only of such words numbers or describes the cases.
_ABOUT_CASES = (
    "id idx index no row case caseid scene task sample level tier category class group split "
    "fold year seed version size length resolution width height area count total number of n num max min "
    "points triangles faces vertices objects parts images frames views steps questions samples items std"
)
_NEVER_IN_A_MODEL = {"difficulty", "complexity", "hardness"}
# Models have these names too, so the figures decide.
_ALSO_MODELS = ("max", "min", "n", "seed")


def describes_cases(header: str) -> bool:
    parts = set(words(header))
    is_plain = bool(parts) and parts <= set(_ABOUT_CASES.split())
    return is_plain or bool(parts & _NEVER_IN_A_MODEL) or fold(header) == "#"


def facts_about_cases(columns: Mapping[str, "pd.Series[float]"], listed: Collection[str]) -> dict[str, str]:
    """The headers that are no models, each with the reason. `listed` are models for certain."""
    named = [header for header in columns if describes_cases(header) and header not in listed]
    rest = pd.DataFrame({header: own for header, own in columns.items() if header not in named})
    facts = {
        header: "describes the cases"
        for header in named
        if not (fold(header) in _ALSO_MODELS and _is_rival(columns[header], rest))
    }
    strangers = [header for header in _strangers(rest) if header not in listed]
    return facts | dict.fromkeys(strangers, "holds whole numbers unlike the others' scores")


def _is_rival(own: "pd.Series[float]", others: pd.DataFrame) -> bool:
    """Its figures are of the others' kind, and are not just their best or their worst."""
    if others.empty or any(own.equals(end) for end in (others.max(axis=1), others.min(axis=1))):
        return False
    scores = pd.concat(column for _, column in others.items())
    if _is_whole(own):
        return _is_whole(scores) and _scale(own) == _scale(scores)
    return _scale(own) <= _scale(scores) + 1


def _strangers(columns: pd.DataFrame) -> list[str]:
    """Columns of counts or grades, off the scale that most of the others share."""
    counts = [name for name in columns.columns if _is_whole(columns[name]) and (columns[name] > 1).any()]
    others = [columns[name] for name in columns.columns if name not in counts and columns[name].count()]
    if len(others) <= len(counts):
        return []
    scores = pd.concat(others)
    low, high = scores.min(), scores.max()
    return [
        name
        for name in counts
        if _scale(columns[name]) != _scale(scores)
        and (high <= 1 or not columns[name].between(low, high).any())
    ]


def _is_whole(numbers: "pd.Series[float]") -> bool:
    return bool((numbers.dropna() % 1 == 0).all())


def _scale(numbers: "pd.Series[float]") -> int:
    """0 for numbers up to 1, 1 for those up to 10, 2 for those up to 100, and so on."""
    return math.ceil(math.log10(max(1, numbers.abs().max())))
