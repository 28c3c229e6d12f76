"""The files under judging/ in a snapshot. Later releases must read them as they are."""

import json
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ValidationError

from sceneboard.files import contained, files_under
from sceneboard.files.data_files import read_object
from sceneboard.model.trial import Status, TrialId, path_id, path_part
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.scoring.judged import JUDGING
from sceneboard.wording import name_some
from sceneboard.writing import write_whole

VERDICTS, COMPARISONS = "verdicts", "comparisons"
VOTES_SUFFIX = "-votes"
"""A track has votes or scores, never both, so a judge's votes on it get a track of their own."""
ANOTHER_JUDGE = "keep to one judge, or delete this folder to judge the track afresh."

Stored = TypeVar("Stored", bound=BaseModel)


class Ruling(BaseModel):
    """What a judge was asked about, and how far it has got."""

    format: Literal[1] = 1
    judge: str
    prompt_hash: str
    """Of the wording of Sceneboard's own questions."""
    sampling: dict[str, Any] = {}
    files: list[str]
    """What the judge saw, or what its views were drawn from, as paths from the snapshot's top."""
    inputs: str
    """A hash of those files, and of the case's prompt and requirements."""
    status: Literal[Status.SCORED, Status.BLOCKED, Status.PENDING] = Status.PENDING
    replies: dict[str, Any] = {}
    """By question. None is asked again once it has a reply."""
    fault: str = ""
    """Why it is blocked. It is never published."""


class Verdict(Ruling):
    """On one trial. Once it is scored, both parts have the shapes of a Code4Scene bundle's files."""

    judgement: dict[str, Any] = {}
    decisions: list[dict[str, Any]] = []


class PairVerdict(Ruling):
    case: str
    models: tuple[str, str]
    winner: Literal["model_a", "model_b", "tie"] | None = None


def track_folder(folder: Path, kind: str, track: str) -> Path:
    """`kind` is VERDICTS or COMPARISONS."""
    return folder / JUDGING / kind / path_part(track)


def stored_tracks(folder: Path, kind: str) -> list[str]:
    return [path_id(path.name) for path in sorted((folder / JUDGING / kind).glob("[!.]*/"))]


def verdict_path(folder: Path, trial: TrialId) -> Path:
    _, case, model, run = map(path_part, trial)
    return track_folder(folder, VERDICTS, trial.track) / case / f"{model}@{run}.json"


def read_track(folder: Path, kind: str, track: str, shape: type[Stored]) -> dict[Path, Stored]:
    """Every record of a track, by path. Raises InputError if any is faulty."""
    problems, records = Problems(), {}
    for path in files_under(track_folder(folder, kind, track), folder, problems):
        if path.suffix == ".json":
            with problems.collecting():
                records[path] = read_record(
                    path, folder, shape, "delete it, and run `sceneboard score --judge`."
                )
    problems.raise_if_any()
    return records


def read_record(path: Path, folder: Path, shape: type[Stored], fix: str) -> Stored:
    try:
        return shape.model_validate(read_object(contained(path, folder)))
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(Problem(path, ".".join(map(str, first["loc"])), f"{first['msg']}.", fix)) from error


def write_record(path: Path, record: BaseModel) -> None:
    write_whole(path, json.dumps(record.model_dump(mode="json"), indent=1).encode() + b"\n")


def sole_judge(rulings: list[Any], where: Path) -> Ruling | None:
    """One of those that are scored, or None. Raises InputError if they differ in judge or wording."""
    scored: list[Ruling] = [each for each in rulings if each.status is Status.SCORED]
    judges = sorted({f"{each.judge} (prompts {each.prompt_hash})" for each in scored})
    if len(judges) > 1:
        message = f"these verdicts are not comparable, since they come from {name_some(judges)}."
        raise InputError(Problem(where, "", message, ANOTHER_JUDGE))
    return scored[0] if scored else None
