"""Which run a card pictures, and how many runs are behind its score."""

import numpy as np
from numpy.typing import NDArray

from sceneboard.model.trial import Status
from sceneboard.site.gallery.data import PicturedRun
from sceneboard.site.shared.cells import LETTERS
from sceneboard.standings.board import CaseResults


class Runs:
    """The runs of a track in which some case was run more than once."""

    def __init__(self, results: CaseResults) -> None:
        assert results.trials
        self._trials = trials = results.trials
        self._model_count, case_count = results.status.shape
        cells, size = trials.case * self._model_count + trials.model, results.status.size
        tried = np.bincount(cells, minlength=size)
        scored = np.bincount(cells[~np.isnan(trials.score.values)], minlength=size)
        self._starts = np.concatenate(([0], np.cumsum(tried)))
        self.counts: NDArray[np.intp] = np.where(tried > 1, scored, 0).reshape(case_count, -1).T
        """By model and case: how many runs the score is the mean of. 0 where there was only one."""

    def pictured(self, model: int, case: int, run: str) -> PicturedRun | None:
        """The result of that run, if the model has others on the case."""
        cell = case * self._model_count + model
        span = range(self._starts[cell], self._starts[cell + 1])
        for at in span if len(span) > 1 else ():
            if self._trials.run[at] == run:
                letter = chr(LETTERS[Status(self._trials.status[at])])
                return {"score": self._trials.score.texts[at], "status": letter}
        return None


def has_failed(run: PicturedRun | None) -> bool:
    return run is not None and ord(run["status"]) != LETTERS[Status.SCORED]
