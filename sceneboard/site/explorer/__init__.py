"""cases.html: one case in 3D, the heat map and the head-to-head view."""

from collections import defaultdict
from typing import cast

import numpy as np

from sceneboard.site.assets import Assets
from sceneboard.site.charts.bars import suits_bars
from sceneboard.site.content import Content, Page
from sceneboard.site.explorer.case_blocks import case_blocks
from sceneboard.site.explorer.data import ExplorerIndex, ExplorerSettings, ModelRecord, OriginalsEntry
from sceneboard.site.explorer.heat_map import heat_map
from sceneboard.site.shared.cells import spelled
from sceneboard.site.shared.entries import page_settings
from sceneboard.site.shared.track import Track
from sceneboard.standings.scales import scale_for


def explorer_page(content: Content, tracks: list[Track], assets: Assets) -> Page | None:
    """Add the page's data files to `assets`. None if no track has public results by case."""
    if not tracks:
        return None
    settings: ExplorerSettings = {
        **page_settings([track.listing(_index(track), _views(track)) for track in tracks]),
        "originals": cast(OriginalsEntry, content.config.originals.model_dump()),
        "inspectorStyles": assets.bundled("inspector.css")[0],
    }
    return Page(
        "cases.html", "cases.html", {"settings": settings, "has_outputs": content.media.has_more_than_scenes}
    )


def _views(track: Track) -> list[str]:
    return ["", "heat-map", *(["head-to-head"] if len(track.board.rows_with_cases) > 1 else [])]


def _index(track: Track) -> ExplorerIndex:
    config, cases = track.board.config, track.results.cases
    pictured = defaultdict(list)
    for position, case in enumerate(cases):
        for subject in {entry["subject"] for entry in track.media.get(case.id, [])}:
            pictured[subject].append(position)
    return {
        **track.summary(cases),
        **case_blocks(track),
        # A case with media comes first, and a featured one first among equals.
        "firstCase": max(
            range(len(cases)), key=lambda at: (cases[at].id in track.media, bool(cases[at].config.featured))
        ),
        "span": _span(track),
        "usual": track.usual,
        "suitsBars": suits_bars(track.results.metric, track.usual),
        "isAligned": config.scorer == "geometry"
        and str(config.options.get("align", "none")).lower() != "none",
        "heatMap": heat_map(track),
        "records": [_record(track, at, pictured[model.id]) for at, model in enumerate(track.results.models)],
    }


def _span(track: Track) -> list[float]:
    """The ends of every bar. The scale of the means will not do: one wide interval stretches it."""
    values = track.results.score.values
    earned = values[track.is_earned]
    least, most = track.usual
    has_outliers = ((earned < least) | (earned > most)).any()
    scale = scale_for(track.usual if has_outliers else values)
    return [scale.low, scale.high]


def _record(track: Track, model: int, pictured: list[int]) -> str:
    """One model's scores and, if it is ranked, its tally and verdict against each of the others."""
    wins, ties = track.results.wins, track.results.ties
    is_ranked = model < len(track.board.rows_with_cases)
    record: ModelRecord = {
        **track.cells.scores(model, slice(None)),
        "pictured": pictured,
        "wins": wins[model].tolist() if is_ranked else [],
        "ties": ties[model].tolist() if is_ranked else [],
        "losses": wins[:, model].tolist() if is_ranked else [],
        "verdicts": _verdicts(track, model) if is_ranked else "",
    }
    return track.add_json(record)


def _verdicts(track: Track, model: int) -> str:
    """A letter for each opponent: this model is surely better, surely worse, or it is unsure."""
    beats = track.results.beats
    if beats is None:
        return ""
    return spelled(np.select([beats[model], beats[:, model]], list(b"bw"), ord("u")).astype(np.uint8))
