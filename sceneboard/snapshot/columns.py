"""The columns of a results table, and what a given table calls them."""

import re
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from sceneboard.model.metric_settings import MetricConfig
from sceneboard.model.settings import SiteConfig
from sceneboard.model.spelling import fold

KEYS = ("track", "model", "case", "run")
TOKENS = ("input_tokens", "cached_tokens", "cache_write_tokens", "output_tokens", "reasoning_tokens")
TOTAL_TOKENS = "total_tokens"
# Columns that describe the model, and the setting of `models.<id>` that each stands in for.
MODEL_LABELS = {"model_name": "name"} | {
    name: name for name in ("provider", "agent", "effort", "open_weights")
}
TEXTS = (*KEYS, "status", *MODEL_LABELS)
NUMBERS = ("score", "cost", "weight", "private", *TOKENS, TOTAL_TOKENS)
# Read only where site.yaml maps it, since it changes the ids of the models.
VARIANT = "variant"
METHOD = "method"
"""Beside a variant, the model column's own text."""
VOTE_COLUMNS = ("model_a", "model_b", "winner", "judge")


class ColumnRole(Enum):
    """What a column is for, where the author chose its name."""

    COMPONENT = auto()
    COMPONENT_WEIGHT = auto()
    GROUP = auto()
    TRACK_SCORE = auto()
    CELL_STATUS = auto()
    METRIC = auto()
    METRIC_STATUS = auto()


@dataclass(frozen=True)
class NamedColumn:
    """The key, in a frame of rows, of a column that the author named.

    Our own columns have plain names. This one equals no text, so a component may be called `cost`.
    """

    role: ColumnRole
    name: str

    def __str__(self) -> str:
        return self.name


ColumnKey = str | NamedColumn


def component_column(name: str) -> NamedColumn:
    """Each trial's value of a component: `rows[component_column("fit")]`."""
    return NamedColumn(ColumnRole.COMPONENT, name)


def component_weight_column(name: str) -> NamedColumn:
    """From a scorer or an import: what a trial weighs in this component's mean, if not its case's weight."""
    return NamedColumn(ColumnRole.COMPONENT_WEIGHT, name)


def metric_column(metric_id: str) -> NamedColumn:
    """Each trial's value of a metric of site.yaml, before its `scale`."""
    return NamedColumn(ColumnRole.METRIC, metric_id)


def metric_status_column(metric_id: str) -> NamedColumn:
    """The statuses that stand in place of a metric's figures."""
    return NamedColumn(ColumnRole.METRIC_STATUS, metric_id)


def reads_score(metric_id: str, metric: MetricConfig, config: SiteConfig) -> bool:
    """Whether the metric describes the score, however that is come by: a column, a wide table or a scorer."""
    return fold(metric.column or metric_id) in ("score", fold(config.columns.get("score", "score")))


def group_column(name: str) -> NamedColumn:
    """The group of each trial's case under a grouping, such as `domain`."""
    return NamedColumn(ColumnRole.GROUP, name)


def score_column(track: str) -> NamedColumn:
    """One track's scores, in a table with a column for each track."""
    return NamedColumn(ColumnRole.TRACK_SCORE, track)


def cell_status_column(scores: ColumnKey) -> NamedColumn:
    """The statuses that stand in place of figures, in `score` or in a track's `score_column`."""
    return NamedColumn(ColumnRole.CELL_STATUS, scores.name if isinstance(scores, NamedColumn) else "")


def has_role(key: Hashable, *roles: ColumnRole) -> bool:
    """Whether `key` is that of a column that the author named, for one of these `roles`."""
    return isinstance(key, NamedColumn) and key.role in roles


def holds_scores(key: Hashable) -> bool:
    """Whether the column holds whole scores: `score`, or one track's own column."""
    return key == "score" or has_role(key, ColumnRole.TRACK_SCORE)


def gives_scores(keys: Iterable[Hashable]) -> bool:
    """Whether any of these columns holds scores, a metric, or a component that scores may be summed from."""
    return any(holds_scores(key) or has_role(key, ColumnRole.COMPONENT, ColumnRole.METRIC) for key in keys)


def is_unnamed(header: str) -> bool:
    """Whether this is the name that pandas gives a column with no header."""
    return re.fullmatch(r"Unnamed: \d+", header) is not None


def own_columns(config: SiteConfig) -> list[str]:
    """The columns that the author's tracks name."""
    return [
        name
        for track in config.tracks.values()
        for name in (*track.weights, *track.components, *track.groups)
    ]


def listed_cases(config: SiteConfig) -> Collection[str]:
    """The cases that the author's tracks name, in order."""
    return dict.fromkeys(case for track in config.tracks.values() for case in track.cases or ())


def splits_models(config: SiteConfig) -> bool:
    """Whether `columns.variant` adds to the models' ids, and does not just rename a group or a component."""
    return VARIANT in config.columns and VARIANT not in own_columns(config)


@dataclass(frozen=True)
class Columns:
    """The columns worth reading: our name for each, and the header to look for."""

    texts: dict[ColumnKey, str]
    numbers: dict[ColumnKey, str]
    models: Collection[str] = ()
    cases: Collection[str] = ()
    """The models and cases that site.yaml lists. In a wide table, they may be headers."""
    ignored: Collection[str] = ()
    """The headers that site.yaml says to leave out, folded."""
    units: dict[ColumnKey, str] = field(default_factory=dict)
    """The unit into which a column's cells are converted, where they carry their own."""

    @classmethod
    def of(cls, config: SiteConfig) -> "Columns":
        """Our own columns, and those that the tracks of site.yaml name."""

        def header(name: str) -> str:
            return config.columns.get(name, name)

        texts: dict[ColumnKey, str] = {name: header(name) for name in TEXTS}
        numbers: dict[ColumnKey, str] = {name: header(name) for name in NUMBERS}
        if splits_models(config):
            texts[VARIANT] = config.columns[VARIANT]
        metrics = {
            name: metric.column or header(name)
            for name, metric in config.metrics.items()
            if not reads_score(name, metric, config)
        }
        numbers |= {metric_column(name): own for name, own in metrics.items()}
        for track_id, track in config.tracks.items():
            texts |= {group_column(name): header(name) for name in track.groups}
            numbers |= {component_column(name): header(name) for name in (*track.weights, *track.components)}
            if track.column or fold(track_id) not in map(fold, [*texts.values(), *metrics.values()]):
                numbers[score_column(track_id)] = track.column or track_id
        ignored = set(map(fold, [*config.ignore.columns, *config.ignore.models]))
        units: dict[ColumnKey, str] = {
            metric_column(name) if name in metrics else "score": metric.unit
            for name, metric in config.metrics.items()
            if metric.unit and metric.scale == 1  # With a `scale`, the cells are in some other unit.
        }
        return cls(texts, numbers, config.models, listed_cases(config), ignored, units)

    def with_component_weights(self) -> "Columns":
        """Also each component's `weight:<name>`, which `import` writes."""
        names = [str(key) for key in self.numbers if has_role(key, ColumnRole.COMPONENT)]
        return replace(
            self, numbers=self.numbers | {component_weight_column(name): f"weight:{name}" for name in names}
        )

    def find(self, headers: Iterable[str]) -> dict[ColumnKey, str]:
        """For each of our columns that the table has, its header there."""
        by_fold = {fold(header): header for header in headers}
        wanted = self.texts | self.numbers
        return {name: by_fold[fold(header)] for name, header in wanted.items() if fold(header) in by_fold}
