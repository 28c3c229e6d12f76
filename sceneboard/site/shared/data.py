"""The data that the explorer and the gallery both load. Addresses are relative to the top of the site."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from sceneboard.artifacts.manifest import Bounds
from sceneboard.artifacts.raster import Raster
from sceneboard.model.trial import Status


class PictureEntry(TypedDict):
    url: str
    thumbnail: str
    width: int
    height: int
    """Of the full picture."""
    name: NotRequired[str]
    """If it is the reduced copy of an output, that output's name."""


class CreditEntry(TypedDict):
    author: str
    licence: str
    url: str | None


class WorkEntry(TypedDict):
    """An artifact of any kind."""

    name: str
    kind: str
    url: str
    isScene: bool
    """Whether `<scene-view>` draws it. If so, `url` is its manifest's."""
    credit: CreditEntry | None
    original: str | None
    thumbnail: NotRequired[str]
    """A small picture, or the first lines of a text."""
    focus: NotRequired[Bounds]
    """A scene's, as in its manifest, so that a camera can be framed on one that has not loaded."""
    raster: NotRequired[Raster]
    """Pictures and videos have this, and are compared pixel by pixel."""
    exact: NotRequired[list[str]]
    """A picture's lossless copy, or an animation's sheets."""


class MediaEntry(TypedDict):
    """What there is to see of one model, run or reference on one case."""

    subject: str
    """A model's id, or a reference's."""
    run: str
    """Empty if it stands for every run."""
    works: list[WorkEntry]
    stills: list[PictureEntry]


class ClipEntry(TypedDict):
    """One model's video or animation, or a reference's."""

    subject: str
    label: str
    work: WorkEntry


class VideoEntry(TypedDict):
    """A choice in the comparison player: a case's video, its poster or both, or clips to play in step."""

    case: str
    name: str
    url: str | None
    poster: PictureEntry | None
    clips: NotRequired[list[ClipEntry]]


class ModelEntry(TypedDict):
    id: str
    label: str
    colour: str
    mark: str
    rank: int | None
    score: str
    noCost: str
    """Why the model has no cost; empty if it has one."""
    excluded: str
    """Why the model has no rank; empty if it has one."""
    provenance: NotRequired[str]
    """A submission's mark on the leaderboard, such as 'self-reported'."""


class ComponentEntry(TypedDict):
    """A figure beside the score: a component, or another metric, whose label has its unit and direction."""

    label: str
    detail: str


class CaseList(TypedDict):
    """Each list has an item for each case."""

    ids: list[str]
    names: list[str]
    groups: list[list[str]]
    thumbnails: list[str]


class TrackSummary(TypedDict):
    id: str
    metric: str
    unit: str
    lowerIsBetter: bool
    hasCosts: bool
    components: list[ComponentEntry]
    models: list[ModelEntry]
    """Ranked models in rank order, then the excluded."""
    ranked: int
    cases: CaseList


class ScoreCells(TypedDict):
    """A row or a column of results, packed by cells.py. Only shared/results.js looks inside."""

    status: str
    """A letter for each result."""
    values: Sequence[float | None]
    """For sorting, and for the length of bars."""
    scores: list[str]
    """What the page shows."""


class DetailCells(ScoreCells):
    costs: list[str]
    components: list[list[str]]
    """By component, then by result."""


class StatusEntry(TypedDict):
    id: Status
    letter: str
    word: str
    reason: str
    """Both are empty for a scored result, which needs no excuse."""


class ReferenceEntry(TypedDict):
    id: str
    label: str


class TrackListing(TypedDict):
    """All that the page itself holds of a track."""

    id: str
    name: str
    index: str
    """The address of the rest."""
    views: list[str]


class PageSettings(TypedDict):
    tracks: list[TrackListing]
    references: list[ReferenceEntry]
    statuses: list[StatusEntry]
