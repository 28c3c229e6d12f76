"""The markers and dashes that tell a trade-off chart's curves apart in grey."""

import math
from collections.abc import Callable

from sceneboard.site.charts.lettering import shortened, text_width
from sceneboard.site.charts.pareto import Point
from sceneboard.site.exports.sketch import COLUMN, LINE_HEIGHT, PAPER, Sketch

_CORNERS = ((16, 0, 3.9), (4, 45, 4.9), (3, -90, 5.4), (4, 0, 5.0), (3, 90, 5.4))
"""Markers as regular shapes: how many corners, the first one's angle, and their radius."""
_DASHES = (None, "5 2.5", "1.5 2", "7 2 1.5 2")


def draw_marker(
    sketch: Sketch, at: tuple[float, float], curve: int | None, colour: str, *, is_hollow: bool = False
) -> None:
    """`curve` is a position in `Pareto.curves`. A point on no curve is round."""
    count, first, radius = _CORNERS[0 if curve is None else (curve + 1) % len(_CORNERS)]
    angles = (math.radians(first + 360 * corner / count) for corner in range(count))
    radius *= 0.7 if is_hollow else 1.1
    corners = " ".join(
        f"{at[0] + radius * math.cos(a):.1f},{at[1] + radius * math.sin(a):.1f}" for a in angles
    )
    fill, stroke = (PAPER, colour) if is_hollow else (colour, PAPER)
    sketch.shape("polygon", points=corners, fill=fill, stroke=stroke, stroke_width=1.2 if is_hollow else 0.6)


def draw_legend(sketch: Sketch, curves: list[list[Point]], colour: Callable[[Point], str]) -> None:
    """For the curves whose labels found no room."""
    x = sketch.width
    for first, *_ in curves:
        name = shortened(first.row.model.method_name or first.figures.method, COLUMN / 2)
        if x + 36 + text_width(name) > sketch.width:
            x, sketch.height = 1, sketch.height + LINE_HEIGHT
        y, dashes = sketch.height - LINE_HEIGHT / 2, dashes_of(first.curve or 0)
        sketch.line([(x, y), (x + 32, y)], colour(first), stroke_width=1.3, stroke_dasharray=dashes)
        draw_marker(sketch, (x + 16, y), first.curve, colour(first))
        sketch.text(name, x + 36, y)
        x += 46 + text_width(name)


def dashes_of(curve: int) -> str | None:
    """Five markers and four kinds of line tell twenty curves apart."""
    return _DASHES[curve % len(_DASHES)]
