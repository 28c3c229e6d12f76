"""Reads a pattern such as results/{model}.json#scores/{case}, which says where results are and whose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from sceneboard.problems import InputError, Problem
from sceneboard.snapshot.columns import KEYS
from sceneboard.snapshot.marks.spellings import read_key

METRIC = "metric"
PRIVATE = "private"
_NAMES = (*KEYS, METRIC)
_WILD = re.compile(r"(\*|\{\w*\})")
_INSIDE = re.compile(r"(?<=\.json)#", re.IGNORECASE)

Ids = dict[str, str]
"""What stood in the place of each name in braces."""


class Place(NamedTuple):
    value: object
    ids: Ids
    marks: list[object]
    """The value of each `private` or `is_private` key in the objects above it."""


def is_pattern(path: Path) -> bool:
    """Whether the path stands for several files, or for places inside a JSON file."""
    return not path.exists() and bool(_WILD.search(str(path)) or _INSIDE.search(str(path)))


@dataclass(frozen=True)
class ResultsPattern:
    files: Path
    steps: list[re.Pattern[str]] | None
    """The keys to follow inside each file, from its top. None if the pattern has no #."""
    names_metrics: bool

    @classmethod
    def of(cls, pattern: Path) -> "ResultsPattern":
        names = [wild[1:-1] for wild in _WILD.findall(pattern.as_posix()) if wild != "*"]
        if not set(names) <= set(_NAMES) or len(set(names)) < len(names):
            fix = f"use * and each of {', '.join(f'{{{name}}}' for name in _NAMES)} at most once."
            raise InputError(Problem(pattern, "", "this pattern cannot be read.", fix))
        files, *inside = _INSIDE.split(pattern.as_posix(), maxsplit=1)
        # A key may hold a slash, as in lab/heron.
        steps = [_as_regex(step, ".") for step in "".join(inside).split("/") if step]
        return cls(Path(files), steps if inside else None, METRIC in names)

    @property
    def table_name(self) -> str:
        """The files' own name is kept, since it may be all that names the metric: {model}/lpips.csv."""
        return f"{_WILD.sub('_', self.files.stem)}.csv"

    def matching_files(self) -> Iterator[tuple[Path, Ids]]:
        top = next(folder for folder in self.files.parents if not _WILD.search(str(folder)))
        levels = len(self.files.parts) - len(top.parts)
        regex = _as_regex(self.files.as_posix(), "[^/]")
        for path in sorted(top.glob("/".join("*" * levels))):
            match = regex.fullmatch(path.as_posix())
            if match and path.is_file() and not any(part.startswith(".") for part in path.parts[-levels:]):
                yield path, {name: unquote(text) for name, text in match.groupdict().items()}

    def places_in(self, document: object) -> list[Place]:
        """Where the steps lead. An array's keys are its positions, from 0."""
        places = [Place(document, {}, [])]
        for step in self.steps or ():
            places = [inner for place in places for inner in _step_into(place, step)]
        return places


def _step_into(place: Place, step: re.Pattern[str]) -> list[Place]:
    value, ids, outer_marks = place
    children = _children(value)
    marks = outer_marks + [child for key, child in children if read_key(key).is_mark]
    return [
        Place(child, ids | match.groupdict(), marks)
        for key, child in children
        if (match := step.fullmatch(key)) and not read_key(key).is_mark
    ]


def _as_regex(pattern: str, letter: str) -> re.Pattern[str]:
    pieces = _WILD.split(pattern)
    pieces[::2] = map(re.escape, pieces[::2])
    pieces[1::2] = [f"{letter}*" if wild == "*" else f"(?P<{wild[1:-1]}>{letter}+)" for wild in pieces[1::2]]
    return re.compile("".join(pieces), re.DOTALL)


def _children(value: object) -> list[tuple[str, object]]:
    if isinstance(value, list):
        return [(str(position), child) for position, child in enumerate(value)]
    return list(value.items()) if isinstance(value, dict) else []
