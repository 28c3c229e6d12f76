"""Adds to a board of cases what only the reported totals have: whole rows, and single metrics."""

from dataclasses import replace

import numpy as np

from sceneboard.problems import Problems
from sceneboard.snapshot import Snapshot
from sceneboard.standings.board import FigureNote, Model
from sceneboard.standings.costs import Spending
from sceneboard.standings.measures import Measure
from sceneboard.standings.notes import in_words
from sceneboard.standings.ranking import Field
from sceneboard.standings.reported_board import reported_field
from sceneboard.standings.sub_scores import metric_score
from sceneboard.standings.track_data import TrackData
from sceneboard.wording import counted

_AS_REPORTED = FigureNote("reported", "As reported")


def with_reported(
    field: Field, snapshot: Snapshot, data: TrackData, models: dict[str, Model], problems: Problems
) -> Field:
    """A model's cases always win: a total never stands in for cases that it has only some of."""
    totals = snapshot.totals[snapshot.totals["track"] == data.id]
    if totals.empty or not (data.chosen.is_declared or data.config.reported == "rank"):
        return field
    reported = reported_field(
        snapshot, data.id, totals, [models[model] for model in totals["model"]], problems
    )
    field = replace(field, others=[_filled_in(own, field, reported, data) for own in field.others])
    if data.config.reported != "rank":
        return field
    has_cases = totals["model"].isin(data.grid.models).to_numpy()
    return _joined(field, reported.only(~has_cases & ~np.isnan(reported.score.values)), len(data.weights))


def _filled_in(measure: Measure, field: Field, reported: Field, data: TrackData) -> Measure:
    """A metric that a model has on no case, such as the size of its checkpoint, comes from its total."""
    if not measure.column or measure.column.kind != "metric":
        return measure
    name, theirs = measure.column.subject, reported.measures[measure.metric.id]
    totals = theirs.at(reported.positions_of(field.models)).values
    is_taken = np.isnan(data.metrics[name][data.ranked]).all(axis=1) & ~np.isnan(totals)
    if not is_taken.any():
        return measure
    notes = [_AS_REPORTED if taken else note for taken, note in zip(is_taken, measure.all_notes, strict=True)]
    # With no value on any case, only the totals can tell its range and decimals.
    metric = theirs.metric if np.isnan(data.metrics[name]).all() else data.trials.metrics[name].metric
    return metric_score(metric, name, np.where(is_taken, totals, measure.values), notes)


def _joined(field: Field, reported: Field, case_count: int) -> Field:
    models = [*field.models, *reported.models]
    ours = field.positions_of(models)

    def joined(measure: Measure) -> Measure:
        if measure.metric.id not in reported.measures:
            return measure.at(ours)
        other = reported.measures[measure.metric.id]
        values = np.concatenate([measure.values, other.values])
        return measure.with_values(values, [*measure.all_notes, *other.all_notes])

    unknown = Spending(np.full(case_count, np.nan), False, False, False, 0)
    return replace(
        field,
        models=models,
        score=joined(field.score),
        others=list(map(joined, field.others)),
        sample=field.sample and field.sample.at(ours),
        spending=[*(field.spending or ()), *[unknown] * len(reported.models)],
        reported=frozenset(model.id for model in reported.models),
    )


def reported_notes(field: Field) -> list[str]:
    """The sentences that say which rows and metrics were not computed from cases."""
    sentences = []
    if field.reported:
        sentences.append(
            f"The numbers of {counted(len(field.reported), 'model')} are reported totals, and marked so. "
            "They have no interval, and no test tells them apart from another model's."
        )
    taken = [own.metric.name for own in field.others if own.column and _AS_REPORTED in own.notes]
    if taken and field.cases:
        sentences.append(f"{in_words(list(dict.fromkeys(taken)))}: as reported, where no case has a value.")
    return sentences
