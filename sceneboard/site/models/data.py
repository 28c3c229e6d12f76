"""What models.html is given. A model is known by its position in the page's list."""

from typing import NotRequired, TypedDict


class FigureHeading(TypedDict):
    label: str
    unit: str
    better: str
    """'higher', 'lower', or '' for a mere count."""
    detail: str
    family: str
    among: int
    """How many models have this figure."""


class TrackOutline(TypedDict):
    id: str
    name: str
    score: FigureHeading
    headings: list[FigureHeading]
    """Of every other figure. A family's stand together."""
    order: list[int]
    """The ranked models, from the first."""
    spots: list[float]
    """Where each of them stands on a line from the worst score to the best, in percent."""
    ends: tuple[str, str]
    """The labels of that line's ends."""
    hasCases: bool
    caseMetric: str
    """What the scores of single cases measure."""


class CaseCard(TypedDict):
    id: str
    name: str
    score: str
    place: int
    among: int
    picture: str


class Standing(TypedDict):
    """One model on one track. It has either a `reason` or a `rank`."""

    track: int
    reason: NotRequired[str]
    """Why it is not ranked. Empty if it has no results here at all."""
    rank: NotRequired[int]
    rankRange: NotRequired[tuple[int, int] | None]
    score: NotRequired[str]
    interval: NotRequired[str]
    gap: NotRequired[str]
    """Its score less the leader's, with any interval."""
    isReported: NotRequired[bool]
    provenance: NotRequired[str]
    """A submitted row's mark, such as "Self-reported". Else empty."""
    figures: NotRequired[list[tuple[int, str, int, str]]]
    """The position of its heading, its text, its place or 0, and the marks of its footnotes."""
    scoreMarks: NotRequired[str]
    footnotes: NotRequired[list[tuple[str, str]]]
    """Each mark, and its note as HTML."""
    costNote: NotRequired[str]
    best: NotRequired[list[CaseCard]]
    worst: NotRequired[list[CaseCard]]


class ModelsSettings(TypedDict):
    outlines: str
    """The address of a list of `TrackOutline`."""
    standings: list[str]
    """Addresses. Each file has a list of `Standing` for each of `perFile` models."""
    perFile: int


BROWSER_TYPES = (ModelsSettings, TrackOutline, Standing)
