"""One track's results and media, in the form that the explorer and the gallery share."""

import math
from collections import defaultdict
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sceneboard.model.trial import GROUND_TRUTH, Status, TrialId
from sceneboard.site.assets import Assets
from sceneboard.site.content import Content
from sceneboard.site.providers import Look, model_looks
from sceneboard.site.shared.cells import LETTERS, Cells
from sceneboard.site.shared.data import (
    CaseList,
    ComponentEntry,
    MediaEntry,
    ModelEntry,
    TrackListing,
    TrackSummary,
)
from sceneboard.site.shared.entries import media_entry
from sceneboard.site.shared.outliers import usual_span
from sceneboard.standings.board import Board, Case, CaseResults, Column, Model, Row

# A file of this many results is tens of kilobytes.
BLOCK_RESULTS = 1024
# The addresses of one result's media, or its explanation, take the room of this many bare results.
RICH_RESULT = 16
# A Space refuses a folder of 10,000 entries, and a track has up to three series of blocks.
MOST_BLOCKS = 1000


class Track:
    """A board that has results by case. The files that it adds go to its own folder of assets."""

    def __init__(
        self, board: Board, results: CaseResults, content: Content, looks: dict[str, Look], assets: Assets
    ) -> None:
        self.board = board
        self.results = results
        self.content = content
        self.lower_is_better = board.config.better == "lower"
        self._looks = looks
        self._assets = assets
        self._folder = f"results-{[other.id for other in content.standings.boards].index(board.id) + 1}"
        by_case = results.components | results.metrics
        self._components = [column for column in board.columns if column.id in by_case]
        self.cells = Cells(results, [column.id for column in self._components])

    def add_json(self, value: object) -> str:
        return self._assets.add_json(self._folder, value)

    def add_png(self, data: bytes) -> str:
        return self._assets.add(self._folder, data, ".png")

    def blocks(self, case_count: int) -> list[range]:
        """Splits cases into the stretches that share a file."""
        rich = sum(map(len, self.media.values()))
        rich += sum(key.track == self.board.id for key in self.content.explanations)
        weight = len(self.results.models) + RICH_RESULT * rich // max(case_count, 1)
        size = max(BLOCK_RESULTS // weight, math.ceil(case_count / MOST_BLOCKS), 1)
        return [range(start, min(start + size, case_count)) for start in range(0, case_count, size)]

    def listing(self, index: TrackSummary, views: list[str]) -> TrackListing:
        """Write the index to a file, and give what the page needs to find it."""
        return {"id": self.board.id, "name": self.board.name, "index": self.add_json(index), "views": views}

    @cached_property
    def media(self) -> dict[str, list[MediaEntry]]:
        """By case: an entry for each model, run or reference that has something to show."""
        by_case = defaultdict(list)
        by_owner = self.content.media.by_owner
        for owner in sorted(owner for owner in by_owner if owner.track == self.board.id and owner.model):
            by_case[owner.case].append(media_entry(owner, by_owner[owner]))
        return dict(by_case)

    @cached_property
    def is_earned(self) -> NDArray[np.bool_]:
        """By model and case: whether there is a score, and not one that stands in for a failure."""
        is_scored: NDArray[np.bool_] = self.cells.letters == LETTERS[Status.SCORED]
        return is_scored & ~np.isnan(self.results.score.values)

    @cached_property
    def usual(self) -> tuple[float, float]:
        """The least and the greatest earned score that is no outlier."""
        earned = self.results.score.values[self.is_earned]
        return usual_span(earned) if earned.size else (0.0, 0.0)

    def summary(self, cases: list[Case]) -> TrackSummary:
        """The start of a page's index, for the cases that the page shows."""
        ranked = [self._ranked_entry(row) for row in self.board.rows_with_cases]
        reasons = {exclusion.model.id: exclusion.reason for exclusion in self.board.excluded}
        excluded: list[ModelEntry] = [
            {**self._model_entry(model), "excluded": reasons[model.id]}
            for model in self.results.models[len(ranked) :]
        ]
        return {
            "id": self.board.id,
            "metric": self.board.config.metric,
            "unit": self.results.metric.unit,
            "lowerIsBetter": self.lower_is_better,
            "hasCosts": not np.isnan(self.results.cost.values).all(),
            "components": [_component_entry(column) for column in self._components],
            "models": ranked + excluded,
            "ranked": len(ranked),
            "cases": self._case_list(cases),
        }

    def _ranked_entry(self, row: Row) -> ModelEntry:
        entry: ModelEntry = {
            **self._model_entry(row.model),
            "rank": row.rank,
            "score": row.score.text,
            "noCost": "" if row.cost.figures else row.cost.note,
        }
        if row.provenance:
            entry["provenance"] = str(row.provenance)
        return entry

    def _model_entry(self, model: Model) -> ModelEntry:
        look = self._looks[model.id]
        return {
            "id": model.id,
            "label": model.label,
            "colour": look.colour,
            "mark": look.mark,
            "rank": None,
            "score": "",
            "noCost": "",
            "excluded": "",
        }

    def _case_list(self, cases: list[Case]) -> CaseList:
        return {
            "ids": [case.id for case in cases],
            "names": [case.name for case in cases],
            "groups": [list(case.groups.values()) for case in cases],
            "thumbnails": [self._thumbnail(case) for case in cases],
        }

    def _thumbnail(self, case: Case) -> str:
        """The ground truth's first picture, or else that of the best-ranked model with one."""
        by_owner, track = self.content.media.by_owner, self.board.id
        owners = (TrialId(track, case.id, e["subject"], e["run"]) for e in self.media.get(case.id, []))
        pictured = {owner.model: cover for owner in owners if (cover := by_owner[owner].cover)}
        if not pictured:
            return ""
        subjects = (GROUND_TRUTH, *(model.id for model in self.results.models), *pictured)
        return next(pictured[subject].thumbnail_url for subject in subjects if subject in pictured)


def column_label(column: Column) -> str:
    """A metric's has its unit and which way is better, as in 'Size (MB) ↓'. A component's has neither."""
    metric = column.metric
    if column.kind != "metric":
        return column.label
    unit = f" ({metric.unit})" if metric.unit else ""
    return f"{metric.name}{unit}\u00a0{'↓' if metric.lower_is_better else '↑'}"


def _component_entry(column: Column) -> ComponentEntry:
    detail = f"{column.metric.better} is better" if column.kind == "metric" else column.detail
    return {"label": column_label(column), "detail": detail}


def tracks_with_cases(content: Content, assets: Assets) -> list[Track]:
    """In page order. A board of totals, or one that combines others, has no cases."""
    boards, looks = content.standings.boards, model_looks(content.standings)
    return [Track(board, board.results, content, looks, assets) for board in boards if board.results]
