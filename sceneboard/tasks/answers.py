"""Finds and reads the raw answers in a snapshot's answers/ folder."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from sceneboard.cache import content_hash
from sceneboard.files import files_under
from sceneboard.files.data_files import (
    fingerprint,
    parse_object,
    place_of,
    read_answer_text,
    read_id,
    read_object,
    read_raw_lines,
)
from sceneboard.files.json_values import is_float, is_number
from sceneboard.model.trial import FIRST_RUN, STATED, UNFINISHED, Status, model_and_run, path_id, plain_id
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.wording import name_some

USAGE = ("cost", "input_tokens", "cached_tokens", "cache_write_tokens", "output_tokens", "reasoning_tokens")
_RECORD, _RECORDS = ".trial.json", ".jsonl"
_SUFFIXES = (_RECORD, _RECORDS, ".scene.json.gz", ".scene.json", ".json.gz", ".json", ".txt", ".md")


class Answer(NamedTuple):
    """One model's answer to one case: a whole file, or a record in one."""

    case: str
    model: str
    run: str
    file: Path
    line: int = 0
    record: dict[str, Any] | None = None
    """None where the whole file is the answer."""
    revision: str = ""
    """Changes whenever the answer or its record does."""

    @property
    def status(self) -> str:
        """What the record says of itself, before any scoring."""
        stated = self.record and self.record.get("status")
        return str(stated).strip().lower() if stated else Status.SCORED

    @property
    def archived(self) -> float | None:
        """The score that a finished run's record was stored with."""
        score = self.record.get("score") if self.record else None
        return None if score is None or self.status in UNFINISHED else float(score)

    @property
    def is_private(self) -> bool:
        return bool(self.record and self.record.get("private"))

    def read(self) -> Any:
        return read_answer_text(self.file) if self.record is None else self.record.get("answer")


def find_answers(folder: Path, problems: Problems) -> dict[str, list[Path]]:
    """By track, which is empty for files with no track level."""
    top = folder / "answers"
    found: dict[str, list[Path]] = {}
    strays = []
    for path in files_under(top, folder, problems):
        suffix = _suffix(path)
        levels = len(path.parts) - len(top.parts) - (1 if suffix == _RECORDS else 2)
        if suffix and levels in (0, 1):
            found.setdefault(path_id(path.parts[len(top.parts)]) if levels else "", []).append(path)
        else:
            strays.append(path)
    if strays:
        problems.note(f"These are not named as answers are, and are left out: {name_some(strays)}.")
    return found


def read_answers(paths: list[Path], cases: Collection[str], problems: Problems) -> list[Answer]:
    """One for each case, model and run. `cases` tells a case's folder from a model's."""
    answers: dict[tuple[str, str, str], Answer] = {}
    for path in paths:
        with problems.collecting():
            found = list(_answers_in(path, cases))
            if not found:
                problems.note(f"{path} holds no answers.")
            for answer in found:
                key = answer.case, answer.model, answer.run
                earlier = answers.setdefault(key, answer)
                if earlier is answer:
                    continue
                # A retry follows the attempt that failed, so that a log need only be appended to.
                if earlier.status in UNFINISHED:
                    answers[key] = _in_place_of(earlier, answer)
                elif answer.status in UNFINISHED:
                    answers[key] = _in_place_of(answer, earlier)
                else:
                    where = f"{earlier.file} {place_of(earlier.line)}".strip()
                    message = f"'{answer.model}' already has an answer to '{answer.case}', in {where}."
                    problems.add(
                        path, place_of(answer.line), message, "remove one, or give each its own run."
                    )
    return list(answers.values())


def _in_place_of(dropped: Answer, kept: Answer) -> Answer:
    """A mark of privacy outlives the attempt that made it."""
    if not dropped.is_private:
        return kept
    record = kept.record or {"answer": kept.read()}
    return kept._replace(record=record | {"private": True}, revision=kept.revision + dropped.revision)


def _suffix(path: Path) -> str:
    name = path.name.lower()
    return next((suffix for suffix in _SUFFIXES if name.endswith(suffix)), "")


def _answers_in(path: Path, cases: Collection[str]) -> Iterator[Answer]:
    suffix = _suffix(path)
    name, parent = path.name[: -len(suffix)], path.parent.name
    if suffix == _RECORDS:
        named = _named("", name, path)
        for line, data in read_raw_lines(path):
            yield _from_record(parse_object(data, path, line), named, line, content_hash(data))
        return
    if path_id(parent) not in cases and path_id(name) in cases:
        # Many tools write a folder for each model, with a file for each case.
        name, parent = parent, name
    named = _named(path_id(parent), name, path, content_hash(fingerprint([path])[0].encode()))
    yield _from_record(read_object(path), named, 0, named.revision) if suffix == _RECORD else named


def _named(case: str, subject: str, path: Path, revision: str = "") -> Answer:
    model, run = model_and_run(subject)
    return Answer(case, model, run or FIRST_RUN, path, revision=revision)


def _from_record(record: dict[str, Any], named: Answer, line: int, revision: str) -> Answer:
    """`named` holds what the file's path says, for the keys that the record leaves out."""
    path = named.file
    answer = Answer(
        plain_id(read_id(record, "case", named.case, path, line)),
        plain_id(read_id(record, "model", named.model, path, line)),
        read_id(record, "run", named.run, path, line),
        path,
        line,
        record,
        revision,
    )

    def refuse(message: str, fix: str) -> InputError:
        return InputError(Problem(path, place_of(line), message, fix))

    if answer.status not in STATED:
        raise refuse(f"{record['status']!r} is not a status.", f"use one of {', '.join(STATED)}.")
    if "answer" not in record and not record.get("status"):
        raise refuse(
            "there is no `answer`.", "add the model's answer, or a `status` that says why there is none."
        )
    for name in filter(record.__contains__, USAGE):
        value = record.get(name)
        if value is not None and not (
            is_number(value) and 0 <= value < 1e15 and (name == "cost" or value % 1 == 0)
        ):
            raise refuse(f"`{name}` is {value!r:.40}.", "write a number that is 0 or more, without quotes.")
    if record.get("private") not in (None, True, False):
        raise refuse(f"`private` is {record['private']!r:.40}.", "write true or false, without quotes.")
    if record.get("score") is not None and not is_float(record["score"]):
        raise refuse(f"`score` is {record['score']!r:.40}.", "write a number, without quotes.")
    return answer
