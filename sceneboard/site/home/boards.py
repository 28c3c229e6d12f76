"""Arranges one board for the page: its charts, its filters and what the script needs to know."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from sceneboard.site.charts.axes import Tick, bar_axis, linear_ticks
from sceneboard.site.charts.pareto import Pareto, pareto_charts
from sceneboard.site.home.addresses import explorer_address
from sceneboard.standings.board import Board, Column, Figure, Model, Row
from sceneboard.standings.notes import counted


@dataclass(frozen=True)
class BoardView:
    board: Board
    name: str
    summary: str
    """Stands in for a description."""
    addresses: list[str | None]
    """For each row, where its score leads."""
    ticks: list[Tick]
    paretos: list[Pareto]
    families: list[tuple[str, list[Column]]]
    parts: list[tuple[Model, dict[str, Figure]]]
    providers: list[str]
    mixes_open_and_closed: bool
    has_costs: bool
    has_intervals: bool
    shared_agent: str
    """The agent that ran every model, if one did. It is then said once, not on every row."""
    costless: dict[str, list[str]]
    """The labels of the models that have no cost, by reason."""
    script_data: Markup


def board_view(board: Board) -> BoardView:
    rows = board.rows
    has_costs = any(row.cost.figures for row in rows)
    costless: dict[str, list[str]] = {}
    for row in rows:
        if has_costs and not row.cost.figures:
            costless.setdefault(row.cost.note, []).append(row.model.label)
    on_cases = f" on {counted(board.case_count, 'case')}" if board.case_count else ""
    agents = {row.model.config.agent for row in rows}
    return BoardView(
        board=board,
        name=board.name,
        summary=f"{counted(len(rows), 'model')} ranked{on_cases}.",
        addresses=[
            explorer_address(board.id, models=row.model.id) if board.results else None for row in rows
        ],
        ticks=linear_ticks(bar_axis(board.scale), board.bar_factor, most=7),
        paretos=pareto_charts(board),
        families=[(name, list(columns)) for name, columns in groupby(board.columns, lambda c: c.family)],
        parts=[(row.model, row.parts) for row in rows],
        providers=sorted({row.model.config.provider for row in rows} - {""}, key=lambda p: (p.casefold(), p)),
        mixes_open_and_closed=len({row.model.config.open_weights for row in rows}) == 2,
        has_costs=has_costs,
        has_intervals=any(row.interval for row in rows),
        shared_agent=agents.pop() if len(agents) == 1 and len(rows) > 1 else "",
        costless=costless,
        script_data=htmlsafe_json_dumps(_script_data(board), separators=(",", ":")),
    )


def _script_data(board: Board) -> dict[str, Any]:
    """The BoardData of scripts/home/board-data.js. Rows are arrays, since keys would double their weight."""
    positions = {row.model.id: at for at, row in enumerate(board.rows)}
    shown = [column for column in board.columns if column.kind != "group"]
    return {
        "metric": board.config.metric,
        "parts": [column.label for column in shown],
        "rows": [
            [
                row.model.label,
                row.model.config.provider,
                int(row.model.config.open_weights),
                _rank_text(row),
                row.exact_text,
                row.interval.text if row.interval else "",
                [row.parts[column.id].text if column.id in row.parts else "–" for column in shown],
                {statistic: figure.text for statistic, figure in row.cost.figures.items()},
                row.cost.note,
                {statistic: [positions[id_] for id_ in ids] for statistic, ids in row.dominators.items()},
            ]
            for row in board.rows
        ],
    }


def _rank_text(row: Row) -> str:
    low, high = row.rank_range or (row.rank, row.rank)
    return str(row.rank) if low == high else f"{row.rank} (could be {low} to {high})"
