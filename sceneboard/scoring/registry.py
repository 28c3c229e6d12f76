"""Finds scorers by name, and identifies the exact code that gave a score."""

from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from sceneboard.files import json_values
from sceneboard.problems import InputError, Problem
from sceneboard.scoring.scorer import Scorer, Versioned
from sceneboard.scoring.source_hash import built_in_hash, source_hash

ENTRY_POINTS = "sceneboard.scorers"
BUILT_IN = {
    "fields": "sceneboard.suites.sciencevision.scorer:FieldsScorer",
    "grid3d": "sceneboard.suites.grid3d.scorer:GridScorer",
    "repair": "sceneboard.suites.code4scene.scorer:RepairScorer",
    "code4scene": "sceneboard.suites.code4scene.scorer:CaseScorer",
    "judge": "sceneboard.suites.judge.scorer:JudgeScorer",
}
"""By dotted name, so that a scorer's libraries load only where it is used."""
MEASURING = {
    "geometry": "sceneboard.scoring.geometry.scorer:GeometryScorer",
    "images": "sceneboard.scoring.images.scorer:ImagesScorer",
    "masks": "sceneboard.scoring.masks.scorer:MasksScorer",
}
"""The built-in scorers of files."""
DIAGNOSES = {
    "fields": "sceneboard.suites.sciencevision.explanation:diagnose",
    "grid3d": "sceneboard.suites.grid3d.explanation:diagnose",
}
"""Functions that complete a scorer's explanation. They decide no score, so no `scorer_hash` covers them."""


class ScorerStamp(NamedTuple):
    """Says exactly which code gave a score."""

    name: str
    version: str
    hash: str

    def matches(self, pin: str) -> bool:
        """Whether a track's `scorer_hash` admits this scorer. No pin admits any."""
        return not pin or pin.strip().lower() == self.hash

    def __str__(self) -> str:
        return f"{self.name} {self.version} (source {self.hash})"


class UnknownScorer(LookupError):
    def __init__(self, message: str, fix: str) -> None:
        self.message, self.fix = message, fix


def find_scorer(name: str) -> tuple[Scorer[Any], ScorerStamp]:
    """The scorer of answers of that name, and its stamp. Raises UnknownScorer."""
    scorer, stamp = find_any_scorer(name)
    if not isinstance(scorer, Scorer):
        message = f"the scorer {name!r} measures files, and takes no answers."
        raise UnknownScorer(message, "give the answers a track and a scorer of their own.")
    return scorer, stamp


@cache
def find_any_scorer(name: str) -> tuple[Versioned, ScorerStamp]:
    """A scorer of answers or of files, and its stamp. Raises UnknownScorer."""
    if not (dotted := BUILT_IN.get(name) or MEASURING.get(name)):
        scorer = _installed(name)
        return scorer, ScorerStamp(name, scorer.version, source_hash(scorer.sources()))
    scorer = resolve_name(dotted)()
    sources = [*scorer.sources(), Path(json_values.__file__)]
    return scorer, ScorerStamp(name, scorer.version, built_in_hash(sources))


def measures_files(name: str) -> bool:
    """Whether this names a scorer of files. Raises UnknownScorer."""
    return bool(name) and name not in BUILT_IN and not isinstance(find_any_scorer(name)[0], Scorer)


def _installed(name: str) -> Versioned:
    from importlib.metadata import entry_points

    points = entry_points(group=ENTRY_POINTS)
    if name not in points.names:
        known = ", ".join([*BUILT_IN, *MEASURING, *sorted(points.names)])
        fix = f"use one of {known}, or install the package that provides it."
        raise UnknownScorer(f"there is no scorer named {name!r}.", fix)
    made = points[name].load()
    if not (isinstance(made, type) and issubclass(made, Versioned) and hasattr(made, "version")):
        fix = "name a subclass of sceneboard.scoring.Scorer or ArtifactScorer that sets `version`."
        raise InputError(Problem(points[name].value, "", f"the entry point '{name}' is not a scorer.", fix))
    return made()
