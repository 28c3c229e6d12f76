"""The sentences of the note under a board. They count cases but never name one, since it may be private."""

import datetime
from collections.abc import Mapping, Sequence

from sceneboard.model.metric import Metric
from sceneboard.standings.board import Board, Column, Row
from sceneboard.standings.figures import weight_text
from sceneboard.standings.uncertainty import Sample

_MONTHS = "January February March April May June July August September October November December"


def date_text(date: datetime.date) -> str:
    """In English, whatever the locale."""
    return f"{date.day} {_MONTHS.split()[date.month - 1]} {date.year}"


def formula(weights: Mapping[str, float]) -> str:
    """A weighted sum in words: '0.7 × Look + 0.3 × Fit'."""
    return " + ".join(f"{weight_text(weight)} × {label}" for label, weight in weights.items())


def in_words(names: Sequence[str], last: str = "and") -> str:
    """'a, b and c'."""
    return f" {last} ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def rounding_note(score: Metric, table: Sequence[Column] = ()) -> str:
    """Of the score and the table's metrics. Costs are rounded to the nearest cent, as their own note says."""
    metrics = [score, *(column.metric for column in table if column.kind == "metric")]
    if len({metric.name for metric in metrics}) > 1:
        nearest = list(dict.fromkeys(metric.name for metric in metrics if metric.rounding == "nearest"))
        cut = "cut toward the worse side, so that none flatters."
        if all(metric.rounding == "nearest" for metric in metrics):
            return "Figures are rounded to the nearest last digit."
        if nearest:
            return (
                f"Figures for {in_words(nearest)} are rounded to the nearest last digit. The others are {cut}"
            )
        return f"Figures are {cut}"
    if score.rounding == "nearest":
        return f"{score.better.capitalize()} is better, and scores are rounded to the nearest last digit."
    if score.lower_is_better:
        return "Lower is better, and scores are rounded up."
    return "Scores are cut, never rounded up."


def date_notes(date: datetime.date | None) -> list[str]:
    """The sentence that dates a board, if it has a date."""
    return [f"Results as of {date_text(date)}."] if date else []


def combined_date_notes(parts: Sequence[Board]) -> list[str]:
    """An overall track is as old as its tracks, so where their dates differ it gives each."""
    if len({part.date for part in parts}) == 1:
        return date_notes(parts[0].date)
    dated = (f"{date_text(part.date)} for {part.name}" for part in parts if part.date)
    return [f"Results as of {', and '.join(dated)}."]


def uncertainty_notes(sample: Sample | None, metric: Metric, rows: Sequence[Row]) -> list[str]:
    """What the whiskers and rank ranges mean, where the rows have any."""
    notes = []
    if sample and any(row.interval for row in rows):
        method = "Wilson" if (sample.binary and metric.is_share) or not sample.has_spread else "Student's t"
        if sample.aggregate == "median":
            method = "order statistics"
        elif sample.is_of_ratios:
            method += ", on a log scale"
        notes.append(f"Whiskers are 95% intervals over cases ({method}).")
    if len(rows) > 1 and any(row.rank_range for row in rows):
        notes.append("A rank range holds the ranks that paired tests on the same cases cannot rule out.")
    return notes
