"""Reads and writes a snapshot's rounds/<id>.json."""

import re
from pathlib import Path
from typing import Any

import orjson
from pydantic import ValidationError

from sceneboard.files import contained
from sceneboard.files.data_files import read_object
from sceneboard.model.spelling import suggestion
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.rounds.soundness import flaws
from sceneboard.rounds.stored import FORMAT, VERSION, Round
from sceneboard.wording import name_some

FOLDER = "rounds"
_ID = re.compile(r"[A-Za-z0-9]([A-Za-z0-9._-]{0,62}[A-Za-z0-9])?")
_DEPTH_OF_A_ROW = 4
_RESTORE = "restore the file as `freeze` wrote it."


def round_path(src: Path, round_id: str) -> Path:
    """Where the round is or would be. Raises InputError for an id that no address could hold."""
    if not _ID.fullmatch(round_id):
        fix = "use up to 64 letters, digits, dots, hyphens and underscores, such as 2026-12 or v1.0."
        raise InputError(Problem(src / FOLDER, "", f"'{round_id[:80]}' cannot be a round's id.", fix))
    return src / FOLDER / f"{round_id}.json"


def read_rounds(src: Path, problems: Problems) -> list[Round]:
    """Every round of the snapshot, the oldest first."""
    rounds = []
    spellings: dict[str, Path] = {}
    for path in _round_files(src):
        with problems.collecting():
            rounds.append(_read_in_snapshot(path, src))
            if (first := spellings.setdefault(path.name.lower(), path)) != path:
                problems.add(path, "", f"many hosts cannot tell this round from {first.name}.", "keep one.")
    return in_order(rounds)


def in_order(rounds: list[Round]) -> list[Round]:
    """The oldest first."""
    return sorted(rounds, key=lambda stored: (stored.date, stored.number, stored.id))


def read_round(src: Path, round_id: str) -> Round:
    """One round of the snapshot. It needs no other file."""
    paths = {path.stem: path for path in _round_files(src)}
    if round_id not in paths:
        fix = f"{suggestion(round_id, paths)}use one of {name_some(paths, 10)}."
        fix = fix if paths else "store one with `sceneboard freeze ID`."
        raise InputError(Problem(src / FOLDER, "", f"there is no round '{round_id}'.", fix))
    return _read_in_snapshot(paths[round_id], src)


def read_round_file(path: Path) -> Round:
    """The round in a file of any name."""
    document = read_object(path)
    if document.get("format") != FORMAT:
        raise InputError(Problem(path, "", "this is not a round.", "only `sceneboard freeze` writes rounds."))
    if isinstance(version := document.get("version"), int) and version > VERSION:
        message = f"this round has version {version}, and this release reads up to version {VERSION}."
        raise InputError(Problem(path, "", message, "upgrade Sceneboard."))
    try:
        stored = Round.model_validate(document)
    except ValidationError as error:
        first = error.errors()[0]
        fix = (
            "upgrade Sceneboard, if a later release wrote it."
            if first["type"] == "extra_forbidden"
            else _RESTORE
        )
        message = f"this round cannot be read: {first['msg'].lower()}."
        raise InputError(Problem(path, ".".join(map(str, first["loc"])), message, fix)) from error
    if flaw := next(flaws(stored), None):
        raise InputError(Problem(path, "", f"this round is damaged: {flaw}.", _RESTORE))
    return stored


def round_bytes(stored: Round) -> bytes:
    """Its file, with a line for each row so that it can be reviewed."""

    def laid_out(value: Any, depth: int) -> Any:
        if depth < _DEPTH_OF_A_ROW and isinstance(value, dict):
            return {key: laid_out(item, depth + 1) for key, item in value.items()}
        if depth < _DEPTH_OF_A_ROW and isinstance(value, list):
            return [laid_out(item, depth + 1) for item in value]
        return orjson.Fragment(orjson.dumps(value))

    document = stored.model_dump(mode="json", exclude_defaults=True)
    return orjson.dumps(laid_out(document, 0), option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def _round_files(src: Path) -> list[Path]:
    paths = sorted((src / FOLDER).glob("*"))
    return [path for path in paths if path.suffix.lower() == ".json" and not path.name.startswith(".")]


def _read_in_snapshot(path: Path, src: Path) -> Round:
    stored = read_round_file(contained(path, src))
    if (expected := round_path(src, stored.id)).name != path.name:
        message = f"this is round '{stored.id}', whose address must not change."
        raise InputError(
            Problem(path, "", message, f"name it {expected.name}, or remove it if it is a copy.")
        )
    return stored
