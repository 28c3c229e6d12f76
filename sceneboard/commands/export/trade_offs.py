"""Draws the page's trade-off charts for print, laid out by the page's own code.

Colour is never the only sign: a curve has its own marker and dashes, and the frontier is a broad band.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import pairwise

from sceneboard.commands.export.markers import dashes_of, draw_legend, draw_marker
from sceneboard.model.metric import COSTS
from sceneboard.site.charts.lettering import shortened, text_width
from sceneboard.site.charts.naming import PlotLayout
from sceneboard.site.charts.pareto import Pareto, Point, pareto_chart
from sceneboard.site.colours import legible
from sceneboard.site.exports import SAMPLE_NOTE
from sceneboard.site.exports.file_names import file_stems
from sceneboard.site.exports.sketch import (
    COLUMN,
    INK,
    LINE_HEIGHT,
    MUTED,
    PAGE,
    PAPER,
    RULE,
    SMALL_SIZE,
    Sketch,
    wrapped,
)
from sceneboard.site.home.chart_choices import ChartChoice, chart_choices
from sceneboard.site.providers import Look
from sceneboard.standings.board import Board
from sceneboard.wording import counted, name_some

_LAYOUT = "print"
_ROOM_AT = {COLUMN: ((230, 400), 40, 150), PAGE: ((280, 460), 80, 240)}
"""By a figure's width: the `heights`, `most_labels` and `longest_label` of its `PlotLayout`."""
_CROWD = 15
_LABEL_CONTRAST = 8
"""More than a screen needs, since a printer makes small grey text of dots."""
_ANCHORS = {1: "start", 0: "middle", -1: "end"}
_BAND = "#d4d5d8"

Spot = Callable[[Point], tuple[float, float]]


def trade_off_charts(board: Board, looks: Mapping[str, Look], is_sample: bool) -> dict[str, Sketch]:
    """By a name such as 'psnr-vs-size'. A crowded chart also has a '-wide' one, for two columns."""
    choices, _ = chart_choices(board)
    names = file_stems(_name(choice.chart) for choice in choices)
    sketches = {}
    for choice in choices:
        name, narrow = names[_name(choice.chart)], _laid_out(board, choice, COLUMN)
        sketches[name] = _chart(narrow, looks, COLUMN, is_sample)
        if len(choice.chart.points) > _CROWD or _unnamed(narrow.chart):
            sketches[f"{name}-wide"] = _chart(_laid_out(board, choice, PAGE), looks, PAGE, is_sample)
    return sketches


def _laid_out(board: Board, choice: ChartChoice, width: int) -> ChartChoice:
    """The page's labels must suit a range of widths. Print has one, and no tooltips, so it names more."""
    left, right = _plot_span(choice.chart, width)
    layout = PlotLayout(_LAYOUT, right - left, right - left, *_ROOM_AT[width])
    chart = pareto_chart(board, choice.chart.metric, choice.chart.against, [layout])
    return replace(choice, chart=chart or choice.chart)


def _plot_span(chart: Pareto, width: float) -> tuple[int, int]:
    return round(max((text_width(tick.text) for tick in chart.score_ticks), default=0)) + 6, round(width) - 2


def _name(chart: Pareto) -> str:
    """Of the ids' telling parts: 'track:garden:metric:psnr' gives 'garden-psnr'."""
    up, across = (":".join(own.id.split(":")[1::2]) or own.id for own in (chart.metric, chart.against))
    return f"{up}-vs-{across}"


def _chart(choice: ChartChoice, looks: Mapping[str, Look], width: int, is_sample: bool) -> Sketch:
    chart, sketch = choice.chart, Sketch(choice.title, width)
    spot = _draw_axes(sketch, choice)

    def colour(point: Point) -> str:
        return looks[point.row.model.id].colour

    frontier = [spot(point) for point in chart.points if point.on_frontier]
    sketch.line(frontier, _BAND, stroke_width=6, stroke_linejoin="round", stroke_linecap="round")
    for at, curve in enumerate(chart.curves):
        sketch.line(map(spot, curve), colour(curve[0]), stroke_width=1.3, stroke_dasharray=dashes_of(at))
    for point in chart.points:
        _draw_label(sketch, point, spot(point), colour(point) if chart.curves else INK)
    for point in chart.points:
        draw_marker(sketch, spot(point), point.curve, colour(point), is_hollow=not point.has_row)

    draw_legend(sketch, [curve for curve in chart.curves if not _is_named(curve)], colour)
    sketch.footer([*_key(chart), *([SAMPLE_NOTE] if is_sample else [])], left=1)
    return sketch


def _draw_axes(sketch: Sketch, choice: ChartChoice) -> Spot:
    """Returns where a point lies in them."""
    chart = choice.chart
    _, _, track = choice.title.partition(f" against {chart.against.in_sentence}")
    sketch.text(shortened(chart.score_title + track, sketch.width - 2), 1, 8)
    (left, right), height = _plot_span(chart, sketch.width), chart.heights[_LAYOUT]
    top, bottom = 22, 22 + height

    def place(x: float, y: float) -> tuple[float, float]:
        return left + (right - left) * x / 100, top + height * y / 100

    for tick in chart.score_ticks:
        sketch.line([place(0, tick.at), place(100, tick.at)], RULE, stroke_width=0.75)
        sketch.text(tick.text, left - 5, place(0, tick.at)[1], "end", fill=MUTED, font_size=SMALL_SIZE)
    ticks = sorted(chart.against_ticks, key=lambda tick: tick.at)
    has_room = all(
        (right - left) * (b.at - a.at) / 100 > text_width(a.text + b.text) / 2 + 2 for a, b in pairwise(ticks)
    )
    for tick in ticks:
        sketch.line([place(tick.at, 0), place(tick.at, 100)], RULE, stroke_width=0.75)
        if not tick.minor or has_room:
            x = min(place(tick.at, 0)[0], sketch.width - text_width(tick.text) / 2)
            sketch.text(tick.text, x, bottom + 10, "middle", fill=MUTED, font_size=SMALL_SIZE)
    for at in chart.score_breaks:
        sketch.line([place(0, at), place(100, at)], MUTED, stroke_dasharray="5 4")
    for at in chart.against_breaks:
        sketch.line([place(at, 0), place(at, 100)], MUTED, stroke_dasharray="5 4")
    sketch.line([place(0, 100), place(100, 100)], MUTED)
    sketch.height = bottom + 19
    for line in wrapped(chart.against_title, sketch.width):
        sketch.text(line, sketch.width / 2, sketch.height + LINE_HEIGHT / 2, "middle")
        sketch.height += LINE_HEIGHT
    sketch.height += 4
    return lambda point: place(point.x, point.y)


def _draw_label(sketch: Sketch, point: Point, at: tuple[float, float], colour: str) -> None:
    (x, y), shade = at, legible(colour, [PAPER], _LABEL_CONTRAST)
    for placement, text in point.labels:
        if placement.leader:
            sketch.line([at, (x + placement.leader[0], y + placement.leader[1])], MUTED, stroke_width=0.6)
        weight = 600 if point.on_frontier else None
        anchor = _ANCHORS[placement.side]
        # A veil, so that a line that passes behind the name does not strike it out.
        width = text_width(text)
        box = {"x": x + placement.x + (placement.side - 1) * width / 2, "y": y + placement.y - 6}
        sketch.shape("rect", **box, width=width, height=12, fill=PAPER, fill_opacity=0.7)
        sketch.text(text, x + placement.x, y + placement.y, anchor, fill=shade, font_weight=weight)


def _is_named(points: list[Point]) -> bool:
    return any(point.labels for point in points)


def _unnamed(chart: Pareto) -> list[list[Point]]:
    """The curves and lone points that have no label."""
    lone = [[point] for point in chart.points if point.curve is None]
    return [points for points in (*chart.curves, *lone) if not _is_named(points)]


def _key(chart: Pareto) -> list[str]:
    has_band = sum(point.on_frontier for point in chart.points) > 1
    key = ["The grey band joins the points that no other beats on both."] if has_band else []
    if not all(point.has_row for point in chart.points):
        key.append("Hollow points are variants with no row in the table.")
    is_of_cost = chart.against in COSTS.values()
    if is_of_cost and any(point.row.cost.basis in ("estimated", "mixed") for point in chart.points):
        key.append("Some costs are estimated from tokens.")
    if lone := sum(points[0].curve is None for points in _unnamed(chart)):
        key.append(f"{counted(lone, 'point')} had no room for a name.")
    for reason, labels in chart.missing.items():
        key.append(f"Not shown: {name_some(labels, 3)} ({reason[:1].lower()}{reason[1:]}).")
    return key
