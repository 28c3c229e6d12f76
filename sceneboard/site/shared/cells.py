"""Packs results for the page as a list for each field, with no Python loop over the cells.

site_src/scripts/shared/results.js is the other half of this codec.
"""

from collections.abc import Sequence
from typing import cast

import numpy as np
from numpy.typing import NDArray

from sceneboard.model.trial import Status
from sceneboard.site.shared.data import DetailCells, ScoreCells, StatusEntry
from sceneboard.standings.board import CaseResults

Positions = int | slice | NDArray[np.intp]

LETTERS = {status: ord(status[0]) for status in Status}
"""A status travels as its first letter."""

_WORDS_AND_REASONS = {
    Status.SCORED: ("", ""),
    Status.INVALID: ("Invalid", "No valid answer or scene"),
    Status.BLOCKED: ("Blocked", "The task or the infrastructure was at fault"),
    Status.PENDING: ("Pending", "Not scored yet"),
    Status.MISSING: ("Not run", "No result for this case"),
}


def status_entries() -> list[StatusEntry]:
    """What each letter means, and what the page says of it."""
    return [
        {"id": status, "letter": chr(LETTERS[status]), "word": word, "reason": reason}
        for status, (word, reason) in _WORDS_AND_REASONS.items()
    ]


def status_letters(statuses: NDArray[np.object_]) -> NDArray[np.uint8]:
    """An array of the same shape, with each status as its letter's code."""
    # Most are scored, so only the rest are compared with every status.
    letters = np.full(statuses.shape, LETTERS[Status.SCORED], np.uint8)
    unscored = statuses != Status.SCORED.value
    rest = statuses[unscored]
    letters[unscored] = np.select([rest == status.value for status in LETTERS], list(LETTERS.values()))
    return letters


def spelled(letters: NDArray[np.uint8]) -> str:
    return letters.tobytes().decode()


class Cells:
    """Cuts a row or a column out of the models-by-cases matrices: one of the two positions is an int."""

    def __init__(self, results: CaseResults, component_ids: list[str]) -> None:
        self._results = results
        self.letters = status_letters(results.status)
        self._components = [(results.components | results.metrics)[name] for name in component_ids]

    def scores(self, models: Positions, cases: Positions) -> ScoreCells:
        values = np.ascontiguousarray(self._results.score.values[models, cases])
        return {
            "status": spelled(self.letters[models, cases]),
            # orjson writes the array as a list, with null for NaN.
            "values": cast(Sequence[float | None], values),
            "scores": self._results.score.texts[models, cases].tolist(),
        }

    def details(self, models: Positions, cases: Positions) -> DetailCells:
        return {
            **self.scores(models, cases),
            "costs": self._results.cost.texts[models, cases].tolist(),
            "components": [figures.texts[models, cases].tolist() for figures in self._components],
        }
