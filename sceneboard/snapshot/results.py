"""Gathers a snapshot's tables into trials and reported totals."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from sceneboard.model.settings import SiteConfig
from sceneboard.model.trial import FIRST_RUN
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.snapshot.checks import check_lookalikes
from sceneboard.snapshot.columns import (
    NUMBERS,
    TEXTS,
    VARIANT,
    ColumnKey,
    component_column,
    metric_column,
    score_column,
    splits_models,
)
from sceneboard.snapshot.joining import constant, join_columns, stack, without_duplicates
from sceneboard.snapshot.marks.table_rows import marked_private
from sceneboard.snapshot.paper_page import refuse_results, require_paper_page
from sceneboard.snapshot.replacements import with_replacements
from sceneboard.snapshot.site_file import site_file
from sceneboard.snapshot.summaries import without_summaries
from sceneboard.snapshot.table_files import (
    IMPORTED,
    read_tables,
    with_blank_keys,
)
from sceneboard.snapshot.tracks import totals_with_tracks, with_tracks
from sceneboard.snapshot.unlisted import split_unlisted
from sceneboard.wording import name_some


@dataclass(frozen=True)
class Results:
    """Both frames have categorical track, model, case, run, status and file; a float score; and row.

    Their other columns, listed in `columns.py`, are there only if some table has them.
    """

    trials: pd.DataFrame
    totals: pd.DataFrame
    """Published totals, one for a track and model. Their case is blank."""
    tracks_share_rows: bool
    """Whether the tracks are columns of the same trials, and so share their media."""
    variants: pd.DataFrame
    """The trials and totals of the variants that have no row on a board, but lie on a method's curve."""
    marked: set[str]
    """The cases that any row marks private, whether or not that row is kept."""


def read_results(
    folder: Path,
    config: SiteConfig,
    scored: pd.DataFrame | None,
    problems: Problems,
    vote_tracks: Collection[str] = (),
) -> Results:
    """`scored` holds the embedded scorer's trials. Raises if a table cannot be read at all."""
    marked = set() if scored is None else marked_private(scored)
    tables = read_tables(folder, config, marked, problems)
    _check_mapped_columns(tables, config, site_file(folder), problems)
    extra = tables.pop("components", None)
    if tables or scored is not None or vote_tracks:
        refuse_results(folder, config)
    else:
        if (folder / "answers").is_dir() or (folder / "bundles").is_dir():
            problems.raise_if_any()  # The scorer has said why it found nothing.
        require_paper_page(folder, config)
    if not tables and scored is None:
        empty = {"score": [], "row": pd.Series(dtype=int), "file": constant("", 0)}
        nothing = with_blank_keys(pd.DataFrame(empty))
        return Results(nothing, nothing, False, nothing, marked)

    taken = [] if scored is None else list(scored["track"].unique())
    taken += vote_tracks
    taken += [name for name, track in config.tracks.items() if track.table]
    if IMPORTED in tables and len(config.tracks) > 1:
        taken += set(tables[IMPORTED][1].get("track", []))
    frames = [] if scored is None else [scored]
    for stem, (path, rows) in tables.items():
        if stem == "data" and extra is not None and "track" not in rows and "track" not in extra[1]:
            # The columns that decide the tracks may be in either table.
            joined = join_columns(without_duplicates(rows, problems), extra[1], problems)
            tables[stem], extra = (path, joined), None
        _check_scores(*tables[stem], extra[1] if extra else None, config, problems)
        rows = tables[stem][1]
        if stem == "totals":
            own = totals_with_tracks(rows, frames, config, path, taken if "data" in tables else ())
        else:
            own = [with_tracks(rows, config, path, taken)]
        # Only people add averages to a table.
        frames += own if stem == IMPORTED else [without_summaries(each, config, problems) for each in own]

    rows, variants = split_unlisted(with_blank_keys(stack(frames)), config, problems)
    if rows.empty and config.only_listed_models:
        message = "`only_listed_models` is set, and no model under `models` has results."
        raise InputError(Problem(site_file(folder), "models", message, "list them as the table spells them."))
    check_lookalikes(rows, config, problems)
    is_total = rows["case"] == ""
    trials = without_duplicates(rows[~is_total].reset_index(drop=True) if is_total.any() else rows, problems)
    totals = without_duplicates(rows[is_total].drop(columns=["case", "run"]).reset_index(drop=True), problems)
    if extra:
        parts, _ = split_unlisted(extra[1], config, Problems())
        if len(trials):
            trials = join_columns(trials, parts, problems)
        else:
            totals = join_columns(totals, parts, problems)
    totals = totals.assign(case=constant("", len(totals)), run=constant(FIRST_RUN, len(totals)))
    shared = scored is None and all("track" not in rows for _, rows in tables.values())
    trials, totals, variants = with_replacements(trials, totals, variants, folder, config, marked, problems)
    return Results(trials, totals, shared, variants, marked)


def _check_mapped_columns(
    tables: dict[str, tuple[Path, pd.DataFrame]], config: SiteConfig, path: Path, problems: Problems
) -> None:
    """A mistyped header would otherwise publish the private cases, or count blocked trials."""
    present = {name for stem, (_, rows) in tables.items() if stem != IMPORTED for name in rows.columns}
    ours = [*TEXTS, *NUMBERS, *([VARIANT] if splits_models(config) else [])]
    for name, header in config.columns.items():
        if not present or name in present or name not in ours:
            continue
        if name == "score":  # Components may stand in for it, and `_check_scores` says if none do.
            problems.note(f"{path}: no table has the column '{header}' that `columns.score` names.")
        else:
            fix = "give the header as the table has it, or remove this entry."
            problems.add(path, f"columns.{name}", f"no table has a column '{header}'.", fix)


def _check_scores(
    path: Path, rows: pd.DataFrame, extra: pd.DataFrame | None, config: SiteConfig, problems: Problems
) -> None:
    present: Collection[ColumnKey] = {*rows.columns, *(() if extra is None else extra.columns)}
    sources: list[ColumnKey] = [
        "score",
        *map(score_column, config.tracks),
        *map(metric_column, config.metrics),
    ]
    sources += [component_column(name) for track in config.tracks.values() for name in track.weights]
    if any(name in present for name in sources):
        return
    if config.metrics:
        headers = name_some(metric.column or name for name, metric in config.metrics.items())
        fix = "give each header as the table has it, in `metrics.<id>.column`."
        problems.add(path, "header", f"there is no column of any metric: {headers}.", fix)
    else:
        fix = (
            "name it `score`, or add `columns: {score: NAME}` or a track's `weights` to site.yaml. "
            "If each case has a column, list them under the track's `cases`."
        )
        problems.add(path, "header", f"there is no '{config.columns.get('score', 'score')}' column.", fix)
