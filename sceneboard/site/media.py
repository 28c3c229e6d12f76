"""Artifacts as the site holds them. Addresses are relative to its top."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sceneboard.artifacts.manifest import Bounds
from sceneboard.artifacts.raster import Raster
from sceneboard.model.artifact import SCENE
from sceneboard.model.settings import Credit
from sceneboard.model.trial import TrialId
from sceneboard.site.error_maps import ErrorMapEntry

PLAYER = "player"
"""The home page's section for videos. It is shown only where `sections` lists it."""


class Published(NamedTuple):
    """One file of any kind, packed."""

    kind: str
    url: str
    """The file itself or, for a scene, its manifest."""
    is_scene: bool = False
    """Whether `<scene-view>` draws it."""
    thumbnail_url: str = ""
    width: int = 0
    height: int = 0
    """In pixels, or 0 where they are not known."""
    moves: bool = False
    """Whether it is a video or an animation."""
    raster: Raster | None = None
    exact_urls: Sequence[str] = ()
    """A picture's lossless copy, or an animation's sheets. Only outputs have these two."""
    first_urls: Sequence[str] = ()
    """The files of a scene's first stage, for a page that wants to preload them."""
    focus: Bounds | None = None
    """The part of a scene that a camera is framed on."""
    credit: Credit | None = None
    original_url: str | None = None
    """Set only where the site opts in."""

    @property
    def manifest_url(self) -> str:
        """What templates call a scene's address."""
        return self.url


@dataclass(slots=True)
class Showing:
    """All that there is to see of one owner, and which of it comes first.

    site_src/scripts/artifacts/showing.js makes the same choices in the page.
    """

    works: dict[str, Published] = field(default_factory=dict)
    """The things themselves, by name, with the scene first."""
    stills: list[Published] = field(default_factory=list)
    """Pictures of them, in file name order."""

    @property
    def work(self) -> Published | None:
        return next(iter(self.works.values()), None)

    @property
    def scene(self) -> Published | None:
        return self.work if self.work and self.work.is_scene else None

    @property
    def poster(self) -> Published | None:
        return next(iter(self.stills), None)

    @property
    def pictures(self) -> dict[str, Published]:
        """The works that are pictures or animations, by name. Depth maps and masks come last."""
        pictures = [(name, work) for name, work in self.works.items() if work.kind == "picture"]
        return dict(sorted(pictures, key=lambda named: "peak" in (named[1].raster or ())))

    @property
    def video(self) -> Published | None:
        return next((work for work in self.works.values() if work.kind == "video"), None)

    @property
    def cover(self) -> Published | None:
        """The one picture that stands for the owner."""
        return self.poster or next(iter(self.pictures.values()), None)


@dataclass(frozen=True)
class Media:
    """Nothing here belongs to a private case."""

    by_owner: dict[TrialId, Showing] = field(default_factory=dict)
    """A case's comparison video is under the model ''."""
    case_images: dict[str, list[Published]] = field(default_factory=dict)
    logo_url: str | None = None
    errors: dict[tuple[str, str], list[ErrorMapEntry]] = field(default_factory=dict)
    """By track and case."""

    @property
    def has_more_than_scenes(self) -> bool:
        """Whether some model or reference has an output besides its scene. Those need styles of their own."""
        shown = (showing for owner, showing in self.by_owner.items() if owner.model)
        return any(
            name != SCENE or not work.is_scene for showing in shown for name, work in showing.works.items()
        )

    def of(self, owner: TrialId) -> Showing:
        """Empty if the owner has nothing to show."""
        return self.by_owner.get(owner) or Showing()
