"""One imported trial, and what every importer needs to make one."""

import json
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sceneboard.files import read_text
from sceneboard.problems import InputError, Problem
from sceneboard.snapshot.tables.layout import MOST_MEGABYTES
from sceneboard.snapshot.tables.records import parse_json
from sceneboard.wording import name_some


@dataclass(frozen=True)
class Trial:
    track: str
    model: str
    case: str
    origin: str
    """Tells this run from the case's other runs, and stays the same when it is imported again."""
    status: str
    score: float | None = None
    columns: dict[str, Any] = field(default_factory=dict)
    """More of the table's columns. None is a blank."""


def load_json(path: Path) -> Any:
    return parse_json(read_text(path, MOST_MEGABYTES), path, decoder=json.JSONDecoder())


@contextmanager
def expecting(path: Path, kind: str) -> Iterator[None]:
    """Report a file of the wrong shape as bad input."""
    try:
        yield
    except (AttributeError, IndexError, KeyError, TypeError, ValueError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else str(error)
        raise InputError(
            Problem(path, "", f"this is not a whole {kind}: {cause}.", "copy or export it again.")
        ) from error


def chosen_metric(values: Mapping[str, Any], wanted: str, path: Path) -> Any:
    if wanted in values or (len(values) == 1 and not wanted):
        return values[wanted or next(iter(values))]
    message = f"it has the scores {name_some(values, 10)}" + (f", but not '{wanted}'." if wanted else ".")
    raise InputError(Problem(path, "", message, "choose one with --metric."))


def finite(value: Any) -> float | None:
    return None if value is None or not math.isfinite(float(value)) else float(value)
