"""Lays out a track's best score over time."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from sceneboard.site.charts.axes import Tick, fitted_axis, linear_ticks
from sceneboard.standings.board import Board, Row
from sceneboard.standings.notes import date_text

_LEAST_STEP = 2
"""In percent of the width. Points that would be closer than this are spread evenly instead."""


@dataclass(frozen=True)
class Edition:
    """A track's board in one round, or today."""

    label: str
    date: datetime.date | None
    address: str
    board: Board

    @property
    def leaders(self) -> list[Row]:
        return [row for row in self.board.rows if row.rank == self.board.rows[0].rank]

    @property
    def date_text(self) -> str:
        return date_text(self.date) if self.date else ""


@dataclass(frozen=True)
class Milestone:
    """An edition on the chart. Positions are in percent, from the top left."""

    edition: Edition
    x: float
    y: float
    has_new_terms: bool
    """Whether the rules or the number of cases differ from the one before's."""


@dataclass(frozen=True)
class History:
    editions: list[Edition]
    """The oldest first."""
    points: list[Milestone]
    """Empty where scores of different rounds cannot be compared."""
    ticks: list[Tick]
    is_by_date: bool

    @property
    def steps(self) -> list[tuple[Milestone, Milestone]]:
        return list(pairwise(self.points))


def history_of(editions: list[Edition]) -> History:
    """Only editions that measure what the last one does are drawn."""
    last = editions[-1].board
    drawn = [edition for edition in editions if _measure(edition.board) == _measure(last)]
    # A rating or a mean rank says only how a model stood among those of its own round.
    if len(drawn) < 2 or last.kind == "votes" or last.rank_weights or last.config.combine_ranks:
        return History(editions, [], [], False)
    values = [edition.board.rows[0].score.value for edition in drawn]
    axis = fitted_axis(values)
    axis = axis if last.metric.lower_is_better else axis.flipped()
    by_date = _by_date([edition.date for edition in drawn])
    across = by_date or [100 * at / (len(drawn) - 1) for at in range(len(drawn))]
    points = [
        Milestone(edition, round(x, 2), axis.at(value), _terms(edition.board) != _terms(before.board))
        for edition, before, x, value in zip(drawn, [drawn[0], *drawn], across, values, strict=False)
    ]
    return History(editions, points, linear_ticks(axis), bool(by_date))


def _measure(board: Board) -> object:
    return board.metric.name, board.metric.better, board.metric.unit, bool(board.rank_weights)


def _terms(board: Board) -> object:
    rules = board.config
    return (
        board.case_count,
        rules.weights,
        rules.combine,
        rules.missing,
        rules.blocked,
        board.metric.aggregate,
    )


def _by_date(dates: Sequence[datetime.date | None]) -> list[float]:
    days = [date.toordinal() for date in dates if date]
    if len(days) < len(dates) or days[-1] <= days[0]:
        return []
    across = [100 * (day - days[0]) / (days[-1] - days[0]) for day in days]
    return across if all(later - earlier >= _LEAST_STEP for earlier, later in pairwise(across)) else []
