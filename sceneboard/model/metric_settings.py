"""The settings of site.yaml that declare metrics, and rank by them."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from sceneboard.model.setting_values import Amount, AnyCase, Better, Number, Settings

Rounding = Annotated[Literal["cut", "nearest"], AnyCase]


class MetricConfig(Settings):
    """Something that is measured of every trial, or reported for every model."""

    name: str = ""
    """The name to show. Defaults to the id."""
    description: str = ""
    """What it measures, in a sentence for the page."""
    column: str = ""
    """The table's column that holds it. Defaults to the id, in any letter case."""
    better: Better = "higher"
    """Which way is better."""
    unit: str = ""
    """Such as dB or MB. It is the unit after `scale`."""
    scale: Annotated[Number, Field(gt=0, le=1e18)] = 1
    """Multiplies every value as it is read: 0.000001 turns bytes into megabytes."""
    decimals: Annotated[int, Field(ge=0, le=15)] | None = None
    """Defaults to three, or to what suits very small or large values."""
    rounding: Rounding | None = None
    """Replaces the site's `rounding`."""
    range: tuple[Number, Number] | None = None
    """The lowest and highest possible value, after `scale`. A value outside it stops the build."""
    aggregate: Annotated[Literal["mean", "median", "geometric", "harmonic", "sum"], AnyCase] = "mean"
    """How a model's values on the cases become one number."""
    axis: Annotated[Literal["linear", "log"], AnyCase] | None = None
    """Its axis on a chart. Left out, the chart chooses by how far the values spread."""
    invalid_score: Number | None = None
    """Its value, after `scale`, for an invalid trial. Required if it ranks and 0 is not the worst value."""

    @model_validator(mode="after")
    def _range_rises(self) -> Self:
        if self.range and self.range[0] >= self.range[1]:
            raise ValueError("`range` must be [lowest, highest]")
        return self


def _as_weights(value: Any) -> Any:
    """One id, or a list of ids, gives each the same weight."""
    ids = [value] if isinstance(value, str) else value
    is_ids = isinstance(ids, list) and all(isinstance(item, str) for item in ids)
    return dict.fromkeys(ids, 1) if is_ids else value


def _without_zeros(weights: dict[str, float]) -> dict[str, float]:
    if weights and not any(weights.values()):
        raise ValueError("every weight is 0")
    return {name: weight for name, weight in weights.items() if weight}


RankBy = Annotated[
    dict[str, Amount],
    BeforeValidator(_as_weights, json_schema_input_type=dict[str, Amount] | list[str] | str),
    AfterValidator(_without_zeros),
]


class FootnoteConfig(Settings):
    """A remark on some of a model's numbers, such as that its paper gives another value."""

    text: str
    """In Markdown."""
    track: str = ""
    """A track's id. Defaults to every track."""
    metric: str = ""
    """A metric's id. Defaults to the number that ranks the model."""
