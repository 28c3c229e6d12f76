"""The data that only the gallery loads. Addresses are relative to the top of the site."""

from typing import NotRequired, TypedDict

from sceneboard.site.shared.data import DetailCells, MediaEntry, TrackSummary, VideoEntry


class ModelFiles(TypedDict):
    """Each is a GalleryGroup: one model's first cases, and all of them."""

    opening: str
    whole: str


class GalleryIndex(TrackSummary):
    """Its cases are only those with something to show."""

    blockCases: int
    """How many cases share a file."""
    byCase: list[str]
    """Each file is a list of GalleryGroup."""
    byModel: list[ModelFiles]
    videos: list[VideoEntry]


class PicturedRun(TypedDict):
    score: str
    status: str
    """A letter."""


class CardMedia(MediaEntry):
    pictured: NotRequired[PicturedRun]
    """The result of the run that it shows, if that is one of several."""


class GalleryGroup(DetailCells):
    """One case with every ranked model, or one model on every case."""

    media: list[CardMedia | None]
    runCounts: list[int] | None
    """How many runs each score is the mean of; 0 where there was only one. None if that holds everywhere."""
    prompt: str
    references: list[CardMedia]
    """Both are empty in a model's group."""


BROWSER_TYPES = (GalleryIndex, GalleryGroup)
