"""Combines the fields of several tracks into that of an overall track."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sceneboard.model.metric import Metric
from sceneboard.model.settings import TrackConfig
from sceneboard.standings.board import Board, FigureNote, Model
from sceneboard.standings.costs import case_costs, no_costs, pooled
from sceneboard.standings.figures import Floats, as_sum_of_reported, weight_text
from sceneboard.standings.make_board import Ranked
from sceneboard.standings.measures import Measure
from sceneboard.standings.privacy.disclosure import Disclosure
from sceneboard.standings.privacy.withholding import Withholding
from sceneboard.standings.ranking import Field
from sceneboard.standings.uncertainty import Sample


@dataclass(frozen=True)
class Contribution:
    """One of the tracks that an overall track combines."""

    ranked: Ranked
    weight: float
    term: Measure
    """What it adds to the sum, for each model of its field: its score, another metric, or a rank."""
    rank_weights: Mapping[str, float]
    """Where `term` is a mean rank, what each of the track's measures weighs in it, by id."""

    @property
    def board(self) -> Board:
        return self.ranked.board

    @property
    def field(self) -> Field:
        return self.ranked.field

    def terms_of(self, models: Sequence[Model]) -> Floats:
        """NaN for a model that does not count on this track."""
        return self.term.at(self.field.positions_of(models)).values


def track_column_id(track_id: str, column_id: str = "") -> str:
    """The id on an overall track of another track's score, or of one of its columns."""
    return ":".join(filter(None, ("track", track_id, column_id)))


def track_metric(board: Board) -> Metric:
    """A board's score, as a column of another table. It keeps its decimals, to read the same in both."""
    return replace(board.metric, id=track_column_id(board.id), name=board.name)


def combined_field(
    track: TrackConfig, metric: Metric, parts: Sequence[Contribution], disclosure: Disclosure
) -> Field:
    """The models that count on every part, or under `missing: skip` on any. `metric` is that of their sum."""
    # 1. Choose the models, and weigh the terms that each has.
    models = list({model.id: model for part in parts for model in part.field.models}.values())
    terms = np.array([part.terms_of(models) for part in parts])
    weights = np.array([part.weight for part in parts])[:, None] * ~np.isnan(terms)
    counts = (~np.isnan(terms)).sum(axis=0)
    kept = weights.any(axis=0) if track.missing == "skip" else counts == len(parts)
    models = [model for model, is_kept in zip(models, kept, strict=True) if is_kept]
    sums = (np.nan_to_num(terms) * weights).sum(axis=0)[kept] / weights.sum(axis=0)[kept]
    notes = [
        None if count == len(parts) else FigureNote("partial", f"Over {count} of {len(parts)} tracks")
        for count in counts[kept]
    ]
    if all(part.board.kind == "reported" for part in parts):
        metric = as_sum_of_reported(metric, sums, terms)
    field = Field(
        models,
        Measure.of(metric, sums, notes),
        [column for part in parts for column in _columns(part, models, track.metrics)],
        reported=frozenset().union(*(part.field.reported for part in parts)) & {own.id for own in models},
        cases=list(dict.fromkeys(case for part in parts for case in part.field.cases)),
    )

    # 2. Intervals and costs need the cases of every part, for every model.
    if any(part.field.spending is None for part in parts):
        return _without_costs(replace(field, cases=()), "Not every track has per-case costs")
    if any(notes):
        return _without_costs(field, "Not every model has every track")
    return _with_cases(field, track, parts, disclosure)


def _without_costs(field: Field, reason: str) -> Field:
    return replace(field, others=[*field.others, *no_costs(len(field.models), reason)])


def _with_cases(
    field: Field, track: TrackConfig, parts: Sequence[Contribution], disclosure: Disclosure
) -> Field:
    chosen = [part.field.positions_of(field.models).tolist() for part in parts]
    samples = [
        (part.field.sample, part.weight, rows)
        for part, rows in zip(parts, chosen, strict=True)
        if part.field.sample and part.term is part.field.score
    ]
    sample = Sample.combined(samples) if len(samples) == len(parts) else None
    spent = [
        [part.field.spending[at] for at in rows]
        for part, rows in zip(parts, chosen, strict=True)
        if part.field.spending
    ]
    costs = case_costs(field.models, [pooled(own) for own in zip(*spent, strict=True)])
    withheld = [part.field.withholding for part in parts]
    withholding = Withholding.of_overall(withheld, track.combine if sample else {}, disclosure)
    others = [*field.others, *withholding.costs(field.models, costs, track.cost)]
    return replace(field, others=others, sample=sample, withholding=withholding)


def _columns(part: Contribution, models: Sequence[Model], wanted: Sequence[str]) -> list[Measure]:
    """The part's score, and then its metrics, under its name. `wanted` may choose among the metrics."""
    board, weight = part.board, f"weight {weight_text(part.weight)}"
    metrics = [
        Measure(
            replace(column.metric, id=track_column_id(board.id, column.id)),
            *part.field.figures_of(column.id, models),
        ).in_column(
            "metric",
            board.name,
            subject=column.subject,
            track=board.id,
            is_track_score=column.id == board.ranked_by,
        )
        for column in board.metric_columns
        if not wanted or column.subject in wanted
    ]
    if any(own.column and own.column.is_track_score for own in metrics):
        return metrics
    score = Measure(track_metric(board), part.field.score.at(part.field.positions_of(models)).values)
    if metrics:
        score = replace(score, metric=replace(score.metric, name=board.metric.name))
    family = board.name if metrics else "Tracks"
    return [
        score.in_column(
            "track", family, weight, board.id, track=board.id, is_track_score=True, is_optional=bool(metrics)
        ),
        *metrics,
    ]
