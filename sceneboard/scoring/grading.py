"""Scores one track's raw answers against its tasks."""

from collections.abc import Iterable
from pathlib import Path

from sceneboard.files.data_files import fingerprint, place_of
from sceneboard.model.trial import FIRST_RUN, Status
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.progress import progress
from sceneboard.scoring.case_grader import CaseGrader
from sceneboard.scoring.job import ScoringJob, open_scorer
from sceneboard.scoring.registry import BUILT_IN
from sceneboard.scoring.store import ScoreStore, revision_of
from sceneboard.scoring.trials import CheckedTask, OrphanAnswer, ScoredTrack, TrackScoring
from sceneboard.tasks.answers import Answer, read_answers
from sceneboard.tasks.finding import files_of, read_tasks
from sceneboard.tasks.task import Task, TaskSource, own_scorer
from sceneboard.wording import name_some


def scorer_name(settings: TrackScoring, tasks: dict[str, Task]) -> str:
    """The scorer that site.yaml names, or else that of the first task that a suite recognises as its own."""
    recognised = (own_scorer(task, task.read()) for task in tasks.values())
    if name := settings.scorer or next(filter(None, recognised), None):
        return name
    first = next(iter(tasks.values()))
    fix = f"name the track's `scorer` in site.yaml: {', '.join(BUILT_IN)} or an installed one."
    raise InputError(Problem(first.file, place_of(first.line), "no built-in scorer takes this task.", fix))


def score_answers(
    track: str, sources: list[TaskSource], paths: list[Path], job: ScoringJob, problems: Problems
) -> ScoredTrack:
    """Score the answers in `paths`, reusing each trial that has not changed. Raises if a file is faulty."""
    # 1. If no file has changed, nothing need be read.
    settings, store = job.settings_of(track), job.store_of(track)
    is_installed = settings.scorer not in ("", *BUILT_IN)
    plugin = open_scorer(settings.scorer, "", track, job.folder)[1] if is_installed else ()
    files = [*files_of(sources), *paths]
    inputs = revision_of(*plugin, settings.scorer, settings.scorer_hash, *fingerprint(files))
    if whole := store.whole_track(inputs):
        scored, notes = whole
        problems.notes += notes
        return scored

    # 2. Otherwise read the tasks and the answers, and score those that have.
    found = Problems()
    tasks = read_tasks(sources, found)
    found.raise_if_any()
    if not tasks:
        fix = "put them in tasks/, as <case>.json or in the dataset's own layout."
        raise InputError(Problem(job.folder / "tasks", "", f"track '{track}' has answers but no tasks.", fix))
    scored = _grade_track(track, tasks, paths, job, store, found)
    if found.found:
        store.save_unfinished(scored)
        found.raise_if_any()

    # 3. Save them.
    store.save(scored, inputs, found.notes)
    problems.notes += found.notes
    return scored


def _grade_track(
    track: str,
    tasks: dict[str, Task],
    paths: list[Path],
    job: ScoringJob,
    store: ScoreStore,
    problems: Problems,
) -> ScoredTrack:
    settings = job.settings_of(track)
    scorer, stamp = open_scorer(scorer_name(settings, tasks), settings.scorer_hash, track, job.folder)
    scored = ScoredTrack(stamp, scorer.track_defaults())

    by_case: dict[str, list[Answer]] = {}
    for answer in read_answers(paths, tasks, problems):
        by_case.setdefault(answer.case, []).append(answer)
    models = dict.fromkeys(answer.model for case in tasks for answer in by_case.get(case, []))
    if unknown := [case for case in by_case if case not in tasks]:
        problems.note(f"Track '{track}' has no task {name_some(unknown)}, so those answers are left out.")
    scored.orphans = [
        OrphanAnswer(
            case=case,
            model=answer.model,
            run=answer.run,
            archived=answer.archived,
            is_private=answer.is_private,
        )
        for case in unknown
        for answer in by_case[case]
    ]

    with progress(f"Scoring {track}", len(tasks)) as advance:
        for case, task in tasks.items():
            with problems.collecting():
                grader = CaseGrader(track, task, scorer, stamp, job, store)
                checked = scored.tasks[case] = grader.checked
                for answer in by_case.get(case) or _unasked(task, checked, models):
                    scored.trials.append(grader.trial(answer))
                if checked.doubt:
                    problems.note(f"{task.file}: task '{case}' {checked.doubt}")
            store.save_now_and_then(scored)
            advance()
    scored.defaults["groups"] = _groupings(scored.tasks.values())
    return scored


def _unasked(task: Task, checked: CheckedTask, models: Iterable[str]) -> list[Answer]:
    """A faulty task that nobody was asked is blocked for every model, and so leaves them all ranked."""
    if not checked.is_blocked:
        return []
    record = {"status": Status.BLOCKED}
    return [Answer(task.case, model, FIRST_RUN, task.file, task.line, record) for model in models]


def _groupings(tasks: Iterable[CheckedTask]) -> list[str]:
    """Those that split the cases, and so earn columns on the board."""
    groups: dict[str, set[str]] = {}
    for task in tasks:
        for grouping, group in task.groups.items():
            groups.setdefault(grouping, set()).add(group)
    return [grouping for grouping, seen in groups.items() if len(seen) > 1]
