"""From today's standings to a round. It takes nothing but what the stored format names."""

import datetime
import secrets
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from pydantic import BaseModel

from sceneboard import __version__
from sceneboard.problems import Problems
from sceneboard.rounds import stored
from sceneboard.rounds.cases import public_results, stored_cases
from sceneboard.snapshot import Snapshot
from sceneboard.standings.board import Board, Column, Comparison, Exclusion, Figure, Model, Row, Standings
from sceneboard.standings.price_list import PriceList
from sceneboard.standings.track_data import track_data

Part = TypeVar("Part", bound=BaseModel)


def frozen(
    snapshot: Snapshot,
    standings: Standings,
    earlier: Sequence[stored.Round],
    round_id: str,
    name: str = "",
    date: datetime.date | None = None,
) -> stored.Round:
    """The round that follows `earlier`. Its date defaults to that of its latest results, else to today."""
    salt = next((own.salt for own in earlier if own.salt), "")
    if snapshot.private_cases and not salt:
        salt = secrets.token_hex(16)
    boards = standings.boards
    entries: list[Row | Exclusion] = []
    for board in boards:
        entries += [*board.rows, *board.excluded]
    return stored.Round(
        format="sceneboard-round",
        version=1,
        id=round_id,
        name=name,
        date=date or max((board.date for board in boards if board.date), default=datetime.date.today()),
        number=1 + max((own.number for own in earlier), default=0),
        release=__version__,
        sample=snapshot.config.sample,
        salt=salt,
        models={entry.model.id: _model(entry.model) for entry in entries},
        tracks=[_track(board, snapshot, salt) for board in boards],
        comparison=_comparison(standings.comparison) if standings.comparison else None,
    )


def _fields(shape: type[Part], source: object, **others: Any) -> Part:
    """A `shape`, with each of its fields taken from `source` unless it is among `others`."""
    taken = {name: getattr(source, name) for name in shape.model_fields if name not in others}
    return shape(**taken, **others)


def _model(model: Model) -> stored.StoredModel:
    own = {"name": model.name, "label": model.label, "method_name": model.method_name}
    return _fields(stored.StoredModel, model.config, **own)


def _track(board: Board, snapshot: Snapshot, salt: str) -> stored.StoredTrack:
    config, votes = board.config, board.matchups
    # The build has already reported whatever this could find.
    data = track_data(snapshot, board.id, Problems()) if board.kind == "cases" else None
    case_scores, case_metrics = public_results(board)
    return stored.StoredTrack(
        id=board.id,
        name=board.name,
        kind=board.kind,
        date=board.date,
        description=config.description,
        note=config.note,
        notes=board.notes,
        rules=_fields(stored.StoredRules, config, zero_cost=config.zero_cost or snapshot.config.zero_cost),
        scorer=snapshot.scorers.get(board.id, ""),
        prices=_prices(board, snapshot) if data else {},
        case_count=board.case_count,
        metric=_fields(stored.StoredMetric, board.metric),
        scale=_fields(stored.StoredScale, board.scale),
        columns=list(map(_column, board.table)),
        sub_scores=[column.id for column in board.columns],
        ranked_by=board.ranked_by,
        rank_weights=board.rank_weights,
        against=[_fields(stored.StoredMetric, metric) for metric in board.against],
        charts=board.charts,
        rows=list(map(_row, board.rows)),
        excluded={out.model.id: out.reason for out in board.excluded},
        points=[_fields(stored.StoredPoint, own, figures=_figures(own.figures)) for own in board.points],
        footnotes={footnote.mark: footnote.text for footnote in board.footnotes},
        votes=stored.StoredVotes(
            models=[model.id for model in votes.models],
            wins=votes.wins.tolist(),
            ties=votes.ties.tolist(),
            percent=votes.percent.tolist(),
        )
        if votes
        else None,
        cases=stored_cases(data, board, salt) if data else None,
        case_scores=case_scores,
        case_metrics=case_metrics,
    )


def _column(column: Column) -> stored.StoredTableColumn:
    metric, scale = _fields(stored.StoredMetric, column.metric), _fields(stored.StoredScale, column.scale)
    return _fields(stored.StoredTableColumn, column, metric=metric, scale=scale)


def _row(row: Row) -> stored.StoredRow:
    gap = row.gap and stored.StoredGap(
        value=row.gap.figure.value,
        text=row.gap.figure.text,
        is_sure=row.gap.is_sure,
        interval=row.gap.interval and _fields(stored.StoredInterval, row.gap.interval),
    )
    return _fields(
        stored.StoredRow,
        row,
        model=row.model.id,
        figures=_figures(row.figures, row.places),
        interval=row.interval and _fields(stored.StoredInterval, row.interval),
        gap=gap,
        notes={name: _fields(stored.StoredNote, note) for name, note in row.notes.items()},
        footnotes={name: [footnote.mark for footnote in own] for name, own in row.footnotes.items()},
        provenance=str(row.provenance),
    )


def _figures(
    figures: Mapping[str, Figure], places: Mapping[str, int] | None = None
) -> dict[str, stored.StoredFigure]:
    return {
        name: stored.StoredFigure(value=figure.value, text=figure.text, place=(places or {}).get(name))
        for name, figure in figures.items()
    }


def _comparison(comparison: Comparison) -> stored.StoredComparison:
    rows = {model.id: _figures(figures) for model, figures in comparison.rows}
    return stored.StoredComparison(columns=list(map(_column, comparison.columns)), rows=rows)


def _prices(board: Board, snapshot: Snapshot) -> dict[str, stored.StoredPrice]:
    """The list prices behind the board's estimated costs."""
    prices, calls = PriceList(snapshot.config, board.id), snapshot.calls
    estimated = [row.model.id for row in board.rows if row.cost.basis in ("estimated", "mixed")]
    is_shown = calls["model"].isin(estimated) & ~calls["case"].isin(snapshot.private_cases)
    called = calls["called"][is_shown & (calls["track"] == board.id)].unique()
    in_force = {name: prices.in_force(name) for name in map(prices.price_name, [*estimated, *called])}
    return {name: _fields(stored.StoredPrice, price) for name, price in sorted(in_force.items()) if price}
