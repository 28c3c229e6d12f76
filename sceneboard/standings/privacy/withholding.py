"""What a board with private cases leaves out or blurs, and how it says so."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sceneboard.model.metric import Aggregate, Metric
from sceneboard.problems import Problems
from sceneboard.standings.board import Column, Interval, Model, Row
from sceneboard.standings.costs import no_figure
from sceneboard.standings.figures import interval_ends, snapped
from sceneboard.standings.measures import Measure
from sceneboard.standings.privacy.disclosure import Disclosure
from sceneboard.standings.track_data import TrackData
from sceneboard.wording import counted, name_some

_NO_COST = no_figure("Withheld to protect a private case")


@dataclass(frozen=True)
class Withholding:
    """The default is that of a board with no private case."""

    has_secrets: bool = False
    spread: bool = False
    """Whether every interval, standard error, rank range and verdict is withheld."""
    twins: frozenset[str] = frozenset()
    """Models that differ from another, or from a round, on one private case. Two spreads would solve it."""
    few_costs: dict[str, int] = field(default_factory=dict)
    """For each model that has a cost on only one or two private cases, on how many."""

    @classmethod
    def of_track(cls, data: TrackData, disclosure: Disclosure, is_pass_or_fail: bool) -> "Withholding":
        if not data.secret.any():
            return cls()
        models = np.array(data.grid.models, object)[data.ranked]
        priced = (~np.isnan(data.cost[np.ix_(data.ranked, data.secret)])).sum(axis=1).tolist()
        has_intervals = len(data.chosen.rank_by) == 1
        return cls(
            has_secrets=True,
            spread=has_intervals and not disclosure.allows_spread({data.id: 1}),
            # The spread of passes and fails follows from their mean, so it tells nothing more.
            twins=frozenset(
                ()
                if is_pass_or_fail or not has_intervals
                else (*models[_twins(data)], *disclosure.changed_in_private(data))
            ),
            few_costs={model: count for model, count in zip(models, priced, strict=True) if count in (1, 2)},
        )

    @classmethod
    def of_overall(
        cls, parts: Sequence["Withholding"], weights: dict[str, float], disclosure: Disclosure
    ) -> "Withholding":
        """What one of its tracks withholds could be had from the overall figure and the other tracks'."""
        # In falling order, so that each model's least count is the one that stays.
        few_costs = sorted((item for part in parts for item in part.few_costs.items()), reverse=True)
        return cls(
            has_secrets=any(part.has_secrets for part in parts),
            spread=any(part.spread for part in parts) or not disclosure.allows_spread(weights),
            twins=frozenset().union(*(part.twins for part in parts)),
            few_costs=dict(few_costs),
        )

    def interval(self, model: str, exact: Interval | None, metric: Metric) -> Interval | None:
        """No more exact than its text. From twelve decimals, a search would find three round scores."""
        if exact is None or not self.has_secrets:
            return exact
        if self.spread or model in self.twins:
            return None
        low, high = interval_ends(metric, exact.low, exact.high)
        _, error = interval_ends(metric, 0, exact.standard_error)
        return Interval(float(low), float(high), float(error), exact.text)

    def costs(self, models: Sequence[Model], exact: Sequence[Measure], stated: Aggregate) -> list[Measure]:
        """The cost measures, less what is withheld. `stated` is the track's own aggregate.

        The mean solves one private cost, and with the median it may solve two.
        """
        few = np.array([self.few_costs.get(model.id, 0) for model in models])

        def allowed(cost: Measure) -> Measure:
            has_none = (few == 1) & (stated == "mean") & ~np.isnan(cost.values)
            is_withheld = has_none | ((few > 0) & (cost.metric.aggregate != stated))
            notes = [_NO_COST if none else note for none, note in zip(has_none, cost.all_notes, strict=True)]
            return replace(cost, values=np.where(is_withheld, np.nan, cost.values), notes=notes)

        return [allowed(cost) for cost in exact]

    def notes(
        self, track_id: str, rows: Sequence[Row], columns: Sequence[Column], problems: Problems
    ) -> list[str]:
        """The sentence for the page, if anything is withheld. The build's own note also names the figures.

        `columns` are the sub-scores that were left out.
        """
        twins = [row.model.id for row in rows if row.model.id in self.twins and not self.spread]
        costs = [
            row.model.id
            for row in rows
            if row.model.id in self.few_costs and (row.cost.figures or row.cost.note == _NO_COST.text)
        ]
        withheld = {"intervals and rank ranges": ""} if self.spread else {}
        if twins:
            withheld[f"the interval of {counted(len(twins), 'model')}"] = name_some(twins)
        if columns:
            withheld[counted(len(columns), "sub-score")] = name_some(column.label for column in columns)
        if costs:
            withheld[f"the median or mean cost of {counted(len(costs), 'model')}"] = name_some(costs)
        if not withheld:
            return []
        named = "; ".join(f"{what} ({names})" if names else what for what, names in withheld.items())
        problems.note(
            f"Track '{track_id}' withholds what would give away a private case: {named}. "
            "Less is withheld where the track, and each group that has any, has more private cases."
        )
        return [f"Withheld, so that no private case can be worked out: {'; '.join(withheld)}."]


def _twins(data: TrackData) -> NDArray[np.bool_]:
    """Which ranked models have the same score as another on every case but one, which is private."""
    scores = snapped(data.trials.metric, data.score[data.ranked])
    # A row's hash is the sum of its cells', so leaving one case out is a subtraction.
    cases = np.arange(scores.shape[1], dtype=np.uint64)
    cells = _hashed(_hashed(scores) + cases)
    rows, first, kind = np.unique(cells.sum(axis=1), return_index=True, return_inverse=True)
    but_one = rows[:, None] - cells[np.ix_(first, data.secret)]
    repeated = pd.Series(but_one.ravel()).duplicated(keep=False).to_numpy().reshape(but_one.shape)
    return np.asarray(repeated.any(axis=1))[kind]


def _hashed(cells: NDArray[np.generic]) -> NDArray[np.uint64]:
    return pd.util.hash_array(cells.ravel()).reshape(cells.shape)
