"""The models that a board ranks, and what was measured of them."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sceneboard.model.metric import SCORE_ID
from sceneboard.standings.board import Column, FigureNote, Model
from sceneboard.standings.costs import Spending
from sceneboard.standings.figures import Floats
from sceneboard.standings.measures import Measure
from sceneboard.standings.privacy.withholding import Withholding
from sceneboard.standings.uncertainty import Sample
from sceneboard.standings.verdicts import surely_better

_NOTHING_WITHHELD = Withholding()


@dataclass(frozen=True)
class Field:
    """The models that rank on a track, in no particular order, and what was measured of them."""

    models: list[Model]
    score: Measure
    """What ranks them. Every model has a value."""
    others: Sequence[Measure] = ()
    """Sub-scores, costs and any other metric."""
    sample: Sample | None = None
    """The cases behind the score. Without them there are no intervals or rank ranges."""
    spending: list[Spending] | None = None
    """Each model's cost of each case, which an overall track pools."""
    withholding: Withholding = _NOTHING_WITHHELD

    cases: Sequence[str] = ()
    """The ids of the cases behind the figures, private ones included."""
    reported: frozenset[str] = frozenset()
    """The ids of the models that have reported totals, where the others have cases."""
    ranked_by: str = SCORE_ID
    """The id of the measure of `others` that has the same numbers as the score, if there is one."""
    rank_weights: Mapping[str, float] = dataclasses.field(default_factory=dict)
    """Where the score is a mean rank, what each of `others` weighs in it, by id."""
    whole: "Field | None" = None
    """The field before those were set aside that lack a figure to rank by. Their other figures are there."""

    @cached_property
    def measures(self) -> dict[str, Measure]:
        """The score and the others, by id."""
        return {own.metric.id: own for own in (self.score, *self.others)}

    @cached_property
    def table(self) -> list[Column]:
        """The columns of `others`."""
        return [own.column for own in self.others if own.column]

    @cached_property
    def beside_score(self) -> list[Column]:
        """Those that a table shows at first, beside the score."""
        return [own for own in self.table if own.id != self.ranked_by and not own.is_optional]

    @cached_property
    def beats(self) -> NDArray[np.bool_] | None:
        """Models by models: whether the first is surely better. None without cases, or if withheld."""
        if not self.sample or self.withholding.spread:
            return None
        # A reported total cannot be tested, so it is never told apart from another model.
        tested = np.flatnonzero([model.id not in self.reported for model in self.models])
        beats = np.zeros((len(self.models), len(self.models)), bool)
        beats[np.ix_(tested, tested)] = surely_better(self.score.merits[tested], self.sample.at(tested))
        return beats

    def beats_among(self, models: Sequence[Model]) -> NDArray[np.bool_] | None:
        """`beats`, in the order of `models`."""
        order = self.positions_of(models)
        return None if self.beats is None else self.beats[np.ix_(order, order)]

    def positions_of(self, models: Sequence[Model]) -> NDArray[np.intp]:
        """Each one's position in this field, or -1."""
        positions = {model.id: at for at, model in enumerate(self.models)}
        return np.array([positions.get(model.id, -1) for model in models], np.intp)

    def figures_of(self, key: str, models: Sequence[Model]) -> tuple[Floats, Sequence[FigureNote | None]]:
        """The values and notes of one of `others`, for any models, whether or not they rank."""
        whole = self.whole or self
        own = whole.measures[key].at(whole.positions_of(models))
        return own.values, own.notes

    def only(self, kept: NDArray[np.bool_]) -> "Field":
        """The field of some of the models."""
        if kept.all():
            return self
        positions = np.flatnonzero(kept)
        models = [self.models[at] for at in positions]
        return replace(
            self,
            models=models,
            score=self.score.at(positions),
            others=[own.at(positions) for own in self.others],
            sample=self.sample and self.sample.at(positions),
            spending=self.spending and [self.spending[at] for at in positions],
            reported=self.reported & {model.id for model in models},
            whole=self,
        )
