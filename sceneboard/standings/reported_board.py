"""The board of a track that has published totals, and no cases."""

import numpy as np
import pandas as pd

from sceneboard.model.metric import SCORE_ID
from sceneboard.problems import Problems
from sceneboard.snapshot import Snapshot
from sceneboard.standings.board import Model
from sceneboard.standings.costs import reported_costs
from sceneboard.standings.figures import as_reported, as_sum_of_reported
from sceneboard.standings.make_board import Origin, Ranked, make_board
from sceneboard.standings.mean_rank import mean_rank_notes, ranked_as_chosen
from sceneboard.standings.measures import Measure
from sceneboard.standings.ranking import Field
from sceneboard.standings.sub_scores import component_score, metric_score
from sceneboard.standings.track_data import check_size
from sceneboard.standings.trial_scores import trial_scores


def reported_board(snapshot: Snapshot, track_id: str, models: dict[str, Model], problems: Problems) -> Ranked:
    """A model ranks if it has every figure that the track ranks by."""
    track = snapshot.tracks[track_id]
    totals = snapshot.totals[snapshot.totals["track"] == track_id]
    field = reported_field(snapshot, track_id, totals, [models[model] for model in totals["model"]], problems)
    field, lacking = ranked_as_chosen(field, snapshot.metrics[track_id], snapshot.config.rounding)
    origin = Origin(
        kind="reported",
        notes=[
            *mean_rank_notes(field),
            "These are reported totals. Without per-case results there are no intervals or rank ranges.",
        ],
        excluded=lacking,
        date=track.date or snapshot.config.date,
    )
    return Ranked(make_board(track_id, track, field, origin, problems), field)


def reported_field(
    snapshot: Snapshot, track_id: str, totals: pd.DataFrame, models: list[Model], problems: Problems
) -> Field:
    """What the rows of `totals` say of `models`, one for each. Any value may be NaN, even the score."""
    track = snapshot.tracks[track_id]
    check_size(totals, len(totals), 1)
    scores = trial_scores(snapshot, track_id, totals, problems)
    chosen = snapshot.metrics[track_id]
    parts = [values for name, values in scores.components.items() if name in track.weights]

    def measure(name: str) -> Measure:
        own = scores.metrics[name]
        if parts and chosen.sources[name] == "score" and totals["score"].isna().all():
            terms = np.array(parts) * chosen.settings[name].scale
            metric = as_sum_of_reported(own.metric, own.values, terms)
        else:
            # What ranks keeps a decimal, because an overall track shows its mean with the same ones.
            metric = as_reported(own.metric, own.values, fewest=int(name in chosen.rank_by))
        return metric_score(metric, name, own.values)

    score = measure(chosen.leading).named(SCORE_ID)
    metrics = [measure(name) for name in scores.metrics] if chosen.is_declared else []
    components = [
        component_score(as_reported(scores.component_metric(name, track), values), name, values, track)
        for name, values in scores.components.items()
        if not np.isnan(values[~np.isnan(scores.score)]).all()
    ]
    costs = reported_costs(totals, track, snapshot.config.zero_cost)
    return Field(models, score, [*metrics, *components, *costs])
