"""From a stored round back to standings, which pages, prose and exports take as they take today's."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from sceneboard.model.metric import Metric
from sceneboard.model.settings import ModelConfig, TrackConfig
from sceneboard.rounds.stored import (
    Round,
    StoredFigure,
    StoredInterval,
    StoredModel,
    StoredRow,
    StoredTableColumn,
    StoredTrack,
    StoredVotes,
)
from sceneboard.standings.board import (
    Board,
    Column,
    Comparison,
    CurvePoint,
    Exclusion,
    Figure,
    FigureNote,
    Footnote,
    Gap,
    Interval,
    Matchups,
    Model,
    PastRound,
    Row,
    Scale,
    Standings,
)


def thaw(stored: Round) -> Standings:
    """The standings as they were on the day, but with no per-case results. No figure is computed again."""
    models = {model_id: _model(model_id, model) for model_id, model in stored.models.items()}
    comparison = None
    if stored.comparison:
        rows = [(models[model], _figures(figures)) for model, figures in stored.comparison.rows.items()]
        comparison = Comparison(list(map(_column, stored.comparison.columns)), rows)
    return Standings([_board(track, models) for track in stored.tracks], comparison)


def past_round(stored: Round) -> PastRound:
    """The round as a site shows it."""
    shown = {"date", "rules", "scorer", "prices"}
    terms = {track.id: track.model_dump(mode="json", include=shown) for track in stored.tracks}
    return PastRound(stored.id, stored.label, stored.date, stored.sample, thaw(stored), terms)


def _model(model_id: str, model: StoredModel) -> Model:
    settings = model.model_dump(exclude={"label", "method_name"})
    return Model(
        model_id, model.name, model.label, ModelConfig.model_construct(**settings), model.method_name
    )


def _board(track: StoredTrack, models: Mapping[str, Model]) -> Board:
    columns = {column.metric.id: _column(column) for column in track.columns}
    # Not validated, since a later release may be stricter about new settings.
    config = TrackConfig.model_construct(
        name=track.name, description=track.description, note=track.note, date=track.date, **dict(track.rules)
    )
    return Board(
        id=track.id,
        name=track.name,
        config=config,
        kind=track.kind,
        metric=Metric(**dict(track.metric)),
        against=[Metric(**dict(metric)) for metric in track.against],
        scale=Scale(**dict(track.scale)),
        columns=[columns[name] for name in track.sub_scores],
        table=list(columns.values()),
        rows=[_row(row, track, models[row.model]) for row in track.rows],
        excluded=[Exclusion(models[model], reason) for model, reason in track.excluded.items()],
        case_count=track.case_count,
        date=track.date,
        notes=track.notes,
        ranked_by=track.ranked_by,
        rank_weights=track.rank_weights,
        charts=track.charts,
        points=[CurvePoint(point.method, point.label, _figures(point.figures)) for point in track.points],
        footnotes=[Footnote(mark, text) for mark, text in track.footnotes.items()],
        matchups=_matchups(track.votes, models) if track.votes else None,
    )


def _column(column: StoredTableColumn) -> Column:
    nested: dict[str, Any] = {"metric": Metric(**dict(column.metric)), "scale": Scale(**dict(column.scale))}
    return Column(**dict(column) | nested)


def _row(row: StoredRow, track: StoredTrack, model: Model) -> Row:
    figures, gap = _figures(row.figures), row.gap
    return Row(
        model=model,
        rank=row.rank,
        rank_range=row.rank_range,
        figures=figures,
        notes={name: FigureNote(note.basis, note.text) for name, note in row.notes.items()},
        beaten_by={name: tuple(others) for name, others in row.beaten_by.items()},
        bar_text=row.bar_text,
        exact_text=row.exact_text,
        interval=_interval(row.interval),
        parts={name: figures[name] for name in track.sub_scores if name in figures},
        places={name: figure.place for name, figure in row.figures.items() if figure.place},
        gap=Gap(Figure(gap.value, gap.text), _interval(gap.interval), gap.is_sure) if gap else None,
        is_reported=row.is_reported,
        footnotes={
            name: tuple(Footnote(mark, track.footnotes[mark]) for mark in marks)
            for name, marks in row.footnotes.items()
        },
        provenance=row.provenance,
    )


def _figures(figures: Mapping[str, StoredFigure]) -> dict[str, Figure]:
    return {name: Figure(figure.value, figure.text) for name, figure in figures.items()}


def _interval(interval: StoredInterval | None) -> Interval | None:
    return Interval(**dict(interval)) if interval else None


def _matchups(votes: StoredVotes, models: Mapping[str, Model]) -> Matchups:
    wins, ties, percent = (np.array(matrix, np.int64) for matrix in (votes.wins, votes.ties, votes.percent))
    return Matchups([models[model] for model in votes.models], wins, ties, percent)
