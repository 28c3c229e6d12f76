"""Gives each trial its own row, where a table has a column for each model or for each case."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from sceneboard.problems import InputError, Problem, Problems
from sceneboard.snapshot.cells import looks_numeric, number_cells, text_cells
from sceneboard.snapshot.columns import STATUSES
from sceneboard.snapshot.spelling import fold, words
from sceneboard.wording import name_some

# A header made only of such words numbers or describes the cases.
_ABOUT_CASES = (
    "id idx index no row case scene task sample level tier category class group split "
    "fold year seed version size length resolution width height area count total number of n num max min "
    "points triangles faces vertices objects parts images frames views steps questions samples items std"
)
_NEVER_IN_A_MODEL = {"difficulty", "complexity", "hardness"}


class _Scores(NamedTuple):
    numbers: "pd.Series[float]"
    texts: "pd.Series[str]"
    faults: list[Problem]

    @property
    def is_text(self) -> bool:
        return bool(self.faults and self.numbers.isna().all() and not any(map(looks_numeric, self.texts)))


def describes_cases(header: str) -> bool:
    parts = set(words(header))
    is_plain = bool(parts) and parts <= set(_ABOUT_CASES.split())
    return is_plain or bool(parts & _NEVER_IN_A_MODEL) or fold(header) == "#"


def models_as_rows(
    cases: pd.DataFrame, cells: pd.DataFrame, listed: Collection[str], path: Path, problems: Problems
) -> pd.DataFrame:
    """Each column of numbers is a model, unless it is about the cases. `listed` are models for certain."""
    models = {}
    for header in cells.columns:
        scores = _read_scores(cells[header], path)
        if describes_cases(header) and header not in listed:
            problems.note(_not_a_model(path, header, "describes the cases"))
        elif not scores.is_text:
            models[header] = scores
        elif scores.texts.duplicated().any() and cases["case"].duplicated().any():
            message = f"there is no model column, and '{header}' holds text."
            fix = f"if it holds the models, add `columns: {{model: {header}}}` to site.yaml."
            raise InputError(Problem(path, "header", message, fix))
        else:
            problems.note(f"{path}: column '{header}' holds no numbers, so it is not read as a model.")
    if not models:
        fix = "add `model` and `score` columns, or one column of scores for each model."
        raise InputError(Problem(path, "header", "there is no model column.", fix))

    for header in _strangers({header: scores.numbers.dropna() for header, scores in models.items()}):
        if header not in listed:
            del models[header]
            problems.note(_not_a_model(path, header, "holds whole numbers unlike the others' scores"))
    problems.note(f"{path} has no model column, so these columns are the models: {name_some(models, 20)}.")
    return _lengthened(cases, "model", models, path, problems)


def _not_a_model(path: Path, header: str, why: str) -> str:
    remedy = "If it is one, list it under `models` in site.yaml."
    return f"{path}: column '{header}' {why}, so it is not read as a model. {remedy}"


def cases_as_rows(
    models: pd.DataFrame, cells: pd.DataFrame, listed: Collection[str], path: Path, problems: Problems
) -> pd.DataFrame:
    """The cases are the columns that site.yaml lists. A table with none of them stays as it is."""
    cases = {case: _read_scores(cells[case], path) for case in listed if case in cells}
    return _lengthened(models, "case", cases, path, problems) if cases else models


def _read_scores(cells: "pd.Series[Any]", path: Path) -> _Scores:
    """A cell may hold a status in place of a score."""
    texts = cells.astype(object).fillna("").map(lambda cell: str(cell).strip().lower())
    faults = Problems()
    return _Scores(number_cells(cells.mask(texts.isin(STATUSES)), path, faults), texts, faults.found)


def _strangers(columns: Mapping[str, "pd.Series[float]"]) -> list[str]:
    """Columns of counts or grades, off the scale that most of the others share."""
    counts = [name for name, own in columns.items() if (own % 1 == 0).all() and (own > 1).any()]
    others = [own for name, own in columns.items() if name not in counts and len(own)]
    if len(others) <= len(counts):
        return []
    low, high = min(own.min() for own in others), max(own.max() for own in others)
    return [name for name in counts if not columns[name].between(low, high).any() or high <= 1]


def _lengthened(
    rows: pd.DataFrame, key: str, columns: Mapping[str, _Scores], path: Path, problems: Problems
) -> pd.DataFrame:
    in_percent = [
        name for name, scores in columns.items() if any("%" in text for text in scores.texts.unique())
    ]
    parts = []
    for name, scores in columns.items():
        problems.found += scores.faults
        if in_percent and name not in in_percent and (scores.numbers.abs() > 1).any():
            message = f"its scores have no % sign, but those of '{in_percent[0]}' do."
            problems.add(
                path, f"column '{name}'", message, "add the % sign, or write every cell as a fraction."
            )
        status = scores.texts.where(scores.texts.isin(STATUSES), rows.get("status", ""))
        parts.append(rows.assign(**{key: name}, score=scores.numbers, status=status))
    long = pd.concat(parts)
    return long.assign(**{key: text_cells(long[key], path, problems)})
