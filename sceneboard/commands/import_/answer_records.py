"""Stores imported trials as records in answers/, which a build scores again and the explorer replays."""

import json
from collections import defaultdict
from glob import escape
from itertools import count
from pathlib import Path
from typing import Any

from sceneboard.cache import content_hash
from sceneboard.commands.import_.stored import read_stored, stored_path
from sceneboard.commands.import_.trial import RawAnswer, Trial
from sceneboard.commands.import_.variants import Named
from sceneboard.files.data_files import read_object
from sceneboard.model.trial import UNFINISHED, Status, path_part
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.progress import progress
from sceneboard.tasks.answers import USAGE
from sceneboard.writing import write_whole

Record = dict[str, Any]
_ENDING = ".trial.json"


def store_answers(trials: list[Named], folder: Path) -> tuple[int, int]:
    """Returns how many records were added, and how many updated. Nothing is written if any is faulty."""
    as_scores = {trial.key for trial, _ in read_stored(folder)}
    if twice := next((named.trial for named in trials if named.trial.key in as_scores), None):
        message = f"it has the score of '{twice.model}' on '{twice.case}' already, which would count twice."
        raise InputError(
            Problem(stored_path(folder), "", message, "remove those rows, or use another --track.")
        )

    problems, files, added, updated = Problems(), dict[Path, bytes](), 0, 0
    stored: dict[tuple[str, str], dict[Path, dict[Path, Record]]] = {}
    with progress("Reading answers", len(trials)) as advance:
        for named in trials:
            with problems.collecting():
                record, frames = _record(named.trial)
                if (named.track, named.model) not in stored:
                    stored[named.track, named.model] = _stored_records(named, record, folder)
                case_folder = _case_folder(named, folder)
                others = stored[named.track, named.model][case_folder]
                path = _path_for(record, others, case_folder, path_part(named.model))
                old = others.get(path)
                if old is not None and _is_finished(old) and not _is_finished(record):
                    record, frames = _with_mark_of(record, old), {}
                elif old is not None:
                    record = _with_mark_of(old, record)
                if record != old:
                    added, updated = added + (old is None), updated + (old is not None)
                    others[path] = record
                    files |= {folder / name: frame for name, frame in frames.items()}
                    files[path] = json.dumps(record).encode() + b"\n"
            advance()
    problems.raise_if_any()
    for path, data in files.items():
        write_whole(path, data)
    return added, updated


def refuse_stored_answers(trials: list[Named], folder: Path) -> None:
    """Raises InputError if a trial whose score is about to be stored is there as an answer."""
    if not (folder / "answers").is_dir():
        return
    for named in trials:
        for path in _case_folder(named, folder).glob(f"{escape(path_part(named.model))}@*{_ENDING}"):
            if read_object(path).get("origin") == named.trial.origin:
                message = "this trial is here as an answer already, so its score would count twice."
                raise InputError(Problem(path, "", message, "add --answers, or use another --track."))


def _case_folder(named: Named, folder: Path) -> Path:
    return folder / "answers" / path_part(named.track) / path_part(named.trial.case)


def _with_mark_of(replaced: Record, standing: Record) -> Record:
    """A case that either account calls private stays so."""
    return standing | {"private": True} if replaced.get("private") else standing


def _record(trial: Trial) -> RawAnswer:
    given = trial.read_answer() if trial.read_answer else RawAnswer({}, {})
    record: Record = {"origin": trial.origin, "setup": content_hash(json.dumps(trial.setup).encode())}
    if trial.status != Status.SCORED:
        record["status"] = str(trial.status)
    record |= {name: value for name in (*USAGE, "private") if (value := trial.columns.get(name)) is not None}
    if trial.score is not None:
        record["score"] = trial.score
    record |= given.record
    if "answer" not in record and "status" not in record:
        message = f"the trial of '{trial.model}' on '{trial.case}' has a score, but no answer."
        fix = "give a Harbor job with its agents' folders, or a Grid3D report; or leave out --answers."
        raise InputError(Problem("--answers", "", message, fix))
    return RawAnswer(record, given.frames)


def _stored_records(named: Named, like: Record, folder: Path) -> dict[Path, dict[Path, Record]]:
    """A model's records on a track, by their case's folder. Runs with other settings must not join them."""
    records: dict[Path, dict[Path, Record]] = defaultdict(dict)
    pattern = f"*/{escape(path_part(named.model))}@*{_ENDING}"
    for path in sorted((folder / "answers" / path_part(named.track)).glob(pattern)):
        records[path.parent][path] = record = read_object(path)
        if record.get("setup") != like["setup"]:
            message = f"'{named.model}' was run here with other settings."
            raise InputError(Problem(path, "", message, "give these runs another --model or --track."))
    return records


def _path_for(record: Record, others: dict[Path, Record], place: Path, model: str) -> Path:
    """Of the same trial; or else of one that was cancelled, which this reruns; or else of a new run."""
    same = (path for path, other in others.items() if other.get("origin") == record["origin"])
    cancelled = (path for path, other in others.items() if other.get("status") == Status.PENDING)
    new = (path for run in count(1) if (path := place / f"{model}@{run}{_ENDING}") not in others)
    return next(same, None) or next(cancelled, None) or next(new)


def _is_finished(record: Record) -> bool:
    return record.get("status") not in UNFINISHED
