"""The rows of leaderboard.json, as one table for a spreadsheet."""

import csv
import io
from typing import Any

_FIELDS = (
    "rank",
    "model",
    "name",
    "provider",
    "agent",
    "effort",
    "open_weights",
    "score",
    "score_text",
    "cost",
    "cost_text",
    "cost_basis",
    "pareto",
)
_SPANS = ("interval_low", "interval_high", "best_rank", "worst_rank")
_ALWAYS = ("track", *_FIELDS, *_SPANS, "reported")


class _Text(str):
    """A figure's text. It may start with a minus sign, and is still no formula."""

    __slots__ = ()


def leaderboard_csv(tracks: list[dict[str, Any]]) -> bytes:
    """After the columns that every site has come each metric's value and text, and then the sub-scores."""
    lines = [_line(track["id"], row) for track in tracks for row in track["rows"]]
    headers = list(dict.fromkeys([*_ALWAYS, *(header for line in lines for header in line)]))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_cell, headers))
    writer.writerows([_cell(line.get(header)) for header in headers] for line in lines)
    return text.getvalue().encode()


def _line(track_id: str, row: dict[str, Any]) -> dict[str, object]:
    spans = [*(row["interval"] or (None, None)), *(row["rank_range"] or (None, None))]
    line = {"track": track_id, "reported": row["reported"], **dict(zip(_SPANS, spans, strict=True))}
    line |= {key: _Text(row[key] or "") if key.endswith("_text") else row[key] for key in _FIELDS}
    if "provenance" in row:
        line["provenance"] = row["provenance"]
    for key, figure in row["metrics"].items():
        if (key, figure["value"]) != ("score", row["score"]):
            # A metric may be called `rank` or `cost`.
            header = f"metric:{key}" if key in (*_ALWAYS, "provenance") or key.endswith("_text") else key
            line |= {header: figure["value"], f"{header}_text": _Text(figure["text"])}
    return line | dict(row["sub_scores"])


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    # A spreadsheet would run these as formulas.
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if is_formula and not isinstance(value, _Text) else value
