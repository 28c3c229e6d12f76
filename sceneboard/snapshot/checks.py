"""Checks that the tables and site.yaml speak of the same models, cases and tracks."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

import pandas as pd

from sceneboard.model.setting_values import UNKNOWN
from sceneboard.model.settings import SiteConfig
from sceneboard.model.spelling import closest, suggestion
from sceneboard.model.trial import REFERENCES
from sceneboard.problems import Problems
from sceneboard.snapshot.columns import (
    NUMBERS,
    TEXTS,
    VARIANT,
    VOTE_COLUMNS,
    component_column,
    group_column,
    own_columns,
)
from sceneboard.snapshot.joining import literal, report_trials
from sceneboard.wording import name_some

MOST_HINTS = 5


def check_lookalikes(rows: pd.DataFrame, config: SiteConfig, problems: Problems) -> None:
    """Names that differ only by a slip of typing would split one model, case or track in two."""
    for column, declared in (("model", config.models), ("case", config.cases), ("track", config.tracks)):
        spellings = defaultdict(list)
        for name in rows[column].unique():
            plain = "".join(unicodedata.normalize("NFKC", name).casefold().split())
            spellings[plain.rstrip(".,;")].append(name)
        for first, *others in spellings.values():
            if not others or all(name in declared for name in (first, *others)):
                continue
            if column == "case" and _one_model_has_both(rows, [first, *others]):
                continue
            slip = "letter case, spacing or final punctuation"
            message = f"{column} {{{column}!r}} differs from {literal(repr(first))} only in {slip}."
            fix = f"spell them alike. If they really differ, list both under `{column}s` in site.yaml."
            report_trials(problems, rows[rows[column].isin(others)].drop_duplicates(column), message, fix)


def _one_model_has_both(rows: pd.DataFrame, cases: list[str]) -> bool:
    return bool(rows[rows["case"].isin(cases)].groupby(["track", "model"])["case"].nunique().max() > 1)


def check_column_names(config: SiteConfig, path: Path, problems: Problems) -> None:
    known = [*TEXTS, *NUMBERS, VARIANT, *VOTE_COLUMNS, *own_columns(config), *config.metrics]
    for name in config.columns:
        if name == UNKNOWN:
            message = (
                f"it is still open whether column '{config.columns[name]}' holds the models or the cases."
            )
            problems.add(path, f"columns.{name}", message, "write model or case in place of the ?.")
        elif name not in known:
            fix = f"{suggestion(name, known)}write our name first and the table's second: `model: method`."
            problems.add(path, f"columns.{name}", f"unknown key '{name}'.", fix)


def check_references(
    config: SiteConfig,
    models: set[str],
    tracks: Collection[str],
    cases: Collection[str],
    path: Path,
    problems: Problems,
) -> None:
    """`tracks` are those that will have a board, and `models` and `cases` all that are known."""

    def require(place: str, kind: str, name: str, known: Collection[str]) -> None:
        if name and name not in known:
            fix = f"{suggestion(name, known)}remove it. The {kind}s are {name_some(sorted(known))}."
            problems.add(path, place, f"there are no results for {kind} '{name}'.", fix)

    undeclared = [track for track in tracks if track not in config.tracks]
    for track_id, track in config.tracks.items():
        if track_id not in tracks and undeclared:
            # Probably a typo, which would lose settings such as `better: lower`.
            require(f"tracks.{track_id}", "track", track_id, tracks)
        elif track_id not in tracks:
            problems.note(f"{path}: track '{track_id}' has no results, so it is left out.")
        simple = [name for name in tracks if name not in config.tracks or not config.tracks[name].combine]
        for part in track.combine:
            require(f"tracks.{track_id}.combine", "track", part, simple)
        if track.example:
            require(f"tracks.{track_id}.example.case", "case", track.example.case, cases)
            require(f"tracks.{track_id}.example.model", "model", track.example.model, models)
    for track_id in config.compare:
        require("compare", "track", track_id, tracks)
    require("hero.track", "track", config.hero.track, tracks)
    require("hero.case", "case", config.hero.case, cases)
    require("hero.model", "model", config.hero.model, models | set(REFERENCES))

    for case_id, case in config.cases.items():
        if case.private:
            require(f"cases.{case_id}.private", "case", case_id, cases)
    for model_id, model in config.models.items():
        if model.price and model.price not in config.prices:
            fix = f"{suggestion(model.price, config.prices)}add it under `prices`."
            problems.add(path, f"models.{model_id}.price", f"there is no price '{model.price}'.", fix)
    for kind, declared, known in (("models", config.models, models), ("cases", config.cases, cases)):
        if unused := [name for name in declared if name not in known]:
            hints = [
                f"{name} (the table has '{close}')" if (close := closest(name, known)) else name
                for name in unused[:MOST_HINTS]
            ] + unused[MOST_HINTS:]
            problems.note(f"{path}: these {kind} have no results: {name_some(hints, MOST_HINTS)}.")


def check_track_columns(rows: pd.DataFrame, config: SiteConfig, path: Path, problems: Problems) -> None:
    """A column that site.yaml names must exist, or a typo would silently change the scores."""
    for track_id, track in config.tracks.items():
        wanted = {name: ("weights", component_column(name)) for name in track.weights}
        wanted |= {name: ("components", component_column(name)) for name in track.components}
        wanted |= {name: ("groups", group_column(name)) for name in track.groups}
        own = rows["track"] == track_id
        if not own.any():
            continue
        # Weights may only describe scores that are supplied whole.
        described = rows["score"][own].notna().any() and not any(
            component_column(n) in rows for n in track.weights
        )
        for name, (key, column) in wanted.items():
            in_config = key == "groups" and any(name in case.groups for case in config.cases.values())
            if column not in rows and not in_config and not (key == "weights" and described):
                fix = "add the column to the data or components table, or correct the name."
                problems.add(path, f"tracks.{track_id}.{key}", f"no table has a column '{name}'.", fix)
