"""Puts a board's figures into the shapes that a model's page shows."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from sceneboard.model.metric import COSTS, Metric
from sceneboard.site.markdown import markdown
from sceneboard.site.model_address import MODELS_PAGE
from sceneboard.site.models.data import FigureHeading, Standing, TrackOutline
from sceneboard.site.shared.outliers import usual_span
from sceneboard.standings.board import Board, Column, Row

_PASS_FAMILIES = {"pass@": "Any of k runs passes", "pass^": "Every one of k runs passes"}


class TrackFigures:
    """One of a site's `boards`."""

    def __init__(self, board: Board, boards: Sequence[Board]) -> None:
        self.board = board
        self._columns = _by_family([column for column in board.table if column.id != board.ranked_by])
        self._costs = [cost for cost in COSTS.values() if any(cost.id in row.figures for row in board.rows)]
        # Nothing says which way such a component is better, so it gets no arrow and no place.
        self._undirected = {
            column.id
            for column in self._columns
            if column.kind == "component" and column.subject not in board.config.weights
        }
        # An overall track repeats the figures of its parts, which have sections of their own.
        self._ranked_on = {other.id: {row.model.id for row in other.rows} for other in boards}

    def outline(self, positions: Mapping[str, int]) -> TrackOutline:
        """What all models share. `positions` has each one's place in the page's list, by id."""
        board, rows = self.board, self.board.rows
        spots, ends = _field_line(rows)
        costs = [replace(cost, name=f"{cost.aggregate.title()} per case") for cost in self._costs]
        return {
            "id": board.id,
            "name": board.name,
            "score": {**self._heading(board.metric, "", ""), "among": len(rows)},
            "headings": [
                *(self._heading(column.metric, column.family, column.detail) for column in self._columns),
                *(self._heading(cost, "Cost", "") for cost in costs),
            ],
            "order": [positions[row.model.id] for row in rows],
            "spots": spots,
            "ends": ends,
            "hasCases": board.results is not None,
            "caseMetric": board.config.metric,
        }

    def standings(self, track: int) -> dict[str, Standing]:
        """By model id. `track` is the board's position on the site."""
        standings = {row.model.id: self._standing(row, track) for row in self.board.rows}
        for exclusion in self.board.excluded:
            reason = "" if exclusion.is_absent else exclusion.reason
            standings[exclusion.model.id] = {"track": track, "reason": reason}
        return standings

    def _heading(self, metric: Metric, family: str, detail: str) -> FigureHeading:
        among = sum(self._place(row, metric.id) > 0 for row in self.board.rows)
        return {
            "label": metric.name,
            "unit": "" if metric.currency_sign else metric.unit,
            "better": metric.better if among or metric is self.board.metric else "",
            "detail": detail,
            "family": family,
            "among": among,
        }

    def _place(self, row: Row, key: str) -> int:
        return 0 if key in self._undirected else row.places.get(key, 0)

    def _standing(self, row: Row, track: int) -> Standing:
        ids = [
            "" if row.model.id in self._ranked_on.get(column.track, ()) else column.id
            for column in self._columns
        ] + [cost.id for cost in self._costs]
        marks = {key: ",".join(note.mark for note in notes) for key, notes in row.footnotes.items()}
        notes = {
            note.mark: note.text
            for key in (self.board.ranked_by, *ids)
            for note in row.footnotes.get(key, ())
        }
        # A footnote may say why there is no figure.
        texts = dict.fromkeys(marks, "–") | {key: figure.text for key, figure in row.figures.items()}
        gap = row.gap
        return {
            "track": track,
            "rank": row.rank,
            "rankRange": row.rank_range,
            "score": row.score.text,
            "interval": row.interval.text if row.interval else "",
            "gap": (gap.figure.text + (f" ({gap.interval.text})" if gap.interval else "")) if gap else "",
            "isReported": row.is_reported,
            "provenance": row.provenance.capitalize(),
            "figures": [
                (at, texts[key], self._place(row, key), marks.get(key, ""))
                for at, key in enumerate(ids)
                if key in texts
            ],
            "scoreMarks": marks.get(self.board.ranked_by, ""),
            "footnotes": [(mark, str(markdown(text, page=MODELS_PAGE))) for mark, text in notes.items()],
            "costNote": row.cost.note if self._costs else "",
        }


def _by_family(columns: Sequence[Column]) -> list[Column]:
    """With each family together, and with pass@k and pass^k as two families."""
    families: dict[str, list[Column]] = {}
    for column in columns:
        family = _PASS_FAMILIES.get(column.label[:5]) if column.kind == "repeat" else None
        own = replace(column, family=family, detail="") if family else column
        families.setdefault(own.family, []).append(own)
    return [column for members in families.values() for column in members]


def _field_line(rows: Sequence[Row]) -> tuple[list[float], tuple[str, str]]:
    """Each row's place on a line from worst to best, and its ends' labels. An outlier sits at an end."""
    if not rows:
        return [], ("", "")
    least, most = usual_span(np.array([row.score.value for row in rows]))
    usual = [row.score for row in rows if least <= row.score.value <= most]
    best, worst = usual[0], usual[-1]
    span = best.value - worst.value
    shares = [(row.score.value - worst.value) / span for row in rows] if span else []
    return [round(100 * min(1, max(0, share)), 1) for share in shares], (
        f"Worst {worst.text}" if worst is rows[-1].score else f"{worst.text} or worse",
        f"Best {best.text}" if best is rows[0].score else f"{best.text} or better",
    )
