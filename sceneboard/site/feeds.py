"""The files under data/, which other programs read."""

from typing import Any

import orjson

from sceneboard.site.leaderboard_csv import leaderboard_csv
from sceneboard.standings.board import Board, Column, Figures, Gap, Row, Standings
from sceneboard.standings.trade_offs import trade_off


def standings_files(standings: Standings) -> dict[str, bytes]:
    """Each file's bytes, by its path in the site. docs/numbers.md describes the formats."""
    boards = standings.boards
    tracks = leaderboard_tracks(standings)
    return {
        "data/leaderboard.json": as_json({"tracks": tracks}),
        "data/leaderboard.csv": leaderboard_csv(tracks),
        "data/pareto.json": as_json({"tracks": [_frontier(board) for board in boards]}),
        "data/leaderboard-details.json": as_json(
            {board.id: [_details(row, board) for row in board.rows] for board in boards}
        ),
        "data/case-scores.json": as_json(
            {"tracks": [scores for board in boards if (scores := _case_scores(board))]}
        ),
    }


def leaderboard_tracks(standings: Standings) -> list[dict[str, Any]]:
    """The `tracks` of a leaderboard.json."""
    return [_track(board) for board in standings.boards]


def as_json(value: object) -> bytes:
    """Compact JSON with a final newline. NumPy arrays become lists, and NaN becomes null."""
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE)


def _track(board: Board) -> dict[str, Any]:
    return {
        "id": board.id,
        "name": board.name,
        "better": board.metric.better,
        "reported": board.kind == "reported",
        "cases": board.case_count,
        "cost_statistic": board.config.cost,
        "notes": board.notes,
        "metrics": {_key(column): _metric(column) for column in _metric_columns(board)},
        "rank_by": _rank_by(board),
        "rows": [_row(row, board) for row in board.rows],
        "excluded": [{"model": out.model.id, "reason": out.reason} for out in board.excluded],
    }


def _row(row: Row, board: Board) -> dict[str, Any]:
    cost, settings = row.cost.figures.get(board.config.cost), row.model.config
    return {
        "model": row.model.id,
        "rank": row.rank,
        "score": row.score.value,
        "score_text": row.score.text,
        "cost": cost.value if cost else None,
        "cost_text": cost.text if cost else None,
        "pareto": row.dominators.get(board.config.cost) == (),
        "name": row.model.name,
        "provider": settings.provider,
        "agent": settings.agent,
        "effort": settings.effort,
        "open_weights": settings.open_weights,
        "interval": [row.interval.low, row.interval.high] if row.interval else None,
        "standard_error": row.interval.standard_error if row.interval else None,
        "rank_range": row.rank_range,
        "cost_basis": row.cost.basis,
        "cost_note": row.cost.note,
        "sub_scores": {
            column.id: row.figures[column.id].value
            for column in _sub_scores(board)
            if column.id in row.figures
        },
        "metrics": {
            _key(column): {"value": figure.value, "text": figure.text}
            for column in _metric_columns(board)
            if (figure := row.figures.get(column.id))
        },
        "method": row.model.method,
        "reported": row.is_reported or board.kind == "reported",
        "gap": row.gap and _gap(row.gap),
        "footnotes": {key: [own.text for own in footnotes] for key, footnotes in row.footnotes.items()},
        **({"provenance": str(row.provenance)} if row.provenance else {}),
    }


def _metric_columns(board: Board) -> list[Column]:
    """A board that declares no metric has its score as one."""
    return board.metric_columns or [column for column in board.table if column.kind == "score"]


def _sub_scores(board: Board) -> list[Column]:
    return [column for column in board.table if column.kind not in ("metric", "score")]


def _key(column: Column) -> str:
    """A metric has the author's id; on an overall track, after its track's. Other columns have their own."""
    if column.kind != "metric":
        return column.id
    return f"{column.track}:{column.subject}" if column.track else column.subject


def _metric(column: Column) -> dict[str, Any]:
    metric = column.metric
    return {"name": metric.name, "better": metric.better, "unit": metric.unit, "aggregate": metric.aggregate}


def _rank_by(board: Board) -> dict[str, float]:
    weights = board.rank_weights or {board.ranked_by: 1}
    return {_key(column): weights[column.id] for column in board.table if column.id in weights}


def _gap(gap: Gap) -> dict[str, Any]:
    interval = gap.interval and [gap.interval.low, gap.interval.high]
    return {"value": gap.figure.value, "text": gap.figure.text, "interval": interval, "sure": gap.is_sure}


def _frontier(board: Board) -> dict[str, Any]:
    statistic = board.config.cost
    priced = sorted(
        (row for row in board.rows if row.cost.figures), key=lambda row: row.cost.figures[statistic].value
    )
    return {
        "id": board.id,
        "cost_statistic": statistic,
        "frontier": [row.model.id for row in priced if not row.dominators[statistic]],
        "points": [
            {
                "model": row.model.id,
                "score": row.score.value,
                "cost": row.cost.figures[statistic].value,
                "pareto": not row.dominators[statistic],
                "dominators": row.dominators[statistic],
            }
            for row in priced
        ],
        "trade_offs": [_trade_off(board, x, y) for x, y in board.charts],
    }


def _trade_off(board: Board, x: str, y: str) -> dict[str, Any]:
    keys = {column.id: _key(column) for column in board.table}
    points = [
        {
            "model": point.model and point.model.id,
            "method": point.method,
            "x": point.x.value,
            "y": point.y.value,
            "pareto": point.is_on_frontier,
        }
        for point in trade_off(board, x, y).points
    ]
    return {"x": keys[x], "y": keys[y], "points": points}


def _details(row: Row, board: Board) -> dict[str, Any]:
    metrics = [(board.name, row.score.value)]
    metrics += [
        (_label(column), row.parts[column.id].value) for column in board.columns if column.id in row.parts
    ]
    metrics += [
        (f"{statistic.title()} cost / case", cost.value) for statistic, cost in row.cost.figures.items()
    ]
    return {
        "key": row.model.id,
        "name": row.model.label,
        "metrics": [{"label": label, "value": value} for label, value in metrics],
    }


def _label(column: Column) -> str:
    return f"{column.family} {column.label}" if column.kind == "metric" and column.track else column.label


def _case_scores(board: Board) -> dict[str, Any] | None:
    if board.results is None:
        return None
    results = board.results

    def by_model(figures: Figures) -> dict[str, Any]:
        return {model.id: own.copy() for model, own in zip(results.models, figures.values, strict=True)}

    return {
        "id": board.id,
        "cases": [case.id for case in results.cases],
        "scores": by_model(results.score),
        "metrics": {column.subject: by_model(results.metrics[column.id]) for column in board.metric_columns},
    }
