"""Gives each trial its own row, where a table has a column for each model or for each case."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from sceneboard.problems import InputError, Problem, Problems
from sceneboard.snapshot.case_facts import facts_about_cases
from sceneboard.snapshot.cells import looks_numeric, number_cells, text_cells
from sceneboard.snapshot.columns import KEYS, STATUSES
from sceneboard.wording import name_some


class _Scores(NamedTuple):
    numbers: "pd.Series[float]"
    texts: "pd.Series[str]"
    faults: list[Problem]

    @property
    def is_text(self) -> bool:
        return bool(self.faults and self.numbers.isna().all() and not any(map(looks_numeric, self.texts)))


def models_as_rows(
    cases: pd.DataFrame, cells: pd.DataFrame, listed: Collection[str], path: Path, problems: Problems
) -> pd.DataFrame:
    """Each column of numbers is a model, unless it is about the cases. `listed` are models for certain."""
    models = {}
    for header in cells.columns:
        scores = _read_scores(cells[header], path)
        if not scores.is_text:
            models[header] = scores
        elif (
            scores.texts.duplicated().any() and cases.duplicated([key for key in KEYS if key in cases]).any()
        ):
            message = f"there is no model column, and '{header}' holds text."
            fix = f"if it holds the models, add `columns: {{model: {header}}}` to site.yaml."
            raise InputError(Problem(path, "header", message, fix))
        else:
            problems.note(f"{path}: column '{header}' holds no numbers, so it is not read as a model.")
    numbers = {header: scores.numbers for header, scores in models.items()}
    for header, why in facts_about_cases(numbers, listed).items():
        del models[header]
        remedy = "If it is one, list it under `models` in site.yaml."
        problems.note(f"{path}: column '{header}' {why}, so it is not read as a model. {remedy}")
    if not models:
        fix = "add `model` and `score` columns, or one column of scores for each model."
        raise InputError(Problem(path, "header", "there is no model column.", fix))
    problems.note(f"{path} has no model column, so these columns are the models: {name_some(models, 20)}.")
    return _lengthened(cases, "model", models, path, problems)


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
