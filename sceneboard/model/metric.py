"""A metric is anything that is measured of a trial: a score, a component, a cost, a size or a time."""

from dataclasses import dataclass, replace
from typing import Literal

Direction = Literal["higher", "lower"]
Rounding = Literal["cut", "nearest"]
Aggregate = Literal["median", "mean", "geometric", "harmonic", "sum"]

USUAL_DECIMALS = 3
_CURRENCY_SIGNS = {"USD": "$"}


@dataclass(frozen=True)
class Metric:
    """All that the standings and the charts need to know of a measurement. A new one needs no other code.

    Metric("size", "Size", better="lower", unit="MB", decimals=1)
    """

    id: str
    """Unique on a board."""
    name: str
    better: Direction = "higher"
    range: tuple[float, float] | None = None
    """The lowest and highest possible value, if known."""
    unit: str = ""
    decimals: int | None = None
    """None leaves them to be fitted to the values."""
    rounding: Rounding = "cut"
    """A cut figure moves toward the worse side, so it never flatters. `nearest` rounds half up."""
    aggregate: Aggregate = "mean"
    """How a model's cases become one figure."""
    usual_size: float = 1.0
    """Of one trial's value. Binary noise is told from digits against it."""
    axis: Literal["linear", "log"] | None = None
    """None leaves it to the chart."""
    description: str = ""

    @property
    def lower_is_better(self) -> bool:
        return self.better == "lower"

    @property
    def sign(self) -> int:
        """A value times this is its merit, of which more is always better."""
        return -1 if self.lower_is_better else 1

    @property
    def is_share(self) -> bool:
        """Whether it runs from 0 to 1."""
        return self.range == (0, 1)

    @property
    def bar_factor(self) -> int:
        """100 for a higher-is-better share, which reads as a percentage. Otherwise 1."""
        return 100 if self.is_share and not self.lower_is_better else 1

    @property
    def shown_decimals(self) -> int:
        return USUAL_DECIMALS if self.decimals is None else self.decimals

    @property
    def currency_sign(self) -> str:
        """What stands before a sum of money; '' for any other unit."""
        return _CURRENCY_SIGNS.get(self.unit, "")

    @property
    def in_sentence(self) -> str:
        """The name as it reads after other words: 'cost', but 'PSNR' and 'F-score'."""
        is_plain_word = self.name[1:2].islower() and self.name[1:].islower()
        return self.name.lower() if is_plain_word else self.name


SCORE_ID = "score"
"""The id of the metric that a board ranks by."""
SHARE = Metric("share", "Share", range=(0, 1))
COST = Metric("cost", "Cost", better="lower", unit="USD", decimals=2, rounding="nearest", axis="log")
"""Of one trial or case."""
COSTS: dict[Aggregate, Metric] = {
    "median": replace(COST, id="median_cost", aggregate="median"),
    "mean": replace(COST, id="mean_cost", aggregate="mean"),
}
"""A model's cost per case. Readers can switch between the two."""
