"""Turns stored verdicts into a build's trials, and says on each board whose verdicts they are."""

from collections import Counter

from sceneboard.cache import Cache
from sceneboard.files import contained
from sceneboard.files.json_values import clipped
from sceneboard.model.settings import TrackConfig
from sceneboard.model.trial import Status
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.scoring.job import open_scorer
from sceneboard.scoring.judged import JUDGE, JUDGING, Judged
from sceneboard.scoring.scorer import Blocked
from sceneboard.scoring.trials import ScoredTrack, ScoredTrial
from sceneboard.snapshot.reader import SnapshotFiles
from sceneboard.snapshot.site_file import site_file
from sceneboard.suites.judge.briefs import read_checklist
from sceneboard.suites.judge.entries import BUNDLE_SCORER, Docket, JudgedTrial
from sceneboard.suites.judge.records import (
    COMPARISONS,
    VERDICTS,
    PairVerdict,
    Ruling,
    Verdict,
    read_track,
    sole_judge,
    stored_tracks,
    track_folder,
    verdict_path,
)
from sceneboard.suites.judge.scorer import JudgeScorer, judged_result, outcome_without_judge, weights_of
from sceneboard.wording import counted

_RUN_IT = "Run `sceneboard score --judge MODEL"


def judged_tracks(files: SnapshotFiles, cache: Cache, problems: Problems) -> Judged:
    """The tracks that name the judge, those of bundles that have verdicts, and those of a judge's votes."""
    docket, judged, folder = Docket(files, cache), Judged(), files.folder
    with_verdicts = stored_tracks(folder, VERDICTS)
    for track in dict.fromkeys([*docket.naming_the_judge, *with_verdicts]):
        if track in docket.naming_the_judge or track in docket.bundled:
            _add_scored(judged, docket, track, problems)
    for track in stored_tracks(folder, COMPARISONS):
        _add_compared(judged, docket, track, problems)
    for spending in (folder / JUDGING / "spending").glob("*.json"):
        contained(spending, folder)
    return judged


def _add_scored(judged: Judged, docket: Docket, track: str, problems: Problems) -> None:
    folder, settings = docket.folder, docket.config.tracks.get(track, TrackConfig())
    entries, bundled = docket.entries(track), docket.bundled.get(track)
    if not entries:
        fix = "add scenes/<case>/<model>.<ext>, or pictures under outputs/<case>/<model>/."
        raise InputError(
            Problem(site_file(folder), f"tracks.{track}.scorer", "there is nothing to judge.", fix)
        )
    scorer, stamp = open_scorer(BUNDLE_SCORER if bundled else JUDGE, settings.scorer_hash, track, folder)
    defaults = bundled.defaults if bundled else scorer.track_defaults()
    scored = ScoredTrack(
        stamp, defaults | {"metric": JudgeScorer.metric, "weights": weights_of(bool(bundled))}
    )

    verdicts = read_track(folder, VERDICTS, track, Verdict)
    judge = sole_judge(list(verdicts.values()), track_folder(folder, VERDICTS, track))
    for entry in entries:
        verdict = verdicts.pop(verdict_path(folder, entry.id), None)
        scored.trials.append(_trial(docket, entry, verdict, settings.publish_answers))
    if not any(trial.metrics for trial in scored.trials):
        # Settings may name only the columns that some trial fills.
        del scored.defaults["components"], scored.defaults["weights"]
    judged.tracks[track] = scored
    judged.bundles.update(each.manifest for each in (bundled.trials if bundled else ()))
    judged.notes[track] = (
        f"**These scores are model-judged.** Overview and Detailed Alignment are the verdicts of "
        f"{_named(judge)}, on up to four views of each output. They are not comparable with the "
        "Code4Scene paper's, which come from other prompts and its own judge."
        if judge
        else "**These scores are model-judged**, and no output has a verdict yet."
    )

    counts = Counter(trial.status for trial in scored.trials)
    for status, why in ((Status.PENDING, "no verdict, or an outdated one"), (Status.BLOCKED, "no score")):
        if counts[status]:
            some = counted(counts[status], f"{status} trial")
            problems.note(f"Track '{track}' has {some}, with {why}. {_RUN_IT}`.")
    if verdicts:
        some = counted(len(verdicts), "verdict")
        problems.note(f"Track '{track}' has {some} on no trial of its own, such as {min(verdicts)}.")


def _trial(docket: Docket, entry: JudgedTrial, verdict: Verdict | None, reveal: bool) -> ScoredTrial:
    """A trial without a verdict on its files as they are now is pending."""
    trial = ScoredTrial(entry.id, str(entry.path), 0, "", {})
    evidence = entry.bundle.read_answer() if entry.bundle else None
    checklist = read_checklist(docket.folder, entry.id.case)
    if evidence is not None and (outcome := outcome_without_judge(evidence)):
        trial.grade(outcome, reveal)
    elif verdict is None or not docket.still_holds(verdict, entry.id.case, checklist):
        pass
    elif verdict.status is Status.BLOCKED:
        trial.status = Status.BLOCKED
        trial.explanation = {"kind": "blocked", "problem": "The judge gave no usable verdict."}
    elif verdict.status is Status.SCORED:
        try:
            explanation = trial.grade(judged_result(verdict, evidence), reveal)
        except Blocked as error:
            path, fix = verdict_path(docket.folder, entry.id), "delete it, and judge the trial again."
            raise InputError(Problem(path, "", f"this cannot be scored: {error}.", fix)) from error
        if reveal and (summary := verdict.judgement.get("summary")):
            explanation["response"] = f"The judge: {clipped(str(summary), 2000)}"
    return trial


def _add_compared(judged: Judged, docket: Docket, track: str, problems: Problems) -> None:
    where = track_folder(docket.folder, COMPARISONS, track)
    comparisons = list(read_track(docket.folder, COMPARISONS, track, PairVerdict).values())
    judge = sole_judge(comparisons, where)
    if judge is None:
        return
    judged.notes[track] = (
        f"**These ratings are model-judged.** {_named(judge)} compared views of two outputs at a time, "
        "in both orders. A vote is a tie unless both orders chose the same output."
    )
    # An output that has been removed cannot be compared again.
    standing = (each for each in comparisons if all((docket.folder / name).exists() for name in each.files))
    lacking = sum(
        each.status is not Status.SCORED or not docket.still_holds(each, each.case) for each in standing
    )
    if lacking:
        some = counted(lacking, "comparison")
        problems.note(f"Track '{track}' has {some} with no vote, or an outdated one. {_RUN_IT} --compare`.")


def _named(ruling: Ruling) -> str:
    """As Markdown code, so that a name stays text."""
    name, wording = (" ".join(text.replace("`", "'").split()) for text in (ruling.judge, ruling.prompt_hash))
    return f"`{name}` (prompts `{wording}`)"
