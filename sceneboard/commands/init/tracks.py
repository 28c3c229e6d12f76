"""Guesses each track's metric, direction and range, and says what was guessed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from sceneboard.commands.init.ids import ids_in, lists_metrics
from sceneboard.commands.init.metrics import (
    direction,
    is_acronym,
    is_half_of_chamfer,
    is_percentage,
    metric_name,
    resource_direction,
)
from sceneboard.commands.init.ranking import Ranking, figures_in
from sceneboard.model.setting_values import UNKNOWN
from sceneboard.model.spelling import fold
from sceneboard.model.trial import DEFAULT_TRACK
from sceneboard.problems import Problems
from sceneboard.snapshot.cells import cells_where, text_cells
from sceneboard.snapshot.tables import Table
from sceneboard.wording import name_some


@dataclass(frozen=True)
class TrackGuess:
    name: str
    metric: str = ""
    better: str = ""
    """higher, lower or UNKNOWN. Empty where the track shows the site's metrics."""
    range: tuple[int, int] | None = None
    cases: Sequence[str] = ()


def guess_tracks(table: Table, found: Mapping[str, str], ranking: Ranking) -> dict[str, TrackGuess]:
    """By id: a track for each value of the track column, or else just one."""
    figures = figures_in(table, [*ranking.metrics, *ranking.cases, *ranking.models])
    if len(ranking.metrics) > 1:
        ids = ids_in(table, found["track"]) if "track" in found else []
        return {track: TrackGuess(track) for track in ids} or {DEFAULT_TRACK: TrackGuess("Results")}

    # Where no header names the metric, the file may: lpips.csv.
    header = next(iter(ranking.metrics), "")
    names = (
        name
        for name in (*([] if fold(header) == "score" else [header]), table.path.stem)
        if _better(name) != UNKNOWN
    )
    metric = next(names, header)
    if "track" not in found:
        return {
            DEFAULT_TRACK: replace(
                guess_measuring(table, metric, figures), name="Results", cases=ranking.cases
            )
        }

    column = text_cells(table.frame[found["track"]], table.path, Problems()).to_numpy()
    are_metrics = lists_metrics(table, found["track"])
    tracks = {}
    for track in ids_in(table, found["track"]):
        is_metric = are_metrics or is_acronym(track)
        own = guess_measuring(table, track if is_metric else metric, figures[column == track])
        tracks[track] = replace(own, name=own.name if is_metric else track, cases=ranking.cases)
    # The first track leads the page, and a time or a size seldom should.
    return dict(sorted(tracks.items(), key=lambda pair: are_metrics and bool(resource_direction(pair[0]))))


def guess_measuring(table: Table, metric: str, own: pd.DataFrame) -> TrackGuess:
    """The name, direction and range of the metric that is called `metric`, and has the figures `own`."""
    # A cell with its own % sign is read as a fraction, whatever its header says.
    signed = [name for name in own if cells_where(table.frame[name], lambda text: "%" in text).any()]
    name, better = metric_name(metric if metric and fold(metric) != "value" else "score"), _better(metric)
    if is_half_of_chamfer(metric, table.frame.columns):
        better = UNKNOWN
    in_percent = is_percentage(metric) and not own.columns.isin(signed).any()
    # An error that is under 1 today may well pass it in the next round.
    highest = 100 if in_percent else 1 if better == "higher" else 0
    fits = highest and own.size and not ((own < 0) | (own > highest)).any(axis=None)
    # A stated range would hide a model whose scores are fractions among percentages.
    values = own.to_numpy(float)
    least_percent, greatest_fraction = (
        values[values > 1].min(initial=np.inf),
        values[values <= 1].max(initial=0),
    )
    if in_percent and np.inf > least_percent >= 5 * greatest_fraction > 0:
        fits = False
    return TrackGuess(name, name, better, (0, highest) if fits else None)


def _better(metric: str) -> str:
    return direction(metric) or resource_direction(metric) or UNKNOWN


def ranking_notes(ranking: Ranking, tracks: Mapping[str, TrackGuess]) -> list[str]:
    """What `init` prints of its guesses."""

    def way(track: TrackGuess) -> str:
        return "the direction is still open" if track.better == UNKNOWN else f"{track.better} is better"

    notes = []
    if len(ranking.metrics) <= 1:
        if ranking.metrics:
            what = f"Ranking by {ranking.metrics[0]!r}"
        elif ranking.cases:
            what = f"Ranking by the mean of the cases {name_some(ranking.cases)}"
        else:
            what = (
                f"Ranking the models {name_some(ranking.models)}" if ranking.models else "Ranking the table"
            )
        ways = {name: way(track) for name, track in tracks.items()}
        if len(set(ways.values())) == 1:
            notes = [f"{what}, where {next(iter(ways.values()))}."]
        else:
            notes = [f"{what}.", *(f"On the track {name!r}, {text}." for name, text in ways.items())]
    if ranking.cases:
        notes.append("Intervals take those cases as a sample. If they are categories, see site.yaml.")
    return notes + ([f"Not ranking by {name_some(map(repr, ranking.others), 8)}."] if ranking.others else [])
