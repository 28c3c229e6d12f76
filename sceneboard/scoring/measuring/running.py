"""Shares a track's trials among threads or machines, with few ground truths in memory at a time."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from sceneboard.cache import Cache
from sceneboard.executor import JobExecutor, open_executor
from sceneboard.executor.memory import reuse_large_blocks
from sceneboard.model.trial import TrialId
from sceneboard.progress import progress
from sceneboard.scoring.measuring.cases import CaseFiles
from sceneboard.scoring.measuring.outcomes import CaseMeasurer, Measurement
from sceneboard.scoring.trial_artifacts import Artifacts
from sceneboard.scoring.workers import worker_count

LARGE_FILE_BYTES = 40_000_000
"""A case with a larger file is measured alone, one trial at a time."""
TRIALS_A_JOB = 8
"""On a cluster. Each job prepares the ground truth again, and is lost whole if its worker dies."""


class CaseOutcomes(NamedTuple):
    files: CaseFiles
    check: Measurement
    """Its `problem` blocks the case, which then has no other outcomes."""
    trials: dict[TrialId, Measurement]


class _Started(NamedTuple):
    files: CaseFiles
    check: Future[Measurement] | None
    trials: dict[TrialId, Measurement | Future[Measurement]]

    def finish(self) -> CaseOutcomes:
        check = self.check.result() if self.check else Measurement()
        trials = {key: own.result() if isinstance(own, Future) else own for key, own in self.trials.items()}
        return CaseOutcomes(self.files, check, {} if check.problem else trials)


_Part = tuple[Measurement, dict[TrialId, Measurement]]
"""A case's check, and some of its trials."""


class _Sent(NamedTuple):
    files: CaseFiles
    known: dict[TrialId, Measurement]
    parts: list[Future[_Part]]
    advance: Callable[[], None]

    def finish(self) -> CaseOutcomes:
        outcomes = dict(self.known)
        for check, trials in map(Future.result, self.parts):
            if check.problem:
                return CaseOutcomes(self.files, check, {})
            outcomes |= trials
            for _ in trials:
                self.advance()
        return CaseOutcomes(self.files, Measurement(), {key: outcomes[key] for key in self.files.outputs})


def measure_cases(
    label: str, cases: list[CaseFiles], measurer_of: Callable[[Artifacts], CaseMeasurer], cache: Cache
) -> Iterator[CaseOutcomes]:
    """Each case's outcomes, in order, from the cache or measured now."""
    reuse_large_blocks()
    workers = worker_count()
    started: deque[_Started | _Sent] = deque()
    with (
        progress(label, sum(len(case.outputs) for case in cases), logged=True) as advance,
        open_executor(cache, workers) as pool,
        open_executor(cache, 1) as alone,
    ):
        for case in cases:
            is_large = _is_large(case)
            if not pool.shares_memory:
                started.append(_send(case, measurer_of(case.truth), alone if is_large else pool, advance))
                continue
            # With fewer trials in a case than workers, more cases must be under way.
            most_ahead = 1 + workers // max(len(case.outputs), 1)
            while len(started) > (0 if is_large else most_ahead):
                yield started.popleft().finish()
            started.append(_start(case, measurer_of(case.truth), alone if is_large else pool, advance))
            if is_large:
                yield started.pop().finish()
        while started:
            yield started.popleft().finish()


def _start(
    case: CaseFiles, measurer: CaseMeasurer, pool: JobExecutor, advance: Callable[[], None]
) -> _Started:
    """A job for each trial. They share the ground truth, which the first job prepares."""

    def measure(output: Artifacts, _: Cache) -> Measurement:
        outcome = Measurement() if check and check.result().problem else measurer.measure(output)
        advance()
        return outcome

    known = _recalled(case, measurer, advance)
    is_done = known and len(known) == len(case.outputs)
    check = None if is_done else pool.submit(lambda _: measurer.check(), case.id)
    trials = {
        trial: known.get(trial) or pool.submit(partial(measure, output), case.id)
        for trial, output in case.outputs.items()
    }
    return _Started(case, check, trials)


def _send(case: CaseFiles, measurer: CaseMeasurer, pool: JobExecutor, advance: Callable[[], None]) -> _Sent:
    """A job for each few trials. A case with no trial at all still has its ground truth checked."""
    known = _recalled(case, measurer, advance)
    due = [(trial, output) for trial, output in case.outputs.items() if trial not in known]
    starts = range(0, len(due), TRIALS_A_JOB) if case.outputs else [0]
    parts = (partial(_measure_some, measurer, dict(due[start : start + TRIALS_A_JOB])) for start in starts)
    return _Sent(case, known, [pool.submit(part, f"case '{case.id}'") for part in parts], advance)


def _measure_some(measurer: CaseMeasurer, outputs: dict[TrialId, Artifacts], _: Cache) -> _Part:
    check = measurer.check()
    return check, {trial: measurer.measure(output) for trial, output in outputs.items() if not check.problem}


def _recalled(
    case: CaseFiles, measurer: CaseMeasurer, advance: Callable[[], None]
) -> dict[TrialId, Measurement]:
    known = {}
    for trial, output in case.outputs.items():
        if outcome := measurer.recall(output):
            known[trial] = outcome
            advance()
    return known


def _is_large(case: CaseFiles) -> bool:
    owners = (case.truth, *case.outputs.values())
    return any(file.path.stat().st_size > LARGE_FILE_BYTES for files in owners for file in files.values())
