"""The one constructor of a board, whether its figures come from cases, reported totals or other tracks."""

import dataclasses
import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sceneboard.model.metric import COSTS, SCORE_ID
from sceneboard.model.settings import TrackConfig
from sceneboard.problems import Problems
from sceneboard.standings import notes
from sceneboard.standings.board import Board, BoardKind, Column, Exclusion
from sceneboard.standings.cost_notes import cost_notes
from sceneboard.standings.labels import heading
from sceneboard.standings.ranking import Field
from sceneboard.standings.rows import ranked_rows
from sceneboard.standings.scales import scale_for


@dataclass(frozen=True)
class Origin:
    """Where a board's figures come from, and what was left out on the way."""

    kind: BoardKind
    notes: Sequence[str] = ()
    """How the score was come by. These sentences open the note under the board."""
    excluded: Sequence[Exclusion] = ()
    withheld: Sequence[Column] = ()
    """The sub-scores that would give away a private case."""
    date: datetime.date | None = None
    date_notes: Sequence[str] = ()
    """Replaces the sentence that gives `date`."""
    price_dates: Sequence[datetime.date] = ()
    against: Mapping[str, str] = dataclasses.field(default_factory=dict)
    """For each track that an overall track combines, the metric that its own chart has as the other axis."""


@dataclass(frozen=True)
class Ranked:
    """A board, and the field behind it, which an overall track needs."""

    board: Board
    field: Field


def make_board(track_id: str, track: TrackConfig, field: Field, origin: Origin, problems: Problems) -> Board:
    """Rank the field by its score, and format and annotate each of its measures."""
    # data/pareto.json gives the cost frontier, whatever the chart shows.
    costs = [other for other in field.others if other.metric in COSTS.values()]
    rows = ranked_rows(field, costs)
    ends = [end for row in rows if row.interval for end in (row.interval.low, row.interval.high)]
    scale = scale_for([*ends, *(row.score.value for row in rows)])
    own_column = (
        [Column(field.score.metric, "score", "", "", scale, SCORE_ID)] if field.ranked_by == SCORE_ID else []
    )
    return Board(
        id=track_id,
        name=track.name or heading(track_id),
        config=track,
        kind=origin.kind,
        metric=field.score.metric,
        against=[cost.metric for cost in costs],
        scale=scale,
        columns=field.beside_score,
        table=[*own_column, *field.table],
        ranked_by=field.ranked_by,
        rank_weights=dict(field.rank_weights),
        charts=_charts(track, field, origin),
        rows=rows,
        excluded=list(origin.excluded),
        case_count=len(field.cases),
        date=origin.date,
        notes=[
            *origin.notes,
            *notes.uncertainty_notes(field.sample, field.score.metric, rows),
            *field.withholding.notes(track_id, rows, origin.withheld, problems),
            *cost_notes(track, rows, origin.price_dates),
            notes.rounding_note(field.score.metric, field.table),
            *(origin.date_notes or notes.date_notes(origin.date)),
        ],
    )


def _charts(track: TrackConfig, field: Field, origin: Origin) -> list[tuple[str, str]]:
    """For each track in the table, its `against` as x. As y, the first other metric that ranks."""
    charts = []
    for part in dict.fromkeys(column.track for column in field.table):
        columns = [own for own in field.table if own.track == part and own.kind == "metric"]
        against = track.against or origin.against.get(part)
        others = [own for own in columns if own.subject != against]
        ranking = [
            own for own in others if own.is_track_score or own.id in (field.ranked_by, *field.rank_weights)
        ]
        if others:
            charts += [(own.id, (ranking or others)[0].id) for own in columns if own.subject == against]
    return charts
