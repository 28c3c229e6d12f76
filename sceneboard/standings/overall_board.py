"""The board of a track that combines others."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from sceneboard.model.metric import SCORE_ID, Metric, Rounding
from sceneboard.model.settings import TrackConfig
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.snapshot import Snapshot
from sceneboard.snapshot.site_file import site_file
from sceneboard.standings import notes
from sceneboard.standings.board import NO_RESULTS, Board, CurvePoint, Exclusion
from sceneboard.standings.make_board import Origin, Ranked, make_board
from sceneboard.standings.mean_rank import mean_rank_metric, mean_ranks
from sceneboard.standings.measures import Measure
from sceneboard.standings.overall_field import Contribution, combined_field, track_column_id
from sceneboard.standings.overall_notes import overall_notes
from sceneboard.standings.privacy.disclosure import Disclosure


def overall_board(
    snapshot: Snapshot, track_id: str, others: dict[str, Ranked], disclosure: Disclosure, problems: Problems
) -> Ranked:
    """The board of a track that is the weighted sum of `others`, which are ranked already."""
    track = snapshot.tracks[track_id]
    boards = [others[name].board for name in track.combine]
    place = site_file(snapshot.folder), f"tracks.{track_id}"
    parts = [_part(others[name], weight, track, place) for name, weight in track.combine.items()]
    metric = _sum_metric(track, parts, snapshot.config.rounding, place)
    field = replace(combined_field(track, metric, parts, disclosure), rank_weights=_rank_weights(parts))
    track = track.model_copy(update={"metric": metric.name, "better": metric.better})

    ranked = {model.id for model in field.models}
    origin = Origin(
        kind="reported" if any(board.kind == "reported" for board in boards) else "overall",
        notes=overall_notes(track, parts, field),
        excluded=[out for out in _exclusions(parts) if out.model.id not in ranked],
        date=track.date or max((board.date for board in boards if board.date), default=None),
        date_notes=[] if track.date else notes.combined_date_notes(boards),
        against={board.id: board.config.against for board in boards},
    )
    board = make_board(track_id, track, field, origin, problems)
    return Ranked(replace(board, points=_points(board, boards)), field)


def _part(ranked: Ranked, weight: float, track: TrackConfig, place: tuple[Path, str]) -> Contribution:
    """What the track adds to the sum: its own score, unless the overall track ranks by something else."""
    board, field = ranked.board, ranked.field
    columns = {board.metric.id: board.metric.id} | {own.subject: own.id for own in board.metric_columns}
    if lacking := [name for name in track.rank_by if name not in columns]:
        message = f"track '{board.id}' does not show the metric '{lacking[0]}'."
        raise InputError(
            Problem(place[0], f"{place[1]}.rank_by", message, "rank by metrics that every track has.")
        )
    weights = {columns[name]: own for name, own in track.rank_by.items()}
    if not weights and board.rank_weights:
        return Contribution(ranked, weight, field.score, board.rank_weights)
    weights = weights or {board.ranked_by: 1}
    if len(weights) == 1 and not track.combine_ranks:
        (key,) = weights
        return Contribution(
            ranked, weight, field.score if key == board.ranked_by else field.measures[key], {}
        )
    ranks = mean_ranks([field.measures[key] for key in weights], list(weights.values()))
    return Contribution(ranked, weight, Measure(mean_rank_metric("cut"), ranks), weights)


def _sum_metric(
    track: TrackConfig, parts: Sequence[Contribution], rounding: Rounding, place: tuple[Path, str]
) -> Metric:
    """The overall score. Where all parts add one declared metric, rating or mean rank, it is that too."""
    metrics, stated = [part.term.metric for part in parts], track.model_fields_set

    def fault(message: str, fix: str) -> InputError:
        return InputError(Problem(place[0], f"{place[1]}.combine", message, fix))

    if len({bool(part.rank_weights) for part in parts}) > 1:
        raise fault(
            "some of these tracks have a mean rank, and others a score.", "add `combine_ranks: true`."
        )
    ranges = {metric.range for metric in metrics}
    like = Metric(SCORE_ID, track.metric, track.better, rounding=rounding)
    if parts[0].rank_weights:
        like = mean_rank_metric(rounding)
    elif (
        all(part.board.metric_columns or part.board.kind == "votes" for part in parts)
        and len({(own.name, own.unit) for own in metrics}) == 1
    ):
        like = replace(
            metrics[0], id=SCORE_ID, aggregate="mean", decimals=max(own.shown_decimals for own in metrics)
        )
    better = track.better if "better" in stated else like.better
    if any(metric.better != better for metric in metrics):
        message = "a weighted sum needs every track, this one too, to agree on whether higher is better."
        raise fault(message, "give them all the same `better`, or add `combine_ranks: true`.")
    return replace(
        like,
        name=track.metric if "metric" in stated else like.name,
        range=ranges.pop() if len(ranges) == 1 else None,
        usual_size=max(metric.usual_size for metric in metrics),
    )


def _rank_weights(parts: Sequence[Contribution]) -> dict[str, float]:
    """What each column of the overall track weighs in its mean rank, by id."""
    weights = {}
    for part in parts:
        for key, own in part.rank_weights.items():
            column_id = track_column_id(part.board.id, "" if key == SCORE_ID else key)
            weights[column_id] = part.weight * own / sum(part.rank_weights.values())
    return weights


def _points(overall: Board, parts: Sequence[Board]) -> list[CurvePoint]:
    """Each part's points, under the ids that its columns have here."""
    shown = {column.id for column in overall.table}
    points = []
    for board in parts:
        for point in board.points:
            renamed = {track_column_id(board.id, key): own for key, own in point.figures.items()}
            if figures := {key: own for key, own in renamed.items() if key in shown}:
                points.append(replace(point, figures=figures))
    return points


def _exclusions(parts: Sequence[Contribution]) -> list[Exclusion]:
    boards = [part.board for part in parts]
    models = {row.model.id: row.model for board in boards for row in board.rows}
    models |= {out.model.id: out.model for board in boards for out in board.excluded}
    reasons: dict[str, list[str]] = {model_id: [] for model_id in models}
    for part in parts:
        why = {out.model.id: out.reason for out in part.board.excluded}
        why |= {row.model.id: "lacks a number to rank by" for row in part.board.rows}
        for model_id, term in zip(models, part.terms_of(list(models.values())), strict=True):
            if np.isnan(term):
                reasons[model_id].append(f"{part.board.name}: {why.get(model_id, NO_RESULTS)}")
    return [Exclusion(models[model_id], "; ".join(texts)) for model_id, texts in reasons.items() if texts]
