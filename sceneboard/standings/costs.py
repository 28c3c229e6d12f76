"""Sums up a model's cost per case, with its basis and coverage."""

from dataclasses import dataclass

import numpy as np

from sceneboard.standings.board import Cost, Model
from sceneboard.standings.figures import Floats, cost_figure

_BASES = {
    "recorded": "Recorded",
    "estimated": "Estimated from tokens",
    "mixed": "Partly recorded, partly estimated from tokens",
}


@dataclass(frozen=True)
class Spending:
    """One model's cost of each case, NaN where unknown, and how the known ones were come by."""

    by_case: Floats
    recorded: bool
    estimated: bool
    has_usage: bool


def no_cost(reason: str) -> Cost:
    return Cost("absent", {}, reason)


def model_cost(model: Model, spending: Spending) -> Cost:
    known = spending.by_case[~np.isnan(spending.by_case)]
    coverage = f"{len(known):,} of {len(spending.by_case):,} cases"
    if not len(known):
        if model.config.self_hosted:
            return no_cost("Self-hosted and unpriced")
        return no_cost("No list price for its usage" if spending.has_usage else "No usage recorded")
    if 2 * len(known) < len(spending.by_case):
        return no_cost(f"Cost known for only {coverage}")
    basis = "estimated" if not spending.recorded else "mixed" if spending.estimated else "recorded"
    return Cost(
        basis,  # type: ignore[arg-type]
        {"median": cost_figure(float(np.median(known))), "mean": cost_figure(float(known.mean()))},
        f"{_BASES[basis]}, {coverage}",
    )
