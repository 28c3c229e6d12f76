"""Arranges one board for the page: its charts, its filters and what the script needs to know."""

from dataclasses import dataclass
from itertools import groupby

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from sceneboard.site.charts.axes import Tick, bar_axis, linear_ticks
from sceneboard.site.charts.bars import RankPlot, rank_plot
from sceneboard.site.charts.pareto import Pareto
from sceneboard.site.home.board_data import board_data
from sceneboard.site.home.chart_choices import ChartChoice, Switch, chart_choices
from sceneboard.site.home.table import BoardTable, table_of
from sceneboard.standings.board import Board, Column, Comparison, Exclusion, Model, Row
from sceneboard.wording import counted

_POINTS_IN_THE_PAGE = 80


@dataclass(frozen=True)
class BoardView:
    board: Board
    name: str
    summary: str
    """Stands in for a description."""
    table: BoardTable | None
    """None if nobody is ranked."""
    charts: list[ChartChoice]
    """The trade-offs on offer, the default first."""
    holds_chart: bool
    """Whether the default chart is in the page itself. Any other is fetched when it is wanted."""
    switches: list[Switch]
    families: list[tuple[str, list[Column]]]
    breakdowns: list[tuple[str, list[Column]]]
    """The families of sub-scores that are also drawn side by side as bars."""
    providers: list[str]
    """Those of every board, as is `mixes_open_and_closed`, since a filter outlasts a change of track."""
    mixes_open_and_closed: bool
    has_costs: bool
    has_intervals: bool
    shared_agent: str
    """The agent that ran every model, if one did. It is then said once, not on every row."""
    script_data: Markup

    @property
    def id(self) -> str:
        return self.board.id

    @property
    def paretos(self) -> list[Pareto]:
        return [choice.chart for choice in self.charts]

    @property
    def costless(self) -> dict[str, list[str]]:
        """The labels of the models that the default chart cannot show, by reason."""
        return self.charts[0].chart.missing if self.charts else {}

    @property
    def ticks(self) -> list[Tick]:
        """For bars on the board's scale, which a snapshot's own home/bars.html may draw."""
        return linear_ticks(bar_axis(self.board.scale), self.board.bar_factor)


def board_views(boards: list[Board]) -> list[BoardView]:
    """The `view` that the templates of each board are given."""
    views: list[BoardView] = []
    models = [each.model for board in boards for each in _listed(board)]
    points = 0
    for board in boards:
        views.append(_board_view(board, models, holds_chart=points < _POINTS_IN_THE_PAGE))
        points += sum(len(chart.points) for chart in views[-1].paretos[:1])
    return views


def _listed(board: Board) -> list[Row | Exclusion]:
    return [*board.rows, *board.excluded]


def _board_view(board: Board, site_models: list[Model], holds_chart: bool) -> BoardView:
    rows = board.rows
    on_cases = f" on {counted(board.case_count, 'case')}" if board.case_count else ""
    agents = {row.model.config.agent for row in rows}
    families = [(name, list(columns)) for name, columns in groupby(board.columns, lambda c: c.family)]
    table = table_of(board)
    charts, switches = chart_choices(board)
    barred = {own.key for own in table.others if own.plot.form == "bars"} if table else set()
    breakdowns = [
        (name, columns)
        for name, columns in families
        if columns[1:]
        and all(own.kind in ("component", "group", "track") and own.id in barred for own in columns)
    ]
    drawn = {column.id for _, columns in breakdowns for column in columns}
    if table and not table.is_dense:
        drawn |= {column.key for column in table.columns if column.can_rank}
    return BoardView(
        board=board,
        name=board.name,
        summary=f"{counted(len(rows), 'model')} ranked{on_cases}.",
        table=table,
        charts=charts,
        holds_chart=holds_chart,
        switches=switches,
        families=families,
        breakdowns=breakdowns,
        providers=sorted(
            {own.config.provider for own in site_models} - {""}, key=lambda p: (p.casefold(), p)
        ),
        mixes_open_and_closed=len({own.config.open_weights for own in site_models}) == 2,
        has_costs=any(row.cost.figures for row in rows),
        has_intervals=any(row.interval for row in rows),
        shared_agent=agents.pop() if len(agents) == 1 and len(rows) > 1 else "",
        script_data=htmlsafe_json_dumps(
            table and board_data(board, table, charts, drawn), separators=(",", ":")
        ),
    )


def comparison_plots(comparison: Comparison | None) -> dict[str, RankPlot]:
    """By column id, how each track is drawn where they stand side by side."""
    if not comparison:
        return {}
    plots = {}
    for column in comparison.columns:
        values = [figures[column.id].value for _, figures in comparison.rows if column.id in figures]
        plots[column.id] = rank_plot(column.metric, column.scale, values or [0])
    return plots
