"""Version 1 of rounds/<id>.json, which docs/rounds.md describes.

Every later release must open these files with the same figures. So this module imports none of the classes
that the build works with, and a round holds each figure's text: nothing in it is ever computed again.
A field may be added, with a default. Any other change needs a new `version`, and a migration in store.py.
"""

import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

FORMAT = "sceneboard-round"
VERSION = 1

_Aggregate = Literal["median", "mean", "geometric", "harmonic", "sum"]
_Count = Annotated[int, Field(ge=0, lt=2**53)]
_Place = Annotated[int, Field(ge=1, lt=2**53)]
_Weight = Annotated[float, Field(ge=0)]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


class StoredModel(_Part):
    """No address or description: they are no figures, and may name the authors."""

    name: str
    label: str
    provider: str = ""
    agent: str = ""
    effort: str = ""
    open_weights: bool = False
    self_hosted: bool = False
    color: Annotated[str, Field(pattern=r"^#(?:[0-9a-fA-F]{3}){1,2}$")] | None = None
    method: str = ""
    method_name: str = ""


class StoredMetric(_Part):
    """No usual size: that is a median of trials, and so may be a private one's score."""

    id: str
    name: str
    better: Literal["higher", "lower"]
    rounding: Literal["cut", "nearest"]
    aggregate: _Aggregate
    decimals: Annotated[int, Field(ge=0, le=400)] | None = None
    range: tuple[float, float] | None = None
    unit: str = ""
    axis: Literal["linear", "log"] | None = None
    description: str = ""


class StoredScale(_Part):
    low: float
    high: float
    text: str


class StoredTableColumn(_Part):
    metric: StoredMetric
    kind: Literal["component", "group", "repeat", "track", "metric", "score", "record"]
    subject: str
    scale: StoredScale
    family: str = ""
    detail: str = ""
    track: str = ""
    is_track_score: bool = False
    is_optional: bool = False


class StoredFigure(_Part):
    value: float
    text: str
    place: _Place | None = None


class StoredInterval(_Part):
    low: float
    high: float
    standard_error: float
    text: str


class StoredGap(_Part):
    value: float
    text: str
    is_sure: bool
    interval: StoredInterval | None = None


class StoredNote(_Part):
    basis: Literal["recorded", "estimated", "mixed", "reported", "partial", "absent"]
    text: str


class StoredRow(_Part):
    """Its dictionaries are keyed by a metric's id, among them `score`, `median_cost` and `mean_cost`."""

    model: str
    rank: _Place
    figures: dict[str, StoredFigure]
    bar_text: str
    exact_text: str
    rank_range: tuple[_Place, _Place] | None = None
    interval: StoredInterval | None = None
    gap: StoredGap | None = None
    notes: dict[str, StoredNote] = {}
    beaten_by: dict[str, list[str]] = {}
    footnotes: dict[str, list[str]] = {}
    """The marks of the track's footnotes."""
    is_reported: bool = False
    provenance: str = ""


class StoredPoint(_Part):
    method: str
    label: str
    figures: dict[str, StoredFigure]


class StoredVotes(_Part):
    """The votes on public cases. Each matrix is models by models."""

    models: list[str]
    wins: list[list[_Count]]
    ties: list[list[_Count]]
    percent: list[list[Annotated[int, Field(ge=-1, le=100)]]]


class StoredRules(_Part):
    """The settings of the same names in site.yaml, as they stood."""

    metric: str
    better: Literal["higher", "lower"]
    cost: Literal["median", "mean"]
    missing: Literal["exclude", "zero", "skip"]
    blocked: Literal["exclude", "zero"]
    reported: Literal["exclude", "rank"]
    zero_cost: Literal["unknown", "free"]
    range: tuple[float, float] | None = None
    metrics: list[str] = []
    rank_by: dict[str, float] = {}
    against: str = ""
    weights: dict[str, float] = {}
    components: dict[str, str] = {}
    groups: list[str] = []
    combine: dict[str, _Weight] = {}
    combine_ranks: bool = False
    invalid_score: float | None = None
    pass_score: float | None = None


class StoredPrice(_Part):
    """In USD per million tokens."""

    input: float
    output: float
    cached_input: float | None = None
    cache_write: float | None = None
    cache_write_1h: float | None = None
    reasoning: float | None = None
    date: datetime.date | None = None


class StoredCases(_Part):
    """What the track's figures were averaged over. No site publishes this part."""

    public: list[str]
    private: list[str]
    """Fingerprints, sorted. They let a later build tell which private cases have come or gone."""
    weights: list[_Weight]
    """For `public`, then `private`. Positions in `groups` count the same way."""
    total_weight: Annotated[float, Field(gt=0)]
    groups: dict[str, list[_Count]] = {}
    """By the id of each group's column."""
    score_metric: str
    """The author's id of the metric that is a case's score."""
    averaged: dict[str, _Aggregate]
    """The metrics and components that were published as averages under `weights`, by column id."""


class StoredTrack(_Part):
    id: str
    name: str
    kind: Literal["cases", "reported", "overall", "votes"]
    date: datetime.date | None = None
    description: str = ""
    note: str = ""
    notes: list[str]
    rules: StoredRules
    scorer: str = ""
    """Its name, version and hash, if the build scored the track."""
    prices: dict[str, StoredPrice] = {}
    case_count: _Count
    metric: StoredMetric
    scale: StoredScale
    columns: list[StoredTableColumn]
    """In the table's order."""
    sub_scores: list[str]
    """The ids of the columns that stand beside the score."""
    ranked_by: str
    rank_weights: dict[str, float] = {}
    against: list[StoredMetric] = []
    charts: list[tuple[str, str]] = []
    rows: list[StoredRow]
    excluded: dict[str, str] = {}
    """Each model that is not ranked, with the reason."""
    points: list[StoredPoint] = []
    footnotes: dict[str, str] = {}
    votes: StoredVotes | None = None
    cases: StoredCases | None = None
    case_scores: dict[str, list[float | None]] = {}
    """By model, for `cases.public`."""
    case_metrics: dict[str, dict[str, list[float | None]]] = {}
    """The same for each metric, by the author's id."""


class StoredComparison(_Part):
    columns: list[StoredTableColumn]
    rows: dict[str, dict[str, StoredFigure]]


class Round(_Part):
    format: Literal["sceneboard-round"]
    version: Literal[1]
    id: str
    name: str = ""
    date: datetime.date
    number: _Place
    """Counts up with each freeze, and orders the rounds of one day."""
    release: str
    """Of Sceneboard."""
    sample: bool = False
    salt: str = ""
    """Of the fingerprints. A snapshot's rounds share one."""
    models: dict[str, StoredModel]
    tracks: Annotated[list[StoredTrack], Field(min_length=1)]
    comparison: StoredComparison | None = None

    @property
    def label(self) -> str:
        """What a page calls it."""
        return self.name or self.id
