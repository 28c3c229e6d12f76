"""The two checks that a benchmark's scores can be trusted: gold scores 1, and old scores come back."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sceneboard.cache import Cache
from sceneboard.files.data_files import place_of, read_id, read_lines
from sceneboard.files.json_values import is_float
from sceneboard.model.trial import FIRST_RUN, UNFINISHED, Status, TrialId
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.scoring.batch import scored_lines
from sceneboard.scoring.bundles import bundle_scorer
from sceneboard.scoring.grading import scorer_name
from sceneboard.scoring.job import open_scorer
from sceneboard.scoring.scorer import Blocked, Scorer
from sceneboard.scoring.tracks import default_track
from sceneboard.scoring.trials import ScoredTrack, TrackScoring
from sceneboard.tasks.files import find_bundles
from sceneboard.tasks.finding import find_tasks, read_tasks
from sceneboard.tasks.task import Task

AGREEMENT = 1e-9


@dataclass
class TrustReport:
    """How many were checked, and a line to print for each that failed."""

    checked: int = 0
    failures: list[dict[str, Any]] = field(default_factory=list)


def self_test(folder: Path, cache: Cache) -> TrustReport:
    """Score every task's gold under its own contract, and each ground truth against itself."""
    # These bring pandas, which a replay of a batch does without.
    from sceneboard.scoring.evaluation import scoring_settings
    from sceneboard.scoring.judged import JUDGE
    from sceneboard.scoring.measuring.self_test import failing_truths
    from sceneboard.scoring.measuring.setup import tracks_to_measure
    from sceneboard.scoring.snapshot_scores import read_settled

    problems, check = Problems(), TrustReport()
    files = read_settled(folder, problems)
    # Neither a judged track nor a measured one uses the tasks.
    settings = {track: own for track, own in scoring_settings(files.config).items() if own.scorer != JUDGE}
    for measured in tracks_to_measure(files, cache, problems):
        settings.pop(measured.id, None)
        check.checked += len(measured.cases)
        with problems.collecting():
            check.failures += failing_truths(measured)
    for track, own, tasks in _task_sets(folder, settings, problems):
        scorer, _ = open_scorer(scorer_name(own, tasks), own.scorer_hash, track, folder)
        for case, task in tasks.items():
            check.checked += 1
            with problems.collecting():
                score, reasons = _score_gold(scorer, task)
                if score != 1:
                    check.failures.append({"track": track, "case": case, "score": score, "reasons": reasons})
    problems.raise_if_any()
    if not check.checked:
        raise InputError(Problem(folder / "tasks", "", "there is no task to test.", "put the tasks here."))
    return check


def _task_sets(
    folder: Path, settings: Mapping[str, TrackScoring], problems: Problems
) -> Iterator[tuple[str, TrackScoring, dict[str, Task]]]:
    found = find_tasks(folder, settings, problems)
    # Tasks with no track level are tested under the scorer of a track that uses them.
    sharing = [name for name, own in settings.items() if own.scorer and name not in found]
    for own_track, sources in found.items():
        track = own_track or (sharing[0] if sharing else default_track(settings, ()))
        if tasks := read_tasks(sources, problems):
            yield track, settings.get(track, TrackScoring()), tasks
    for name, paths in find_bundles(folder, problems).items():
        scorer = bundle_scorer(name)
        for track, tasks in scorer.gold_tasks(paths, folder, problems).items():
            yield track, TrackScoring(scorer.gold_scorer), tasks


def _score_gold(scorer: Scorer[Any], task: Task) -> tuple[float | None, list[str]]:
    try:
        prepared = scorer.prepare(task.read())
        result = scorer.score(prepared, scorer.gold(prepared))
    except Blocked as error:
        return None, error.reasons
    if result.problem:
        return result.score, [result.problem]
    return result.score, scorer.failed_checks(result.explain(False)) if result.explain else []


def replay(tracks: Mapping[str, ScoredTrack], folder: Path, earlier: Path | None = None) -> TrustReport:
    """Compare fresh scores with those stored in the answers' records, or with an `earlier` output."""
    trials = {trial.id: trial for track in tracks.values() for trial in track.trials}
    stored = {key: trial.archived for key, trial in trials.items() if trial.archived is not None}
    orphans = {
        TrialId(name, each["case"], each["model"], each["run"]): each["archived"]
        for name, track in tracks.items()
        for each in track.orphans
        if each["archived"] is not None
    }
    archived = _read_scores(earlier) if earlier else stored | orphans
    if not archived:
        fix = "give each record its `score`, or pass an earlier output of `sceneboard score` as --against."
        raise InputError(
            Problem(earlier or folder / "answers", "", "there is no archived score to replay.", fix)
        )
    check = TrustReport(len(archived))
    for key, old in archived.items():
        score, status = (trials[key].score, trials[key].status) if key in trials else (None, Status.MISSING)
        if not _agrees(old, score, status):
            check.failures.append(key._asdict() | {"archived": old, "score": score, "status": status.value})
    return check


def replay_batch(file: Path) -> TrustReport:
    """Compare fresh scores with the `score` on each line of a batch."""
    check = TrustReport()
    for number, line, result in scored_lines(file):
        check.checked += 1
        old = _archived_score(line, file, number)
        if not _agrees(old, result["score"], result["status"]):
            check.failures.append(
                {"line": number, "archived": old, "score": result["score"], "status": result["status"]}
            )
    if not check.checked:
        raise InputError(
            Problem(file, "", "there is no archived score to replay.", "add the lines to score.")
        )
    return check


def _agrees(old: float | None, new: float | None, status: str) -> bool:
    if old is None or new is None:
        return old is None and new is None and status in (*UNFINISHED, Status.INVALID)
    return math.isclose(old, new, rel_tol=AGREEMENT, abs_tol=AGREEMENT)


def _archived_score(record: dict[str, Any], file: Path, line: int) -> float | None:
    score = record.get("score", "")
    if score is None or is_float(score):
        return score
    fix = "give the archived score as a number, or null if there was none."
    raise InputError(Problem(file, place_of(line), "`score` is missing or is not a number.", fix))


def _read_scores(file: Path) -> dict[TrialId, float | None]:
    scores = {}
    for line, record in read_lines(file):
        track, case, model = (read_id(record, name, "", file, line) for name in ("track", "case", "model"))
        key = TrialId(track, case, model, read_id(record, "run", FIRST_RUN, file, line))
        scores[key] = _archived_score(record, file, line)
    return scores
