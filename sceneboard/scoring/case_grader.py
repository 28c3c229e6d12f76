"""Grades the answers to one task."""

import json
import math
from contextlib import suppress
from functools import cached_property
from pkgutil import resolve_name
from typing import Any

from sceneboard.files.data_files import place_of
from sceneboard.files.json_values import MOST_LEVELS, as_object, clipped, json_text, nests_deeper
from sceneboard.model.explanation import EXPERT_STEPS, Explanation
from sceneboard.model.trial import UNFINISHED, Status, TrialId
from sceneboard.problems import InputError, Problem
from sceneboard.scoring.job import ScoringJob
from sceneboard.scoring.registry import DIAGNOSES, ScorerStamp
from sceneboard.scoring.scorer import Blocked, Result, Scorer
from sceneboard.scoring.store import ScoreStore, revision_of
from sceneboard.scoring.trials import CheckedTask, ScoredTrial
from sceneboard.tasks.answers import USAGE, Answer
from sceneboard.tasks.task import Task, own_scorer

MOST_SHOWN_CHARACTERS = 20_000


class CaseGrader:
    """The task is read and prepared only once something about it turns out not to be in the store."""

    def __init__(
        self,
        track: str,
        task: Task,
        scorer: Scorer[Any],
        stamp: ScorerStamp,
        job: ScoringJob,
        store: ScoreStore,
    ) -> None:
        self._track, self._task, self._store = track, task, store
        self._scorer, self._name, self._settings = scorer, stamp.name, job.settings_of(track)
        revision = revision_of(*stamp, self._settings.scorer, task.revision)
        self.checked = store.task(task.case, revision) or self._check(revision)

    def trial(self, answer: Answer) -> ScoredTrial:
        """The answer's trial: from the store if nothing that it depends on has changed, else scored now."""
        trial_id = TrialId(self._track, answer.case, answer.model, answer.run)
        revision = self.checked.revision + answer.revision
        if trial := self._store.trial(trial_id, revision):
            trial.file, trial.line = str(answer.file), answer.line
            return trial
        trial = ScoredTrial(trial_id, str(answer.file), answer.line, revision, self.checked.groups)
        self._grade(trial, answer)
        return trial

    @cached_property
    def _content(self) -> dict[str, Any]:
        return self._task.read()

    @cached_property
    def _prepared(self) -> Any:
        """What the scorer makes of the task, or the Blocked that it raised."""
        try:
            return self._scorer.prepare(self._content)
        except Blocked as error:
            return error

    @cached_property
    def _diagnose(self) -> Any:
        return resolve_name(DIAGNOSES[self._name]) if self._name in DIAGNOSES else None

    def _check(self, revision: str) -> CheckedTask:
        task = self._task
        if not self._settings.scorer and (own := own_scorer(task, self._content)) not in (self._name, None):
            message = f"this is a {own} task in a track of {self._name} tasks."
            raise InputError(Problem(task.file, place_of(task.line), message, "give it its own track."))
        stated = as_object(self._content.get("groups"))
        groups = {_label(name): _label(group) for name, group in stated.items() if group is not None}
        if isinstance(self._prepared, Blocked):
            return CheckedTask(revision, groups, None, True, f"is blocked: {self._prepared}.")
        weight, doubt = None, ""
        if self._settings.publish_answers and self._content.get(EXPERT_STEPS) == []:
            doubt = "has an expert's session with no operations in a known shape, so it is not replayed."
        with suppress(Blocked):
            ideal = self._scorer.score(self._prepared, self._scorer.gold(self._prepared))
            weight = float(ideal.weight) if ideal.weight else None
            if ideal.score != 1:
                doubt = "gives its own gold less than 1. `sceneboard score --self-test` says more."
        return CheckedTask(revision, groups, weight, False, doubt)

    def _grade(self, trial: ScoredTrial, answer: Answer) -> None:
        # 1. Copy what the record says of itself.
        record, status = answer.record or {}, answer.status
        if not record.keys().isdisjoint(USAGE):
            trial.usage = {name: record[name] for name in USAGE if record.get(name) is not None}
        trial.private, trial.archived = answer.is_private, answer.archived
        if status in UNFINISHED and not self.checked.is_blocked:
            trial.status = Status(status)
            return

        # 2. Score the answer.
        is_invalid = status == Status.INVALID
        given = None if is_invalid else answer.read()
        outcome = self._prepared if self.checked.is_blocked else self._score(given, answer)
        if isinstance(outcome, Result) and is_invalid:
            outcome = outcome._replace(score=0.0, problem="The run gave no valid answer.")

        # 3. Explain the score.
        explanation = trial.grade(outcome, self._settings.publish_answers)
        if self._diagnose and isinstance(outcome, Result):
            self._diagnose(explanation, self._prepared, given, self._settings.publish_answers)
        if self._settings.publish_answers:
            _reveal(explanation, self._content, given if self._scorer.answer_is_shown else None, record)

    def _score(self, given: Any, answer: Answer) -> Result | Blocked:
        try:
            result = self._scorer.score(self._prepared, given)
        except Blocked as error:
            return error
        if not all(map(math.isfinite, (result.score, *result.metrics.values()))):
            message = "the scorer gave this answer a score that is not a finite number."
            raise InputError(Problem(answer.file, place_of(answer.line), message, "correct the scorer."))
        return result


def _label(value: Any) -> str:
    return clipped(str(value), MOST_SHOWN_CHARACTERS)


def _reveal(shown: Explanation, task: dict[str, Any], given: Any, record: dict[str, Any]) -> None:
    if given is not None:
        show = clipped if isinstance(given, str) else json_text
        shown["response"] = show(given, MOST_SHOWN_CHARACTERS)
    if isinstance(question := task.get("question", task.get("instruction")), str):
        shown["question"] = clipped(question, MOST_SHOWN_CHARACTERS)
    if steps := _readable(record.get("steps")):
        shown["steps"] = steps
    if steps := _readable(task.get(EXPERT_STEPS)):
        shown[EXPERT_STEPS] = steps


def _readable(steps: Any) -> Any:
    if not steps or nests_deeper(steps, MOST_LEVELS):
        return None
    # The round trip leaves only what a page can read: no NaN, overlong integer or broken character.
    text = json.dumps(steps, ensure_ascii=False, default=str).encode(errors="replace")
    return json.loads(text, parse_constant=str, parse_int=lambda n: int(n) if len(n) < 16 else n)
