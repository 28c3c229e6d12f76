"""What scoring gives: a record for each trial, gathered by track."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypedDict, cast

from sceneboard.model.artifact import Artifact
from sceneboard.model.explanation import Explanation
from sceneboard.model.trial import Status, TrialId
from sceneboard.scoring.registry import ScorerStamp
from sceneboard.scoring.scorer import Blocked, Result, TrackDefaults


class TrackScoring(NamedTuple):
    """What site.yaml says about scoring one track."""

    scorer: str = ""
    scorer_hash: str = ""
    publish_answers: bool = False


@dataclass(slots=True)
class ScoredTrial:
    """A trial's circumstances, and then what `grade` records of its outcome."""

    id: TrialId
    file: str
    line: int
    """Where its answer is, for messages. 0 stands for a whole file."""
    revision: str
    """Changes with anything that the outcome depends on. While it does not, the outcome is reused."""
    groups: Mapping[str, str]
    usage: Mapping[str, float] | None = None
    """The cost and the tokens that its record gives."""
    private: bool = False
    archived: float | None = None
    """The score that its answer was stored with."""

    status: Status = Status.PENDING
    score: float | None = None
    weight: float | None = None
    metrics: Mapping[str, float] | None = None
    metric_weights: Mapping[str, float] | None = None
    explanation: Explanation | None = None
    """With gold and answers only under `publish_answers`."""
    derived: tuple[Artifact, ...] = ()
    """The error maps that a scorer of files made. They lie in the cache."""

    def grade(self, outcome: Result | Blocked, reveal: bool) -> Explanation:
        """Record the outcome, and return its explanation. `reveal` lets that show gold and answers."""
        if isinstance(outcome, Blocked):
            self.status = Status.BLOCKED
            self.explanation = {"kind": "blocked", "problem": f"The task cannot be scored: {outcome}."}
            return self.explanation
        self.status = Status.INVALID if outcome.problem else Status.SCORED
        self.score = float(outcome.score)
        self.weight = None if outcome.weight is None else float(outcome.weight)
        self.metrics = _floats(outcome.metrics)
        self.metric_weights = _floats(outcome.metric_weights)
        own = outcome.explain(reveal) if outcome.explain else {}
        self.explanation = cast(Explanation, {"kind": str(self.status), **own, "problem": outcome.problem})
        return self.explanation

    def as_row(self) -> dict[str, Any]:
        """The trial under a results table's own column names, which a group or metric never replaces."""
        row = self.id._asdict() | dict(self.usage or {}) | ({"private": True} if self.private else {})
        row |= {"status": self.status.value, "score": self.score}
        row |= {} if self.weight is None else {"weight": self.weight}
        row |= {f"weight:{name}": weight for name, weight in (self.metric_weights or {}).items()}
        named = {**self.groups, **(self.metrics or {})}
        return row | {name: value for name, value in named.items() if name not in row}


class CheckedTask(NamedTuple):
    """What is known of a task without any answer to it."""

    revision: str
    groups: dict[str, str]
    weight: float | None
    """Its case's weight in a model's mean."""
    is_blocked: bool
    doubt: str
    """What is wrong with it, for a note; or ''."""


class OrphanAnswer(TypedDict):
    """An answer whose task is gone. It has no trial, but its archived score and its mark still count."""

    case: str
    model: str
    run: str
    archived: float | None
    is_private: bool


@dataclass
class ScoredTrack:
    """One track's trials, and the scorer that graded them."""

    scorer: ScorerStamp
    defaults: TrackDefaults
    tasks: dict[str, CheckedTask] = field(default_factory=dict)
    """By case, answered or not. Empty for bundles, which come with no list of tasks."""
    trials: list[ScoredTrial] = field(default_factory=list)
    orphans: list[OrphanAnswer] = field(default_factory=list)

    @property
    def rows(self) -> list[dict[str, Any]]:
        """The trials as `sceneboard score` prints them."""
        return list(self.table())

    @property
    def explanations(self) -> dict[TrialId, Explanation]:
        return {trial.id: trial.explanation for trial in self.trials if trial.explanation}

    def hide(self, private: Collection[str]) -> None:
        """Mark the trials of the private cases, and drop what would show their gold."""
        for trial in self.trials:
            if trial.id.case in private:
                trial.private, trial.explanation, trial.derived = True, None, ()

    def table(self) -> Iterator[dict[str, Any]]:
        """The trials as rows of a results table, each with the scorer that gave it."""
        scorer = self.scorer
        stamp = {"scorer": scorer.name, "scorer_version": scorer.version, "scorer_hash": scorer.hash}
        return (trial.as_row() | stamp for trial in self.trials)


def _floats(values: Mapping[str, float]) -> dict[str, float] | None:
    return {name: float(value) for name, value in values.items()} if values else None
