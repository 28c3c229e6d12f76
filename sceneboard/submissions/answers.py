"""Reads a submission's raw answers, and scores them against the benchmark's own tasks."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from sceneboard.cache import Cache
from sceneboard.files import mark_used
from sceneboard.files.data_files import place_of
from sceneboard.model.trial import UNFINISHED, path_id
from sceneboard.problems import Problems
from sceneboard.scoring.case_grader import CaseGrader
from sceneboard.scoring.evaluation import scoring_settings
from sceneboard.scoring.grading import scorer_name
from sceneboard.scoring.job import ScoringJob, open_scorer
from sceneboard.scoring.trials import ScoredTrack
from sceneboard.snapshot import Snapshot
from sceneboard.submissions.rules import TrackRules, Way
from sceneboard.tasks.answers import Answer, find_answers, read_answers
from sceneboard.tasks.finding import read_tasks
from sceneboard.wording import name_some


def submitted_answers(
    folder: Path, model_id: str, rules: Mapping[str, TrackRules], problems: Problems
) -> dict[str, list[Answer]]:
    """By track. An answer that speaks for another model, or of more than itself, goes to `problems`."""
    takers = [track for track, own in rules.items() if own.way is Way.ANSWERS]
    paths: dict[str, list[Path]] = defaultdict(list)
    for named, own in find_answers(folder, Problems()).items():
        track = named or (takers[0] if len(takers) == 1 else "")
        if track in takers:
            paths[track] += own
        else:
            fix = (
                f"put them in answers/<track>/, for one of {name_some(takers)}." if takers else "remove them."
            )
            problems.add(own[0].parent, "", "these answers are for no track that scores answers.", fix)

    answers = {}
    for track, own in paths.items():
        # The track's own list of cases would tell a private id from a wrong one, in what it made of a path.
        names = (path.name.split(".") for path in own if path.parent.name == model_id)
        cases = {path_id(".".join(parts[:end])) for parts in names for end in range(1, len(parts))}
        answers[track] = read_answers(own, cases, problems)
        for path in own:
            mark_used(path)
        for answer in answers[track]:
            if fault := _fault(answer, model_id):
                problems.add(answer.file, place_of(answer.line), *fault)
    return answers


def _fault(answer: Answer, model_id: str) -> tuple[str, str] | None:
    if answer.model != model_id:
        return "this answer is for another model.", f"name it answers/<case>/{model_id}.txt."
    if answer.status in UNFINISHED:
        return "a submission holds finished trials only.", "run it again, or set its status to invalid."
    if answer.record and answer.record.get("private"):
        return "a submission cannot mark a case private.", "remove `private`."
    return None


def score_submitted(
    folder: Path, answers: list[Answer], rules: TrackRules, snapshot: Snapshot, cache: Cache
) -> ScoredTrack:
    """Every answer must be to one of the track's tasks. Raises InputError for one that cannot be read."""
    job = ScoringJob(folder, scoring_settings(snapshot.config), cache)
    settings, store = job.settings_of(rules.id), job.store_of(rules.id)
    tasks = read_tasks(rules.tasks, Problems())
    scorer, stamp = open_scorer(scorer_name(settings, tasks), settings.scorer_hash, rules.id, snapshot.folder)
    scored, graders, problems = ScoredTrack(stamp, scorer.track_defaults()), {}, Problems()
    for answer in answers:
        if answer.case not in tasks:
            problems.add(answer.file, place_of(answer.line), "the track has no such task.", "leave it out.")
            continue
        if answer.case not in graders:
            graders[answer.case] = CaseGrader(rules.id, tasks[answer.case], scorer, stamp, job, store)
            scored.tasks[answer.case] = graders[answer.case].checked
        # A step may name a picture in the benchmark's frames/, which the site would then publish.
        record = answer.record and {key: value for key, value in answer.record.items() if key != "steps"}
        with problems.collecting():
            scored.trials.append(graders[answer.case].trial(answer._replace(record=record)))
    problems.raise_if_any()
    store.save(scored)
    return scored
