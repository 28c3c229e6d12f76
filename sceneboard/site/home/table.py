"""Lays out a board's table: its columns and their headings, what is drawn, and who is marked as best."""

from dataclasses import dataclass
from itertools import groupby

from sceneboard.model.metric import COSTS, Metric
from sceneboard.site.charts.bars import RankPlot, rank_plot
from sceneboard.standings.board import Board, Column, Row
from sceneboard.standings.scales import scale_for

MARKED_PLACES = 3
_MOST_BESIDE_A_PLOT = 8
"""With more figures than this in a row, they need the whole width."""


@dataclass(frozen=True)
class TableColumn:
    """A column of figures."""

    key: str
    """Its `data-column`: 'score' for the one that ranks, 'cost' for the track's cost, else its id."""
    metric: Metric
    source: Column | None
    """None for a cost."""
    detail: str
    """Under its name: the unit, or such as 'weight 0.2'."""
    is_optional: bool
    can_rank: bool
    """False for a count, such as of votes, which has no better end."""
    plot: RankPlot
    marks: list[int]
    """For each row, its place if that is marked as one of the best, or else 0."""

    @property
    def id(self) -> str:
        """Its key in `Row.figures`."""
        return self.metric.id

    @property
    def family(self) -> str:
        return self.source.family if self.source else ""

    @property
    def is_of_one_track(self) -> bool:
        """Whether it is a metric that an overall board repeats for each of its tracks."""
        return bool(self.source and self.source.track and self.source.kind == "metric")

    @property
    def full_name(self) -> str:
        """Names it away from its grouped heading: 'Garden PSNR'."""
        if not self.source:
            return f"{self.metric.aggregate.capitalize()} {self.metric.in_sentence}"
        return f"{self.family} {self.metric.name}" if self.is_of_one_track else self.metric.name

    @property
    def plot_title(self) -> str:
        unit = f" in {self.metric.unit}" if self.metric.unit else ""
        return f"{self.full_name}{unit}, {self.metric.better} is better"


@dataclass(frozen=True)
class BoardTable:
    score: TableColumn
    others: list[TableColumn]
    is_dense: bool
    """Whether it is set tight, as in a paper, with no plot."""

    @property
    def columns(self) -> list[TableColumn]:
        return [self.score, *self.others]

    @property
    def families(self) -> list[tuple[str, list[TableColumn]]]:
        """Runs of `others` under one heading, which may be ''."""
        return [(name, list(run)) for name, run in groupby(self.others, lambda column: column.family)]

    @property
    def openers(self) -> list[str]:
        """The key of the first column under each grouped heading. It is wider, to set the groups apart."""
        return [columns[0].key for name, columns in self.families if name]

    @property
    def marked_places(self) -> int:
        """How many places are marked, in the column that marks most."""
        return max(max(column.marks) for column in self.columns)


def table_of(board: Board) -> BoardTable | None:
    """None for a board with no rows. A column in which no model has a figure is left out."""
    if not board.rows:
        return None

    def figures_of(metric: Metric) -> list[float]:
        return [row.figures[metric.id].value for row in board.rows if metric.id in row.figures]

    def column_of(key: str, metric: Metric, source: Column | None, is_optional: bool) -> TableColumn:
        values = figures_of(metric)
        if key == "score":
            plot = _score_plot(board, metric, values)
        else:
            plot = rank_plot(metric, source.scale if source else scale_for(values), values)
        can_rank = any(metric.id in row.places for row in board.rows)
        # Where the score is the only measure, the rank beside it says who is best.
        is_marked = key != "score" or bool(source and source.kind == "metric" and board.metric_columns[1:])
        marks = _marks(board.rows, metric) if can_rank and is_marked else [0] * len(board.rows)
        return TableColumn(key, metric, source, _detail(metric, source), is_optional, can_rank, plot, marks)

    ranking = next(column for column in board.table if column.id == board.ranked_by)
    others = [
        column_of(column.id, column.metric, column, column.is_optional)
        for column in board.table
        if column is not ranking and figures_of(column.metric)
    ]
    for statistic in sorted(COSTS, key=lambda statistic: statistic != board.config.cost):
        cost, is_other = COSTS[statistic], statistic != board.config.cost
        if figures_of(cost):
            others.append(column_of(cost.id if is_other else "cost", cost, None, is_other))
    has_gaps = any(row.gap for row in board.rows)
    is_dense = sum(not column.is_optional for column in others) + has_gaps > _MOST_BESIDE_A_PLOT
    return BoardTable(column_of("score", ranking.metric, ranking, False), others, is_dense)


def _score_plot(board: Board, metric: Metric, values: list[float]) -> RankPlot:
    ends = [end for row in board.rows if row.interval for end in (row.interval.low, row.interval.high)]
    # A mean rank and a rating have no zero, however widely they spread.
    has_zero = not board.rank_weights and board.kind != "votes"
    return rank_plot(metric, board.scale if has_zero else None, values, ends)


def _detail(metric: Metric, source: Column | None) -> str:
    if not source:
        return f"{metric.aggregate} per case"
    unit = "" if metric.currency_sign else metric.unit
    return ", ".join(dict.fromkeys(filter(None, (unit, source.detail))))


def _marks(rows: list[Row], metric: Metric) -> list[int]:
    """A mark that most models shared would pick out nobody, so a short column marks fewer places."""
    places = [row.places.get(metric.id, 0) for row in rows]
    known = sorted(filter(None, places))
    first_unmarked = min(known[(len(known) + 1) // 2 if known[1:] else 0], MARKED_PLACES + 1)
    return [place if place < first_unmarked else 0 for place in places]
