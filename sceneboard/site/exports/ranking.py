"""Draws a board's ranking, with the bars or dots, whiskers and ticks of the page's table."""

import colorsys
from collections.abc import Mapping, Sequence

from sceneboard.model.submission_settings import Provenance
from sceneboard.site.charts.bars import RankPlot
from sceneboard.site.charts.lettering import shortened_apart, text_width
from sceneboard.site.colours import channels, from_hls
from sceneboard.site.exports.sketch import COLUMN, INK, LINE_HEIGHT, MUTED, PAPER, RULE, SMALL_SIZE, Sketch
from sceneboard.site.exports.table import leading_rows, provisos
from sceneboard.site.home.table import table_of
from sceneboard.site.providers import Look
from sceneboard.standings.board import Board, Row
from sceneboard.standings.notes import date_text

_ROW_HEIGHT, _BAR_HEIGHT, _GAP = 17, 11, 8
_LONGEST_NAME = 170
_SIGNS = {"*": "Reported totals.", "§": "Self-reported."}
_LEADERS, _MOST_LEADERS, _CARD_MARGIN = 5, 10, 14


def ranking_chart(board: Board, looks: Mapping[str, Look], *, is_sample: bool, top: int | None) -> Sketch:
    """For a paper, one column wide. The board must have rows."""
    sketch = Sketch(f"{board.name}: ranking", COLUMN)
    rows = leading_rows(board, top)
    _draw_rows(sketch, board, rows, looks, margin=1)
    sketch.footer([*_key(rows), *provisos(board, rows, is_sample)], left=1)
    return sketch


def leaders_card(board: Board, looks: Mapping[str, Look], *, is_sample: bool) -> Sketch:
    """The first few ranks under the track's name, for a README. The board must have rows."""
    sketch = Sketch(f"{board.name}: leaders", COLUMN + 2 * _CARD_MARGIN)
    rows = leading_rows(board, _LEADERS)[:_MOST_LEADERS]
    [name] = shortened_apart([board.name], COLUMN * 0.85)
    sketch.text(name, _CARD_MARGIN, _CARD_MARGIN + 6, font_size=14, font_weight=600)
    sketch.height = _CARD_MARGIN + 22
    _draw_rows(sketch, board, rows, looks, _CARD_MARGIN)
    date = [f"As of {date_text(board.date)}."] if board.date else []
    sketch.footer([*_key(rows), *provisos(board, rows, is_sample), *date], left=_CARD_MARGIN)
    sketch.height += _CARD_MARGIN - 4
    return sketch


def _key(rows: Sequence[Row]) -> list[str]:
    whiskers = ["Whiskers are 95% intervals."] if any(row.interval for row in rows) else []
    signs = "".join(map(_signs, rows))
    return whiskers + [f"{sign} {meaning}" for sign, meaning in _SIGNS.items() if sign in signs]


def _signs(row: Row) -> str:
    return "*" * row.is_reported + "§" * (row.provenance == Provenance.SELF_REPORTED)


def _draw_rows(
    sketch: Sketch, board: Board, rows: Sequence[Row], looks: Mapping[str, Look], margin: int
) -> None:
    table = table_of(board)
    assert table is not None
    plot = table.score.plot

    # 1. The ranks, names and figures take the room that they need, and the plot takes the rest.
    names = shortened_apart([row.model.label for row in rows], _LONGEST_NAME)
    names = [name + _signs(row) for name, row in zip(names, rows, strict=True)]
    ranks_end = margin + text_width(str(rows[-1].rank))
    left = ranks_end + max(map(text_width, names)) + 2 * _GAP
    right = sketch.width - margin - max(text_width(row.score.text) for row in rows) - _GAP
    top, bottom = sketch.height, sketch.height + _ROW_HEIGHT * len(rows) + 2

    def across(percent: float) -> float:
        return left + (right - left) * percent / 100

    # 2. The axis. Where its texts would touch, every other one is left out.
    spacing = (right - left) * abs(plot.ticks[-1].at - plot.ticks[0].at) / 100 / max(len(plot.ticks) - 1, 1)
    stride = 1 if max(text_width(tick.text) for tick in plot.ticks) + 3 < spacing else 2
    for at, tick in enumerate(plot.ticks):
        sketch.line([(across(tick.at), top), (across(tick.at), bottom)], RULE, stroke_width=0.75)
        if at % stride == 0:
            sketch.text(tick.text, across(tick.at), bottom + 9, "middle", fill=MUTED, font_size=SMALL_SIZE)
    [title] = shortened_apart([table.score.plot_title], sketch.width - 2 * margin)
    middle = min((left + right) / 2, sketch.width - margin - text_width(title) / 2)
    sketch.text(title, middle, bottom + 9 + LINE_HEIGHT, "middle")
    sketch.height = bottom + 2 * LINE_HEIGHT + 6

    # 3. The rows.
    for at, (row, name) in enumerate(zip(rows, names, strict=True)):
        y, weight = top + _ROW_HEIGHT * (at + 0.5), 600 if row.rank == 1 else None
        sketch.text(str(row.rank), ranks_end, y, "end", fill=MUTED)
        sketch.text(name, ranks_end + _GAP, y, font_weight=weight)
        sketch.text(row.score.text, sketch.width - margin, y, "end", font_weight=weight)
        _draw_score(sketch, row, plot, looks[row.model.id].colour, (left, right), y)


def _draw_score(
    sketch: Sketch, row: Row, plot: RankPlot, colour: str, span: tuple[float, float], y: float
) -> None:
    def across(value: float) -> float:
        return span[0] + (span[1] - span[0]) * plot.at(value) / 100

    x = across(row.score.value)
    if plot.form == "bars":
        start, length = min(x, across(0)), abs(x - across(0))
        # Paler under a whisker, which would be lost on a dark bar in grey.
        hue, lightness, saturation = colorsys.rgb_to_hls(*channels(colour))
        fill = from_hls(hue, max(lightness, 0.66), saturation) if row.interval else colour
        sketch.shape("rect", x=start, y=y - _BAR_HEIGHT / 2, width=length, height=_BAR_HEIGHT, fill=fill)
    else:
        sketch.line([(span[0], y), (span[1], y)], RULE, stroke_width=0.75, stroke_dasharray="1 2")
    if row.interval:
        low, high = across(row.interval.low), across(row.interval.high)
        whisker = f"M{low:.1f} {y - 3}v6m0-3H{high:.1f}m0-3v6"
        sketch.shape("path", d=whisker, fill="none", stroke=INK)
    if plot.form == "dots":
        sketch.shape("circle", cx=x, cy=y, r=4.5, fill=colour, stroke=PAPER)
