"""Gives the rows of a board of ratings their intervals, rank ranges and gaps to the leader."""

from dataclasses import replace

import numpy as np

from sceneboard.model.metric import Metric
from sceneboard.standings.board import Board, Gap, Interval, Row
from sceneboard.standings.figures import Floats, figure
from sceneboard.standings.scales import scale_for
from sceneboard.standings.uncertainty import intervals_from
from sceneboard.standings.verdicts import rank_ranges, told_apart
from sceneboard.standings.votes.ratings import Ratings, Spread


def with_sureness(board: Board, models: list[str], ratings: Ratings) -> Board:
    """`models` are the ids in the order of `ratings`."""
    intervals = _intervals(ratings.values, ratings.spread, board.metric)
    if not any(intervals):
        return board
    beats = told_apart(ratings.p_values(), ratings.values)
    ranges = rank_ranges(beats)

    positions = {model: at for at, model in enumerate(models)}
    leader = positions[board.rows[0].model.id]
    gaps = ratings.values - ratings.values[leader]
    gap_spread = ratings.gap_spread(np.arange(len(models)), np.full(len(models), leader))
    gap_intervals = _intervals(gaps, gap_spread, board.metric)

    def completed(row: Row) -> Row:
        at = positions[row.model.id]
        behind = figure(board.metric, gaps[at])
        gap = None if at == leader else Gap(behind, gap_intervals[at], bool(beats[leader, at]))
        return replace(row, interval=intervals[at], rank_range=ranges[at], gap=gap)

    ends = [end for interval in intervals if interval for end in (interval.low, interval.high)]
    return replace(board, rows=list(map(completed, board.rows)), scale=scale_for([*ends, *ratings.values]))


def _intervals(centres: Floats, spread: Spread, metric: Metric) -> list[Interval | None]:
    reach = spread.reach
    return intervals_from(metric, np.array([centres - reach, centres + reach]), spread.standard_error)
