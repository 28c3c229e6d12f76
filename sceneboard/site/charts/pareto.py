"""One metric against another, such as score against cost. Better is always up and to the right."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

import numpy as np

from sceneboard.model.metric import Aggregate, Metric
from sceneboard.site.charts.axes import (
    LONGEST_TICK,
    Axis,
    Tick,
    far_ticks,
    level_axis,
    level_ticks,
    linear_ticks,
    upright_axis,
)
from sceneboard.site.charts.naming import LAYOUTS, Labels, PlotLayout, label_points
from sceneboard.standings.board import Board, Model, Row
from sceneboard.standings.trade_offs import TradeOff, TradePoint, trade_off


@dataclass(frozen=True)
class Point:
    position: int
    """Of the row, in the board."""
    row: Row
    """For a variant with no row of its own, its method's best."""
    figures: TradePoint
    x: float
    y: float
    labels: Labels
    curve: int | None
    """A position in `Pareto.curves`."""
    order: tuple[int, int]
    """Its place among the points on x and on y, from the best. Filters redraw the frontier from these."""

    @property
    def on_frontier(self) -> bool:
        return self.figures.is_on_frontier

    @property
    def has_row(self) -> bool:
        return self.figures.model is not None


@dataclass(frozen=True)
class Pareto:
    metric: Metric
    """Up the page."""
    against: Metric
    """Across it."""
    points: list[Point]
    """From left to right."""
    curves: list[list[Point]]
    """The variants of each method that has several."""
    against_ticks: list[Tick]
    against_breaks: list[float]
    """Where that axis jumps to reach far values, in percent."""
    against_title: str
    score_ticks: list[Tick]
    score_breaks: list[float]
    score_factor: str
    """What was done to the scores on the axis, such as '× 1,000'; may be empty."""
    score_title: str
    heights: dict[str, int]
    missing: dict[str, list[str]]
    """The labels of the models that it cannot show, by reason."""

    @property
    def has_frontier_line(self) -> bool:
        """False where one point beats all the others."""
        return len({(point.x, point.y) for point in self.points if point.on_frontier}) > 1

    @property
    def statistic(self) -> Aggregate:
        """What tells a board's cost charts apart."""
        return self.against.aggregate

    @property
    def cost_ticks(self) -> list[Tick]:
        """What a snapshot's own templates may call `against_ticks`."""
        return self.against_ticks


def pareto_chart(
    board: Board, metric: Metric, against: Metric, layouts: Sequence[PlotLayout] = LAYOUTS
) -> Pareto | None:
    """The trade-off between any two of a board's metrics. None unless two points have both."""
    trade = trade_off(board, against.id, metric.id)
    if len(trade.points) < 2:
        return None

    # 1. Place the points.
    others, scores = [own.x.value for own in trade.points], [own.y.value for own in trade.points]
    down, across = upright_axis(metric, scores), level_axis(against, others)
    spots = [(across.at(other), down.at(score)) for other, score in zip(others, scores, strict=True)]
    left_to_right = sorted(range(len(spots)), key=spots.__getitem__)

    # 2. Join the frontier and each method's variants, and label around those lines.
    frontier = [at for at in left_to_right if trade.points[at].is_on_frontier]
    curves = {
        method: [at for at in left_to_right if trade.points[at].method == method] for method in trade.curves
    }
    joins = [pair for line in (frontier, *curves.values()) for pair in pairwise(line)]
    positions = _row_positions(board, trade)
    models: list[Model] = [board.rows[at].model for at in positions]
    shares = np.array(spots) / 100
    labels, heights = label_points(shares, models, frontier, list(curves.values()), joins, layouts)

    curve_of = {method: at for at, method in enumerate(curves)}
    orders = list(zip(_order(against, others), _order(metric, scores), strict=True))
    points = [
        Point(row, board.rows[row], own, *spots[at], labels[at], curve_of.get(own.method), orders[at])
        for at, (row, own) in enumerate(zip(positions, trade.points, strict=True))
    ]

    # 3. Mark the axes.
    factor = _score_factor(down)
    factor_text = "" if factor == 1 else f"× {factor:,f}" if factor > 1 else f"÷ {1 / factor:,f}"
    return Pareto(
        metric=metric,
        against=against,
        points=[points[at] for at in left_to_right],
        curves=[[points[at] for at in curve] for curve in curves.values()],
        against_ticks=level_ticks(against, across),
        against_breaks=across.breaks,
        against_title=_level_title(board, against, across),
        score_ticks=_score_ticks(metric, down, factor, least=min(scores)),
        score_breaks=down.breaks,
        score_factor=factor_text,
        score_title=_upright_title(metric, down, factor_text),
        heights=heights,
        missing=_missing(board, metric, against),
    )


def _row_positions(board: Board, trade: TradeOff) -> list[int]:
    of_model = {row.model.id: at for at, row in enumerate(board.rows)}
    of_method = {row.model.method: at for at, row in reversed(list(enumerate(board.rows)))}
    return [of_model[own.model.id] if own.model else of_method[own.method] for own in trade.points]


def _order(metric: Metric, values: list[float]) -> list[int]:
    return list(np.unique(-metric.sign * np.array(values), return_inverse=True)[1].tolist())


def _missing(board: Board, *metrics: Metric) -> dict[str, list[str]]:
    labels: dict[str, list[str]] = {}
    for row in board.rows:
        if lacking := next((own for own in metrics if own.id not in row.figures), None):
            note = row.notes.get(lacking.id)
            labels.setdefault((note and note.text) or "No value", []).append(row.model.label)
    return labels


def _unit_and_spacing(metric: Metric, axis: Axis) -> str:
    unit = f" in {metric.unit}" if metric.unit else ""
    breaks = ("", ", with a break in the axis", ", with two breaks in the axis")[len(axis.breaks)]
    return unit + (", log scale" if axis.logarithmic else "") + breaks


def _upright_title(metric: Metric, axis: Axis, factor: str) -> str:
    direction = ", lower at the top" if metric.lower_is_better else ""
    return f"{metric.name} {factor}".strip() + _unit_and_spacing(metric, axis) + direction


def _level_title(board: Board, metric: Metric, axis: Axis) -> str:
    better = "cheaper" if metric.currency_sign and metric.lower_is_better else metric.better
    is_cost = metric in board.against
    quantity = f"{metric.aggregate.capitalize()} {metric.in_sentence} per case" if is_cost else metric.name
    return f"{quantity}{_unit_and_spacing(metric, axis)}. {better.capitalize()} is to the right."


def _score_factor(axis: Axis) -> Decimal:
    """1, so that the axis reads as the table does, or a power of 1,000 where 0.00025 would be too long."""
    if axis.logarithmic or all(len(tick.text) <= LONGEST_TICK for tick in linear_ticks(axis, most=8)):
        return Decimal(1)
    return Decimal(1).scaleb(-3 * (Decimal(max(abs(axis.start), abs(axis.end))).adjusted() // 3))


def _score_ticks(metric: Metric, axis: Axis, factor: Decimal, least: float) -> list[Tick]:
    """The margins may reach past the possible scores, where a tick would mislead."""
    if axis.logarithmic:
        return level_ticks(metric, axis)
    ends = metric.range or (0 if least >= 0 else -np.inf, np.inf)
    top, bottom = sorted(axis.at(end) for end in ends)
    ticks = [tick for tick in linear_ticks(axis, factor, most=8) if top <= tick.at <= bottom]
    return ticks + far_ticks(metric, axis, factor)
