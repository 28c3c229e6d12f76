"""What a round keeps of its cases, and how a later build matches them with its own.

A private case is kept as a salted fingerprint, with its weight and groups: never its id or a result.
"""

import hashlib
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from sceneboard.rounds.stored import Round, StoredCases
from sceneboard.snapshot import Snapshot
from sceneboard.snapshot.columns import component_weight_column
from sceneboard.standings.board import Board, Figures
from sceneboard.standings.privacy.earlier import EarlierTrack
from sceneboard.standings.sub_scores import group_members
from sceneboard.standings.track_data import TrackData
from sceneboard.standings.trial_metrics import metric_column_id

ByModel = dict[str, list[float | None]]
_NO_CASES = StoredCases.model_construct(
    public=[], private=[], weights=[], total_weight=0, score_metric="", averaged={}
)
"""Stands for those of a track that has only totals or votes, or combines others."""


def fingerprint(case: str, salt: str) -> str:
    return hashlib.sha256(f"{salt}\n{case}".encode()).hexdigest()[:16]


def stored_cases(data: TrackData, board: Board, salt: str) -> StoredCases:
    """A private case that no model tried hides nothing, and counts only toward the total weight."""
    cases = data.grid.cases
    public = np.flatnonzero(~data.private).tolist()
    private = dict(sorted((fingerprint(cases[at], salt), at) for at in np.flatnonzero(data.secret)))
    order = np.array([*public, *private.values()], np.intp)
    shown = {column.id: column for column in board.table}
    members = {f"group:{by}:{group}": inside for (by, group), inside in group_members(data.groupings).items()}
    # One with weights of its own is another equation for each model, which only the private rows could give.
    averaged = {
        column.id: column.metric.aggregate
        for column in board.table
        if column.kind in ("metric", "component") and component_weight_column(column.subject) not in data.rows
    }
    averaged |= {metric_column_id(name): data.chosen.settings[name].aggregate for name in data.chosen.rank_by}
    return StoredCases(
        public=[cases[at] for at in public],
        private=list(private),
        weights=data.weights[order].tolist(),
        total_weight=data.weights.sum(),
        groups={name: np.flatnonzero(own[order]).tolist() for name, own in members.items() if name in shown},
        score_metric=data.chosen.leading,
        averaged=averaged,
    )


def public_results(board: Board) -> tuple[ByModel, dict[str, ByModel]]:
    """What data/case-scores.json has: the scores on public cases, and each metric that is not the score."""
    if (results := board.results) is None:
        return {}, {}

    def by_model(figures: Figures) -> ByModel:
        values = np.where(np.isnan(figures.values), np.array(None), figures.values).tolist()
        return dict(zip((model.id for model in results.models), values, strict=True))

    others = [column for column in board.metric_columns if results.metrics[column.id] is not results.score]
    return by_model(results.score), {own.subject: by_model(results.metrics[own.id]) for own in others}


def earlier_tracks(rounds: Sequence[Round], snapshot: Snapshot) -> list[EarlierTrack]:
    """What the rounds published, in terms of today's cases. Empty where no case is or was private."""
    if not snapshot.private_cases and not any(stored.salt for stored in rounds):
        return []
    today = {*snapshot.trials["case"].unique(), *snapshot.private_cases}
    public_today = today - snapshot.private_cases
    once_public = {
        case for own in rounds for track in own.tracks if track.cases for case in track.cases.public
    }
    ids = {
        fingerprint(case, salt): case
        for salt in {stored.salt for stored in rounds}
        for case in today | once_public
    }
    # A private case that has left the snapshot was never published, unless some round shows it.
    known = public_today | (once_public - snapshot.private_cases)
    return [track for stored in rounds for track in _earlier(stored, ids, known)]


def _earlier(stored: Round, ids: dict[str, str], known: set[str]) -> Iterator[EarlierTrack]:
    for track in filter(lambda track: track.rows, stored.tracks):
        cases = track.cases or _NO_CASES
        names = [*cases.public, *(ids.get(own, own) for own in cases.private)]
        passes = [column.metric.id for column in track.columns if column.metric.id.startswith("pass")]
        yield EarlierTrack(
            round_id=stored.id,
            id=track.id,
            weights=pd.Series(cases.weights, pd.Index(names, dtype=object), float),
            total_weight=cases.total_weight,
            is_secret=np.array([name not in known for name in names], bool),
            nameless=frozenset(own for own in cases.private if own not in ids),
            score_column=metric_column_id(cases.score_metric) if track.cases else "",
            averaged=cases.averaged,
            groups=list(cases.groups.values()),
            pass_rates=sorted({name.startswith("pass^") for name in passes}) if track.cases else [],
            combines=track.rules.combine or {track.id: 1},
            scores={row.model: row.figures["score"].value for row in track.rows},
            with_intervals=frozenset(row.model for row in track.rows if row.interval),
            has_gaps=any(row.gap and row.gap.interval for row in track.rows),
            public_scores=pd.DataFrame(
                list(track.case_scores.values()), list(track.case_scores), cases.public, float
            ),
        )
