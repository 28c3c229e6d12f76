"""The variants that have no row on a board, but add a point to their method's curve."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from sceneboard.model.metric import COSTS, SCORE_ID
from sceneboard.model.settings import ModelConfig
from sceneboard.problems import Problems
from sceneboard.snapshot import Snapshot
from sceneboard.snapshot.columns import METHOD, VARIANT
from sceneboard.snapshot.joining import without_duplicates
from sceneboard.standings.board import Board, CurvePoint, Model
from sceneboard.standings.case_columns import metric_measure
from sceneboard.standings.costs import case_costs, spending_by_model
from sceneboard.standings.figures import figure
from sceneboard.standings.labels import method_name
from sceneboard.standings.measures import Measure
from sceneboard.standings.reported_board import reported_field
from sceneboard.standings.track_data import TrackData, track_data
from sceneboard.wording import name_some

Measured = tuple[pd.DataFrame, Sequence[Measure]]
"""A row for each variant, and what was measured of them."""


def with_points(board: Board, snapshot: Snapshot, data: TrackData | None, problems: Problems) -> Board:
    """`data` has the track's cases, if any. A point gets only the figures that the rows may show."""
    rows = snapshot.variants[snapshot.variants["track"] == board.id]
    if rows.empty:
        return board
    is_total = rows["case"] == ""
    groups: list[Measured] = []
    if data and not is_total.all():
        groups.append(_from_cases(snapshot, data, without_duplicates(rows[~is_total], problems), problems))
    if is_total.any() and (data is None or board.config.reported == "rank"):
        totals = rows[is_total & ~rows["model"].isin(rows["model"][~is_total].unique())]
        without_duplicates(totals[totals[VARIANT] != ""].drop(columns=["case", "run"]), problems)
        field = reported_field(snapshot, board.id, totals, _stand_ins(totals["model"]), problems)
        groups.append((totals, list(field.measures.values())))

    shown = {own.id: own for own in (*COSTS.values(), *(column.metric for column in board.table))}
    if board.rank_weights:
        del shown[SCORE_ID]  # A point has no rank.
    points = []
    for variants, measures in groups:
        for at, (method, name) in enumerate(zip(variants[METHOD], variants[VARIANT], strict=True)):
            values = {own.metric.id: own.values[at] for own in measures if own.metric.id in shown}
            figures = {key: figure(shown[key], value) for key, value in values.items() if not np.isnan(value)}
            if board.ranked_by in figures:
                figures[SCORE_ID] = figures[board.ranked_by]
            if figures:
                label = name and f"{method_name(method, snapshot.config)} {name}"
                points.append(CurvePoint(method, label, figures))
    if undrawn := set(rows["model"].unique()).difference(*(own["model"] for own, _ in groups)):
        problems.note(
            f"Track '{board.id}': these variants lack its cases, so they are not on a curve: "
            f"{name_some(sorted(undrawn))}."
        )
    return replace(board, points=points)


def _from_cases(snapshot: Snapshot, listed: TrackData, rows: pd.DataFrame, problems: Problems) -> Measured:
    """Over the cases and weights of the listed models, so that points and rows compare."""
    rows = rows[rows["case"].isin(listed.grid.cases)]
    if rows.empty:
        return rows, []
    track = listed.config.model_copy(update={"cases": listed.grid.cases})
    data = track_data(replace(snapshot, trials=rows, tracks={listed.id: track}), listed.id, problems)
    # Figures over other private cases than the rows' were never checked for what they give away.
    if data.grid.cases != listed.grid.cases or (data.secret != listed.secret).any():
        return rows.iloc[:0], []
    data = replace(data, weights=listed.weights)
    variants = rows.drop_duplicates("model")[data.ranked]
    measures = [metric_measure(data, name)[0] for name in data.metrics]
    if not snapshot.metrics[listed.id].is_declared:
        measures = [measures[0].named(SCORE_ID)]
    if not data.secret.any():
        measures += case_costs(_stand_ins(variants["model"]), spending_by_model(data, data.ranked))
    return variants, measures


def _stand_ins(ids: "pd.Series[str]") -> list[Model]:
    return [Model(model, model, model, ModelConfig()) for model in ids]
