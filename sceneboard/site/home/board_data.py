"""What a board's script needs and its table does not say: the BoardData of scripts/home/board-data.js.

The host does not compress, so rows are arrays, and a text that many rows share is given once.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from sceneboard.site.charts.bars import span
from sceneboard.site.home.addresses import explorer_address
from sceneboard.standings.board import STATISTICS, Board, Column, Figure, Row


def board_data(board: Board, charted: Sequence[Column]) -> dict[str, Any]:
    """`charted` holds the sub-scores that are also drawn as bars."""
    rows = board.rows
    positions = _numbered(row.model.id for row in rows)
    texts = _numbered(text for row in rows for text in (row.model.config.provider, row.cost.note))
    return {
        "address": explorer_address(board.id) if board.results else "",
        "metric": board.config.metric,
        "parts": {column.id: column.label for column in board.columns if column.kind != "group"},
        "charted": [column.id for column in charted],
        "statistics": STATISTICS,
        "texts": list(texts),
        "orders": _orders(board),
        "rows": [
            [
                row.model.label,
                "" if row.model.id == row.model.label else row.model.id,
                texts[row.model.config.provider],
                int(row.model.config.open_weights),
                row.exact_text,
                row.bar_text,
                bar_shape(board, row),
                [_part_shape(column, row.parts.get(column.id)) for column in charted],
                [row.cost.figures[name].text if name in row.cost.figures else "" for name in STATISTICS],
                texts[row.cost.note],
                [_mask(positions[id_] for id_ in row.dominators.get(name, ())) for name in STATISTICS],
            ]
            for row in rows
        ],
    }


def bar_shape(board: Board, row: Row) -> list[float]:
    """The bar's length and start, then the whisker's ends if it has one, in percent of the scale."""
    bar = span(board.scale, row.score.value)
    if not row.interval:
        return [bar.length, bar.start or 0]
    whisker = span(board.scale, row.interval.low, row.interval.high)
    return [bar.length, bar.start or 0, whisker.start, whisker.end]


def _part_shape(column: Column, figure: Figure | None) -> list[float]:
    if not figure:
        return []
    bar = span(column.scale, figure.value)
    return [bar.length, bar.start] if bar.start else [bar.length]


def _orders(board: Board) -> dict[str, list[int | None]]:
    """By column, each row's place among the full-precision figures, from the least. None is no figure."""
    rows, statistic = board.rows, board.config.cost
    cautious_end = "high" if board.config.better == "lower" else "low"
    figures = {column.id: [row.parts.get(column.id) for row in rows] for column in board.columns}
    figures["score"] = [row.score for row in rows]
    figures["cost"] = [row.cost.figures.get(statistic) for row in rows]
    values = {key: [figure.value if figure else None for figure in found] for key, found in figures.items()}
    values["interval"] = [getattr(row.interval, cautious_end, None) for row in rows]
    values["rank"] = [row.rank for row in rows]
    return {key: _places(column) for key, column in values.items()}


def _places(values: Sequence[float | None]) -> list[int | None]:
    places = {value: at for at, value in enumerate(sorted({value for value in values if value is not None}))}
    return [None if value is None else places[value] for value in values]


def _numbered(texts: Iterable[str]) -> dict[str, int]:
    return {text: at for at, text in enumerate(dict.fromkeys(texts))}


def _mask(positions: Iterable[int]) -> str:
    """In hexadecimal, with a bit for each row."""
    return f"{sum(1 << at for at in positions):x}"
