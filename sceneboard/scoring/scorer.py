"""What a scorer is. A user's own is a subclass, named in the entry point group `sceneboard.scorers`."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any, ClassVar, Generic, NamedTuple, TypedDict, TypeVar

from sceneboard.files.json_values import clipped
from sceneboard.model.metric import SCORE_ID, Metric

Prepared = TypeVar("Prepared")
NOTHING: Mapping[str, float] = MappingProxyType({})


class Blocked(Exception):
    """The task is at fault, so no answer to it can be scored. The arguments are the reasons."""

    @property
    def reasons(self) -> list[str]:
        return [clipped(str(reason), 200) for reason in self.args]

    def __str__(self) -> str:
        return ", ".join(self.reasons)


class Invalid(Exception):
    """The output cannot be measured. The argument is the reason. It is published, so quote nothing."""


class Result(NamedTuple):
    """What a scorer makes of one answer."""

    score: float
    metrics: Mapping[str, float] = NOTHING
    problem: str | None = None
    """Why the answer could not be read, which makes the trial invalid. It is published, so quote nothing."""
    explain: Callable[[bool], Mapping[str, Any]] | None = None
    """Says why the score is what it is. It may show gold or the answer only when called with True."""
    weight: float | None = None
    """The case's weight in a model's mean."""
    metric_weights: Mapping[str, float] = NOTHING
    """For metrics that are pooled over something other than `weight`."""


class TrackDefaults(TypedDict, total=False):
    """Values for a track's settings, where site.yaml leaves them unset."""

    name: str
    metric: str
    range: list[float]
    pass_score: float
    components: dict[str, str]
    weights: dict[str, float]
    groups: list[str]
    metrics: list[str]
    declared: dict[str, dict[str, Any]]
    """No setting: the scorer's own metrics by id, each as site.yaml would have it."""


class Versioned(ABC):
    """What every scorer has: the version and the source that stamp its scores."""

    version: ClassVar[str]

    def sources(self) -> list[Path]:
        """The files that decide the scores: by default, the module or package that defines the class."""
        file = Path(inspect.getfile(type(self)))
        return sorted(file.parent.rglob("*.py")) if file.name == "__init__.py" else [file]


class Scorer(Versioned, Generic[Prepared]):
    """Grades answers, deterministically. `Prepared` is whatever `prepare` returns."""

    metric: ClassVar[str] = "Score"
    """What the page calls the score."""
    components: ClassVar[Mapping[str, str]] = {}
    """The metrics to show as sub-scores, each with its label."""
    score_range: ClassVar[tuple[float, float] | None] = None
    answer_is_shown: ClassVar[bool] = True
    """Whether the page prints the answer, under `publish_answers`. A whole scene is too long to read."""

    @abstractmethod
    def prepare(self, task: dict[str, Any]) -> Prepared:
        """Check a task and do the work that all its answers share. Raise `Blocked` if it is unusable."""

    @abstractmethod
    def score(self, task: Prepared, answer: Any) -> Result:
        """Grade an answer: text, or any JSON value. One that cannot be read scores 0 and never raises."""

    @abstractmethod
    def gold(self, task: Prepared) -> Any:
        """An answer that must score 1."""

    def declared_metrics(self) -> Sequence[Metric]:
        """The score's metric, and then one for each of a Result's `metrics` that the board shows.

        Define it to give each its own direction, unit and the rest, as `metrics` in site.yaml does.
        """
        parts = (Metric(name, label) for name, label in self.components.items())
        return [Metric(SCORE_ID, self.metric, range=self.score_range), *parts]

    def track_defaults(self) -> TrackDefaults:
        """The settings of a track that this scorer grades."""
        if type(self).declared_metrics is Scorer.declared_metrics:
            defaults = TrackDefaults(metric=self.metric, components=dict(self.components))
            if self.score_range:
                defaults["range"] = list(self.score_range)
            return defaults
        metrics = self.declared_metrics()
        declared = {metric.id: as_settings(metric) for metric in metrics}
        # A result's `score` is the value of the first, whatever its id.
        declared[metrics[0].id]["column"] = SCORE_ID
        return TrackDefaults(declared=declared)

    def failed_checks(self, explanation: Mapping[str, Any]) -> list[str]:
        """Names what kept an answer from a full score, for `score --self-test`."""
        return []


def as_settings(metric: Metric) -> dict[str, Any]:
    """As site.yaml would have it. Defaults are left out, so that the site's own `rounding` still applies."""
    plain = Metric("", "")
    names = ("name", "description", "better", "unit", "decimals", "rounding", "range", "aggregate", "axis")
    return {name: value for name in names if (value := getattr(metric, name)) != getattr(plain, name)}


def files_beside(module: str, but: Collection[str]) -> list[Path]:
    """For `Scorer.sources`: the modules in the folder of the file `module`, less the names in `but`."""
    return sorted(file for file in Path(module).parent.glob("*.py") if file.stem not in ("__init__", *but))
