"""Checks a board's figures against the totals that were published for it. The cases win."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from sceneboard.model.metric import Metric
from sceneboard.problems import Problems
from sceneboard.snapshot import Snapshot
from sceneboard.snapshot.columns import ColumnKey
from sceneboard.standings.board import Board, Exclusion, Model
from sceneboard.standings.figures import as_decimal, exact_text
from sceneboard.wording import counted


def checked_against_totals(
    board: Board, snapshot: Snapshot, models: dict[str, Model], problems: Problems
) -> Board:
    """A total agrees if it is the cases' figure rounded, or cut, to the totals' decimals."""
    totals = snapshot.totals[snapshot.totals["track"] == board.id]
    overruled: set[str] = set()
    with_totals: dict[str, None] = {}
    for metric, what, source, scale in _checked(board, snapshot):
        if source not in totals:
            continue
        known = totals[["model", source]].dropna().itertuples(index=False, name=None)
        reported = {model: (as_decimal(total) * as_decimal(scale)).normalize() for model, total in known}
        with_totals |= dict.fromkeys(reported)
        for model, value in _disagreements(board, metric, reported):
            overruled.add(model)
            problems.note(
                f"Track '{board.id}': the reported {what} of '{model}' is {reported[model]:f}, "
                f"but its cases give {exact_text(value)}. The cases are used."
            )
    listed = {row.model.id for row in board.rows} | {out.model.id for out in board.excluded}
    caseless = [
        Exclusion(models[model], "a reported total, but no cases")
        for model in with_totals
        if model not in listed
    ]
    caveat = [f"The cases overrule a reported total for {counted(len(overruled), 'model')}."]
    return replace(
        board, excluded=board.excluded + caseless, notes=board.notes + (caveat if overruled else [])
    )


def _checked(board: Board, snapshot: Snapshot) -> Iterator[tuple[Metric, str, ColumnKey, float]]:
    """Each metric that may have a total, what a note calls it, its column of the totals, and its scale."""
    chosen = snapshot.metrics.get(board.id)
    if chosen is None or not chosen.is_declared:
        yield board.metric, "total", "score", 1
        return
    for column in board.metric_columns:
        name = column.subject
        yield column.metric, column.label, chosen.sources[name], chosen.settings[name].scale


def _disagreements(board: Board, metric: Metric, reported: dict[str, Decimal]) -> Iterator[tuple[str, float]]:
    if not reported:
        return
    decimals = max(0, *(-int(total.as_tuple().exponent) for total in reported.values()))
    # Trailing zeros are lost in reading, and nobody reports figures within 1 to fewer than two decimals.
    if all(abs(total) <= 1 for total in reported.values()):
        decimals = max(decimals, 2)
    unit = Decimal(1).scaleb(-min(decimals, max(9, metric.shown_decimals + 3)))
    cut_upward = unit if metric.lower_is_better else unit / 2
    for row in board.rows:
        if row.model.id in reported and metric.id in row.figures:
            value = row.figures[metric.id].value
            gap = as_decimal(value) - reported[row.model.id]
            if not (-cut_upward < gap < unit or gap == -unit / 2):
                yield row.model.id, value
