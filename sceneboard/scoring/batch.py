"""Scores answers that each come with their task."""

import marshal
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from sceneboard.files.data_files import parse_lines, place_of, read_lines
from sceneboard.model.trial import Status
from sceneboard.problems import InputError, Problem
from sceneboard.scoring.registry import UnknownScorer, find_scorer
from sceneboard.scoring.scorer import Blocked

STANDARD_INPUT = Path("-")
_MOST_REMEMBERED_BYTES = 2 * 10**6
_WITHOUT_REFERENCES = 2

_TaskKey = tuple[str, bytes]


def score_answer(scorer: str, task: dict[str, Any], answer: Any) -> dict[str, Any]:
    """Score one answer. Gives `status`, `score`, `metrics`, `scorer` and, if blocked, `reasons`."""
    grader = _Grader(scorer)
    return grader.result(grader.prepare(task), answer)


def score_batch(file: Path) -> Iterator[dict[str, Any]]:
    """Score each line of {"scorer", "task", "answer"} in order, as `score_answer` does."""
    return (result for _, _, result in scored_lines(file))


def scored_lines(file: Path) -> Iterator[tuple[int, dict[str, Any], dict[str, Any]]]:
    """Each line's number, content and result."""
    lines: Iterable[tuple[int, dict[str, Any]]]
    lines = (
        parse_lines(sys.stdin.buffer, Path("standard input")) if file == STANDARD_INPUT else read_lines(file)
    )
    grader_named, tasks = cache(_Grader), _PreparedTasks()
    for number, line in lines:
        name, task = line.get("scorer"), line.get("task")
        if not isinstance(name, str) or not isinstance(task, dict) or "answer" not in line:
            fix = 'write {"scorer": "...", "task": {...}, "answer": ...}.'
            raise InputError(
                Problem(file, place_of(number), "a scorer, a task or an answer is missing.", fix)
            )
        try:
            grader = grader_named(name)
        except UnknownScorer as error:
            raise InputError(Problem(file, place_of(number), error.message, error.fix)) from error
        yield number, line, grader.result(tasks.prepared(grader, task), line["answer"])


class _Grader:
    """A scorer whose outcomes, blocked or not, come as lines of output."""

    def __init__(self, name: str) -> None:
        self._scorer, stamp = find_scorer(name)
        self.name, self._stamp = name, stamp._asdict()

    def prepare(self, task: dict[str, Any]) -> Any:
        """What the scorer makes of the task, or the Blocked that it raised."""
        try:
            return self._scorer.prepare(task)
        except Blocked as error:
            return error

    def result(self, prepared: Any, answer: Any) -> dict[str, Any]:
        if isinstance(prepared, Blocked):
            return self._blocked(prepared)
        try:
            result = self._scorer.score(prepared, answer)
        except Blocked as error:
            return self._blocked(error)
        return {
            "status": str(Status.SCORED),
            "score": result.score,
            "metrics": dict(result.metrics),
            "scorer": self._stamp,
        }

    def _blocked(self, error: Blocked) -> dict[str, Any]:
        return {
            "status": str(Status.BLOCKED),
            "score": None,
            "metrics": {},
            "reasons": error.reasons,
            "scorer": self._stamp,
        }


class _PreparedTasks:
    """Many answers share a task, and preparing it costs more than scoring one.

    Only the latest task and those that have come back are kept. Where every task differs, keeping them all
    would have the garbage collector go through thousands of them again and again.
    """

    def __init__(self) -> None:
        self._latest: dict[_TaskKey, Any] = {}
        self._recurring: dict[_TaskKey, Any] = {}
        self._seen: set[_TaskKey] = set()
        self._seen_bytes = 0

    def prepared(self, grader: _Grader, task: dict[str, Any]) -> Any:
        # Unlike JSON from orjson, this takes any parsed value and tells NaN from null.
        content = marshal.dumps(task, _WITHOUT_REFERENCES)
        key = grader.name, content
        if key in self._recurring:
            return self._recurring[key]
        if key in self._latest:
            return self._latest[key]

        prepared = grader.prepare(task)
        self._latest = {key: prepared}
        if key in self._seen:
            self._recurring[key] = prepared
            return prepared
        if self._seen_bytes > _MOST_REMEMBERED_BYTES:
            self._recurring, self._seen, self._seen_bytes = {}, set(), 0
        self._seen.add(key)
        self._seen_bytes += len(content)
        return prepared
