"""Cuts a row or a column out of the models-by-cases matrices, with no Python loop over its cells."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sceneboard.standings.board import CaseResults

Positions = int | slice | NDArray[np.intp]

# A status travels as its first letter.
_UNSCORED = ("invalid", "blocked", "pending", "missing")


def status_letters(statuses: NDArray[np.object_]) -> NDArray[np.uint8]:
    letters = np.full(statuses.shape, ord("s"), np.uint8)
    unscored = statuses != "scored"
    rest = statuses[unscored]
    letters[unscored] = np.select([rest == name for name in _UNSCORED], [ord(name[0]) for name in _UNSCORED])
    return letters


def spelled(letters: NDArray[np.uint8]) -> str:
    return letters.tobytes().decode()


class Cells:
    """Of the two positions that a method takes, one is a single model or case."""

    def __init__(self, results: CaseResults, component_ids: list[str]) -> None:
        self._results = results
        self._letters = status_letters(results.status)
        self._components = [results.components[name] for name in component_ids]

    def scores(self, models: Positions, cases: Positions) -> dict[str, Any]:
        """`values` are for sorting and for the length of bars; `scores` are what the page shows."""
        return {
            "status": spelled(self._letters[models, cases]),
            "values": np.ascontiguousarray(self._results.score.values[models, cases]),
            "scores": self._results.score.texts[models, cases].tolist(),
        }

    def details(self, models: Positions, cases: Positions) -> dict[str, Any]:
        return self.scores(models, cases) | {
            "costs": self._results.cost.texts[models, cases].tolist(),
            "components": [figures.texts[models, cases].tolist() for figures in self._components],
        }
