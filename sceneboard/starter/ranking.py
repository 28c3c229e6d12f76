"""Guesses which columns of a table hold the scores, and which way is better."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from sceneboard.problems import InputError, Problem, Problems
from sceneboard.snapshot.case_facts import describes_cases
from sceneboard.snapshot.cells import number_cells
from sceneboard.snapshot.columns import SUMMARY_ROWS
from sceneboard.snapshot.spelling import fold
from sceneboard.snapshot.tables import Table
from sceneboard.starter.metrics import direction, is_expense
from sceneboard.wording import name_some

FEWEST_CASE_COLUMNS = 3
ROUNDING = 0.005
WIDEST_SPREAD = 20
"""The most that the scores of one case may be, as a multiple of another's, for them to be one metric."""


@dataclass(frozen=True)
class Ranking:
    metrics: dict[str, str]
    """The headers to rank by, each with the way that is better. Empty in a wide table."""
    better: str
    """The way that is better where there is one metric."""
    others: list[str] = field(default_factory=list)
    """The columns of numbers that are left out."""
    cases: list[str] = field(default_factory=list)
    """The headers that are cases, where each has a column."""
    doubt: str = ""


def guess_ranking(table: Table, found: Mapping[str, str], numbers: list[str]) -> Ranking:
    """Where no header names the metric, the file may: lpips.csv."""
    by_file = direction(table.path.stem) or "higher"
    if "model" not in found:
        return Ranking({}, by_file, doubt="No header names the metric, so its direction is only a guess.")
    doubt = ""
    if "score" in found:
        metrics = {found["score"]: "higher" if fold(found["score"]) == "score" else by_file}
    elif known := {header: better for header in numbers if (better := direction(header))}:
        metrics = dict(list(known.items())[:1]) if "track" in found else known
    elif "case" not in found and (cases := _case_columns(table, numbers)):
        doubt = "No header names a usual metric, so the columns' meaning and direction are only a guess."
        return Ranking({}, by_file, [header for header in numbers if header not in cases], cases, doubt)
    elif numbers:
        header = min(numbers, key=lambda header: (not _is_summary(header), describes_cases(header)))
        metrics = {header: "lower" if is_expense(header) else by_file}
        doubt = f"No header names a usual metric, so {header!r} is only a guess, and so is its direction."
    else:
        raise InputError(Problem(table.path, "header", "no column holds scores.", "add a `score` column."))
    others = [header for header in numbers if header not in metrics]
    return Ranking(metrics, next(iter(metrics.values())), others, doubt=doubt)


def ranking_notes(ranking: Ranking, tracks: Mapping[str, str]) -> list[str]:
    notes = [ranking.doubt] if ranking.doubt else []
    notes += [
        f"Ranking by {header!r}, where {better} is better." for header, better in ranking.metrics.items()
    ]
    if ranking.cases:
        notes.append(
            f"Ranking by the mean of the cases {name_some(ranking.cases)}; {ranking.better} is better."
        )
    elif not ranking.metrics:
        notes.append(f"Reading a column of scores for each model, where {ranking.better} is better.")
    for track, better in tracks.items():
        if better != ranking.better:
            notes.append(f"On the track {track!r}, {better} is better.")
    if ranking.others:
        notes.append(f"Not ranking by {name_some(map(repr, ranking.others), 8)}.")
    return notes


def _is_summary(header: str) -> bool:
    return fold(header).rstrip(".") in SUMMARY_ROWS


def _case_columns(table: Table, numbers: list[str]) -> list[str]:
    """As in a paper's table: a row for each model, several columns on one scale, and perhaps their mean."""
    values = pd.DataFrame(
        {header: number_cells(table.frame[header], table.path, Problems()) for header in numbers}
    )
    summaries = [header for header in numbers if _is_summary(header)]
    cases = [
        header
        for header in numbers
        if not (header in summaries or describes_cases(header) or is_expense(header))
    ]
    sizes = values[cases].abs().max()
    if len(cases) < FEWEST_CASE_COLUMNS or sizes.max() > WIDEST_SPREAD * sizes[sizes > 0].min():
        return []
    # An overall figure that is not their mean shows them to be its parts, weighted in some other way.
    means = values[cases].mean(axis="columns")
    gaps = values[summaries].sub(means, axis="index").abs()
    return [] if (gaps > ROUNDING * sizes.max()).any(axis=None) else cases
