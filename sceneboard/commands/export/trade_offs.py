"""Draws the page's trade-off charts for print, with the page's own points, ticks and labels.

Colour is never the only sign: a curve has its own marker and dashes, and the frontier is a broad band.
"""

import math
from collections.abc import Callable, Mapping

from sceneboard.model.metric import COSTS
from sceneboard.site.charts.lettering import shortened, text_width
from sceneboard.site.charts.pareto import Pareto, Point
from sceneboard.site.colours import TEXT_CONTRAST, legible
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

_LAYOUT_AT = {COLUMN: "s", PAGE: "m"}
"""The page's layout whose range of widths holds a figure's plot."""
_ANCHORS = {1: "start", 0: "middle", -1: "end"}
_BAND = "#d4d5d8"
_CORNERS = ((16, 0, 3.9), (4, 45, 4.9), (3, -90, 5.4), (4, 0, 5.0), (3, 90, 5.4))
"""Markers as regular shapes: how many corners, the first one's angle, and their radius."""
_DASHES = (None, "5 2.5", "1.5 2", "7 2 1.5 2")

Spot = Callable[[Point], tuple[float, float]]


def trade_off_charts(board: Board, looks: Mapping[str, Look], is_sample: bool) -> dict[str, Sketch]:
    """By a name such as 'psnr-vs-size'. A crowded chart also has a '-wide' one."""
    choices, _ = chart_choices(board)
    names = file_stems(_name(choice.chart) for choice in choices)
    sketches = {}
    for choice in choices:
        name = names[_name(choice.chart)]
        sketches[name] = _chart(choice, looks, COLUMN, is_sample)
        if len(_unnamed(choice.chart, _LAYOUT_AT[PAGE])) < len(_unnamed(choice.chart, _LAYOUT_AT[COLUMN])):
            sketches[f"{name}-wide"] = _chart(choice, looks, PAGE, is_sample)
    return sketches


def _name(chart: Pareto) -> str:
    """Of the ids' telling parts: 'track:garden:metric:psnr' gives 'garden-psnr'."""
    up, across = (":".join(own.id.split(":")[1::2]) or own.id for own in (chart.metric, chart.against))
    return f"{up}-vs-{across}"


def _chart(choice: ChartChoice, looks: Mapping[str, Look], width: int, is_sample: bool) -> Sketch:
    chart, layout, sketch = choice.chart, _LAYOUT_AT[width], Sketch(choice.title, width)
    spot = _draw_axes(sketch, choice, chart.heights[layout])

    def colour(point: Point) -> str:
        return looks[point.row.model.id].colour

    frontier = [spot(point) for point in chart.points if point.on_frontier]
    sketch.line(frontier, _BAND, stroke_width=6, stroke_linejoin="round", stroke_linecap="round")
    for at, curve in enumerate(chart.curves):
        sketch.line(map(spot, curve), colour(curve[0]), stroke_width=1.3, stroke_dasharray=_dashes(at))
    for point in chart.points:
        _draw_label(sketch, point, layout, spot(point), colour(point) if chart.curves else INK)
    for point in chart.points:
        _draw_marker(sketch, spot(point), point.curve, colour(point), is_hollow=not point.has_row)

    _draw_legend(sketch, [curve for curve in chart.curves if not _is_named(curve, layout)], colour)
    sketch.footer([*_key(chart, layout), *([SAMPLE_NOTE] if is_sample else [])], left=1)
    return sketch


def _draw_axes(sketch: Sketch, choice: ChartChoice, height: int) -> Spot:
    """Returns where a point lies in them."""
    chart = choice.chart
    _, _, track = choice.title.partition(f" against {chart.against.in_sentence}")
    sketch.text(shortened(chart.score_title + track, sketch.width - 2), 1, 8)
    left = max((text_width(tick.text) for tick in chart.score_ticks), default=0) + 6
    right, top, bottom = sketch.width - 2, 22, 22 + height

    def place(x: float, y: float) -> tuple[float, float]:
        return left + (right - left) * x / 100, top + height * y / 100

    for tick in chart.score_ticks:
        sketch.line([place(0, tick.at), place(100, tick.at)], RULE, stroke_width=0.75)
        sketch.text(tick.text, left - 5, place(0, tick.at)[1], "end", fill=MUTED, font_size=SMALL_SIZE)
    for tick in chart.against_ticks:
        sketch.line([place(tick.at, 0), place(tick.at, 100)], RULE, stroke_width=0.75)
        if not tick.minor or sketch.width > COLUMN:
            x = min(place(tick.at, 0)[0], sketch.width - text_width(tick.text) / 2)
            sketch.text(tick.text, x, bottom + 10, "middle", fill=MUTED, font_size=SMALL_SIZE)
    sketch.line([place(0, 100), place(100, 100)], MUTED)
    sketch.height = bottom + 19
    for line in wrapped(chart.against_title, sketch.width):
        sketch.text(line, sketch.width / 2, sketch.height + LINE_HEIGHT / 2, "middle")
        sketch.height += LINE_HEIGHT
    sketch.height += 4
    return lambda point: place(point.x, point.y)


def _draw_label(sketch: Sketch, point: Point, layout: str, at: tuple[float, float], colour: str) -> None:
    (x, y), shade = at, legible(colour, [PAPER], TEXT_CONTRAST + 1.5)
    for (placement, text), layouts in point.labels.items():
        if layout in layouts:
            if placement.leader:
                sketch.line([at, (x + placement.leader[0], y + placement.leader[1])], MUTED, stroke_width=0.6)
            weight = 600 if point.on_frontier else None
            anchor = _ANCHORS[placement.side]
            # A veil, so that a line that passes behind the name does not strike it out.
            width = text_width(text)
            box = {"x": x + placement.x + (placement.side - 1) * width / 2, "y": y + placement.y - 6}
            sketch.shape("rect", **box, width=width, height=12, fill=PAPER, fill_opacity=0.7)
            sketch.text(text, x + placement.x, y + placement.y, anchor, fill=shade, font_weight=weight)


def _draw_marker(
    sketch: Sketch, at: tuple[float, float], curve: int | None, colour: str, *, is_hollow: bool = False
) -> None:
    count, first, radius = _CORNERS[0 if curve is None else (curve + 1) % len(_CORNERS)]
    angles = (math.radians(first + 360 * corner / count) for corner in range(count))
    radius *= 0.7 if is_hollow else 1.1
    corners = " ".join(
        f"{at[0] + radius * math.cos(a):.1f},{at[1] + radius * math.sin(a):.1f}" for a in angles
    )
    fill, stroke = (PAPER, colour) if is_hollow else (colour, PAPER)
    sketch.shape("polygon", points=corners, fill=fill, stroke=stroke, stroke_width=1.2 if is_hollow else 0.6)


def _draw_legend(sketch: Sketch, curves: list[list[Point]], colour: Callable[[Point], str]) -> None:
    """For the curves whose labels found no room."""
    x = sketch.width
    for first, *_ in curves:
        name = shortened(first.row.model.method_name or first.figures.method, COLUMN / 2)
        if x + 36 + text_width(name) > sketch.width:
            x, sketch.height = 1, sketch.height + LINE_HEIGHT
        y, dashes = sketch.height - LINE_HEIGHT / 2, _dashes(first.curve or 0)
        sketch.line([(x, y), (x + 32, y)], colour(first), stroke_width=1.3, stroke_dasharray=dashes)
        _draw_marker(sketch, (x + 16, y), first.curve, colour(first))
        sketch.text(name, x + 36, y)
        x += 46 + text_width(name)


def _dashes(curve: int) -> str | None:
    return _DASHES[curve % len(_DASHES)]


def _is_named(points: list[Point], layout: str) -> bool:
    return any(layout in layouts for point in points for layouts in point.labels.values())


def _unnamed(chart: Pareto, layout: str) -> list[list[Point]]:
    """The curves and lone points that have no label."""
    lone = [[point] for point in chart.points if point.curve is None]
    return [points for points in (*chart.curves, *lone) if not _is_named(points, layout)]


def _key(chart: Pareto, layout: str) -> list[str]:
    key = ["The grey band joins the points that no other beats on both."]
    if not all(point.has_row for point in chart.points):
        key.append("Hollow points are variants with no row in the table.")
    is_of_cost = chart.against in COSTS.values()
    if is_of_cost and any(point.row.cost.basis in ("estimated", "mixed") for point in chart.points):
        key.append("Some costs are estimated from tokens.")
    if lone := sum(points[0].curve is None for points in _unnamed(chart, layout)):
        key.append(f"{counted(lone, 'point')} had no room for a name.")
    for reason, labels in chart.missing.items():
        key.append(f"Not shown: {name_some(labels, 3)} ({reason[:1].lower()}{reason[1:]}).")
    return key
