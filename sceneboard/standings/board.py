"""What the standings hand to the pages. Every number arrives with its text, so pages never format one."""

import datetime
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from sceneboard.model.metric import COSTS, SCORE_ID, Aggregate, Metric
from sceneboard.model.settings import CaseConfig, ModelConfig, TrackConfig

BoardKind = Literal["cases", "reported", "overall", "votes"]
ColumnKind = Literal["component", "group", "repeat", "track", "metric", "score", "record"]
Basis = Literal["recorded", "estimated", "mixed", "reported", "partial", "absent"]
NO_RESULTS = "no results"


@dataclass(frozen=True)
class Figure:
    value: float
    text: str
    """As tables show it: '0.724' or '$1.23'."""


@dataclass(frozen=True)
class Figures:
    """Many figures, as two arrays of one shape. An absent one is NaN and ''."""

    values: NDArray[np.float64]
    texts: NDArray[np.object_]


@dataclass(frozen=True)
class Model:
    id: str
    name: str
    label: str
    """Unique on the site: the name, then the agent and effort if any, as in 'Heron (high)'."""
    config: ModelConfig
    """With what it inherits from its method."""
    method_name: str = ""
    """The name of its method's curve. Empty if it has no method."""

    @property
    def method(self) -> str:
        """Variants of one method share this id. A model with no method is its own."""
        return self.config.method or self.id


@dataclass(frozen=True)
class Case:
    id: str
    name: str
    config: CaseConfig
    groups: dict[str, str]


@dataclass(frozen=True)
class Interval:
    """A 95% interval over cases."""

    low: float
    high: float
    standard_error: float
    text: str


@dataclass(frozen=True)
class Gap:
    """A model's score less the leader's, with a 95% interval that pairs the two on each case."""

    figure: Figure
    """Its text is signed: '-0.031'."""
    interval: Interval | None
    is_sure: bool
    """Whether the leader is surely better, as the rank ranges have it."""


@dataclass(frozen=True)
class Footnote:
    mark: str
    """'a', 'b' and so on, down the board."""
    text: str
    """Markdown."""


@dataclass(frozen=True)
class FigureNote:
    """How a figure was come by, or why there is none."""

    basis: Basis
    text: str
    """Such as 'Estimated from tokens, 18 of 20 cases'."""


@dataclass(frozen=True)
class Cost:
    """A row's figures for the cost metrics, in USD per case, gathered for templates and data files."""

    basis: Basis
    figures: dict[Aggregate, Figure]
    """Empty where the basis is 'absent'. A reported track has only its own aggregate."""
    note: str


@dataclass(frozen=True)
class Scale:
    """The span to draw bars on. It includes 0, and `text` states it: '0 to 1'."""

    low: float
    high: float
    text: str


@dataclass(frozen=True)
class Column:
    """A metric that the table shows beside the score: a sub-score."""

    metric: Metric
    kind: ColumnKind
    family: str
    """The heading over related columns: 'Components', 'Domain', 'Repeated runs', 'Tracks'."""
    detail: str
    """'weight 0.2' or '12 cases'; may be empty."""
    scale: Scale
    subject: str
    """The id of the metric, component, group or track that it measures."""
    track: str = ""
    """On an overall track, the id of the track that it comes from."""
    is_track_score: bool = False
    """Whether that track ranks by it."""
    is_optional: bool = False
    """Whether it stays hidden until a reader asks for it, as pass@k does for all but the largest k."""

    @property
    def id(self) -> str:
        return self.metric.id

    @property
    def label(self) -> str:
        return self.metric.name


@dataclass(frozen=True)
class Row:
    """One ranked model. `score`, `cost` and `dominators` are views of its fields."""

    model: Model
    rank: int
    rank_range: tuple[int, int] | None
    figures: dict[str, Figure]
    """By metric id. A metric that the model lacks is left out."""
    notes: dict[str, FigureNote]
    """By metric id, for the metrics that have notes. One that the model lacks may say why."""
    beaten_by: dict[str, tuple[str, ...]]
    """By the id of a metric traded against the score, the models that dominate. () is on the frontier."""
    bar_text: str
    """The score beside its bar: '72.4' on a 0 to 1 track."""
    exact_text: str
    """The score at full precision, for tooltips."""
    interval: Interval | None
    parts: dict[str, Figure]
    """Those of `figures` that belong to `Board.columns`."""
    places: dict[str, int] = field(default_factory=dict)
    """The model's rank on each of `figures`. Equal values share one. The best three have 3 or less."""
    gap: Gap | None = None
    """None for the leader, and where there are no cases to pair."""
    is_reported: bool = False
    """Whether its figures are reported totals, on a board whose other rows come from cases."""
    footnotes: dict[str, tuple[Footnote, ...]] = field(default_factory=dict)
    """By the id of a column of `Board.table`."""
    provenance: str = ""
    """For a submission, the text of its `Provenance`. Empty for the benchmark's own entries."""

    @property
    def score(self) -> Figure:
        return self.figures[SCORE_ID]

    @cached_property
    def cost(self) -> Cost:
        # The median and the mean come from the same cases, so they share a note.
        note = self.notes.get(COSTS["median"].id, FigureNote("absent", ""))
        figures = {how: self.figures[cost.id] for how, cost in COSTS.items() if cost.id in self.figures}
        return Cost(note.basis, figures, note.text)

    @property
    def dominators(self) -> dict[Aggregate, tuple[str, ...]]:
        """`beaten_by` for the cost, with the keys of `cost.figures`."""
        return {how: self.beaten_by[COSTS[how].id] for how in self.cost.figures}


@dataclass(frozen=True)
class CurvePoint:
    """A variant that has no row, but lies on its method's curve."""

    method: str
    label: str
    """Empty if the table gives the variant no name."""
    figures: dict[str, Figure]
    """By column id, as a row's are."""


@dataclass(frozen=True)
class Exclusion:
    model: Model
    reason: str

    @property
    def is_absent(self) -> bool:
        """Whether the model has results only on other tracks."""
        return self.reason == NO_RESULTS


@dataclass(frozen=True)
class Trials:
    """Public trials as parallel arrays, sorted by case, model and run."""

    case: NDArray[np.intp]
    """Positions in `CaseResults.cases`."""
    model: NDArray[np.intp]
    """Positions in `CaseResults.models`."""
    run: NDArray[np.object_]
    status: NDArray[np.object_]
    score: Figures
    cost: Figures


@dataclass(frozen=True)
class CaseResults:
    """Results on the public cases. Each matrix is models by cases, averaged over runs."""

    models: list[Model]
    """Ranked models in rank order, then the excluded."""
    cases: list[Case]
    status: NDArray[np.object_]
    """Each is the text of a `Status`."""
    score: Figures
    cost: Figures
    components: dict[str, Figures]
    """By column id."""
    trials: Trials | None
    """None unless some case was run more than once."""
    wins: NDArray[np.int64]
    """Ranked by ranked models: on how many cases the first beats the second. Its transpose holds losses."""
    ties: NDArray[np.int64]
    beats: NDArray[np.bool_] | None
    """Ranked by ranked models: whether the first is surely better over all cases, as the rank ranges have it.

    None where the board has no rank ranges.
    """
    metrics: dict[str, Figures]
    """Those of `Board.metric_columns`, by column id."""
    metric: Metric
    """What `score` measures. Where the board has a mean rank, it is the first metric of that mean."""
    scale: Scale
    """The span of the board's figures for that metric."""


@dataclass(frozen=True)
class Matchups:
    """The votes on public cases. Each matrix is models by models, and speaks of the first."""

    models: list[Model]
    """Ranked models in rank order, then those that the votes cannot rate."""
    wins: NDArray[np.int64]
    """Its transpose holds the losses."""
    ties: NDArray[np.int64]
    percent: NDArray[np.int64]
    """The win rate, with a tie as half a win, cut to a whole number. -1 where the two never met."""


@dataclass(frozen=True)
class Board:
    id: str
    name: str
    config: TrackConfig
    kind: BoardKind
    metric: Metric
    """The score's, which ranks the rows."""
    against: list[Metric]
    """The cost under each aggregate, which a chart may set against the score. Empty on a track of votes."""
    scale: Scale
    columns: list[Column]
    rows: list[Row]
    excluded: list[Exclusion]
    case_count: int
    """Private cases included; 0 on a reported track."""
    date: datetime.date | None
    """The track's own, else the site's. An overall track without its own has the latest of its tracks'."""
    notes: list[str]
    """The sentences of the note under the board."""
    results: CaseResults | None = None
    """None on a reported or overall track, and where every case is private."""
    table: list[Column] = field(default_factory=list)
    """Every column but the costs, in a paper's order. Unlike `columns`, it has the one that ranks."""
    ranked_by: str = SCORE_ID
    """The id of the column of `table` that ranks the rows. Its figures are also the rows' `score`."""
    rank_weights: dict[str, float] = field(default_factory=dict)
    """Where the score is a mean rank, what each column weighs in it, by id."""
    charts: list[tuple[str, str]] = field(default_factory=list)
    """The ids of x and y for each trade-off that site.yaml asks for. Without any, the chart shows cost."""
    points: list[CurvePoint] = field(default_factory=list)
    footnotes: list[Footnote] = field(default_factory=list)
    matchups: Matchups | None = None
    """Only on a track of votes."""

    @property
    def rows_with_cases(self) -> list[Row]:
        """The rows that `results` has, in its order: all but the reported ones."""
        return [row for row in self.rows if not row.is_reported]

    @property
    def metric_columns(self) -> list[Column]:
        """The columns of `table` that show a metric of site.yaml or of a scorer."""
        return [column for column in self.table if column.kind == "metric"]

    @property
    def bar_factor(self) -> int:
        """100 where bars read x100, else 1: for axis ticks."""
        return self.metric.bar_factor


@dataclass(frozen=True)
class Comparison:
    """Tracks side by side: for each model, its figure in each column that ranks it."""

    columns: list[Column]
    rows: list[tuple[Model, dict[str, Figure]]]


@dataclass(frozen=True)
class PastRound:
    """A stored round, as pages and prose need it."""

    id: str
    label: str
    date: datetime.date
    is_sample: bool
    standings: "Standings"
    terms: dict[str, dict[str, Any]]
    """By track, its date, rules, scorer and prices, as JSON."""


@dataclass(frozen=True)
class Standings:
    boards: list[Board]
    comparison: Comparison | None
    rounds: list[PastRound] = field(default_factory=list)
    """The oldest first."""
