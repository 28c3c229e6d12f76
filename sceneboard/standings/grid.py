"""Lays one track's trials out as models by cases."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sceneboard.standings.figures import Floats


@dataclass(frozen=True)
class Grid:
    models: list[str]
    cases: list[str]
    model: NDArray[np.intp]
    """Each trial's position in `models`."""
    case: NDArray[np.intp]

    @classmethod
    def of(cls, rows: pd.DataFrame, cases: list[str]) -> "Grid":
        """Models stand in the order of their first rows. `cases` must hold every row's case."""
        model, models = pd.factorize(rows["model"])
        case = pd.Index(cases, dtype=object).get_indexer(rows["case"].cat.categories)[rows["case"].cat.codes]
        return cls(list(models), cases, model, case)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.models), len(self.cases)

    @cached_property
    def _cell(self) -> NDArray[np.intp]:
        return self.model * len(self.cases) + self.case

    def count(self, trials: NDArray[np.bool_]) -> NDArray[np.intp]:
        """How many of each cell's runs are among `trials`."""
        return np.bincount(self._cell[trials], minlength=self.shape[0] * self.shape[1]).reshape(self.shape)

    def mean(self, values: Floats) -> Floats:
        """The mean over each cell's runs that have a value, else NaN."""
        known = ~np.isnan(values)
        if not known.any():
            return np.full(self.shape, np.nan)
        sums = np.bincount(self._cell[known], values[known], self.shape[0] * self.shape[1]).reshape(
            self.shape
        )
        with np.errstate(invalid="ignore"):
            return sums / self.count(known)

    def highest(self, codes: NDArray[np.int8]) -> NDArray[np.int8]:
        """The highest code among each cell's runs, else 0."""
        cells = np.zeros(self.shape[0] * self.shape[1], np.int8)
        np.maximum.at(cells, self._cell, codes)
        return cells.reshape(self.shape)
