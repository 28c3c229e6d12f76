"""One imported trial, and what every importer needs to make one."""

import json
import math
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from sceneboard.commands.import_.setup import Setup
from sceneboard.files import read_text
from sceneboard.model.trial import UNFINISHED
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.snapshot.marks.records import mark_text
from sceneboard.snapshot.marks.spellings import is_blank, read_key, truth_of
from sceneboard.snapshot.tables.layout import MOST_MEGABYTES
from sceneboard.snapshot.tables.records import parse_json, read_json_lines
from sceneboard.wording import name_some

TABLE = "table"
"""The source of rows from a table in the snapshot's own columns."""
ALL_EPOCHS = "all"
"""Stands for the epoch in the origin of a trial that Inspect's reducer made from several."""
TOTAL = "total"
TOTAL_TOLERANCE = 0.0005
_PLAIN_JSON = json.JSONDecoder()


class RawAnswer(NamedTuple):
    record: dict[str, Any]
    """Keys of a record in answers/."""
    frames: dict[str, bytes]
    """The pictures that its steps name, by their paths in the snapshot."""


@dataclass(frozen=True)
class Trial:
    track: str
    model: str
    """As is `track`, the plain id, before any settings are added to it."""
    case: str
    origin: str
    """Tells this run from the case's other runs, and stays the same when it is imported again."""
    status: str
    score: float | None = None
    columns: dict[str, Any] = field(default_factory=dict)
    """More of the table's columns. None is a blank."""
    setup: Setup | None = None
    """None where the source does not say how the trial was run."""
    time: str = ""
    """When its source was made, in a form that sorts; or ''."""
    is_void: bool = False
    """Whether the source has ruled out the trial's score, rather than not having reached one yet."""
    track_is_given: bool = False
    """Whether the user chose the track, which is then never split."""
    read_answer: Callable[[], RawAnswer] | None = field(default=None, compare=False)
    """None where the source keeps no answers."""

    def __post_init__(self) -> None:
        for name in self.key:
            if not isinstance(name, str):
                raise TypeError(f"{name!r:.40} is not an id")

    @property
    def key(self) -> tuple[str, str, str, str]:
        return self.track, self.model, self.case, self.origin

    @property
    def source(self) -> str:
        """What the runs of one log or table have in common: the origin, less the epoch or run."""
        if self.origin.startswith(f"{TABLE}:"):
            return TABLE
        source, colon, run = self.origin.rpartition(":")
        return source if colon and (run.isdecimal() or run == ALL_EPOCHS) else self.origin

    @property
    def is_finished(self) -> bool:
        return self.status not in UNFINISHED

    @property
    def is_private(self) -> bool:
        """A log's mark is True, and a table's is 1.0."""
        return self.columns.get("private") == 1

    def marked_private(self) -> "Trial":
        return self if self.is_private else replace(self, columns=self.columns | {"private": True})


@dataclass(frozen=True)
class Request:
    """What the user asked of an import, and where its faults and notes go."""

    into: Path
    track: str
    model: str
    metric: str
    ignore: Collection[str]
    problems: Problems

    def check_total(self, path: Path, stated: float, found: float) -> None:
        """Stop unless the trials that were read add up to the total that their source states."""
        if math.isclose(stated, found, rel_tol=1e-6, abs_tol=TOTAL_TOLERANCE):
            return
        self.refuse_total(path, f"its own total is {stated:.6g}, but its trials give {found:.6g}.")

    def refuse_total(self, path: Path, message: str) -> None:
        if TOTAL in self.ignore:
            self.problems.note(f"{path}: {message} The trials are used.")
        else:
            fix = f"copy or score it again. If the trials' own scores are right, add `--ignore {TOTAL}`."
            self.problems.add(path, "", message, fix)


def sortable_time(text: str | None) -> str:
    """An ISO time in UTC, which one without a zone is taken to be."""
    if not text:
        return ""
    time = datetime.fromisoformat(text)
    return (time.astimezone(UTC) if time.tzinfo else time).strftime("%Y-%m-%dT%H:%M:%S.%f")


def load_json(path: Path) -> Any:
    with expecting(path, "JSON file"):
        return parse_json(read_text(path, MOST_MEGABYTES), path, decoder=_PLAIN_JSON)


def load_json_lines(path: Path) -> list[Any]:
    with expecting(path, "JSON Lines file"):
        return list(read_json_lines(path, _PLAIN_JSON).values())


@contextmanager
def expecting(path: Path, kind: str) -> Iterator[None]:
    """Report a file of the wrong shape as bad input."""
    try:
        yield
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else str(error)
        raise InputError(
            Problem(path, "", f"this is not a whole {kind}: {cause}.", "copy or export it again.")
        ) from error


def chosen_metric(values: Collection[str], wanted: str, path: Path) -> str:
    """The name of the score to import, of those that a trial has."""
    if wanted in values or (len(values) == 1 and not wanted):
        return wanted or next(iter(values))
    message = f"it has the scores {name_some(values, 10)}" + (f", but not '{wanted}'." if wanted else ".")
    raise InputError(Problem(path, "", message, "choose one with --metric."))


def privacy_column(metadata: Any, case: str, path: Path) -> dict[str, bool]:
    """`{"private": True}` if the metadata marks its case private. Never False, since no mark is undone."""
    marks = metadata.items() if isinstance(metadata, dict) else ()
    values = [value for key, value in marks if read_key(str(key)).is_mark and not is_blank(value)]
    if unclear := [value for value in values if truth_of(value) is None]:
        message = f"case '{case}' has {mark_text(['private'], unclear[0])}, which is neither true nor false."
        raise InputError(Problem(path, "", message, "write true or false, and export it again."))
    return {"private": True} if any(map(truth_of, values)) else {}


def finite(value: Any) -> float | None:
    return None if value is None or not math.isfinite(float(value)) else float(value)
