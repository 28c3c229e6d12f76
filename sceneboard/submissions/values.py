"""Checks the figures in a submission's table: that they are there, in range, and on the track's scale."""

import numpy as np
import pandas as pd

from sceneboard.model.trial import Status
from sceneboard.problems import Problems
from sceneboard.snapshot import Snapshot
from sceneboard.snapshot.columns import KEYS, ColumnKey, component_column, group_column
from sceneboard.snapshot.joining import literal, report_trials
from sceneboard.standings.trial_scores import TOLERATED_DIFFERENCE
from sceneboard.submissions.rules import ColumnRule, TrackRules
from sceneboard.submissions.table import USAGE

_LEAST_PERCENTAGE = 5
"""Where every other model averages this much, figures of at most 1 were probably meant as fractions."""


def checked_figures(
    rows: pd.DataFrame, rules: TrackRules, snapshot: Snapshot, problems: Problems
) -> pd.DataFrame:
    """One track's rows, with only the columns that a team may fill there. Faults go to `problems`."""
    scored = rows[rows["status"] != Status.INVALID]
    for key, rule in rules.columns.items():
        header = literal(rule.header)
        values = scored.reindex(columns=[key])[key]
        if rule.is_required and len(values) and values.isna().all():
            message = f"track '{rules.id}' needs the column '{rule.header}'."
            problems.add(rows["file"].iloc[0], "header", message, "add it, with a number in every row.")
        elif rule.is_required:
            fix = "fill it in, or set the status to invalid."
            report_trials(problems, scored[values.isna()], f"its '{header}' is blank.", fix)
        # A failed trial's own time or size still counts.
        values = rows.reindex(columns=[key])[key]
        outside = (values < rule.low - 1e-9) | (values > rule.high + 1e-9)
        hint = "give a share as a fraction, not a percentage." if rule.high == 1 else "correct it."
        report_trials(problems, rows[outside], f"its '{header}' is out of range ({rule.span}).", hint)
        _check_scale(rows, key, rule, rules, snapshot, problems)
    _check_groups(rows, rules, problems)
    if not rules.way.is_scored_here:
        _check_sum(scored, rules, snapshot, problems)
    kept = [key for key in (*KEYS, "status", "file", "row", *USAGE, *rules.columns) if key in rows]
    return rows[kept]


def _check_scale(
    rows: pd.DataFrame,
    key: ColumnKey,
    rule: ColumnRule,
    rules: TrackRules,
    snapshot: Snapshot,
    problems: Problems,
) -> None:
    """Fractions fit a range of 0 to 100 too. Without a stated range, the standings notice them."""
    if rule.high != 100 or key not in rows or not 0 < rows[key].max() <= 1:
        return
    theirs = snapshot.trials if rules.public else snapshot.totals
    theirs = theirs[(theirs["track"] == rules.id) & ~theirs["case"].isin(snapshot.private_cases)]
    if (
        key in theirs
        and theirs[key].groupby(theirs["model"], observed=True).mean().min() >= _LEAST_PERCENTAGE
    ):
        message = f"every '{rule.header}' is at most 1, but track '{rules.id}' runs from {rule.span}."
        problems.add(rows["file"].iloc[0], "", message, "multiply them by 100.")


def _check_groups(rows: pd.DataFrame, rules: TrackRules, problems: Problems) -> None:
    """A table may repeat the benchmark's groups, but not change them."""
    public = rows[rows["case"].isin(rules.public)]
    for name, groups in rules.groups.items():
        if group_column(name) in public:
            stated = public[group_column(name)].astype(object)
            differs = (stated != "") & (stated != public["case"].astype(object).map(groups))
            message = "the benchmark has this case in another group."
            report_trials(problems, public[differs], message, "correct it, or remove that column.")


def _check_sum(rows: pd.DataFrame, rules: TrackRules, snapshot: Snapshot, problems: Problems) -> None:
    """A supplied score wins over its components, so it must not be more than they come to."""
    weights = snapshot.tracks[rules.id].weights
    if weights:
        parts = rows.reindex(columns=list(map(component_column, weights))).to_numpy(float)
        gaps = np.abs(rows["score"].to_numpy() - parts @ list(weights.values()))
        message = "its score is not the weighted sum of its components."
        report_trials(problems, rows[gaps > TOLERATED_DIFFERENCE], message, "correct it, or leave it blank.")
