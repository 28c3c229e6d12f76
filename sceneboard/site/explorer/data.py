"""The data that only the explorer loads. Addresses are relative to the top of the site."""

from typing import NotRequired, TypedDict

import numpy as np
from numpy.typing import NDArray

from sceneboard.site.error_maps import ErrorMapEntry
from sceneboard.site.shared.data import (
    DetailCells,
    MediaEntry,
    PageSettings,
    PictureEntry,
    ScoreCells,
    TrackSummary,
)


class OriginalsEntry(TypedDict):
    download: bool
    viewer: str | None
    """An outside viewer's address, with {url} for the file's."""


class ExplorerSettings(PageSettings):
    originals: OriginalsEntry
    inspectorStyles: str


class HeatTile(TypedDict):
    """Some columns of the heat map: case by case, then model by model. shared/results.js reads it."""

    shades: str
    """A digit for each cell."""
    status: str
    scores: list[str]


class HeatMapIndex(TypedDict):
    order: NDArray[np.intp]
    """Positions of the cases, easiest first."""
    tileCases: int
    tiles: list[str]
    """Each file is a HeatTile."""
    overview: str
    """A picture of the whole map."""
    overviewCases: int
    """Up to this many cases, each has a column of pixels to itself."""
    firstContested: int
    """The first column in which the models differ widely."""
    statuses: str
    """The letters of those that occur."""
    worst: str
    best: str
    """The scores of the palest and the darkest shade."""
    outliers: tuple[int, int]
    """How many scores are worse than the one, and better than the other."""


class CaseBlocks(TypedDict):
    blockCases: int
    """How many cases share a file."""
    blocks: list[str]
    """Each file is a list of CaseEntry."""
    explanations: list[str | None]
    """Beside each block, or null where it has none."""


class ExplorerIndex(TrackSummary, CaseBlocks):
    """What the page needs before it can show any view of a track."""

    firstCase: int
    """Where a link with no case lands."""
    span: list[float]
    """The two ends of every bar."""
    usual: tuple[float, float]
    """The least and the greatest earned score that is no outlier."""
    suitsBars: bool
    """Whether lengths from zero tell the scores apart. If not, they are drawn as dots."""
    isAligned: bool
    """Whether the scorer moved each output onto the ground truth before it measured."""
    heatMap: HeatMapIndex
    records: list[str]
    """The ModelRecord of each model."""


class ModelRecord(ScoreCells):
    """One model's score on each case and, if it is ranked, how it fares against each ranked model."""

    pictured: list[int]
    """The cases in which it has something to see."""
    wins: list[int]
    ties: list[int]
    losses: list[int]
    verdicts: str
    """A letter for each: b (surely better), w (surely worse) or u (unsure). Empty if withheld."""


class RunCells(TypedDict):
    """Every run of a case. Model m's are those from `starts[m]` up to `starts[m + 1]`."""

    starts: NDArray[np.intp]
    ids: list[str]
    status: str
    scores: list[str]
    costs: list[str]


class CameraEntry(TypedDict):
    position: tuple[float, float, float]
    target: tuple[float, float, float]
    fov: float


class CaseEntry(DetailCells):
    """One case, with a cell for each model."""

    prompt: str
    images: list[PictureEntry]
    media: list[MediaEntry]
    camera: CameraEntry | None
    runs: RunCells | None
    links: NotRequired[list[tuple[str, str]]]
    """Each with its label first."""
    errors: NotRequired[list[ErrorMapEntry]]


BROWSER_TYPES = (ExplorerSettings, ExplorerIndex, CaseEntry, ModelRecord, HeatTile)
