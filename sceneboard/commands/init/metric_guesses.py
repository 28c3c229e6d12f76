"""Drafts the `metrics` of a table that has a column for each of several."""

import re
from collections.abc import Mapping
from typing import Any

from sceneboard.commands.init.metrics import is_expense, metric_name, resource_direction
from sceneboard.commands.init.ranking import Ranking, figures_in
from sceneboard.commands.init.tracks import guess_measuring
from sceneboard.model.setting_values import UNKNOWN
from sceneboard.model.spelling import fold, words
from sceneboard.snapshot.tables import Table

MetricGuesses = dict[str, dict[str, Any]]
"""By id, each metric's settings as site.yaml will have them."""

_UNITS = "s ms µs sec min h hours bytes kB MB GB TB KiB MiB GiB mm cm m dB fps Hz %"
_UNIT = re.compile(r"\s*(?:[(\[]\s*([^()\[\]]+?)\s*[)\]]|_([^\W_]+))\s*[↑↓]?\s*$")


def guess_metrics(table: Table, ranking: Ranking, units: Mapping[str, str]) -> MetricGuesses:
    """None where there is only one: that is the table's score. `units` adds the columns like '26.8 GB'."""
    if len(ranking.metrics) < 2:
        return {}
    named = {header: _name_and_unit(header) for header in ranking.metrics}
    named |= {header: (_name_and_unit(header)[0], unit) for header, unit in units.items()}
    ids = ["_".join(words(name)) for name, _ in named.values()]
    unique = ids if all(ids) and len(set(ids)) == len(ids) and "score" not in ids else list(named)

    metrics = {}
    for metric_id, (header, (name, unit)) in zip(unique, named.items(), strict=True):
        guess = guess_measuring(table, header, figures_in(table, [header]))
        settings: dict[str, Any] = {
            "name": name if unique is ids else metric_name(header),
            "column": "" if fold(header) == fold(metric_id) else header,
            "better": guess.better,
            # A cell with its own % sign is read as a fraction.
            "unit": "" if unit == "%" and guess.range != (0, 100) else unit,
            "range": guess.range and list(guess.range),
        }
        if header in units:
            settings |= {"better": "lower", "range": None, "decimals": 1}
        elif unit == "bytes":
            settings |= {"unit": "MB", "scale": 0.000001, "decimals": 1}
        metrics[metric_id] = {key: value for key, value in settings.items() if value}
    return metrics


def suggest_metrics(headers: list[str], shown: MetricGuesses) -> MetricGuesses:
    """Entries for the columns that were left out. A header is its own id, so it needs no `column`."""
    return {
        header: {"name": metric_name(header), "better": resource_direction(header) or UNKNOWN}
        for header in headers
        if shown and header not in shown
    }


def _name_and_unit(header: str) -> tuple[str, str]:
    """'Size [Bytes]' is Size in bytes. Brackets that hold no known unit stay in the name: 'LPIPS (VGG)'."""
    units = {unit.lower(): unit for unit in _UNITS.split()}
    if fold(header) == "bytes":
        return "Size", "bytes"
    match = _UNIT.search(header)
    if match and match.start() and (unit := units.get((match[1] or match[2]).lower())):
        return metric_name(header[: match.start()]), unit
    return metric_name(header), "dB" if words(header) == ["psnr"] else ""


def guess_against(metrics: MetricGuesses, found: Mapping[str, str]) -> str:
    """The trade-off chart's other axis: the first size or time, unless the table has a cost."""
    expenses = (name for name, own in metrics.items() if is_expense(own.get("column", name)))
    return "" if "cost" in found else next(expenses, "")


def metric_notes(metrics: MetricGuesses) -> list[str]:
    """What `init` prints of these guesses."""
    notes: list[str] = []
    for own in metrics.values():
        way = "the direction is still open" if own["better"] == UNKNOWN else f"{own['better']} is better"
        notes.append(
            f"{'Showing' if notes else 'Ranking by'} {own.get('column', own['name'])!r}, where {way}."
        )
    return notes
