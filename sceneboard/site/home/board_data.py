"""What a board's script needs and its table does not say. The host does not compress, so it is terse."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple, NotRequired, TypedDict

from sceneboard.model.metric import SCORE_ID, Metric
from sceneboard.site.charts.bars import span
from sceneboard.site.home.addresses import explorer_address
from sceneboard.site.home.chart_choices import ChartChoice
from sceneboard.site.home.table import BoardTable, TableColumn
from sceneboard.standings.board import Board, Figure, Model, Row
from sceneboard.standings.figures import as_decimal, figure

_TOOLTIP_DIGITS = 3


class PlotData(TypedDict):
    """A column as bars or dots. Positions are in percent."""

    title: str
    form: str
    zero: float
    ticks: list[tuple[float, str]]
    at: list[float | None]
    """For each row."""


class ColumnData(TypedDict):
    name: str
    unit: str
    ranks: list[int]
    """Each row's, at full precision, from 1 for the best. 0 is no figure."""
    inTooltip: bool
    plot: NotRequired[PlotData]
    finer: NotRequired[list[str]]
    """For each row, its figure to three significant digits, or '' where the table has them already."""


class UnrankedData(TypedDict):
    """A model that the filters can find, though it has no row."""

    label: str
    id: str
    """'' where it is the label."""
    provider: str
    open: bool
    reason: str


class ChartData(TypedDict):
    title: str
    values: list[str]
    """Its option on each switch."""
    x: str
    """A key of `columns`, as `y` is."""
    y: str


class BoardData(TypedDict):
    address: str
    """Of the track in the explorer, or ''."""
    labels: list[str]
    ids: list[str]
    """'' where it is the label."""
    scores: list[str]
    """At full precision."""
    providers: dict[str, list[int]]
    """The rows of each, as in `open` and `notes`."""
    open: list[int]
    notes: dict[str, list[int]]
    """How a score or a cost was come by, or why there is no cost."""
    columns: dict[str, ColumnData]
    """By `data-column`."""
    costs: dict[str, str]
    """The statistic of each cost column, by its key."""
    charts: list[ChartData]
    unranked: list[UnrankedData]


BROWSER_TYPES = (BoardData,)


class ScoreBar(NamedTuple):
    """A score's bar and the ends of its whisker, in percent of the scale."""

    length: float
    start: float
    low: float | None = None
    high: float | None = None


def board_data(board: Board, table: BoardTable, charts: list[ChartChoice], drawn: set[str]) -> BoardData:
    """`drawn` has the keys of the columns that the page may draw as bars or dots."""
    rows, keys = board.rows, {column.id: column.key for column in table.columns}
    return {
        "address": explorer_address(board.id) if board.results else "",
        "labels": [row.model.label for row in rows],
        "ids": [_id_unless_label(row.model) for row in rows],
        "scores": [row.exact_text for row in rows],
        "providers": _rows_by_text(row.model.config.provider for row in rows),
        "open": [at for at, row in enumerate(rows) if row.model.config.open_weights],
        "notes": _rows_by_text(row.notes[SCORE_ID].text if SCORE_ID in row.notes else "" for row in rows)
        | (_rows_by_text(map(_cost_note, rows)) if "cost" in keys.values() else {}),
        "columns": {own.key: _column_data(rows, own, own.key in drawn) for own in table.columns},
        "costs": {own.key: own.metric.aggregate for own in table.others if not own.source},
        "unranked": [
            {
                "label": each.model.label,
                "id": _id_unless_label(each.model),
                "provider": each.model.config.provider,
                "open": bool(each.model.config.open_weights),
                "reason": each.reason,
            }
            for each in board.excluded
        ],
        "charts": [
            {
                "title": choice.title,
                "values": choice.values,
                "x": keys.get(choice.chart.against.id, "score"),
                "y": keys.get(choice.chart.metric.id, "score"),
            }
            for choice in charts
        ],
    }


def bar_shape(board: Board, row: Row) -> ScoreBar:
    """Where the row's bar and whisker lie on the board's scale, for a snapshot's own home/bars.html."""
    bar = span(board.scale, row.score.value)
    if not row.interval:
        return ScoreBar(bar.length, bar.start or 0)
    whisker = span(board.scale, row.interval.low, row.interval.high)
    return ScoreBar(bar.length, bar.start or 0, whisker.start, whisker.end)


def _column_data(rows: list[Row], column: TableColumn, is_drawn: bool) -> ColumnData:
    source, plot = column.source, column.plot
    data: ColumnData = {
        "name": column.full_name,
        "unit": "" if column.metric.currency_sign else column.metric.unit,
        "ranks": [row.places.get(column.id, 0) for row in rows],
        "inTooltip": not (
            column.is_of_one_track or (source and (source.kind == "group" or source.is_optional))
        ),
    }
    figures = [row.figures.get(column.id) for row in rows]
    # An amount such as a cost spans factors of ten, so fixed decimals leave the small ones with few digits.
    if column.metric.unit and any(finer := [_finer_text(column.metric, own) for own in figures]):
        data["finer"] = finer
    if is_drawn:
        data["plot"] = {
            "title": column.plot_title,
            "form": plot.form,
            "zero": plot.zero,
            "ticks": [(tick.at, tick.text) for tick in plot.ticks],
            "at": [plot.at(own.value) if own else None for own in figures],
        }
    return data


def _finer_text(metric: Metric, shown: Figure | None) -> str:
    """'$0.00412' for a cost that shows as '<$0.01'. '' if more digits would add nothing."""
    if not shown:
        return ""
    exact = as_decimal(shown.value).normalize()
    decimals = min(_TOOLTIP_DIGITS - 1 - exact.adjusted(), -int(exact.as_tuple().exponent))
    if decimals <= metric.shown_decimals:
        return ""
    return figure(replace(metric, decimals=decimals), shown.value).text


def _id_unless_label(model: Model) -> str:
    return "" if model.id == model.label else model.id


def _cost_note(row: Row) -> str:
    return row.cost.note if row.cost.figures else f"No cost. {row.cost.note}".strip()


def _rows_by_text(texts: Iterable[str]) -> dict[str, list[int]]:
    rows: dict[str, list[int]] = {}
    for at, text in enumerate(texts):
        if text:
            rows.setdefault(text, []).append(at)
    return rows
